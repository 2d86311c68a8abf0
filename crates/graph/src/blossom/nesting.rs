//! Blossoms within blossoms. Each is an odd cycle of smaller ones, joined by tight edges.
//!
//! ```text
//!        B              nodes in one list:  a ─ b ─ c ─ d ─ e
//!      ╱ │ ╲                                    └── A ──┘
//!     a  A  e                               └────── B ──────┘
//!      ╱ │ ╲
//!     b  c  d
//! ```
//!
//! A blossom's nodes are a stretch of a linked list, so visiting them never descends the nesting. A
//! blossom takes the leader of its largest part. Closing or opening it then touches only the nodes
//! of the other parts, and on its way to the top a node is touched at most log n times.

use std::mem::take;

use super::cycles::{Cycle, Part, Span};
use super::indices::Link;
use super::state::{Label, Search};
use crate::number::Number;

impl<N: Number> Search<'_, N> {
    pub fn for_each_node(&mut self, blossom: u32, mut visit: impl FnMut(&mut Self, u32)) {
        let Span { first: mut node, last, .. } = self.nesting.span(blossom);
        loop {
            visit(self, node);
            if node == last {
                return;
            }
            node = self.nesting.next_node[node];
        }
    }

    /// The dual of an outermost blossom, unless it is a lone node.
    pub fn blossom_dual(&self, leader: u32) -> Option<N> {
        let slot = self.nesting.slot(self.outer[leader].blossom)?;
        Some(self.nesting.cycles[slot].dual - self.dual(leader) - self.dual(leader))
    }

    /// Makes one blossom of outermost ones, with the dual 0, and returns its leader.
    pub fn close(&mut self, parts: Vec<Part>) -> u32 {
        let largest =
            parts.iter().map(|&(part, _)| self.nesting.span(part)).max_by_key(|span| span.size);
        let leader = largest.expect("a ring has parts").leader;
        let level = self.dual(leader);
        let mut whole = Span { leader, size: 0, ..self.nesting.span(parts[0].0) };
        for &(part, _) in &parts {
            let span = self.nesting.span(part);
            let own_level = self.dual(span.leader);
            if let Some(slot) = self.nesting.slot(part) {
                self.nesting.cycles[slot].dual -= own_level + own_level;
            }
            if span.leader != leader {
                self.hand_over(part, leader, own_level - level);
            }
            if whole.size > 0 {
                self.nesting.next_node[whole.last] = span.first;
            }
            (whole.last, whole.size) = (span.last, whole.size + span.size);
        }
        self.outer[leader].blossom =
            self.nesting.add(Cycle { parts, span: whole, dual: level + level });
        leader
    }

    /// Undoes [`Self::close`], and returns the parts from the one with the base onwards. They are
    /// free, and matched in pairs round the cycle but for the first, which keeps the blossom's
    /// mate.
    pub fn open(&mut self, leader: u32) -> Vec<Part> {
        let blossom = self.outer[leader].blossom;
        let mate = self.outer[leader].mate;
        let slot = self.nesting.slot(blossom).expect("only a ring is opened");
        let mut parts = take(&mut self.nesting.cycles[slot].parts);
        self.nesting.vacant.push(slot);
        self.relabel(leader, Label::Free);
        for &(part, _) in &parts {
            let own_leader = self.nesting.span(part).leader;
            let own_level = self.dual(own_leader);
            if let Some(slot) = self.nesting.slot(part) {
                self.nesting.cycles[slot].dual += own_level + own_level;
            }
            if own_leader != leader {
                self.hand_over(part, own_leader, -self.nodes[own_leader].offset);
                let node = &mut self.nodes[own_leader];
                (node.label, node.intercept) = (Label::Free, own_level);
            }
            self.outer[own_leader].blossom = part;
        }
        let base = self.position(&parts, mate.from);
        parts.rotate_left(base);
        self.set_mate(mate);
        for &(_, link) in parts.iter().skip(1).step_by(2) {
            self.set_mate(link);
            self.set_mate(link.reversed());
        }
        parts
    }

    /// Which of the outermost blossoms `parts` holds the node.
    pub fn position(&self, parts: &[Part], node: u32) -> usize {
        let blossom = self.outer[self.leader(node)].blossom;
        parts.iter().position(|&(part, _)| part == blossom).expect("the node is in the ring")
    }

    pub fn set_mate(&mut self, link: Link) {
        let leader = self.leader(link.from);
        self.outer[leader].mate = link;
    }

    fn hand_over(&mut self, blossom: u32, leader: u32, shift: N) {
        self.for_each_node(blossom, |search, node| {
            search.nodes[node].leader = leader;
            search.nodes[node].offset += shift;
        });
    }
}
