//! Minimum-cost flow where a supply need not all be used.

use petgraph::visit::NodeIndexable;

use super::conversion::{Conversion, explain};
use super::engine::Engine;
use super::feasibility;
use super::network::Failure;
use super::types::{Flow, FlowEdge, FlowError, FlowGraph};

/// As [`min_cost_flow`](super::min_cost_flow), but a positive `supply` is only the most that a node
/// can give. Demands are met exactly.
///
/// In the proof, a node that keeps some of its supply has a potential of at most 0, and one that
/// gives some has at least 0.
///
/// # Errors
///
/// `Unbalanced` only if the demands exceed all the supplies. To verify the cause of `Infeasible`, give
/// the supplies in full if its excess is negative, and as 0 if not.
///
/// # Example
///
/// ```
/// use petgraph::graph::DiGraph;
/// use solver_graph::flow::{FlowEdge, min_cost_flow_at_most, verify_min_cost_flow_at_most};
///
/// // Ann can work two shifts and Bob three. Monday needs one of them, and Tuesday both.
/// let mut rota = DiGraph::new();
/// let [ann, bob, monday, tuesday] = [2, 3, -1, -2].map(|shifts| rota.add_node(shifts));
/// let wages = [(ann, monday, 95.5), (ann, tuesday, 95.5), (bob, monday, 80.25), (bob, tuesday, 120.0)];
/// // Decimal costs go in as whole numbers of their smallest unit.
/// let cents = |wage: f64| (100.0 * wage).round() as i64;
/// let shifts = wages.map(|(who, day, wage)| rota.add_edge(who, day, FlowEdge::new(1, cents(wage))));
///
/// let flow = min_cost_flow_at_most(&rota, |node| rota[node], |edge| *edge.weight())?;
/// assert_eq!(flow.cost as f64 / 100.0, 295.75);
/// assert_eq!(shifts.map(|shift| flow.on(&rota, shift)), [0, 1, 1, 1]);
/// verify_min_cost_flow_at_most(&rota, |node| rota[node], |edge| *edge.weight(), &flow)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn min_cost_flow_at_most<G: FlowGraph>(
    graph: G,
    supply: impl FnMut(G::NodeId) -> i64,
    terms: impl FnMut(G::EdgeRef) -> FlowEdge,
) -> Result<Flow, FlowError<G::NodeId>> {
    Engine::Auto.min_cost_flow_at_most(graph, supply, terms)
}

impl Engine {
    /// [`min_cost_flow_at_most`] by this engine, with the same errors.
    pub fn min_cost_flow_at_most<G: FlowGraph>(
        self,
        graph: G,
        mut supply: impl FnMut(G::NodeId) -> i64,
        terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    ) -> Result<Flow, FlowError<G::NodeId>> {
        let mut converted = Conversion::new(graph, terms)?;
        let mut offers = Vec::new();
        let index = |node| NodeIndexable::to_index(&graph, node);
        let [supply, demand] = converted.add_supplies(graph, |node| {
            let units = supply(node);
            offers.extend((units > 0).then(|| (index(node), units.unsigned_abs())));
            units
        });
        if supply < demand {
            return Err(FlowError::Unbalanced { supply, demand });
        }
        let dummy_sink = converted.add_dummy_sink(supply - demand, &offers);
        match converted.solve(self) {
            Ok(Flow { cost, mut flows, potentials }) => {
                flows.truncate(graph.edge_bound());
                let potentials = potentials[..dummy_sink]
                    .iter()
                    .map(|own| own - potentials[dummy_sink])
                    .collect();
                Ok(Flow { cost, flows, potentials })
            }
            Err(Failure::Infeasible(_)) => {
                let [overfull, starved] = feasibility::stuck_sets(&converted.network)
                    .map_err(|_| FlowError::Cancelled)?;
                let side = if starved.inside[dummy_sink] { overfull } else { starved };
                Err(explain(graph, Failure::Infeasible(side)))
            }
            Err(other) => Err(explain(graph, other)),
        }
    }
}
