//! Solves each kind of DIMACS problem, verifies the answer and prints it.

#![allow(dead_code, reason = "one example solves only the first kind")]

use std::error::Error;
use std::io::{self, BufWriter, Write, stdout};
use std::time::Instant;

use petgraph::graph::{DiGraph, Edge, EdgeIndex, EdgeReference, NodeIndex, UnGraph};
use solver_graph::blossom::{max_weight_matching, verify_max_weight_matching};
use solver_graph::flow::{self, Engine, FlowEdge, FlowError};
use solver_graph::matching::{min_cost_maximum_matching, verify_min_cost_maximum_matching};

type Outcome = Result<(), Box<dyn Error>>;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// Prints `s VALUE`, the lines that `details` writes, and the seconds.
fn print(
    value: impl ToString,
    details: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    seconds: f64,
) -> Outcome {
    let mut output = BufWriter::new(stdout().lock());
    writeln!(output, "s {}", value.to_string())?;
    details(&mut output)?;
    output.flush()?;
    eprintln!("seconds solving: {seconds:.6}");
    Ok(())
}

fn ends<E>(edge: &Edge<E>) -> [usize; 2] {
    [edge.source(), edge.target()].map(|node| node.index() + 1)
}

fn flow_lines<N, E>(
    graph: &DiGraph<N, E>,
    mut flows: impl Iterator<Item = (EdgeIndex, i64)>,
) -> impl FnOnce(&mut dyn Write) -> io::Result<()> {
    move |output| {
        flows.try_for_each(|(edge, units)| {
            let [from, to] = ends(&graph.raw_edges()[edge.index()]);
            writeln!(output, "f {from} {to} {units}")
        })
    }
}

pub fn min_cost_flow(graph: &DiGraph<i64, FlowEdge>, engine: Engine) -> Outcome {
    let supply = |node| graph[node];
    let terms = |edge: EdgeReference<FlowEdge>| *edge.weight();
    let (outcome, seconds) = timed(|| engine.min_cost_flow(graph, supply, terms));
    let verdict = match outcome {
        Ok(flow) => {
            flow::verify_min_cost_flow(graph, supply, terms, &flow)?;
            return print(
                flow.cost,
                flow_lines(graph, graph.edge_indices().zip(flow.flows)),
                seconds,
            );
        }
        Err(FlowError::Infeasible { cause }) => {
            flow::verify_bottleneck(graph, supply, terms, &cause)?;
            "infeasible"
        }
        Err(cause @ FlowError::Unbalanced { .. }) => {
            eprintln!("{cause}");
            "infeasible"
        }
        Err(FlowError::Unbounded) => "unbounded",
        Err(other) => return Err(other.into()),
    };
    print(verdict, |_| Ok(()), seconds)
}

pub fn max_flow(graph: &DiGraph<(), i64>, source: NodeIndex, sink: NodeIndex) -> Outcome {
    let (cut, seconds) = timed(|| flow::max_flow(graph, source, sink, |edge| *edge.weight()));
    let cut = cut?;
    flow::verify_max_flow(graph, source, sink, |edge| *edge.weight(), &cut)?;
    print(cut.value, flow_lines(graph, graph.edge_indices().zip(cut.flows)), seconds)
}

pub fn assignment(graph: &DiGraph<bool, i64>) -> Outcome {
    let is_left = |node| graph[node];
    let (best, seconds) =
        timed(|| min_cost_maximum_matching(graph, is_left, |edge| *edge.weight()));
    let best = best?;
    verify_min_cost_maximum_matching(graph, is_left, |edge| *edge.weight(), &best)?;
    let left = graph.node_indices().filter(|&node| is_left(node)).count();
    let smaller_side = left.min(graph.node_count() - left);
    if best.matching.edges.len() < smaller_side {
        let matched = best.matching.edges.len();
        eprintln!("only {matched} of the {smaller_side} nodes on the smaller side can be matched");
        return print("infeasible", |_| Ok(()), seconds);
    }
    print(
        best.cost,
        flow_lines(graph, best.matching.edges.into_iter().map(|edge| (edge, 1))),
        seconds,
    )
}

pub fn matching(graph: &UnGraph<(), i64>) -> Outcome {
    let (best, seconds) = timed(|| max_weight_matching(graph, |edge| *edge.weight()));
    let best = best?;
    verify_max_weight_matching(graph, |edge| *edge.weight(), &best)?;
    let lines = |output: &mut dyn Write| {
        let mut pairs = best.edges.iter().map(|edge| ends(&graph.raw_edges()[edge.index()]));
        pairs.try_for_each(|[a, b]| writeln!(output, "m {a} {b}"))
    };
    print(best.weight, lines, seconds)
}
