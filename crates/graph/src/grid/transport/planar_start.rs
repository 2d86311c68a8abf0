//! A start for the rounds where only the difference of the totals is made or destroyed.
//!
//! The coarse solution says where that happens, and the [`planar`] engine moves the rest. The rounds then
//! only have to shift a few of those places. That is up to twice as fast on smooth floors and images.

use std::array::from_fn;

use super::band::PotentialLimits;
use super::layout::Layout;
use super::planar;
use super::state::{Start, State};
use super::types::{Prices, Transport};
use crate::grid::size::GridError;
use crate::number::{Number, total_size};
use crate::workers::Workers;

/// Where the mean move is shorter, as on noise, the rounds are the faster.
const LONG_MOVE: u128 = 8;
/// A larger grid shares its rounds among the cores, which gains as much in under half the memory.
const MOST_CELLS: usize = 768 * 768;

pub fn pays<M: Number>(
    surplus: &[M],
    coarse: &State<M>,
    limits: PotentialLimits,
    layout: Layout,
) -> bool {
    let is_any_move_worth_making = limits.ceiling as usize + 2 >= layout.rows + layout.columns;
    // A coarse step is two, and a move has two ends.
    surplus.len() < MOST_CELLS
        && limits.step == 1
        && is_any_move_worth_making
        && 4 * coarse.total_flow() > LONG_MOVE * total_size(surplus)
}

/// `None` if the planar engine overflows.
pub fn state<M: Number>(
    surplus: &[M],
    coarse: &State<M>,
    limits: PotentialLimits,
    layout: Layout,
    workers: &Workers,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Option<State<M>>, GridError> {
    let Layout { rows, columns, .. } = layout;
    let mut moving = Vec::from_iter(surplus.iter().map(|&units| units.into() as i64));
    let unmatched = take_unmatched(&mut moving, coarse, [rows, columns]);
    let Some(plan) = planar::solve(&moving, [rows, columns], Prices::new(1, 0), progress)? else {
        return Ok(None);
    };
    drop(moving);
    let Transport { right, down, mut potentials, .. } = plan;
    fit(&mut potentials, &unmatched, limits.ceiling.into());

    // Only the ends of moves are cut off, so the imbalance is at most four times the mass.
    let balance = layout.by_slot(surplus.to_vec(), workers);
    let mut start = Start { flow: vec![[M::ZERO; 2]; balance.len()], balance };
    for (axis, flows) in [right, down].into_iter().enumerate() {
        for (row, flows) in flows.chunks(columns).enumerate() {
            for (column, &units) in flows.iter().enumerate().filter(|&(_, &units)| units != 0) {
                let next = [row + axis, column + 1 - axis];
                if potentials[row * columns + column] != potentials[next[0] * columns + next[1]] {
                    start.flow[layout.slot(row, column)][axis] = M::wrap(units);
                    start.balance[layout.slot(row, column)] -= M::wrap(units);
                    start.balance[layout.slot(next[0], next[1])] += M::wrap(units);
                }
            }
        }
    }
    let of_block = |block| {
        let [top, left] = layout.corner(block);
        from_fn(|bit| {
            let [row, column] = layout.shape.place(bit);
            potentials[(top + row).min(rows - 1) * columns + (left + column).min(columns - 1)]
                as i32
        })
    };
    Ok(Some(State::new(layout, limits, start, of_block, workers)))
}

/// Takes what each coarse cell has left over from its own cells, which have at least that much. Lists
/// those, and whether mass is destroyed there.
fn take_unmatched<M: Number>(
    surplus: &mut [i64],
    coarse: &State<M>,
    [rows, columns]: [usize; 2],
) -> Vec<(usize, bool)> {
    let mut unmatched = Vec::new();
    coarse.for_each_leftover(|[row, column], units| {
        let mut units = units.into() as i64;
        for row in 2 * row..rows.min(2 * row + 2) {
            for cell in
                (2 * column..columns.min(2 * column + 2)).map(|column| row * columns + column)
            {
                let taken = surplus[cell].clamp(units.min(0), units.max(0));
                surplus[cell] -= taken;
                units -= taken;
                unmatched.extend((taken != 0).then_some((cell, taken > 0)));
            }
        }
    });
    unmatched
}

/// Shifts the median unmatched cell to the bound where it belongs, and cuts off what then lies beyond.
fn fit(potentials: &mut [i64], unmatched: &[(usize, bool)], ceiling: i64) {
    let gap = |&(cell, is_destroyed): &(usize, bool)| {
        i64::from(is_destroyed) * ceiling - potentials[cell]
    };
    let mut gaps = Vec::from_iter(unmatched.iter().map(gap));
    gaps.sort_unstable();
    let shift = gaps.get(gaps.len() / 2).copied().unwrap_or(0);
    potentials.iter_mut().for_each(|own| *own = (*own + shift).clamp(0, ceiling));
}
