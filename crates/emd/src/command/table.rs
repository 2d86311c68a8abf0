//! Writes a table of distances as CSV, in which a spreadsheet takes every file's name for text.

use std::io::{self, Write};

use crate::{Number, Side};

/// A spreadsheet runs a cell that starts with one of these.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

pub fn write(
    rows: &[Side],
    columns: &[Side],
    table: &[Number],
    out: &mut dyn Write,
) -> io::Result<()> {
    for column in columns {
        write!(out, ",{}", cell(&heading(column.name())))?;
    }
    writeln!(out)?;
    for (side, row) in rows.iter().zip(table.chunks(columns.len())) {
        write!(out, "{}", cell(side.name()))?;
        row.iter().try_for_each(|distance| write!(out, ",{distance}"))?;
        writeln!(out)?;
    }
    Ok(())
}

/// A spreadsheet may split a line at these, in place of commas.
fn is_other_separator(letter: char) -> bool {
    letter == ';' || letter.is_control()
}

/// The same path, with `./` before a formula's sign, and in quotes if any separator could split it.
fn cell(name: &str) -> String {
    let could_run = name.trim_start().starts_with(FORMULA_SIGNS) || name.starts_with(['\t', '\r']);
    let path = format!("{}{name}", if could_run { "./" } else { "" });
    match path.contains(|letter| is_other_separator(letter) || ",\" ".contains(letter)) {
        true => format!("\"{}\"", path.replace('"', "\"\"")),
        false => path,
    }
}

/// Where a spreadsheet splits at another separator, it heeds only the quotes that open a line. So
/// in the header, a name that would then begin a formula or a quotation has its separators
/// percent-encoded.
fn heading(name: &str) -> String {
    let is_harmless = |piece: &str| {
        piece.trim_start().starts_with(|first| first != '"' && !FORMULA_SIGNS.contains(&first))
    };
    if name.split(is_other_separator).skip(1).all(is_harmless) {
        return name.into();
    }
    let encoded = |letter: char| match is_other_separator(letter) {
        true => format!("%{:02X}", u32::from(letter)),
        false => letter.into(),
    };
    name.chars().map(encoded).collect()
}
