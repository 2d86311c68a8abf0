//! Finds the part of a network that is to blame for a refusal.

use petgraph::visit::EdgeRef;

use super::acyclic::cancel_free_cycles;
use super::conversion::{Conversion, explain, listed};
use super::engine::Engine;
use super::feasibility;
use super::network::{Arc, Network, Solution};
use super::types::{Bottleneck, FlowEdge, FlowError, FlowGraph};

/// Finds the smaller side of the cut that makes a flow infeasible: the nodes whose supply is shut
/// in, or those whose demand is shut out. `None` if a flow is feasible.
///
/// For a [`min_cost_max_flow`](super::min_cost_max_flow), give every node a supply of 0 and join
/// the source and the sink by an uncapped edge each way. Takes the time of a maximum flow.
///
/// # Errors
///
/// `CrossedBounds`, `OutOfRange` or `Cancelled`.
///
/// # Example
///
/// ```
/// use petgraph::graph::DiGraph;
/// use solver_graph::flow::{FlowEdge, bottleneck, verify_bottleneck};
///
/// let mut graph = DiGraph::new();
/// let [well, pump, farm] = [5, 0, -5].map(|supply| graph.add_node(supply));
/// graph.add_edge(well, pump, FlowEdge::new(9, 1));
/// graph.add_edge(pump, farm, FlowEdge::new(3, 1));
///
/// let cause = bottleneck(&graph, |node| graph[node], |edge| *edge.weight())?.unwrap();
/// assert_eq!((&cause.nodes[..], cause.excess), (&[farm][..], -2));
/// verify_bottleneck(&graph, |node| graph[node], |edge| *edge.weight(), &cause)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn bottleneck<G: FlowGraph>(
    graph: G,
    supply: impl FnMut(G::NodeId) -> i64,
    terms: impl FnMut(G::EdgeRef) -> FlowEdge,
) -> Result<Option<Bottleneck<G::NodeId>>, FlowError<G::NodeId>> {
    let mut converted = Conversion::new(graph, terms)?;
    converted.add_supplies(graph, supply);
    let sides = feasibility::stuck_sets(&converted.network)
        .map_err(|_| FlowError::Cancelled)?
        .into_iter()
        .filter(|side| side.excess != 0);
    Ok(sides.map(|side| listed(graph, &side)).min_by_key(|side| side.nodes.len()))
}

/// Finds the cause of a [`FlowError::Unbounded`]: a cycle of uncapped edges whose cost is negative,
/// in the order in which they join up.
///
/// `None` if there is no such cycle. A maximum flow is then unbounded only if uncapped edges lead
/// from the source to the sink. Takes the time of a [`min_cost_flow`](super::min_cost_flow).
///
/// # Errors
///
/// `CrossedBounds`, `OutOfRange` or `Cancelled`.
///
/// # Example
///
/// ```
/// use petgraph::graph::DiGraph;
/// use solver_graph::flow::{FlowEdge, unbounded_cycle, verify_unbounded_cycle};
///
/// let graph = DiGraph::<(), i64>::from_edges([(0, 1, 2), (1, 2, 9), (1, 0, -3)]);
/// let cycle = unbounded_cycle(&graph, |edge| FlowEdge::uncapped(*edge.weight()))?.unwrap();
/// assert_eq!(cycle, [0.into(), 2.into()]);
/// verify_unbounded_cycle(&graph, |edge| FlowEdge::uncapped(*edge.weight()), &cycle)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn unbounded_cycle<G: FlowGraph>(
    graph: G,
    terms: impl FnMut(G::EdgeRef) -> FlowEdge,
) -> Result<Option<Vec<G::EdgeId>>, FlowError<G::NodeId>> {
    let Network { supplies, arcs, uncapped } = Conversion::new(graph, terms)?.network;
    // With a capacity of 1 on each uncapped arc, a cheapest circulation uses only such cycles.
    let unit = Network {
        supplies: vec![0; supplies.len()],
        arcs: uncapped.iter().map(|&arc| Arc { capacity: 1, ..arcs[arc as usize] }).collect(),
        uncapped: Vec::new(),
    };
    let Solution { mut flows, potentials } =
        Engine::Auto.solve(&unit).map_err(|failure| explain(graph, failure))?;
    cancel_free_cycles(&unit.arcs, &potentials, &mut flows).map_err(|_| FlowError::Cancelled)?;
    let used = flows.into_iter().filter(|&(_, units)| units > 0).map(|(arc, _)| arc as usize);
    let edges: Vec<G::EdgeId> = graph.edge_references().map(|edge| edge.id()).collect();
    let cycle = any_cycle(&unit, used);
    Ok(cycle.map(|cycle| cycle.into_iter().map(|arc| edges[uncapped[arc] as usize]).collect()))
}

/// Follows the arcs of a circulation until it comes to a node again.
fn any_cycle(network: &Network, used: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
    let mut leaving = vec![None; network.supplies.len()];
    used.for_each(|arc| leaving[network.arcs[arc].tail as usize] = Some(arc));
    let mut node = leaving.iter().position(Option::is_some)?;
    let mut walk = Vec::new();
    while let Some(arc) = leaving[node].take() {
        walk.push(arc);
        node = network.arcs[arc].head as usize;
    }
    let entry = walk.iter().position(|&arc| network.arcs[arc].tail as usize == node)?;
    Some(walk.split_off(entry))
}
