//! Reads a layout as a list of dominoes, such as `(1,1)-(2,1), (1,2)-(1,3)`.

use solver_judge::{Error, quoted};

use super::written::{Fault, Laid, Line};
use crate::board::Map;
use crate::layout::Layout;

const EXPECTED: &str = "dominoes such as `(1,1)-(2,1)`, with the halves left out";
const BETWEEN_CELLS: &str = "()[]{},;-–— ";

/// A row and a column, from 1.
type Place = [usize; 2];

pub fn begins(line: &str) -> bool {
    line.starts_with(['(', '[', '{']) || line.contains(',') && line.contains('-')
}

pub fn read(map: &Map, lines: &[Line]) -> Result<Laid, Error> {
    let mut laid = Laid::bare(map);
    for line in lines {
        let dominoes = dominoes(&line.text);
        for domino in dominoes.ok_or_else(|| line.error(EXPECTED, quoted(line.text.as_bytes())))? {
            if let Err((cell, cause)) = lay(map, domino, &mut laid.legal_part) {
                let [one, other] = domino.map(|[row, column]| format!("({row},{column})"));
                let cause = format!("on line {}, {one}-{other} {cause}", line.number);
                laid.first_fault.get_or_insert(Fault { cell, cause });
            }
        }
    }
    Ok(laid)
}

fn dominoes(line: &str) -> Option<Vec<[Place; 2]>> {
    let has_sign = ["(-", "[-", ",-"].iter().any(|sign| line.replace(' ', "").contains(sign));
    let words = line.split(|letter| BETWEEN_CELLS.contains(letter)).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (fours, rest) = numbers.as_chunks();
    let dominoes =
        fours.iter().map(|&[row, column, to_row, to_column]| [[row, column], [to_row, to_column]]);
    (rest.is_empty() && !has_sign).then(|| dominoes.collect())
}

/// The error is the cell at fault, and why the domino cannot lie there.
pub fn lay(
    map: &Map,
    domino: [Place; 2],
    layout: &mut Layout,
) -> Result<(), (Option<usize>, String)> {
    let [rows, columns] = [map.rows(), map.columns];
    let cells = domino.map(|[row, column]| {
        let is_on_board = (1..=rows).contains(&row) && (1..=columns).contains(&column);
        is_on_board.then(|| (row - 1) * columns + column - 1)
    });
    let [Some(one), Some(other)] = cells else {
        let cause =
            format!("is off the board, which has rows 1 to {rows} and columns 1 to {columns}");
        return Err((cells[0].or(cells[1]), cause));
    };
    if !map.neighbours(one).contains(&Some(other)) {
        return Err((Some(other), "is not on two cells that share a side".into()));
    }
    for cell in [one, other] {
        if !map.free[cell] {
            return Err((Some(cell), format!("lies on {}, which is blocked", map.name(cell))));
        } else if layout.partner(cell).is_some() {
            return Err((Some(cell), format!("overlaps another domino at {}", map.name(cell))));
        }
    }
    layout.lay(one, other);
    Ok(())
}
