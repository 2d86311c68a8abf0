//! The sizes of grid that the solvers take.

use crate::control::Cancelled;

/// The most cells that a grid may have, 2²⁶, or 8192×8192. It keeps every index, flow and dual
/// within 32 bits.
pub const MAX_CELLS: usize = 1 << 26;

/// The most that the positive amounts of a [`mass_transport`](super::mass_transport) may total, and
/// the negative ones: 2⁶⁰. It keeps every flow within 64 bits.
pub const MAX_MASS: u64 = 1 << 60;

/// Why a grid was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are no columns, or the last row is short.
    #[error("{cells} cells do not fill rows of {columns}")]
    NotRectangular {
        /// How many cells were given.
        cells: usize,
        /// How many columns were asked for.
        columns: usize,
    },
    /// The two images of a [`transport`](super::transport) differ in size, or a surplus and its walls.
    #[error("one image has {from} cells and the other has {to}")]
    DifferentSizes {
        /// Cells in the first image.
        from: usize,
        /// Cells in the second image.
        to: usize,
    },
    /// There are more than [`MAX_CELLS`] cells or columns, or a price is past 2⁶¹.
    #[error("a grid may have at most {MAX_CELLS} cells, and prices of 61 bits")]
    TooLarge,
    /// Its [`Control`](crate::Control) cancelled the solve.
    #[error("the solve was cancelled")]
    Cancelled,
    /// There is more than [`MAX_MASS`] to move.
    #[error("a grid may have at most {MAX_MASS} units to move")]
    TooHeavy,
    /// Nothing may be made or destroyed, and the totals differ.
    #[error("{spare} units are to spare, but {lacking} are lacking")]
    #[non_exhaustive]
    Unbalanced {
        /// The sum of the positive amounts.
        spare: u64,
        /// The sum of the negative amounts, made positive.
        lacking: u64,
    },
    /// Walls shut in some cells that have more or less than they need, or a wall itself has some.
    #[error("the walls leave a surplus of {surplus} with cell {cell}")]
    #[non_exhaustive]
    Stranded {
        /// The first of those cells.
        cell: usize,
        /// What they have less what they need.
        surplus: i64,
    },
    /// A step of a [`Terrain`](super::Terrain) costs nothing.
    #[error("a step must cost at least 1")]
    FreeStep,
    /// A way round the walls winds so much that its cost, or a flow along it, is past 61 bits.
    #[error("a way round the walls winds too much for 64 bits; use smaller costs or masses")]
    Overflow,
}

impl From<Cancelled> for GridError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

pub(super) fn count_rows(cells: usize, columns: usize) -> Result<usize, GridError> {
    if cells.max(columns) > MAX_CELLS {
        Err(GridError::TooLarge)
    } else if columns == 0 || !cells.is_multiple_of(columns) {
        Err(GridError::NotRectangular { cells, columns })
    } else {
        Ok(cells / columns)
    }
}

/// The sum of the positive amounts, and that of the negative ones made positive.
pub(super) fn spare_and_lacking(surplus: &[i64]) -> Result<[u64; 2], GridError> {
    let totals = [1, -1].map(|sign: i128| {
        surplus.iter().map(|&units| (sign * i128::from(units)).max(0) as u128).sum::<u128>()
    });
    if totals.iter().any(|&total| total > MAX_MASS.into()) {
        return Err(GridError::TooHeavy);
    }
    Ok(totals.map(|total| total as u64))
}
