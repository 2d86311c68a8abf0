//! Moves excess up the trees.
//!
//! Many small excesses that each climb the same long path would take quadratic time, as they do in
//! Cherkassky and Goldberg's AK family. So the steps have a budget. An excess that runs out of it
//! waits where it is, and all that wait climb together later.

use super::state::Pseudoflow;
use crate::number::Number;

/// The steps that each merger adds to the budget. Most networks need under 20, and take up to twice
/// as long if their excess waits.
const STEPS_PER_MERGER: usize = 64;

impl<N: Number> Pseudoflow<N> {
    /// Sends a former root's excess towards its new root.
    pub(super) fn push_from(&mut self, mut node: usize) {
        self.delays.steps_left += STEPS_PER_MERGER;
        while let Some(parent) = self.push(node) {
            node = parent;
            self.delays.steps_left -= 1;
            if self.delays.steps_left == 0 {
                return self.delays.waiting.push(node as u32);
            }
        }
    }

    /// Sends all the waiting excess to the roots, with one push over each arc on its way.
    pub(super) fn finish_pushes(&mut self) {
        let mut parents_first = Vec::new();
        for start in self.delays.waiting.drain(..) {
            let listed = parents_first.len();
            let mut node = start as usize;
            while let Some(parent) = self.forest.parent(node)
                && !std::mem::replace(&mut self.delays.is_listed[node], true)
            {
                parents_first.push(node);
                node = parent;
            }
            parents_first[listed..].reverse();
        }
        for node in parents_first.into_iter().rev() {
            self.delays.is_listed[node] = false;
            self.push(node);
        }
    }

    /// Sends a node's excess to its parent. An arc that cannot take it all leaves the forest, and
    /// the rest stays below it. Returns the parent if that has a new excess to pass on.
    #[inline(always)]
    fn push(&mut self, node: usize) -> Option<usize> {
        let link = &mut self.forest.nodes[node].link;
        let excess = &mut self.residual.excess;
        let parent = link.half.head as usize;
        let units = excess[node].min(link.up);
        let before = excess[parent];
        link.up -= units;
        link.down += units;
        excess[node] -= units;
        excess[parent] += units;
        if excess[node] > N::ZERO {
            self.residual.insert(parent, link.half.twin(node));
            self.forest.cut(node);
            self.labels.enqueue(node);
        }
        if self.forest.parent(parent).is_some() {
            return (before == N::ZERO && units > N::ZERO).then_some(parent);
        }
        if before < N::ZERO {
            self.schedule.count_advance();
        }
        if before <= N::ZERO && before + units > N::ZERO {
            self.labels.enqueue(parent);
        }
        None
    }
}
