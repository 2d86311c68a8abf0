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

    pub fn describe(&self, map: &Map) -> String {
        let name = |cell| map.name(cell);
        let list = |cells: &[usize]| {
            let domino = |pair: &[usize]| {
                format!("{}-{}", name(pair[0].min(pair[1])), name(pair[0].max(pair[1])))
            };
            cells.chunks_exact(2).map(domino).collect::<Vec<_>>().join(", ")
        };
        let first = self.cells[0];
        let last = self.cells[self.cells.len() - 1];
        let from = name(first);
        let to = name(last);
        if self.cells.len() == 2 {
            return format!("Better: replace the halves at {from} and {to} by one domino.\n");
        }
        let mut lifted = self.cells[1..].to_vec();
        let idea = if self.is_cycle {
            lifted.push(first);
            "shift a ring of dominoes along by one cell, so that more of them are vertical".into()
        } else if self.cells.len() % 2 == 1 {
            format!("move the half at {from} to {to}, so that more dominoes are vertical")
        } else {
            format!(
                "shift the dominoes between the halves at {from} and {to}, so that one more fits"
            )
        };
        format!("Better: {idea}.\n  lift {}\n  lay  {}\n", list(&lifted), list(&self.cells))
    }
}
