//! Reads a layout that is drawn with a mark on each cell. These three are the same:
//!
//! ```text
//! arrows   directions   names
//!  ><v      --|  HHV     AAB
//!  o#^      o#|  o#V     C#B
//! ```
//!
//! An arrow says which neighbour is its partner. The other marks only say which neighbours may be,
//! so they are paired up where that can be done in just one way.

use solver_judge::{Error, quoted};

use super::written::{Fault, Laid, Line};
use crate::board::Map;
use crate::layout::{BOTTOM, LEFT, RIGHT, TOP};

const ARROWS: &str = "^<>";
const UPRIGHT_STROKES: &str = "|│¦";
const LEVEL_STROKES: &str = "-=_–—−─";
const EXPECTED: &str = "a row of `v` above `^`, `>` left of `<`, `o` (a half) and `#`; \
    or of `|` and `-`; or of a letter for each piece";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark<'a> {
    Half,
    Blocked,
    Arrow(u8),
    Vertical,
    Horizontal,
    Name(&'a str),
}

struct Drawing<'a> {
    map: &'a Map,
    /// Each cell as it is written, and what that means.
    words: Vec<&'a str>,
    marks: Vec<Mark<'a>>,
}

pub fn read(map: &Map, lines: &[Line]) -> Result<Laid, Error> {
    let drawing = Drawing::read(map, lines)?;
    let partners = drawing.forced_pairs();
    if let Some((cell, doubt)) = drawing.doubt(&partners) {
        let found = format!("`{}` at and beside {}, {doubt}", drawing.words[cell], map.name(cell));
        return Err(lines[cell / map.columns].error("a layout that has one meaning", found));
    }
    let mut laid = Laid::bare(map);
    for (cell, &forced) in partners.iter().enumerate() {
        match drawing.partner(cell, forced) {
            Ok(Some(other)) => laid.legal_part.lay(cell, other),
            Ok(None) => {}
            Err(cause) => {
                let [row, column] = [cell / map.columns + 1, cell % map.columns + 1];
                let cause = format!("in row {row}, column {column}, {cause}");
                laid.first_fault.get_or_insert(Fault { cell: Some(cell), cause });
            }
        }
    }
    Ok(laid)
}

/// Each letter is a cell, except that numbers with blanks between them may have several digits.
fn cells_of(line: &str, columns: usize) -> Vec<&str> {
    let words = Vec::from_iter(line.split(' '));
    let is_one_cell =
        |word: &&str| word.len() == 1 || word.bytes().all(|byte| byte.is_ascii_digit());
    if words.len() == columns && words.iter().all(is_one_cell) {
        return words;
    }
    line.matches(|letter| letter != ' ').collect()
}

/// What each word means among the others, or `None` if it is no mark.
fn marks_of<'a>(words: &[&'a str]) -> Vec<Option<Mark<'a>>> {
    let has_any_of = |letters: &str| words.iter().any(|word| letters.contains(word));
    let has_arrows = has_any_of(ARROWS);
    let has_symbols = has_arrows || has_any_of(UPRIGHT_STROKES) || has_any_of(LEVEL_STROKES);
    let is_name =
        |word: &str| !has_symbols && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let names =
        Vec::from_iter(words.iter().filter(|word| is_name(word) && !"vVhHoO".contains(**word)));
    let has_small_names = names.iter().any(|name| name.starts_with(char::is_lowercase));
    let mark = |word: &'a str| match word {
        "#" => Some(Mark::Blocked),
        "." => Some(Mark::Half),
        "o" if !has_small_names => Some(Mark::Half),
        _ if !names.is_empty() => is_name(word).then_some(Mark::Name(word)),
        "O" => Some(Mark::Half),
        "v" | "V" if has_arrows => Some(Mark::Arrow(TOP)),
        "v" | "V" => Some(Mark::Vertical),
        "h" | "H" => Some(Mark::Horizontal),
        _ if ARROWS.contains(word) => Some(Mark::Arrow(word.as_bytes()[0])),
        _ if UPRIGHT_STROKES.contains(word) => Some(Mark::Vertical),
        _ => LEVEL_STROKES.contains(word).then_some(Mark::Horizontal),
    };
    words.iter().copied().map(mark).collect()
}

