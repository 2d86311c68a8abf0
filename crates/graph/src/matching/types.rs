//! What the bipartite matching functions return.

use petgraph::visit::{EdgeRef, IntoEdgeReferences, NodeIndexable};

/// A matching of maximum size. `N` and `E` are the graph's node and edge identifiers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BipartiteMatching<N, E> {
    /// The chosen edges, in the order of the graph's `edge_references`.
    pub edges: Vec<E>,
    /// The proof: as many nodes as there are chosen edges, which touch every edge of the graph.
    pub cover: Vec<N>,
}

impl<N, E> BipartiteMatching<N, E> {
    /// Another solver's result, to be verified.
    pub fn new(edges: Vec<E>, cover: Vec<N>) -> Self {
        Self { edges, cover }
    }
}

impl<N: Copy, E: PartialEq> BipartiteMatching<N, E> {
    /// A function from a node of the graph that was solved to its mate. Making it takes O(n + m)
    /// time.
    ///
    /// ```
    /// use petgraph::graphmap::UnGraphMap;
    /// use solver_graph::matching::maximum_bipartite_matching;
    ///
    /// let graph = UnGraphMap::<char, ()>::from_edges([('a', 'X'), ('b', 'X'), ('b', 'Y')]);
    /// let matching = maximum_bipartite_matching(&graph, char::is_lowercase)?;
    /// let mate = matching.mates(&graph);
    /// assert_eq!((mate('a'), mate('Y')), (Some('X'), Some('b')));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mates<G>(&self, graph: G) -> impl Fn(N) -> Option<N> + use<G, N, E>
    where
        G: IntoEdgeReferences<NodeId = N, EdgeId = E> + NodeIndexable,
    {
        mates(graph, &self.edges)
    }
}

pub fn mates<G: IntoEdgeReferences + NodeIndexable>(
    graph: G,
    edges: &[G::EdgeId],
) -> impl Fn(G::NodeId) -> Option<G::NodeId> + use<G> {
    let mut mates = vec![None; graph.node_bound()];
    let mut chosen = edges.iter().peekable();
    for edge in
        graph.edge_references().filter(|edge| chosen.next_if(|&id| *id == edge.id()).is_some())
    {
        mates[graph.to_index(edge.source())] = Some(edge.target());
        mates[graph.to_index(edge.target())] = Some(edge.source());
    }
    move |node| mates.get(graph.to_index(node)).copied().flatten()
}

/// The cheapest of the matchings of maximum size.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheapestMatching<N, E> {
    /// The total cost.
    pub cost: i128,
    /// The matching, with the proof that none is larger.
    pub matching: BipartiteMatching<N, E>,
    /// The proof that none as large is cheaper, by node index. The ends of an edge
    /// sum to at most its cost, and to exactly that if it is chosen. On each side, no matched node
    /// has more than an unmatched one.
    pub potentials: Vec<i128>,
}

impl<N, E> CheapestMatching<N, E> {
    /// Another solver's result, to be verified.
    pub fn new(cost: i128, matching: BipartiteMatching<N, E>, potentials: Vec<i128>) -> Self {
        Self { cost, matching, potentials }
    }
}

/// Why a graph was refused. `E` is its edge identifier.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchingError<E> {
    /// An edge has both ends on one side.
    #[error("an edge has both ends on one side")]
    NotBipartite {
        /// The first such edge.
        edge: E,
    },
    /// There are 2³⁰ or more nodes and edges together.
    #[error("the graph is too large to hold")]
    TooLarge,
    /// Its [`Control`](crate::Control) cancelled the solve.
    #[error("the solve was cancelled")]
    Cancelled,
    /// A triple names a row or a column that is not there.
    #[error("a pair is outside the rows and columns")]
    #[non_exhaustive]
    OutOfRange {
        /// The first such triple.
        edge: E,
    },
}
