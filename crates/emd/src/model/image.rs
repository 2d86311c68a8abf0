//! A grid of masses.

use super::array::Array;
use super::builder::Builder;
use crate::error::{Error, Value, bad};
use crate::metric::Metric;
use crate::number::Number;
use crate::settings::Settings;

/// An [`Array`] of masses, each of them finite and none negative.
#[derive(Debug, Clone, PartialEq)]
pub struct Image(Array);

impl Image {
    /// The one whose grid in degrees places the cells of both, if the metric is on the globe.
    pub(crate) fn map_among(images: [&Self; 2], metric: Metric) -> Option<&Array> {
        let mut grids = images.into_iter().map(|image| &image.0);
        grids.find(|grid| metric == Metric::GreatCircle && grid.layout.angles().is_some())
    }

    /// A flat image from its masses, row by row. Errors call it by `name`.
    ///
    /// # Errors
    ///
    /// A mass is negative or not finite, or they do not make a rectangle of 1 to 25 million cells.
    pub fn new(name: &str, columns: usize, masses: &[f64]) -> Result<Self, Error> {
        let rows = masses.len().div_ceil(columns.max(1));
        Self::from_array(Array::new(name, &[rows, columns], masses)?, Settings::default())
    }

    /// An image of any shape. Whatever it holds under the settings' walls is dropped, and so is NaN
    /// if they say what no data stands for.
    ///
    /// # Errors
    ///
    /// Another cell is negative or not finite, or the walls have another shape.
    pub fn from_array(mut array: Array, settings: Settings) -> Result<Self, Error> {
        let cells = 0..array.cells();
        let has_gaps =
            settings.no_data.is_some() && cells.clone().any(|cell| array.real(cell).is_nan());
        if has_gaps {
            array.unknown = cells
                .clone()
                .map(|cell| array.is_unknown(cell) || array.real(cell).is_nan())
                .collect();
        }
        settings.walls.map_or(Ok(()), |walls| array.ensure_shape_of(walls.array()))?;
        if has_gaps || settings.walls.is_some() {
            let mass = |cell| {
                if settings.blocks(cell) || array.is_unknown(cell) {
                    Number::Whole(0)
                } else {
                    array.get(cell)
                }
            };
            array.values =
                Builder::collect(&array.name, &[cells.len() as u64], cells.map(mass))?.values;
        }
        let Some(cell) = array.first_bad_mass() else { return Ok(Self(array)) };
        let found = array.get(cell);
        let error = bad(
            &array.name,
            format_args!(
                "{}: expected a finite number from 0 up, found {found}",
                array.describe(cell)
            ),
        );
        let error = error.or("walls", Value::Chosen("FILE"), "to mark such cells as land");
        Err(if found.to_f64().is_nan() { error.or_no_data() } else { error })
    }
}

impl std::ops::Deref for Image {
    type Target = Array;

    fn deref(&self) -> &Array {
        &self.0
    }
}

impl From<Image> for Array {
    fn from(image: Image) -> Self {
        image.0
    }
}
