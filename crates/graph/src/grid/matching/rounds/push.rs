//! Moves uncovered cells towards the sinks, by push and relabel on the tight edges.
//!
//! In a *double push* an uncovered cell takes the neighbour with the least label, whose old partner
//! is then uncovered in its place. The neighbour's label rises to that of the second choice.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::level::{Level, UNREACHED, sides};
use crate::grid::side::{SIDES, Side, opposite};

/// The label of a reached cell from which no tight path leads on.
const DEAD_END: u32 = UNREACHED - 1;
/// A cell that is shut in would wander for ever, so pushes that lead no nearer have a budget: over
/// the board, and for each cell. One that runs out waits for the next round.
const CELLS_PER_SETBACK: usize = 48;
const SETBACKS: RangeInclusive<u32> = 4..=1000;
const LOOKAHEAD: usize = 6;

/// An uncovered cell on its way.
#[derive(Clone, Copy)]
struct Active {
    cell: u32,
    /// How many more of its pushes may lead no nearer to a sink.
    setbacks_left: u32,
    /// The label of the last cell that it took.
    label: u32,
}

/// Moves the cells of `sources`, and adds those that end up uncovered to `left`.
pub fn push_all<const COARSE: bool>(
    level: &mut Level<COARSE>,
    sources: &[u32],
    left: &mut Vec<u32>,
) {
    let share = level.cells.len() / CELLS_PER_SETBACK / sources.len();
    let setbacks_left = (share as u32).clamp(*SETBACKS.start(), *SETBACKS.end());
    let mut queue: VecDeque<Active> = VecDeque::new();
    for (index, &cell) in sources.iter().enumerate() {
        queue.push_back(Active { cell, setbacks_left, label: DEAD_END });
        // The nearest goes alone, so that every round gains something.
        if index == 0 {
            drain(level, &mut queue, left);
        }
    }
    drain(level, &mut queue, left);
}

fn drain<const COARSE: bool>(
    level: &mut Level<COARSE>,
    queue: &mut VecDeque<Active>,
    left: &mut Vec<u32>,
) {
    while let Some(Active { cell, mut setbacks_left, mut label }) = queue.pop_front() {
        if let Some(soon) = queue.get(LOOKAHEAD) {
            level.frame.prefetch_around(&level.cells, soon.cell as usize);
            level.frame.prefetch_around(&level.partners, soon.cell as usize);
        }
        let from = cell as usize;
        while level.uncovered(from) > 0 {
            let (side, [best, second]) = two_best(level, from);
            let setback = u32::from(best >= label);
            if best >= DEAD_END
                || setbacks_left < setback
                || level.cells[from].potential == level.ceiling
            {
                left.push(cell);
                break;
            }
            setbacks_left -= setback;
            label = best;
            if let Some(displaced) = double_push(level, from, side, [best, second]) {
                queue.push_back(Active { cell: displaced as u32, setbacks_left, label });
            }
            if !COARSE {
                break;
            }
        }
    }
}

/// The side of the tight neighbour with the least label, and the two least labels.
fn two_best<const COARSE: bool>(level: &Level<COARSE>, cell: usize) -> (Side, [u32; 2]) {
    let [a, b, c, d] = SIDES.map(|side| {
        let label = level.cells[level.frame.next(cell, side)].label;
        let label = std::hint::select_unpredictable(level.is_tight(cell, side), label, DEAD_END);
        u64::from(label) << 2 | side as u64
    });
    let best = a.min(b).min(c.min(d));
    let second = a.min(b).max(c.min(d)).min(a.max(b).min(c.max(d)));
    (best as Side % 4, [best, second].map(|key| (key >> 2) as u32))
}

/// Returns the cell that this newly uncovers, if any.
fn double_push<const COARSE: bool>(
    level: &mut Level<COARSE>,
    from: usize,
    side: Side,
    [best, second]: [u32; 2],
) -> Option<usize> {
    debug_assert!(level.is_tight(from, side), "dominoes lie only on tight edges");
    let frame = level.frame;
    let taken = frame.next(from, side);
    let rivals = |level: &Level<COARSE>| sides(level.partners[taken] & !(1 << opposite(side)));
    let label_on = |level: &Level<COARSE>, side| level.cells[frame.next(taken, side)].label;
    let best_rival = match COARSE {
        true => rivals(level).min_by_key(|&side| label_on(level, side)),
        false => rivals(level).next(),
    };
    let mut displaced = None;
    if level.uncovered(taken) > 0 {
        level.lay(from, side, level.uncovered(from).min(level.uncovered(taken)));
    } else if let Some(rival) = best_rival {
        let count = level.uncovered(from).min(level.dominoes(taken, rival));
        displaced = Some(frame.next(taken, rival)).filter(|&cell| level.uncovered(cell) == 0);
        level.lay(taken, rival, -count);
        level.lay(from, side, count);
    }
    let through_from = second.min(DEAD_END - 1) + 1;
    if !COARSE {
        (level.cells[from].label, level.cells[taken].label) = (through_from, through_from);
    } else if level.uncovered(taken) == 0 {
        let others = rivals(level).map(|side| label_on(level, side)).min().unwrap_or(DEAD_END);
        level.cells[taken].label = others.min(through_from);
        level.cells[from].label = others.min(second).max(best).min(DEAD_END - 1) + 1;
    }
    displaced
}
