//! Writes one of the benchmarks' instances, for the other two examples to read.

mod exit;
#[path = "../benches/workloads/mod.rs"]
mod workloads;

use std::io::{self, Write};

use workloads::{MATRICES, NETWORKS};

fn main() -> std::process::ExitCode {
    exit::report(run().map_err(Into::into))
}

fn run() -> io::Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let mut out = io::stdout().lock();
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
        if *problem == "assignment" && MATRICES.contains(family) {
            writeln!(out, "{size}")?;
            let line = |row: Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
            return workloads::matrix(family, size, seed)
                .into_iter()
                .try_for_each(|row| writeln!(out, "{}", line(row)));
        }
    }
    eprintln!("usage: workload flow {} SIZE SEED", NETWORKS.join("|"));
    eprintln!("       workload assignment {} SIZE SEED", MATRICES.join("|"));
    std::process::exit(2)
}