impl<'a> Drawing<'a> {
    fn read(map: &'a Map, lines: &'a [Line]) -> Result<Self, Error> {
        let rows = Vec::from_iter(lines.iter().map(|line| cells_of(&line.text, map.columns)));
        let words = rows.concat();
        let mut meanings = marks_of(&words).into_iter();
        let mut marks = Vec::new();
        for (index, (line, row)) in lines.iter().zip(&rows).enumerate() {
            if index == map.rows() {
                let expected = format!("nothing after row {index}, the board's last");
                return Err(line.error(expected, quoted(line.text.as_bytes())));
            }
            for ((column, word), mark) in (1..).zip(row).zip(&mut meanings) {
                let found = || format!("{} in column {column}", quoted(word.as_bytes()));
                marks.push(mark.ok_or_else(|| line.error(EXPECTED, found()))?);
            }
            if row.len() != map.columns {
                let expected = format!("{} columns, as the board has", map.columns);
                return Err(line.error(expected, row.len()));
            } else if index + 1 == lines.len() && lines.len() < map.rows() {
                let expected = format!("{} rows, as the board has", map.rows());
                return Err(line.error(expected, lines.len()));
            }
        }
        Ok(Self { map, words, marks })
    }

    /// The neighbours that a direction or a name may share a domino with.
    fn candidates(&self, cell: usize) -> impl Iterator<Item = usize> {
        let sides = match self.marks[cell] {
            Mark::Vertical => 0..2,
            Mark::Horizontal => 2..4,
            Mark::Name(_) => 0..4,
            _ => 0..0,
        };
        let neighbours = self.map.neighbours(cell);
        sides.filter_map(move |side| neighbours[side]).filter(move |&other| {
            self.marks[other] == self.marks[cell] && self.map.free[cell] && self.map.free[other]
        })
    }

    /// Pairs each cell that has one candidate left. If the cells can all be paired in only one way,
    /// there is always such a cell.
    fn forced_pairs(&self) -> Vec<Option<usize>> {
        let mut partners = vec![None; self.marks.len()];
        let mut waiting = Vec::from_iter(0..partners.len());
        while let Some(cell) = waiting.pop() {
            let open =
                Vec::from_iter(self.candidates(cell).filter(|&other| partners[other].is_none()));
            if let (None, &[other]) = (partners[cell], &open[..]) {
                partners[cell] = Some(other);
                partners[other] = Some(cell);
                waiting.extend(self.candidates(other));
            }
        }
        partners
    }

    /// The first cell whose mark could mean two things, with the cause and the cure.
    fn doubt(&self, partners: &[Option<usize>]) -> Option<(usize, &'static str)> {
        // An `o` is a piece's name beyond doubt only if the alphabet has come that far.
        let has_reached_o = self.words.iter().any(|word| word.eq_ignore_ascii_case("n"));
        let mut joined = (0..partners.len()).filter(|&cell| self.candidates(cell).next().is_some());
        joined.find_map(|cell| match (self.words[cell], partners[cell]) {
            (word @ ("o" | "O" | "0"), _) if word == "0" || !has_reached_o => Some((
                cell,
                "which may be halves or a domino; write a half as `.`, and give a domino another name",
            )),
            (_, None) => Some((
                cell,
                "which can be paired in more than one way; write a half as `.`, and give each \
                 domino two cells",
            )),
            _ => None,
        })
    }

    /// The other cell of the domino on this one, or why its mark cannot be there.
    fn partner(&self, cell: usize, forced: Option<usize>) -> Result<Option<usize>, String> {
        let word = self.words[cell];
        match (self.marks[cell], self.map.free[cell]) {
            (Mark::Blocked, false) | (Mark::Half, true) => Ok(None),
            (Mark::Blocked, true) => Err("`#` is on a cell that is not blocked".into()),
            (_, false) => Err("the cell is blocked, so it must be `#`".into()),
            (Mark::Arrow(arrow), _) => self.pointed_at(cell, arrow).map(Some),
            (Mark::Vertical, _) if forced.is_none() => {
                Err(format!("`{word}` needs the other half of its domino above or below it"))
            }
            (Mark::Horizontal, _) if forced.is_none() => {
                Err(format!("`{word}` needs the other half of its domino on its left or right"))
            }
            _ => Ok(forced),
        }
    }

    fn pointed_at(&self, cell: usize, arrow: u8) -> Result<usize, String> {
        let [above, below, left, right] = self.map.neighbours(cell);
        let (other, wanted, side) = match arrow {
            TOP => (below, BOTTOM, "below it"),
            BOTTOM => (above, TOP, "above it"),
            LEFT => (right, RIGHT, "on its right"),
            _ => (left, LEFT, "on its left"),
        };
        let obstacle = match other {
            None => "the board ends there".into(),
            Some(other) if !self.map.free[other] => "that cell is blocked".into(),
            Some(other) if self.marks[other] == Mark::Arrow(wanted) => return Ok(other),
            Some(other) => format!("that cell has `{}`", self.words[other]),
        };
        let [arrow, wanted] = [arrow, wanted].map(char::from);
        Err(format!("`{arrow}` needs `{wanted}` {side}, but {obstacle}"))
    }
}
