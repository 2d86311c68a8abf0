//! The command line that every problem shares.

mod check;
mod files;
mod stress;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};

use crate::runner::parse_seconds;
use crate::{Error, Problem, Progress, Request};
use files::{Staged, read_input};

#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The input; standard input if it is left out or `-`
    file: Option<PathBuf>,
    /// All methods are exact, and `auto` takes the fastest
    #[arg(long, value_name = "NAME", default_value = "auto")]
    method: String,
    /// Show how the answer comes about
    #[arg(long)]
    explain: bool,
    /// Draw the answer into this file
    #[arg(long, value_name = "OUT.svg")]
    svg: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Judge a program's output: exit 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL
    Check {
        /// The input that the program was given
        input: PathBuf,
        /// What it printed
        output: PathBuf,
        /// An expected output, which is judged too
        answer: Option<PathBuf>,
    },
    /// Write a valid input
    Gen {
        /// The kind of input; `mixed` is varied, and reaches the awkward cases
        #[arg(long, value_name = "NAME", default_value = "mixed")]
        family: String,
        /// The side of a grid or the number of pieces, an upper bound for `mixed` [default: the contest's limit]
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        size: Option<u32>,
        /// One seed gives one input on every platform
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
    /// Find the smallest input that a program fails: exit 0 if it passes every run, 1 if not
    Stress(StressOptions),
    /// Write an input again in its plain form, as a contest program expects it
    Tidy {
        /// The input; standard input if it is left out or `-`
        file: Option<PathBuf>,
        /// Write nothing and exit 1 if the input is past the contest's limits
        #[arg(long)]
        contest_only: bool,
    },
}

#[derive(Args)]
struct StressOptions {
    /// How many inputs to try, from small to large
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    runs: u32,
    /// The first run's seed; each run takes the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// For each run
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// Runs a problem's whole command line. This is all that its binary's `main` has to call.
pub fn main<P: Problem>() -> ExitCode {
    let arguments = match parse::<P>() {
        Ok(arguments) => arguments,
        Err(error) => {
            error.print().ok();
            // A judge would take exit 2 from `check` as a verdict on the program.
            let checking = std::env::args_os().nth(1).is_some_and(|word| word == "check");
            return if checking && error.use_stderr() {
                check::FAIL
            } else {
                error.exit_code() as u8
            }
            .into();
        }
    };
    // The default hook has already printed the panic.
    let outcome = std::panic::catch_unwind(|| run::<P>(arguments));
    match outcome.unwrap_or_else(|_| Err(Error::fault("it panicked"))) {
        Ok(code) => code.into(),
        Err(error) => {
            say(format_args!("error: {error}"));
            error.exit_code().into()
        }
    }
}

fn parse<P: Problem>() -> Result<Arguments, clap::Error> {
    let choices =
        |default, others: &[&'static str]| PossibleValuesParser::new([&[default], others].concat());
    let command = Arguments::command()
        .name(P::NAME)
        .version(P::VERSION)
        .about(P::ABOUT)
        .after_help(P::FORMAT)
        .mut_arg("method", |method| {
            method.value_parser(choices("auto", P::METHODS)).hide(P::METHODS.is_empty())
        })
        .mut_subcommand("gen", |generate| {
            generate.mut_arg("family", |family| family.value_parser(choices("mixed", P::FAMILIES)))
        });
    Arguments::from_arg_matches(&command.try_get_matches()?)
}

fn run<P: Problem>(arguments: Arguments) -> Result<u8, Error> {
    match arguments.command {
        None => solve::<P>(&arguments)?,
        Some(Command::Check { input, output, answer }) => {
            return Ok(check::run::<P>(&input, &output, answer.as_deref()));
        }
        Some(Command::Stress(options)) => return stress::run::<P>(&options),
        Some(Command::Gen { family, size, seed }) => {
            let input = crate::generate::<P>(&family, size.unwrap_or(P::CONTEST_SIZE), seed)?;
            print(|out| Ok(P::write_input(&input, out)?))?;
        }
        Some(Command::Tidy { file, contest_only }) => {
            let input = read_input::<P>(file.as_deref())?;
            if contest_only && !P::fits_contest(&input) {
                say(format_args!("the input is past the contest's limits"));
                return Ok(1);
            }
            print(|out| Ok(P::write_input(&input, out)?))?;
        }
    }
    Ok(0)
}

fn solve<P: Problem>(arguments: &Arguments) -> Result<(), Error> {
    let Arguments { file, method, explain, svg, .. } = arguments;
    let real =
        |path: &Option<PathBuf>| path.as_deref().and_then(|path| Path::canonicalize(path).ok());
    if real(svg).is_some_and(|picture| Some(picture) == real(file)) {
        return Err(Error::Usage("--svg names the input file, which it would overwrite".into()));
    }
    let input = read_input::<P>(file.as_deref())?;
    let progress = Progress::after(Duration::from_secs(1));
    progress.say(format_args!("solving"));
    let solution =
        P::solve(&input, &Request { method, explain: *explain, picture: svg.is_some(), progress })?;
    let stage = |path| Staged::new(path, P::draw(&input, &solution)?.to_string().as_bytes());
    let picture = svg.as_deref().map(stage).transpose()?;
    print(|out| P::write_answer(&input, &solution, *explain, out))?;
    picture.map_or(Ok(()), Staged::commit)
}

/// Streams to standard output. A reader that has seen enough, as `head` has, is no error.
fn print(write: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> Result<(), Error> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| Ok(out.flush()?)) {
        Err(Error::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// `eprintln!` would panic if standard error were closed.
fn say(text: std::fmt::Arguments) {
    writeln!(io::stderr(), "{text}").ok();
}
