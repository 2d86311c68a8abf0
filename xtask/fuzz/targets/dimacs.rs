#![no_main]

use solver_graph::dimacs;
use solver_graph::flow::{Engine, FlowError, verify_infeasible, verify_min_cost_flow};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(graph) = dimacs::read(text) else { return };
    if graph.node_count() > 1000 {
        return;
    }
    let supply = |node| graph[node];
    let mut written = Vec::new();
    dimacs::write(&graph, supply, |edge| *edge.weight(), &mut written).unwrap();
    assert!(dimacs::read(&written[..]).unwrap().edge_weights().eq(graph.edge_weights()));
    for engine in [Engine::NetworkSimplex, Engine::CostScaling] {
        match engine.min_cost_flow(&graph, supply, |edge| *edge.weight()) {
            Ok(flow) => verify_min_cost_flow(&graph, supply, |edge| *edge.weight(), &flow).unwrap(),
            Err(FlowError::Infeasible { nodes }) => {
                verify_infeasible(&graph, supply, |edge| *edge.weight(), &nodes).unwrap()
            }
            Err(_) => {}
        }
    }
});
