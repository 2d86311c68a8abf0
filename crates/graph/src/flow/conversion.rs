//! From a petgraph graph to a [`Network`], and from its solution back.

use petgraph::visit::{EdgeIndexable, EdgeRef, NodeIndexable};

use super::acyclic::cancel_free_cycles;
use super::engine::Engine;
use super::network::{Arc, Failure, MAX_ITEMS, Network, Solution, StuckSet};
use super::types::{Bottleneck, CutGraph, Flow, FlowEdge, FlowError, FlowGraph};
use crate::control::Cancelled;

/// A graph's network, with what is needed to state a solution in the graph's own terms.
pub struct Conversion {
    pub network: Network,
    edge_indices: Vec<u32>,
    edge_bound: usize,
    lower_bounds: Vec<LowerBound>,
}

/// One that is not 0. The network's arc carries only what is above it.
struct LowerBound {
    arc: u32,
    lower: i64,
    /// The flow within the edge's bounds that is nearest to 0.
    forced: i64,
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
            let from = edge.source();
            let to = edge.target();
            let [tail, head] = [from, to].map(|node| NodeIndexable::to_index(&graph, node));
            match upper {
                Some(upper) if upper < lower => return Err(FlowError::CrossedBounds { from, to }),
                Some(_) => {}
                None => uncapped.push(arcs.len() as u32),
            }
            if lower != 0 {
                let forced = 0.clamp(lower, upper.unwrap_or(i64::MAX));
                lower_bounds.push(LowerBound { arc: arcs.len() as u32, lower, forced });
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

    /// Returns the total of the supplies and that of the demands.
    pub fn add_supplies<G: FlowGraph>(
        &mut self,
        graph: G,
        mut supply: impl FnMut(G::NodeId) -> i64,
    ) -> [i128; 2] {
        let mut totals = [0, 0];
        for node in graph.node_identifiers() {
            let units = i128::from(supply(node));
            totals[usize::from(units < 0)] += units.abs();
            self.network.supplies[NodeIndexable::to_index(&graph, node)] += units;
        }
        totals
    }

    /// Adds a node that takes `spare` units, and from each of `offers` a free edge to it that holds
    /// so many. Returns its index. The edges come after the graph's.
    pub fn add_dummy_sink(&mut self, spare: i128, offers: &[(usize, u64)]) -> usize {
        let dummy_sink = self.network.supplies.len();
        self.network.supplies.push(-spare);
        for &(node, capacity) in offers {
            self.network.arcs.push(Arc {
                tail: node as u32,
                head: dummy_sink as u32,
                cost: 0,
                capacity,
            });
            self.edge_indices.push(self.edge_bound as u32);
            self.edge_bound += 1;
        }
        dummy_sink
    }

    /// Whether the result is in range does not depend on which optimal flow the engine finds.
    pub fn solve(&mut self, engine: Engine) -> Result<Flow, Failure> {
        let Solution { flows, potentials } = engine.solve(&self.network)?;
        let flows = match self.edge_flows(flows, &potentials)? {
            Some(flows) => flows,
            None => self.optimum_within_i64(engine, &potentials)?,
        };
        let priced = self.network.arcs.iter().zip(&self.edge_indices);
        let priced = priced.map(|(arc, &edge)| (flows[edge as usize], arc));
        let cost =
            total_cost(priced.filter(|&(flow, _)| flow != 0).map(|(flow, arc)| (flow, arc.cost)));
        Ok(Flow { cost: cost.ok_or(Failure::OutOfRange)?, flows, potentials })
    }

    /// Each edge's flow, with no needless cycle; or `None` if one does not fit.
    fn edge_flows(
        &self,
        mut unforced: Vec<(u32, i128)>,
        potentials: &[i128],
    ) -> Result<Option<Vec<i64>>, Cancelled> {
        let mut flows = vec![0; self.edge_bound];
        let listed = unforced.len();
        for &LowerBound { arc, lower, forced } in &self.lower_bounds {
            flows[self.edge_indices[arc as usize] as usize] = forced;
            unforced
                .extend((lower < forced).then(|| (arc, i128::from(lower) - i128::from(forced))));
        }
        if unforced.len() > listed {
            unforced.sort_unstable();
            let same_arc = unforced.chunk_by(|a, b| a.0 == b.0);
            unforced =
                same_arc.map(|parts| (parts[0].0, parts.iter().map(|part| part.1).sum())).collect();
        }
        cancel_free_cycles(&self.network.arcs, potentials, &mut unforced)?;
        for (arc, units) in unforced {
            let flow = &mut flows[self.edge_indices[arc as usize] as usize];
            let Ok(total) = i64::try_from(i128::from(*flow) + units) else { return Ok(None) };
            *flow = total;
        }
        Ok(Some(flows))
    }

    /// Caps the uncapped edges at `i64::MAX`, and looks for a flow that `potentials` still prove.
    #[cold]
    fn optimum_within_i64(
        &mut self,
        engine: Engine,
        potentials: &[i128],
    ) -> Result<Vec<i64>, Failure> {
        for arc in std::mem::take(&mut self.network.uncapped) {
            let place = self.lower_bounds.binary_search_by_key(&arc, |bound| bound.arc);
            let lower = place.map_or(0, |place| self.lower_bounds[place].lower);
            self.network.arcs[arc as usize].capacity = i64::MAX.abs_diff(lower);
        }
        let flows = match engine.solve(&self.network) {
            Err(Failure::Infeasible(_)) => return Err(Failure::OutOfRange),
            other => other?.flows,
        };
        let mut by_arc = vec![0; self.network.arcs.len()];
        flows.iter().for_each(|&(arc, units)| by_arc[arc as usize] += units);
        let is_proved = |(arc, units): (&Arc, i128)| match arc.reduced_cost(potentials) {
            ..0 => units == arc.capacity.into(),
            0 => true,
            1.. => units == 0,
        };
        let is_optimal = self.network.arcs.iter().zip(by_arc).all(is_proved);
        self.edge_flows(flows, potentials)?.filter(|_| is_optimal).ok_or(Failure::OutOfRange)
    }
}

/// The sum of the products, if it fits, even where a partial sum does not.
fn total_cost(flows_and_costs: impl Iterator<Item = (i64, i64)>) -> Option<i128> {
    let mut total = 0i128;
    let mut wraps = 0i64;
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

/// A failure in the graph's own terms.
pub fn explain<G: FlowGraph>(graph: G, failure: Failure) -> FlowError<G::NodeId> {
    match failure {
        Failure::Infeasible(set) => FlowError::Infeasible { cause: listed(graph, &set) },
        Failure::Unbounded => FlowError::Unbounded,
        Failure::OutOfRange => FlowError::OutOfRange,
        Failure::Cancelled => FlowError::Cancelled,
    }
}

pub fn listed<G: FlowGraph>(graph: G, set: &StuckSet) -> Bottleneck<G::NodeId> {
    let inside = |&node: &G::NodeId| set.inside[NodeIndexable::to_index(&graph, node)];
    Bottleneck::new(graph.node_identifiers().filter(inside).collect(), set.excess)
}

pub fn terminals<G: CutGraph>(graph: G, source: G::NodeId, sink: G::NodeId) -> Option<[usize; 2]> {
    let present = |wanted| graph.node_identifiers().any(|node| node == wanted);
    (source != sink && present(source) && present(sink))
        .then(|| [source, sink].map(|node| NodeIndexable::to_index(&graph, node)))
}
