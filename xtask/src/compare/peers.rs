//! The other solvers: whether they are installed, and how to call their drivers.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};

use crate::workspace::{Workspace, call};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Peer {
    /// With the name of an engine.
    Lemon(&'static str),
    OrTools,
    SciPy,
    Lap,
}

impl Peer {
    pub fn library(self) -> &'static str {
        match self {
            Self::Lemon(_) => "LEMON",
            Self::OrTools => "OR-Tools",
            Self::SciPy => "SciPy",
            Self::Lap => "lap",
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Lemon(engine) => format!("LEMON {engine}"),
            _ => self.library().into(),
        }
    }

    /// What its driver calls it, which for a Python peer is also its package.
    fn engine(self) -> &'static str {
        match self {
            Self::Lemon(engine) => engine,
            Self::OrTools => "ortools",
            Self::SciPy => "scipy",
            Self::Lap => "lap",
        }
    }

    pub fn command(self, workspace: &Workspace, problem: &str) -> Vec<OsString> {
        let driver = match self {
            Self::Lemon(_) => vec![lemon_driver(workspace).into()],
            _ => vec![
                tool("PYTHON", "python3"),
                workspace.root.join("xtask/peers/python_peer.py").into(),
            ],
        };
        driver.into_iter().chain([problem.into(), self.engine().into()]).collect()
    }

    /// Builds its driver if it has to be built, and returns its version.
    pub fn prepare(self, workspace: &Workspace) -> Result<String> {
        let advice = match self {
            Self::Lemon(_) => "install a C++ compiler and LEMON (on Debian or Ubuntu, `apt-get install g++ liblemon-dev`)".into(),
            _ => format!("run `pip install numpy {}` in a virtual environment, then activate it or set PYTHON", self.engine()),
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
        let command = self.command(workspace, "version");
        succeed(Command::new(&command[0]).args(&command[1..]))
    }
}

fn lemon_driver(workspace: &Workspace) -> PathBuf {
    workspace.target.join("lemon_peer")
}

fn tool(variable: &str, default: &str) -> OsString {
    std::env::var_os(variable).unwrap_or(default.into())
}
