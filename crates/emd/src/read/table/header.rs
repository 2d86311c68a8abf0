//! Finds where a table of points begins, and what its columns are called.
//!
//! The rows above the first point may hold a title, a header and units. The header is the first of
//! them that is as wide as the table, or one cell narrower above a column of row names.

use super::rows::{Cell, Rows, filled};
use crate::error::{Error, bad};
use crate::model::columns::or_header;
use crate::model::names::Role;
use crate::model::{Column, Kind};

pub struct Header {
    pub columns: Vec<Column>,
    pub may_open_with_header: bool,
}

type Row<'a> = Vec<Cell<'a>>;

impl Header {
    /// Leaves the rows at the first point.
    pub fn read(name: &str, rows: &mut Rows, has_header: Option<bool>) -> Result<Self, Error> {
        let sample = rows.sample();
        let Some(model) = model_row(&sample) else {
            return Err(bad(name, "expected a table of numbers, found no row with a number"));
        };
        let mut above = if has_header == Some(false) { 0 } else { rows_above(&sample, model) };
        above += sample[above..].iter().take_while(|row| filled(row) == 0).count();
        let may_open_with_header =
            above == 0 && has_header.is_none() && opens_with_a_count(&sample);
        // pandas leaves the corner above its index empty.
        let is_under_corner = may_open_with_header && sample[0][0].text.is_empty();
        if above == 0 && has_header == Some(true) || is_under_corner {
            above = 1;
        }
        let (top, body) = sample.split_at(above);
        rows.take(above).for_each(drop);

        let comment = rows
            .comment
            .clone()
            .filter(|comment| names_a_place(comment) && comment.len() == filled(model));
        let fits = |row: &&Row| {
            (filled(model)..=model.len()).contains(&filled(row))
                || filled(row) + 1 == model.len() && has_row_names(row, body, rows.delimiter)
        };
        let mut fitting = top.iter().filter(fits).chain(&comment);
        let header = fitting.clone().find(|row| names_a_place(row)).or(fitting.next());
        let Some(header) =
            header.or(top.iter().find(|row| filled(row) > model.len() && rows.delimiter != b' '))
        else {
            ensure_is_title(name, top, body, rows.delimiter)?;
            if body.first().is_some_and(|first| has_word_over_number(first, model))
                && has_header.is_none()
                && top.is_empty()
            {
                return Err(or_header(bad(
                    name,
                    "row 1 has a word above a column of numbers, like a header",
                )));
            }
            return Ok(Self {
                columns: vec![Column::default(); model.len()],
                may_open_with_header,
            });
        };
        let skipped = usize::from(filled(header) < filled(model));
        let text = |row: &Row, at: usize| {
            let cell = row.get(at.checked_sub(skipped)?).filter(|cell| !cell.text.is_empty())?;
            Some(String::from_utf8_lossy(cell.text).replace("\"\"", "\""))
        };
        let units = top.iter().skip_while(|&row| !std::ptr::eq(row, header)).nth(1);
        let column = |at: usize| {
            let mut column = Column::named(text(header, at));
            column.unit = units
                .and_then(|units| Some(text(units, at)?.trim_matches(['(', ')', '[', ']']).into()));
            column.has_row_names |= at == 0 && column.name.is_none();
            column
        };
        Ok(Self {
            columns: (0..model.len().max(filled(header))).map(column).collect(),
            may_open_with_header: false,
        })
    }
}

fn is_number(cell: &Cell) -> bool {
    matches!(Kind::of(cell.text), Kind::Number | Kind::Garbled)
}

/// A row that is surely a point: of those with the usual width, the last with the most numbers.
fn model_row<'a, 'b>(sample: &'a [Row<'b>]) -> Option<&'a Row<'b>> {
    let numbers = |row: &Row| row.iter().filter(|cell| is_number(cell)).count();
    let numeric = Vec::from_iter(sample.iter().filter(|row| numbers(row) > 0));
    let as_wide = |row: &Row| numeric.iter().filter(|other| other.len() == row.len()).count();
    numeric.iter().copied().max_by_key(|row| (as_wide(row), numbers(row)))
}

