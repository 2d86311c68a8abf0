//! Dominoes laid on a board, in the symbols that `--explain` prints.

use std::fmt;
use std::io::{self, Write};

use solver_judge::counted;

use crate::board::Map;

pub const TOP: u8 = b'v';
pub const BOTTOM: u8 = b'^';
pub const LEFT: u8 = b'>';
pub const RIGHT: u8 = b'<';
pub const HALF: u8 = b'o';
pub const BLOCKED: u8 = b'#';

/// What a layout is judged by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counts {
    /// The dominoes that are cut in two.
    pub cuts: u64,
    /// The whole ones that lie along a column.
    pub vertical: u64,
    /// Those that lie along a row.
    pub horizontal: u64,
}

impl Counts {
    /// One cut makes two halves, so it serves two of the cells that are left over.
    pub fn new(free: u64, vertical: u64, horizontal: u64) -> Self {
        Self { cuts: (free - 2 * (vertical + horizontal)).div_ceil(2), vertical, horizontal }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { cuts, vertical, horizontal } = *self;
        write!(
            out,
            "{}, {vertical} vertical, {horizontal} horizontal",
            counted(cuts, "cut", "cuts")
        )
    }
}

#[derive(Clone)]
pub struct Layout {
    pub columns: usize,
    pub cells: Vec<u8>,
}

impl Layout {
    /// A half on every free cell.
    pub fn bare(map: &Map) -> Self {
        let cells = map.free.iter().map(|&free| if free { HALF } else { BLOCKED }).collect();
        Self { columns: map.columns, cells }
    }

    pub fn lay_vertical(&mut self, top: usize) {
        (self.cells[top], self.cells[top + self.columns]) = (TOP, BOTTOM);
    }

    pub fn lay_horizontal(&mut self, left: usize) {
        (self.cells[left], self.cells[left + 1]) = (LEFT, RIGHT);
    }

    /// Lays a domino on two neighbours, given in either order.
    pub fn lay(&mut self, one: usize, other: usize) {
        if one.abs_diff(other) == self.columns {
            self.lay_vertical(one.min(other));
        } else {
            self.lay_horizontal(one.min(other));
        }
    }

    /// The other cell under the domino on this one.
    pub fn partner(&self, cell: usize) -> Option<usize> {
        match self.cells[cell] {
            TOP => Some(cell + self.columns),
            BOTTOM => Some(cell - self.columns),
            LEFT => Some(cell + 1),
            RIGHT => Some(cell - 1),
            _ => None,
        }
    }

    pub fn counts(&self) -> Counts {
        let count = |symbol| self.cells.iter().filter(|&&cell| cell == symbol).count() as u64;
        Counts::new(self.cells.len() as u64 - count(BLOCKED), count(TOP), count(LEFT))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.cells.chunks(self.columns).try_for_each(|row| {
            out.write_all(row)?;
            out.write_all(b"\n")
        })
    }
}
