//! Splits a table's text into rows of cells.
//!
//! A CSV parser would not tell which cells had quotes, nor part cells at runs of spaces, and it would
//! let a stray quote swallow the later rows.

use std::io::Read;

use solver_support::decoded_input;

use crate::error::{Error, bad};
use crate::model::CELLS;
use crate::read::formats::MOST_BYTES;

/// The start of the file, in which a zero byte shows that it is not text.
const HEAD: u64 = 1 << 16;
/// So much of the table shows its delimiter and its header.
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 1 << 20;

/// Without its quotes and outer blanks.
#[derive(Clone)]
pub struct Cell<'a> {
    pub text: &'a [u8],
    pub is_quoted: bool,
}

/// Blank lines and comments are not rows.
#[derive(Clone)]
pub struct Rows<'a> {
    rest: &'a [u8],
    pub delimiter: u8,
    /// The cells of the comment just above the first row, where `numpy.savetxt` puts a header.
    pub comment: Option<Vec<Cell<'a>>>,
}

pub fn text(name: &str, file: impl Read) -> Result<Vec<u8>, Error> {
    let mut file = decoded_input(file).take(MOST_BYTES);
    let mut text = Vec::new();
    file.by_ref().take(HEAD).read_to_end(&mut text).map_err(Error::file(name))?;
    if text.contains(&0) {
        let kinds = "a PNG, JPEG, TIFF, PGM or .npy file, or a table as text (UTF-16 needs a byte-order mark)";
        return Err(bad(name, format_args!("expected {kinds}")));
    }
    file.read_to_end(&mut text).map_err(Error::file(name))?;
    if file.limit() == 0 {
        return Err(bad(name, format_args!("expected at most {MOST_BYTES} bytes, found more")));
    }
    Ok(text)
}

/// How many cells it has, less the empty ones at its end.
pub fn filled(cells: &[Cell]) -> usize {
    cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
}

impl<'a> Rows<'a> {
    /// The delimiter is the one that Excel's first line `sep=` names, or that gives the most rows one width.
    pub fn new(text: &'a [u8]) -> Self {
        let by = |rest, delimiter| Self { rest, delimiter, comment: None };
        let mut rows = match text.strip_prefix(b"\"").unwrap_or(text) {
            [b's', b'e', b'p', b'=', delimiter, rest @ ..] => {
                by(&rest[line_length(rest)..], *delimiter)
            }
            _ => {
                let scores = b",\t;".iter().filter_map(|&delimiter| {
                    Some((by(&text[..text.len().min(SAMPLE_BYTES)], delimiter).score()?, delimiter))
                });
                by(
                    text,
                    scores.max_by_key(|&(score, _)| score).map_or(b' ', |(_, delimiter)| delimiter),
                )
            }
        };
        let lines =
            rows.rest.split(is_line_end).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
        let comment = lines
            .take_while(|line| is_comment(line))
            .last()
            .and_then(|line| line.strip_prefix(b"#"));
        rows.comment = comment.and_then(|line| by(line, rows.delimiter).next());
        rows
    }

    /// How many rows have the usual width, if it parts at least half of those with a digit.
    fn score(&self) -> Option<usize> {
        let sample = self.sample();
        let with_digits = sample
            .iter()
            .filter(|row| row.iter().any(|cell| cell.text.iter().any(u8::is_ascii_digit)));
        let parted = with_digits.clone().filter(|row| row.len() > 1);
        let as_wide =
            |row: &Vec<Cell>| sample.iter().filter(|other| other.len() == row.len()).count();
        parted.clone().map(as_wide).max().filter(|_| 2 * parted.count() >= with_digits.count())
    }

    /// The first rows.
    pub fn sample(&self) -> Vec<Vec<Cell<'a>>> {
        let mut rows = self.clone();
        let mut sample = Vec::new();
        while sample.len() < 2
            || sample.len() < SAMPLE_ROWS && self.rest.len() - rows.rest.len() < SAMPLE_BYTES
        {
            let Some(row) = rows.next() else { break };
            sample.push(row);
        }
        sample
    }

    /// Says too whether it ends its row.
    fn cell(&mut self) -> (Cell<'a>, bool) {
        let delimiter = self.delimiter;
        let parts = |byte: &u8| {
            *byte == delimiter || is_line_end(byte) || delimiter == b' ' && *byte == b'\t'
        };
        let rest = &self.rest[self.rest.iter().take_while(|&&byte| byte == b' ').count()..];
        let in_quotes = quoted_length(rest).filter(|&length| {
            rest[length..].iter().find(|&byte| *byte != b' ' || parts(byte)).is_none_or(parts)
        });
        let start = in_quotes.unwrap_or(0);
        let end = rest[start..].iter().position(parts).map_or(rest.len(), |length| start + length);
        self.rest = rest.get(end + 1..).unwrap_or_default();
        let text = in_quotes.map_or(&rest[..end], |length| &rest[1..length - 1]);
        (
            Cell { text: text.trim_ascii(), is_quoted: in_quotes.is_some() },
            rest.get(end).is_none_or(is_line_end),
        )
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Vec<Cell<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = &self.rest[..line_length(self.rest)];
            let is_empty_row = self.delimiter == b'\t' && line.contains(&b'\t');
            if (is_empty_row || !line.trim_ascii().is_empty()) && !is_comment(line.trim_ascii()) {
                break;
            }
            self.rest = self.rest.get(line.len() + 1..)?;
        }
        let mut cells = Vec::new();
        loop {
            let (cell, is_last) = self.cell();
            if self.delimiter != b' ' || cell.is_quoted || !cell.text.is_empty() {
                cells.push(cell);
            }
            if is_last || cells.len() as u64 > CELLS.most {
                return Some(cells);
            }
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn line_length(text: &[u8]) -> usize {
    text.iter().position(is_line_end).unwrap_or(text.len())
}

/// With both quotes, if the text opens with one. Two quotes within it stand for one.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut length = 0;
    while text.get(length) == Some(&b'"') {
        length += 2 + text[length + 1..].iter().position(|&byte| byte == b'"')?;
    }
    (length > 0).then_some(length)
}

/// A spreadsheet may quote a comment or pad it with empty cells. Its `#N/A` is not one.
fn is_comment(line: &[u8]) -> bool {
    match line.strip_prefix(b"\"").unwrap_or(line) {
        [b'#', b' ' | b'\t', ..] => true,
        [b'#', rest @ ..] => rest.iter().all(|byte| b"\",;".contains(byte)),
        _ => false,
    }
}
