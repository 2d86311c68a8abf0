//! What a file's numbers stand for, which decides what else it may hold.

use crate::model::{CELLS, COORDINATES, Limit, Walls};

/// More than 25 million cells take in any format. A stream is not read past it.
pub const MOST_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    /// A cell under a wall may be empty, or hold text such as `NA`.
    Cells(Option<&'a Walls>),
    /// There may be a header row.
    Points,
}

impl<'a> Contents<'a> {
    pub fn walls(self) -> Option<&'a Walls> {
        if let Self::Cells(walls) = self { walls } else { None }
    }

    pub fn limit(self) -> Limit {
        if let Self::Points = self { COORDINATES } else { CELLS }
    }
}
