//! What a learner can do. Each button, and each part of a figure, carries its own action.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// The address that the page was loaded with.
    Start(Address),
    Open(Address),
    Paste(String),
    Tap(Part),
    Edit(Edit),
    Hint,
    Step,
    /// Shows the hint or, if it is shown, follows it.
    Advance,
    /// Changes nothing.
    Show,
    Proof,
    Draw,
    Shuffle,
    Undo,
    Clear,
}

/// All that is shared in a link. An empty puzzle is the problem's first.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Address {
    pub problem: String,
    pub puzzle: String,
    pub attempt: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Cell(usize),
    Domino(usize),
    /// A chain, and 0 for its left or 1 for its right.
    End([usize; 2]),
    NewChain,
}

/// A change to the puzzle itself.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// A grid, and a cell of it.
    Toggle([usize; 2]),
    /// So many more rows and columns.
    Resize([isize; 2]),
    /// So much more for a flip and for a swap.
    Reprice([i32; 2]),
    Add([u32; 2]),
    Remove(usize),
}

impl Action {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an action is plain data")
    }
}
