//! Seeded networks and matrices, for the benchmarks and for the comparison with the peers.

use petgraph::graph::{DiGraph, NodeIndex};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::flow::FlowEdge;

pub const NETWORKS: [&str; 3] = ["sparse", "dense", "grid"];
pub const MATRICES: [&str; 3] = ["uniform", "geometric", "product"];

/// About `size` nodes, at least 4, of which the square root supply and as many demand. A costly
/// ring through all of them keeps it feasible.
pub fn network(family: &str, size: usize, seed: u64) -> DiGraph<i64, FlowEdge> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let side = size.isqrt();
    let nodes = if family == "grid" { side * side } else { size };
    let mut ring: Vec<usize> = (0..nodes).collect();
    let ends: Vec<[usize; 2]> = if family == "grid" {
        let across = (0..nodes).filter(|node| node % side + 1 < side).map(|node| [node, node + 1]);
        let forth = across.chain((0..nodes - side).map(|node| [node, node + side]));
        forth.clone().chain(forth.map(|[from, to]| [to, from])).collect()
    } else {
        ring.shuffle(&mut random);
        let mut arc = |_| {
            let from = random.random_range(0..nodes);
            [from, (from + random.random_range(1..nodes)) % nodes]
        };
        (0..nodes * if family == "dense" { side } else { 8 }).map(&mut arc).collect()
    };
    let amounts: Vec<i64> = (0..side).map(|_| random.random_range(1..2000)).collect();
    let mut supplies: Vec<i64> = amounts.iter().flat_map(|&units| [units, -units]).collect();
    supplies.resize(nodes, 0);
    supplies.shuffle(&mut random);

    let mut graph = DiGraph::new();
    for supply in supplies {
        graph.add_node(supply);
    }
    for [from, to] in ends {
        let terms = FlowEdge::new(random.random_range(1..=1000), random.random_range(1..=10_000));
        graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), terms);
    }
    let costly = FlowEdge::new(amounts.iter().sum(), 10_000);
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), costly);
    }
    graph
}

pub fn matrix(family: &str, size: usize, seed: u64) -> Vec<Vec<i64>> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let points: Vec<[i64; 2]> =
        (0..2 * size).map(|_| [(); 2].map(|()| random.random_range(0..10_000))).collect();
    let mut cost = |row: usize, column: usize| match family {
        "geometric" => {
            (0..2).map(|axis| (points[row][axis] - points[size + column][axis]).abs()).sum()
        }
        "product" => (row as i64 + 1) * (column as i64 + 1),
        _ => random.random_range(0..1_000_000),
    };
    (0..size).map(|row| (0..size).map(|column| cost(row, column)).collect()).collect()
}
