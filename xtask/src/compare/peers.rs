//! The other solvers: whether they are installed, and how to call their drivers.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};

use crate::workspace::{Workspace, call, tool};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Peer {
    /// With the name of an engine.
    Lemon(&'static str),
    OrTools,
    SciPy,
    /// SciPy's maximum matching, which ignores costs.
    HopcroftKarp,
    Lap,
    LapJv,
    /// Hochbaum's pseudoflow.
    Hpf,
    /// Boykov and Kolmogorov's search trees.
    PyMaxflow,
    /// POT's network simplex, with the name of a metric.
    Pot(&'static str),
}

impl Peer {
    pub fn library(self) -> &'static str {
        match self {
            Self::Lemon(_) => "LEMON",
            Self::OrTools => "OR-Tools",
            Self::SciPy | Self::HopcroftKarp => "SciPy",
            Self::Lap => "lap",
            Self::LapJv => "lapjv",
            Self::Hpf => "HPF",
            Self::PyMaxflow => "PyMaxflow",
            Self::Pot(_) => "POT",
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Lemon(engine) => format!("LEMON {engine}"),
            _ => self.library().into(),
        }
    }

    /// What its driver calls it.
    fn engine(self) -> &'static str {
        match self {
            Self::Lemon(engine) | Self::Pot(engine) => engine,
            Self::HopcroftKarp => "hopcroft",
            _ => self.package(),
        }
    }

    fn package(self) -> &'static str {
        match self {
            Self::Lemon(_) => "lemon",
            Self::OrTools => "ortools",
            Self::SciPy | Self::HopcroftKarp => "scipy",
            Self::Lap => "lap",
            Self::LapJv => "lapjv",
            Self::Hpf => "thinhpf",
            Self::PyMaxflow => "pymaxflow",
            Self::Pot(_) => "pot",
        }
    }

    pub fn command(self, workspace: &Workspace, problem: &str) -> Vec<OsString> {
        self.driver(workspace).into_iter().chain([problem.into(), self.engine().into()]).collect()
    }

    fn driver(self, workspace: &Workspace) -> Vec<OsString> {
        match self {
            Self::Lemon(_) => vec![lemon_driver(workspace).into()],
            _ => vec![
                tool("PYTHON", "python3"),
                workspace.root.join("xtask/peers/python_peer.py").into(),
            ],
        }
    }

    /// Builds its driver if it has to be built, and returns its version.
    pub fn prepare(self, workspace: &Workspace) -> Result<String> {
        let advice = match self {
            Self::Lemon(_) => "install a C++ compiler and LEMON (on Debian or Ubuntu, `apt-get install g++ liblemon-dev`)".into(),
            _ => format!("run `pip install numpy {}` in a virtual environment, then activate it or set PYTHON", self.package()),
        };
        let succeed = |command: &mut Command| {
            let cause = match call(command) {
                Ok(done) if done.status.success() => {
                    return Ok(String::from_utf8_lossy(&done.stdout).trim().to_owned());
                }
                Ok(done) => String::from_utf8_lossy(&done.stderr)
                    .lines()
                    .rfind(|line| line.contains("rror"))
                    .unwrap_or("it failed")
                    .into(),
                Err(error) => error.to_string(),
            };
            bail!("{} is missing: {advice}\n  cause: {cause}", self.library())
        };
        if let Self::Lemon(_) = self {
            let source = workspace.root.join("xtask/peers/lemon_peer.cpp");
            let flags = ["-O3", "-march=native", "-std=c++17", "-w", "-o"];
            succeed(
                Command::new(tool("CXX", "c++"))
                    .args(flags)
                    .arg(lemon_driver(workspace))
                    .arg(source)
                    .arg("-llemon"),
            )?;
        }
        let driver = self.driver(workspace);
        succeed(Command::new(&driver[0]).args(&driver[1..]).args(["version", self.package()]))
    }
}

fn lemon_driver(workspace: &Workspace) -> PathBuf {
    workspace.target.join("lemon_peer")
}
