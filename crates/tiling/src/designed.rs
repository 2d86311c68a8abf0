//! The contest has only 384 inputs, so all are designed ones.

use crate::board::Square;

/// Every contest input, from small to large.
pub fn squares(most_side: u64) -> impl DoubleEndedIterator<Item = Square> {
    (2..=most_side).flat_map(|side| {
        (0..side * side).map(move |cell| Square {
            side,
            row: cell / side + 1,
            column: cell % side + 1,
        })
    })
}

pub fn all(most_side: u64) -> Vec<(String, Square)> {
    let name = |square @ Square { side, row, column }| {
        (format!("side-{side}-{}-{row}-{column}", place(square)), square)
    };
    squares(most_side).map(name).collect()
}

fn place(Square { side, row, column }: Square) -> &'static str {
    match [row, column].map(|at| at == 1 || at == side) {
        [true, true] => "corner",
        [false, false] => "inside",
        _ => "edge",
    }
}
