//! `cargo xtask check-samples`.

use std::ffi::OsString;
use std::fs;
use std::io::{Read, Write, stdout};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use similar::TextDiff;
use solver_judge::runner::{Verdict, excerpt, parse_seconds, trial};

use crate::workspace::{Checked, Workspace, call, check};

/// Our own solvers also run on samples that are far past the contests' limits.
const OUR_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Options {
    /// The problems to run [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// A folder laid out like `testdata`: PROBLEM/NAME.in beside NAME.out or NAME.ans
    #[arg(long)]
    dir: Option<PathBuf>,
    /// Build the solvers for release, so that the times are those of installed programs
    #[arg(long, conflicts_with = "bin_dir")]
    release: bool,
    /// Take the solvers from this folder instead of building them
    #[arg(long, value_name = "DIR")]
    bin_dir: Option<PathBuf>,
    /// Judge this program instead of ours; it is split into words as a shell would, but run without one
    #[arg(long, value_name = "COMMAND")]
    solution: Option<String>,
    /// Skip the samples that are past the contest's limits
    #[arg(long)]
    contest_only: bool,
    /// For each sample [default: the contest's limit for --solution, and otherwise 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
}

enum Outcome {
    Skipped,
    /// The sample itself is at fault.
    Unusable(String),
    Judged {
        verdict: Verdict,
        time: Duration,
        details: String,
    },
}

/// Says whether every sample passed.
pub fn run(options: &Options) -> Result<bool> {
    let workspace = Workspace::find()?;
    if let Some(unknown) = options.problems.iter().find(|name| !workspace.problems.contains(name)) {
        bail!(
            "there is no problem `{unknown}`; the problems are {}",
            workspace.problems.join(", ")
        );
    }
    ensure!(
        options.solution.is_none() || options.problems.len() == 1,
        "--solution needs exactly one PROBLEM"
    );
    let words =
        options.solution.as_deref().map(shell_words::split).transpose().context("--solution")?;
    let solution: Option<Vec<OsString>> =
        words.map(|words| words.into_iter().map(Into::into).collect());
    let folder = options.dir.clone().unwrap_or(workspace.root.join("testdata"));
    let samples = find_samples(&folder, &workspace, &options.problems)?;
    let problems = samples.iter().map(|(problem, _)| problem);
    let solvers = match &options.bin_dir {
        Some(folder) => problems.map(|name| (name.clone(), folder.join(name))).collect(),
        None if !options.release => workspace.build_as_tested()?,
        None => workspace.build("release", problems.flat_map(|problem| ["--bin", problem]))?,
    };

    let mut out = stdout();
    let mut passed = 0;
    let mut failed = 0;
    let mut skipped = 0;
    for (problem, inputs) in &samples {
        let solver = &solvers[problem];
        let time_limit = match options.time_limit {
            Some(given) => given,
            None if solution.is_some() => contest_time_limit(solver)?,
            None => OUR_TIME_LIMIT,
        };
        for input in inputs {
            let name = format!("{problem}/{}", input.file_stem().unwrap_or_default().display());
            let outcome = judge(solver, solution.as_deref(), input, time_limit, options)?;
            *match outcome {
                Outcome::Skipped => &mut skipped,
                Outcome::Judged { verdict: Verdict::Accepted, .. } => &mut passed,
                _ => &mut failed,
            } += 1;
            match outcome {
                Outcome::Skipped => {
                    writeln!(out, "{name:48} {:9}  skipped: past the contest's limits", "")?
                }
                Outcome::Unusable(reason) => {
                    writeln!(out, "{name:48} {:9}  bad sample: {reason}", "")?
                }
                Outcome::Judged { verdict, time, details } => {
                    write!(out, "{name:48} {:7.3} s  {verdict}\n{details}", time.as_secs_f64())?;
                }
            }
        }
    }
    if failed > 0 && solution.is_some() && !options.contest_only {
        eprintln!("note: --contest-only keeps to the samples within the contest's limits");
    }
    writeln!(out, "{passed} passed, {failed} failed, {skipped} skipped")?;
    ensure!(passed + failed > 0, "no sample is within the contest's limits");
    Ok(failed == 0)
}

