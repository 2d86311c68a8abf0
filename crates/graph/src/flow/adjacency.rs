//! Lays out the residual graph: both halves of every arc, grouped by the node that they leave.

use super::network::Network;

pub struct Adjacency {
    /// Node `v`'s halves are `first[v]..first[v + 1]`.
    pub first: Vec<u32>,
    /// Each arc's forward and backward half.
    pub halves: Vec<[u32; 2]>,
}

impl Adjacency {
    pub fn new(network: &Network) -> Self {
        let mut first = vec![0u32; network.supplies.len() + 2];
        for arc in &network.arcs {
            first[arc.tail as usize + 2] += 1;
            first[arc.head as usize + 2] += 1;
        }
        for node in 1..first.len() {
            first[node] += first[node - 1];
        }
        let mut take_next = |node: u32| {
            first[node as usize + 1] += 1;
            first[node as usize + 1] - 1
        };
        let halves =
            network.arcs.iter().map(|arc| [arc.tail, arc.head].map(&mut take_next)).collect();
        first.pop();
        Self { first, halves }
    }

    #[inline(always)]
    pub fn leaving(&self, node: usize) -> std::ops::Range<usize> {
        self.first[node] as usize..self.first[node + 1] as usize
    }
}
