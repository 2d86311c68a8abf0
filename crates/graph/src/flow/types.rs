//! What callers give to the flow functions, and what they get back.

use petgraph::Directed;
use petgraph::visit::{
    EdgeIndexable, GraphProp, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable,
};

/// The graphs that carry flow: references to a directed `Graph`, `StableGraph` or `GraphMap`, and
/// anything else with these traits.
pub trait FlowGraph:
    IntoEdgeReferences
    + IntoNodeIdentifiers
    + NodeIndexable
    + EdgeIndexable
    + GraphProp<EdgeType = Directed>
{
}

impl<G> FlowGraph for G where
    G: IntoEdgeReferences
        + IntoNodeIdentifiers
        + NodeIndexable
        + EdgeIndexable
        + GraphProp<EdgeType = Directed>
{
}

/// The graphs that can be cut: those that carry flow, and their undirected kinds.
pub trait CutGraph:
    IntoEdgeReferences + IntoNodeIdentifiers + NodeIndexable + EdgeIndexable + GraphProp
{
}

impl<G: IntoEdgeReferences + IntoNodeIdentifiers + NodeIndexable + EdgeIndexable + GraphProp>
    CutGraph for G
{
}

/// How much an edge may carry, and at what price.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct FlowEdge {
    /// The least flow. It may be negative.
    pub lower: i64,
    /// The most flow, or `None` for no cap.
    pub upper: Option<i64>,
    /// The cost of each unit.
    pub cost: i64,
}

impl FlowEdge {
    /// An edge that carries from 0 to `capacity` units at `cost` each.
    pub fn new(capacity: i64, cost: i64) -> Self {
        Self { lower: 0, upper: Some(capacity), cost }
    }

    /// An edge that carries any number of units at `cost` each.
    pub fn uncapped(cost: i64) -> Self {
        Self { lower: 0, upper: None, cost }
    }

    /// The same edge, made to carry at least `lower` units.
    #[must_use]
    pub fn at_least(self, lower: i64) -> Self {
        Self { lower, ..self }
    }
}

/// A flow of least cost. The vectors follow the graph's indices, with 0 where one is vacant.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flow {
    /// The total cost.
    pub cost: i128,
    /// Each edge's flow, by [`EdgeIndexable::to_index`].
    pub flows: Vec<i64>,
    /// The proof, by [`NodeIndexable::to_index`]. An edge's cost plus its source's potential less
    /// its target's is positive only at its lower bound, and negative only at its upper bound.
    pub potentials: Vec<i128>,
}

impl Flow {
    /// Another solver's result, to be verified.
    pub fn new(cost: i128, flows: Vec<i64>, potentials: Vec<i128>) -> Self {
        Self { cost, flows, potentials }
    }

    /// What an edge carries. It panics if the graph that was solved has no such edge.
    pub fn on<G: EdgeIndexable>(&self, graph: G, edge: G::EdgeId) -> i64 {
        self.flows[graph.to_index(edge)]
    }
}

/// A maximum flow of least cost.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MinCostMaxFlow {
    /// The net flow out of the source.
    pub value: i128,
    /// The flow itself, with its cost and the proof that no flow of this value is cheaper.
    pub flow: Flow,
    /// The proof that no flow is larger: which nodes, by index, are on the source's side of a
    /// minimum cut.
    pub source_side: Vec<bool>,
}

impl MinCostMaxFlow {
    /// Another solver's result, to be verified.
    pub fn new(value: i128, flow: Flow, source_side: Vec<bool>) -> Self {
        Self { value, flow, source_side }
    }
}

/// A maximum flow and a minimum cut, each the proof of the other. `E` is the graph's edge
/// identifier.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MaxFlow<E> {
    /// The flow's value, and the cut's capacity.
    pub value: i128,
    /// Each edge's flow, by [`EdgeIndexable::to_index`]. An undirected edge's is negative if it
    /// runs from its target to its source.
    pub flows: Vec<i64>,
    /// Which nodes, by index, are on the source's side. No minimum cut has fewer.
    pub source_side: Vec<bool>,
    /// The edges that lead out of that side, in the order of the graph's `edge_references`.
    pub edges: Vec<E>,
}

impl<E> MaxFlow<E> {
    /// Another solver's result, to be verified.
    pub fn new(value: i128, flows: Vec<i64>, source_side: Vec<bool>, edges: Vec<E>) -> Self {
        Self { value, flows, source_side, edges }
    }

    /// What an edge carries. It panics if the graph that was solved has no such edge.
    pub fn on<G: EdgeIndexable<EdgeId = E>>(&self, graph: G, edge: E) -> i64 {
        self.flows[graph.to_index(edge)]
    }
}

/// A set of nodes that makes a flow infeasible. `N` is the graph's node identifier.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bottleneck<N> {
    /// The nodes, in the graph's order.
    pub nodes: Vec<N>,
    /// If positive, their supply is this much more than their edges can take away. If negative,
    /// their demand is that much more than their edges can bring.
    pub excess: i128,
}

impl<N> Bottleneck<N> {
    /// Another solver's result, to be verified.
    pub fn new(nodes: Vec<N>, excess: i128) -> Self {
        Self { nodes, excess }
    }
}

/// Why there is no flow of least cost. `N` is the graph's node identifier.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlowError<N> {
    /// The supplies and the demands have different totals.
    #[error("the supplies do not balance: they total {supply}, and the demands {demand}")]
    Unbalanced {
        /// The sum of the positive supplies.
        supply: i128,
        /// The sum of the negative supplies, made positive.
        demand: i128,
    },
    /// No flow meets the supplies and the bounds.
    #[error("no flow is feasible: a set of {} nodes is out of balance by {}", cause.nodes.len(), cause.excess)]
    Infeasible {
        /// One side of the cut that is to blame, for [`verify_bottleneck`](super::verify_bottleneck).
        /// [`bottleneck`](super::bottleneck) gives the smaller side.
        cause: Bottleneck<N>,
    },
    /// A flow is feasible, but uncapped edges form a cycle of negative cost, or a path from the
    /// source to the sink. [`unbounded_cycle`](super::unbounded_cycle) gives the cycle.
    #[error("the problem is unbounded: uncapped edges improve the flow without end")]
    Unbounded,
    /// The problem or its result passes the [numeric limits](super#numeric-limits).
    #[error("the network or its result is too large to hold")]
    OutOfRange,
    /// An edge's lower bound is above its upper bound.
    #[error("an edge's lower bound is above its upper bound")]
    CrossedBounds {
        /// The node that the edge leaves.
        from: N,
        /// The node that the edge enters.
        to: N,
    },
    /// The source and the sink are the same node, or one is not in the graph.
    #[error("the source and the sink must be two different nodes of the graph")]
    BadTerminals,
    /// Its [`Control`](crate::Control) cancelled the solve.
    #[error("the solve was cancelled")]
    Cancelled,
}
