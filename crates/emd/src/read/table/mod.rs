//! Tables of numbers, as spreadsheets, pandas, R and `numpy.savetxt` write them.

mod commas;
mod header;
mod labels;
mod rows;

use std::io::Read;

use self::commas::Commas;
use self::header::Header;
use self::labels::Labels;
use self::rows::{Cell, Rows};
use crate::error::{Error, Value, bad};
use crate::model::columns::or_header;
use crate::model::{Array, Builder, CELLS, COORDINATES, COSTS, Kind, Limit, Table};
use crate::number::Number;
use crate::settings::Settings;

/// A last row that is named so is no point.
const SUMMARIES: [&[u8]; 6] = [b"total", b"totals", b"grand total", b"sum", b"mean", b"average"];

/// An image has no header and no labels. A cell under a wall may hold anything.
pub fn grid(name: &str, file: impl Read, settings: Settings) -> Result<Array, Error> {
    let (array, labels, delimiter) =
        numbers(name, file, settings, (CELLS, "a finite number from 0 up"))?;
    // A table with spaces is more likely typed than saved.
    labels.found(delimiter != b' ').map_or(Ok(array), |cause| Err(bad(name, cause)))
}

/// Distances such as `0,1,2` often open a square matrix, so there a count is data.
pub fn costs(name: &str, file: impl Read) -> Result<Array, Error> {
    let (array, labels, _) = numbers(name, file, Settings::default(), (COSTS, "a cost"))?;
    let [rows, columns] = array.size();
    let has_no_diagonal =
        rows == columns && (0..rows).all(|row| array.real(row * columns + row) == 0.0);
    let cause = labels
        .found(rows.abs_diff(columns) == 1 && rows.min(columns) >= 3)
        .filter(|_| !has_no_diagonal);
    cause.map_or(Ok(array), |cause| Err(bad(name, cause)))
}

/// With the delimiter. A cell's error says what was `expected`.
fn numbers(
    name: &str,
    file: impl Read,
    settings: Settings,
    (limit, expected): (Limit, &str),
) -> Result<(Array, Labels, u8), Error> {
    let text = rows::text(name, file)?;
    let mut rows = Rows::new(&text);
    let delimiter = rows.delimiter;
    let is_gap = |cell: usize, text: &[u8]| {
        settings.blocks(cell) || settings.no_data.is_some() && Kind::of(text) == Kind::Missing
    };
    let mut builder = Builder::new(name, 0)?;
    let mut commas = Commas::new(delimiter);
    let mut labels = Labels::default();
    let mut columns = settings.walls.map_or(0, |walls| walls.array().size()[1]);
    while let Some(cells) = rows.next() {
        let filled = if settings.no_data.is_some() { cells.len() } else { rows::filled(&cells) };
        let is_spare = || {
            filled == 0
                && !is_gap(builder.cells(), b"")
                && (builder.cells() == 0 || rows.clone().all(|later| rows::filled(&later) == 0))
        };
        if is_spare() {
            if builder.cells() == 0 { continue } else { break }
        }
        columns = if builder.cells() == 0 { columns.max(filled) } else { columns };
        let row = builder.cells() / columns + 1;
        ensure_fits(name, row, columns, limit, rows::filled(&cells))?;
        labels.add_row(&cells[..filled]);
        for column in 0..columns {
            let text = cells.get(column).map_or(&[][..], |cell| cell.text);
            let number = if is_gap(builder.cells(), text) {
                Some(Number::Real(f64::NAN))
            } else {
                commas.parse(text, [row - 1, column], columns)
            };
            let found = || {
                if filled == 0 {
                    "an empty row".into()
                } else {
                    commas::unreadable(text) + hint(text, row, column)
                }
            };
            builder.push(
                number.ok_or_else(|| bad_cell(name, expected, [row - 1, column], text, found()))?,
            )?;
        }
    }
    if let Some((place, found)) = commas.doubts().min() {
        return Err(bad_cell(name, expected, place, b"0", found));
    }
    Ok((finish(name, builder, columns)?, labels, delimiter))
}

