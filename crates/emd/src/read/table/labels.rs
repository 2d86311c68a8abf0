//! Tells a header row or a column of labels from data, where the labels are numbers too.

use super::rows::Cell;
use crate::model::Kind;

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

/// The first row or column.
#[derive(Default)]
struct Edge {
    cells: usize,
    quoted: usize,
    /// So many of its first cells are whole numbers that rise from `start` by `step`.
    counting: usize,
    start: u64,
    step: u64,
}

impl Edge {
    fn add(&mut self, cell: &Cell) {
        // A decimal comma is reason enough for quotes.
        self.quoted += usize::from(cell.is_quoted && !cell.text.contains(&b','));
        if self.counting == self.cells
            && let Some(whole) = str::from_utf8(cell.text)
                .ok()
                .and_then(|text| text.parse::<u32>().ok())
                .map(u64::from)
        {
            self.start = if self.cells == 0 { whole } else { self.start };
            self.step =
                if self.cells == 1 { whole.saturating_sub(self.start).max(1) } else { self.step };
            self.counting += usize::from(whole == self.start + self.cells as u64 * self.step);
        }
        self.cells += 1;
    }
}

impl Labels {
    pub fn add_row(&mut self, cells: &[Cell]) {
        if self.cells == 0 {
            cells
                .iter()
                .filter(|cell| Kind::of(cell.text) != Kind::Word)
                .for_each(|cell| self.first_row.add(cell));
        }
        cells.iter().take(1).for_each(|cell| self.first_column.add(cell));
        self.cells += cells.len();
        for cell in cells {
            let is_numeric = matches!(cell.text.last(), Some(b'0'..=b'9' | b'.'));
            self.decimals += usize::from(
                is_numeric
                    && cell.text.iter().any(|byte| matches!(byte, b'.' | b',' | b'e' | b'E')),
            );
            self.has_unquoted |= !cell.is_quoted;
        }
    }

    /// The cause for an error, if the table seems to have labels. In one that a program may have saved,
    /// even a count among whole numbers does.
    pub fn found(&self, is_saved: bool) -> Option<String> {
        let cause = self.in_first_row(is_saved).or_else(|| self.in_first_column(is_saved))?;
        Some(format!(
            "{cause}; take it out or, if it is data, write its first number as a decimal with no quotes"
        ))
    }

    pub fn in_first_row(&self, is_saved: bool) -> Option<String> {
        self.doubt(&self.first_row, is_saved).map(|what| format!("row 1 {what} like a header row"))
    }

    pub fn in_first_column(&self, is_saved: bool) -> Option<String> {
        self.doubt(&self.first_column, is_saved)
            .map(|what| format!("column 1 {what} like a column of labels"))
    }

    pub fn is_first_column_quoted(&self) -> bool {
        self.first_column.quoted == self.first_column.cells && self.has_unquoted
    }

    /// A short count, or one that starts anywhere, may well be data unless it has the only whole numbers.
    fn doubt(&self, edge: &Edge, is_saved: bool) -> Option<String> {
        if edge.quoted == edge.cells.max(1) && self.has_unquoted {
            return Some("is in quotes".into());
        }
        let is_alone = self.decimals == self.cells - edge.cells;
        let is_year = (1800..=2200).contains(&edge.start);
        let shortest = match (edge.start, edge.step) {
            (0, 1) if is_alone => 2,
            _ if is_year && is_alone => 2,
            (start, 1) if (start == 0 || is_year) && (self.decimals > 0 || is_saved) => 3,
            _ if is_alone => 3,
            _ => return None,
        };
        let is_count = edge.counting == edge.cells && (shortest..self.cells).contains(&edge.cells);
        is_count.then(|| format!("counts {}, {}…", edge.start, edge.start + edge.step))
    }
}
