//! What the engines take and give.

use crate::model::Array;
use crate::number::Sum;
use crate::plan::{Transfer, renumber};
use crate::settings::Settings;

/// Transport in steps between neighbouring cells.
pub struct Cells<'a> {
    /// Either image, for its shape.
    pub grid: &'a Array,
    /// For the walls and the progress.
    pub settings: Settings<'a>,
    /// The cells of each connected set of open cells.
    pub basins: &'a [Vec<u32>],
    /// What each cell has less what it needs.
    pub surplus: Vec<i64>,
    /// The cost of a step along each axis.
    pub steps: Vec<u64>,
    pub price: Option<u64>,
}

pub struct CellFlow {
    /// For each axis from the last to the first, what moves from each cell to the next along it.
    pub along: Vec<Vec<i64>>,
    /// How much is made or destroyed, if that costs anything.
    pub unmatched: u128,
    /// They fall along the flow. They lie within ± the price or, with none, start from 0 in each basin.
    pub potentials: Vec<f64>,
}

pub struct Solution {
    pub transfers: Vec<Transfer>,
    /// `sources[i] + sinks[j] <= cost(i, j)`, but for rounding.
    pub potentials: [Vec<Sum>; 2],
}

impl Solution {
    pub fn renumbered(mut self, numbers: [&[u32]; 2], counts: [usize; 2]) -> Self {
        renumber(&mut self.transfers, &mut self.potentials, numbers, counts);
        self
    }
}
