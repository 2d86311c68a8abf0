//! One suite for every flow engine.

use crate::networks::*;
use crate::spoil::{Spoiler, assert_rejected};
use petgraph::graphmap::DiGraphMap;
use petgraph::stable_graph::StableDiGraph;
use petgraph::visit::EdgeRef;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::flow::*;

#[path = "../../benches/workloads/mod.rs"]
#[allow(dead_code, reason = "the matrices are for other targets")]
mod workloads;

#[test]
fn hard_cases() {
    let past_64_bits = capped(&[3, 0, -3], &[(0, 1, 3, 1 << 61), (1, 2, 3, 1 << 61)]);
    assert_eq!(least_cost(&past_64_bits), Ok(13_835_058_055_282_163_712));
    let negative_cycle = capped(&[0; 3], &[(0, 1, 2, -5), (1, 2, 3, 1), (2, 0, 4, 2)]);
    assert_eq!(least_cost(&negative_cycle), Ok(-4));
    let negative_loop = capped(&[1, -1], &[(0, 1, 1, 4), (0, 0, 3, -2)]);
    assert_eq!(least_cost(&negative_loop), Ok(-2));
    let parallel = capped(&[4, -4], &[(0, 1, 2, 3), (0, 1, 1, 3), (0, 1, 1, 5)]);
    assert_eq!(least_cost(&parallel), Ok(14));
    let undone =
        capped(&[1, 1, -1, -1], &[(0, 2, 1, 1), (0, 3, 1, 2), (1, 2, 1, 2), (1, 3, 1, 10)]);
    assert_eq!(least_cost(&undone), Ok(4));
    let unbalanced = capped(&[3, -5], &[(0, 1, 9, 2)]);
    assert_eq!(least_cost(&unbalanced), Err(FlowError::Unbalanced { supply: 3, demand: 5 }));
    assert_eq!(least_cost(&Network::new()), Ok(0));
}

#[test]
fn stable_graph_after_removals() {
    let edges =
        [(0, 1, FlowEdge::new(1, 1)), (2, 4, FlowEdge::new(2, 3)), (4, 5, FlowEdge::new(3, 1))];
    let mut graph = StableDiGraph::<(), _>::from_edges(edges);
    [0, 1, 3].into_iter().for_each(|node| _ = graph.remove_node(node.into()));
    for engine in ENGINES {
        let most =
            engine.min_cost_max_flow(&graph, 2.into(), 5.into(), |edge| *edge.weight()).unwrap();
        assert_eq!((most.value, most.flow.cost, &most.flow.flows[..]), (2, 8, &[0, 2, 2][..]));
        verify_min_cost_max_flow(&graph, 2.into(), 5.into(), |edge| *edge.weight(), &most).unwrap();
        for (source, sink) in [(2, 2), (3, 5), (2, 99)] {
            let refused =
                engine.min_cost_max_flow(&graph, source.into(), sink.into(), |edge| *edge.weight());
            assert_eq!(refused, Err(FlowError::BadTerminals));
        }
    }
}

#[test]
fn graph_map() {
    let graph = DiGraphMap::<char, i64>::from_edges([('a', 'b', 2), ('b', 'c', 3), ('a', 'c', 9)]);
    let supply = |node| 3 * (i64::from(node == 'a') - i64::from(node == 'c'));
    assert_eq!(
        min_cost_flow(&graph, supply, |(_, _, &cost)| FlowEdge::new(2, cost)).unwrap().cost,
        19
    );
}

#[test]
fn refusals_are_told_apart() {
    let endless = (0, 0, FlowEdge::uncapped(-1));
    assert_eq!(least_cost(&network(&[0], &[endless])), Err(FlowError::Unbounded));
    assert_eq!(least_cost(&network(&[1, -1], &[endless])), Err(infeasible()));
    assert_eq!(
        most_flow(&network(&[0, 0], &[(0, 1, FlowEdge::uncapped(1))])),
        Err(FlowError::Unbounded)
    );
    let crossed = network(&[0, 0], &[(0, 1, FlowEdge::new(1, 1).at_least(2))]);
    assert_eq!(
        least_cost(&crossed),
        Err(FlowError::CrossedBounds { from: 0.into(), to: 1.into() })
    );
}

#[test]
fn extreme_numbers_are_exact_or_refused() {
    let least = i64::MIN;
    let most = i64::MAX;
    assert_eq!(
        least_cost(&capped(&[most, -most], &[(0, 1, most, least)])),
        Ok(i128::from(most) * i128::from(least))
    );
    assert_eq!(
        least_cost(&network(&[0], &[(0, 0, FlowEdge::new(most, 1).at_least(least))])),
        Ok(least.into())
    );
    assert_eq!(least_cost(&capped(&[0], &[(0, 0, most, least); 3])), Err(FlowError::OutOfRange));
    let forced = |cost| (0, 0, FlowEdge::new(most, cost).at_least(most));
    let cancelling = [[forced(most); 3], [forced(-most); 3]].concat();
    assert_eq!(least_cost(&network(&[0], &cancelling)), Ok(0));
    let funnel = [(0, 2), (1, 2), (2, 3), (3, 4), (3, 5)]
        .map(|(from, to)| (from, to, FlowEdge::uncapped(1)));
    assert_eq!(
        least_cost(&network(&[most, most, 0, 0, -most, -most], &funnel)),
        Err(FlowError::OutOfRange)
    );
    assert_eq!(most_flow(&capped(&[0, 0], &[(0, 1, most, 0); 3])), Ok((3 * i128::from(most), 0)));
}

