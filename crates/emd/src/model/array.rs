//! Numbers on a grid, as a file or a caller gives them.

use super::layout::Layout;
use crate::error::{Error, refusal};
use crate::number::{Number, Sum, rounding_error};

pub const MOST_AXES: usize = 3;
/// A grid with fewer axes has the last of these.
const AXIS_NAMES: [&str; MOST_AXES] = ["layer", "row", "column"];

/// Any numbers on a grid of one to three axes. They may become an [`Image`](crate::Image) or
/// [`Walls`](crate::Walls).
#[derive(Debug, Clone, PartialEq)]
pub struct Array {
    pub(crate) name: String,
    pub(crate) shape: Vec<usize>,
    pub(crate) values: Values,
    /// Some whole number was given that no double holds, and that had to become one.
    pub(crate) has_rounded: bool,
    /// For each cell, whether it has no data and so holds 0. It is empty if none does.
    pub(crate) unknown: Vec<bool>,
    /// The file writes 0 for no data, and so says that those cells are empty.
    pub(crate) is_unknown_zero: bool,
    pub(crate) layout: Layout,
}

/// Row by row.
#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    Whole(Vec<u64>),
    Real(Vec<f64>),
}

impl Array {
    /// What errors call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its length along each axis.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Its rows and columns. A volume's layers are counted as further rows.
    pub fn size(&self) -> [usize; 2] {
        let columns = self.shape[self.shape.len() - 1];
        [self.cells() / columns, columns]
    }

    /// How many numbers it has.
    pub fn cells(&self) -> usize {
        self.values.len()
    }

    /// The number in a cell. Cells count from 0, row by row.
    pub fn get(&self, cell: usize) -> Number {
        match &self.values {
            Values::Whole(values) => Number::whole(values[cell]),
            Values::Real(values) => Number::of_real(values[cell]),
        }
    }

    /// The same as a double.
    #[inline]
    pub fn real(&self, cell: usize) -> f64 {
        match &self.values {
            Values::Whole(values) => values[cell] as f64,
            Values::Real(values) => values[cell],
        }
    }

    /// A cell's place along each axis, from 0.
    pub fn position(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.shape.len()).map(move |axis| cell / self.stride(axis) % self.shape[axis])
    }

    /// The last of `layer`, `row` and `column`, one for each axis.
    pub fn axis_names(&self) -> &'static [&'static str] {
        &AXIS_NAMES[MOST_AXES - self.shape.len()..]
    }

    /// Each cell's mass as a plan counts it: a share of 1, unless it is kept.
    pub fn scaled(&self, keep_mass: bool) -> impl Iterator<Item = f64> {
        let cells = 0..self.cells();
        let peak = if keep_mass { 1.0 } else { self.peak().max(f64::MIN_POSITIVE) };
        let shares = cells.map(move |cell| self.real(cell) / peak);
        let total = if keep_mass { 1.0 } else { shares.clone().sum::<Sum>().total() };
        shares.map(move |share| share / total.max(f64::MIN_POSITIVE))
    }

    /// The cells that are not 0.
    pub(crate) fn holders(&self) -> Vec<u32> {
        fn among<T: PartialEq + Default>(values: &[T]) -> Vec<u32> {
            (0..)
                .zip(values)
                .filter(|&(_, value)| *value != T::default())
                .map(|(cell, _)| cell)
                .collect()
        }
        match &self.values {
            Values::Whole(values) => among(values),
            Values::Real(values) => among(values),
        }
    }

    /// The numbers of some cells, along one axis.
    pub(crate) fn picked(&self, cells: &[u32]) -> Self {
        let values = match &self.values {
            Values::Whole(values) => {
                Values::Whole(cells.iter().map(|&cell| values[cell as usize]).collect())
            }
            Values::Real(values) => {
                Values::Real(cells.iter().map(|&cell| values[cell as usize]).collect())
            }
        };
        Self { has_rounded: self.has_rounded, ..Self::plain(&self.name, vec![cells.len()], values) }
    }

    /// It says nothing but its numbers.
    pub(crate) fn plain(name: &str, shape: Vec<usize>, values: Values) -> Self {
        Self {
            name: name.into(),
            shape,
            values,
            has_rounded: false,
            unknown: Vec::new(),
            is_unknown_zero: false,
            layout: Layout::default(),
        }
    }

    pub(crate) fn ones(name: &str, count: usize) -> Self {
        Self::plain(name, vec![count], Values::Whole(vec![1; count]))
    }

    pub(crate) fn is_unknown(&self, cell: usize) -> bool {
        self.unknown.get(cell) == Some(&true)
    }

    pub(crate) fn peak(&self) -> f64 {
        (0..self.cells()).map(|cell| self.real(cell)).fold(0.0, f64::max)
    }

    /// By how much a number of this size may differ from the one that was given.
    pub(crate) fn blur(&self, size: f64) -> f64 {
        if self.has_rounded { rounding_error(size) } else { 0.0 }
    }

    pub(crate) fn first_bad_mass(&self) -> Option<usize> {
        let Values::Real(values) = &self.values else { return None };
        first_outside(values, 0.0, f64::MAX)
    }

    /// How far apart neighbours along an axis are in the list of cells.
    pub(crate) fn stride(&self, axis: usize) -> usize {
        self.shape[axis + 1..].iter().product()
    }

    /// The cells that share a side with one, each with the axis that leads to it.
    pub(crate) fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.position(cell).enumerate().flat_map(move |(axis, at)| {
            let before = (at > 0).then(|| (cell - self.stride(axis), axis));
            before
                .into_iter()
                .chain((at + 1 < self.shape[axis]).then(|| (cell + self.stride(axis), axis)))
        })
    }

    /// Such as `row 2, column 5`.
    pub(crate) fn describe(&self, cell: usize) -> String {
        let parts = self.axis_names().iter().zip(self.position(cell));
        Vec::from_iter(parts.map(|(axis, at)| format!("{axis} {}", at + 1))).join(", ")
    }

    pub(crate) fn ensure_shape_of(&self, other: &Self) -> Result<(), Error> {
        if self.shape == other.shape {
            return Ok(());
        }
        let [own, other] = [self, other].map(|array| {
            format!("{} has {} cells", array.name.escape_debug(), times(&array.shape))
        });
        Err(refusal(format_args!("the shapes differ: {own}, and {other}")))
    }
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Whole(values) => values.len(),
            Self::Real(values) => values.len(),
        }
    }
}

/// NaN is outside any range. The pass that finds none has no branch.
pub fn first_outside(numbers: &[f64], low: f64, high: f64) -> Option<usize> {
    let is_inside = |number: &f64| (low <= *number) & (*number <= high);
    if numbers.iter().fold(true, |all, number| all & is_inside(number)) {
        None
    } else {
        numbers.iter().position(|number| !is_inside(number))
    }
}

/// Such as `3×4`.
pub fn times(shape: &[impl ToString]) -> String {
    Vec::from_iter(shape.iter().map(ToString::to_string)).join("×")
}
