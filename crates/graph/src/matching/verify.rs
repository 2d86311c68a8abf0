//! Checks matchings against the graph itself, with nothing from the solver but its result.

use petgraph::visit::{EdgeRef, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};

use super::types::{BipartiteMatching, CheapestMatching};
use crate::lookup::indices;
use crate::proof::{ProofError, require};

/// Proves that `matching` is a matching of the graph, and that none is larger.
///
/// Takes O(n + m) time. See [`maximum_bipartite_matching`](super::maximum_bipartite_matching) for an example.
///
/// # Errors
///
/// The first condition that fails. The edges must be in the order of `edge_references`.
pub fn verify_maximum_bipartite_matching<G: IntoEdgeReferences + NodeIndexable>(
    graph: G,
    matching: &BipartiteMatching<G::NodeId, G::EdgeId>,
) -> Result<(), ProofError> {
    matched_nodes(graph, matching).map(drop)
}

/// Proves that `best` is a matching of its stated cost, that none is larger, and that none as
/// large is cheaper.
///
/// Any such matching costs at least the potentials of its nodes, and `best` has the nodes with the
/// least. Takes O(n + m) time. See
/// [`min_cost_maximum_matching`](super::min_cost_maximum_matching) for an example.
///
/// # Errors
///
/// The first condition that fails. The edges must be in the order of `edge_references`.
pub fn verify_min_cost_maximum_matching<
    G: IntoEdgeReferences + IntoNodeIdentifiers + NodeIndexable,
>(
    graph: G,
    mut is_left: impl FnMut(G::NodeId) -> bool,
    mut cost: impl FnMut(G::EdgeRef) -> i64,
    best: &CheapestMatching<G::NodeId, G::EdgeId>,
) -> Result<(), ProofError> {
    let CheapestMatching { cost: stated_cost, matching, potentials } = best;
    let matched = matched_nodes(graph, matching)?;
    let mut left = vec![false; graph.node_bound()];
    graph.node_identifiers().for_each(|node| left[graph.to_index(node)] = is_left(node));
    require!(potentials.len() == left.len(), "the potentials are for a graph of another size");
    let mut total = 0;
    for (edge, chosen) in marked_edges(graph, matching) {
        let [a, b] = ends(graph, edge);
        let price = i128::from(cost(edge));
        require!(left[a] != left[b], "nodes {a} and {b} are joined, yet on one side");
        // Saturation keeps the comparison with a 64-bit cost exact.
        let sum = potentials[a].saturating_add(potentials[b]);
        require!(
            sum == price || sum < price && !chosen,
            "the potentials of nodes {a} and {b} do not fit"
        );
        total += if chosen { price } else { 0 };
    }
    for side in [false, true] {
        let among = |wanted: bool| {
            let left = &left;
            let matched = &matched;
            let nodes = graph.node_identifiers().map(move |node| graph.to_index(node));
            nodes
                .filter(move |&node| left[node] == side && matched[node] == wanted)
                .map(|node| potentials[node])
        };
        let ordered =
            among(true).max().zip(among(false).min()).is_none_or(|(used, unused)| used <= unused);
        require!(ordered, "matching other nodes might be cheaper");
    }
    require!(total == *stated_cost, "the matching costs {total}, not {stated_cost}");
    Ok(())
}

fn ends<G: IntoEdgeReferences + NodeIndexable>(graph: G, edge: G::EdgeRef) -> [usize; 2] {
    [edge.source(), edge.target()].map(|node| graph.to_index(node))
}

fn marked_edges<G: IntoEdgeReferences>(
    graph: G,
    matching: &BipartiteMatching<G::NodeId, G::EdgeId>,
) -> impl Iterator<Item = (G::EdgeRef, bool)> {
    let mut chosen = matching.edges.iter().peekable();
    graph
        .edge_references()
        .map(move |edge| (edge, chosen.next_if(|&&id| id == edge.id()).is_some()))
}

fn matched_nodes<G: IntoEdgeReferences + NodeIndexable>(
    graph: G,
    matching: &BipartiteMatching<G::NodeId, G::EdgeId>,
) -> Result<Vec<bool>, ProofError> {
    let mut has_edges = vec![false; graph.node_bound()];
    graph
        .edge_references()
        .flat_map(|edge| ends(graph, edge))
        .for_each(|end| has_edges[end] = true);
    // A node with no edges is no use to a smallest cover.
    let useful =
        (0..has_edges.len()).filter(|&node| has_edges[node]).map(|node| graph.from_index(node));
    let mut covered = vec![false; has_edges.len()];
    for node in indices(graph, &matching.cover, useful, NodeIndexable::to_index)? {
        covered[node] = true;
    }
    let mut matched = vec![false; covered.len()];
    let mut size = 0;
    for (edge, chosen) in marked_edges(graph, matching) {
        let [a, b] = ends(graph, edge);
        require!(covered[a] || covered[b], "the cover misses the edge between nodes {a} and {b}");
        if chosen {
            size += 1;
            for node in [a, b] {
                require!(
                    !std::mem::replace(&mut matched[node], true),
                    "node {node} is matched twice"
                );
            }
        }
    }
    require!(size == matching.edges.len(), "an edge is repeated, out of order or not in the graph");
    require!(size == matching.cover.len(), "the cover is not as small as the matching");
    Ok(matched)
}
