//! The `review` subcommand: judge a learner's own solution, and improve it by one step.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::destination::{Destination, Staged};
use super::outputs::Outputs;
use super::streams::{END_KEY, is_standard, open, print, read_input, say};
use crate::{Error, FileFormat, Options, Problem, Request, Review};

pub const NAME: &str = "review";
const SVG: &str = "svg";

#[derive(Args)]
struct ReviewArguments {
    /// The input; standard input if it is `-`
    input: PathBuf,
    /// Your solution, written as --explain writes it; it may be empty, or `-` for standard input
    attempt: PathBuf,
    /// Write the improved attempt into this file
    #[arg(long, value_name = "OUT")]
    better: Option<PathBuf>,
    /// Draw the attempt and the improvement into this file
    #[arg(long, value_name = "OUT.svg")]
    svg: Option<PathBuf>,
}

/// It is built apart from the other subcommands, because not every problem has it.
pub fn command() -> Command {
    ReviewArguments::augment_args(Command::new(NAME)).about(
        "Judge your own solution and show one improvement: exit 0 if it is a best one, 1 if not",
    )
}

pub fn run<P: Problem>(matches: ArgMatches) -> Result<u8, Error> {
    let ReviewArguments { input, attempt, svg, .. } =
        ReviewArguments::from_arg_matches(&matches).map_err(Error::fault)?;
    let flags = [("better", FileFormat::TEXT), (SVG, FileFormat::SVG)];
    let outputs = Outputs::of_flags(&matches, &["input", "attempt"], &flags)?;
    if is_standard(&input) && is_standard(&attempt) {
        return Err(Error::Usage("only one of INPUT and ATTEMPT can be standard input".into()));
    }
    let input = read_input::<P>(Some(&input)).map_err(|error| within("the input", error))?;
    let (text, name) = open_attempt(&attempt)?;
    let request =
        Request { picture: svg.is_some(), options: Options(matches), ..Request::new("auto") };
    let review = crate::review::<P>(&input, text, &name, &request);
    write(&review.map_err(|error| within("the attempt", error))?, &outputs)
}

fn open_attempt(path: &Path) -> Result<(Box<dyn Read>, String), Error> {
    if !is_standard(path) {
        return Ok((Box::new(open(path)?), path.display().to_string()));
    } else if io::stdin().is_terminal() {
        say(format_args!("Type your attempt here, as --explain writes it; {END_KEY} ends it."));
    }
    Ok((Box::new(io::stdin()), "standard input".into()))
}

/// With two texts to read, a line's number is not enough.
fn within(text: &str, error: Error) -> Error {
    match error {
        Error::Input { .. } => Error::Usage(format!("{text}, {error}")),
        other => other,
    }
}

/// Returns the exit code.
fn write(review: &Review, outputs: &[(&str, Destination)]) -> Result<u8, Error> {
    let mut staged = Vec::new();
    for (flag, output) in outputs {
        staged.push(match (*flag, &review.picture) {
            (SVG, Some(picture)) => output.stage(|out| write!(out, "{picture}"))?,
            (SVG, None) => {
                return Err(Error::Usage("this problem draws no picture of a review".into()));
            }
            _ => output.stage(|out| out.write_all(review.better.as_bytes()))?,
        });
    }
    print(|out| Ok(out.write_all(review.report.as_bytes())?))?;
    staged.into_iter().try_for_each(Staged::commit)?;
    Ok(u8::from(!review.is_best))
}
