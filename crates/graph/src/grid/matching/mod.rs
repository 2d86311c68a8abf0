//! The most dominoes that fit a board, and among those layouts the fewest horizontal ones.

mod agenda;
mod forest;
mod frame;
mod race;
mod rounds;
mod types;
mod verify;

pub use types::{DominoMatching, Partner};
pub use verify::verify_domino_matching;

use super::size::{GridError, count_rows};
use frame::Frame;

/// Lays the most dominoes on the `true` cells of `free`, and of those the most vertical ones.
///
/// `progress` is called now and then with the number of free cells not yet covered.
///
/// # Complexity
///
/// O(n² log n) time at worst on n cells, and from a few passes to a few dozen on every shape that
/// has been tried. Memory is at most about 30 bytes a cell, with the result.
///
/// # Errors
///
/// The board must be a rectangle of at most [`MAX_CELLS`](super::MAX_CELLS) cells. The solve
/// may be [cancelled](crate::Control).
///
/// # Example
///
/// ```
/// use solver_graph::grid::{domino_matching, verify_domino_matching};
///
/// let free: Vec<bool> = ["..#.", "....", "...."].concat().chars().map(|c| c == '.').collect();
/// let layout = domino_matching(&free, 4, |_| ())?;
/// assert_eq!((layout.vertical, layout.horizontal), (4, 1));
/// verify_domino_matching(&free, 4, &layout)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn domino_matching(
    free: &[bool],
    columns: usize,
    mut progress: impl FnMut(usize),
) -> Result<DominoMatching, GridError> {
    let rows = count_rows(free.len(), columns)?;
    // A frame's border would triple one row, whose cells lie in the same order as one column's.
    if rows == 1 && columns > 1 {
        return Ok(laid_flat(race::solve(free, Frame::new(columns, 1), &mut progress)?, free));
    }
    Ok(race::solve(free, Frame::new(rows, columns), &mut progress)?)
}

/// Turns a column's layout into a row's, where each half of a domino costs 1 more.
fn laid_flat(column: DominoMatching, free: &[bool]) -> DominoMatching {
    let DominoMatching { mut partners, cover, mut potentials, .. } = column;
    for partner in partners.iter_mut().flatten() {
        *partner = if *partner == Partner::Down { Partner::Right } else { Partner::Left };
    }
    potentials.iter_mut().zip(free).for_each(|(potential, &free)| *potential += i32::from(free));
    DominoMatching::new(partners, cover, potentials)
}
