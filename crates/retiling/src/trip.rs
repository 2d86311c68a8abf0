//! The way of one unit of magenta.

use crate::case::Case;

/// Where a unit of magenta is taken from and put. `None` is the hub that a flip draws on.
pub type Ends = [Option<usize>; 2];

/// The way of one unit of magenta, which several tiles may carry in relay.
#[derive(Clone, Default)]
pub struct Trip {
    pub cells: Vec<usize>,
    /// Whether a flip makes it at the first cell, and whether one destroys it at the last.
    pub flips: [bool; 2],
    /// The indices of its moves in the attempt.
    pub moves: Vec<usize>,
}

impl Trip {
    /// The cheapest way between these ends: one trip along a row and a column, or flips.
    pub fn cheapest(case: &Case, ends: Ends) -> Vec<Self> {
        let trip = |cells, flips| Self { cells, flips, moves: Vec::new() };
        if let [Some(from), Some(to)] = ends
            && case.cost(0, case.distance(from, to)) <= case.cost(2, 0)
        {
            let onward = |&cell: &usize| match case.place(cell)[1].cmp(&case.place(to)[1]) {
                std::cmp::Ordering::Less => Some(cell + 1),
                std::cmp::Ordering::Greater => Some(cell - 1),
                _ if cell < to => Some(cell + case.columns),
                _ => (cell > to).then(|| cell - case.columns),
            };
            return vec![trip(std::iter::successors(Some(from), onward).collect(), [false; 2])];
        }
        let flip = |side: usize| Some(trip(vec![ends[side]?], [side == 1, side == 0]));
        (0..2).filter_map(flip).collect()
    }

    /// The cell that it leaves green, and the one that it leaves magenta.
    pub fn ends(&self) -> Ends {
        let first = self.cells[0];
        let last = self.cells[self.cells.len() - 1];
        let is_ring = first == last && self.flips == [false; 2];
        [(first, 0), (last, 1)].map(|(cell, side)| (!is_ring && !self.flips[side]).then_some(cell))
    }

    pub fn cost(&self, case: &Case) -> u64 {
        case.cost(self.flips.map(usize::from).iter().sum(), self.cells.len() - 1)
    }

    pub fn effects(&self) -> Vec<Ends> {
        let mut stops = Vec::from_iter(self.flips[0].then_some(None));
        stops.extend(self.cells.iter().copied().map(Some));
        stops.extend(self.flips[1].then_some(None));
        stops.windows(2).map(|pair| [pair[0], pair[1]]).collect()
    }
}
