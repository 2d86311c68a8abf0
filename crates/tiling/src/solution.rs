//! An answer, with whatever was asked for beside it.

use std::fmt;

use solver_judge::Error;

use crate::board::Board;
use crate::layout::{Counts, Layout};
use crate::proof::Proof;

/// The counts, and the layout, the proof and the number of layouts if they were asked for.
pub struct Solution {
    pub(crate) counts: Counts,
    pub(crate) layout: Option<Layout>,
    pub(crate) proof: Option<Proof>,
    pub(crate) tally: Option<Tally>,
}

/// How many layouts were counted, or drawn from. Its `Display` is the line that `--count` adds.
pub struct Tally {
    pub is_printed: bool,
    pub(crate) layouts: String,
    pub(crate) any_direction: bool,
}

impl Solution {
    pub(crate) fn layout(&self) -> Result<&Layout, Error> {
        self.layout.as_ref().ok_or_else(|| Error::fault("no layout was requested"))
    }
}

impl Tally {
    /// Whoever counts a map's tilings, or is left with one, seldom means the contest's order.
    pub fn note(&self, board: &Board) -> Option<String> {
        let is_single = self.layouts == "1";
        let counts_a_map = self.is_printed && matches!(board, Board::Map(_));
        let best =
            if is_single { "only one layout has" } else { "the best layouts are those with" };
        (!self.any_direction && (is_single || counts_a_map)).then(|| {
            format!(
                "{best} the most vertical dominoes; --any-direction ranges over all layouts with \
                 the fewest halves"
            )
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let layouts = &self.layouts;
        let plural = if self.layouts == "1" { "" } else { "s" };
        if self.any_direction {
            write!(out, "{layouts} layout{plural} with the fewest halves")
        } else {
            write!(out, "{layouts} best layout{plural}")
        }
    }
}
