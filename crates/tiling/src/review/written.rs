//! What the readers of a layout take, and what they give.

use solver_judge::Error;

use crate::board::Map;
use crate::layout::Layout;

pub struct Line {
    pub number: u64,
    /// Its words, with one space between them.
    pub text: String,
}

pub struct Laid {
    /// The dominoes that are whole and lie on free cells.
    pub legal_part: Layout,
    pub first_fault: Option<Fault>,
}

pub struct Fault {
    /// `None` if it is off the board.
    pub cell: Option<usize>,
    /// Where it is, and what is wrong there.
    pub cause: String,
}

impl Line {
    pub fn error(&self, expected: impl ToString, found: impl ToString) -> Error {
        Error::Input { line: self.number, expected: expected.to_string(), found: found.to_string() }
    }
}

impl Laid {
    pub fn bare(map: &Map) -> Self {
        Self { legal_part: Layout::bare(map), first_fault: None }
    }
}
