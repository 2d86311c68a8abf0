//! The ground that mass moves over.

use crate::grid::size::GridError;

/// The shape of a grid, its walls, and what a step costs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terrain<'a> {
    /// The number of cells in a row.
    pub columns: usize,
    /// For each cell, whether nothing may pass through it. It is empty if there are no walls.
    pub walls: &'a [bool],
    /// The cost of moving one unit to the next cell in its row, and to the next in its column.
    pub steps: [u64; 2],
}

impl<'a> Terrain<'a> {
    /// With no walls, and a cost of 1 for every step.
    pub fn new(columns: usize) -> Self {
        Self { columns, walls: &[], steps: [1, 1] }
    }

    /// The same with walls in the cells that are `true`, row by row.
    #[must_use]
    pub fn walls(self, walls: &'a [bool]) -> Self {
        Self { walls, ..self }
    }

    /// The same with these costs for a step to the right or left, and for one down or up.
    #[must_use]
    pub fn steps(self, right: u64, down: u64) -> Self {
        Self { steps: [right, down], ..self }
    }

    pub(super) fn ensure_fit(self, rows: usize) -> Result<(), GridError> {
        let cells = rows * self.columns;
        let [right, down] = self.steps.map(u128::from);
        if !self.walls.is_empty() && self.walls.len() != cells {
            Err(GridError::DifferentSizes { from: cells, to: self.walls.len() })
        } else if self.steps.contains(&0) {
            Err(GridError::FreeStep)
        } else if right * self.columns as u128 + down * rows.max(1) as u128 > 1 << 61 {
            Err(GridError::TooLarge)
        } else {
            Ok(())
        }
    }
}
