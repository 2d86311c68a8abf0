//! Verifiers given other solvers' answers, and proofs that belong to another graph.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use petgraph::graph::UnGraph;
use petgraph::graphmap::{DiGraphMap, UnGraphMap};
use petgraph::stable_graph::StableDiGraph;
use solver_graph::assignment::*;
use solver_graph::euler::*;
use solver_graph::flow::*;
use solver_graph::grid::*;
use solver_graph::matching::*;

fn terms((_, _, &cost): (u32, u32, &i64)) -> FlowEdge {
    FlowEdge::new(1, cost)
}

fn path(nodes: u32) -> DiGraphMap<u32, i64> {
    DiGraphMap::from_edges((1..nodes).map(|node| (node - 1, node, 1)))
}

fn is_even(node: u32) -> bool {
    node.is_multiple_of(2)
}

#[test]
fn answers_built_by_hand_are_verified() {
    let graph = path(2);
    let most = MinCostMaxFlow::new(1, Flow::new(1, vec![1], vec![0, 1]), vec![true, false]);
    verify_min_cost_max_flow(&graph, 0, 1, terms, &most).unwrap();
    let cheapest =
        CheapestMatching::new(1, BipartiteMatching::new(vec![(0, 1)], vec![1]), vec![1, 0]);
    verify_min_cost_maximum_matching(&graph, is_even, |edge| *edge.2, &cheapest).unwrap();
    verify_euler_trail(&graph, Some(0), &[Step::new((0, 1), false)]).unwrap();
    verify_assignment(1, 1, |_, _| 5, &Assignment::new(5, vec![Some(0)], vec![2], vec![3]))
        .unwrap();
    let decimal = |total, exponent| {
        let proof = Assignment::new(5, vec![Some(0)], vec![2], vec![3]);
        let best = RealAssignment::new(total, vec![Some(0)], exponent, proof);
        verify_real_assignment(1, 1, |_, _| 1.3, Objective::minimise(), &best)
            .map(|()| best.error_bound)
    };
    assert_eq!(decimal(1.3, -2), Ok(0.5));
    assert!(
        [decimal(1.25, -2), decimal(1.3, -3), decimal(1.3, i32::MIN)].iter().all(Result::is_err)
    );
    let plan = Transport::new(1, vec![1, 0], vec![0, 0], vec![1, 0]);
    verify_transport(&[true, false], &[false, true], 2, Prices::new(1, 9), &plan).unwrap();
    let partners = vec![Some(Partner::Right), Some(Partner::Left)];
    let layout = DominoMatching::new(partners, vec![true, false], vec![1, 1]);
    verify_domino_matching(&[true; 2], 2, &layout).unwrap();
}

#[test]
fn what_a_graph_map_lacks_is_an_error() {
    static PANICS: AtomicUsize = AtomicUsize::new(0);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_ours = std::thread::current().name().is_some_and(|name| name.contains("what_a"));
        PANICS.fetch_add(usize::from(is_ours), SeqCst);
        report(panic);
    }));
    for nodes in [4, 50_000] {
        let graph = path(nodes);
        let absent = nodes + 7;
        let mut trail = euler_trail(&graph, None).unwrap();
        trail.push(Step::new((nodes - 1, absent), false));
        let mut cheapest = min_cost_maximum_matching(&graph, is_even, |edge| *edge.2).unwrap();
        cheapest.matching.cover.push(absent);
        let most = min_cost_max_flow(&graph, 0, 1, terms).unwrap();
        let outcomes = [
            verify_bottleneck(&graph, |_| 1, terms, &Bottleneck::new(vec![absent], 1)),
            verify_unbounded_cycle(&graph, terms, &[(absent, absent)]),
            verify_min_cost_max_flow(&graph, 0, absent, terms, &most),
            verify_maximum_bipartite_matching(&graph, &cheapest.matching),
            verify_min_cost_maximum_matching(&graph, is_even, |edge| *edge.2, &cheapest),
            verify_euler_trail(&graph, None, &trail),
            verify_euler_circuit(&graph, None, &trail),
            verify_fewest_trails(&graph, &[trail]),
            verify_refusal(&graph, &EulerError::Unbalanced { nodes: vec![absent] }),
            verify_refusal(&graph, &EulerError::Disconnected { nodes: vec![0, absent] }),
            verify_refusal(&graph, &EulerError::NotClosed { ends: [absent, 0] }),
        ];
        assert!(outcomes.iter().all(Result::is_err), "{outcomes:?}");
    }
    // So many out of order use up the budget of comparisons.
    let graph = UnGraphMap::<u32, ()>::from_edges((0..4000).map(|pair| (2 * pair, 2 * pair + 1)));
    let mut matching = maximum_bipartite_matching(&graph, is_even).unwrap();
    matching.cover.reverse();
    verify_maximum_bipartite_matching(&graph, &matching).unwrap();
    matching.cover[3999] = 8000;
    assert!(verify_maximum_bipartite_matching(&graph, &matching).is_err());
    assert_eq!(PANICS.load(SeqCst), 0, "not even a panic that was caught");
}

#[test]
fn a_long_list_in_any_order_is_looked_up() {
    let graph = UnGraph::<(), ()>::from_edges((0..50_000).map(|pair| (2 * pair, 2 * pair + 1)));
    let mut matching = maximum_bipartite_matching(&graph, |node| node.index() % 2 == 0).unwrap();
    matching.cover.reverse();
    verify_maximum_bipartite_matching(&graph, &matching).unwrap();
    matching.cover[49_999] = 100_000.into();
    assert!(verify_maximum_bipartite_matching(&graph, &matching).is_err());
}

#[test]
fn a_removed_node_or_edge_is_not_in_the_graph() {
    let mut graph = StableDiGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 2)]);
    graph.remove_node(0.into());
    let terms = |_| FlowEdge::new(1, 0);
    let verdict =
        |flows| verify_min_cost_flow(&graph, |_| 0, terms, &Flow::new(0, flows, vec![0; 3]));
    assert!(verdict(vec![0, 0, 0]).is_ok() && verdict(vec![1, 0, 0]).is_err());
    let stuck = |nodes| verify_bottleneck(&graph, |_| 1, terms, &Bottleneck::new(nodes, 1));
    assert!(stuck(vec![2.into()]).is_ok() && stuck(vec![0.into(), 2.into()]).is_err());
}
