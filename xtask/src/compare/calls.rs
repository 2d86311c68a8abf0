//! The suites that time calls of the Python module. `peers/calls.py` has their rows.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use solver_judge::runner::excerpt;

use super::peers::Peer;
use super::report::Row;
use crate::workspace::{Workspace, call, tool};

pub const SUITES: [&str; 5] = ["dimensions", "small", "line", "matrix", "dots"];
pub const PEERS: [Peer; 2] = [Peer::Pot("euclidean"), Peer::SciPy];

fn python(workspace: &Workspace) -> Command {
    let mut command = Command::new(tool("PYTHON", "python3"));
    command.env("PYTHONPATH", workspace.target.join("python"));
    command.envs(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"].map(|name| (name, "1")));
    command
}

/// Into a folder of its own, so that no installed copy is timed or replaced.
pub fn build_module(workspace: &Workspace) -> Result<()> {
    let mut pip = python(workspace);
    pip.args(["-m", "pip", "install", "--quiet", "--no-deps", "--upgrade", "--target"]);
    let done =
        call(pip.arg(workspace.target.join("python")).arg(workspace.root.join("crates/emd")))?;
    ensure!(done.status.success(), "the Python module did not build: {}", excerpt(&done.stderr));
    Ok(())
}

/// `None`, with a report, if a peer disagrees or the driver fails.
pub fn measure(workspace: &Workspace, suite: &str, seed: u64) -> Result<Option<Vec<Row>>> {
    let done = call(
        python(workspace)
            .arg(workspace.root.join("xtask/peers/calls.py"))
            .args([suite, &seed.to_string()]),
    )?;
    if !done.status.success() {
        eprintln!("{}", excerpt(&done.stderr));
        return Ok(None);
    }
    let row = |line: &str| {
        let [family, size, peer, theirs, ours] = Vec::from_iter(line.split('\t'))[..] else {
            return None;
        };
        Some(Row {
            family: family.into(),
            size: size.parse().ok()?,
            peer: peer.into(),
            theirs: theirs.parse().ok()?,
            ours: [ours.parse().ok()?; 2],
        })
    };
    let rows = str::from_utf8(&done.stdout)?.lines().map(row).collect::<Option<_>>();
    rows.context("calls.py printed a line that is no row").map(Some)
}
