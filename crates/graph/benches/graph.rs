//! The general algorithms, from a petgraph graph or a matrix to the result.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod workloads;

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;
use solver_graph::assignment::{
    Objective, assignment_from_matrix, real_assignment, sparse_assignment,
};
use solver_graph::blossom::max_weight_matching;
use solver_graph::euler::fewest_trails;
use solver_graph::flow::{Engine, max_flow};
use solver_graph::matching::{maximum_bipartite_matching, min_cost_maximum_matching};
use solver_graph::postman::postman_route;

fn flow(criterion: &mut Criterion) {
    for family in workloads::NETWORKS {
        let mut group = criterion.benchmark_group(format!("flow/{family}"));
        group.sampling_mode(SamplingMode::Flat);
        for size in if family == "transportation" { [128, 512] } else { [1024, 4096] } {
            let graph = workloads::network(family, size, 1);
            for engine in [Engine::NetworkSimplex, Engine::CostScaling] {
                group.bench_function(BenchmarkId::new(format!("{engine:?}"), size), |bencher| {
                    bencher.iter(|| {
                        engine
                            .min_cost_flow(&graph, |node| graph[node], |edge| *edge.weight())
                            .unwrap()
                    });
                });
            }
        }
    }
}

fn assignment(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("assignment");
    group.sampling_mode(SamplingMode::Flat);
    for family in workloads::MATRICES {
        for size in [200, 800] {
            let matrix = workloads::matrix(family, size, 1);
            group.bench_function(BenchmarkId::new(family, size), |bencher| {
                bencher.iter(|| assignment_from_matrix(&matrix).unwrap())
            });
            let decimal = |row: usize, column: usize| matrix[row][column] as f64 * 0.001;
            group.bench_function(BenchmarkId::new(format!("{family}-decimal"), size), |bencher| {
                bencher
                    .iter(|| real_assignment(size, size, decimal, Objective::minimise()).unwrap())
            });
        }
    }
}

fn cuts_and_candidates(criterion: &mut Criterion) {
    for family in workloads::CUTS {
        let graph = workloads::capacities(family, 10_000, 1);
        let [source, sink] = [2, 1].map(|back| NodeIndex::new(graph.node_count() - back));
        criterion.bench_function(&format!("max_flow/{family}"), |bencher| {
            bencher.iter(|| max_flow(&graph, source, sink, |edge| *edge.weight()).unwrap())
        });
    }
    for family in workloads::CANDIDATES {
        let triples = workloads::candidates(family, 10_000, 1);
        let [rows, columns] = workloads::sides(family, 10_000);
        criterion.bench_function(&format!("sparse_assignment/{family}"), |bencher| {
            bencher.iter(|| sparse_assignment(rows, columns, &triples).unwrap())
        });
    }
}

fn matchings_and_trails(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sparse");
    group.sampling_mode(SamplingMode::Flat);
    for size in [1024, 8192] {
        // Each arc runs from a left copy of its source to a right copy of its target.
        let network = workloads::network("sparse", size, 1);
        let graph = UnGraph::<(), i64>::from_edges(network.edge_references().map(|arc| {
            (arc.source(), NodeIndex::new(size + arc.target().index()), arc.weight().cost)
        }));
        let is_left = |node: NodeIndex| node.index() < size;
        group.bench_function(BenchmarkId::new("maximum_bipartite_matching", size), |bencher| {
            bencher.iter(|| maximum_bipartite_matching(&graph, is_left).unwrap());
        });
        group.bench_function(BenchmarkId::new("min_cost_maximum_matching", size), |bencher| {
            bencher.iter(|| {
                min_cost_maximum_matching(&graph, is_left, |edge| *edge.weight()).unwrap()
            });
        });
        group.bench_function(BenchmarkId::new("fewest_trails", size), |bencher| {
            bencher.iter(|| fewest_trails(&network).unwrap())
        });
    }
}

fn blossoms_and_routes(criterion: &mut Criterion) {
    for family in workloads::GRAPHS {
        let graph = workloads::weighted(family, if family == "plane" { 500 } else { 10_000 }, 1);
        criterion.bench_function(&format!("max_weight_matching/{family}"), |bencher| {
            bencher.iter(|| max_weight_matching(&graph, |edge| *edge.weight()).unwrap())
        });
    }
    let mut group = criterion.benchmark_group("postman_route");
    group.sampling_mode(SamplingMode::Flat);
    for size in [10_000, 100_000] {
        let town = workloads::town(size, 1);
        let on_foot = town.clone().into_edge_type::<petgraph::Undirected>();
        group.bench_function(BenchmarkId::new("directed", size), |bencher| {
            bencher.iter(|| postman_route(&town, None, |edge| *edge.weight()).unwrap())
        });
        group.bench_function(BenchmarkId::new("undirected", size), |bencher| {
            bencher.iter(|| postman_route(&on_foot, None, |edge| *edge.weight()).unwrap())
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
    targets = flow, assignment, cuts_and_candidates, matchings_and_trails, blossoms_and_routes
}
criterion_main!(benches);
