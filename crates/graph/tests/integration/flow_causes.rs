//! The causes behind a refused flow.

use crate::networks::*;
use crate::spoil::{Spoiler, assert_rejected};
use petgraph::graph::EdgeIndex;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use solver_graph::flow::*;

#[test]
fn the_bottleneck_names_the_culprit_alone() {
    // Node 1 is the only one that cannot be served.
    let mut supplies = vec![-1; 3802];
    (supplies[0], supplies[1]) = (3807, -7);
    let edges: Vec<_> = (1..3802).map(|node| (0, node, 5, 1)).collect();
    let mut graph = capped(&supplies, &edges);
    for excess in [-2, 2] {
        let cause = bottleneck(&graph, |node| graph[node], terms).unwrap().unwrap();
        assert_eq!(cause, Bottleneck::new(vec![1.into()], excess));
        let spoilers: &[Spoiler<Bottleneck<_>>] = &[
            ("not left with", |cause| cause.excess *= -1),
            ("not left with", |cause| cause.nodes.push(2.into())),
            ("proves nothing", |cause| *cause = Bottleneck::new(Vec::new(), 0)),
        ];
        assert_rejected(&cause, spoilers, |cause| {
            verify_bottleneck(&graph, |node| graph[node], terms, cause)
        });
        graph.reverse();
        graph.node_weights_mut().for_each(|supply| *supply *= -1);
    }
}

#[test]
fn a_cause_is_found_exactly_when_the_flow_is_refused() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut found = [0, 0];
    for round in 0..2000 {
        let graph = random_network(random, 2 + round % 13, round % 60, 0.3, 1);
        let outcome = least_cost(&graph);
        let cause = bottleneck(&graph, |node| graph[node], terms).unwrap();
        assert_eq!(cause.is_some(), outcome == Err(infeasible()), "{graph:?}");
        if let Some(cause) = cause {
            verify_bottleneck(&graph, |node| graph[node], terms, &cause).unwrap();
            found[0] += 1;
            continue;
        }
        let cycle = unbounded_cycle(&graph, terms).unwrap();
        assert_eq!(cycle.is_some(), outcome == Err(FlowError::Unbounded), "{graph:?}");
        if let Some(cycle) = cycle {
            verify_unbounded_cycle(&graph, terms, &cycle).unwrap();
            found[1] += 1;
        }
    }
    assert!(found.iter().all(|&count| count > 100), "{found:?}");
}

#[test]
fn spoiled_cycles_are_rejected() {
    let back = [FlowEdge::uncapped(-3), FlowEdge::new(9, -3), FlowEdge::uncapped(-2)];
    let mut edges = vec![(0, 1, FlowEdge::uncapped(2))];
    edges.extend(back.map(|terms| (1, 0, terms)));
    let graph = network(&[0, 0], &edges);
    let spoilers: &[Spoiler<Vec<EdgeIndex>>] = &[
        ("has a cap", |cycle| cycle[1] = 2.into()),
        ("gains nothing", |cycle| cycle[1] = 3.into()),
        ("gains nothing", |cycle| cycle.clear()),
        ("breaks", |cycle| _ = cycle.remove(0)),
    ];
    assert_rejected(&vec![0.into(), 1.into()], spoilers, |cycle| {
        verify_unbounded_cycle(&graph, terms, cycle)
    });
}
