//! `cargo xtask compare`. The README of this folder gives the method.

mod calls;
mod clouds;
mod peers;
mod report;
mod suites;
mod terrains;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use solver_judge::runner::{Trial, Verdict, excerpt, trial};

use crate::workspace::{Checked, Workspace, call, check};
use peers::Peer;
use report::Row;
use suites::{SUITES, Suite};

#[cfg(unix)]
const SIGALRM: i32 = 14;

#[derive(clap::Args)]
pub struct Options {
    /// The suites to run [default: all]
    #[arg(value_name = "SUITE", value_parser = PossibleValuesParser::new(SUITES.iter().map(|suite| suite.name).chain(calls::SUITES)))]
    suites: Vec<String>,
    /// Smaller instances: minutes instead of an hour
    #[arg(long)]
    quick: bool,
    /// The seed of every instance
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Bench {
    workspace: Workspace,
    programs: BTreeMap<String, PathBuf>,
}

/// Says whether every answer agreed.
pub fn run(options: &Options) -> Result<bool> {
    let is_chosen =
        |suite: &str| options.suites.is_empty() || options.suites.iter().any(|name| name == suite);
    let suites = Vec::from_iter(SUITES.iter().filter(|suite| is_chosen(suite.name)));
    let call_suites = Vec::from_iter(calls::SUITES.into_iter().filter(|suite| is_chosen(suite)));
    let workspace = Workspace::find()?;
    let mut versions = BTreeMap::new();
    for peer in suites
        .iter()
        .flat_map(|suite| suite.peers)
        .chain(call_suites.iter().flat_map(|_| &calls::PEERS))
    {
        if !versions.contains_key(peer.library()) {
            versions.insert(peer.library(), peer.prepare(&workspace)?);
        }
    }
    if !call_suites.is_empty() {
        calls::build_module(&workspace)?;
    }
    let mut targets = vec!["--examples"];
    targets.extend(workspace.problems.iter().flat_map(|problem| ["--bin", problem]));
    let programs =
        if suites.is_empty() { BTreeMap::new() } else { workspace.build("release", targets)? };
    let bench = Bench { programs, workspace };

    let out = &mut stdout();
    writeln!(out, "{}", report::HEADER)?;
    for suite in suites {
        let mut rows = Vec::new();
        for &(family, full, quick) in suite.rows {
            let size = if options.quick { quick } else { full };
            let instance = bench.instance(suite, family, size, options.seed)?;
            let Some((peer, theirs, ours)) = bench.measure(suite, &instance)? else {
                return Ok(false);
            };
            let row = Row { family: family.into(), size, peer: peer.name(), theirs, ours };
            row.write(suite.name, out)?;
            rows.push(row);
        }
        report::write_mean(suite.name, &rows, out)?;
    }
    for suite in call_suites {
        let Some(rows) = calls::measure(&bench.workspace, suite, options.seed)? else {
            return Ok(false);
        };
        rows.iter().try_for_each(|row| row.write(suite, out))?;
        report::write_mean(suite, &rows, out)?;
    }
    let versions: Vec<_> =
        versions.iter().map(|(library, version)| format!("{library} {version}")).collect();
    let seed = options.seed;
    let cores = std::thread::available_parallelism()?;
    writeln!(
        out,
        "\nSeed {seed}. We had {cores} threads, and each peer one: {}.",
        versions.join(", ")
    )?;
    Ok(true)
}

impl Bench {
    fn instance(&self, suite: &Suite, family: &str, size: u32, seed: u64) -> Result<Vec<u8>> {
        match suite.problem {
            "points" => return Ok(clouds::two_tables(family, size as usize, seed).into_bytes()),
            "walls" => return Ok(terrains::tables(family, size as usize, seed).into_bytes()),
            _ => {}
        }
        let size = size.to_string();
        let seed = seed.to_string();
        let (program, arguments) = match suite.example {
            Some(_) => ("workload", vec![suite.problem, family, &size, &seed]),
            None => {
                (suite.problem, vec!["gen", "--family", family, "--size", &size, "--seed", &seed])
            }
        };
        let made = call(Command::new(&self.programs[program]).args(arguments))?;
        ensure!(made.status.success(), "{program} made no instance: {}", excerpt(&made.stderr));
        Ok(made.stdout)
    }

