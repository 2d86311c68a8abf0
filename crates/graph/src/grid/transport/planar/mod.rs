//! Transport that makes and destroys no mass, by successive shortest paths on the planar dual.
//!
//! Every flow that evens out the grid is any other one plus a circulation round each face. Choosing
//! the best is the dual of a minimum-cost flow between the faces, with capacities of 1. That flow
//! moves whole units whatever the masses are, so it has few augmenting paths, and most are short.
//!
//! Source: the same network unwraps phase in M. Costantini, "A novel phase unwrapping method based
//! on network programming", IEEE Transactions on Geoscience and Remote Sensing 36 (1998).
//!
//! Invariant: the flow evens out every cell. Each edge has a direction, and its flow, if any, runs
//! that way. A face is *balanced* if two of its edges run clockwise and two do not. Once all are,
//! there are potentials that fall by one step along every edge, and they prove the flow optimal.
//!
//! [`refine`] starts from the solution on a grid of half the side, and [`search`] balances the
//! [`faces`].

mod faces;
mod refine;
mod search;

use super::squares::merge_squares;
use super::types::{Prices, Transport};
use crate::control::checkpoint;
use crate::grid::passes::balance_nearest_first;
use crate::grid::size::GridError;
use crate::number::total_size;
use faces::Faces;
use search::Search;

/// The surplus must total 0, and no move be more expensive than destroying a unit and making one.
///
/// `None` if an amount overflows. No edge starts or ends with more than the whole mass, an eighth
/// of the range, but nothing is proved about the flows in between.
pub fn solve(
    surplus: &[i64],
    size: [usize; 2],
    prices: Prices,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Option<Transport<i64>>, GridError> {
    let faces = match solve_level(surplus, size, progress) {
        Err(GridError::Overflow) => return Ok(None),
        faces => faces?,
    };
    let ([right, down], mut potentials) = faces.into_cells();
    let step = prices.step as i64;
    let unmatched = prices.unmatched as i64;
    let lowest = potentials.iter().copied().min().unwrap_or(0);
    potentials.iter_mut().for_each(|steps| *steps = (*steps - lowest) * step - unmatched);
    let cost = (total_size(&right) + total_size(&down)) * step as u128;
    Ok(Some(Transport { cost, right, down, potentials }))
}

/// The recursion is as deep as the logarithm of the side.
fn solve_level(
    surplus: &[i64],
    size: [usize; 2],
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Faces, GridError> {
    if surplus.len() <= 1 {
        return Ok(Faces::new(size));
    }
    let half = size.map(|side| side.div_ceil(2));
    let coarse = solve_level(&merge_squares(surplus, size[1]), half, progress)?;
    checkpoint()?;
    let mut faces = refine::refine(coarse, surplus, size);

    let mut search = Search::default();
    balance_nearest_first(
        faces.unbalanced(),
        |face, sight| search.balance(&mut faces, face as usize, sight),
        |unbalanced| progress(surplus.len(), unbalanced),
    )?;
    Ok(faces)
}
