//! Routes against a search of every walk, and their proofs.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::spoil::assert_rejected;
use petgraph::graph::{DiGraph, EdgeReference, Graph, NodeIndex, UnGraph};
use petgraph::graphmap::UnGraphMap;
use petgraph::stable_graph::StableDiGraph;
use petgraph::visit::EdgeRef;
use petgraph::{Directed, EdgeType, Undirected};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::Control;
use solver_graph::euler::trail_nodes;
use solver_graph::flow::Bottleneck;
use solver_graph::postman::*;

type Ends = Option<[NodeIndex; 2]>;

fn length(edge: EdgeReference<i64>) -> i64 {
    *edge.weight()
}

/// The verified length, or `None` for a verified refusal.
fn solve<D: EdgeType>(graph: &Graph<(), i64, D>, ends: Ends) -> Option<i128> {
    let outcome = postman_route(graph, ends, length);
    let cause = postman_bottleneck(graph, ends);
    if let Err(RouteError::Trapped { nodes }) = &outcome {
        let cause = cause.unwrap().unwrap();
        verify_postman_bottleneck(graph, ends, &cause).unwrap();
        assert!(cause.nodes.len() <= nodes.len());
        assert!(cause.nodes.iter().all(|&node| graph.neighbors_undirected(node).count() > 0));
    } else {
        assert_eq!(cause, outcome.clone().map(|_| None));
    }
    outcome
        .inspect(|route| verify_postman_route(graph, ends, length, route).unwrap())
        .inspect_err(|refusal| verify_postman_refusal(graph, ends, refusal).unwrap())
        .map(|route| route.length)
        .ok()
}

/// Dijkstra's method on where the route stands and which edges it has covered.
fn brute_force<D: EdgeType>(graph: &Graph<(), i64, D>, ends: Ends) -> Option<i128> {
    let anywhere = graph.raw_edges().first().map_or(0.into(), |edge| edge.source());
    let [start, end] = ends.unwrap_or([anywhere; 2]);
    let mut queue = BinaryHeap::from([Reverse((0, start, 0u32))]);
    let mut seen = HashSet::new();
    while let Some(Reverse((so_far, node, covered))) = queue.pop() {
        if (node, covered.count_ones() as usize) == (end, graph.edge_count()) {
            return Some(so_far);
        }
        if !seen.insert((node, covered)) {
            continue;
        }
        for edge in graph.edges(node) {
            let so_far = so_far + i128::from(length(edge));
            queue.push(Reverse((so_far, edge.target(), covered | 1 << edge.id().index())));
        }
    }
    None
}

fn random_town<D: EdgeType>(
    random: &mut ChaCha8Rng,
    nodes: u32,
    edges: u32,
) -> (Graph<(), i64, D>, Ends) {
    let lengths = [0..=1, 1..=1, 0..=20, 0..=i64::MAX][random.random_range(0..4)].clone();
    let mut graph = Graph::default();
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    let mut at = 0;
    let reach = [2, nodes][random.random_range(0..2)];
    for _ in 0..edges {
        // Mostly a walk, so that most towns have a route, with a busy node 0.
        let from = [at, at, at, 0, random.random_range(0..nodes)][random.random_range(0..5)];
        at = (from + random.random_range(0..=reach)) % nodes;
        graph.add_edge(from.into(), at.into(), random.random_range(lengths.clone()));
    }
    let ends = [(); 2].map(|()| random.random_range(0..nodes).into());
    (graph, random.random_bool(0.7).then_some(ends))
}

fn agrees_with_brute_force<D: EdgeType>() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut routes = 0;
    for round in 0..5000 {
        let (graph, ends) = random_town::<D>(&mut random, 1 + round % 7, round % 10);
        let found = solve(&graph, ends);
        assert_eq!(found, brute_force(&graph, ends), "{graph:?} {ends:?}");
        routes += usize::from(found.is_some());
    }
    assert!((1000..4500).contains(&routes), "{routes}");
}

#[test]
fn small_towns_agree_with_brute_force() {
    agrees_with_brute_force::<Directed>();
    agrees_with_brute_force::<Undirected>();
}

#[test]
fn larger_towns_are_proved() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut routes = [0; 2];
    for round in 0..400 {
        let nodes = 10 + round % 90;
        let density = 1 + round % 7;
        let (graph, ends) = random_town::<Undirected>(&mut random, nodes, nodes * density);
        routes[0] += usize::from(solve(&graph, ends).is_some());
        routes[1] += usize::from(solve(&graph.into_edge_type::<Directed>(), ends).is_some());
    }
    assert!(routes[0] > 200 && routes[1] > 20, "{routes:?}");
}

