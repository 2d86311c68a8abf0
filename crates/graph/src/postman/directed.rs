//! One-way streets: a cheapest flow with at least one unit on each (Edmonds and Johnson, 1973).

use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};

use super::streets::{Plan, Streets};
use crate::flow::{self, Bottleneck, FlowEdge, FlowError, min_cost_flow};

pub fn plan(problem: &Streets) -> Result<Plan, FlowError<NodeIndex>> {
    let network = network(problem);
    let mut flow = min_cost_flow(&network, |node| network[node], terms);
    if let Err(FlowError::Infeasible { cause }) = &mut flow {
        cause.nodes.retain(|&node| network.neighbors_undirected(node).next().is_some());
    }
    flow.map(|flow| Plan { walks: flow.flows, potentials: flow.potentials })
}

pub fn bottleneck(
    problem: &Streets,
) -> Result<Option<Bottleneck<NodeIndex>>, FlowError<NodeIndex>> {
    let network = network(problem);
    flow::bottleneck(&network, |node| network[node], terms)
}

fn terms(edge: EdgeReference<i64>) -> FlowEdge {
    FlowEdge::uncapped(*edge.weight()).at_least(1)
}

/// Nodes hold their supplies, and edges their lengths.
fn network(Streets { streets, ends, nodes }: &Streets) -> DiGraph<i64, i64> {
    let mut network = DiGraph::with_capacity(*nodes, streets.len());
    (0..*nodes).for_each(|_| _ = network.add_node(0));
    for street in streets {
        let [from, to] = street.ends.map(NodeIndex::from);
        network.add_edge(from, to, street.length);
    }
    if let Some([start, end]) = ends.map(|ends| ends.map(NodeIndex::from)) {
        network[start] += 1;
        network[end] -= 1;
    }
    network
}
