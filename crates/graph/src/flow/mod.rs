//! Minimum-cost flow on a directed graph.
//!
//! Loops, parallel edges, negative costs and negative cycles are all allowed.
//!
//! # Numeric limits
//!
//! Any `i64` is a valid supply, bound or cost: the engines move to 128 bits where 64 might not do.
//! [`FlowError::OutOfRange`] is left for an edge's flow beyond `i64`, a total beyond `i128`, and
//! 2³⁰ or more nodes or edges.

mod adjacency;
pub(crate) mod max_flow;
pub(crate) mod network;
mod scaling;
mod simplex;
mod verify;

pub use verify::{verify_infeasible, verify_min_cost_flow, verify_min_cost_max_flow};

use petgraph::Directed;
use petgraph::visit::{
    EdgeIndexable, GraphProp, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable,
};

use network::{Conversion, Failure};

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

/// A maximum flow of least cost.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MaxFlow {
    /// The net flow out of the source.
    pub value: i128,
    /// The flow itself, with its cost and the proof that no flow of this value is cheaper.
    pub flow: Flow,
    /// The proof that no flow is larger: which nodes, by index, are on the source's side of a
    /// minimum cut.
    pub source_side: Vec<bool>,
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
    #[error("no flow is feasible: a set of {} nodes has more than its edges can take away", nodes.len())]
    Infeasible {
        /// Nodes whose supply exceeds the most that can leave them less the least that must enter.
        nodes: Vec<N>,
    },
    /// A flow is feasible, but uncapped edges form a cycle of negative cost, or a path from the
    /// source to the sink.
    #[error("the problem is unbounded: uncapped edges improve the flow without end")]
    Unbounded,
    /// The problem or its result passes the [numeric limits](self#numeric-limits).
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
}

/// The algorithm that solves a flow. All give the same cost, though not always the same flow.
///
/// Below, there are n nodes and m edges, C is the largest cost and U the largest capacity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Engine {
    /// Cost scaling for large networks with far-apart nodes, and network simplex for the rest.
    /// Simplex gives way to cost scaling if it runs long, so this keeps the bound of cost scaling.
    #[default]
    Auto,
    /// Network simplex: at most O(n m C U) pivots of O(m) time, and usually a few for each node.
    /// The fastest on most networks, but it can take quadratic time on long, thin ones.
    NetworkSimplex,
    /// Cost scaling by push and relabel, in O(n² m log(n C)) time. The faster on large grids.
    /// It is out of range if n² C passes 2¹²¹.
    CostScaling,
}

/// Finds the cheapest flow that meets every node's supply and every edge's bounds.
///
/// `supply` is what a node puts in, negative for a demand. Each closure is called once for each
/// node or edge. See [`Engine`] for the complexity, and the module for the
/// [numeric limits](self#numeric-limits).
///
/// # Errors
///
/// Any [`FlowError`] but `BadTerminals`.
///
/// # Example
///
/// ```
/// use petgraph::graph::DiGraph;
/// use solver_graph::flow::{FlowEdge, min_cost_flow, verify_min_cost_flow};
///
/// let mut graph = DiGraph::new();
/// let (factory, shop) = (graph.add_node(4), graph.add_node(-4));
/// let van = graph.add_edge(factory, shop, FlowEdge::new(3, 2));
/// graph.add_edge(factory, shop, FlowEdge::uncapped(7));
///
/// let flow = min_cost_flow(&graph, |node| graph[node], |edge| *edge.weight())?;
/// assert_eq!((flow.cost, flow.flows[van.index()]), (13, 3));
/// verify_min_cost_flow(&graph, |node| graph[node], |edge| *edge.weight(), &flow)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn min_cost_flow<G: FlowGraph>(
    graph: G,
    supply: impl FnMut(G::NodeId) -> i64,
    terms: impl FnMut(G::EdgeRef) -> FlowEdge,
) -> Result<Flow, FlowError<G::NodeId>> {
    Engine::Auto.min_cost_flow(graph, supply, terms)
}

