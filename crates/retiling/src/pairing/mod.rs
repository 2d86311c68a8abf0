//! The cheapest way to pair wrong tiles: the Hungarian method, with no table of costs. On
//! sparse floors it is two to five times as fast as `solver_graph::assignment` with its table.
//!
//! Source: N. Tomizawa, "On some techniques useful for solution of transportation network
//! problems", Networks 1 (1971), for its shortest augmenting paths.
//!
//! Tiles of the rarer colour are *sources*, and the others *sinks*.
//!
//! Invariant: `0 <= potential <= ceiling`, and `potential[source] - potential[sink] <= distance`, with
//! equality between mates. A sink with no mate is at 0, and a source that has given up on one is at
//! the ceiling.

mod search;
mod sinks;
mod types;
mod verify;

use solver_graph::Control;

use crate::case::Case;
use crate::wrong::Place;
use search::Search;
use sinks::{LANES, STEP, Sinks};
use types::Pairing;

pub use verify::verify;

/// With more pairs of a source and a sink, even one scan of all the sinks for each source is too
/// much.
pub fn most_pairs_within(budget: u64) -> u64 {
    budget * LANES as u64
}

/// There are no fewer sinks than sources. Each source brings an equal share of the `budget`, which
/// counts blocks of sinks scanned, and the result is `None` as soon as the work passes the shares
/// so far, or the control is cancelled.
pub fn cheapest(
    case: &Case,
    [sources, sinks]: [&[Place]; 2],
    budget: u64,
    control: &Control,
) -> Option<Pairing> {
    // The best pairs depend only on the longest move that is worth making, and on whether that one
    // saves anything, which half a step stands for.
    let swap = i64::from(case.swap);
    let reach = case.reach() as i64;
    let saved = 2 * i64::from(case.flip) - reach * swap;
    let ceiling = reach as i32 * STEP + if saved > 0 { STEP / 2 } else { 0 };
    let mut search = Search::new(sources, Sinks::new(sinks), ceiling);
    // In reading order, each source would have to shift all those before it.
    let mut order: Vec<usize> = (0..sources.len()).collect();
    order.sort_unstable_by_key(|source| source.reverse_bits());
    for (placed, source) in (1..).zip(order) {
        search::place(&mut search, source);
        if search.work > budget / sources.len() as u64 * placed || control.is_cancelled() {
            return None;
        }
    }
    let price = |potential: i32| {
        i64::from(potential / STEP) * swap + if potential % STEP == 0 { 0 } else { saved }
    };
    Some(search.into_pairing(price))
}
