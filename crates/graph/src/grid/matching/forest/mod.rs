//! The Hungarian method, with a tree growing from every uncovered cell of both colours at once.
//!
//! Sources: H. W. Kuhn, "The Hungarian method for the assignment problem", Naval Research Logistics
//! Quarterly 2 (1955); and, for keeping many trees between augmentations, V. Kolmogorov, "Blossom
//! V", Mathematical Programming Computation 1 (2009).
//!
//! Invariant: no slack is negative, dominoes have none, and all roots share the greatest potential.
//! The layout is therefore at all times the cheapest of its size.
//!
//! A tree's root and the cells of its colour are *outer*, and their partners are *inner*. As time
//! passes, outer potentials rise and inner ones fall. When the slack between an outer cell and a
//! neighbour runs out, one of two things happens:
//!
//! ```text
//! the neighbour is unreached:   root ─ i═o ─ u═u     its domino joins the tree
//! the neighbour is outer:       root ─ i═o ─ root    the path between the roots gains a domino
//! ```
//!
//! Only those two trees are then dissolved, and their neighbours grow into the gap.

mod board;

use super::bucket_queue::BucketQueue;
use super::frame::Frame;
use super::types::DominoMatching;
use crate::control::{Cancelled, checkpoint};
use crate::grid::lists::push_if;
use crate::grid::side::{DOWN, LEFT, RIGHT, Side, UP, opposite};
use board::{Board, INNER, NOWHERE, OUTER, UNREACHED};

/// It reports its progress after work on one cell in this many.
const CELLS_PER_REPORT: usize = 8;
const LOOKAHEAD: usize = 8;

pub struct Forest {
    board: Board,
    /// Edges whose slack may have run out, each as a cell times 4 plus a side. Some are stale.
    events: BucketQueue,
    /// Those that are due now.
    batch: Vec<u32>,
    /// The inner cells of the trees being dissolved.
    dissolved: Vec<u32>,
    /// New outer cells whose edges are not yet watched.
    adopted: Vec<u32>,
    uncovered: usize,
    /// The dominoes in all the trees dissolved so far.
    work: usize,
}

impl Forest {
    pub fn new(free: &[bool], frame: Frame) -> Self {
        let mut board = Board::new(free, frame);
        let roots = board.stack_columns();
        let mut forest = Self {
            board,
            events: BucketQueue::default(),
            batch: Vec::new(),
            dissolved: Vec::new(),
            adopted: Vec::new(),
            uncovered: roots.len(),
            work: 0,
        };
        roots.into_iter().for_each(|root| forest.branch(root as usize));
        forest
    }

    pub fn uncovered(&self) -> usize {
        self.uncovered
    }

    /// Grows until it can grow no more, and then gives `true`; or until its work passes `budget`.
    pub fn grow(
        &mut self,
        budget: usize,
        progress: &mut dyn FnMut(usize),
    ) -> Result<bool, Cancelled> {
        let period = self.board.cells.len() / CELLS_PER_REPORT;
        let mut next_report = period;
        while checkpoint().map(|()| self.next_batch())? {
            for index in 0..self.batch.len() {
                self.board.prefetch(self.batch.get(index + LOOKAHEAD).map(|soon| soon / 4));
                self.examine(self.batch[index] as usize / 4, self.batch[index] as usize % 4);
                if self.work > budget {
                    return Ok(false);
                } else if self.work > next_report {
                    next_report = self.work + period;
                    progress(self.uncovered);
                    checkpoint()?;
                }
            }
        }
        Ok(true)
    }

    pub fn into_layout(self) -> DominoMatching {
        self.board.into_layout(self.events.now)
    }

    /// Says whether there is one.
    fn next_batch(&mut self) -> bool {
        // Branching only now shares a wide front among the trees, so each dissolving undoes less.
        for index in 0..self.adopted.len() {
            self.board.prefetch(self.adopted.get(index + LOOKAHEAD).copied());
            let outer = self.adopted[index] as usize;
            if self.board.cells[outer].rate == OUTER {
                self.branch(outer);
            }
        }
        self.adopted.clear();
        if self.events.is_empty() {
            return false;
        }
        self.events.next_batch(i32::MAX, &mut self.batch);
        true
    }

