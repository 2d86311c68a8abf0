//! Goldberg and Tarjan's cost scaling.
//!
//! A flow is ε-optimal if no arc with room has a reduced cost below -ε. Each phase divides ε and
//! restores that by push and relabel. Costs are multiplied by n + 1, so ε = 1 is optimal.

mod prices;
mod refine;

use std::collections::VecDeque;

use super::adjacency::Adjacency;
use super::network::{Extent, Network, Solution, Stop};
use crate::number::Number;

/// Each phase divides ε by two to this power.
const PHASE_BITS: u32 = 4;

/// The searches wait on memory, so a half is stored in its own width `S`, as narrow as will do.
#[derive(Clone, Copy)]
struct Half<S> {
    head: u32,
    cost: S,
    room: S,
    /// A copy of the twin's room, which saves a look at the twin.
    twin_room: S,
}

struct Scaling<N, S> {
    adjacency: Adjacency,
    halves: Vec<Half<S>>,
    twins: Vec<u32>,
    prices: Vec<N>,
    excess: Vec<N>,
    /// No half before this one is admissible.
    current: Vec<u32>,
    active: VecDeque<u32>,
    scale: N,
    /// A power of two, because dividing by it is the inner loop of a price update.
    epsilon: N,
}

/// `None` if prices might pass 128 bits.
pub fn solve(network: &Network, extent: Extent) -> Option<Result<Solution, Stop>> {
    // A phase lowers a price by O(n ε), and a node's excess is at most all that its arcs can bring.
    let scale = network.supplies.len() as i128 + 1;
    let price = (32 * scale * scale).checked_mul(extent.largest_cost + 1)?;
    let excess = extent.ample.checked_mul(network.uncapped.len() as i128 + 2)?;
    let room = if network.uncapped.is_empty() { extent.largest_capacity } else { extent.ample };
    Some(match (i64::holds(price.max(excess)), i32::holds(room.max(extent.largest_cost))) {
        (true, true) => Scaling::<i64, i32>::new(network, extent).run(),
        (true, false) => Scaling::<i64, i64>::new(network, extent).run(),
        (false, _) => Scaling::<i128, i128>::new(network, extent).run(),
    })
}

#[inline(always)]
fn convert<A: Number, B: Number>(value: A) -> B {
    B::narrow(value.into())
}

impl<N: Number, S: Number> Scaling<N, S> {
    fn new(network: &Network, extent: Extent) -> Self {
        let adjacency = Adjacency::new(network);
        let blank = Half { head: 0, cost: S::ZERO, room: S::ZERO, twin_room: S::ZERO };
        let mut halves = vec![blank; 2 * network.arcs.len()];
        let mut twins = vec![0; halves.len()];
        let arcs = network.arcs.iter().zip(network.capacities::<S>(extent.ample));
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
            current: adjacency.first.clone(),
            adjacency,
            halves,
            twins,
            prices: vec![N::ZERO; network.supplies.len()],
            excess: network.supplies.iter().map(|&units| N::narrow(units)).collect(),
            active: VecDeque::new(),
            scale: N::narrow(scale),
            epsilon: N::narrow(1 << (extent.largest_cost * scale).max(1).ilog2()),
        }
    }

    fn run(mut self) -> Result<Solution, Stop> {
        let potentials = loop {
            self.epsilon = N::ONE.max(self.epsilon >> PHASE_BITS);
            self.refine()?;
            if self.epsilon == N::ONE {
                break self.exact_potentials();
            }
            if self.epsilon < self.scale
                && let Some(potentials) = self.guess_potentials()
            {
                break potentials;
            }
        };
        let carried = |&[_, back]: &[u32; 2]| self.halves[back as usize].room.into();
        let flows = (0..).zip(self.adjacency.halves.iter().map(carried));
        Ok(Solution { flows: flows.filter(|&(_, units)| units != 0).collect(), potentials })
    }

    #[inline(always)]
    fn reduced_cost(&self, tail: usize, half: &Half<S>) -> N {
        self.scale * convert(half.cost) + self.prices[tail] - self.prices[half.head as usize]
    }
}
