//! Flows can be carried out as they are, and the engines agree at the ends of the range.

use crate::networks::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::flow::*;

fn heaviest_flow(graph: &Network) -> u64 {
    let flows =
        ENGINES.map(|engine| engine.min_cost_flow(graph, |node| graph[node], terms).unwrap());
    flows.iter().flat_map(|flow| &flow.flows).map(|units| units.unsigned_abs()).max().unwrap()
}

#[test]
fn a_free_cycle_carries_nothing() {
    let edges = [(0, 1, 1), (3, 0, 0), (3, 2, 0), (2, 1, 0), (2, 0, 9), (0, 3, 0)];
    let graph = capped(&[1, -1, 0, 0], &edges.map(|(from, to, cost)| (from, to, 1_000_000, cost)));
    assert_eq!((least_cost(&graph), heaviest_flow(&graph)), (Ok(0), 1));
}

#[test]
fn a_free_cycle_beside_a_huge_cap_is_in_range() {
    let edges = [
        (1, 0, FlowEdge::uncapped(1)),
        (0, 1, FlowEdge::uncapped(-1)),
        (0, 1, FlowEdge::new(i64::MAX, 5)),
    ];
    let graph = network(&[0, 0], &edges);
    assert_eq!((least_cost(&graph), heaviest_flow(&graph)), (Ok(0), 0));
}

#[test]
fn nothing_runs_backwards_round_a_free_cycle() {
    let either_way = FlowEdge::new(1000, 0).at_least(-1000);
    let graph = network(&[2, 0, -2], &[(0, 1, either_way), (1, 2, either_way), (2, 0, either_way)]);
    assert!(least_cost(&graph) == Ok(0) && heaviest_flow(&graph) <= 2);
}

#[test]
fn two_way_streets_carry_no_more_than_is_shipped() {
    let side = 101;
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut supplies = vec![0; (side * side) as usize];
    (supplies[0], supplies[(side * side - 1) as usize]) = (10, -10);
    for street in [|cost| FlowEdge::new(i64::MAX, cost), FlowEdge::uncapped] {
        let across = (0..side * side).filter(|node| node % side > 0).map(|node| (node - 1, node));
        let blocks = across.chain((side..side * side).map(|node| (node - side, node)));
        let ways = blocks.flat_map(|(a, b)| [(a, b), (b, a)]);
        let edges: Vec<_> = ways.map(|(a, b)| (a, b, street(random.random_range(0..10)))).collect();
        let graph = network(&supplies, &edges);
        assert!(least_cost(&graph).is_ok() && heaviest_flow(&graph) <= 10);
    }
}

#[test]
fn an_optimum_within_range_is_preferred() {
    let most = i64::MAX;
    let funnel = |second_cost| {
        let edges = [(0, 2, 0), (1, 2, 0), (2, 3, 1), (2, 3, second_cost), (3, 4, 0), (3, 5, 0)];
        let edges = edges.map(|(from, to, cost)| (from, to, FlowEdge::uncapped(cost)));
        least_cost(&network(&[most, most, 0, 0, -most, -most], &edges))
    };
    assert_eq!((funnel(1), funnel(2)), (Ok(2 * i128::from(most)), Err(FlowError::OutOfRange)));
}

#[test]
fn engines_agree_at_extreme_values() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let values = [0, 0, 0, 1, 1, -1, 5, 1 << 31, 1 << 62, i64::MAX, i64::MAX, -i64::MAX, i64::MIN];
    let mut outcomes = std::collections::HashSet::new();
    for round in 0..20_000 {
        let nodes = 2 + round % 5;
        let mut value = || *values.choose(random).unwrap();
        let mut supplies = vec![0; nodes as usize];
        for pair in supplies.chunks_exact_mut(2) {
            pair[0] = value().max(-i64::MAX);
            pair[1] = -pair[0];
        }
        let drawn: Vec<_> = (0..round % 13).map(|_| [value(), value(), value()]).collect();
        let edge = |[a, b, cost]: [i64; 3]| {
            let terms = match random.random_range(0..8) {
                0 => FlowEdge::new(a.max(b), cost).at_least(a.min(b)),
                1 => FlowEdge::uncapped(cost).at_least(a),
                2..5 => FlowEdge::uncapped(cost.signum() * b.signum().max(0)),
                _ => FlowEdge::new(a.saturating_abs(), cost),
            };
            (random.random_range(0..nodes), random.random_range(0..nodes), terms)
        };
        let graph = network(&supplies, &drawn.into_iter().map(edge).collect::<Vec<_>>());
        for refusal in [least_cost(&graph).err(), most_flow(&graph).err()] {
            outcomes.insert(refusal.as_ref().map(std::mem::discriminant));
        }
    }
    assert_eq!(outcomes.len(), 4, "solved, infeasible, unbounded and out of range");
}
