//! Writes one of the benchmarks' instances, for the other examples to read.

mod exit;
#[path = "../benches/workloads/mod.rs"]
mod workloads;

use std::io::{self, Write};

use workloads::{CANDIDATES, CUTS, GRAPHS, MATRICES, NETWORKS};

fn main() -> std::process::ExitCode {
    exit::report(run().map_err(Into::into))
}

fn run() -> io::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let mut out = io::BufWriter::new(io::stdout().lock());
    if let [problem, family, size, seed] = &words.iter().map(String::as_str).collect::<Vec<_>>()[..]
        && let (Ok(size @ 4..), Ok(seed)) = (size.parse(), seed.parse())
    {
        if *problem == "flow" && NETWORKS.contains(family) {
            let graph = workloads::network(family, size, seed);
            return solver_graph::dimacs::write(
                &graph,
                |node| graph[node],
                |edge| *edge.weight(),
                out,
            );
        }
        if *problem == "maxflow" && CUTS.contains(family) {
            let graph = workloads::capacities(family, size, seed);
            let nodes = graph.node_count();
            let arcs = graph.raw_edges();
            writeln!(out, "p max {nodes} {}\nn {} s\nn {nodes} t", arcs.len(), nodes - 1)?;
            let ends =
                arcs.iter().map(|arc| (arc.source().index(), arc.target().index(), arc.weight));
            return write_arcs(ends, out);
        }
        if *problem == "bipartite" && CANDIDATES.contains(family) {
            let triples = workloads::candidates(family, size, seed);
            let [rows, columns] = workloads::sides(family, size);
            writeln!(out, "p asn {} {}", rows + columns, triples.len())?;
            (1..=rows).try_for_each(|row| writeln!(out, "n {row}"))?;
            return write_arcs(
                triples.into_iter().map(|(row, column, cost)| (row, rows + column, cost)),
                out,
            );
        }
        if *problem == "weighted" && GRAPHS.contains(family) {
            let graph = workloads::weighted(family, size, seed);
            writeln!(out, "p edge {} {}", graph.node_count(), graph.edge_count())?;
            for edge in graph.raw_edges() {
                let [a, b] = [edge.source(), edge.target()].map(|node| node.index() + 1);
                writeln!(out, "e {a} {b} {}", edge.weight)?;
            }
            return out.flush();
        }
        if *problem == "assignment" && MATRICES.contains(family) {
            writeln!(out, "{size}")?;
            let line = |row: Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
            workloads::matrix(family, size, seed)
                .into_iter()
                .try_for_each(|row| writeln!(out, "{}", line(row)))?;
            return out.flush();
        }
    }
    eprintln!("usage: workload flow {} SIZE SEED", NETWORKS.join("|"));
    eprintln!("       workload maxflow {} SIZE SEED", CUTS.join("|"));
    eprintln!("       workload bipartite {} SIZE SEED", CANDIDATES.join("|"));
    eprintln!("       workload weighted {} SIZE SEED", GRAPHS.join("|"));
    eprintln!("       workload assignment {} SIZE SEED", MATRICES.join("|"));
    std::process::exit(2)
}

fn write_arcs(
    mut arcs: impl Iterator<Item = (usize, usize, i64)>,
    mut out: impl Write,
) -> io::Result<()> {
    arcs.try_for_each(|(from, to, number)| writeln!(out, "a {} {} {number}", from + 1, to + 1))?;
    out.flush()
}
