//! The costs of all moves, as a matrix that the caller gives or by a metric between points.

use super::array::{Array, Values};
use super::builder::COSTS;
use super::points::Points;
use crate::error::{Error, bad};
use crate::metric::Metric;
use crate::number::Number;

/// A matrix with a row for each source and a column for each sink. A cost may be negative, and an
/// infinite one forbids its pair.
#[derive(Debug, Clone, PartialEq)]
pub struct Costs(Array);

impl Costs {
    /// A matrix from its costs, row by row. Errors call it by `name`.
    ///
    /// # Errors
    ///
    /// A cost is NaN or minus infinity, or they do not make a rectangle of up to 2³⁰ numbers and 2²⁰
    /// a side.
    pub fn new(name: &str, columns: usize, costs: &[f64]) -> Result<Self, Error> {
        let shape = [costs.len().div_ceil(columns.max(1)), columns];
        Self::from_array(Array::of_reals(name, &shape, costs, COSTS)?)
    }

    pub(crate) fn from_array(mut array: Array) -> Result<Self, Error> {
        if array.shape.len() != 2 || array.shape.iter().any(|&side| side > 1 << 20) {
            let expected = "expected a matrix of at most 1048576 rows and columns";
            return Err(bad(
                &array.name,
                format_args!("{expected}, found the shape {:?}", array.shape),
            ));
        }
        array.make_real();
        let costs = Self(array);
        let Some(pair) = super::array::first_outside(costs.all(), f64::MIN, f64::INFINITY) else {
            return Ok(costs);
        };
        let found = Number::Real(costs.all()[pair]);
        Err(bad(
            costs.0.name(),
            format_args!(
                "{}: expected a cost, or inf to forbid the pair, found {found}",
                costs.0.describe(pair)
            ),
        ))
    }

    /// The array of its costs.
    pub fn array(&self) -> &Array {
        &self.0
    }

    pub(crate) fn all(&self) -> &[f64] {
        let Values::Real(costs) = &self.0.values else { unreachable!("they were made real") };
        costs
    }
}

#[derive(Clone, Copy)]
pub enum Ground<'a> {
    Between([&'a Points; 2], Metric),
    /// With the masses of its rows and of its columns.
    Given(&'a Costs, [&'a Array; 2]),
    /// The same with the columns first.
    Transposed(&'a Costs, [&'a Array; 2]),
}

impl<'a> Ground<'a> {
    /// The cost between a point of this side and one of the other.
    #[inline]
    pub fn cost_from(self, side: usize, point: u32, other: u32) -> f64 {
        self.cost(if side == 0 { [point, other] } else { [other, point] })
    }

    pub fn masses(self) -> [&'a Array; 2] {
        match self {
            Self::Between(sides, _) => sides.map(Points::masses),
            Self::Given(_, masses) | Self::Transposed(_, masses) => masses,
        }
    }

    /// With the sinks as sources.
    pub fn reversed(self) -> Self {
        match self {
            Self::Between([from, to], metric) => Self::Between([to, from], metric),
            Self::Given(costs, [a, b]) => Self::Transposed(costs, [b, a]),
            Self::Transposed(costs, [b, a]) => Self::Given(costs, [a, b]),
        }
    }

    #[inline]
    pub fn cost(self, ends: [u32; 2]) -> f64 {
        let [source, sink] = ends.map(|end| end as usize);
        match self {
            Self::Between([from, to], metric) => metric.cost(from.point(source), to.point(sink)),
            Self::Given(costs, _) => costs.all()[source * costs.0.shape[1] + sink],
            Self::Transposed(costs, _) => costs.all()[sink * costs.0.shape[1] + source],
        }
    }
}
