//! Finds other augmenting paths for the excess that a push leaves stuck.
//!
//! A large excess often meets one narrow arc of the tree, or one small deficit, with hundreds more
//! beside it. Left to the rounds it would lose one unit in each. Here it looks around for the
//! nearest cell whose path to a root is intact, and so slides along the obstacle. That makes a thin
//! strip with its mass in one cell five to ten times as fast.
//!
//! The work has a budget, and whatever stays stuck simply waits for the next round.

use std::collections::VecDeque;

use super::band::{Arc, Band};
use super::layout::Cell;
use crate::grid::side::SIDES;
use crate::number::Number;

/// The arcs that may be tried in a round for each block, which is a part of what its search costs.
const WORK_PER_BLOCK: usize = 2;
/// The cells that an excess may look at for each of its units.
const SIGHT_PER_UNIT: usize = 2000;
/// While more blocks than one in this many have a stuck cell, a round does the work more cheaply.
const CROWDED: usize = 32;

#[derive(Default)]
pub struct Detours {
    active: VecDeque<Cell>,
    /// For each block, the cells whose path in the tree is known to be blocked.
    blocked: Vec<u64>,
    /// For each block, the cells that are in `nearby`.
    seen: Vec<u64>,
    /// The breadth-first search around an excess: each arc, and the index of the one before it.
    nearby: Vec<(Arc, u32)>,
    path: Vec<Arc>,
    work_left: isize,
}

impl Detours {
    pub fn run<M: Number>(&mut self, band: &mut Band<M>, stuck: &[Cell]) {
        let blocks = band.layout().real_blocks().len();
        if stuck.len() * CROWDED > blocks {
            return;
        }
        self.work_left = (WORK_PER_BLOCK * blocks) as isize;
        band.unreached.clone_into(&mut self.blocked);
        self.seen.resize(self.blocked.len(), 0);
        self.active.clear();
        self.active.extend(stuck.iter().filter(|&&cell| band.excess(cell) > M::ONE));
        self.active.make_contiguous().sort_by_key(|&cell| -band.excess(cell));
        while self.work_left > 0
            && let Some(cell) = self.active.pop_front()
        {
            if band.excess(cell) > M::ZERO && !cell.is_in(band.cells_at_ceiling(cell.block())) {
                self.reroute(band, cell);
            }
        }
    }

    fn reroute<M: Number>(&mut self, band: &mut Band<M>, start: Cell) {
        self.blocked[start.block()] |= start.mask();
        let found = self.find_path(band, start);
        self.nearby.iter().for_each(|(arc, _)| self.seen[arc.to.block()] = 0);
        if !found {
            return;
        }
        let mut cell = start;
        let mut units = band.take_excess(start);
        for &arc in &self.path {
            let moved = band.push(arc, units);
            if moved < units {
                if cell.is_in(self.blocked[cell.block()]) {
                    self.active.push_front(cell)
                } else {
                    self.active.push_back(cell)
                }
            }
            (cell, units) = (arc.to, moved);
        }
        band.add_excess(cell, units);
        self.active.push_back(cell);
    }

    /// Fills `path` with admissible arcs from `start` to a root.
    fn find_path<M: Number>(&mut self, band: &Band<M>, start: Cell) -> bool {
        self.nearby.clear();
        self.nearby.push((Arc { from: start, to: start, side: 0, tight: false }, 0));
        self.seen[start.block()] |= start.mask();
        let sight = usize::try_from(band.excess(start).into())
            .unwrap_or(usize::MAX)
            .saturating_mul(SIGHT_PER_UNIT);
        for index in 0..sight.min(self.work_left as usize) {
            let Some(&(Arc { to: from, .. }, _)) = self.nearby.get(index) else { break };
            self.work_left -= 3;
            for side in SIDES {
                let to = band.layout().next_cell(from, side);
                if !to.is_in(band.blocks()[to.block()].real & !self.seen[to.block()]) {
                    continue;
                }
                let arc = Arc { from, to, side: side as u8, tight: band.is_tight(from, to) };
                if !band.is_admissible(arc) {
                    continue;
                }
                self.seen[to.block()] |= to.mask();
                self.nearby.push((arc, index as u32));
                if self.follow_tree(band, to) {
                    self.prepend_nearby_arcs();
                    return true;
                }
            }
        }
        false
    }

    /// Puts the arcs that lead to the last cell of `nearby` in front of `path`.
    fn prepend_nearby_arcs(&mut self) {
        let onward = self.path.len();
        let mut index = self.nearby.len() - 1;
        while index != 0 {
            self.path.push(self.nearby[index].0);
            index = self.nearby[index].1 as usize;
        }
        self.path[onward..].reverse();
        self.path.rotate_left(onward);
    }

    /// Fills `path` with a cell's path to its root if that is intact, and otherwise marks it.
    fn follow_tree<M: Number>(&mut self, band: &Band<M>, mut cell: Cell) -> bool {
        self.path.clear();
        while !cell.is_in(self.blocked[cell.block()]) {
            if cell.is_in(band.parents[cell.block()].roots) {
                return true;
            }
            let arc = band.arc_to_parent(cell);
            self.path.push(arc);
            self.work_left -= 1;
            if !band.is_admissible(arc) {
                break;
            }
            cell = arc.to;
        }
        self.path.iter().for_each(|arc| self.blocked[arc.from.block()] |= arc.from.mask());
        false
    }
}
