//! Cells that hold no mass, and that nothing passes through.

use super::array::{Array, Values};

/// Cells that hold no mass, and that nothing passes through.
#[derive(Debug, Clone, PartialEq)]
pub struct Walls(Array);

impl Walls {
    /// The cells of the array that are not zero. NaN is not zero, nor is a map's no-data value unless that is 0.
    pub fn new(array: Array) -> Self {
        Self(array)
    }

    /// On the same grid as `like`.
    pub(crate) fn marking(like: &Array, blocks: impl Fn(usize) -> bool) -> Self {
        let values = Values::Whole((0..like.cells()).map(|cell| blocks(cell).into()).collect());
        Self(Array { values, unknown: Vec::new(), ..like.clone() })
    }

    /// Whether this cell is a wall. Cells count from 0, row by row.
    pub fn blocks(&self, cell: usize) -> bool {
        cell < self.0.cells() && self.0.real(cell) != 0.0
            || self.0.is_unknown(cell) && !self.0.is_unknown_zero
    }

    /// The array that they were made from.
    pub fn array(&self) -> &Array {
        &self.0
    }
}
