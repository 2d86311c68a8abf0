//! Tables of numbers, as spreadsheets and `numpy.savetxt` write them.

mod labels;
mod rows;

use std::io::Read;

use solver_support::quoted;

use self::labels::Labels;
use self::rows::Cell;
use super::contents::Contents;
use crate::error::{Error, bad};
use crate::model::{Array, Builder, Limit};
use crate::number::Number;

pub fn read(name: &str, file: impl Read, contents: Contents) -> Result<Array, Error> {
    let mut table = None;
    let mut may_have_header = matches!(contents, Contents::Points);
    let walls = contents.walls();
    rows::split(name, file, |delimiter, cells| match &mut table {
        None if cells.is_empty() && walls.is_none() => Ok(()),
        None if std::mem::take(&mut may_have_header) && cells.iter().all(is_a_word) => Ok(()),
        None => {
            let columns = cells.len().max(walls.map_or(0, |walls| walls.array().size()[1]));
            table.insert(Table::new(name, delimiter, columns, contents)?).add_row(cells)
        }
        Some(table) => table.add_row(cells),
    })?;
    table.ok_or_else(|| bad(name, "expected a table of numbers, found nothing"))?.finish()
}

/// `NA`, `nan` and the like are missing numbers, and not the names of columns.
fn is_a_word(Cell { text, .. }: &Cell) -> bool {
    let is_missing = [&b"NA"[..], b"N/A", b"#N/A"].contains(text);
    !is_missing
        && Number::parse(text).is_none()
        && !text.first().is_some_and(|first| b"0123456789+-.".contains(first))
}

struct Table<'a> {
    name: &'a str,
    contents: Contents<'a>,
    delimiter: u8,
    columns: usize,
    builder: Builder,
    /// Rows of empty cells may only end the table.
    has_ended: bool,
    labels: Labels,
    has_points: bool,
    /// The error for the first cell with a comma, and whether any such comma must be a decimal one.
    first_comma: Option<Error>,
    has_decimal_commas: bool,
}

impl<'a> Table<'a> {
    fn new(
        name: &'a str,
        delimiter: u8,
        columns: usize,
        contents: Contents<'a>,
    ) -> Result<Self, Error> {
        Ok(Self {
            name,
            contents,
            delimiter,
            columns,
            builder: Builder::new(name, 0)?,
            has_ended: false,
            labels: Labels::default(),
            has_points: false,
            first_comma: None,
            has_decimal_commas: false,
        })
    }

    fn add_row(&mut self, cells: &[Cell]) -> Result<(), Error> {
        let row = self.builder.cells() / self.columns + 1;
        let Limit { most, noun } = self.contents.limit();
        if cells.is_empty() && !self.is_at_wall() {
            self.has_ended = true;
            return Ok(());
        } else if self.has_ended {
            return Err(self.bad_cell("an empty row"));
        } else if (row * self.columns) as u64 > most {
            return Err(bad(self.name, format_args!("expected at most {most} {noun}, found more")));
        }
        self.labels.add_row(cells);
        for column in 0..self.columns {
            let cell = cells.get(column).map_or(&[][..], |cell| cell.text);
            let mass = if self.is_at_wall() { Some(Number::Whole(0)) } else { self.parse(cell) };
            self.builder.push(mass.ok_or_else(|| self.unreadable(cell, row))?)?;
        }
        if cells.len() > self.columns {
            let found = cells.len();
            let wanted = self.columns;
            return Err(bad(
                self.name,
                format_args!("row {row} has {found} cells, and row 1 has {wanted}"),
            ));
        }
        Ok(())
    }

    fn is_at_wall(&self) -> bool {
        self.contents.walls().is_some_and(|walls| walls.blocks(self.builder.cells()))
    }

    /// The error for the cell that is next.
    fn bad_cell(&self, found: &str) -> Error {
        let row = self.builder.cells() / self.columns + 1;
        let column = self.builder.cells() % self.columns + 1;
        let place = match self.contents {
            Contents::Points => format!("point {row}, column {column}: expected a number"),
            Contents::Cells(_) => {
                format!("row {row}, column {column}: expected a finite number from 0 up")
            }
        };
        bad(self.name, format_args!("{place}, found {found}"))
    }

    fn parse(&mut self, cell: &[u8]) -> Option<Number> {
        self.has_points |= cell.contains(&b'.');
        let Some(comma) = cell.iter().position(|&byte| byte == b',') else {
            let follows_a_comma =
                self.delimiter == b',' && !self.builder.cells().is_multiple_of(self.columns);
            let is_a_fraction =
                follows_a_comma && self.columns == 2 && matches!(cell, [b'0', b'0'..=b'9', ..]);
            return Number::parse(cell).filter(|_| !is_a_fraction);
        };
        let whole = &cell[..comma];
        let fraction = &cell[comma + 1..];
        let may_part_thousands =
            matches!(whole, [b'1'..=b'9', ..]) && whole.len() <= 3 && fraction.len() == 3;
        self.has_decimal_commas |= !may_part_thousands;
        let doubt = "whose comma may be a decimal one or part thousands; write it with a point, or with none";
        if self.first_comma.is_none() {
            self.first_comma = Some(self.bad_cell(&format!("{}, {doubt}", quoted(cell))));
        }
        Number::parse(&[whole, b".", fraction].concat())
    }

    fn unreadable(&self, cell: &[u8], row: usize) -> Error {
        let is_numeric = cell.iter().all(|byte| b"0123456789+-eE,. ".contains(byte));
        let is_first_column = self.builder.cells().is_multiple_of(self.columns);
        let found = if cell.is_empty() { "an empty cell".into() } else { quoted(cell) };
        let hint = match () {
            () if is_numeric && !cell.is_empty() => {
                " (decimal commas need semicolons between the cells, and thousands must not be parted)"
            }
            () if row == 1 && matches!(self.contents, Contents::Points) => {
                " (only one row may come before the points)"
            }
            () if row == 1 => " (take out any title or header row)",
            () if is_first_column && !cell.is_empty() => {
                " (take out any column of labels or row of totals)"
            }
            () => "",
        };
        self.bad_cell(&(found + hint))
    }

    fn finish(self) -> Result<Array, Error> {
        if let Some(doubt) =
            self.first_comma.filter(|_| self.has_points || !self.has_decimal_commas)
        {
            return Err(doubt);
        }
        if let Some(cause) = self.labels.found() {
            return Err(bad(self.name, cause));
        }
        let rows = self.builder.cells() / self.columns;
        self.builder.finish(vec![rows.max(1), self.columns])
    }
}
