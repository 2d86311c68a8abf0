//! Splits a table's text into rows of cells.

use std::io::{BufRead, BufReader, Read};

use solver_support::decoded_input;

use crate::error::{Error, bad};
use crate::model::CELLS;
use crate::read::contents::MOST_BYTES;

/// The start of the file, in which a zero byte shows that it is not text.
const HEAD: u64 = 1 << 16;

/// Without its quotes and outer blanks.
pub struct Cell<'a> {
    pub text: &'a [u8],
    pub is_quoted: bool,
}

/// Gives `take` the delimiter and each row, less the empty cells at its end. Blank lines and comments
/// are not rows.
pub fn split(
    name: &str,
    file: impl Read,
    mut take: impl FnMut(u8, &[Cell]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut text = decoded_input(file).take(MOST_BYTES);
    let mut head = Vec::new();
    text.by_ref().take(HEAD).read_to_end(&mut head).map_err(Error::file(name))?;
    if head.contains(&0) {
        let kinds = "a PNG, JPEG, TIFF, PGM or .npy file, or a table as text (UTF-16 needs a byte-order mark)";
        return Err(bad(name, format_args!("expected {kinds}")));
    }
    let mut chosen = None;
    for lines in BufReader::new(head.chain(&mut text)).split(b'\n') {
        for line in lines.map_err(Error::file(name))?.split(|&byte| byte == b'\r') {
            let content = line.trim_ascii();
            let is_empty_row = chosen == Some(b'\t') && line.contains(&b'\t');
            if content.is_empty() && !is_empty_row || is_comment(content) {
                continue;
            }
            let delimiter = *chosen.get_or_insert_with(|| {
                b";\t,".iter().copied().find(|byte| content.contains(byte)).unwrap_or(b' ')
            });
            let cells = cells(line, delimiter).take(CELLS.most as usize + 1);
            let mut cells: Vec<_> = cells.collect();
            while cells.len() <= CELLS.most as usize
                && cells.pop_if(|last| last.text.is_empty()).is_some()
            {}
            take(delimiter, &cells)?;
        }
    }
    if text.limit() == 0 {
        return Err(bad(name, format_args!("expected at most {MOST_BYTES} bytes, found more")));
    }
    Ok(())
}

/// A spreadsheet may quote a comment or pad it with empty cells. Its `#N/A` is not one.
fn is_comment(line: &[u8]) -> bool {
    match line.strip_prefix(b"\"").unwrap_or(line) {
        [b'#', b' ' | b'\t', ..] => true,
        [b'#', rest @ ..] => rest.iter().all(|byte| b"\",;".contains(byte)),
        _ => false,
    }
}

/// A CSV parser would let a quote run on over later lines, and would not tell which cells had quotes.
fn cells(line: &[u8], delimiter: u8) -> impl Iterator<Item = Cell<'_>> {
    let mut is_in_quotes = false;
    let cells = line.split(move |&byte| {
        is_in_quotes ^= byte == b'"';
        byte == delimiter && !is_in_quotes
    });
    let cells =
        cells.map(<[u8]>::trim_ascii).filter(move |cell| delimiter != b' ' || !cell.is_empty());
    cells.map(|cell| match cell {
        [b'"', text @ .., b'"'] => Cell { text: text.trim_ascii(), is_quoted: true },
        text => Cell { text, is_quoted: false },
    })
}
