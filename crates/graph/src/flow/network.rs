//! All that an engine sees: a flow problem in flat arrays, with no lower bounds.

use crate::control::Cancelled;
use crate::number::Number;

/// Keeps both halves of every arc, and a few artificial ones, within `u32`.
pub const MAX_ITEMS: usize = 1 << 30;

#[derive(Clone, Copy)]
pub struct Arc {
    pub tail: u32,
    pub head: u32,
    pub cost: i64,
    /// 0 for an arc that is listed as uncapped.
    pub capacity: u64,
}

impl Arc {
    pub fn reduced_cost(&self, potentials: &[i128]) -> i128 {
        i128::from(self.cost) + potentials[self.tail as usize] - potentials[self.head as usize]
    }
}

pub struct Network {
    pub supplies: Vec<i128>,
    pub arcs: Vec<Arc>,
    pub uncapped: Vec<u32>,
}

pub struct Solution {
    /// Only the arcs that carry something. One may be listed in two parts.
    pub flows: Vec<(u32, i128)>,
    pub potentials: Vec<i128>,
}

/// A feasible flow and a forest, from which network simplex can go on.
pub struct Basis {
    /// The arcs that may well matter, with their flows. The others carry nothing.
    pub arcs: Vec<(u32, i128)>,
    /// Every node, after its parent, with the arc by which it can send more to that. A root has
    /// none.
    pub branches: Vec<(u32, Option<u32>)>,
}

/// A set of nodes that no more flow can leave, or enter, and what is left over in it.
pub struct StuckSet {
    pub inside: Vec<bool>,
    pub excess: i128,
}

/// Why a network has no solution.
pub enum Failure {
    Infeasible(StuckSet),
    Unbounded,
    OutOfRange,
    Cancelled,
}

impl From<Cancelled> for Failure {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Why an engine stopped short.
#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    Infeasible,
    /// The other engine finished first.
    Overtaken,
    /// It needs wider numbers.
    Overflow,
    Cancelled,
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// The magnitudes that decide how wide an engine's numbers must be.
#[derive(Clone, Copy)]
pub struct Magnitudes {
    pub largest_cost: i128,
    pub largest_capacity: i128,
    /// More than all supplies and capacities together. No arc needs to carry as much unless the
    /// problem is unbounded, so it stands in for no cap.
    pub flow_bound: i128,
}

impl Network {
    /// Every arc's capacity, with `no_cap` for the uncapped ones.
    pub fn capacities<N: Number>(&self, no_cap: i128) -> Vec<N> {
        let mut all: Vec<N> = self.arcs.iter().map(|arc| N::narrow(arc.capacity.into())).collect();
        self.uncapped.iter().for_each(|&arc| all[arc as usize] = N::narrow(no_cap));
        all
    }

    pub fn magnitudes(&self) -> Magnitudes {
        let supplied: i128 = self.supplies.iter().filter(|&&units| units > 0).sum();
        let mut cost = 0;
        let mut capacity = 0;
        let mut flow_bound = supplied + 1;
        for arc in &self.arcs {
            cost = arc.cost.unsigned_abs().max(cost);
            capacity = arc.capacity.max(capacity);
            flow_bound += i128::from(arc.capacity);
        }
        Magnitudes { largest_cost: cost.into(), largest_capacity: capacity.into(), flow_bound }
    }
}
