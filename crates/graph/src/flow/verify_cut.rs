//! Checks a maximum flow against its cut, with nothing from the engine but its result.

use petgraph::visit::{EdgeIndexable, EdgeRef, NodeIndexable};

use super::types::{CutGraph, MaxFlow};
use crate::lookup::indices;
use crate::proof::{ProofError, require};

/// Proves that `cut` has a flow of its value, and edges of no more capacity that part the
/// terminals.
///
/// Takes O(n + m) time. See [`max_flow`](super::max_flow) for an example.
///
/// # Errors
///
/// The first condition that fails. The edges must be in the order of `edge_references`.
pub fn verify_max_flow<G: CutGraph>(
    graph: G,
    source: G::NodeId,
    sink: G::NodeId,
    mut capacity: impl FnMut(G::EdgeRef) -> i64,
    cut: &MaxFlow<G::EdgeId>,
) -> Result<(), ProofError> {
    let MaxFlow { value, flows, source_side, edges } = cut;
    require!(
        [flows.len(), source_side.len()] == [graph.edge_bound(), graph.node_bound()],
        "the flow is for a graph of another size"
    );
    let index = |node| NodeIndexable::to_index(&graph, node);
    let ends = indices(graph, &[source, sink], graph.node_identifiers(), NodeIndexable::to_index)?;
    require!(
        source_side[ends[0]] && !source_side[ends[1]],
        "the cut does not part the source from the sink"
    );
    let mut outflow = vec![0; source_side.len()];
    let mut cut_capacity = 0;
    let mut in_use = 0;
    let mut listed = edges.iter();
    for edge in graph.edge_references() {
        let number = EdgeIndexable::to_index(&graph, edge.id());
        let from = index(edge.source());
        let to = index(edge.target());
        let units = i128::from(flows[number]);
        let most = i128::from(capacity(edge));
        let least = if graph.is_directed() { 0 } else { -most };
        require!(
            (least..=most).contains(&units),
            "edge {number} carries {units}, which is out of its bounds"
        );
        if source_side[from] != source_side[to] && (source_side[from] || !graph.is_directed()) {
            require!(
                listed.next() == Some(&edge.id()),
                "edge {number} is not listed in its place in the cut"
            );
            cut_capacity += most;
        }
        outflow[from] += units;
        outflow[to] -= units;
        in_use += usize::from(units != 0);
    }
    require!(listed.next().is_none(), "an edge is listed that does not cross the cut");
    require!(
        flows.iter().filter(|&&units| units != 0).count() == in_use,
        "an edge that is not in the graph carries flow"
    );
    require!(cut_capacity == *value, "the cut holds {cut_capacity}, not {value}");
    outflow[ends[0]] -= value;
    outflow[ends[1]] += value;
    match outflow.iter().position(|&units| units != 0) {
        Some(node) => Err(ProofError::new(format_args!("node {node} is out of balance"))),
        None => Ok(()),
    }
}
