//! Runs someone's program on one input, within limits, and gives a verdict.
//!
//! The program's three streams are temporary files. It can therefore write any amount to both, or
//! never read at all, and nothing waits on a pipe.

mod hint;
mod process_tree;
mod resident;
mod signals;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::Error;
pub(crate) use process_tree::InterruptGuard;
use process_tree::ProcessTree;

/// What a program may write to each stream, beyond eight times the size of its input.
const OUTPUT_ALLOWANCE: u64 = 64 << 20;
const POLL_INTERVALS: [Duration; 2] = [Duration::from_micros(100), Duration::from_millis(5)];
const EXCERPT_LINES: usize = 100;
const EXCERPT_COLUMNS: usize = 200;

/// How a program did on one input.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It exited with 0 and a right output.
    Accepted,
    /// It exited with 0, and its output is wrong for this reason.
    WrongAnswer(String),
    /// It ended with this status.
    RuntimeError(ExitStatus),
    /// It was still running at the time limit.
    TimeLimit,
    /// It wrote more than 64 MiB plus eight times its input, to either stream.
    OutputLimit,
    /// It held more memory than `stress --memory-limit` allows.
    MemoryLimit,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Accepted => write!(out, "accepted"),
            Self::WrongAnswer(reason) => write!(out, "wrong answer: {reason}"),
            Self::RuntimeError(status) => write!(out, "runtime error: {status}"),
            Self::TimeLimit => write!(out, "time limit"),
            Self::OutputLimit => write!(out, "output limit"),
            Self::MemoryLimit => write!(out, "memory limit"),
        }
    }
}

/// One run of a program.
#[derive(Debug)]
#[non_exhaustive]
pub struct Trial {
    /// How it did.
    pub verdict: Verdict,
    /// How long it ran, by the wall clock.
    pub time: Duration,
    /// Its standard output, up to the limit.
    pub output: Vec<u8>,
    /// Its standard error, up to the limit.
    pub errors: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub time: Duration,
    /// In resident bytes.
    pub memory: Option<u64>,
}

/// Runs `command`, a program and its arguments, with no shell. If it exits with 0, `judge` accepts its
/// output or gives a reason. Whatever it started is stopped before this returns.
///
/// # Errors
///
/// [`Error::Usage`] if it cannot be started, [`Error::Interrupted`] after Ctrl-C, a failure of the
/// temporary files, or an error from `judge`.
pub fn trial(
    command: &[OsString],
    input: &[u8],
    time_limit: Duration,
    judge: impl FnOnce(&[u8]) -> Result<Result<(), String>, Error>,
) -> Result<Trial, Error> {
    trial_within(command, input, Limits { time: time_limit, memory: None }, judge)
}

pub(crate) fn trial_within(
    command: &[OsString],
    input: &[u8],
    limits: Limits,
    judge: impl FnOnce(&[u8]) -> Result<Result<(), String>, Error>,
) -> Result<Trial, Error> {
    if limits.memory.is_some() && !resident::is_measurable() {
        return Err(Error::Usage("--memory-limit needs Linux's /proc".into()));
    }
    let (program, arguments) =
        command.split_first().ok_or(Error::Usage("the command is empty".into()))?;
    let scratch = |cause| Error::file(std::env::temp_dir().display())(cause);
    let mut command = Command::new(program);
    let streams = Streams::attach(command.args(arguments), input).map_err(scratch)?;
    let started = Instant::now();
    let mut tree = ProcessTree::start(command)?;
    let failure = loop {
        let status = tree.status()?;
        match status {
            _ if streams.overflowed().map_err(scratch)? => break Some(Verdict::OutputLimit),
            Some(status) => break (!status.success()).then_some(Verdict::RuntimeError(status)),
            None if limits.memory.is_some_and(|most| resident::exceeds(tree.id(), most)) => {
                break Some(Verdict::MemoryLimit);
            }
            None if started.elapsed() >= limits.time => break Some(Verdict::TimeLimit),
            None => std::thread::sleep(
                (started.elapsed() / 32).clamp(POLL_INTERVALS[0], POLL_INTERVALS[1]),
            ),
        }
    };
    let time = started.elapsed();
    drop(tree);
    let [output, errors] = streams.contents().map_err(scratch)?;
    let verdict = match failure {
        Some(failure) => failure,
        None => judge(&output)?.map_or_else(Verdict::WrongAnswer, |()| Verdict::Accepted),
    };
    Ok(Trial { verdict, time, output, errors })
}

/// Reads a `--time-limit`.
///
/// # Errors
///
/// It is not a positive number of seconds.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds".into())
}

/// The start of a program's output as whole lines, with nothing that a terminal would act on.
pub fn excerpt(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    let mut shown = String::from(if text.is_empty() { "(nothing)\n" } else { "" });
    let mut lines = text.lines();
    for mut line in lines.by_ref().take(EXCERPT_LINES).map(str::chars) {
        for letter in line.by_ref().take(EXCERPT_COLUMNS) {
            if letter.is_control() && letter != '\t' {
                shown.extend(letter.escape_debug())
            } else {
                shown.push(letter)
            }
        }
        shown += if line.next().is_some() { "…\n" } else { "\n" };
    }
    shown + if lines.next().is_some() { "…\n" } else { "" }
}

struct Streams {
    written: [File; 2],
    limit: u64,
}

impl Streams {
    fn attach(command: &mut Command, input: &[u8]) -> io::Result<Self> {
        let mut given = tempfile::tempfile()?;
        let written = [tempfile::tempfile()?, tempfile::tempfile()?];
        given.write_all(input)?;
        given.rewind()?;
        command.stdin(given).stdout(written[0].try_clone()?).stderr(written[1].try_clone()?);
        Ok(Self { written, limit: OUTPUT_ALLOWANCE + 8 * input.len() as u64 })
    }

    fn overflowed(&self) -> io::Result<bool> {
        Ok(self.written[0].metadata()?.len().max(self.written[1].metadata()?.len()) > self.limit)
    }

    fn contents(self) -> io::Result<[Vec<u8>; 2]> {
        let mut contents = [Vec::new(), Vec::new()];
        for (mut file, bytes) in self.written.into_iter().zip(&mut contents) {
            file.rewind()?;
            file.take(self.limit).read_to_end(bytes)?;
        }
        Ok(contents)
    }
}
