//! Lays out the residual graph: both halves of every arc, grouped by the node that they leave.

use super::network::Network;
use crate::groups::{Counts, Places};

pub struct Adjacency {
    pub places: Places,
    /// Each arc's forward and backward half.
    pub halves: Vec<[u32; 2]>,
}

impl Adjacency {
    pub fn new(network: &Network) -> Self {
        let ends = network.arcs.iter().map(|arc| [arc.tail as usize, arc.head as usize]);
        let mut degrees = Counts::new(network.supplies.len());
        ends.clone().flatten().for_each(|node| degrees.add(node));
        let (mut places, _) = degrees.into_places();
        let halves = ends.map(|ends| ends.map(|node| places.take(node))).collect();
        Self { places, halves }
    }

    #[inline(always)]
    pub fn leaving(&self, node: usize) -> std::ops::Range<usize> {
        self.places.of(node)
    }
}
