//! Checks a layout of dominoes, with nothing from the solver but its result.

use std::ops::Range;

use super::types::{DominoMatching, Partner};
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
    let rows = free.len().checked_div(columns).unwrap_or(0);
    require!(columns > 0 && rows * columns == free.len(), "the board is not a rectangle");
    let DominoMatching { partners, cover, potentials, .. } = layout;
    require!(
        [partners.len(), cover.len(), potentials.len()] == [free.len(); 3],
        "the layout is for a board of another size"
    );
    let mut dominoes = [0, 0];
    for row in 0..rows {
        let start = row * columns;
        let end = (row + 1) * columns;
        let lies = |cells: Range<usize>, side| partners[cells].contains(&Some(side));
        let overhangs = lies(start..start + 1, Partner::Left)
            || lies(end - 1..end, Partner::Right)
            || row == 0 && lies(start..end, Partner::Up)
            || row + 1 == rows && lies(start..end, Partner::Down);
        require!(!overhangs, "a domino in row {row} is off the board");
        if row + 1 < rows {
            dominoes[0] +=
                verify_places(free, layout, start..end, columns, [Partner::Down, Partner::Up], 0)?;
        }
        dominoes[1] +=
            verify_places(free, layout, start..end - 1, 1, [Partner::Right, Partner::Left], 2)?;
    }
    require!(dominoes == [layout.vertical, layout.horizontal], "the dominoes are miscounted");
    let cover_size = cover.iter().filter(|&&chosen| chosen).count();
    require!(cover_size == dominoes[0] + dominoes[1], "the cover is not as small as the layout");
    let mut most_covered = i32::MIN;
    let mut least_uncovered = i32::MAX;
    for ((&free, partner), &potential) in free.iter().zip(partners).zip(potentials) {
        most_covered = most_covered.max(if partner.is_some() { potential } else { i32::MIN });
        least_uncovered =
            least_uncovered.min(if free & partner.is_none() { potential } else { i32::MAX });
    }
    require!(most_covered <= least_uncovered, "leaving other cells uncovered might be better");
    Ok(())
}

/// Checks the places for a domino that start in `firsts`, and counts those that have one.
fn verify_places(
    free: &[bool],
    layout: &DominoMatching,
    firsts: Range<usize>,
    stride: usize,
    [forth, back]: [Partner; 2],
    price: i64,
) -> Result<usize, ProofError> {
    let cells = |range: Range<usize>| {
        let marks = free[range.clone()].iter().zip(&layout.cover[range.clone()]);
        marks.zip(&layout.partners[range.clone()]).zip(&layout.potentials[range])
    };
    let mut laid_count = 0;
    let mut sound = true;
    let mut covered = true;
    let mut priced = true;
    let seconds = firsts.start + stride..firsts.end + stride;
    for (first, second) in cells(firsts.clone()).zip(cells(seconds)) {
        let (((&free, &chosen), &partner), &potential) = first;
        let (((&next_free, &next_chosen), &next_partner), &next_potential) = second;
        let laid = partner == Some(forth);
        let fits = free & next_free;
        let slack = price - i64::from(potential) - i64::from(next_potential);
        sound &= (laid == (next_partner == Some(back))) & (fits | !laid);
        covered &= !fits | chosen | next_chosen;
        priced &= (!fits | (slack >= 0)) & (!laid | (slack == 0));
        laid_count += usize::from(laid);
    }
    require!(sound, "a domino from cells {firsts:?} is broken or covers a blocked cell");
    require!(covered, "the cover misses a place from cells {firsts:?}");
    require!(priced, "the potentials do not fit a place from cells {firsts:?}");
    Ok(laid_count)
}