fn has_word_over_number(row: &Row, model: &Row) -> bool {
    row.iter().zip(model).any(|(cell, below)| Kind::of(cell.text) == Kind::Word && is_number(below))
}

/// They end with the last row that has words and no number, before the first that is like the model.
fn rows_above(sample: &[Row], model: &Row) -> usize {
    let has_number = |row: &Row| row.iter().any(is_number);
    let is_point = |row: &Row| {
        row.len() >= filled(model)
            && row.iter().zip(model).any(|(cell, below)| is_number(cell) && is_number(below))
            && !has_word_over_number(row, model)
    };
    // A dash is the unit of a pure number.
    let has_words =
        |row: &Row| row.iter().any(|cell| Kind::of(cell.text) == Kind::Word || cell.text == b"-");
    let is_heading = |row: &Row| {
        has_words(row)
            && (!has_number(row) || names_a_place(row) || filled(row) == 1 && filled(model) > 1)
    };
    let first_point = sample.iter().position(is_point).unwrap_or(0);
    sample[..first_point].iter().rposition(is_heading).map_or(0, |last| last + 1)
}

fn names_a_place(row: &Row) -> bool {
    Role::name_a_place(&Vec::from_iter(
        row.iter().map(|cell| Role::of(&String::from_utf8_lossy(cell.text))),
    ))
}

/// As R writes them: each is different, and is a whole number, a word or in quotes.
fn has_row_names(header: &Row, body: &[Row], delimiter: u8) -> bool {
    let is_name = |cell: &Cell| {
        cell.is_quoted
            || Kind::of(cell.text) == Kind::Word
            || cell.text.iter().all(u8::is_ascii_digit)
    };
    let is_new =
        |(at, row): (usize, &Row)| body[..at].iter().all(|earlier| earlier[0].text != row[0].text);
    let may_be_title = filled(header) == 1
        && !header[0].is_quoted
        && (delimiter == b',' || header[0].text.contains(&b' '));
    !may_be_title && body.iter().all(|row| is_name(&row[0])) && body.iter().enumerate().all(is_new)
}

/// Words above a wider table of whole numbers may be the header of numbers with decimal commas.
fn ensure_is_title(name: &str, top: &[Row], body: &[Row], delimiter: u8) -> Result<(), Error> {
    let (Some(words), Some(first)) = (top.iter().rfind(|row| filled(row) > 0), body.first()) else {
        return Ok(());
    };
    let has_points = body.iter().flatten().any(|cell| cell.text.contains(&b'.'));
    if delimiter == b' '
        || filled(words) == 1
            && (has_points
                || delimiter != b','
                || filled(first) > 2
                || words[0].text.contains(&b' '))
    {
        return Ok(());
    }
    let found = format!("its header names {} of its {} columns", filled(words), filled(first));
    Err(bad(
        name,
        format_args!("{found}; name them all, and part numbers with decimal commas by semicolons"),
    ))
}

/// Whether the first row's numbers count up from 0 or from a year. A lone 0 does only above decimals.
fn opens_with_a_count(sample: &[Row]) -> bool {
    let whole = |cell: &Cell| str::from_utf8(cell.text).ok()?.parse::<u32>().ok();
    let numbers = sample[0]
        .iter()
        .filter(|cell| is_number(cell))
        .map(whole)
        .collect::<Option<Vec<_>>>()
        .unwrap_or_default();
    match numbers[..] {
        [0] => {
            sample.len() > 3
                && sample[1..].iter().all(|row| row.iter().all(|cell| cell.text.contains(&b'.')))
        }
        [0 | 1800..=2200, ..] => {
            numbers.len() > 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
        }
        _ => false,
    }
}
