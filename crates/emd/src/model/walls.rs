//! Cells that hold no mass, and that nothing passes through.

use super::array::Array;

/// Cells that hold no mass, and that nothing passes through.
#[derive(Debug, Clone, PartialEq)]
pub struct Walls(Array);

impl Walls {
    /// The cells of the array that are not zero. NaN is not zero.
    pub fn new(array: Array) -> Self {
        Self(array)
    }

    /// Whether this cell is a wall. Cells count from 0, row by row.
    pub fn blocks(&self, cell: usize) -> bool {
        cell < self.0.cells() && self.0.real(cell) != 0.0
    }

    /// The array that they were made from.
    pub fn array(&self) -> &Array {
        &self.0
    }
}
