//! Maximum flow against every cut, and supplies that are only a limit against every choice of them.

use crate::networks::*;
use crate::spoil::{Spoiler, assert_rejected};
use petgraph::algo::{ford_fulkerson, is_cyclic_directed};
use petgraph::graph::{DiGraph, EdgeIndex, Graph};
use petgraph::visit::EdgeRef;
use petgraph::{Directed, EdgeType, Undirected};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::flow::*;

fn random_graph<Ty: EdgeType>(
    random: &mut ChaCha8Rng,
    nodes: u32,
    edges: u32,
    most: i64,
) -> Graph<(), i64, Ty> {
    let edge = |_| {
        (
            random.random_range(0..nodes),
            random.random_range(0..nodes),
            random.random_range(0..=most),
        )
    };
    Graph::from_edges((0..edges).map(edge).chain([(nodes - 1, nodes - 1, 1)]))
}

/// From node 0 to node 1.
fn proved_cut<Ty: EdgeType>(graph: &Graph<(), i64, Ty>) -> MaxFlow<EdgeIndex> {
    let cut = max_flow(graph, 0.into(), 1.into(), |edge| *edge.weight()).unwrap();
    verify_max_flow(graph, 0.into(), 1.into(), |edge| *edge.weight(), &cut).unwrap();
    let carrying = graph.edge_references().filter_map(|edge| match cut.on(graph, edge.id()) {
        0 => None,
        1.. => Some((edge.source(), edge.target())),
        _ => Some((edge.target(), edge.source())),
    });
    assert!(!is_cyclic_directed(&DiGraph::<(), ()>::from_edges(carrying)));
    cut
}

/// A forest on the nodes from 2 on, in a random order, and up to `edges` edges at the terminals.
fn random_forest<Ty: EdgeType>(
    random: &mut ChaCha8Rng,
    nodes: u32,
    edges: u32,
    most: i64,
) -> Graph<(), i64, Ty> {
    let (mut inner, mut pairs): (Vec<u32>, _) = ((2..nodes).collect(), Vec::new());
    inner.shuffle(random);
    for place in 1..inner.len() {
        let parent = inner[random.random_range(place.saturating_sub(4)..place)];
        pairs.extend(random.random_bool(0.95).then_some([inner[place], parent]));
    }
    pairs.extend((0..edges).map(|edge| [edge % 2, random.random_range(0..nodes)]));
    pairs.shuffle(random);
    let edge = |mut ends: [u32; 2]| {
        ends.shuffle(random);
        (ends[0], ends[1], random.random_range(0..=most))
    };
    Graph::from_edges(pairs.into_iter().map(edge).chain([(nodes - 1, nodes - 1, 1)]))
}

fn agrees_with_every_cut<Ty: EdgeType>(
    make: fn(&mut ChaCha8Rng, u32, u32, i64) -> Graph<(), i64, Ty>,
) {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..3000 {
        let nodes = 2 + round % 7;
        let graph = make(random, nodes, round % 25, [3, 1 << 31, i64::MAX][round as usize % 3]);
        let capacity = |side: u32| {
            let crossing = graph.edge_references().filter(|edge| {
                let [from, to] =
                    [edge.source(), edge.target()].map(|node| side >> node.index() & 1);
                from > to || from < to && !Ty::is_directed()
            });
            (
                crossing.map(|edge| i128::from(*edge.weight())).sum::<i128>(),
                side.count_ones() as usize,
            )
        };
        let cut = proved_cut(&graph);
        let found = (cut.value, cut.source_side.iter().filter(|&&inside| inside).count());
        assert_eq!(Some(found), (1..1 << nodes).step_by(4).map(capacity).min());
    }
}

#[test]
fn small_graphs_agree_with_brute_force() {
    agrees_with_every_cut::<Directed>(random_graph);
    agrees_with_every_cut::<Undirected>(random_graph);
}

#[test]
fn small_forests_agree_with_brute_force() {
    agrees_with_every_cut::<Directed>(random_forest);
    agrees_with_every_cut::<Undirected>(random_forest);
}

/// The terminals' edges decide how wide the numbers are, and the inner ones may be far wider.
#[test]
fn wide_edges_between_narrow_terminals_agree_with_brute_force() {
    fn widened<Ty: EdgeType>(graph: Graph<(), i64, Ty>) -> Graph<(), i64, Ty> {
        let wide = [i64::from(i32::MAX), 1 << 31, 1 << 32, (1 << 32) + 1, i64::MAX];
        let capacity = |edge, &units: &i64| match graph.edge_endpoints(edge).unwrap() {
            (from, to) if from.min(to).index() < 2 => units % 9,
            _ => wide.get(units as usize % 8).copied().unwrap_or(units % 9),
        };
        graph.map(|_, _| (), capacity)
    }
    agrees_with_every_cut::<Directed>(|r, n, m, most| widened(random_graph(r, n, m, most)));
    agrees_with_every_cut::<Undirected>(|r, n, m, most| widened(random_graph(r, n, m, most)));
    agrees_with_every_cut::<Directed>(|r, n, m, most| widened(random_forest(r, n, m, most)));
    agrees_with_every_cut::<Undirected>(|r, n, m, most| widened(random_forest(r, n, m, most)));
}

