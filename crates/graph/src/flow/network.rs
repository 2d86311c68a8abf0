//! A flow problem in flat arrays with no lower bounds, and the choice of engine and number width.

use petgraph::visit::{EdgeIndexable, EdgeRef, NodeIndexable};

use super::{Engine, Flow, FlowEdge, FlowError, FlowGraph, max_flow, scaling, simplex};
use crate::number::Number;

/// Keeps both halves of every arc, and a few artificial ones, within `u32`.
pub const MAX_ITEMS: usize = 1 << 30;

/// Up to this many nodes, network simplex is quick whatever the shape.
const FEW_NODES: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Arc {
    pub tail: u32,
    pub head: u32,
    pub cost: i64,
    /// Meaningless for an arc that is listed as uncapped.
    pub capacity: u64,
}

pub struct Network {
    pub supplies: Vec<i128>,
    pub arcs: Vec<Arc>,
    pub uncapped: Vec<u32>,
}

pub struct Solution {
    /// Only the arcs that carry something.
    pub flows: Vec<(u32, i128)>,
    pub potentials: Vec<i128>,
}

pub enum Failure {
    /// Marks a set of nodes that cannot get rid of its supply.
    Infeasible(Vec<bool>),
    Unbounded,
    OutOfRange,
}

/// Why an engine stopped short.
pub enum Stop {
    Infeasible,
    OutOfPatience,
}

/// The magnitudes that decide how wide an engine's numbers must be.
#[derive(Clone, Copy)]
pub struct Extent {
    pub largest_cost: i128,
    pub largest_capacity: i128,
    /// More than any arc needs to carry unless the problem is unbounded. It stands in for no cap.
    pub ample: i128,
}

impl Network {
    pub fn capacities<N: Number>(&self, ample: i128) -> Vec<N> {
        let mut all: Vec<N> = self.arcs.iter().map(|arc| N::narrow(arc.capacity.into())).collect();
        self.uncapped.iter().for_each(|&arc| all[arc as usize] = N::narrow(ample));
        all
    }

    fn extent(&self) -> Extent {
        let supplied: i128 = self.supplies.iter().filter(|&&units| units > 0).sum();
        let (mut cost, mut capacity, mut ample) = (0, 0, supplied + 1);
        for arc in &self.arcs {
            cost = arc.cost.unsigned_abs().max(cost);
            capacity = arc.capacity.max(capacity);
            ample += i128::from(arc.capacity);
        }
        Extent { largest_cost: cost.into(), largest_capacity: capacity.into(), ample }
    }

    pub fn solve(&self, engine: Engine) -> Result<Solution, Failure> {
        let extent = self.extent();
        let by_simplex = |patience| simplex::solve(self, extent, patience);
        let outcome = match engine {
            Engine::NetworkSimplex => by_simplex(u64::MAX),
            Engine::CostScaling => scaling::solve(self, extent).ok_or(Failure::OutOfRange)?,
            Engine::Auto => {
                let tried = if self.is_long() {
                    Err(Stop::OutOfPatience)
                } else {
                    by_simplex(self.patience())
                };
                match tried {
                    Err(Stop::OutOfPatience) => {
                        scaling::solve(self, extent).unwrap_or_else(|| by_simplex(u64::MAX))
                    }
                    finished => finished,
                }
            }
        };
        let solution = outcome.map_err(|_| Failure::Infeasible(max_flow::overfull_set(self)))?;
        // If an optimum exists, one leaves room on every uncapped arc, and all optimal potentials
        // must agree with that one.
        let wants_more = |&arc: &u32| {
            let Arc { tail, head, cost, .. } = self.arcs[arc as usize];
            let gain = solution.potentials[head as usize] - solution.potentials[tail as usize];
            gain > cost.into()
        };
        if self.uncapped.iter().any(wants_more) { Err(Failure::Unbounded) } else { Ok(solution) }
    }

    /// Several times the simplex steps that ordinary networks need.
    fn patience(&self) -> u64 {
        let log = u64::from((self.supplies.len() + 16).ilog2());
        4 * (self.supplies.len() + self.arcs.len() + 64) as u64 * log * log
    }

