//! The Hungarian method, with a tree growing from every uncovered cell of both colours at once.
//!
//! A tree's root and the cells of its colour are *outer*, and their partners are *inner*. As time
//! passes, outer potentials rise and inner ones fall. When the slack between an outer cell and a
//! neighbour runs out, one of two things happens:
//!
//! ```text
//! the neighbour is loose:   root ─ i═o ─ l═l     its domino joins the tree
//! the neighbour is outer:   root ─ i═o ─ root    the path between the roots gains a domino
//! ```
//!
//! Only those two trees are then felled, and their neighbours grow into the gap. All roots share
//! the greatest potential, so the layout is at all times the cheapest of its size.

use super::agenda::{Agenda, push_if};
use super::board::{Board, DOWN, INNER, LEFT, LOOSE, NOWHERE, OUTER, RIGHT, Side, UP};

struct Forest<'a> {
    board: &'a mut Board,
    /// Edges whose slack may have run out, each as a cell times 4 plus a side. Some are stale.
    agenda: Agenda,
    /// The inner cells of the trees being felled.
    felled: Vec<u32>,
    /// New outer cells whose edges are not yet watched.
    adopted: Vec<u32>,
    uncovered: usize,
}

/// Grows the forest until it can grow no more, and returns the time.
pub fn grow(board: &mut Board, progress: &mut dyn FnMut(usize)) -> i32 {
    let roots = board.stack_columns();
    let mut forest = Forest {
        board,
        agenda: Agenda::new(),
        felled: Vec::new(),
        adopted: Vec::new(),
        uncovered: roots.len(),
    };
    roots.into_iter().for_each(|root| forest.branch(root as usize));
    let (mut batch, mut reported) = (Vec::new(), usize::MAX);
    while forest.agenda.next_batch(&mut batch) {
        if std::mem::replace(&mut reported, forest.uncovered) != reported {
            progress(reported);
        }
        for &edge in &batch {
            forest.examine(edge as usize / 4, edge as u8 % 4);
        }
        // Branching only now shares a wide front among the trees, so each felling undoes less.
        for index in 0..forest.adopted.len() {
            let outer = forest.adopted[index] as usize;
            if forest.board.cells[outer].rate == OUTER {
                forest.branch(outer);
            }
        }
        forest.adopted.clear();
    }
    forest.agenda.now
}

impl Forest<'_> {
    /// Notes when the slack from an outer cell will run out, if it is shrinking.
    #[inline(always)]
    fn watch(&mut self, outer: usize, side: Side) {
        let (own, other) =
            (self.board.cells[outer], self.board.cells[self.board.next(outer, side)]);
        // Between two outer cells the slack is even, and shrinks twice as fast.
        let delay = own.slack(other, side, self.agenda.now) >> (other.rate & 1);
        self.agenda.add_if(other.rate >= LOOSE, delay, outer as u32 * 4 + u32::from(side));
    }

    /// Adds the domino on that side to the tree, and returns its outer cell.
    #[inline(always)]
    fn adopt(&mut self, outer: usize, side: Side) -> usize {
        let inner = self.board.next(outer, side);
        self.board.cells[inner].set_rate(INNER, self.agenda.now);
        self.board.cells[inner].parent = side ^ 1;
        let child = self.board.next(inner, self.board.cells[inner].partner);
        self.board.cells[child].set_rate(OUTER, self.agenda.now);
        child
    }

    /// Watches a new outer cell's edges. Dominoes straight on along the column that need no
    /// waiting are taken at once, since they are next in memory.
    #[inline(always)]
    fn branch(&mut self, mut outer: usize) {
        loop {
            let cell = self.board.cells[outer];
            self.watch(outer, LEFT);
            self.watch(outer, RIGHT);
            if cell.partner > DOWN {
                self.watch(outer, UP);
                return self.watch(outer, DOWN);
            }
            let onward = cell.partner ^ 1;
            let other = self.board.cells[self.board.next(outer, onward)];
            if (other.rate != LOOSE) | (cell.slack(other, onward, self.agenda.now) != 0) {
                return self.watch(outer, onward);
            }
            outer = self.adopt(outer, onward);
        }
    }

    #[inline(always)]
    fn examine(&mut self, cell: usize, side: Side) {
        let next = self.board.next(cell, side);
        let (own, other) = (self.board.cells[cell], self.board.cells[next]);
        let closing = own.rate + other.rate;
        if closing <= 0 {
            return;
        }
        let (outer, side) = if own.rate == OUTER { (cell, side) } else { (next, side ^ 1) };
        if own.slack(other, side, self.agenda.now) > 0 {
            self.watch(outer, side);
        } else if closing == 1 {
            let child = self.adopt(outer, side);
            self.adopted.push(child as u32);
        } else {
            self.augment(outer, side);
        }
    }

    /// Lays a domino between two outer cells, and shifts every domino from there to both roots.
    fn augment(&mut self, cell: usize, side: Side) {
        self.felled.clear();
        for (mut outer, mut side) in [(cell, side), (self.board.next(cell, side), side ^ 1)] {
            let mut shifted = Vec::new();
            while self.board.cells[outer].partner != NOWHERE {
                let inner = self.board.next(outer, self.board.cells[outer].partner);
                let parent = self.board.cells[inner].parent;
                shifted.extend([(outer, side), (inner, parent)]);
                (outer, side) = (self.board.next(inner, parent), parent ^ 1);
            }
            self.fell(outer);
            for (cell, partner) in shifted.into_iter().chain([(outer, side)]) {
                self.board.cells[cell].partner = partner;
            }
        }
        self.uncovered -= 2;
        // Edges from other trees to the felled outer cells are being watched already.
        for index in 0..self.felled.len() {
            let inner = self.felled[index] as usize;
            for side in [UP, DOWN, LEFT, RIGHT] {
                let next = self.board.next(inner, side);
                if self.board.cells[next].rate == OUTER {
                    self.watch(next, side ^ 1);
                }
            }
        }
    }

    fn fell(&mut self, root: usize) {
        let (mut outer, mut done) = (root, self.felled.len());
        loop {
            self.board.cells[outer].set_rate(LOOSE, self.agenda.now);
            for side in [UP, DOWN, LEFT, RIGHT] {
                let inner = self.board.next(outer, side);
                let cell = self.board.cells[inner];
                push_if(
                    &mut self.felled,
                    (cell.rate == INNER) & (cell.parent == side ^ 1),
                    inner as u32,
                );
            }
            let Some(inner) = self.felled.get(done).map(|&inner| inner as usize) else { return };
            done += 1;
            self.board.cells[inner].set_rate(LOOSE, self.agenda.now);
            outer = self.board.next(inner, self.board.cells[inner].partner);
        }
    }
}
