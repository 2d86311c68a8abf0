//! Finds the workspace's solvers, builds them and calls them.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, MetadataCommand, Package};

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// The packages with a binary of their own name that is built on the judge.
    pub problems: Vec<String>,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
        let metadata = MetadataCommand::new().manifest_path(manifest).no_deps().exec()?;
        let is_problem = |package: &&Package| {
            package.name != env!("CARGO_PKG_NAME")
                && package.dependencies.iter().any(|dependency| dependency.name == "solver-judge")
                && package
                    .targets
                    .iter()
                    .any(|target| target.is_bin() && package.name == target.name)
        };
        let mut problems: Vec<_> = metadata
            .packages
            .iter()
            .filter(is_problem)
            .map(|package| package.name.to_string())
            .collect();
        problems.sort();
        Ok(Self {
            root: metadata.workspace_root.into(),
            target: metadata.target_directory.into(),
            problems,
        })
    }

    /// Asks for the targets and features that `cargo test` does, so that neither compiles again
    /// what the other has.
    pub fn build_as_tested(&self) -> Result<BTreeMap<String, PathBuf>> {
        self.build("test", ["--examples", "--bins"])
    }

    /// Builds these targets and says where each program is, by name.
    pub fn build(
        &self,
        profile: &str,
        targets: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<BTreeMap<String, PathBuf>> {
        let built = Command::new(tool("CARGO", "cargo"))
            .args([
                "build",
                "--profile",
                profile,
                "--workspace",
                "--message-format=json-render-diagnostics",
                "--manifest-path",
            ])
            .arg(self.root.join("Cargo.toml"))
            .args(targets)
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start cargo")?;
        ensure!(built.status.success(), "the build failed");
        let program = |message| match message {
            Ok(Message::CompilerArtifact(artifact)) => {
                Some((artifact.target.name, artifact.executable?.into()))
            }
            _ => None,
        };
        Ok(Message::parse_stream(&built.stdout[..]).filter_map(program).collect())
    }
}

/// The program that an environment variable names, or the usual one.
pub fn tool(variable: &str, default: &str) -> OsString {
    std::env::var_os(variable).unwrap_or(default.into())
}

/// Runs one of our own programs, or a tool, to its end.
pub fn call(command: &mut Command) -> Result<Output, solver_judge::Error> {
    command.output().map_err(solver_judge::Error::file(command.get_program().display()))
}

/// What a solver's `check` made of an output.
#[derive(Debug, PartialEq, Eq)]
pub enum Checked {
    Accepted,
    Rejected(String),
    /// It gave no verdict on the output: the sample is bad, or the checker itself broke.
    Failed(String),
}

impl Checked {
    fn of(judged: &Output) -> Self {
        let reason = String::from_utf8_lossy(&judged.stderr).trim().to_owned();
        match judged.status.code() {
            Some(0) => Self::Accepted,
            Some(1 | 2) => Self::Rejected(reason),
            Some(3) => Self::Failed(reason),
            _ => Self::Failed(format!("the checker crashed ({}) {reason}", judged.status)),
        }
    }
}

/// Asks a solver's `check` about an output.
pub fn check(
    solver: &Path,
    input: &Path,
    output: &[u8],
    answer: Option<&Path>,
) -> Result<Checked, solver_judge::Error> {
    let saved = tempfile::NamedTempFile::new()
        .and_then(|file| std::fs::write(&file, output).map(|()| file));
    let saved = saved.map_err(solver_judge::Error::file(std::env::temp_dir().display()))?;
    let judged =
        call(Command::new(solver).args(["check", "--"]).arg(input).arg(saved.path()).args(answer))?;
    Ok(Checked::of(&judged))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_the_exit_code_gives_the_verdict() {
        let verdict = |script| Checked::of(&call(Command::new("sh").args(["-c", script])).unwrap());
        assert_eq!(verdict("echo FAIL >&2; exit 1"), Checked::Rejected("FAIL".into()));
        for broken in ["echo error >&2; exit 3", "exit 101", "kill -KILL $$"] {
            assert!(matches!(verdict(broken), Checked::Failed(_)), "{broken}");
        }
    }
}
