//! Weighted matchings against brute force and their proofs.

use crate::spoil::assert_rejected;
use petgraph::graph::{EdgeReference, UnGraph};
use petgraph::graphmap::DiGraphMap;
use petgraph::stable_graph::StableUnGraph;
use petgraph::visit::{EdgeFiltered, EdgeRef};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::Control;
use solver_graph::blossom::*;

type Weighted = UnGraph<(), i64>;

fn weight(edge: EdgeReference<i64>) -> i64 {
    *edge.weight()
}

/// The heaviest, and the lightest of the largest, both verified.
fn solve(graph: &Weighted) -> [WeightedMatching<petgraph::graph::EdgeIndex>; 2] {
    let heaviest = max_weight_matching(graph, weight).unwrap();
    verify_max_weight_matching(graph, weight, &heaviest).unwrap();
    let lightest = min_weight_maximum_matching(graph, weight).unwrap();
    verify_min_weight_maximum_matching(graph, weight, &lightest).unwrap();
    [heaviest, lightest]
}

/// The best score of a matching within each set of nodes, whose highest is matched or is not.
fn brute_force(graph: &Weighted, score: fn(i128) -> [i128; 2]) -> [i128; 2] {
    let mut best = vec![[0; 2]];
    for set in 1..1usize << graph.node_count() {
        let rest = set ^ 1 << set.ilog2();
        let edges =
            graph.edges(set.ilog2().into()).filter(|edge| rest >> edge.target().index() & 1 == 1);
        let with = edges.map(|edge| {
            let others = best[rest ^ 1 << edge.target().index()];
            let own = score(weight(edge).into());
            [others[0] + own[0], others[1] + own[1]]
        });
        best.push(with.fold(best[rest], Ord::max));
    }
    best[best.len() - 1]
}

fn random_graph(random: &mut ChaCha8Rng, nodes: u32, edges: u32) -> Weighted {
    let ranges =
        [1..=1, 0..=3, -5..=20, 990..=1000, 1..=1 << 40, 1 << 57..=1 << 58, i64::MIN..=i64::MAX];
    let kind = random.random_range(0..=ranges.len());
    let reach = [3, 8, nodes][random.random_range(0..3)];
    let mut graph = Weighted::default();
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    for _ in 0..edges {
        let from = random.random_range(0..nodes);
        let to = (from + random.random_range(0..=reach)) % nodes;
        let weight = match ranges.get(kind) {
            Some(range) => random.random_range(range.clone()),
            None => [i64::MIN, -1, 0, i64::MAX - 1, i64::MAX][random.random_range(0..5)],
        };
        graph.add_edge(from.into(), to.into(), weight);
    }
    graph
}

#[test]
fn small_graphs_agree_with_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for round in 0..4000 {
        let nodes = 1 + round % 11;
        let edges = random.random_range(0..4 * nodes);
        let graph = random_graph(&mut random, nodes, edges);
        let [heaviest, lightest] = solve(&graph);
        assert_eq!([heaviest.weight, 0], brute_force(&graph, |weight| [weight, 0]), "{graph:?}");
        let found = [lightest.edges.len() as i128, -lightest.weight];
        assert_eq!(found, brute_force(&graph, |weight| [1, -weight]), "{graph:?}");
    }
}

#[test]
fn larger_graphs_are_proved_and_as_large_as_petgraphs() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..600 {
        let nodes = random.random_range(12..300);
        let edges = random.random_range(nodes..8 * nodes);
        let graph = random_graph(&mut random, nodes, edges);
        let [_, lightest] = solve(&graph);
        assert_eq!(lightest.edges.len(), petgraph::algo::maximum_matching(&graph).len());
    }
}

/// Each pair of nodes closes a blossom round all the earlier ones.
#[test]
fn deep_nesting_needs_no_stack() {
    const DEPTH: u32 = 50_000;
    let ring = |level: u32| {
        let a = 2 * level + 1;
        let b = 2 * level + 2;
        let weight = i64::from(10 * DEPTH - level);
        [(a, b, weight), (a.saturating_sub(2), a, weight), (b - 2, b, weight)]
    };
    let graph = Weighted::from_edges((0..DEPTH).flat_map(ring));
    let small_stack = std::thread::Builder::new().stack_size(1 << 17);
    let [heaviest, _] = small_stack.spawn(move || solve(&graph)).unwrap().join().unwrap();
    let blossoms = &heaviest.duals.blossoms;
    let around =
        std::iter::successors(heaviest.duals.innermost[0], |&inner| blossoms[inner].parent);
    assert!(around.count() >= DEPTH as usize / 2);
    assert_eq!(heaviest.edges.len(), DEPTH as usize);
}