#[test]
fn totals_at_the_end_of_a_width_are_exact() {
    for most in [i64::from(i32::MAX), i64::MAX] {
        for (fed, drained, has_cycle) in (0..32).map(|case| (case % 4, case / 4 % 4, case >= 16)) {
            // The totals run from `most - 2` to `most + 1`.
            let terminal = [(0, 2, most - 2), (0, 2, fed), (3, 1, most - 2), (3, 1, drained)];
            let mut graph = DiGraph::<(), i64>::from_edges(terminal);
            graph.extend_with_edges([(2, 3, i64::MAX)]);
            if has_cycle {
                graph.extend_with_edges([(3, 4, 1), (4, 3, 1)]);
            }
            let [fed, drained] = [fed, drained].map(|more| i128::from(most - 2) + i128::from(more));
            let value = fed.min(drained).min(i64::MAX.into());
            let inside = [value < fed, value < fed.min(i64::MAX.into())];
            for cut in [proved_cut(&graph), proved_cut(&graph.into_edge_type::<Undirected>())] {
                assert_eq!((cut.value, &cut.source_side[2..4]), (value, &inside[..]));
            }
        }
    }
}

/// The more edges are added, the less of the forest can be removed leaf by leaf.
#[test]
fn large_forests_with_a_few_cycles_agree_with_petgraph() {
    let random = &mut ChaCha8Rng::seed_from_u64(6);
    for round in 0..200 {
        let mut graph = random_forest::<Directed>(random, 300, 3 * round, 40);
        for _ in 0..[0, 1, 5, 60][round as usize % 4] {
            let [from, to] = [(); 2].map(|()| random.random_range(2..300));
            graph.extend_with_edges([(from, to, random.random_range(0..40))]);
        }
        let unsigned = graph.map(|_, _| (), |_, &capacity| capacity as u64);
        let expected = ford_fulkerson(&unsigned, 0.into(), 1.into()).0;
        assert_eq!(proved_cut(&graph).value, expected.into());
        proved_cut(&graph.into_edge_type::<Undirected>());
    }
}

#[test]
fn larger_graphs_agree_with_petgraph() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for round in 0..60 {
        let mut graph = random_graph::<Directed>(random, 400, 500 + 40 * round, 50);
        graph.extend_with_edges(
            (2..60).map(|node| if node % 2 == 0 { (0, node, 200) } else { (node, 1, 200) }),
        );
        let unsigned = graph.map(|_, _| (), |_, &capacity| capacity as u64);
        assert_eq!(
            proved_cut(&graph).value,
            ford_fulkerson(&unsigned, 0.into(), 1.into()).0.into()
        );
        proved_cut(&graph.into_edge_type::<Undirected>());
    }
}

/// Grids from square to one line. Those with few terminals need global relabels, and on the thin
/// ones pushes are delayed.
#[test]
fn images_are_cut_with_proof() {
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    for round in 0..120 {
        let width = [1, 2, 7, 50][round % 4];
        let share = [0.03, 0.3, 1.0][round % 3];
        let most = [10, 60, 500, 1 << 40, i64::MAX][round % 5];
        let mut edges = Vec::new();
        for cell in 2..2502 {
            for next in [cell + 1, cell + width] {
                edges.extend(
                    [(cell, next), (next, cell)]
                        .map(|(from, to)| (from, to, random.random_range(0..=most))),
                );
            }
            if random.random_bool(share) {
                edges.extend(
                    [(0, cell), (cell, 1)].map(|(from, to)| (from, to, random.random_range(0..20))),
                );
            }
        }
        let graph = DiGraph::<(), i64>::from_edges(edges);
        let one_way = proved_cut(&graph).value;
        assert!(one_way > 0 && one_way <= proved_cut(&graph.into_edge_type::<Undirected>()).value);
    }
}

/// Cherkassky and Goldberg's AK family, in which many single units follow the same long paths.
fn ak_edges(k: u32) -> Vec<(u32, u32, i64)> {
    let leaky = 2;
    let pipe = k + 3;
    let folded = 2 * k + 4;
    let wide = i64::from(k);
    let mut edges = vec![(leaky + k, pipe, 1), (leaky + k, pipe + k, 1)];
    for step in 0..k {
        edges.extend([
            (leaky + step, leaky + step + 1, wide + 1 - i64::from(step)),
            (leaky + step, pipe, 1),
            (pipe + step, pipe + step + 1, wide + 1),
            (folded + step, folded + 2 * k + 1 - step, 1),
        ]);
    }
    edges.extend((folded..=folded + 2 * k).map(|node| (node, node + 1, wide)));
    let ends = [(0, leaky), (0, folded), (pipe + k, 1), (folded + 2 * k + 1, 1)];
    edges.extend(ends.map(|(from, to)| (from, to, 1_000_000)));
    edges
}