/// Sends as much as possible from `source` to `sink`, and does so at least cost.
///
/// Takes Dinic's O(n² m) time to find how much, then that of [`min_cost_flow`], whose
/// [numeric limits](self#numeric-limits) it shares.
///
/// # Errors
///
/// Any [`FlowError`] but `Unbalanced`. Only lower bounds can make it infeasible.
///
/// # Example
///
/// ```
/// use petgraph::graph::DiGraph;
/// use solver_graph::flow::{FlowEdge, min_cost_max_flow, verify_min_cost_max_flow};
///
/// let graph = DiGraph::<(), FlowEdge>::from_edges([
///     (0, 1, FlowEdge::new(2, 3)),
///     (1, 2, FlowEdge::new(3, 1)),
/// ]);
/// let (source, sink) = (0.into(), 2.into());
/// let most = min_cost_max_flow(&graph, source, sink, |edge| *edge.weight())?;
/// assert_eq!((most.value, most.flow.cost), (2, 8));
/// verify_min_cost_max_flow(&graph, source, sink, |edge| *edge.weight(), &most)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn min_cost_max_flow<G: FlowGraph>(
    graph: G,
    source: G::NodeId,
    sink: G::NodeId,
    terms: impl FnMut(G::EdgeRef) -> FlowEdge,
) -> Result<MaxFlow, FlowError<G::NodeId>> {
    Engine::Auto.min_cost_max_flow(graph, source, sink, terms)
}

impl Engine {
    /// [`min_cost_flow`] by this engine.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn min_cost_flow<G: FlowGraph>(
        self,
        graph: G,
        mut supply: impl FnMut(G::NodeId) -> i64,
        terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    ) -> Result<Flow, FlowError<G::NodeId>> {
        let mut converted = Conversion::new(graph, terms)?;
        let mut totals = [0, 0];
        for node in graph.node_identifiers() {
            let units = i128::from(supply(node));
            totals[usize::from(units < 0)] += units.abs();
            converted.network.supplies[NodeIndexable::to_index(&graph, node)] += units;
        }
        let [supply, demand] = totals;
        if supply != demand {
            return Err(FlowError::Unbalanced { supply, demand });
        }
        let solved = converted.network.solve(self).and_then(|solution| converted.restore(solution));
        solved.map_err(|failure| explain(graph, failure))
    }

    /// [`min_cost_max_flow`] by this engine.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn min_cost_max_flow<G: FlowGraph>(
        self,
        graph: G,
        source: G::NodeId,
        sink: G::NodeId,
        terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    ) -> Result<MaxFlow, FlowError<G::NodeId>> {
        let [source, sink] = terminals(graph, source, sink).ok_or(FlowError::BadTerminals)?;
        let mut converted = Conversion::new(graph, terms)?;
        let solved = max_flow::supply_most(&mut converted.network, source, sink).and_then(|cut| {
            let flow = converted.restore(converted.network.solve(self)?)?;
            Ok(MaxFlow { value: cut.value, flow, source_side: cut.source_side })
        });
        solved.map_err(|failure| explain(graph, failure))
    }
}

fn terminals<G: FlowGraph>(graph: G, source: G::NodeId, sink: G::NodeId) -> Option<[usize; 2]> {
    let present = |wanted| graph.node_identifiers().any(|node| node == wanted);
    (source != sink && present(source) && present(sink))
        .then(|| [source, sink].map(|node| NodeIndexable::to_index(&graph, node)))
}

fn explain<G: FlowGraph>(graph: G, failure: Failure) -> FlowError<G::NodeId> {
    match failure {
        Failure::Infeasible(overfull) => {
            let inside = |node: &G::NodeId| overfull[NodeIndexable::to_index(&graph, *node)];
            FlowError::Infeasible { nodes: graph.node_identifiers().filter(inside).collect() }
        }
        Failure::Unbounded => FlowError::Unbounded,
        Failure::OutOfRange => FlowError::OutOfRange,
    }
}