fn bad_cell(
    name: &str,
    expected: &str,
    [row, column]: [usize; 2],
    text: &[u8],
    found: String,
) -> Error {
    let error = bad(
        name,
        format_args!("row {}, column {}: expected {expected}, found {found}", row + 1, column + 1),
    );
    if Kind::of(text) == Kind::Missing && expected != "a cost" {
        error.or("no_data", Value::Name("empty"), "if such cells hold nothing")
    } else {
        error
    }
}

fn hint(text: &[u8], row: usize, column: usize) -> &'static str {
    match Kind::of(text) {
        Kind::Garbled => "",
        _ if row == 1 => " (take out any title or header row, unless it is a table of points)",
        Kind::Word if column == 0 => " (take out any column of labels or row of totals)",
        _ => "",
    }
}

/// A cell that is no number is NaN, and is a flaw of its column.
pub fn points(name: &str, file: impl Read, has_header: Option<bool>) -> Result<Table, Error> {
    let text = rows::text(name, file)?;
    let mut rows = Rows::new(&text);
    let Header { mut columns, may_open_with_header } = Header::read(name, &mut rows, has_header)?;
    let width = columns.len();
    let mut builder = Builder::new(name, 0)?;
    let mut commas = Commas::new(rows.delimiter);
    let mut labels = Labels::default();
    let mut last: Vec<Cell> = Vec::new();
    for (row, cells) in rows.filter(|cells| width == 1 || rows::filled(cells) > 0).enumerate() {
        ensure_fits(name, row + 1, width, COORDINATES, rows::filled(&cells))?;
        labels.add_row(&cells[..rows::filled(&cells)]);
        for (at, column) in columns.iter_mut().enumerate() {
            let text = cells.get(at).map_or(&[][..], |cell| cell.text);
            let number =
                commas.parse(text, [row, at], width).filter(|number| !number.to_f64().is_nan());
            match number {
                Some(_) => column.add_number(),
                None => column.add_text(row, text, || commas::unreadable(text)),
            }
            builder.push(number.unwrap_or(Number::Real(f64::NAN)))?;
        }
        last = cells;
    }
    for ([row, at], found) in commas.doubts() {
        columns[at].flaw.get_or_insert((row, found));
    }
    let numbers = finish(name, builder, width)?;
    if last.iter().any(|cell| SUMMARIES.iter().any(|word| cell.text.eq_ignore_ascii_case(word))) {
        return Err(bad(name, "its last row sums up the others; take it out"));
    }
    if let Some(cause) = labels
        .in_first_row(false)
        .filter(|_| has_header.is_none() && columns.iter().all(|column| column.name.is_none()))
    {
        return Err(or_header(bad(name, cause)));
    }
    columns[0].has_row_names |= labels.is_first_column_quoted() && columns[0].name.is_none();
    columns[0].is_a_count =
        labels.in_first_column(false).is_some() && !labels.is_first_column_quoted();
    Ok(Table { numbers, columns, may_open_with_header })
}

fn ensure_fits(
    name: &str,
    row: usize,
    columns: usize,
    Limit { most, noun }: Limit,
    found: usize,
) -> Result<(), Error> {
    if (row * columns) as u64 > most {
        return Err(bad(name, format_args!("expected at most {most} {noun}, found more")));
    }
    if found > columns {
        return Err(bad(
            name,
            format_args!("row {row} has {found} cells, and the table has {columns} columns"),
        ));
    }
    Ok(())
}

fn finish(name: &str, builder: Builder, columns: usize) -> Result<Array, Error> {
    match builder.cells() {
        0 => Err(bad(name, "expected a table of numbers, found nothing")),
        cells => builder.finish(vec![cells / columns, columns]),
    }
}
