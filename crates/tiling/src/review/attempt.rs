//! Reads a layout that someone wrote: the lines around it, and then the layout in either form.

use solver_judge::{Error, Scanner};

use super::written::{Laid, Line};
use super::{drawn, listed};
use crate::board::Map;
use crate::layout::Counts;

/// How the first line of `--proof` can begin.
const PROOF_STARTS: [&str; 2] = ["Free cells", "Cells marked"];
/// Several times what the largest board takes in any notation.
const MOST_BYTES: usize = 1 << 21;

pub struct Attempt {
    /// The answer's line.
    pub stated: Option<Counts>,
    pub laid: Laid,
}

impl Attempt {
    pub fn read(map: &Map, text: &mut Scanner) -> Result<Self, Error> {
        let lines = read_lines(text)?;
        let (stated, layout) = split_heading(map, &lines);
        let laid = match layout.first() {
            None if stated.is_some() => {
                let found = "none (to judge the numbers alone, use `check`)";
                return Err(text.error("a layout after the answer's line", found));
            }
            None => Laid::bare(map),
            Some(first) if listed::begins(&first.text) => listed::read(map, layout)?,
            Some(_) => drawn::read(map, layout)?,
        };
        Ok(Self { stated, laid })
    }
}

fn read_lines(text: &mut Scanner) -> Result<Vec<Line>, Error> {
    let mut lines = Vec::new();
    let mut bytes = 0;
    while let Some(line) = text.next_line()? {
        bytes += line.len();
        if PROOF_STARTS.iter().any(|start| line.starts_with(start)) {
            break;
        } else if bytes > MOST_BYTES {
            return Err(text.error(format_args!("at most {MOST_BYTES} bytes"), "more"));
        }
        lines.push(Line { number: text.line(), text: line });
    }
    Ok(lines)
}

/// The answer's line, and the layout. A copy of the map may begin with its size, and a copy of the
/// output has `--count`'s line.
fn split_heading<'a>(map: &Map, mut lines: &'a [Line]) -> (Option<Counts>, &'a [Line]) {
    let size = format!("{} {}", map.rows(), map.columns);
    let mut stated = None;
    while let [Line { text, .. }, rest @ ..] = lines
        && !is_layout_in_numbers(map, lines)
    {
        let is_tally = text.starts_with(char::is_numeric) && text.contains(" layout");
        match counts(text) {
            Some(counts) if stated.is_none() => stated = Some(counts),
            _ if *text == size || is_tally => {}
            _ => break,
        }
        lines = rest;
    }
    (stated, lines)
}

/// Where the pieces are numbered, a first row can look like a size or an answer.
fn is_layout_in_numbers(map: &Map, lines: &[Line]) -> bool {
    let is_numeric = |line: &Line| line.text.bytes().all(|byte| b"0123456789 .#o".contains(&byte));
    lines.len() == map.rows()
        && lines.iter().all(is_numeric)
        && lines.iter().skip(1).any(|line| line.text.contains(char::is_numeric))
}

fn counts(line: &str) -> Option<Counts> {
    let numbers: Option<Vec<u64>> = line.split(' ').map(|word| word.parse().ok()).collect();
    let [cuts, vertical, horizontal] = numbers?.try_into().ok()?;
    Some(Counts { cuts, vertical, horizontal })
}
