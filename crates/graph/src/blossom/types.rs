//! What the weighted matching functions return.

use petgraph::visit::{IntoEdgeReferences, NodeIndexable};

/// A best matching. `E` is the graph's edge identifier.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WeightedMatching<E> {
    /// The total weight.
    pub weight: i128,
    /// The chosen edges, in the order of the graph's `edge_references`.
    pub edges: Vec<E>,
    /// The proof.
    pub duals: Duals,
}

impl<E> WeightedMatching<E> {
    /// Another solver's result, to be verified.
    pub fn new(weight: i128, edges: Vec<E>, duals: Duals) -> Self {
        Self { weight, edges, duals }
    }
}

impl<E: PartialEq> WeightedMatching<E> {
    /// A function from a node of the graph that was solved to its mate. Making it takes O(n + m)
    /// time.
    pub fn mates<G>(&self, graph: G) -> impl Fn(G::NodeId) -> Option<G::NodeId> + use<G, E>
    where
        G: IntoEdgeReferences<EdgeId = E> + NodeIndexable,
    {
        crate::matching::mates(graph, &self.edges)
    }
}

/// A bound on what any matching gains, counted in halves. An edge's *gain* is its weight for the
/// heaviest matching, and `bonus` less its weight for the lightest of the largest.
///
/// No dual is negative. For each edge but a loop, the duals of its two ends and of the blossoms
/// that hold both add up to at least twice its gain. A blossom of k nodes holds at most ⌊k/2⌋
/// matched edges, so the nodes' duals and that many times each blossom's are a bound.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duals {
    /// Each node's dual, by node index.
    pub nodes: Vec<i128>,
    /// Nested sets of nodes, each listed after the one that holds it.
    pub blossoms: Vec<Blossom>,
    /// The smallest blossom that holds each node, by node index.
    pub innermost: Vec<Option<usize>>,
    /// So large that one more edge would always gain more. It is 0 for the heaviest matching.
    pub bonus: i128,
}

impl Duals {
    /// Another solver's proof, to be verified.
    pub fn new(
        nodes: Vec<i128>,
        blossoms: Vec<Blossom>,
        innermost: Vec<Option<usize>>,
        bonus: i128,
    ) -> Self {
        Self { nodes, blossoms, innermost, bonus }
    }
}

/// A set of nodes in a proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blossom {
    /// Its dual.
    pub dual: i128,
    /// The smallest other blossom that holds it.
    pub parent: Option<usize>,
}

impl Blossom {
    /// A blossom of another solver's proof.
    pub fn new(dual: i128, parent: Option<usize>) -> Self {
        Self { dual, parent }
    }
}

/// Why no matching was found.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlossomError {
    /// There are 2³⁰ or more nodes and edges together.
    #[error("the graph is too large to hold")]
    TooLarge,
    /// Its [`Control`](crate::Control) cancelled the solve.
    #[error("the solve was cancelled")]
    Cancelled,
}
