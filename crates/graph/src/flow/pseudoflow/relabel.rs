//! The three ways in which labels rise: by one in a search for a merger, above a gap, and globally.

use super::forest::NONE;
use super::labels::CUT_OFF;
use super::residual::Half;
use super::state::{Pseudoflow, Schedule};
use crate::number::Number;

impl<N: Number> Pseudoflow<N> {
    /// Searches the nodes that share the root's label, depth first, for an arc to a lower label.
    /// Raises each one whose subtree has none.
    pub(super) fn find_merger(&mut self, root: usize) -> Option<(usize, Half)> {
        let nodes = &mut self.forest.nodes[..];
        let labels = &mut self.labels.of[..];
        let label = labels[root];
        let mut node = root;
        let mut raised = 0;
        let merger = 'search: loop {
            if let Some(half) = self.residual.take(node, |head| labels[head] < label) {
                break Some((node, half));
            }
            while labels.get(nodes[node].first_child as usize) != Some(&label) {
                (labels[node], raised) = (label + 1, raised + 1);
                self.residual.rewind(node);
                if node == root {
                    break 'search None;
                }
                let parent = nodes[node].link.half.head as usize;
                (nodes[parent].first_child, node) = (nodes[node].next_sibling, parent);
            }
            node = nodes[node].first_child as usize;
        };
        self.labels.count_raised(label, raised);
        self.schedule.work_left -= i64::from(raised) + i64::from(merger.is_some());
        merger
    }

    /// Gives up on a tree that can reach no deficit.
    pub(super) fn cut_off(&mut self, root: usize) {
        let nodes = &self.forest.nodes;
        let mut node = root;
        loop {
            self.labels.cut_off(node);
            let mut next = nodes[node].first_child;
            while next == NONE {
                let Some(parent) = self.forest.parent(node) else { return };
                if nodes[node].next_sibling != nodes[parent].first_child {
                    next = nodes[node].next_sibling;
                }
                node = parent;
            }
            node = next as usize;
        }
    }

    /// Makes every label as high as the invariant allows, by a search back from the deficits.
    pub(super) fn relabel_globally(&mut self) {
        let Self { residual, forest, labels, .. } = self;
        let mut queue: Vec<u32> = Vec::with_capacity(labels.of.len());
        for (node, (label, &units)) in (0..).zip(labels.of.iter_mut().zip(&residual.excess)) {
            *label = if units < N::ZERO { 0 } else { CUT_OFF };
            queue.extend((units < N::ZERO).then_some(node));
        }
        residual.with_entering(forest.links().map(|(node, link)| (node, link.half)), |entering| {
            let mut done = 0;
            while let Some(&node) = queue.get(done) {
                done += 1;
                entering.look_ahead(&queue[done..]);
                let label = labels.of[node as usize] + 1;
                for &Half { head: mut other, .. } in entering.of(node as usize) {
                    // A parent's label may be no higher than its child's.
                    while labels.of.get(other as usize) == Some(&CUT_OFF) {
                        labels.of[other as usize] = label;
                        queue.push(other);
                        other = forest.nodes[other as usize].link.half.head;
                    }
                }
            }
        });
        // The children that now share their parent's label go first.
        for (node, &label) in labels.of.iter().enumerate().filter(|&(_, &label)| label != CUT_OFF) {
            let link = forest.nodes[node].link;
            if labels.of.get(link.half.head as usize) == Some(&label) {
                forest.cut(node);
                forest.hang(node, link, true);
            }
        }
        labels.recount();
        self.enqueue_roots();
        self.schedule = Schedule::after(self.schedule.global_relabels + 1, self.labels.of.len());
    }
}