    /// Whether the network is large and has far-apart nodes, as grids and paths do. Its simplex
    /// trees would then be deep, and pivots slow.
    fn is_long(&self) -> bool {
        let nodes = self.supplies.len();
        if nodes <= FEW_NODES || self.arcs.len() > 16 * nodes {
            return false;
        }
        // Each pass over the arcs finds the nodes one step further out.
        let mut distance = vec![u8::MAX; nodes];
        distance[self.arcs.get(self.arcs.len() / 2).map_or(0, |arc| arc.tail as usize)] = 0;
        (0..2 * nodes.ilog2() as u8).all(|level| {
            let mut grew = false;
            for arc in &self.arcs {
                let (tail, head) = (arc.tail as usize, arc.head as usize);
                if (distance[tail].min(distance[head]) == level)
                    & (distance[tail].max(distance[head]) == u8::MAX)
                {
                    let new = if distance[tail] == level { head } else { tail };
                    distance[new] = level + 1;
                    grew = true;
                }
            }
            grew
        })
    }
}

/// A graph's network, with what is needed to state a solution in the graph's own terms.
pub struct Conversion {
    pub network: Network,
    edge_indices: Vec<u32>,
    edge_bound: usize,
    lower_bounds: Vec<(u32, i64)>,
}

impl Conversion {
    /// The supplies are only those that the lower bounds cause.
    pub fn new<G: FlowGraph>(
        graph: G,
        mut terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    ) -> Result<Self, FlowError<G::NodeId>> {
        let edge_bound = graph.edge_bound();
        if graph.node_bound().max(edge_bound) >= MAX_ITEMS {
            return Err(FlowError::OutOfRange);
        }
        let mut supplies = vec![0; graph.node_bound()];
        let mut arcs = Vec::with_capacity(edge_bound);
        let mut edge_indices = Vec::with_capacity(edge_bound);
        let (mut uncapped, mut lower_bounds) = (Vec::new(), Vec::new());
        for edge in graph.edge_references() {
            let FlowEdge { lower, upper, cost } = terms(edge);
            let (from, to) = (edge.source(), edge.target());
            let [tail, head] = [from, to].map(|node| NodeIndexable::to_index(&graph, node));
            match upper {
                Some(upper) if upper < lower => return Err(FlowError::CrossedBounds { from, to }),
                Some(_) => {}
                None => uncapped.push(arcs.len() as u32),
            }
            if lower != 0 {
                lower_bounds.push((arcs.len() as u32, lower));
                supplies[tail] -= i128::from(lower);
                supplies[head] += i128::from(lower);
            }
            let capacity = upper.map_or(0, |upper| upper.abs_diff(lower));
            arcs.push(Arc { tail: tail as u32, head: head as u32, cost, capacity });
            edge_indices.push(EdgeIndexable::to_index(&graph, edge.id()) as u32);
        }
        let network = Network { supplies, arcs, uncapped };
        Ok(Self { network, edge_indices, edge_bound, lower_bounds })
    }

    pub fn restore(&self, solution: Solution) -> Result<Flow, Failure> {
        let mut flows = vec![0; self.edge_bound];
        let lower_bounds = self.lower_bounds.iter().map(|&(arc, lower)| (arc, lower.into()));
        for (arc, units) in lower_bounds.chain(solution.flows) {
            let flow = &mut flows[self.edge_indices[arc as usize] as usize];
            *flow = i64::try_from(i128::from(*flow) + units).map_err(|_| Failure::OutOfRange)?;
        }
        let priced = self.network.arcs.iter().zip(&self.edge_indices);
        let cost = total_cost(priced.map(|(arc, &edge)| (flows[edge as usize], arc.cost)));
        Ok(Flow { cost: cost.ok_or(Failure::OutOfRange)?, flows, potentials: solution.potentials })
    }
}

/// The sum of the products, if it fits, even where a partial sum does not.
pub fn total_cost(flows_and_costs: impl Iterator<Item = (i64, i64)>) -> Option<i128> {
    let (mut total, mut wraps) = (0i128, 0i64);
    for (flow, cost) in flows_and_costs {
        let term = i128::from(flow) * i128::from(cost);
        let wrapped;
        (total, wrapped) = total.overflowing_add(term);
        if wrapped {
            wraps += term.signum() as i64;
        }
    }
    (wraps == 0).then_some(total)
}