fn contest_time_limit(solver: &Path) -> Result<Duration> {
    let printed = call(Command::new(solver).arg("time-limit"))?.stdout;
    parse_seconds(String::from_utf8_lossy(&printed).trim())
        .map_err(|cause| anyhow!("`{} time-limit`: {cause}", solver.display()))
}

/// The inputs of each problem that has any. A problem that was asked for by name must have some.
fn find_samples(
    folder: &Path,
    workspace: &Workspace,
    wanted: &[String],
) -> Result<Vec<(String, Vec<PathBuf>)>> {
    let mut samples = Vec::new();
    for path in listing(folder)?.into_iter().filter(|path| path.is_dir()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !workspace.problems.contains(&name) {
            eprintln!("note: passing over {}, which is not named after a problem", path.display());
        } else if wanted.is_empty() || wanted.contains(&name) {
            let mut inputs = listing(&path)?;
            inputs.retain(|file| file.extension().is_some_and(|extension| extension == "in"));
            samples.extend((!inputs.is_empty()).then_some((name, inputs)));
        }
    }
    let missing = wanted.iter().find(|&name| samples.iter().all(|(found, _)| found != name));
    if missing.is_some() || samples.is_empty() {
        let place = folder.join(missing.map_or("PROBLEM", String::as_str)).join("NAME.in");
        bail!("found no samples like {}", place.display());
    }
    Ok(samples)
}

fn listing(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.with_context(|| folder.display().to_string())?;
    paths.sort();
    Ok(paths)
}

fn judge(
    solver: &Path,
    solution: Option<&[OsString]>,
    input: &Path,
    time_limit: Duration,
    options: &Options,
) -> Result<Outcome> {
    let read = |path: &Path| fs::read(path).with_context(|| path.display().to_string());
    let Some(answer) = ["out", "ans"]
        .map(|kind| input.with_extension(kind))
        .into_iter()
        .find(|path| path.exists())
    else {
        return Ok(Outcome::Unusable("there is no .out or .ans file beside it".into()));
    };
    let mut text = read(input)?;
    if solution.is_some() || options.contest_only {
        let flags = options.contest_only.then_some("--contest-only");
        let tidied = call(Command::new(solver).arg("tidy").args(flags).arg("--").arg(input))?;
        match tidied.status.code() {
            // A contest program need not cope with a byte-order mark or lower case.
            Some(0) if solution.is_some() => text = tidied.stdout,
            Some(0) => {}
            Some(1) => return Ok(Outcome::Skipped),
            _ => {
                return Ok(Outcome::Unusable(
                    String::from_utf8_lossy(&tidied.stderr).trim().into(),
                ));
            }
        }
    }
    let expected = plain(&read(&answer)?)?;
    let mut checked = Checked::Accepted;
    let ours = [solver.into()];
    let run = trial(solution.unwrap_or(&ours), &text, time_limit, |output| {
        if plain(output)? != expected {
            checked = check(solver, input, output, Some(&answer))?;
        }
        Ok(match &checked {
            Checked::Accepted => Ok(()),
            Checked::Rejected(reason) | Checked::Failed(reason) => {
                Err(reason.trim_start_matches("wrong answer: ").into())
            }
        })
    })?;
    let details = match run.verdict {
        Verdict::WrongAnswer(_) => diff(&expected, &plain(&run.output)?),
        Verdict::RuntimeError(_) if !run.errors.is_empty() => excerpt(&run.errors),
        Verdict::TimeLimit => {
            format!("the limit here is {} s; --time-limit changes it\n", time_limit.as_secs_f64())
        }
        _ => String::new(),
    };
    Ok(match checked {
        Checked::Failed(reason) => Outcome::Unusable(format!("{reason}\n{}", details.trim_end())),
        _ => Outcome::Judged { verdict: run.verdict, time: run.time, details },
    })
}

/// The text with one style of line end and no trailing blanks.
fn plain(bytes: &[u8]) -> std::io::Result<String> {
    let mut decoded = Vec::new();
    solver_judge::decoded(bytes).read_to_end(&mut decoded)?;
    Ok(String::from_utf8_lossy(&decoded)
        .trim_end()
        .lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect())
}

fn diff(expected: &str, found: &str) -> String {
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(expected, found);
    excerpt(
        diff.unified_diff().context_radius(2).header("expected", "found").to_string().as_bytes(),
    )
}
