//! Checks flows against the graph itself, with nothing from an engine but its result.

use petgraph::visit::{EdgeIndexable, EdgeRef, NodeIndexable};

use super::types::{Bottleneck, Flow, FlowEdge, FlowGraph, MinCostMaxFlow};
use crate::lookup::indices;
use crate::proof::{ProofError, require};

/// Proves that `flow` is feasible, costs what it says, and is the cheapest.
///
/// Takes O(n + m) time. See [`min_cost_flow`](super::min_cost_flow) for an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_min_cost_flow<G: FlowGraph>(
    graph: G,
    mut supply: impl FnMut(G::NodeId) -> i64,
    terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    flow: &Flow,
) -> Result<(), ProofError> {
    verify_cheapest(graph, |node| [supply(node).into(); 2], terms, flow)
}

/// [`verify_min_cost_flow`] where a positive supply is only the most that a node can give.
///
/// See [`min_cost_flow_at_most`](super::min_cost_flow_at_most) for an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_min_cost_flow_at_most<G: FlowGraph>(
    graph: G,
    mut supply: impl FnMut(G::NodeId) -> i64,
    terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    flow: &Flow,
) -> Result<(), ProofError> {
    let bounds = |most: i64| [most.min(0), most].map(i128::from);
    verify_cheapest(graph, |node| bounds(supply(node)), terms, flow)
}

/// Proves that `most` is a feasible flow of its stated value and cost, that none is larger, and
/// that none as large is cheaper.
///
/// Takes O(n + m) time. See [`min_cost_max_flow`](super::min_cost_max_flow) for an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_min_cost_max_flow<G: FlowGraph>(
    graph: G,
    source: G::NodeId,
    sink: G::NodeId,
    mut terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    most: &MinCostMaxFlow,
) -> Result<(), ProofError> {
    let MinCostMaxFlow { value, flow, source_side } = most;
    require!(source_side.len() == graph.node_bound(), "the cut is for a graph of another size");
    let ends = node_indices(graph, &[source, sink])?;
    let is_parted = source_side[ends[0]] && !source_side[ends[1]];
    require!(is_parted, "the cut does not part the source from the sink");
    let capacity = cut_capacity(graph, &mut terms, source_side);
    require!(capacity == Some(*value), "the cut does not limit the flow to {value}");
    let supply = |node| [value * (i128::from(node == source) - i128::from(node == sink)); 2];
    verify_cheapest(graph, supply, terms, flow)
}

/// Proves that no flow exists, because the nodes of `cause` are left with its excess. For a
/// maximum flow, give every node a supply of 0; the nodes must then hold both the source and the sink,
/// or neither.
///
/// Takes O(n + m) time. See [`bottleneck`](super::bottleneck) for an example.
///
/// # Errors
///
/// A node is not in the graph, or the excess is 0 or not as stated.
pub fn verify_bottleneck<G: FlowGraph>(
    graph: G,
    supply: impl FnMut(G::NodeId) -> i64,
    terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    cause: &Bottleneck<G::NodeId>,
) -> Result<(), ProofError> {
    let (inside, supplied) = set_and_supply(graph, supply, &cause.nodes)?;
    require!(cause.excess != 0, "an excess of 0 proves nothing");
    let excess = if cause.excess > 0 {
        cut_capacity(graph, terms, &inside).map(|most_out| supplied - most_out)
    } else {
        let outside: Vec<bool> = inside.iter().map(|inside| !inside).collect();
        cut_capacity(graph, terms, &outside).map(|most_in| supplied + most_in)
    };
    require!(excess == Some(cause.excess), "these nodes are not left with {}", cause.excess);
    Ok(())
}

/// Proves that no flow is the cheapest, because `cycle` joins up, has no cap and costs less than 0.
///
/// Takes O(m) time. See [`unbounded_cycle`](super::unbounded_cycle) for an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_unbounded_cycle<G: FlowGraph>(
    graph: G,
    mut terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    cycle: &[G::EdgeId],
) -> Result<(), ProofError> {
    let index = |edge| EdgeIndexable::to_index(&graph, edge);
    let mut by_index = vec![None; graph.edge_bound()];
    graph.edge_references().for_each(|edge| by_index[index(edge.id())] = Some(edge));
    let named = indices(
        graph,
        cycle,
        by_index.iter().flatten().map(|edge| edge.id()),
        EdgeIndexable::to_index,
    )?;
    let edges: Vec<G::EdgeRef> = named.into_iter().filter_map(|edge| by_index[edge]).collect();
    let mut total = 0;
    for (&edge, next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
        let FlowEdge { upper, cost, .. } = terms(edge);
        let index = index(edge.id());
        require!(upper.is_none(), "edge {index} has a cap");
        require!(edge.target() == next.source(), "the cycle breaks after edge {index}");
        total += i128::from(cost);
    }
    require!(total < 0, "the cycle costs {total}, so it gains nothing");
    Ok(())
}

