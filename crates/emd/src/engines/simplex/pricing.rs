//! Network simplex for arcs with no capacities, from sources to sinks: the choice of entering arcs.

use std::hint::select_unpredictable;

use super::ground::{Arc, Stop};
use super::slide::Slide;
use super::tree::Tree;

/// Each block of this many arcs offers its best for a pivot.
const BLOCK: usize = 64;
/// A block that has long had nothing to offer sits out up to this many sweeps. The last pivots come
/// from a few places, so this saves over half of the search.
const LONGEST_REST: u32 = 32;

/// Pivots until none of `arcs` has a reduced cost below minus the slide's tolerance, or for `most_sweeps` over them.
pub fn optimise<const LEVELS: usize>(
    tree: &mut Tree<LEVELS>,
    arcs: &[Arc],
    mut slide: Slide<impl Fn(u32, u32) -> i64>,
    most_sweeps: u32,
) -> Result<(), Stop> {
    // For each block, the sweep of its last pivot and that of its next turn.
    let mut schedule = vec![(0, 0); arcs.len().div_ceil(BLOCK)];
    let mut sweep = 0u32;
    let mut last_pivot = 0;
    while sweep < most_sweeps.min(last_pivot + 2) {
        sweep += 1;
        let is_full = sweep > last_pivot + 1;
        for (block, (active, due)) in arcs.chunks(BLOCK).zip(&mut schedule) {
            if *due > sweep && !is_full {
                continue;
            }
            let (least, place) = least_reduced_cost(tree, block);
            if least < -slide.tolerance {
                slide.pivot(tree, block[place])?;
                (*active, last_pivot) = (sweep, sweep);
            }
            *due = sweep + 1 + ((sweep - *active) / 3).min(LONGEST_REST);
        }
    }
    Ok(())
}

fn least_reduced_cost<const LEVELS: usize>(tree: &Tree<LEVELS>, block: &[Arc]) -> (i64, usize) {
    let mut least = (0, 0);
    for (place, arc) in block.iter().enumerate() {
        let reduced = tree.reduced_cost(arc);
        least = select_unpredictable(reduced < least.0, (reduced, place), least);
    }
    least
}
