//! Flow, assignment and matching files in the formats of the first DIMACS challenge.
//!
//! A `p` line comes once, before any `n`, `a` or `e` line. A line that starts with `c` is a
//! comment.
//!
//! | Sizes | Nodes | Arcs |
//! | --- | --- | --- |
//! | `p min nodes arcs` | `n node supply`, negative for a demand; 0 if it has no line | `a from to lower upper cost`; an upper bound of -1 below the lower means no cap |
//! | `p max nodes arcs` | `n node s` and `n node t`, the source and the sink | `a from to capacity` |
//! | `p asn nodes arcs` | `n node` for each on the left, before the arcs | `a left right cost` |
//! | `p edge nodes edges` | | `e node node weight` |
//!
//! Nodes count from 1, so node `k` has index `k - 1`. Edges keep the order of their lines. Numbers
//! are whole, but may be spelled as decimals, as in `2.000000` or `1e+15`.
//!
//! LEMON's reader differs. It takes any upper bound below the lower to mean no cap, lets a second
//! `n` line replace the first, and ignores the count of arcs and any words left over on a line.
//! Here each of those is an error. It also takes the largest number of its type to mean no cap,
//! which here is a cap like any other.
//!
//! ```
//! use solver_graph::{dimacs, flow::min_cost_flow};
//!
//! let text = "p min 2 1\nn 1 3\nn 2 -3\na 1 2 0 9 2\n";
//! let graph = dimacs::read(text.as_bytes())?;
//! assert_eq!(min_cost_flow(&graph, |node| graph[node], |edge| *edge.weight())?.cost, 6);
//!
//! let mut copy = Vec::new();
//! dimacs::write(&graph, |node| graph[node], |edge| *edge.weight(), &mut copy)?;
//! assert_eq!(copy, text.as_bytes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod problem;
mod words;

pub use problem::Instance;

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use petgraph::graph::DiGraph;
use petgraph::visit::{EdgeRef, NodeIndexable};

use crate::flow::{FlowEdge, FlowGraph};
use problem::{Kind, Problem};

const LONGEST_LINE: usize = 1 << 20;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DimacsError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not a problem of the kind wanted.
    #[error("line {line}: {reason}")]
    Invalid {
        /// The line at fault, from 1.
        line: usize,
        /// What was expected and what was found.
        reason: String,
    },
}

/// Reads a `p min` problem into a graph whose node weights are the supplies.
/// Takes O(n log n + m) time.
///
/// The text may be UTF-8, or UTF-16 with a byte-order mark. Numbers must fit `i64`, a line may
/// have 2²⁰ bytes, and there may be 2²⁰ more nodes than the `n` and `a` lines could mention.
///
/// # Errors
///
/// A failed read, a line that is not as the [module](self) describes, a second supply for one
/// node, or more or fewer arcs than promised.
pub fn read(input: impl Read) -> Result<DiGraph<i64, FlowEdge>, DimacsError> {
    match read_kinds(input, &[Kind::MinCost])? {
        Instance::MinCostFlow { graph } => Ok(graph),
        _ => unreachable!("no other kind was allowed"),
    }
}

/// As [`read`], for whichever kind of problem the `p` line names.
///
/// # Errors
///
/// Those of [`read`]; a missing source or sink; or an arc that does not lead from left to right.
pub fn read_any(input: impl Read) -> Result<Instance, DimacsError> {
    read_kinds(input, &[Kind::MinCost, Kind::MaxFlow, Kind::Assignment, Kind::Matching])
}

fn read_kinds(input: impl Read, kinds: &'static [Kind]) -> Result<Instance, DimacsError> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut input = BufReader::new(decoded);
    let mut problem = Problem::new(kinds);
    let mut text = Vec::new();
    let mut line = 0;
    while input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut text)? > 0 {
        if text.len() > LONGEST_LINE {
            let reason = format!("expected at most {LONGEST_LINE} bytes in a line, found more");
            return Err(DimacsError::Invalid { line: line + 1, reason });
        }
        // A lone carriage return ends a line too, and must not hide the rest in a comment.
        for part in text.trim_ascii_end().split(|&byte| byte == b'\r') {
            line += 1;
            problem.add_line(part, line).map_err(|reason| DimacsError::Invalid { line, reason })?;
        }
        text.clear();
    }
    let line = problem.header_line().unwrap_or(line.max(1));
    problem.finish().map_err(|reason| DimacsError::Invalid { line, reason })
}

/// Writes a problem so that [`read`] gives it back. A vacant index becomes a node with no arcs.
/// Takes O(n + m) time.
///
/// # Errors
///
/// A failed write, or [`io::ErrorKind::InvalidInput`] for an edge that the format cannot state:
/// one whose bounds cross, or an uncapped one with a negative lower bound.
pub fn write<G: FlowGraph>(
    graph: G,
    mut supply: impl FnMut(G::NodeId) -> i64,
    mut terms: impl FnMut(G::EdgeRef) -> FlowEdge,
    output: impl Write,
) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    let number = |node| NodeIndexable::to_index(&graph, node) + 1;
    writeln!(output, "p min {} {}", graph.node_bound(), graph.edge_references().count())?;
    for node in graph.node_identifiers() {
        match supply(node) {
            0 => {}
            units => writeln!(output, "n {} {units}", number(node))?,
        }
    }
    for edge in graph.edge_references() {
        let FlowEdge { lower, upper, cost } = terms(edge);
        let from = number(edge.source());
        let to = number(edge.target());
        if upper.map_or(lower < 0, |upper| upper < lower) {
            let reason = format!("DIMACS cannot state the bounds of the arc from {from} to {to}");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, reason));
        }
        writeln!(output, "a {from} {to} {lower} {} {cost}", upper.unwrap_or(-1))?;
    }
    output.flush()
}