#[test]
fn a_new_edge_is_covered_by_just_the_blossoms_that_hold_both_ends() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut deepest = 0;
    for _ in 0..20 {
        let mut edge = |_| [101, 101, 1000].map(|most| random.random_range(0..most));
        let edges = (0..600).map(&mut edge).map(|[a, b, cost]| (a, b, i64::from(1_000_000 - cost)));
        let graph = Weighted::from_edges(edges);
        let best = max_weight_matching(&graph, weight).unwrap();
        let Duals { nodes, blossoms, innermost, .. } = &best.duals;
        let around =
            |node: usize| std::iter::successors(innermost[node], |&inner| blossoms[inner].parent);
        for (a, b) in (0..100).map(|a| (a, random.random_range(a + 1..101))) {
            let shared = around(a).filter(|&blossom| around(b).any(|other| other == blossom));
            let cover =
                nodes[a] + nodes[b] + shared.map(|blossom| blossoms[blossom].dual).sum::<i128>();
            deepest = deepest.max(around(a).count());
            for excess in [0, 1] {
                let mut more = graph.clone();
                more.add_edge((a as u32).into(), (b as u32).into(), (cover / 2 + excess) as i64);
                assert_eq!(verify_max_weight_matching(&more, weight, &best).is_ok(), excess == 0);
            }
        }
    }
    assert!(deepest > 10, "{deepest}");
}

#[test]
fn other_graph_types_fit() {
    let edges = [(0, 1, 5), (1, 2, 6), (2, 0, 7), (2, 3, 3), (3, 4, 100)];
    let mut holed = StableUnGraph::<(), i64>::from_edges(edges);
    holed.remove_node(4.into());
    holed.remove_node(1.into());
    let best = min_weight_maximum_matching(&holed, |edge| *edge.weight()).unwrap();
    verify_min_weight_maximum_matching(&holed, |edge| *edge.weight(), &best).unwrap();
    assert_eq!(best.weight, 3);

    let map = DiGraphMap::<u32, i64>::from_edges(edges);
    let view = EdgeFiltered::from_fn(&map, |edge| *edge.weight() < 100);
    let best = max_weight_matching(&view, |edge| *edge.weight()).unwrap();
    verify_max_weight_matching(&view, |edge| *edge.weight(), &best).unwrap();
    assert_eq!((best.edges.as_slice(), best.mates(&view)(3)), (&[(0, 1), (2, 3)][..], Some(2)));
    assert_eq!(solve(&Weighted::default()).map(|best| best.weight), [0; 2]);
}

#[test]
fn a_solve_can_be_cancelled() {
    let control = Control::new();
    let graph = Weighted::from_edges([(0, 1, 2), (1, 2, 2), (2, 0, 2)]);
    control.cancel();
    let outcome = control.run(|| max_weight_matching(&graph, weight));
    assert!(matches!(outcome, Err(BlossomError::Cancelled)));
}

#[test]
fn spoiled_proofs_are_rejected() {
    let graph = Weighted::from_edges([(0, 1, 4), (1, 2, 4), (2, 0, 4), (3, 4, 3), (4, 4, 9)]);
    let blossoms = vec![Blossom::new(8, None)];
    let innermost = vec![Some(0), Some(0), Some(0), None, None];
    let duals = Duals::new(vec![0, 0, 0, 3, 3], blossoms, innermost, 0);
    assert_rejected(
        &WeightedMatching::new(7, vec![0.into(), 3.into()], duals),
        &[
            ("weighs 7", |best| best.weight = 8),
            ("matched twice", |best| best.edges.insert(1, 1.into())),
            ("with itself", |best| best.edges.push(4.into())),
            ("out of order", |best| best.edges.reverse()),
            ("not in the graph", |best| best.edges.push(9.into())),
            ("leave room", |best| (best.weight, best.edges) = (4, vec![0.into()])),
            ("leave room", |best| best.duals.innermost[3] = Some(0)),
            ("do not cover", |best| best.duals.innermost[2] = None),
            ("do not cover", |best| best.duals.blossoms[0].dual = 7),
            ("do not cover", |best| {
                best.duals.blossoms.push(Blossom::new(8, None));
                best.duals.innermost[2] = Some(1);
            }),
            ("negative", |best| best.duals.nodes[3..].copy_from_slice(&[7, -1])),
            ("negative", |best| best.duals.blossoms.push(Blossom::new(-1, None))),
            ("after its parent", |best| best.duals.blossoms[0].parent = Some(0)),
            ("not listed", |best| best.duals.innermost[4] = Some(usize::MAX)),
            ("another graph", |best| best.duals.nodes.push(0)),
            ("too large", |best| best.duals.nodes.fill(i128::MAX)),
            ("no bonus", |best| best.duals.bonus = 1),
        ],
        |best| verify_max_weight_matching(&graph, weight, best),
    );
    let path = Weighted::from_edges([(0, 1, 7), (1, 2, 1), (2, 3, 7)]);
    assert_rejected(
        &min_weight_maximum_matching(&path, weight).unwrap(),
        &[
            ("out of range", |best| best.duals.bonus = i128::MIN),
            ("do not cover", |best| best.duals.bonus += 1),
            ("too small", |best| {
                let duals = Duals::new(vec![0, 12, 12, 0], Vec::new(), vec![None; 4], 13);
                *best = WeightedMatching::new(1, vec![1.into()], duals);
            }),
        ],
        |best| verify_min_weight_maximum_matching(&path, weight, best),
    );
}
