//! Networks in which demand may go unmet, at a cost far above all the others.

use petgraph::graph::DiGraph;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use solver_graph::flow::FlowEdge;

use super::{distance, streets};

const PENALTY: i64 = 1_000_000_000;

fn assemble(supplies: Vec<i64>, arcs: Vec<([usize; 2], FlowEdge)>) -> DiGraph<i64, FlowEdge> {
    let mut graph = DiGraph::new();
    supplies.into_iter().for_each(|supply| _ = graph.add_node(supply));
    graph.extend_with_edges(
        arcs.into_iter().map(|([from, to], terms)| (from as u32, to as u32, terms)),
    );
    graph
}

/// A grid with tight capacities, and a hub that takes or gives any amount at the penalty.
pub fn slack_hub(side: usize, random: &mut ChaCha8Rng) -> DiGraph<i64, FlowEdge> {
    let hub = side * side;
    let offers: Vec<i64> = (0..hub).map(|_| random.random_range(0..100)).collect();
    let mut needs = offers.clone();
    needs.shuffle(random);
    let street =
        |ends| (ends, FlowEdge::new(random.random_range(1..100), random.random_range(1..10)));
    let spokes = (0..hub).map(|node| [hub, node]).chain((0..hub).map(|node| [node, hub]));
    let spokes = spokes.map(|ends| (ends, FlowEdge::new(100_000_000, PENALTY)));
    let supplies = offers.iter().zip(needs).map(|(offer, need)| offer - need).chain([0]);
    assemble(supplies.collect(), streets(side).map(street).chain(spokes).collect())
}

/// Four workers for every five jobs. Each takes one of eight jobs nearby, or pays the penalty.
pub fn nearest_jobs(size: usize, random: &mut ChaCha8Rng) -> DiGraph<i64, FlowEdge> {
    const WIDTH: i64 = 1_000_000;
    let workers = 4 * size / 9;
    let sink = size;
    let places: Vec<[i64; 2]> =
        (0..size).map(|_| [(); 2].map(|()| random.random_range(0..WIDTH))).collect();
    // Nine squares of the map hold about forty jobs.
    let side = (size / 8).isqrt().max(1);
    let square = |node: usize| places[node].map(|at| (at * side as i64 / WIDTH) as usize);
    let mut jobs = vec![vec![Vec::new(); side]; side];
    (workers..size).for_each(|job| jobs[square(job)[0]][square(job)[1]].push(job));

    let mut arcs = Vec::new();
    for worker in 0..workers {
        let [rows, columns] = square(worker).map(|at| at.saturating_sub(1)..side.min(at + 2));
        let near = jobs[rows].iter().flat_map(|row| &row[columns.clone()]).flatten();
        let mut near: Vec<_> =
            near.map(|&job| (distance(places[worker], places[job]), job)).collect();
        near.sort_unstable();
        arcs.extend(
            near.into_iter().take(8).map(|(cost, job)| ([worker, job], FlowEdge::new(1, cost))),
        );
    }
    arcs.extend((workers..size).map(|job| ([job, sink], FlowEdge::new(1, 0))));
    arcs.extend((0..workers).map(|worker| ([worker, sink], FlowEdge::new(1, PENALTY))));
    let supplies = (0..size).map(|node| i64::from(node < workers)).chain([-(workers as i64)]);
    assemble(supplies.collect(), arcs)
}
