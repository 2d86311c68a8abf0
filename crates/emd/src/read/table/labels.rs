//! Tells a header row or a column of labels from data, where the labels are numbers too.

use super::rows::Cell;

/// What has been seen of a table.
#[derive(Default)]
pub struct Labels {
    first_row: Edge,
    first_column: Edge,
    cells: usize,
    /// The cells that are written with a fraction or an exponent.
    decimals: usize,
    has_unquoted: bool,
}

/// The first row or column, and how many of its cells look like labels in each way.
#[derive(Default)]
struct Edge {
    cells: usize,
    quoted: usize,
    counting_from: [usize; 2],
}

impl Edge {
    fn add(&mut self, cell: &Cell) {
        // A decimal comma is reason enough for quotes.
        self.quoted += usize::from(cell.is_quoted && !cell.text.contains(&b','));
        for (start, count) in self.counting_from.iter_mut().enumerate() {
            if *count == self.cells && cell.text == (start + self.cells).to_string().as_bytes() {
                *count += 1;
            }
        }
        self.cells += 1;
    }
}

impl Labels {
    pub fn add_row(&mut self, cells: &[Cell]) {
        if self.cells == 0 {
            cells.iter().for_each(|cell| self.first_row.add(cell));
        }
        cells.iter().take(1).for_each(|cell| self.first_column.add(cell));
        self.cells += cells.len();
        for cell in cells {
            let is_decimal = cell.text.iter().any(|byte| matches!(byte, b'.' | b',' | b'e' | b'E'));
            self.decimals += usize::from(is_decimal);
            self.has_unquoted |= !cell.is_quoted;
        }
    }

    /// The cause for an error, if the table seems to have labels.
    pub fn found(&self) -> Option<String> {
        let edges = [
            (&self.first_row, "row 1", "a header row"),
            (&self.first_column, "column 1", "a column of labels"),
        ];
        edges.into_iter().find_map(|(edge, place, like)| {
            if edge.quoted == edge.cells && self.has_unquoted {
                return Some(format!(
                    "{place} is in quotes like {like}; take it out, or its quotes"
                ));
            }
            let start = edge.counting_from.iter().position(|&count| count == edge.cells)?;
            // A short count, or one from 1, may well be data unless it has the only whole numbers.
            let is_alone = self.decimals == self.cells - edge.cells;
            let shortest = match (start, is_alone) {
                (0, true) => 2,
                (0, false) | (_, true) => 3,
                _ => return None,
            };
            (self.decimals > 0 && edge.cells >= shortest).then(|| {
                let next = start + 1;
                let fix = format!("write its {start} as {start}.0");
                format!("{place} counts {start}, {next}… like {like}; take it out, or {fix}")
            })
        })
    }
}
