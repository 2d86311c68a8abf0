//! Shrinks a board to a third of its side, and carries the potentials back up.
//!
//! A 3×3 square becomes one cell of its centre's colour, so the chessboard survives. That cell
//! wants as many dominoes as its colour leads the other by in the square. Where the middle cells of
//! two squares touch across a top edge, both want more by what those cells could hold. An open
//! board's coarse cells thus want 3, and the same number of dominoes can cross it as before: the
//! two boards fill up, and their potentials jump, in the same places.
//!
//! A wall may cut a square in parts. The largest stands for it, and each other part is counted with
//! a square that it touches. Without that, boards with thin inner walls take three times as long.

use super::level::{BLOCKED, Cell, Counts, Level, UNREACHED, sides};
use crate::grid::matching::frame::Frame;
use crate::grid::side::{DOWN, LEFT, RIGHT, SIDES, Side, UP, opposite};

/// A set of a square's cells. Cell `i` is in column `i / 3` and row `i % 3`.
type Part = u16;
const WHOLE: Part = 0o777;
/// The cells that lie along each side.
const RIM: [Part; 4] = [0o700, 0o007, 0o444, 0o111];
const BOTTOM_MIDDLE: usize = 5;

#[derive(Clone, Copy, Default)]
struct Square {
    /// The cells that stand for it.
    main: Part,
    /// The cells that have an edge on each side.
    edges: [Part; 4],
}

pub struct Coarsening {
    pub coarse: Level<true>,
    /// The fine cells that are counted with another square, and its coarse cell.
    strays: Vec<[u32; 2]>,
}

fn members(part: Part) -> impl Iterator<Item = usize> {
    (0..9).filter(move |index| part >> index & 1 == 1)
}

/// Moves a set one cell to that side, within its square.
fn shifted(part: Part, side: Side) -> Part {
    let inner = part & !RIM[side];
    [inner << 3, inner >> 3, inner << 1, inner >> 1][side]
}

/// The cells of the next square that touch the set across that side.
fn across(part: Part, side: Side) -> Part {
    let rim = part & RIM[side];
    [rim >> 6, rim << 6, rim >> 2, rim << 2][side]
}

impl Square {
    /// The connected parts of `cells`.
    fn parts(self, mut cells: Part) -> impl Iterator<Item = Part> {
        std::iter::from_fn(move || {
            let mut part = cells & cells.wrapping_neg();
            let mut before = 0;
            while part != before {
                before = part;
                part = SIDES
                    .iter()
                    .fold(part, |all, &side| all | shifted(all & self.edges[side], side));
            }
            cells &= !part;
            (part != 0).then_some(part)
        })
    }

    /// The cells of `part` with an edge to the main part of the next square.
    fn joined(self, part: Part, side: Side, next: Self) -> Part {
        part & self.edges[side] & across(next.main, opposite(side))
    }

    fn linked(self) -> Part {
        self.edges.iter().fold(0, |all, edges| all | edges)
    }
}

