//! The residual network, with a price and an excess at each node.

use std::collections::VecDeque;

use crate::flow::adjacency::Adjacency;
use crate::flow::network::{Magnitudes, Network, Stop};
use crate::number::Number;

/// One direction of an arc. The searches wait on memory, so it has its own width `S`, as narrow as
/// will do.
#[derive(Clone, Copy)]
pub struct Half<S> {
    pub head: u32,
    pub cost: S,
    /// The residual capacity.
    pub room: S,
    /// A copy of the twin's room, which saves a look at the twin.
    pub twin_room: S,
}

pub struct Scaling<N, S> {
    pub adjacency: Adjacency,
    pub halves: Vec<Half<S>>,
    pub twins: Vec<u32>,
    pub prices: Vec<N>,
    pub excess: Vec<N>,
    /// No half before this one is admissible.
    pub current: Vec<u32>,
    pub active: VecDeque<u32>,
    pub scale: N,
    /// A power of two, because dividing by it is the inner loop of a price update.
    pub epsilon: N,
}

#[inline(always)]
pub fn convert<A: Number, B: Number>(value: A) -> B {
    B::narrow(value.into())
}

impl<N: Number, S: Number> Scaling<N, S> {
    pub fn new(network: &Network, magnitudes: Magnitudes) -> Self {
        let adjacency = Adjacency::new(network);
        let blank = Half { head: 0, cost: S::ZERO, room: S::ZERO, twin_room: S::ZERO };
        let mut halves = vec![blank; 2 * network.arcs.len()];
        let mut twins = vec![0; halves.len()];
        let arcs = network.arcs.iter().zip(network.capacities::<S>(magnitudes.flow_bound));
        for ((arc, capacity), &[forth, back]) in arcs.zip(&adjacency.halves) {
            let cost: S = convert(arc.cost);
            // No price affects a loop, so it is settled here and the search passes it over.
            let flow = if arc.tail == arc.head && cost < S::ZERO { capacity } else { S::ZERO };
            let room = capacity - flow;
            halves[forth as usize] = Half { head: arc.head, cost, room, twin_room: flow };
            halves[back as usize] =
                Half { head: arc.tail, cost: -cost, room: flow, twin_room: room };
            (twins[forth as usize], twins[back as usize]) = (back, forth);
        }
        let scale = network.supplies.len() as i128 + 1;
        Self {
            current: adjacency.places.first().to_vec(),
            adjacency,
            halves,
            twins,
            prices: vec![N::ZERO; network.supplies.len()],
            excess: network.supplies.iter().map(|&units| N::narrow(units)).collect(),
            active: VecDeque::new(),
            scale: N::narrow(scale),
            epsilon: N::narrow(1 << (magnitudes.largest_cost * scale).max(1).ilog2()),
        }
    }

    /// The arcs that carry something.
    pub fn flows(&self) -> Vec<(u32, i128)> {
        let carried = |&[_, back]: &[u32; 2]| self.halves[back as usize].room.into();
        let flows = (0..).zip(self.adjacency.halves.iter().map(carried));
        flows.filter(|&(_, units)| units != 0).collect()
    }

    /// Prices only ever fall, so this is the one place where they could overflow.
    #[inline(always)]
    pub fn lower_price(&mut self, node: usize, amount: N) -> Result<(), Stop> {
        self.prices[node] -= amount;
        if self.prices[node] < -(N::MAX >> 2) { Err(Stop::Overflow) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn reduced_cost(&self, tail: usize, half: &Half<S>) -> N {
        self.scale * convert(half.cost) + self.prices[tail] - self.prices[half.head as usize]
    }
}
