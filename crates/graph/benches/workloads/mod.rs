//! Seeded networks and matrices, for the benchmarks and for the comparison with the peers.

mod penalties;

use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::flow::FlowEdge;

pub const NETWORKS: [&str; 6] =
    ["sparse", "dense", "grid", "transportation", "slack-hub", "penalties"];
pub const CUTS: [&str; 4] = ["timeline", "grid", "segmentation", "sparse"];
pub const CANDIDATES: [&str; 5] = ["uniform", "equal", "band", "few-jobs", "few-workers"];
pub const GRAPHS: [&str; 3] = ["sparse", "triangles", "plane"];
pub const MATRICES: [&str; 3] = ["uniform", "geometric", "product"];

/// About `size` nodes, at least 4, of which the square root supply and as many demand. A costly
/// ring through all of them keeps it feasible.
pub fn network(family: &str, size: usize, seed: u64) -> DiGraph<i64, FlowEdge> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    match family {
        "transportation" => return transportation(size / 2, &mut random),
        "slack-hub" => return penalties::slack_hub(size.isqrt(), &mut random),
        "penalties" => return penalties::nearest_jobs(size, &mut random),
        _ => {}
    }
    let side = size.isqrt();
    let nodes = if family == "grid" { side * side } else { size };
    let mut ring: Vec<usize> = (0..nodes).collect();
    let ends: Vec<[usize; 2]> = if family == "grid" {
        streets(side).collect()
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

/// Each pair of neighbours on a square grid, one way and then the other.
fn streets(side: usize) -> impl Iterator<Item = [usize; 2]> {
    let across =
        (0..side * side).filter(move |node| node % side + 1 < side).map(|node| [node, node + 1]);
    let forth = across.chain((0..side * side - side).map(move |node| [node, node + side]));
    forth.clone().chain(forth.map(|[from, to]| [to, from]))
}

/// Every supplier can reach every customer, at the distance between them.
fn transportation(each: usize, random: &mut ChaCha8Rng) -> DiGraph<i64, FlowEdge> {
    let places: Vec<[i64; 2]> =
        (0..2 * each).map(|_| [(); 2].map(|()| random.random_range(0..10_000))).collect();
    let amounts: Vec<i64> = (0..each).map(|_| random.random_range(1..1000)).collect();
    let mut graph = DiGraph::new();
    amounts
        .iter()
        .copied()
        .chain(amounts.iter().map(|units| -units))
        .for_each(|supply| _ = graph.add_node(supply));
    for (from, to) in (0..each).flat_map(|from| (each..2 * each).map(move |to| (from, to))) {
        graph.add_edge(
            NodeIndex::new(from),
            NodeIndex::new(to),
            FlowEdge::new(1000, distance(places[from], places[to])),
        );
    }
    graph
}

/// Capacities on about `size` nodes, then a source and a sink.
pub fn capacities(family: &str, size: usize, seed: u64) -> DiGraph<(), i64> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let side = size.isqrt();
    let nodes = side * side;
    let mut arcs: Vec<([usize; 2], i64)> = match family {
        "timeline" => (1..nodes).map(|node| ([node - 1, node], nodes as i64)).collect(),
        "grid" => streets(side).map(|ends| (ends, random.random_range(1..=100))).collect(),
        "segmentation" => streets(side).map(|ends| (ends, random.random_range(10..=60))).collect(),
        _ => (0..8 * nodes)
            .map(|_| {
                ([(); 2].map(|()| random.random_range(0..nodes)), random.random_range(1..=1000))
            })
            .collect(),
    };
    for node in 0..nodes {
        let (row, column) = (node / side, node % side);
        let [feed, drain] = match family {
            "timeline" => [i64::from(node == 0) * nodes as i64, 1],
            "grid" => [0, side - 1].map(|edge| 1000 * i64::from(column == edge)),
            "segmentation" => {
                let is_bright =
                    ((5 * row + column) / side + (3 * column + row) / side).is_multiple_of(2);
                let lean = random.random_range(-50..=50) + if is_bright { 10 } else { -10 };
                [lean, -lean]
            }
            _ => [0, side - 1].map(|edge| 100_000 * i64::from(row == edge)),
        };
        arcs.extend(
            [([nodes, node], feed), ([node, nodes + 1], drain)].into_iter().filter(|arc| arc.1 > 0),
        );
    }
    let mut graph = DiGraph::new();
    (0..nodes + 2).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(
        arcs.into_iter().map(|([from, to], capacity)| (from as u32, to as u32, capacity)),
    );
    graph
}

