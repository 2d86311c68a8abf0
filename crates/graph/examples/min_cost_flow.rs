//! Solves the DIMACS minimum-cost flow problem on standard input.
//!
//! Prints `s COST` and an `f FROM TO FLOW` line for each arc, or `s infeasible` or `s unbounded`.
//! The seconds spent solving go to standard error. An argument of `simplex` or `scaling` picks
//! the engine.

mod exit;

use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};
use std::process::ExitCode;
use std::time::Instant;

use petgraph::graph::EdgeReference;
use petgraph::visit::EdgeRef;
use solver_graph::dimacs;
use solver_graph::flow::{Engine, FlowEdge, FlowError, verify_infeasible, verify_min_cost_flow};

fn main() -> ExitCode {
    exit::report(run())
}

fn run() -> Result<(), Box<dyn Error>> {
    let engine = match std::env::args().nth(1).as_deref() {
        None => Engine::Auto,
        Some("simplex") => Engine::NetworkSimplex,
        Some("scaling") => Engine::CostScaling,
        Some(_) => return Err("usage: min_cost_flow [simplex|scaling] < FILE".into()),
    };
    let graph = dimacs::read(stdin().lock())?;
    let supply = |node| graph[node];
    let terms = |edge: EdgeReference<FlowEdge>| *edge.weight();

    let started = Instant::now();
    let outcome = engine.min_cost_flow(&graph, supply, terms);
    let seconds = started.elapsed().as_secs_f64();

    let mut output = BufWriter::new(stdout().lock());
    match outcome {
        Ok(flow) => {
            verify_min_cost_flow(&graph, supply, terms, &flow)?;
            writeln!(output, "s {}", flow.cost)?;
            for (edge, units) in graph.edge_references().zip(&flow.flows) {
                writeln!(
                    output,
                    "f {} {} {units}",
                    edge.source().index() + 1,
                    edge.target().index() + 1
                )?;
            }
        }
        Err(FlowError::Infeasible { nodes }) => {
            verify_infeasible(&graph, supply, terms, &nodes)?;
            writeln!(output, "s infeasible")?;
        }
        Err(cause @ FlowError::Unbalanced { .. }) => {
            eprintln!("{cause}");
            writeln!(output, "s infeasible")?;
        }
        Err(FlowError::Unbounded) => writeln!(output, "s unbounded")?,
        Err(other) => return Err(other.into()),
    }
    output.flush()?;
    eprintln!("seconds solving: {seconds:.6}");
    Ok(())
}
