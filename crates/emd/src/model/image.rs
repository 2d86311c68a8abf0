//! A grid of masses.

use super::array::Array;
use super::builder::Builder;
use super::walls::Walls;
use crate::error::{Error, Value, bad};
use crate::number::Number;

/// An [`Array`] of masses, each of them finite and none negative.
#[derive(Debug, Clone, PartialEq)]
pub struct Image(Array);

impl Image {
    /// A flat image from its masses, row by row. Errors call it by `name`.
    ///
    /// # Errors
    ///
    /// A mass is negative or not finite, or they do not make a rectangle of 1 to 25 million cells.
    pub fn new(name: &str, columns: usize, masses: &[f64]) -> Result<Self, Error> {
        let rows = masses.len().div_ceil(columns.max(1));
        Self::from_array(Array::new(name, &[rows, columns], masses)?, None)
    }

    /// An image of any shape. Whatever the array holds under the walls, even NaN, is dropped.
    ///
    /// # Errors
    ///
    /// Another cell is negative or not finite, or the walls have another shape.
    pub fn from_array(mut array: Array, walls: Option<&Walls>) -> Result<Self, Error> {
        if let Some(walls) = walls {
            array.ensure_shape_of(walls.array())?;
            let shape = Vec::from_iter(array.shape.iter().map(|&side| side as u64));
            let mass = |cell| if walls.blocks(cell) { Number::Whole(0) } else { array.get(cell) };
            let cleared = Builder::collect(&array.name, &shape, (0..array.cells()).map(mass))?;
            array.values = cleared.values;
        }
        let Some(cell) = array.first_bad_mass() else { return Ok(Self(array)) };
        let cause = format!(
            "{}: expected a finite number from 0 up, found {}",
            array.describe(cell),
            array.get(cell)
        );
        Err(bad(&array.name, cause).or(
            "walls",
            Value::Chosen("FILE"),
            "to mark such cells, if they are land",
        ))
    }
}

impl std::ops::Deref for Image {
    type Target = Array;

    fn deref(&self) -> &Array {
        &self.0
    }
}
