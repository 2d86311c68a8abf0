//! The flags and subcommands.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, value_parser};

use super::polygon::PolygonFiles;
use super::review;
use crate::Problem;
use crate::runner::parse_seconds;
use crate::steps::time_limit;

#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArguments,
}

#[derive(Args)]
pub struct SolveArguments {
    /// The input; standard input if it is left out or `-`
    pub file: Option<PathBuf>,
    #[arg(hide = true)]
    pub more_files: Vec<PathBuf>,
    /// All methods are exact, and `auto` takes the fastest
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub method: String,
    /// Show how the answer comes about
    #[arg(long)]
    pub explain: bool,
    /// Show why no answer is better, in numbers that you can add up
    #[arg(long)]
    pub proof: bool,
    /// Draw the answer into this file
    #[arg(long, value_name = "OUT.svg")]
    pub svg: Option<PathBuf>,
    /// Use at most this many threads; the output does not depend on it [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge a program's output: exit 0 ok, 1 wrong answer, 2 wrong output format, 3 FAIL
    Check(CheckArguments),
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
    /// Find an input that a program fails, and shrink it: exit 0 if it passes every run, 1 if not
    Stress(StressArguments),
    /// Write the samples and every designed input, as NAME.in and NAME.ans; overwrites nothing
    Suite {
        /// The folder, which is made if need be
        dir: PathBuf,
    },
    /// Write an input again in its plain form, as a contest program expects it
    Tidy {
        /// The input; standard input if it is left out or `-`
        file: Option<PathBuf>,
        /// Write nothing and exit 1 if the input is past the contest's limits
        #[arg(long)]
        contest_only: bool,
    },
    /// Print the seconds that a program is allowed for one input
    TimeLimit,
    /// Hold an input to the contest's limits and exact layout: exit 0 if it is valid, 1 if not
    Validate(ValidateArguments),
}

#[derive(Args)]
pub struct ValidateArguments {
    /// The input; standard input if it is left out or `-`
    pub file: Option<PathBuf>,
    /// With `kattis`, exit 42 or 43 instead
    #[arg(long, value_name = "NAME", default_value = "testlib", value_parser = ["testlib", "kattis"])]
    pub protocol: String,
    #[command(flatten)]
    _polygon: PolygonFiles,
    #[command(flatten)]
    _labels: TestLabels,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Protocol {
    Testlib,
    Kattis,
    Cms,
}

#[derive(Args)]
pub struct CheckArguments {
    /// The input that the program was given
    pub input: PathBuf,
    /// testlib: OUTPUT [ANSWER [REPORT]]; kattis: ANSWER FEEDBACK_DIR; cms: ANSWER OUTPUT [batch|outputonly]
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The judge whose arguments and exit codes to follow
    #[arg(long, value_name = "NAME", default_value = "testlib")]
    pub protocol: Protocol,
    /// Write REPORT as XML; testlib spells this `-appes`
    #[arg(long)]
    pub appes: bool,
    #[command(flatten)]
    _labels: TestLabels,
}

/// Polygon names each test's set and group. The rules here are the same for all.
#[derive(Args)]
pub struct TestLabels {
    /// Ignored
    #[arg(long, value_name = "NAME")]
    testset: Option<OsString>,
    /// Ignored
    #[arg(long, value_name = "NAME")]
    group: Option<OsString>,
}

#[derive(Args)]
pub struct StressArguments {
    /// How many random inputs to try, from small to large, before the designed ones
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    pub runs: u32,
    /// The first run's seed; each run takes the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// The wall-clock time for each run; by default the contest's, where that is known
    #[arg(long, value_name = "SECONDS", required = false, value_parser = parse_seconds)]
    pub time_limit: Duration,
    /// The resident memory for each run, in units of 2²⁰ bytes [default: no limit]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    pub memory_limit: Option<u32>,
    /// Stop shrinking after this long [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub shrink_time: Option<Duration>,
    /// Write the failing input to this file at once, and again as it shrinks
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Run only this input, or each `.in` file of this folder
    #[arg(long, value_name = "PATH", conflicts_with_all = ["runs", "seed"])]
    pub input: Option<PathBuf>,
    /// Shrink the first failure of `--input` too; a generated input is always shrunk
    #[arg(long)]
    pub shrink: bool,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

pub fn command_line<P: Problem>() -> clap::Command {
    let choices =
        |default, others: &[&'static str]| PossibleValuesParser::new([&[default], others].concat());
    let mut command = Arguments::command()
        .name(P::NAME)
        .version(P::VERSION)
        .about(P::ABOUT)
        .after_help(P::FORMAT)
        .mut_arg("method", |method| {
            method.value_parser(choices("auto", P::METHODS)).hide(P::METHODS.is_empty())
        })
        .mut_arg("proof", |proof| proof.hide(!P::HAS_PROOF))
        .mut_subcommand("stress", |stress| {
            let seconds = time_limit::<P>().as_secs_f64().to_string();
            stress.mut_arg("time_limit", |limit| limit.default_value(seconds))
        })
        .mut_subcommand("gen", |generate| {
            generate.mut_arg("family", |family| family.value_parser(choices("mixed", P::FAMILIES)))
        });
    if P::HAS_REVIEW {
        command = command.subcommand(P::review_options(review::command()));
    }
    P::options(command)
}
