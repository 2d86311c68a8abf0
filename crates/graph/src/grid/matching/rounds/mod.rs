//! The primal-dual method in rounds, started from the potentials of a coarser board.
//!
//! Sources: H. W. Kuhn's Hungarian method, as for the forest; and for the double push, A. V.
//! Goldberg and R. Kennedy, "An efficient cost scaling algorithm for the assignment problem",
//! Mathematical Programming 71 (1995).
//!
//! Invariant: `potential[a] + potential[b] <= price` for every domino, with equality where it is
//! laid, and `potential <= ceiling`. The layout is optimal once every uncovered cell is
//! at the ceiling, and each round brings at least one there or covers it:
//!
//! 1. [`search`] raises one colour until each of its uncovered cells has a tight path to a sink.
//! 2. [`push`] moves them along tight paths, all at once.
//!
//! The colours take turns. With the start that [`coarse`] gives, a few rounds are usually enough.

mod coarse;
mod level;
mod push;
mod search;

use super::frame::Frame;
use super::types::{DominoMatching, Partner};
use crate::control::Cancelled;
use coarse::Coarsening;
use level::{BLOCKED, Cell, Counts, Level, UNREACHED};
use search::Search;

/// More than any board has cells, so one more domino outweighs all the horizontal ones. Potentials
/// stay within ±2²⁷, and it can be divided by 3 for every level.
const CEILING: i32 = 3i32.pow(17);
/// The coarsest board has at most this many cells, and starts from potentials of 0. Starting the
/// others from a coarser one makes rough boards and courtyards three times as fast.
const COARSEST_CELLS: usize = 400;

pub fn solve(
    free: &[bool],
    frame: Frame,
    progress: &mut dyn FnMut(usize),
) -> Result<DominoMatching, Cancelled> {
    let mut cells = vec![Cell { potential: BLOCKED, label: UNREACHED }; frame.len()];
    frame.for_each_cell(|given, own| cells[own].potential = if free[given] { 0 } else { BLOCKED });
    let partners = vec![0; frame.len()];
    let mut level =
        Level::<false> { frame, ceiling: CEILING, cells, partners, counts: Counts::default() };
    settle(&mut level, progress)?;
    Ok(layout(&level))
}

/// The recursion is as deep as the logarithm of the side.
fn settle<const COARSE: bool>(
    level: &mut Level<COARSE>,
    progress: &mut dyn FnMut(usize),
) -> Result<(), Cancelled> {
    if level.frame.rows * level.frame.columns > COARSEST_CELLS {
        let mut coarsening = Coarsening::of(level);
        settle(&mut coarsening.coarse, &mut |_| ())?;
        coarsening.interpolate(level);
        level.tighten();
    }
    level.lay_greedily();
    let mut uncovered = [0, 1].map(|colour| {
        let is_uncovered = |&cell: &usize| (level.uncovered(cell) > 0) & level.is_free(cell);
        level
            .frame
            .inner_of(colour)
            .filter(is_uncovered)
            .map(|cell| cell as u32)
            .collect::<Vec<_>>()
    });
    let mut search = Search::default();
    let mut idle_rounds = 0;
    for colour in [0, 1].into_iter().cycle() {
        let before = uncovered[colour].len();
        progress(before + uncovered[1 - colour].len());
        uncovered[colour].retain(|&cell| level.cells[cell as usize].potential == level.ceiling);
        let waiting = before - uncovered[colour].len();
        idle_rounds = if waiting == 0 { idle_rounds + 1 } else { 0 };
        if idle_rounds == 2 {
            break;
        } else if waiting > 0 {
            search.run(level, colour, &uncovered[1 - colour], waiting)?;
            push::push_all(level, &search.reached, &mut uncovered[colour]);
            search.finish(level, colour);
            uncovered[1 - colour].retain(|&cell| level.uncovered(cell as usize) > 0);
            if COARSE {
                uncovered[colour].sort_unstable();
                uncovered[colour].dedup();
            }
        }
    }
    Ok(())
}

/// With one colour's potentials negated, an edge falls by at most 1, and the uncovered cells lie at
/// the top and the bottom. So a signed potential that no cell has parts the board: the cover is the
/// one colour below it and the other above.
fn layout(level: &Level<false>) -> DominoMatching {
    let count = level.frame.rows * level.frame.columns;
    let signed_potential = |cell: usize| level.cells[cell].potential * [1, -1][cell % 2];
    let mut is_taken = vec![false; count + 2];
    for cell in level.frame.inner() {
        is_taken[(signed_potential(cell) as usize).min(count + 1)] = true;
    }
    let gap = is_taken.iter().take_while(|&&is_taken| is_taken).count() as i32;
    drop(is_taken);
    let mut partners = vec![None; count];
    let mut cover = vec![false; count];
    let mut potentials = vec![0; count];
    level.frame.for_each_cell(|given, own| {
        let is_free = level.is_free(own);
        partners[given] = Partner::on(level.partners[own].trailing_zeros() as usize);
        cover[given] = is_free & ((signed_potential(own) < gap) == (own % 2 == 0));
        potentials[given] = 2 * level.cells[own].potential * i32::from(is_free);
    });
    DominoMatching::new(partners, cover, potentials)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::grid::verify_domino_matching;

    /// The forest would keep these boards to itself.
    #[test]
    fn small_and_thin_boards_are_proved() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        for round in 0..3000 {
            let [rows, columns] = [[4, 300], [300, 4], [9, 9], [70, 70]][round % 4]
                .map(|most| random.random_range(1..=most));
            let holes = [(); 2].map(|()| [0.0, 0.01, 0.1, 0.4][random.random_range(0..4)]);
            let wall = random.random_range(0..rows + columns);
            let is_free = |cell: usize| {
                let (row, column) = (cell / columns, cell % columns);
                let chance = holes[(row + column + 2 * column / columns) % 2];
                !random.random_bool(chance) && (row + column != wall || row % 9 == 0)
            };
            let free: Vec<bool> = (0..rows * columns).map(is_free).collect();
            let layout = solve(&free, Frame::new(rows, columns), &mut |_| ()).unwrap();
            verify_domino_matching(&free, columns, &layout).unwrap();
        }
    }
}
