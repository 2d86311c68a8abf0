//! Each node's edges, side by side in memory.

use crate::groups::{Counts, Places};
use crate::number::Number;

pub struct Adjacency<N> {
    places: Places,
    neighbours: Vec<u32>,
    /// Doubled, which keeps every dual an integer.
    weights: Vec<N>,
}

impl<N: Number> Adjacency<N> {
    /// Leaves out loops and edges that weigh nothing or less, since no matching needs one.
    pub fn new<I: Iterator<Item = ([u32; 2], i128)>>(nodes: usize, edges: impl Fn() -> I) -> Self {
        let useful = || edges().filter(|&([a, b], weight)| a != b && weight > 0);
        let mut degrees = Counts::new(nodes);
        useful().for_each(|(ends, _)| ends.into_iter().for_each(|end| degrees.add(end as usize)));
        let (mut places, arcs) = degrees.into_places();
        let mut neighbours = vec![0; arcs];
        let mut weights = vec![N::ZERO; arcs];
        useful().for_each(|([a, b], weight)| {
            for (from, to) in [(a, b), (b, a)] {
                let arc = places.take(from as usize) as usize;
                (neighbours[arc], weights[arc]) = (to, N::narrow(2 * weight));
            }
        });
        Self { places, neighbours, weights }
    }

    pub fn nodes(&self) -> u32 {
        self.places.first().len() as u32 - 1
    }

    /// Each neighbour, with twice the weight of the edge to it.
    pub fn of(&self, node: u32) -> impl Iterator<Item = (u32, N)> {
        let arcs = self.places.of(node as usize);
        self.neighbours[arcs.clone()].iter().copied().zip(self.weights[arcs].iter().copied())
    }
}
