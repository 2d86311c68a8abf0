//! Tiling by counting odd runs, or by laying dominoes.

use crate::number;

pub const MISTAKES: &[&str] = &[
    "halves",
    "any-direction",
    "cuts-rounded-down",
    "row-for-column",
    "counts-from-zero",
    "ignores-colours",
    "forgets-the-split-column",
    "border-needs-a-cut",
    "reads-one-digit",
    "smallest-board-is-special",
    "vertical-before-cuts",
    "any-largest-matching",
    "only-10-10-10",
    "top-edge-of-odd-boards",
    "left-edge-of-9",
    "left-column-from-7",
    "far-from-the-last-corner",
    "even-cells-above-the-diagonal",
    "first-corner-of-odd-boards",
];

pub fn run(mistake: &str, words: &[&str]) {
    let digits = if mistake == "reads-one-digit" { 1 } else { 2 };
    let [side, row, column] = [0, 1, 2].map(|at| number(&words[at][..words[at].len().min(digits)]));
    let (row, column) = match mistake {
        "row-for-column" | "any-direction" => (column, row),
        "counts-from-zero" => (row - 1, column - 1),
        _ => (row, column),
    };
    let on_border = [row, column].iter().any(|&at| at == 1 || at == side);
    // These stand for a slip in one branch of a formula. The smallest boards are checked by hand.
    let slips = (5..10).contains(&side)
        && match mistake {
            "top-edge-of-odd-boards" => side % 2 == 1 && row == 1 && column % 2 == 0,
            "left-edge-of-9" => side == 9 && column == 1 && row < side,
            "left-column-from-7" => side >= 7 && column == 1 && row == 2,
            "far-from-the-last-corner" => !on_border && row.max(column) + 3 <= side,
            "even-cells-above-the-diagonal" => !on_border && row % 2 == 0 && row + 1 < column,
            "first-corner-of-odd-boards" => side % 2 == 1 && [row, column] == [1, 1],
            _ => false,
        };
    let halves = match mistake {
        _ if side % 2 == 0 => 1,
        "ignores-colours" => 0,
        "border-needs-a-cut" if on_border => 2,
        _ => 2 * ((row + column) % 2),
    };
    let splits = row % 2 == 0 && mistake != "forgets-the-split-column";
    let odd_runs = if side % 2 == 0 { 1 } else { side - 1 + 2 * usize::from(splits) };
    let horizontal = odd_runs.saturating_sub(halves) / 2;
    let vertical = (side * side - 1).saturating_sub(halves) / 2 - horizontal;
    let [cuts, vertical, horizontal] = match mistake {
        _ if slips => [halves.div_ceil(2), vertical - 1, horizontal + 1],
        "halves" => [halves, vertical, horizontal],
        "cuts-rounded-down" => [halves / 2, vertical, horizontal],
        "any-direction" => [halves.div_ceil(2), horizontal, vertical],
        "smallest-board-is-special" if side == 2 => [1, 0, 1],
        "only-10-10-10" if [side, row, column] == [10; 3] => [0, vertical, horizontal],
        "vertical-before-cuts" => [odd_runs.div_ceil(2), (side * side - 1 - odd_runs) / 2, 0],
        "any-largest-matching" => by_augmenting(side, (row - 1) * side + column - 1),
        _ => [halves.div_ceil(2), vertical, horizontal],
    };
    println!("{cuts} {vertical} {horizontal}");
}

/// Kuhn's method, in the hope that trying vertical neighbours first is enough.
fn by_augmenting(side: usize, blocked: usize) -> [usize; 3] {
    fn augment(cell: usize, side: usize, seen: &mut [bool], mates: &mut [Option<usize>]) -> bool {
        let (row, column) = (cell / side, cell % side);
        let around = [
            (row + 1, column),
            (row.wrapping_sub(1), column),
            (row, column + 1),
            (row, column.wrapping_sub(1)),
        ];
        around.into_iter().filter(|&(row, column)| row.max(column) < side).any(|(row, column)| {
            let next = row * side + column;
            let found = !std::mem::replace(&mut seen[next], true)
                && mates[next].is_none_or(|mate| augment(mate, side, seen, mates));
            mates[next] = if found { Some(cell) } else { mates[next] };
            found
        })
    }
    let cells = 0..side * side;
    let mut mates = vec![None; cells.len()];
    for black in cells
        .clone()
        .filter(|&cell| cell != blocked && (cell / side + cell % side).is_multiple_of(2))
    {
        augment(
            black,
            side,
            &mut Vec::from_iter(cells.clone().map(|cell| cell == blocked)),
            &mut mates,
        );
    }
    let laid = |apart| {
        cells
            .clone()
            .filter(|&cell| mates[cell].is_some_and(|mate| mate.abs_diff(cell) == apart))
            .count()
    };
    [(cells.len() - 2 * (laid(side) + laid(1))) / 2, laid(side), laid(1)]
}
