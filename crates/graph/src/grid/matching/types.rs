//! A layout of dominoes with its proof.

use crate::grid::side::Side;

/// Where the other half of a cell's domino lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Partner {
    /// In the row above.
    Up,
    /// In the row below.
    Down,
    /// In the column to the left.
    Left,
    /// In the column to the right.
    Right,
}

impl Partner {
    /// `None` for a number that is no side.
    pub(super) fn on(side: Side) -> Option<Self> {
        [Some(Self::Right), Some(Self::Left), Some(Self::Down), Some(Self::Up), None][side.min(4)]
    }
}

/// A best layout of dominoes. Each vector has an entry a cell, row by row.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DominoMatching {
    /// How many dominoes stand upright.
    pub vertical: usize,
    /// How many dominoes lie flat.
    pub horizontal: usize,
    /// Each cell's partner, or `None` if it is blocked or left uncovered.
    pub partners: Vec<Option<Partner>>,
    /// The proof of size: one cell for each domino, such that every place for a domino has one.
    pub cover: Vec<bool>,
    /// The proof of direction, in halves: free neighbours sum to at most 0 in a column and 2 in a
    /// row, with equality under a domino, and no free cell has more than an uncovered one.
    pub potentials: Vec<i32>,
}

impl DominoMatching {
    /// Another solver's result, to be verified. The dominoes are counted from `partners`.
    pub fn new(partners: Vec<Option<Partner>>, cover: Vec<bool>, potentials: Vec<i32>) -> Self {
        let count = |side| partners.iter().filter(|&&partner| partner == Some(side)).count();
        let vertical = count(Partner::Down);
        let horizontal = count(Partner::Right);
        Self { vertical, horizontal, partners, cover, potentials }
    }
}
