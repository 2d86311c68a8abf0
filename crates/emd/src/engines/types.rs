//! What the engines take and give.

use crate::model::Array;
use crate::number::Sum;
use crate::plan::{Transfer, scattered};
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
    /// Point k of a side becomes point `numbers[side][k]` of so many. The others get a potential of NaN.
    pub fn renumbered(mut self, numbers: [&[u32]; 2], counts: [usize; 2]) -> Self {
        for (ends, _) in &mut self.transfers {
            *ends = [0, 1].map(|side| numbers[side][ends[side] as usize]);
        }
        let potentials = [0, 1].map(|side| {
            scattered(
                &self.potentials[side],
                numbers[side],
                vec![Sum::from(f64::NAN); counts[side]],
            )
        });
        Self { potentials, ..self }
    }
}
