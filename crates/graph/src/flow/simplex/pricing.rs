//! Chooses the entering arc, by block search with a candidate list.
//!
//! Most arcs of a dense network never carry flow, so only a working set is searched, a block at a
//! time. It starts as the cheapest arcs. When it has nothing left to offer, one pass over the whole
//! network adds the most eligible arcs, or shows that the flow is optimal.

use super::tree::Tree;
use crate::flow::network::{Arc, Network};
use crate::number::Number;

/// The size of the first working set, which makes dense networks twice as fast as all arcs would.
const FIRST_ARCS_PER_NODE: usize = 10;
/// A pass admits about this many for each arc in the set. Fewer would need more passes.
const ADMITTED_PER_ARC: u64 = 3;
const CANDIDATE_LIST: usize = 16;
/// Arcs are shuffled in runs of this many, which share cache lines.
const RUN: usize = 8;
const COST_SAMPLES: usize = 4096;

/// An arc, turned to point the way in which it has residual capacity. Tree arcs have a reduced cost
/// of 0, so they are never chosen, whichever way they point.
#[derive(Clone, Copy)]
struct WorkingArc<N> {
    from: u32,
    to: u32,
    cost: N,
}

impl<N: Number> WorkingArc<N> {
    fn reduced_cost(&self, potentials: &[N]) -> N {
        self.cost + potentials[self.from as usize] - potentials[self.to as usize]
    }
}

pub struct Pricing<'a, N> {
    pub capacities: Vec<N>,
    /// Each working arc's index in the network.
    pub origins: Vec<u32>,
    pub work: u64,
    network: &'a Network,
    arcs: Vec<WorkingArc<N>>,
    full: Vec<bool>,
    admitted: Vec<bool>,
    /// The best runners-up of earlier blocks, with their last reduced costs.
    candidate_list: Vec<(N, u32)>,
    cursor: usize,
    block: usize,
}

impl<'a, N: Number> Pricing<'a, N> {
    /// Only the uncapped arcs are in the set.
    pub fn new(network: &'a Network, tree: &Tree<N>, flow_bound: N) -> Self {
        let mut pricing = Self {
            capacities: Vec::new(),
            origins: Vec::new(),
            work: 0,
            network,
            arcs: Vec::new(),
            full: Vec::new(),
            admitted: vec![false; network.arcs.len()],
            candidate_list: Vec::new(),
            cursor: 0,
            block: 0,
        };
        network.uncapped.iter().for_each(|&arc| pricing.admit(arc, flow_bound, tree));
        pricing
    }

    pub fn admit_cheapest(&mut self, tree: &Tree<N>) {
        let limit = first_cost_limit(self.network);
        self.admit_all(tree, |arc| arc.cost <= limit);
    }

    fn admit(&mut self, index: u32, capacity: N, tree: &Tree<N>) {
        let Arc { tail, head, cost, .. } = self.network.arcs[index as usize];
        let [from, to] = [tail, head].map(|node| tree.numbers[node as usize]);
        self.admitted[index as usize] = true;
        self.arcs.push(WorkingArc { from, to, cost: N::narrow(cost.into()) });
        self.full.push(false);
        self.capacities.push(capacity);
        self.origins.push(index);
    }

    fn admit_all(&mut self, tree: &Tree<N>, wanted: impl Fn(&Arc) -> bool) -> bool {
        let arcs = (0..).zip(&self.network.arcs);
        self.admit_listed(tree, arcs.filter(|(_, arc)| wanted(arc)).map(|(index, _)| index))
    }

    /// Says whether any is new.
    pub fn admit_listed(&mut self, tree: &Tree<N>, arcs: impl Iterator<Item = u32>) -> bool {
        let chosen: Vec<u32> = arcs.filter(|&index| !self.admitted[index as usize]).collect();
        self.work += self.network.arcs.len() as u64;
        self.arcs.reserve(chosen.len());
        self.capacities.reserve(chosen.len());
        self.origins.reserve(chosen.len());
        // Neighbours in a file are often neighbours in the network; a block should see all parts.
        let stride = chosen.len().div_ceil(RUN).isqrt();
        for offset in 0..stride {
            for &index in chosen.chunks(RUN).skip(offset).step_by(stride).flatten() {
                let capacity = self.network.arcs[index as usize].capacity;
                self.admit(index, N::narrow(capacity.into()), tree);
            }
        }
        self.block = (self.arcs.len().isqrt() / 2).max(10);
        !chosen.is_empty()
    }

    /// Admits eligible arcs, if there are any. Of very many it takes only the best.
    #[cold]
    fn admit_eligible(&mut self, tree: &Tree<N>) -> bool {
        let potentials = tree.original_potentials();
        let reduced = |arc: &Arc| {
            N::narrow(arc.cost.into()) + potentials[arc.tail as usize]
                - potentials[arc.head as usize]
        };
        let wanted = ADMITTED_PER_ARC * self.arcs.len() as u64;
        let limit = sampled_limit(self.network, wanted, reduced).min(-N::ONE);
        // Full arcs of the set look eligible too, and may be all that is within the limit.
        self.admit_all(tree, |arc| reduced(arc) <= limit)
            || limit < -N::ONE && self.admit_all(tree, |arc| reduced(arc) < N::ZERO)
    }