/// Every flow within the bounds, as each node's net outflow and the cost.
fn all_flows(graph: &Network) -> Vec<(Vec<i64>, i128)> {
    graph.edge_references().fold(vec![(vec![0; graph.node_count()], 0)], |partial, edge| {
        let FlowEdge { lower, upper, cost, .. } = terms(edge);
        let extend = |(outflow, total): &(Vec<i64>, i128), units: i64| {
            let mut outflow = outflow.clone();
            outflow[edge.source().index()] += units;
            outflow[edge.target().index()] -= units;
            (outflow, total + i128::from(units) * i128::from(cost))
        };
        partial
            .iter()
            .flat_map(|flow| (lower..=upper.unwrap()).map(move |units| extend(flow, units)))
            .collect()
    })
}

#[test]
fn small_networks_agree_with_brute_force() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..3000 {
        let graph = random_network(
            random,
            2 + round % 3,
            round % 8,
            0.0,
            [1, 1 << 35, 1 << 59][round as usize / 24 % 3],
        );
        let flows = all_flows(&graph);
        let supplies = graph.node_weights().copied().collect::<Vec<_>>();
        let cheapest =
            flows.iter().filter(|(outflow, _)| *outflow == supplies).map(|&(_, cost)| cost).min();
        assert_eq!(least_cost(&graph), cheapest.ok_or(infeasible()), "{graph:?}");
        let between =
            flows.iter().filter(|(outflow, _)| outflow[2..].iter().all(|&units| units == 0));
        let best = between
            .map(|(outflow, cost)| (i128::from(outflow[0]), *cost))
            .max_by_key(|&(value, cost)| (value, -cost));
        assert_eq!(most_flow(&graph), best.ok_or(infeasible()), "{graph:?}");
    }
}

#[test]
fn uncapped_edges_act_like_ever_larger_caps() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let mut unbounded = 0;
    for round in 0..1500 {
        let graph = random_network(random, 2 + round % 13, round % 60, 0.2, 1);
        let with_cap = |cap| {
            graph.map(
                |_, &supply| supply,
                |_, edge| FlowEdge::new(edge.upper.unwrap_or(cap), edge.cost).at_least(edge.lower),
            )
        };
        let large = with_cap(1000);
        let larger = with_cap(2000);
        let expected = if least_cost(&large) == least_cost(&larger) {
            least_cost(&large)
        } else {
            Err(FlowError::Unbounded)
        };
        assert_eq!(least_cost(&graph), expected, "{graph:?}");
        unbounded += u32::from(expected == Err(FlowError::Unbounded));
        let expected = if most_flow(&large) == most_flow(&larger) {
            most_flow(&large)
        } else {
            Err(FlowError::Unbounded)
        };
        assert_eq!(most_flow(&graph), expected, "{graph:?}");
    }
    assert!((100..1400).contains(&unbounded));
}

#[test]
fn engines_agree_on_larger_networks() {
    for family in workloads::NETWORKS {
        for size in [100, 900] {
            assert!(least_cost(&workloads::network(family, size, 1)).is_ok());
        }
    }
}

#[test]
fn engines_agree_where_auto_uses_both() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mut grid = workloads::network("grid", 4500, 1);
    assert!(least_cost(&grid).is_ok());
    for edge in grid.edge_weights_mut() {
        *edge = match random.random_range(0..20) {
            0 => edge.at_least(-3),
            1 => FlowEdge::uncapped(edge.cost),
            2 => FlowEdge::new(edge.upper.unwrap(), -edge.cost),
            _ => *edge,
        };
    }
    assert!(least_cost(&grid).is_ok());
}

#[test]
fn a_long_path_is_solved_and_its_bottleneck_found() {
    let nodes = 100_000;
    let mut supplies = vec![0; nodes as usize];
    (supplies[0], supplies[nodes as usize - 1]) = (5, -5);
    let mut path =
        capped(&supplies, &(1..nodes).map(|node| (node - 1, node, 5, 2)).collect::<Vec<_>>());
    assert_eq!(
        min_cost_flow(&path, |node| path[node], terms).unwrap().cost,
        10 * i128::from(nodes - 1)
    );
    path[petgraph::graph::EdgeIndex::new(70_000)].upper = Some(4);
    assert_eq!(
        proved(&path, |node| path[node], min_cost_flow(&path, |node| path[node], terms)),
        Err(infeasible())
    );
}

#[test]
fn verifiers_reject_spoiled_flows() {
    let graph = capped(&[4, -4], &[(0, 1, 3, 1), (0, 1, 3, 5)]);
    let right = min_cost_flow(&graph, |node| graph[node], terms).unwrap();
    let spoilers: &[Spoiler<Flow>] = &[
        ("does not cost", |flow| flow.cost -= 1),
        ("should carry more", |flow| (flow.flows, flow.cost) = (vec![2, 2], 12)),
        ("out of its bounds", |flow| (flow.flows, flow.cost) = (vec![4, 0], 4)),
        ("sends 3", |flow| (flow.flows, flow.cost) = (vec![3, 0], 3)),
        ("should carry less", |flow| flow.potentials = vec![i128::MAX, i128::MIN]),
        ("another size", |flow| flow.flows.clear()),
    ];
    assert_rejected(&right, spoilers, |flow| {
        verify_min_cost_flow(&graph, |node| graph[node], terms, flow)
    });
    let untrue = Bottleneck::new(vec![0.into()], 1);
    assert!(verify_bottleneck(&graph, |node| graph[node], terms, &untrue).is_err());

    let mut most = min_cost_max_flow(&graph, 0.into(), 1.into(), terms).unwrap();
    (most.value, most.flow) = (4, right);
    assert!(verify_min_cost_max_flow(&graph, 0.into(), 1.into(), terms, &most).is_err());
}
