//! Moves in straight lines.

use super::unit::Unit;
use crate::number::Sum;

/// Mass that goes from a cell or point of one side to one of the other. They count from 0.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The one that it leaves.
    pub from: usize,
    /// The one that it reaches.
    pub to: usize,
    /// How much moves. It is a share of 1 unless the masses are kept.
    pub mass: f64,
}

/// A point of each side, and the amount that moves between them.
pub type Transfer = ([u32; 2], i128);

/// A plan between points, in the exact form that is verified.
#[derive(Debug, Clone)]
pub struct Moves {
    pub transfers: Vec<Transfer>,
    /// What is destroyed at each source, and made at each sink.
    pub unmatched: [Vec<i128>; 2],
    pub unit: Unit,
    /// They have twice a double's digits, since a small cost may be the sum of two huge potentials.
    pub potentials: [Vec<Sum>; 2],
}

impl Moves {
    pub fn list(&self) -> Vec<Move> {
        let real = |&([from, to], amount): &Transfer| Move {
            from: from as usize,
            to: to as usize,
            mass: self.unit.mass(amount as f64),
        };
        let mut moves = Vec::from_iter(self.transfers.iter().map(real));
        moves.sort_unstable_by_key(|step| (step.from, step.to));
        moves
    }
}