    pub fn next_entering(&mut self, tree: &Tree<N>) -> Option<usize> {
        let potentials = &tree.potentials[..];
        self.candidate_list.retain_mut(|(cost, index)| {
            *cost = self.arcs[*index as usize].reduced_cost(potentials);
            *cost < N::ZERO
        });
        let mut unseen = self.arcs.len();
        loop {
            unseen = unseen.saturating_sub(self.scan_block(potentials));
            if let Some(best) =
                (0..self.candidate_list.len()).min_by_key(|&place| self.candidate_list[place].0)
            {
                return Some(self.candidate_list.swap_remove(best).1 as usize);
            }
            if unseen == 0 {
                if !self.admit_eligible(tree) {
                    return None;
                }
                unseen = self.arcs.len();
            }
        }
    }

    /// Offers the next block to the candidate list, and says how long it was.
    fn scan_block(&mut self, potentials: &[N]) -> usize {
        let start = if self.cursor < self.arcs.len() { self.cursor } else { 0 };
        self.cursor = self.arcs.len().min(start + self.block);
        let worst = |list: &[(N, u32)]| {
            if list.len() < CANDIDATE_LIST {
                (N::ZERO, list.len())
            } else {
                list.iter()
                    .map(|entry| entry.0)
                    .zip(0..)
                    .max_by_key(|entry| entry.0)
                    .expect("it is full")
            }
        };
        let (mut threshold, mut place) = worst(&self.candidate_list);
        for (index, arc) in (start as u32..).zip(&self.arcs[start..self.cursor]) {
            let cost = arc.reduced_cost(potentials);
            if cost < threshold {
                match self.candidate_list.get_mut(place) {
                    Some(entry) => *entry = (cost, index),
                    None => self.candidate_list.push((cost, index)),
                }
                (threshold, place) = worst(&self.candidate_list);
            }
        }
        self.work += (self.cursor - start) as u64;
        self.cursor - start
    }

    /// The ends of a working arc, in the direction in which it has residual capacity, and its
    /// reduced cost.
    pub fn residual(&self, index: usize, potentials: &[N]) -> (usize, usize, N) {
        let arc = self.arcs[index];
        (arc.from as usize, arc.to as usize, arc.reduced_cost(potentials))
    }

    pub fn is_full(&self, index: usize) -> bool {
        self.full[index]
    }

    /// Puts an arc at its upper bound, or at its lower.
    pub fn set_full(&mut self, index: usize, full: bool) {
        if std::mem::replace(&mut self.full[index], full) != full {
            let WorkingArc { from, to, cost } = self.arcs[index];
            self.arcs[index] = WorkingArc { from: to, to: from, cost: -cost };
        }
    }

    /// Puts flow on an empty arc outside the tree. Such an arc must be at a bound, so any residual
    /// capacity that is left becomes an arc of its own.
    pub fn fill(&mut self, index: usize, flow: N) {
        let residual = std::mem::replace(&mut self.capacities[index], flow) - flow;
        if residual > N::ZERO {
            self.arcs.push(self.arcs[index]);
            self.full.push(false);
            self.capacities.push(residual);
            self.origins.push(self.origins[index]);
        }
        self.set_full(index, true);
    }

    pub fn renumber(&mut self, numbers: &[u32]) {
        for arc in &mut self.arcs {
            (arc.from, arc.to) = (numbers[arc.from as usize], numbers[arc.to as usize]);
        }
    }

    pub fn saturated(&self) -> impl Iterator<Item = (u32, i128)> {
        let full = (0..self.full.len()).filter(|&index| self.full[index]);
        full.map(|index| (self.origins[index], self.capacities[index].into()))
    }
}

fn first_cost_limit(network: &Network) -> i64 {
    let arcs = &network.arcs;
    let wanted = FIRST_ARCS_PER_NODE * network.supplies.len();
    if arcs.len() <= 2 * wanted {
        return i64::MAX;
    }
    sampled_limit(network, wanted as u64, |arc| arc.cost)
}

/// A key that about `wanted` arcs do not exceed.
fn sampled_limit<N: Number>(network: &Network, wanted: u64, key: impl Fn(&Arc) -> N) -> N {
    if wanted >= network.arcs.len() as u64 {
        return N::MAX;
    }
    let step = network.arcs.len().div_ceil(COST_SAMPLES) | 1;
    let mut keys: Vec<N> = network.arcs.iter().step_by(step).map(key).collect();
    let place = keys.len() as u64 * wanted / network.arcs.len() as u64;
    *keys.select_nth_unstable(place as usize).1
}
