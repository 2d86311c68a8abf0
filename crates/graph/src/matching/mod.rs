//! Matchings in a bipartite graph. For any other graph, see [`blossom`](crate::blossom).
//!
//! The caller says which nodes are on the left. The direction of an edge is ignored, and parallel
//! edges are allowed. There must be fewer than 2³⁰ nodes and edges together.

pub(crate) mod adjacency;
mod auction;
mod bidding;
pub(crate) mod candidates;
pub(crate) mod cheapest;
pub(crate) mod hungarian;
mod largest;
mod types;
mod uneven;
mod verify;

pub(crate) use types::mates;
pub use types::{BipartiteMatching, CheapestMatching, MatchingError};
pub use verify::{verify_maximum_bipartite_matching, verify_min_cost_maximum_matching};

use petgraph::visit::{EdgeRef, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};

use crate::flow::network::MAX_ITEMS;
use adjacency::Edge;
use candidates::Candidates;
use cheapest::Solution;

type Outcome<T, G> = Result<T, MatchingError<<G as petgraph::visit::GraphBase>::EdgeId>>;

/// Finds a matching with the most edges, and a vertex cover of the same size.
///
/// Takes O(m √n) time on n nodes and m edges, by Hopcroft and Karp's method.
///
/// # Errors
///
/// Any [`MatchingError`].
///
/// # Example
///
/// ```
/// use petgraph::graph::UnGraph;
/// use solver_graph::matching::{maximum_bipartite_matching, verify_maximum_bipartite_matching};
///
/// let graph = UnGraph::<(), ()>::from_edges([(0, 2), (0, 3), (1, 2)]);
/// let matching = maximum_bipartite_matching(&graph, |node| node.index() < 2)?;
/// assert_eq!(matching.edges, [1.into(), 2.into()]);
/// verify_maximum_bipartite_matching(&graph, &matching)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn maximum_bipartite_matching<G: IntoEdgeReferences + IntoNodeIdentifiers + NodeIndexable>(
    graph: G,
    is_left: impl FnMut(G::NodeId) -> bool,
) -> Outcome<BipartiteMatching<G::NodeId, G::EdgeId>, G> {
    Ok(min_cost_maximum_matching(graph, is_left, |_| 0)?.matching)
}

/// Finds the cheapest among the matchings with the most edges. Size always comes before cost.
///
/// Takes O(n m log(n C)) time by cost scaling, for a largest cost C, and usually some tens of
/// passes. Where one side is much the smaller, one pass is most of the work. Any `i64` is a valid
/// cost.
///
/// # Errors
///
/// Any [`MatchingError`].
///
/// # Example
///
/// ```
/// use petgraph::graph::{NodeIndex, UnGraph};
/// use solver_graph::matching::{min_cost_maximum_matching, verify_min_cost_maximum_matching};
///
/// let graph = UnGraph::<(), i64>::from_edges([(0, 2, 1), (0, 3, 5), (1, 2, 5)]);
/// let is_left = |node: NodeIndex| node.index() < 2;
/// let best = min_cost_maximum_matching(&graph, is_left, |edge| *edge.weight())?;
/// assert_eq!((best.matching.edges.len(), best.cost), (2, 10));
/// verify_min_cost_maximum_matching(&graph, is_left, |edge| *edge.weight(), &best)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn min_cost_maximum_matching<G: IntoEdgeReferences + IntoNodeIdentifiers + NodeIndexable>(
    graph: G,
    mut is_left: impl FnMut(G::NodeId) -> bool,
    mut cost: impl FnMut(G::EdgeRef) -> i64,
) -> Outcome<CheapestMatching<G::NodeId, G::EdgeId>, G> {
    // Each node's side, where the left is 0, and its number there.
    let mut places = vec![(0u8, 0); graph.node_bound()];
    let mut size = [0; 2];
    for node in graph.node_identifiers() {
        let side = u8::from(!is_left(node));
        places[graph.to_index(node)] = (side, size[usize::from(side)] as u32);
        size[usize::from(side)] += 1;
    }
    let mut candidates = Candidates::new(size, graph.edge_references().size_hint());
    for edge in graph.edge_references() {
        let [a, b] = [edge.source(), edge.target()].map(|node| places[graph.to_index(node)]);
        if a.0 == b.0 {
            return Err(MatchingError::NotBipartite { edge: edge.id() });
        }
        let (row, column) = if a.0 == 0 { (a.1, b.1) } else { (b.1, a.1) };
        candidates.add(Edge { row, column, cost: cost(edge) });
    }
    if places.len() + candidates.count >= MAX_ITEMS {
        return Err(MatchingError::TooLarge);
    }
    let Solution { mut chosen, cost, cover, potentials: by_side } =
        candidates.solve().map_err(|_| MatchingError::Cancelled)?;

    chosen.sort_unstable();
    let mut rest = graph.edge_references();
    let mut passed = 0;
    let edges = chosen.into_iter().filter_map(|place| {
        let skipped = place - std::mem::replace(&mut passed, place + 1);
        rest.nth(skipped as usize).map(|edge| edge.id())
    });
    let mut matching = BipartiteMatching::new(edges.collect(), Vec::new());
    let mut potentials = vec![0; places.len()];
    for node in graph.node_identifiers() {
        let (side, number) = places[graph.to_index(node)];
        potentials[graph.to_index(node)] = by_side[usize::from(side)][number as usize];
        matching.cover.extend(cover[usize::from(side)][number as usize].then_some(node));
    }
    Ok(CheapestMatching { cost, matching, potentials })
}
