//! The earth mover's distance between two images, where mass may also be made or destroyed.
//!
//! This is the primal-dual method for minimum-cost flow, on a grid that is refined from coarse to
//! fine. That city-block distance needs only the edges between neighbours is from H. Ling and
//! K. Okada, "An efficient earth mover's distance algorithm for robust histogram comparison", IEEE
//! Transactions on Pattern Analysis and Machine Intelligence 29 (2007).
//!
//! Invariant: `0 <= potential <= ceiling`, which is the cost of destroying one unit and making
//! another, and `|potential[a] - potential[b]| <= step` between neighbours. An arc is *tight* if the
//! potential falls by a full step along it, and only tight arcs carry flow. The flow
//! is optimal once every excess is at the ceiling and every deficit at 0, and the [`rounds`] work
//! towards that:
//!
//! 1. [`search`] raises every cell until it has an admissible path to a deficit or to the ceiling.
//! 2. [`push`] sends each excess along that path, and [`detour`] finds other paths for what gets
//!    stuck.
//! 3. The problem is reversed, with the potentials negated, so that the next round moves the
//!    deficits.
//!
//! [`coarse`] starts it all from the solution on a grid of half the side, and [`stripes`] shares a
//! round among threads.
//!
//! [`planar`] is a separate engine, for masses of which none is made or destroyed, and
//! [`planar_start`] makes use of it where few are.

mod band;
mod bit_planes;
mod coarse;
mod detour;
mod edges;
mod layout;
mod mass;
mod planar;
mod planar_start;
mod push;
mod rounds;
mod scale;
mod search;
mod squares;
mod state;
mod stripes;
mod tree;
mod types;
mod verify;

pub use mass::mass_transport;
pub use types::{Prices, Transport};
pub use verify::{verify_mass_transport, verify_transport};

use super::size::{GridError, count_rows};

/// Turns the image `from` into the image `to` at least cost. A `true` cell holds one unit of mass.
///
/// `progress` is called now and then with the number of cells in the grid being solved, which
/// grows from a coarse copy up to the full size, and the number of those still out of balance.
///
/// # Complexity
///
/// A round takes O(n) time on n cells, most of it 64 cells to a machine word, and settles at least
/// one unit, so O(n²) bounds the whole. Tens to hundreds of rounds are typical. If the counts are equal
/// and any move is worth making, it typically takes O(n log n) time instead, on one thread. Memory is up to
/// about 60 bytes a cell, with the result.
///
/// # Errors
///
/// The images must be rectangles of one size, with at most [`MAX_CELLS`](super::MAX_CELLS) cells.
/// The solve may be [cancelled](crate::Control).
///
/// # Example
///
/// ```
/// use solver_graph::grid::{Prices, transport, verify_transport};
///
/// let from = [true, false, false, false];
/// let to = [false, false, true, true];
/// let prices = Prices::new(2, 5);
/// let plan = transport(&from, &to, 4, prices, |_, _| ())?;
/// assert_eq!(plan.cost, 9); // one unit moves two steps, and one is made
/// verify_transport(&from, &to, 4, prices, &plan)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn transport(
    from: &[bool],
    to: &[bool],
    columns: usize,
    prices: Prices,
    mut progress: impl FnMut(usize, usize),
) -> Result<Transport, GridError> {
    if from.len() != to.len() {
        return Err(GridError::DifferentSizes { from: from.len(), to: to.len() });
    }
    let rows = count_rows(from.len(), columns)?;
    let surplus = from.iter().zip(to).map(|(&has, &needs)| i32::from(has) - i32::from(needs));
    prices.ensure_fit([rows, columns])?;
    if prices.allow_any_move([rows, columns]) && surplus.clone().sum::<i32>() == 0 {
        let wide = Vec::from_iter(surplus.clone().map(i64::from));
        if let Some(plan) = planar::solve(&wide, [rows, columns], prices, &mut progress)? {
            let Transport { cost, right, down, potentials } = plan;
            let [right, down] =
                [right, down].map(|flows| flows.iter().map(|&flow| flow as i32).collect());
            return Ok(Transport { cost, right, down, potentials });
        }
    }
    scale::solve(surplus.collect(), [rows, columns], prices, &mut progress)
}
