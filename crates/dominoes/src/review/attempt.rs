//! Reads the chains that someone wrote, and writes others in the same notation.

use std::io::{self, Write};

use solver_judge::{Error, Scanner};

use super::notation;
use super::set::Set;
use crate::domino::Domino;
use crate::laid::{Chain, write_as_laid};
use crate::lines;
use crate::longest::Goal;
use crate::proof::PREAMBLE;

/// Far more than any set that is reviewed has, so that endless text is refused.
const MOST_PIECES: usize = 1_000_000;
/// Lines of `--explain` that only comment on the chains.
const COMMENTS: [&str; 3] = ["faces occur an odd", "groups never meet", "left in the hand"];
const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// A domino as the attempt names it.
#[derive(Clone, Copy)]
pub enum Piece {
    Faces(Domino),
    /// Its number from 1, and whether it is turned.
    Numbered(u64, bool),
}

/// Pieces with the numbers of their lines.
pub type Pieces = Vec<(u64, Piece)>;

#[derive(Default)]
pub struct Attempt {
    pub says_no_solution: bool,
    /// The first line of `--longest`.
    pub totals: Option<[u64; 2]>,
    /// The contest's lines, and the chains as people read them.
    pub numbered: Pieces,
    pub drawn: Pieces,
}

impl Attempt {
    pub fn read(set: Set, text: &mut Scanner) -> Result<Self, Error> {
        let mut attempt = Self::default();
        // A first line of two numbers may be a domino, or the totals of `--longest`.
        let mut opening = None;
        let mut has_bare_lines = false;
        while let Some(line) = text.next_line()? {
            let number = text.line();
            let is_first =
                opening.is_none() && attempt.numbered.is_empty() && attempt.drawn.is_empty();
            if PREAMBLE.lines().next() == Some(&line) {
                break;
            } else if COMMENTS.iter().any(|comment| line.contains(comment)) {
                continue;
            } else if is_first && set.goal.is_none() && line.eq_ignore_ascii_case("No solution") {
                attempt.says_no_solution = true;
            } else if let Some(pair) = notation::bare_pair(&line).filter(|_| is_first) {
                opening = Some((number, pair));
            } else if let Some(pieces) = numbered(&line) {
                attempt.numbered.extend(pieces.into_iter().map(|piece| (number, piece)));
            } else {
                has_bare_lines |= notation::bare_pair(&line).is_some();
                let dominoes = notation::read(&line, text)?.into_iter();
                attempt.drawn.extend(dominoes.map(|faces| (number, Piece::Faces(faces))));
            }
            if attempt.numbered.len() + attempt.drawn.len() > MOST_PIECES {
                return Err(text.error(format_args!("at most {MOST_PIECES} dominoes"), "more"));
            }
        }
        if let Some((line, pair)) = opening {
            attempt.take_opening(set, line, pair, has_bare_lines)?;
        }
        Ok(attempt)
    }

    /// The pair is a domino among lines like itself, unless it is their totals under `--longest`.
    fn take_opening(
        &mut self,
        set: Set,
        line: u64,
        pair @ [left, right]: Domino,
        has_bare_lines: bool,
    ) -> Result<(), Error> {
        let is_among_its_like =
            self.numbered.is_empty() && (has_bare_lines || self.drawn.is_empty());
        let is_totals = set.goal.is_some_and(|goal| {
            let is_held = set.dominoes.iter().any(|own| [pair, [right, left]].contains(own));
            !is_among_its_like || !is_held || pair.map(u64::from) == self.drawn_totals(goal)
        });
        if is_totals {
            self.totals = Some(pair.map(u64::from));
        } else if self.numbered.is_empty() {
            self.drawn.insert(0, (line, Piece::Faces(pair)));
        } else {
            return Err(Error::Input {
                line,
                expected: "`index +` or `index -`, as on the other lines".into(),
                found: format!("`{left} {right}` (for the best chain of a hand, add --longest)"),
            });
        }
        Ok(())
    }

    fn drawn_totals(&self, goal: Goal) -> [u64; 2] {
        let pips = self.drawn.iter().map(|(_, piece)| match *piece {
            Piece::Faces(faces) => u64::from(goal.pips(faces)),
            Piece::Numbered(..) => 0,
        });
        [self.drawn.len() as u64, pips.sum()]
    }

    /// Writes other chains with the same kinds of line as this attempt has.
    pub fn write_like(
        &self,
        set: Set,
        chains: &[Chain],
        has_no_solution: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let is_complete = chains.iter().map(Vec::len).sum::<usize>() == set.dominoes.len();
        if has_no_solution && (self.says_no_solution || is_complete) {
            writeln!(out, "No solution")?;
        } else if let (Some(goal), Some(_)) = (set.goal, self.totals) {
            let [laid, pips] = set.totals(goal, chains);
            writeln!(out, "{laid} {pips}")?;
        }
        if let ([chain], false) = (chains, self.numbered.is_empty()) {
            lines::write(chain, out)?;
            if self.drawn.is_empty() {
                return Ok(());
            }
        }
        chains.iter().try_for_each(|chain| write_as_laid(set.dominoes, chain, out))
    }
}

/// One or more of `index +` and `index -`.
fn numbered(line: &str) -> Option<Vec<Piece>> {
    let line = line.replace(MINUS_SIGNS, "-");
    let piece = |text: &str| {
        let number = text.strip_suffix(['+', '-'])?.trim_matches([' ', ',']).parse().ok()?;
        Some(Piece::Numbered(number, text.ends_with('-')))
    };
    line.split_inclusive(['+', '-']).map(piece).collect()
}
