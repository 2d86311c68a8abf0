//! Finds the workspace's solvers, builds them and calls them.

use std::collections::BTreeMap;
use std::ffi::OsStr;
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

    /// Builds these targets and says where each program is, by name.
    pub fn build(
        &self,
        profile: &str,
        targets: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Result<BTreeMap<String, PathBuf>> {
        let built = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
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

/// Runs one of our own programs, or a tool, to its end.
pub fn call(command: &mut Command) -> Result<Output, solver_judge::Error> {
    command.output().map_err(solver_judge::Error::file(command.get_program().display()))
}

/// Asks a solver's `check` about an output. The inner error is its verdict and reason.
pub fn check(
    solver: &Path,
    input: &Path,
    output: &[u8],
    answer: Option<&Path>,
) -> Result<Result<(), String>, solver_judge::Error> {
    let saved = tempfile::NamedTempFile::new()
        .and_then(|file| std::fs::write(&file, output).map(|()| file));
    let saved = saved.map_err(solver_judge::Error::file(std::env::temp_dir().display()))?;
    let judged =
        call(Command::new(solver).args(["check", "--"]).arg(input).arg(saved.path()).args(answer))?;
    Ok(if judged.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&judged.stderr).trim().into())
    })
}
