//! Finds a shortest alternating path or cycle that improves a layout.
//!
//! A walk lays a domino from its open cell onto a neighbour and lifts the domino that was there,
//! which opens that domino's other cell. Walks grow a step at a time, as in Bellman and Ford's
//! method, and one goes on only if it has gained more than every earlier walk to its cell. A walk
//! that meets itself contains a shorter improving cycle, so the shortest improvement never does.

use crate::board::Map;
use crate::finding::Change;
use crate::layout::{HALF, Layout};

#[derive(Clone, Copy)]
struct Walk {
    open: usize,
    /// The slack of the dominoes that it has lifted, less that of those that it has laid.
    gain: i64,
    /// The index of the walk that it extends.
    shorter: Option<usize>,
}

struct Search<'a> {
    map: &'a Map,
    layout: &'a Layout,
    walks: Vec<Walk>,
    /// The most that any of the walks has gained on reaching each cell.
    gains: Vec<i64>,
}

/// `potentials` are those of a best layout.
pub fn shortest(map: &Map, layout: &Layout, potentials: &[i32]) -> Option<Change> {
    let cells = map.free.len();
    let mut search = Search { map, layout, walks: Vec::new(), gains: vec![i64::MIN; cells] };
    let start = |open, gain| Walk { open, gain, shorter: None };
    let halves = (0..cells).filter(|&cell| layout.cells[cell] == HALF);
    let halves = Vec::from_iter(halves.map(|cell| start(cell, 0)));
    let zeros = vec![0; cells];
    // The limit doubles, so that no search goes far while a short improvement is still to be found.
    for doublings in 1..=cells.ilog2() + 1 {
        let mut most_cells = 1 << doublings;
        let mut best = None;
        // Potentials cancel around a cycle, and an improving one has a start from which its gain is
        // always positive. Only a domino with slack can be that start, and a good layout has few.
        for cell in 0..cells {
            let Some(other) = layout.partner(cell).filter(|&other| other > cell) else { continue };
            let lifted = start(cell, map.slack(potentials, cell, other));
            if lifted.gain > 0
                && let Some(cycle) = search.run(&[lifted], Some(other), potentials, most_cells)
            {
                most_cells = cycle.len() - 1;
                best = Some(Change { cells: cycle, is_cycle: true });
            }
        }
        // Of a path and a cycle of one length, the path saves a cut.
        most_cells += usize::from(best.is_some());
        let path = search.run(&halves, None, &zeros, most_cells);
        if let Some(change) = path.map(|cells| Change { cells, is_cycle: false }).or(best) {
            return Some(change);
        }
    }
    None
}

impl Search<'_> {
    /// The cells of a shortest improvement from one of the `starts`. It is a cycle that ends at
    /// `closing` or, with none, a path that ends on a half or leaves one.
    fn run(
        &mut self,
        starts: &[Walk],
        closing: Option<usize>,
        potentials: &[i32],
        most_cells: usize,
    ) -> Option<Vec<usize>> {
        for walk in self.walks.drain(..) {
            self.gains[walk.open] = i64::MIN;
        }
        starts.iter().for_each(|&walk| self.add(walk));
        let mut newest = 0..self.walks.len();
        for length in (2..=most_cells).step_by(2) {
            // The greatest gain, the walk that makes it, and the cell that it ends on.
            let mut ended: Option<(i64, usize, usize)> = None;
            for index in newest.clone() {
                let Walk { open, gain, .. } = self.walks[index];
                for next in self.map.neighbours(open).into_iter().flatten() {
                    let partner = self.layout.partner(next);
                    if !self.map.free[next] {
                        continue;
                    }
                    let gain = gain - self.map.slack(potentials, open, next);
                    if closing.is_some() && gain <= 0 {
                        continue;
                    } else if closing.map_or(partner.is_none(), |closing| closing == next) {
                        ended = ended.filter(|best| best.0 >= gain).or(Some((gain, index, next)));
                    } else if let Some(open) = partner {
                        let gain = gain + self.map.slack(potentials, next, open);
                        self.add(Walk { open, gain, shorter: Some(index) });
                    }
                }
            }
            if let Some((_, index, last)) = ended {
                return Some([self.cells(index), vec![last]].concat());
            }
            newest = newest.end..self.walks.len();
            if newest.is_empty() {
                break;
            } else if closing.is_none()
                && length < most_cells
                && let Some(index) = newest.clone().find(|&index| self.walks[index].gain > 0)
            {
                return Some(self.cells(index));
            }
        }
        None
    }

    fn add(&mut self, walk: Walk) {
        if walk.gain > self.gains[walk.open] {
            self.gains[walk.open] = walk.gain;
            self.walks.push(walk);
        }
    }

    fn cells(&self, index: usize) -> Vec<usize> {
        let mut cells = Vec::new();
        let mut walk = self.walks[index];
        while let Some(shorter) = walk.shorter {
            cells.push(walk.open);
            cells.extend(self.layout.partner(walk.open));
            walk = self.walks[shorter];
        }
        cells.push(walk.open);
        cells.reverse();
        cells
    }
}
