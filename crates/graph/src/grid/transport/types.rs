//! The prices of a transport, and a transport with its proof.

use crate::grid::size::GridError;

/// What moving mass costs in a [`transport`](super::transport).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prices {
    /// The cost of moving one unit to a cell that shares a side.
    pub step: u64,
    /// The cost of making or destroying one unit.
    pub unmatched: u64,
}

impl Prices {
    /// Prices of `step` for each move of a unit, and `unmatched` for each unit made or destroyed.
    pub fn new(step: u32, unmatched: u32) -> Self {
        Self { step: step.into(), unmatched: unmatched.into() }
    }

    /// The same with up to 61 bits, as decimal prices need once they are made whole. A way across
    /// the grid may not cost more than 2⁶¹ either.
    pub fn wide(step: u64, unmatched: u64) -> Self {
        Self { step, unmatched }
    }

    /// Whether no move costs more than destroying a unit and making another.
    pub(super) fn allow_any_move(self, [rows, columns]: [usize; 2]) -> bool {
        self.step * (rows + columns).saturating_sub(2) as u64 <= 2 * self.unmatched
    }

    pub(super) fn ensure_fit(self, [rows, columns]: [usize; 2]) -> Result<(), GridError> {
        let dearest = self.step.saturating_mul((rows + columns) as u64).max(self.unmatched);
        if dearest <= 1 << 61 { Ok(()) } else { Err(GridError::TooLarge) }
    }
}

/// A cheapest way to even out a grid, with flows counted in `M`. Each vector has an entry a cell,
/// row by row.
///
/// Whatever the flows leave over or missing in a cell is destroyed or made there.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transport<M = i32> {
    /// The least total cost.
    pub cost: u128,
    /// Units that move from each cell to the one on its right; negative if they move left.
    pub right: Vec<M>,
    /// Units that move from each cell to the one below it; negative if they move up.
    pub down: Vec<M>,
    /// The proof: neighbours differ by at most the price of a step, none is beyond ±`unmatched` if
    /// that has a price, and their products with the surpluses sum to `cost`.
    pub potentials: Vec<i64>,
}

impl<M> Transport<M> {
    /// Another solver's result, to be verified.
    pub fn new(cost: u128, right: Vec<M>, down: Vec<M>, potentials: Vec<i64>) -> Self {
        Self { cost, right, down, potentials }
    }
}
