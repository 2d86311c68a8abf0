//! What a review finds in a layout.

use crate::board::Map;
use crate::layout::{HALF, Layout};

/// Cells in a row, each a neighbour of the one before. The first two get a domino, and so on in
/// pairs, in place of the dominoes that lay between those pairs.
pub struct Change {
    pub cells: Vec<usize>,
    pub is_cycle: bool,
}

pub enum Finding {
    Best,
    /// The first cell at fault, if it is on the board.
    Illegal(Option<usize>),
    Better(Change, Layout),
}

impl Change {
    pub fn apply(&self, layout: &Layout) -> Layout {
        let mut better = layout.clone();
        for pair in self.cells.chunks(2) {
            match *pair {
                [one, other] => better.lay(one, other),
                _ => better.cells[pair[0]] = HALF,
            }
        }
        better
    }

    pub fn idea(&self, map: &Map) -> String {
        let from = map.name(self.cells[0]);
        let to = map.name(self.cells[self.cells.len() - 1]);
        if self.cells.len() == 2 {
            format!("replace the halves at {from} and {to} by one domino")
        } else if self.is_cycle {
            "shift a ring of dominoes along by one cell, so that more of them are vertical".into()
        } else if self.cells.len() % 2 == 1 {
            format!("move the half at {from} to {to}, so that more dominoes are vertical")
        } else {
            format!(
                "shift the dominoes between the halves at {from} and {to}, so that one more fits"
            )
        }
    }

    pub fn describe(&self, map: &Map) -> String {
        let list = |cells: &[usize]| {
            let domino = |pair: &[usize]| {
                format!("{}-{}", map.name(pair[0].min(pair[1])), map.name(pair[0].max(pair[1])))
            };
            cells.chunks_exact(2).map(domino).collect::<Vec<_>>().join(", ")
        };
        let mut text = format!("Better: {}.\n", self.idea(map));
        if self.cells.len() > 2 {
            let lifted = [&self.cells[1..], &self.cells[..usize::from(self.is_cycle)]].concat();
            text += &format!("  lift {}\n  lay  {}\n", list(&lifted), list(&self.cells));
        }
        text
    }
}
