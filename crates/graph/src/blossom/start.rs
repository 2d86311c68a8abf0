//! The start: feasible duals, and a matching of tight edges. Each node that is left unmatched with
//! a dual above 0 becomes the root of a tree.
//!
//! A greedy pass comes first. Then the search runs once as if each edge of an odd cycle could be
//! half matched, after Applegate and Cook (1993). A tree then stops at its first odd cycle, so
//! nothing nests. The real search has only those cycles left to repair. The greedy pass gains up to
//! 1.6 times, and the fractional matching over ten times where nearly all edges tie.

use super::adjacency::Adjacency;
use super::cycles::Nesting;
use super::indices::{Link, NONE, Table};
use super::radix_heap::RadixHeap;
use super::state::{Label, Node, Outer, Search};
use crate::control::Cancelled;
use crate::number::Number;

fn greedy<N: Number>(graph: &Adjacency<N>) -> (Table<N>, Table<u32>) {
    let heaviest = |node| graph.of(node).map(|(_, weight)| weight >> 1).max().unwrap_or(N::ZERO);
    let mut duals = Table((0..graph.nodes()).map(heaviest).collect());
    let mut mates = Table(vec![NONE; graph.nodes() as usize]);
    for node in 0..graph.nodes() {
        if mates[node] != NONE {
            continue;
        }
        // Lower the dual until an edge is tight, and take that edge if its other end is unmatched.
        let mut least = N::ZERO;
        let mut mate = NONE;
        for (other, weight) in graph.of(node) {
            let needed = weight - duals[other];
            if needed > least || needed == least && mate == NONE {
                (least, mate) = (needed, if mates[other] == NONE { other } else { NONE });
            }
        }
        duals[node] = least;
        if mate != NONE {
            (mates[node], mates[mate]) = (mate, node);
        }
    }
    (duals, mates)
}

impl<'a, N: Number> Search<'a, N> {
    pub fn start(graph: &'a Adjacency<N>) -> Result<Self, Cancelled> {
        let (duals, mates) = greedy(graph);
        let node = |node| Node {
            leader: node,
            offset: N::ZERO,
            label: Label::Free,
            intercept: duals[node],
            event_time: N::MAX,
            awaits_scan: false,
        };
        let outer = |node| {
            let mate = Link { from: node, to: mates[node] };
            Outer { blossom: node, mate, parent: mate, tree: NONE, is_marked: false }
        };
        let mut search = Self {
            graph,
            now: N::ZERO,
            nodes: Table((0..graph.nodes()).map(node).collect()),
            outer: Table((0..graph.nodes()).map(outer).collect()),
            nesting: Nesting::new(graph.nodes()),
            trees: Table(Vec::new()),
            trees_left: 0,
            allows_halves: true,
            events: RadixHeap::new(),
            to_scan: Vec::new(),
        };
        search.start_trees();
        search.run()?;
        for node in 0..graph.nodes() {
            if search.leader(node) == node && search.blossom_dual(node).is_some() {
                search.open(node);
            }
        }
        search.allows_halves = false;
        search.start_trees();
        Ok(search)
    }

    /// There are no trees and no cycles yet.
    fn start_trees(&mut self) {
        for root in 0..self.graph.nodes() {
            if self.outer[root].mate.to == NONE && self.dual(root) > N::ZERO {
                // Tight edges pass a root's parity down its tree. If all roots are even, then so is
                // the slack between two even nodes, and they meet at an integer time.
                let half = (self.dual(root) + N::ONE) >> 1;
                self.nodes[root].intercept = half + half;
                self.start_tree(root);
            }
        }
    }
}