#[test]
fn long_paths_are_cut_with_proof_in_any_order() {
    let random = &mut ChaCha8Rng::seed_from_u64(5);
    for round in 0..40 {
        let length = 50 + 40 * round;
        let mut names: Vec<u32> = (0..4 * length + 6).collect();
        let mut edges = match round % 2 {
            0 => ak_edges(length),
            _ => (2..length)
                .flat_map(|node| [(0, node, 1), (node + 1, node, random.random_range(200..2000))])
                .chain([(2, 1, 2000), (2, length, 1)])
                .collect(),
        };
        if round % 4 > 1 {
            names[2..].shuffle(random);
            edges.shuffle(random);
        }
        let rename = |(from, to, units)| (names[from as usize], names[to as usize], units);
        let graph = DiGraph::<(), i64>::from_edges(edges.into_iter().map(rename));
        assert!(proved_cut(&graph).value > 0);
        proved_cut(&graph.into_edge_type::<Undirected>());
    }
}

#[test]
fn spoiled_cuts_and_bad_graphs_are_refused() {
    let graph = DiGraph::<(), i64>::from_edges([(0, 2, 5), (2, 1, 3)]);
    let spoilers: &[Spoiler<MaxFlow<EdgeIndex>>] = &[
        ("holds 3, not 4", |cut| cut.value = 4),
        ("out of its bounds", |cut| cut.flows = vec![4, 4]),
        ("out of balance", |cut| cut.flows[0] = 4),
        ("not listed", |cut| cut.edges.clear()),
        ("does not cross", |cut| cut.edges.push(0.into())),
        ("does not part", |cut| cut.source_side.fill(true)),
        ("another size", |cut| cut.flows.clear()),
    ];
    assert_rejected(&proved_cut(&graph), spoilers, |cut| {
        verify_max_flow(&graph, 0.into(), 1.into(), |edge| *edge.weight(), cut)
    });
    assert_eq!(max_flow(&graph, 0.into(), 7.into(), |_| 1), Err(FlowError::BadTerminals));
    assert!(matches!(
        max_flow(&graph, 0.into(), 1.into(), |_| -1),
        Err(FlowError::CrossedBounds { .. })
    ));
}

#[test]
fn limited_supplies_agree_with_every_choice_of_them() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mut solved = 0;
    for round in 0..1500 {
        let mut graph = random_network(random, 2 + round % 3, round % 14, 0.0, 1);
        graph
            .node_weights_mut()
            .filter(|supply| **supply >= 0)
            .for_each(|supply| *supply += random.random_range(0..3));
        let choices = graph.node_weights().fold(vec![Vec::new()], |choices, &most| {
            choices
                .iter()
                .flat_map(|chosen| {
                    (most.min(0)..=most).map(move |units| [&chosen[..], &[units]].concat())
                })
                .collect()
        });
        let cost = |chosen: &Vec<i64>| {
            Some(min_cost_flow(&graph, |node| chosen[node.index()], terms).ok()?.cost)
        };
        let expected = choices.iter().filter_map(cost).min();
        let engine =
            [Engine::Auto, Engine::NetworkSimplex, Engine::CostScaling][round as usize % 3];
        match engine.min_cost_flow_at_most(&graph, |node| graph[node], terms) {
            Ok(flow) => {
                verify_min_cost_flow_at_most(&graph, |node| graph[node], terms, &flow).unwrap();
                assert_eq!(Some(flow.cost), expected);
                solved += 1;
            }
            Err(FlowError::Infeasible { cause }) => {
                let supply = |node| if cause.excess < 0 { graph[node] } else { 0.min(graph[node]) };
                verify_bottleneck(&graph, supply, terms, &cause).unwrap();
                assert_eq!(expected, None);
            }
            Err(other) => panic!("{other}"),
        }
    }
    assert!((300..1400).contains(&solved));
}

#[test]
fn using_the_dearer_supply_is_rejected() {
    let graph = capped(&[1, 1, -1], &[(0, 2, 1, 1), (1, 2, 1, 5)]);
    let spoilers: &[Spoiler<Flow>] = &[
        ("should send more", |flow| *flow = Flow::new(5, vec![0, 1], vec![4, 0, 5])),
        ("should send less", |flow| *flow = Flow::new(5, vec![0, 1], vec![0, -4, 1])),
    ];
    let right = min_cost_flow_at_most(&graph, |node| graph[node], terms).unwrap();
    assert_rejected(&right, spoilers, |flow| {
        verify_min_cost_flow_at_most(&graph, |node| graph[node], terms, flow)
    });
}
