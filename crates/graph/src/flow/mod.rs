//! Minimum-cost flow on a directed graph, and maximum flow on any.
//!
//! Loops, parallel edges, negative costs and negative cycles are all allowed. By every engine, no
//! flow goes round a cycle unless that lowers the cost or an edge's bounds force it.
//!
//! [`max_flow`] finds a maximum flow and a minimum cut together, so it is also named `min_cut`.
//!
//! Costs are integers. Give decimal ones in their smallest unit, as the example of
//! [`min_cost_flow_at_most`] does. If they have none, multiply them by some K and round: the cost
//! is then within 1 / K of the least for each unit of flow on each edge.
//!
//! # Numeric limits
//!
//! Any `i64` is a valid supply, bound or cost: the engines move to 128 bits where 64 might not do.
//! [`FlowError::OutOfRange`] is left for a problem whose every optimum has an edge's flow beyond
//! `i64`, a total beyond `i128`, and 2³⁰ or more nodes or edges. For [`min_cost_max_flow`] with
//! lower bounds, the nodes and half the edges must total under 2³⁰.

mod acyclic;
mod causes;
mod conversion;
mod cut;
mod engine;
mod feasibility;
mod leaves;
pub(crate) mod network;
mod pseudoflow;
mod scaling;
mod simplex;
mod spare;
mod types;
mod verify;
mod verify_cut;

pub use causes::{bottleneck, unbounded_cycle};
pub use cut::max_flow;
pub use engine::Engine;
pub use spare::min_cost_flow_at_most;
pub use types::{
    Bottleneck, CutGraph, Flow, FlowEdge, FlowError, FlowGraph, MaxFlow, MinCostMaxFlow,
};
pub use verify::{
    verify_bottleneck, verify_min_cost_flow, verify_min_cost_flow_at_most,
    verify_min_cost_max_flow, verify_unbounded_cycle,
};
pub use verify_cut::verify_max_flow;
#[doc(no_inline)]
pub use {self::max_flow as min_cut, self::verify_max_flow as verify_min_cut};

use conversion::{Conversion, explain, terminals};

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
/// Takes the time of [`max_flow`] to find how much, then that of [`min_cost_flow`], whose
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
) -> Result<MinCostMaxFlow, FlowError<G::NodeId>> {
    Engine::Auto.min_cost_max_flow(graph, source, sink, terms)
}

impl Engine {
    /// [`min_cost_flow`] by this engine, with the same errors.
    pub fn min_cost_flow<G: FlowGraph>(
        self,
        graph: G,
        supply: impl FnMut(G::NodeId) -> i64,
        terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    ) -> Result<Flow, FlowError<G::NodeId>> {
        let mut converted = Conversion::new(graph, terms)?;
        let [supply, demand] = converted.add_supplies(graph, supply);
        if supply != demand {
            return Err(FlowError::Unbalanced { supply, demand });
        }
        converted.solve(self).map_err(|failure| explain(graph, failure))
    }

    /// [`min_cost_max_flow`] by this engine, with the same errors.
    pub fn min_cost_max_flow<G: FlowGraph>(
        self,
        graph: G,
        source: G::NodeId,
        sink: G::NodeId,
        terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    ) -> Result<MinCostMaxFlow, FlowError<G::NodeId>> {
        let terminals = terminals(graph, source, sink).ok_or(FlowError::BadTerminals)?;
        let mut converted = Conversion::new(graph, terms)?;
        let solved = feasibility::supply_most(&mut converted.network, terminals).and_then(|cut| {
            let flow = converted.solve(self)?;
            Ok(MinCostMaxFlow { value: cut.value, flow, source_side: cut.source_side })
        });
        solved.map_err(|failure| explain(graph, failure))
    }
}