    /// The fastest peer, its seconds, and ours on every core and on one; or `None`, with a report, if
    /// any peer disagrees.
    fn measure(&self, suite: &Suite, instance: &[u8]) -> Result<Option<(Peer, f64, [f64; 2])>> {
        let folder = tempfile::tempdir()?;
        let mut command = self.our_command(suite, instance, folder.path())?;
        let (on_all, answer) = median(&command, instance, suite.example.is_some())?;
        command.extend(["--threads".into(), "1".into()]);
        let on_one =
            if suite.example.is_some() { on_all } else { median(&command, instance, false)?.0 };
        let mut best: Option<(Peer, f64)> = None;
        for &peer in suite.peers {
            // The driver keeps the limit itself, so that only its engine's time counts.
            let mut command = peer.command(&self.workspace, suite.problem);
            command.extend(best.map(|(_, seconds)| format!("{seconds}").into()));
            let Some(run) = timed(&command, instance)? else { continue };
            if let Err(reason) = self.agree(suite, instance, &answer, &run.output)? {
                eprintln!(
                    "{} disagrees with us in the suite {}: {reason}",
                    peer.name(),
                    suite.name
                );
                return Ok(None);
            }
            // Chaining dominoes is mostly reading and writing, so there the peer pays for that too.
            let time = seconds(&run, suite.problem != "dominoes")?;
            best = best.filter(|&(_, seconds)| seconds <= time).or(Some((peer, time)));
        }
        best.map(|(peer, theirs)| Some((peer, theirs, [on_all, on_one])))
            .context("no peer finished")
    }

    /// Points and maps are in several files, which are written to `folder`.
    fn our_command(&self, suite: &Suite, instance: &[u8], folder: &Path) -> Result<Vec<OsString>> {
        let mut tables = str::from_utf8(instance)?.split("\n\n");
        let (program, options, files): (_, String, &[&str]) = match suite.problem {
            "points" => ("emd", "--points".into(), &["from", "to"]),
            "walls" => {
                let spacing = Vec::from_iter(tables.next().unwrap_or_default().split(' ').skip(2));
                let options = format!("--keep-mass --spacing {} --walls", spacing.join(","));
                ("emd", options, &["walls", "from", "to"])
            }
            "emd" => ("emd", "--keep-mass".into(), &[]),
            problem => (suite.example.unwrap_or(problem), String::new(), &[]),
        };
        let mut command: Vec<OsString> = vec![self.programs[program].clone().into()];
        if let [Peer::Pot(metric)] = suite.peers {
            command.extend(["--metric".into(), metric.into()]);
        }
        command.extend(options.split_whitespace().map(Into::into));
        for (name, table) in files.iter().zip(tables) {
            std::fs::write(folder.join(name), table)?;
            command.push(folder.join(name).into());
        }
        Ok(command)
    }

    fn agree(
        &self,
        suite: &Suite,
        instance: &[u8],
        ours: &[u8],
        theirs: &[u8],
    ) -> Result<Result<(), String>> {
        if suite.problem == "dominoes" {
            // Two right chains differ, so each is replayed.
            let saved = tempfile::NamedTempFile::new()?;
            std::fs::write(&saved, instance)?;
            let replay = |output| check(&self.programs[suite.problem], saved.path(), output, None);
            return Ok(match (replay(ours)?, replay(theirs)?) {
                (Checked::Accepted, Checked::Accepted) => Ok(()),
                verdicts => Err(format!("{verdicts:?}")),
            });
        }
        let [ours, theirs] = [ours, theirs]
            .map(|output| excerpt(output).lines().next().unwrap_or_default().to_owned());
        let decimals = ours.parse::<f64>().ok().zip(theirs.parse::<f64>().ok());
        let is_near = decimals.is_some_and(|(ours, theirs)| (ours - theirs).abs() <= 1e-9 * theirs);
        Ok(if ours == theirs || is_near && matches!(suite.peers, [Peer::Pot(_)]) {
            Ok(())
        } else {
            Err(format!("it says `{theirs}`, and we say `{ours}`"))
        })
    }
}

/// The middle time of three runs, and the output.
fn median(command: &[OsString], instance: &[u8], self_reported: bool) -> Result<(f64, Vec<u8>)> {
    let mut times = [0.0; 3];
    let mut output = Vec::new();
    for time in &mut times {
        let run = timed(command, instance)?.context("it did not finish")?;
        (*time, output) = (seconds(&run, self_reported)?, run.output);
    }
    times.sort_by(f64::total_cmp);
    Ok((times[1], output))
}

/// `None` if a peer's own timer ended it.
fn timed(command: &[OsString], instance: &[u8]) -> Result<Option<Trial>> {
    let run = trial(command, instance, Duration::MAX, |_| Ok(Ok(())))?;
    match &run.verdict {
        Verdict::Accepted => Ok(Some(run)),
        #[cfg(unix)]
        Verdict::RuntimeError(status)
            if std::os::unix::process::ExitStatusExt::signal(status) == Some(SIGALRM) =>
        {
            Ok(None)
        }
        verdict => bail!("{command:?}: {verdict}\n{}", excerpt(&run.errors)),
    }
}

/// The seconds that a program reports last on standard error, or else those of its whole run.
fn seconds(run: &Trial, self_reported: bool) -> Result<f64> {
    if !self_reported {
        return Ok(run.time.as_secs_f64());
    }
    let log = String::from_utf8_lossy(&run.errors);
    log.split_whitespace()
        .last()
        .and_then(|word| word.parse().ok())
        .with_context(|| format!("no time in `{log}`"))
}