#[test]
fn other_graph_types_fit() {
    let mut holed =
        StableDiGraph::<(), i64>::from_edges([(0, 1, 9), (1, 2, 1), (2, 1, 2), (1, 2, 4)]);
    holed.remove_node(0.into());
    let route = postman_route(&holed, None, |edge| *edge.weight()).unwrap();
    verify_postman_route(&holed, None, |edge| *edge.weight(), &route).unwrap();
    assert_eq!(route.length, 9);

    let map = UnGraphMap::<char, i64>::from_edges([('a', 'b', 1), ('c', 'b', 1)]);
    let route = postman_route(&map, Some(['c'; 2]), |edge| *edge.weight()).unwrap();
    assert_eq!(trail_nodes(&map, &route.steps), ['c', 'b', 'a', 'b', 'c']);
    let refusal = postman_route(&map, Some(['a', 'z']), |edge| *edge.weight());
    assert_eq!(refusal, Err(RouteError::IsolatedEnd { node: 'z' }));
    assert_eq!(
        postman_route(&map, None, |_| -1),
        Err(RouteError::NegativeLength { edge: ('a', 'b') })
    );
    let control = Control::new();
    control.cancel();
    let cancelled = control.run(|| postman_route(&map, None, |_| 1));
    assert!(matches!(cancelled, Err(RouteError::Cancelled)));
}

#[test]
fn a_route_too_long_to_hold_is_refused() {
    let way_back = (0..40_000).map(|node| (node, node + 1, 1));
    let graph =
        DiGraph::<(), i64>::from_edges(way_back.chain(std::iter::repeat_n((40_000, 0, 1), 40_000)));
    assert!(matches!(postman_route(&graph, None, length), Err(RouteError::TooLarge)));
}

#[test]
fn spoiled_routes_are_rejected() {
    let streets = [(0, 1, 3), (1, 2, 4), (2, 0, 5), (0, 1, 6)];
    let ends = Some([0.into(); 2]);
    let two_way = UnGraph::<(), i64>::from_edges(streets);
    let one_way = DiGraph::<(), i64>::from_edges(streets);
    let spoilers: &[crate::spoil::Spoiler<Route<_>>] = &[
        ("length is", |route| route.length -= 1),
        ("wrong ends", |route| _ = route.steps.pop()),
        ("wrong ends", |route| route.steps.rotate_left(1)),
        ("not covered", |route| route.steps.clear()),
        ("does not start", |route| _ = route.steps.remove(1)),
        ("not in the graph", |route| route.steps[0].edge = petgraph::graph::EdgeIndex::new(9)),
        ("leave room", |route| {
            (route.steps, route.length) = (route.steps.repeat(2), 2 * route.length)
        }),
        ("climbs", |route| route.heights[1] += 20),
        ("climbs", |route| route.heights[..2].copy_from_slice(&[i128::MIN, i128::MAX])),
        ("another size", |route| route.heights.push(0)),
    ];
    let route = postman_route(&two_way, ends, length).unwrap();
    assert_eq!(route.length, 18 + 3);
    assert_rejected(&route, spoilers, |route| verify_postman_route(&two_way, ends, length, route));
    let route = postman_route(&one_way, ends, length).unwrap();
    assert_eq!(route.length, 18 + 9);
    assert_rejected(&route, spoilers, |route| verify_postman_route(&one_way, ends, length, route));
}

#[test]
fn the_one_street_to_blame_is_named() {
    for (street, excess) in [((100, 7, 1), -1), ((7, 100, 1), 1)] {
        let ring = (0..100).map(|node| (node, (node + 1) % 100, 1));
        let town = DiGraph::<(), i64>::from_edges(ring.chain([street]));
        let cause = postman_bottleneck(&town, None).unwrap().unwrap();
        assert_eq!(cause, Bottleneck::new(vec![100.into()], excess));
        let spoilers: &[crate::spoil::Spoiler<Bottleneck<_>>] = &[
            ("excess is", |cause| cause.excess *= -1),
            ("as often", |cause| *cause = Bottleneck::new(vec![3.into()], 0)),
            ("an edge leads", |cause| cause.nodes.push(3.into())),
            ("not in the graph", |cause| cause.nodes.push(101.into())),
        ];
        assert_rejected(&cause, spoilers, |cause| verify_postman_bottleneck(&town, None, cause));
    }
}

#[test]
fn false_refusals_are_rejected() {
    let path = DiGraph::<(), i64>::from_edges([(0, 1, 1), (1, 2, 1)]);
    let ends = Some([0.into(), 2.into()]);
    let trapped = |nodes: &[u32]| RouteError::Trapped {
        nodes: nodes.iter().map(|&node| node.into()).collect(),
    };
    verify_postman_refusal(&path, None, &trapped(&[2])).unwrap();
    for refusal in [
        trapped(&[2]),
        trapped(&[1]),
        trapped(&[0, 1, 2]),
        trapped(&[7]),
        RouteError::Disconnected { nodes: vec![0.into(), 2.into()] },
        RouteError::IsolatedEnd { node: 2.into() },
        RouteError::IsolatedEnd { node: 7.into() },
        RouteError::NegativeLength { edge: 0.into() },
    ] {
        assert!(verify_postman_refusal(&path, ends, &refusal).is_err(), "{refusal:?}");
    }
    assert!(
        verify_postman_refusal(&path.into_edge_type::<Undirected>(), None, &trapped(&[2])).is_err()
    );
}