impl Coarsening {
    /// The fine board has no dominoes yet.
    pub fn of<const COARSE: bool>(fine: &Level<COARSE>) -> Self {
        let frame = Frame::new(fine.frame.rows.div_ceil(3), fine.frame.columns.div_ceil(3));
        let places =
            || (0..frame.columns).flat_map(|column| (0..frame.rows).map(move |row| (row, column)));
        let mut squares = vec![Square::default(); frame.len()];
        places().for_each(|(row, column)| {
            squares[frame.cell(row, column)] = read_square(fine, row, column)
        });

        let mut open = vec![0; frame.len()];
        let mut wanted = vec![0; frame.len()];
        let mut strays = Vec::new();
        for (row, column) in places() {
            let cell = frame.cell(row, column);
            let corner = fine.frame.cell(3 * row, 3 * column);
            let fine_cell = |index: usize| corner + index / 3 * fine.frame.stride + index % 3;
            let lead = |part| -> i32 {
                members(part)
                    .map(|index| [1, -1][index % 2] * fine.uncovered(fine_cell(index)))
                    .sum()
            };
            let square = squares[cell];
            let joined = |part, side| square.joined(part, side, squares[frame.next(cell, side)]);
            open[cell] =
                SIDES.iter().map(|&side| u8::from(joined(square.main, side) != 0) << side).sum();
            wanted[cell] += if !COARSE && square.main == WHOLE { 1 } else { lead(square.main) };
            if joined(square.main, DOWN) >> BOTTOM_MIDDLE & 1 == 1 {
                let middle = fine_cell(BOTTOM_MIDDLE);
                let shared = fine.uncovered(middle).min(fine.uncovered(middle + 1));
                wanted[cell] += shared;
                wanted[cell + 1] += shared;
            }
            for part in square.parts(square.linked() & !square.main) {
                if let Some(side) = SIDES.into_iter().find(|&side| joined(part, side) != 0) {
                    let host = frame.next(cell, side);
                    wanted[host] -= lead(part);
                    strays
                        .extend(members(part).map(|index| [fine_cell(index) as u32, host as u32]));
                }
            }
        }
        // A cell must want something to be of its colour, and wanting more along with a neighbour
        // keeps the balance.
        for cell in frame.inner() {
            if wanted[cell] < 1
                && let Some(side) = sides(open[cell]).last()
            {
                wanted[frame.next(cell, side)] += 1 - wanted[cell];
                wanted[cell] = 1;
            }
        }
        let start =
            |&open: &u8| Cell { potential: if open == 0 { BLOCKED } else { 0 }, label: UNREACHED };
        let coarse = Level {
            frame,
            ceiling: fine.ceiling / 3,
            cells: open.iter().map(start).collect(),
            partners: vec![0; frame.len()],
            counts: Counts { open, uncovered: wanted, dominoes: vec![[0; 2]; frame.len()] },
        };
        Self { coarse, strays }
    }

    /// Sets the fine potentials from the coarse ones. They may not yet be feasible.
    pub fn interpolate<const COARSE: bool>(&self, fine: &mut Level<COARSE>) {
        let coarse = &self.coarse;
        let frame = self.coarse.frame;
        // With one colour's potentials negated, they form a smooth surface.
        let signed = |cell: usize, value: i32| if cell.is_multiple_of(2) { value } else { -value };
        let signed_potential = |cell| {
            if coarse.is_free(cell) { signed(cell, coarse.cells[cell].potential) } else { 0 }
        };
        let fine_frame = fine.frame;
        let ceiling = fine.ceiling;
        let mut set = |cell: usize, signed_potential: i32| {
            if fine.is_free(cell) {
                fine.cells[cell].potential =
                    signed(cell, signed_potential.clamp(-ceiling, ceiling));
            }
        };
        for column in 0..frame.columns {
            for row in 0..frame.rows {
                let cell = frame.cell(row, column);
                let own = signed_potential(frame.cell(row, column));
                let known = SIDES.map(|side| {
                    let slope = signed_potential(frame.next(cell, side)) - own;
                    coarse.is_open(cell, side).then_some(slope)
                });
                let slope = |side: Side| {
                    known[side].or(known[opposite(side)].map(|slope| -slope)).unwrap_or(0)
                };
                for (column, across) in
                    (3 * column..fine_frame.columns).zip([slope(LEFT), 0, slope(RIGHT)])
                {
                    for (row, down) in (3 * row..fine_frame.rows).zip([slope(UP), 0, slope(DOWN)]) {
                        set(fine_frame.cell(row, column), 3 * own + across + down);
                    }
                }
            }
        }
        self.strays
            .iter()
            .for_each(|&[cell, host]| set(cell as usize, 3 * signed_potential(host as usize)));
    }
}

fn read_square<const COARSE: bool>(fine: &Level<COARSE>, row: usize, column: usize) -> Square {
    let mut square = Square::default();
    for (across, column) in (3 * column..fine.frame.columns).take(3).enumerate() {
        for (down, row) in (3 * row..fine.frame.rows).take(3).enumerate() {
            let cell = fine.frame.cell(row, column);
            for side in SIDES {
                let has_edge = fine.is_free(cell)
                    & fine.is_free(fine.frame.next(cell, side))
                    & fine.is_open(cell, side);
                square.edges[side] |= Part::from(has_edge) << (3 * across + down);
            }
        }
    }
    square.main = if square.edges == [WHOLE; 4] {
        WHOLE
    } else {
        square.parts(square.linked()).max_by_key(|part| part.count_ones()).unwrap_or(0)
    };
    square
}