fn node_indices<G: FlowGraph>(graph: G, nodes: &[G::NodeId]) -> Result<Vec<usize>, ProofError> {
    indices(graph, nodes, graph.node_identifiers(), NodeIndexable::to_index)
}

/// Which indices are among `nodes`, and what they supply together.
fn set_and_supply<G: FlowGraph>(
    graph: G,
    mut supply: impl FnMut(G::NodeId) -> i64,
    nodes: &[G::NodeId],
) -> Result<(Vec<bool>, i128), ProofError> {
    let mut inside = vec![false; graph.node_bound()];
    let mut supplied = 0;
    for (&node, index) in nodes.iter().zip(node_indices(graph, nodes)?) {
        if !std::mem::replace(&mut inside[index], true) {
            supplied += i128::from(supply(node));
        }
    }
    Ok((inside, supplied))
}

/// The greatest net flow out of a set, or `None` if an uncapped edge leaves it.
fn cut_capacity<G: FlowGraph>(
    graph: G,
    mut terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    inside: &[bool],
) -> Option<i128> {
    let side = |node| inside[NodeIndexable::to_index(&graph, node)];
    let net_outflow = |edge: G::EdgeRef| match (side(edge.source()), side(edge.target())) {
        (true, false) => terms(edge).upper.map(i128::from),
        (false, true) => Some(-i128::from(terms(edge).lower)),
        _ => Some(0),
    };
    graph.edge_references().map(net_outflow).sum()
}

/// `supply` gives the least and the most that a node may send.
fn verify_cheapest<G: FlowGraph>(
    graph: G,
    mut supply: impl FnMut(G::NodeId) -> [i128; 2],
    mut terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    flow: &Flow,
) -> Result<(), ProofError> {
    let Flow { cost: stated_cost, flows, potentials } = flow;
    require!(
        flows.len() == graph.edge_bound() && potentials.len() == graph.node_bound(),
        "the flow is for a graph of another size"
    );
    let node_index = |node| NodeIndexable::to_index(&graph, node);
    let edge_index = |edge: G::EdgeRef| EdgeIndexable::to_index(&graph, edge.id());
    let mut outflow = vec![0; potentials.len()];
    let mut total = WideSum::of(0);
    let mut in_use = 0;
    for edge in graph.edge_references() {
        let FlowEdge { lower, upper, cost } = terms(edge);
        let index = edge_index(edge);
        let units = flows[index];
        let from = node_index(edge.source());
        let to = node_index(edge.target());
        let within = lower <= units && upper.is_none_or(|upper| units <= upper);
        require!(within, "edge {index} carries {units}, which is out of its bounds");
        // Saturation keeps the comparison with a 64-bit cost exact.
        let gain = potentials[to].saturating_sub(potentials[from]);
        require!(gain >= cost.into() || units == lower, "edge {index} should carry less");
        require!(gain <= cost.into() || Some(units) == upper, "edge {index} should carry more");
        outflow[from] += i128::from(units);
        outflow[to] -= i128::from(units);
        total.add(i128::from(units) * i128::from(cost));
        in_use += usize::from(units != 0);
    }
    for node in graph.node_identifiers() {
        let index = node_index(node);
        let [least, most] = supply(node);
        let sent = outflow[index];
        let potential = potentials[index];
        require!((least..=most).contains(&sent), "node {index} sends {sent}, not {most}");
        require!(sent == most || potential <= 0, "node {index} should send more");
        require!(sent == least || potential >= 0, "node {index} should send less");
    }
    let carrying = flows.iter().filter(|&&units| units != 0).count();
    require!(carrying == in_use, "an edge that is not in the graph carries flow");
    require!(total == WideSum::of(*stated_cost), "the flow does not cost {stated_cost}");
    Ok(())
}

/// A sum of `i128` terms that cannot overflow, as its low 64 bits and the rest.
#[derive(PartialEq)]
struct WideSum {
    high: i128,
    low: u64,
}

impl WideSum {
    fn of(term: i128) -> Self {
        Self { high: term >> 64, low: term as u64 }
    }

    fn add(&mut self, term: i128) {
        let carry;
        (self.low, carry) = self.low.overflowing_add(term as u64);
        self.high += (term >> 64) + i128::from(carry);
    }
}
