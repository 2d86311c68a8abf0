//! Makes networks, solves them by every engine, and checks all that must hold of the outcomes.

use petgraph::algo::is_cyclic_directed;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use solver_graph::flow::*;

pub type Network = DiGraph<i64, FlowEdge>;
pub type Outcome<T> = Result<T, FlowError<NodeIndex>>;

pub const ENGINES: [Engine; 3] = [Engine::Auto, Engine::NetworkSimplex, Engine::CostScaling];

pub fn network(supplies: &[i64], edges: &[(u32, u32, FlowEdge)]) -> Network {
    let mut graph = Network::new();
    supplies.iter().for_each(|&supply| _ = graph.add_node(supply));
    graph.extend_with_edges(edges.iter().copied());
    graph
}

pub fn capped(supplies: &[i64], edges: &[(u32, u32, i64, i64)]) -> Network {
    let edges: Vec<_> = edges
        .iter()
        .map(|&(from, to, capacity, cost)| (from, to, FlowEdge::new(capacity, cost)))
        .collect();
    network(supplies, &edges)
}

pub fn terms(edge: EdgeReference<FlowEdge>) -> FlowEdge {
    *edge.weight()
}

/// Checks the proof, and drops the parts of a refusal that may differ between engines.
pub fn proved<T>(
    graph: &Network,
    supply: impl Fn(NodeIndex) -> i64,
    outcome: Outcome<T>,
) -> Outcome<T> {
    outcome.map_err(|error| match error {
        FlowError::Infeasible { cause } => {
            verify_bottleneck(graph, supply, terms, &cause).unwrap();
            infeasible()
        }
        other => other,
    })
}

pub fn infeasible() -> FlowError<NodeIndex> {
    FlowError::Infeasible { cause: Bottleneck::new(Vec::new(), 0) }
}

pub fn agreed<T: PartialEq + std::fmt::Debug>(graph: &Network, solve: impl Fn(Engine) -> T) -> T {
    let [auto, simplex, scaling] = ENGINES.map(solve);
    assert!(auto == simplex && auto == scaling, "{auto:?} {simplex:?} {scaling:?} on {graph:?}");
    auto
}

pub fn least_cost(graph: &Network) -> Outcome<i128> {
    agreed(graph, |engine| {
        let flow = proved(
            graph,
            |node| graph[node],
            engine.min_cost_flow(graph, |node| graph[node], terms),
        )?;
        verify_min_cost_flow(graph, |node| graph[node], terms, &flow).unwrap();
        assert_no_needless_cycle(graph, &flow);
        Ok(flow.cost)
    })
}

/// From node 0 to node 1.
pub fn most_flow(graph: &Network) -> Outcome<(i128, i128)> {
    agreed(graph, |engine| {
        let most =
            proved(graph, |_| 0, engine.min_cost_max_flow(graph, 0.into(), 1.into(), terms))?;
        verify_min_cost_max_flow(graph, 0.into(), 1.into(), terms, &most).unwrap();
        assert_no_needless_cycle(graph, &most.flow);
        Ok((most.value, most.flow.cost))
    })
}

pub fn random_network(
    random: &mut ChaCha8Rng,
    nodes: u32,
    edges: u32,
    uncapped_share: f64,
    unit_cost: i64,
) -> Network {
    let mut supplies = vec![0; nodes as usize];
    for _ in 0..random.random_range(0..=nodes) {
        supplies[random.random_range(0..nodes) as usize] += 1;
        supplies[random.random_range(0..nodes) as usize] -= 1;
    }
    let mut edge = |_| {
        let lower = if random.random_bool(0.2) { random.random_range(-1..=1) } else { 0 };
        let cost = random.random_range(-4..=9) * unit_cost;
        let capped = FlowEdge::new(lower + random.random_range(0..=3), cost);
        let terms =
            if random.random_bool(uncapped_share) { FlowEdge::uncapped(cost) } else { capped };
        (random.random_range(0..nodes), random.random_range(0..nodes), terms.at_least(lower))
    };
    network(&supplies, &(0..edges).map(&mut edge).collect::<Vec<_>>())
}

/// The potentials are verified, so the cycles that gain nothing are those whose every edge they
/// price at its cost.
fn assert_no_needless_cycle(graph: &Network, flow: &Flow) {
    let optional = graph.edge_references().filter_map(|edge| {
        let FlowEdge { lower, upper, cost, .. } = terms(edge);
        let units = flow.flows[edge.id().index()];
        let from = edge.source();
        let to = edge.target();
        match flow.potentials[to.index()] - flow.potentials[from.index()] {
            gain if gain != cost.into() => None,
            _ if units > lower.max(0) => Some((from, to)),
            _ => (units < upper.unwrap_or(0).min(0)).then_some((to, from)),
        }
    });
    assert!(!is_cyclic_directed(&DiGraph::<(), ()>::from_edges(optional)), "{flow:?} on {graph:?}");
}
