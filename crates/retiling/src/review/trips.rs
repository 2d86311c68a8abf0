//! Follows magenta through a list of moves, and turns a flow of magenta into moves again.

use std::collections::BTreeMap;

use super::attempt::Move;
use crate::case::Case;
use crate::trip::{Ends, Trip};

pub struct Replay {
    /// The tiles at the end, and the cells where they differ from the target.
    pub floor: Vec<bool>,
    pub wrong: Vec<usize>,
    /// What each move does to magenta. A swap of like tiles does nothing.
    pub effects: Vec<Option<Ends>>,
    pub trips: Vec<Trip>,
}

impl Replay {
    pub fn of(case: &Case, moves: &[Move]) -> Self {
        // Each magenta tile has a leg of its own, and `holders` says whose is on each cell.
        let mut legs = Vec::new();
        let begin = |legs: &mut Vec<Trip>, cell, is_made| {
            legs.push(Trip { cells: vec![cell], flips: [is_made, false], moves: Vec::new() });
            legs.len() - 1
        };
        let first_legs: Vec<Option<usize>> = (0..case.floor.len())
            .map(|cell| case.floor[cell].then(|| begin(&mut legs, cell, false)))
            .collect();
        let mut holders = first_legs.clone();
        let mut effects = Vec::new();
        for (index, &step) in moves.iter().enumerate() {
            let effect = match step {
                Move::Flip(cell) if holders[cell].is_some() => Some([Some(cell), None]),
                Move::Flip(cell) => Some([None, Some(cell)]),
                Move::Swap(one, other) => match [one, other].map(|cell| holders[cell].is_some()) {
                    [true, false] => Some([Some(one), Some(other)]),
                    [false, true] => Some([Some(other), Some(one)]),
                    _ => None,
                },
            };
            effects.push(effect);
            let Some([from, to]) = effect else { continue };
            let held = from.and_then(|cell| holders[cell].take());
            let Some(leg) = held.or_else(|| to.map(|cell| begin(&mut legs, cell, true))) else {
                continue;
            };
            legs[leg].moves.push(index);
            legs[leg].flips[1] = to.is_none();
            if let Some(cell) = to {
                legs[leg].cells.extend(held.map(|_| cell));
                holders[cell] = Some(leg);
            }
        }
        let floor = Vec::from_iter(holders.iter().map(Option::is_some));
        let wrong = (0..floor.len()).filter(|&cell| floor[cell] != case.target[cell]).collect();
        Self { floor, wrong, effects, trips: relays(legs, &first_legs, &holders) }
    }
}

/// Joins each leg to the one that began on the cell where it ends.
fn relays(legs: Vec<Trip>, first_legs: &[Option<usize>], holders: &[Option<usize>]) -> Vec<Trip> {
    let follows = |leg: &Trip| !leg.flips[0] && holders[leg.cells[0]].is_some();
    // Once the trips with a beginning are taken, the legs that are left form rings.
    let (mut order, later): (Vec<_>, Vec<_>) =
        (0..legs.len()).partition(|&leg| !follows(&legs[leg]));
    order.extend(later);
    let mut legs = Vec::from_iter(legs.into_iter().map(Some));
    let mut trips = Vec::new();
    for first in order {
        let Some(mut trip) = legs[first].take() else { continue };
        while !trip.flips[1]
            && let Some(leg) =
                first_legs[trip.cells[trip.cells.len() - 1]].and_then(|leg| legs[leg].take())
        {
            trip.cells.extend(&leg.cells[1..]);
            trip.moves.extend(leg.moves);
            trip.flips[1] = leg.flips[1];
        }
        trips.extend((!trip.moves.is_empty()).then_some(trip));
    }
    trips
}

/// Moves with these effects, in this order as far as can be: one waits until it takes from a
/// magenta cell and puts on a green one. Only a ring of swaps can wait for ever, and leaving that
/// out changes nothing but the cost.
pub fn carry_out(case: &Case, effects: &[Ends]) -> Vec<Move> {
    let mut floor = case.floor.clone();
    let mut moves = Vec::new();
    let mut waiting = BTreeMap::<Ends, usize>::new();
    for &effect in effects {
        *waiting.entry(effect).or_default() += 1;
        let mut candidates = vec![effect];
        while let Some(ends @ [from, to]) = candidates.pop() {
            let is_ready =
                from.is_none_or(|cell| floor[cell]) && to.is_none_or(|cell| !floor[cell]);
            let Some(count @ 1..) = is_ready.then(|| waiting.get_mut(&ends)).flatten() else {
                continue;
            };
            *count -= 1;
            moves.extend(match ends {
                [Some(from), Some(to)] => Some(Move::Swap(from, to)),
                _ => from.or(to).map(Move::Flip),
            });
            for cell in ends.into_iter().flatten() {
                floor[cell] ^= true;
                let strides = [1, case.columns];
                let before = strides.map(|stride| cell.checked_sub(stride));
                let after =
                    strides.map(|stride| Some(cell + stride).filter(|&next| next < floor.len()));
                for other in [None, before[0], before[1], after[0], after[1]] {
                    candidates.push(if floor[cell] {
                        [Some(cell), other]
                    } else {
                        [other, Some(cell)]
                    });
                }
            }
        }
    }
    moves
}
