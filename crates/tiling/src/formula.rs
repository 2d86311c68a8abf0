//! The closed form for a square with one blocked cell. The README derives it.

use crate::board::{Map, Square};
use crate::layout::{Counts, HALF, Layout};

pub fn counts(Square { side, row, column }: Square) -> Counts {
    let (halves, horizontal) = match (side % 2, row % 2, column % 2) {
        (0, _, _) => (1, 0),
        (_, 1, 1) => (0, side / 2),
        (_, 0, 0) => (0, side / 2 + 1),
        (_, 1, _) => (2, side / 2 - 1),
        _ => (2, side / 2),
    };
    let free = side * side - 1;
    Counts::new(free, (free - halves) / 2 - horizontal, horizontal)
}

/// Pairs up the columns on each side of the blocked one with a horizontal domino, and stacks
/// vertical dominoes on the rest.
pub fn layout(square: Square, map: &Map) -> Layout {
    let side = map.columns;
    let blocked = square.column as usize - 1;
    let mut layout = Layout::bare(map);
    if side % 2 == 1 {
        // The blocked column's two odd pieces join in, one at the top and one at the bottom.
        let joins = usize::from(square.row.is_multiple_of(2) && square.column.is_multiple_of(2));
        let last_row = side * (side - 1);
        for cells in [0..blocked + joins, last_row + blocked + 1 - joins..side * side] {
            let pairs = cells.len() / 2;
            cells.step_by(2).take(pairs).for_each(|left| layout.lay_horizontal(left));
        }
    }
    for top in 0..side * (side - 1) {
        if layout.cells[top] == HALF && layout.cells[top + side] == HALF {
            layout.lay_vertical(top);
        }
    }
    layout
}
