//! Checks a layout of dominoes, with nothing from the solver but its result.

use super::{DominoMatching, Partner, count_rows};
use crate::proof::{ProofError, require};

/// Proves that `layout` fits the board, has the most dominoes, and then the fewest horizontal.
///
/// No layout has more dominoes than the cover has cells. Any layout as large has at least half
/// the sum of its cells' potentials horizontal, and this one covers the cells with the least.
///
/// Takes O(n) time on n cells and no memory. See [`domino_matching`](super::domino_matching) for
/// an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_domino_matching(
    free: &[bool],
    columns: usize,
    layout: &DominoMatching,
) -> Result<(), ProofError> {
    let rows = count_rows(free.len(), columns).map_err(ProofError::new)?;
    let DominoMatching { partners, cover, potentials, .. } = layout;
    require!(
        [partners.len(), cover.len(), potentials.len()] == [free.len(); 3],
        "the layout is for a board of another size"
    );
    let mut dominoes = [0, 0];
    for row in 0..rows {
        let cells = row * columns..(row + 1) * columns;
        let rows_ends = [(cells.start, Partner::Left), (cells.end - 1, Partner::Right)];
        for (cell, outward) in rows_ends {
            require!(partners[cell] != Some(outward), "cell {cell}'s domino is off the board");
        }
        for (cell, _) in cells.clone().zip(0..columns) {
            let off = (row == 0) & (partners[cell] == Some(Partner::Up))
                | (row + 1 == rows) & (partners[cell] == Some(Partner::Down));
            require!(!off, "cell {cell}'s domino is off the board");
            for (flat, next, on_board, forth, back) in [
                (0, cell + columns, row + 1 < rows, Partner::Down, Partner::Up),
                (1, cell + 1, cell + 1 < cells.end, Partner::Right, Partner::Left),
            ] {
                if !on_board {
                    continue;
                }
                let (laid, fits) = (partners[cell] == Some(forth), free[cell] & free[next]);
                let slack = 2 * flat as i64 - i64::from(potentials[cell]) - i64::from(potentials[next]);
                require!(laid == (partners[next] == Some(back)), "cells {cell} and {next} disagree");
                require!(!laid | fits, "the domino at cell {cell} covers a blocked cell");
                require!(!fits | cover[cell] | cover[next], "the cover misses cells {cell} and {next}");
                require!(
                    (!fits | (slack >= 0)) & (!laid | (slack == 0)),
                    "the potentials of cells {cell} and {next} do not fit"
                );
                dominoes[flat] += usize::from(laid);
            }
        }
    }
    require!(dominoes == [layout.vertical, layout.horizontal], "the dominoes are miscounted");
    let cover_size = cover.iter().filter(|&&chosen| chosen).count();
    require!(cover_size == dominoes[0] + dominoes[1], "the cover is not as small as the layout");
    let (mut most_covered, mut least_uncovered) = (i32::MIN, i32::MAX);
    for ((&free, partner), &potential) in free.iter().zip(partners).zip(potentials) {
        most_covered = most_covered.max(if partner.is_some() { potential } else { i32::MIN });
        least_uncovered =
            least_uncovered.min(if free & partner.is_none() { potential } else { i32::MAX });
    }
    require!(most_covered <= least_uncovered, "leaving other cells uncovered might be better");
    Ok(())
}
