//! From prices to the solver's potentials, and back.

use super::coarse;
use super::state::State;
use super::stripes::workers_for;
use super::types::{Prices, Transport};
use crate::grid::size::GridError;
use crate::number::{Number, total_size};

pub fn solve<M: Number>(
    surplus: Vec<M>,
    [rows, columns]: [usize; 2],
    prices: Prices,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Transport<M>, GridError> {
    // One column lists its cells as one row does, and fills its blocks only as a row: 1.6 times as
    // fast.
    if columns == 1 && rows > 1 {
        let mut plan = solve(surplus, [1, rows], prices, progress)?;
        std::mem::swap(&mut plan.right, &mut plan.down);
        return Ok(plan);
    }
    let scale = Scale::new(prices, rows + columns);
    Ok(scale.price(coarse::solve(surplus, rows, columns, scale.reach, scale.split, progress)?))
}

/// Small integer potentials that stand in for the real prices and have the same optimal flows.
struct Scale {
    prices: Prices,
    /// The longest move that is no more expensive than destroying a unit and making another.
    reach: u32,
    /// A move of exactly `reach` steps is strictly cheaper, so the ceiling needs half a step more.
    split: bool,
}

impl Scale {
    fn new(prices: Prices, beyond_any_distance: usize) -> Self {
        let pair = 2 * prices.unmatched;
        let step = prices.step;
        match pair.checked_div(step) {
            Some(reach) if reach < beyond_any_distance as u64 => {
                Self { prices, reach: reach as u32, split: !pair.is_multiple_of(step) }
            }
            _ => Self { prices, reach: beyond_any_distance as u32, split: false },
        }
    }

    fn price<M: Number>(&self, mut state: State<M>) -> Transport<M> {
        let step = self.prices.step as i64;
        let unmatched = self.prices.unmatched as i64;
        let spare = 2 * unmatched - i64::from(self.reach) * step;
        let [destroyed, made] = state.leftovers();
        let workers = &workers_for(state.layout());
        let flows = state.take_flows_by_row(workers);
        // Without a split, `spare` is nonzero only if the grid is too small to touch both bounds.
        let base = if !self.split && destroyed > 0 { spare } else { 0 } - unmatched;
        let halves = u32::from(self.split);
        let split = i32::from(self.split);
        let potentials = state.potentials_by_row(workers, |potential| {
            base + i64::from(potential >> halves) * step + i64::from(potential & split) * spare
        });
        let steps: u128 = flows.iter().map(|flows| total_size(flows)).sum();
        let cost = steps * step as u128 + u128::from(destroyed + made) * unmatched as u128;
        let [right, down] = flows;
        Transport { cost, right, down, potentials }
    }
}
