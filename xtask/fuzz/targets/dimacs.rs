#![no_main]

use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use solver_graph::dimacs;
use solver_graph::flow::*;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(graph) = dimacs::read(text) else { return };
    if graph.node_count() > 1000 {
        return;
    }
    let supply = |node| graph[node];
    let mut written = Vec::new();
    dimacs::write(&graph, supply, terms, &mut written).unwrap();
    assert!(dimacs::read(&written[..]).unwrap().edge_weights().eq(graph.edge_weights()));
    let outcomes = [Engine::Auto, Engine::NetworkSimplex, Engine::CostScaling].map(|engine| {
        match engine.min_cost_flow(&graph, supply, terms) {
            Ok(flow) => {
                verify_min_cost_flow(&graph, supply, terms, &flow).unwrap();
                Ok(flow.cost)
            }
            Err(refusal) => {
                verify_cause(&graph, &refusal);
                Err(refusal)
            }
        }
    });
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:?}");
});

fn terms(edge: EdgeReference<FlowEdge>) -> FlowEdge {
    *edge.weight()
}

fn verify_cause(graph: &DiGraph<i64, FlowEdge>, refusal: &FlowError<NodeIndex>) {
    let supply = |node| graph[node];
    match refusal {
        FlowError::Infeasible { cause } => {
            verify_bottleneck(graph, supply, terms, cause).unwrap();
            let cause = bottleneck(graph, supply, terms).unwrap().unwrap();
            verify_bottleneck(graph, supply, terms, &cause).unwrap();
        }
        FlowError::Unbounded => {
            let cycle = unbounded_cycle(graph, terms).unwrap().unwrap();
            verify_unbounded_cycle(graph, terms, &cycle).unwrap();
        }
        _ => {}
    }
}