/// The rows and columns of [`candidates`].
pub fn sides(family: &str, size: usize) -> [usize; 2] {
    match family {
        "few-jobs" => [size, size.min(5)],
        "few-workers" => [size.min(100), size],
        _ => [size, size],
    }
}

/// Where the sides are equal, up to ten columns for each row, among them a perfect matching.
pub fn candidates(family: &str, size: usize, seed: u64) -> Vec<(usize, usize, i64)> {
    let (mut random, mut own): (_, Vec<usize>) =
        (ChaCha8Rng::seed_from_u64(seed), (0..size).collect());
    if family.starts_with("few-") {
        let [rows, columns] = sides(family, size);
        let share = if family == "few-jobs" { 1.0 } else { 0.03 };
        let pairs = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let allowed = |(row, column)| {
            let is_allowed = row == column || random.random_bool(share);
            is_allowed.then(|| (row, column, random.random_range(1..1_000_000)))
        };
        return pairs.filter_map(allowed).collect();
    }
    if family != "band" {
        own.shuffle(&mut random);
    }
    let mut triples = Vec::new();
    for (row, own) in own.into_iter().enumerate() {
        let near =
            if family == "band" { row.saturating_sub(30)..size.min(row + 31) } else { 0..size };
        let columns: std::collections::BTreeSet<usize> =
            (0..9).map(|_| random.random_range(near.clone())).chain([own]).collect();
        let most = if family == "equal" { 1 } else { 1_000_000 };
        triples
            .extend(columns.into_iter().map(|column| (row, column, random.random_range(1..=most))));
    }
    triples
}

/// Weights on about `size` nodes. In `triangles` and `plane`, the heaviest matching is the cheapest
/// perfect one.
pub fn weighted(family: &str, size: usize, seed: u64) -> UnGraph<(), i64> {
    const BONUS: i64 = 1_000_000_000;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let side = size.isqrt();
    let edges: Vec<([usize; 2], i64)> = match family {
        "triangles" => {
            let corners = (0..side * (side - 1)).filter(|node| node % side + 1 < side);
            let diagonals = corners.map(|node| [node, node + side + 1]);
            let ends = streets(side).filter(|[a, b]| a < b).chain(diagonals);
            ends.map(|ends| (ends, BONUS - random.random_range(1..1000))).collect()
        }
        "plane" => {
            let points: Vec<[i64; 2]> =
                (0..size).map(|_| [(); 2].map(|()| random.random_range(0..1_000_000))).collect();
            let pairs = (0..size).flat_map(|a| (a + 1..size).map(move |b| [a, b]));
            pairs.map(|[a, b]| ([a, b], BONUS - distance(points[a], points[b]))).collect()
        }
        _ => {
            let mut edge = |_| {
                let from = random.random_range(0..size);
                let to = (from + random.random_range(1..size)) % size;
                ([from, to], random.random_range(1..1_000_000))
            };
            (0..5 * size).map(&mut edge).collect()
        }
    };
    UnGraph::from_edges(edges.into_iter().map(|([a, b], weight)| (a as u32, b as u32, weight)))
}

/// A grid of about `size` junctions, with a third of the side streets missing and the rest one-way
/// in turn. Every avenue runs both ways, and so does the first street.
#[allow(dead_code, reason = "no file format holds a town, so only the benchmark takes one")]
pub fn town(size: usize, seed: u64) -> DiGraph<(), i64> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let side = size.isqrt();
    let mut graph = DiGraph::new();
    for [from, to] in streets(side) {
        let is_avenue = from.abs_diff(to) == side;
        let row = from / side;
        if is_avenue
            || row == 0
            || (from < to) == row.is_multiple_of(2) && random.random_ratio(2, 3)
        {
            graph.extend_with_edges([(from as u32, to as u32, random.random_range(50..500))]);
        }
    }
    graph
}

fn distance(a: [i64; 2], b: [i64; 2]) -> i64 {
    ((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)).isqrt()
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