    /// Notes when the slack from an outer cell will run out, if it is shrinking.
    fn watch(&mut self, outer: usize, side: Side) {
        let own = self.board.cells[outer];
        let other = self.board.cells[self.board.next(outer, side)];
        let delay = own.time_until_tight(other, side, self.events.now);
        debug_assert!(delay >= 0 || other.rate < UNREACHED, "no slack is negative");
        self.events.add_if(other.rate >= UNREACHED, delay, outer as u32 * 4 + side as u32);
    }

    /// Adds the domino on that side to the tree, and returns its outer cell.
    fn adopt(&mut self, outer: usize, side: Side) -> usize {
        let inner = self.board.next(outer, side);
        self.board.cells[inner].set_rate(INNER, self.events.now);
        self.board.cells[inner].set_parent(opposite(side));
        let child = self.board.next(inner, self.board.cells[inner].partner());
        self.board.cells[child].set_rate(OUTER, self.events.now);
        child
    }

    /// Watches a new outer cell's edges. That to its own partner has no slack to run out.
    fn branch(&mut self, outer: usize) {
        [LEFT, RIGHT, UP, DOWN].into_iter().for_each(|side| self.watch(outer, side));
    }

    fn examine(&mut self, cell: usize, side: Side) {
        let next = self.board.next(cell, side);
        let own = self.board.cells[cell];
        let other = self.board.cells[next];
        if own.closing_rate(other) <= 0 {
            return;
        }
        let (outer, side) = if own.rate == OUTER { (cell, side) } else { (next, opposite(side)) };
        if own.slack(other, side, self.events.now) > 0 {
            self.watch(outer, side);
        } else if own.rate != other.rate {
            let child = self.adopt(outer, side);
            self.adopted.push(child as u32);
        } else {
            self.augment(outer, side);
        }
    }

    /// Lays a domino between two outer cells, and shifts every domino from there to both roots.
    fn augment(&mut self, cell: usize, side: Side) {
        self.dissolved.clear();
        for (mut outer, mut side) in [(cell, side), (self.board.next(cell, side), opposite(side))] {
            let mut shifted = Vec::new();
            while self.board.cells[outer].partner() != NOWHERE {
                let inner = self.board.next(outer, self.board.cells[outer].partner());
                let parent = self.board.cells[inner].parent();
                shifted.extend([(outer, side), (inner, parent)]);
                (outer, side) = (self.board.next(inner, parent), opposite(parent));
            }
            self.dissolve(outer);
            for (cell, partner) in shifted.into_iter().chain([(outer, side)]) {
                self.board.cells[cell].set_partner(partner);
            }
        }
        self.uncovered -= 2;
        self.work += self.dissolved.len();
        // Edges from other trees to the dissolved outer cells are being watched already.
        for index in 0..self.dissolved.len() {
            self.board.prefetch(self.dissolved.get(index + LOOKAHEAD).copied());
            let inner = self.dissolved[index] as usize;
            for side in [UP, DOWN, LEFT, RIGHT] {
                let next = self.board.next(inner, side);
                if self.board.cells[next].rate == OUTER {
                    self.watch(next, opposite(side));
                }
            }
        }
    }

    fn dissolve(&mut self, root: usize) {
        let mut outer = root;
        let mut done = self.dissolved.len();
        loop {
            self.board.cells[outer].set_rate(UNREACHED, self.events.now);
            for side in [UP, DOWN, LEFT, RIGHT] {
                let inner = self.board.next(outer, side);
                let cell = self.board.cells[inner];
                push_if(
                    &mut self.dissolved,
                    (cell.rate == INNER) & (cell.parent() == opposite(side)),
                    inner as u32,
                );
            }
            let Some(inner) = self.dissolved.get(done).map(|&inner| inner as usize) else { return };
            self.board.prefetch(self.dissolved.get(done + LOOKAHEAD / 2).copied());
            done += 1;
            self.board.cells[inner].set_rate(UNREACHED, self.events.now);
            outer = self.board.next(inner, self.board.cells[inner].partner());
        }
    }
}
