//! What a move costs, what is done about the totals, and what a file's numbers mean.

use std::fmt;

use crate::error::{Error, Value, refusal};
use crate::metric::Metric;
use crate::model::Walls;
use crate::number::Number;

const SPACINGS: std::ops::RangeInclusive<f64> = 1e-50..=1e50;
const MOST_ASPECT: f64 = 1e6;

/// What a move costs, what is done about the totals, and what a file's numbers mean. Start from the default, and set fields.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Settings<'a> {
    /// By default it is city blocks between images, and straight lines between points, or great
    /// circles if their columns are named as latitude and longitude.
    pub metric: Option<Metric>,
    /// The sides are not scaled to a total of 1. Their totals must then agree, unless there is a price.
    pub keep_mass: bool,
    /// The sides are scaled, as by default. With a price and unequal totals, this or `keep_mass` must be set.
    pub scale: bool,
    /// The cost of making or destroying one unit of mass.
    pub price: Option<f64>,
    /// A cell's size along each axis. It may also be one number for all, or none for 1.
    pub spacing: &'a [f64],
    /// Cells that hold no mass, and that nothing passes through.
    pub walls: Option<&'a Walls>,
    /// What the cells with no data stand for. With this, NaN is no data too.
    pub no_data: Option<NoData>,
    /// What is mass in a picture that is read.
    pub ink: Option<Ink>,
    /// The coordinates in a table that is read: names, numbers from 1, or ranges such as `2-9`.
    pub columns: &'a [String],
    /// The column of the masses.
    pub mass: Option<&'a str>,
    /// The last column is the mass.
    pub weighted: bool,
    /// Whether a table of points opens with a header, where that cannot be seen.
    pub header: Option<bool>,
    /// A plan need not have its potentials, which take time for each cell or point that has no mass.
    pub skip_potentials: bool,
    /// Is told now and then how far the solve has come.
    pub progress: Option<&'a dyn Progress>,
}

/// What the cells with no data stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoData {
    /// They hold no mass.
    Empty,
    /// They are walls, in both images.
    Walls,
}

/// What is mass in a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    /// Brightness, as it looks over black.
    Light,
    /// Darkness, as it looks over white.
    Dark,
}

/// A function that takes a line to show.
pub trait Progress: Fn(fmt::Arguments) + Sync {}

impl<F: Fn(fmt::Arguments) + Sync> Progress for F {}

impl fmt::Debug for dyn Progress + '_ {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Progress")
    }
}

impl Settings<'_> {
    /// The size of a cell along each of so many axes.
    pub fn cell_size(&self, axes: usize) -> Vec<f64> {
        (0..axes)
            .map(|axis| *self.spacing.get(axis).or(self.spacing.first()).unwrap_or(&1.0))
            .collect()
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.walls.is_some() || self.no_data == Some(NoData::Walls)
    }

    pub(crate) fn blocks(&self, cell: usize) -> bool {
        self.walls.is_some_and(|walls| walls.blocks(cell))
    }

    pub(crate) fn say(&self, line: fmt::Arguments) {
        self.progress.inspect(|progress| progress(line));
    }

    pub(crate) fn ensure_valid(&self) -> Result<(), Error> {
        let spacing = self.spacing;
        if let Some(price) = self.price.filter(|price| !(0.0..=f64::MAX).contains(price)) {
            return Err(refusal(format_args!("expected a finite price from 0 up, found {price}")));
        }
        if let Some(&size) = spacing.iter().find(|size| !SPACINGS.contains(size)) {
            let found = Number::Real(size);
            return Err(refusal(format_args!(
                "expected a spacing from 1e-50 to 1e50, found {found}"
            )));
        }
        if spacing.iter().any(|long| spacing.iter().any(|short| *long > MOST_ASPECT * short)) {
            return Err(refusal(
                "the spacing along one axis is over a million times that along another",
            ));
        }
        if self.keep_mass && self.scale {
            return Err(refusal("the masses cannot be both kept and scaled"));
        }
        if self.metric == Some(Metric::GreatCircle) && !spacing.is_empty() {
            return Err(refusal("great circles go by latitude and longitude, and take no spacing"));
        }
        if self.has_walls() && self.metric.is_some_and(|metric| metric != Metric::CityBlock) {
            let error = refusal("a move in a straight line cannot go round walls");
            return Err(error.or("metric", Value::Name("cityblock"), "to move in steps"));
        }
        Ok(())
    }
}
