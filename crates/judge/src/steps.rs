//! The steps that every command builds from a [`Problem`].

use std::io::Read;
use std::time::Duration;

use rand::SeedableRng;

use crate::random::Random;
use crate::scanner::Text;
use crate::{Error, Problem, Rejection, Request, Review, Scanner};

#[cfg(feature = "cli")]
impl crate::Options {
    /// Reads a problem's own options from words such as `["--start", "12"]`.
    pub fn parse<P: Problem>(words: &[&str]) -> Result<Self, Error> {
        let command = P::options(clap::Command::new(P::NAME).no_binary_name(true));
        let matches = command.try_get_matches_from(words);
        matches.map(Self).map_err(|error| Error::Usage(error.to_string()))
    }
}

/// The contest's time limit, or a usual one if that is not known.
pub(crate) fn time_limit<P: Problem>() -> Duration {
    P::TIME_LIMIT.unwrap_or(Duration::from_secs(2))
}

/// Reads an input from its text.
pub fn read<P: Problem>(text: impl Read) -> Result<P::Input, Error> {
    Scanner::scan(text, "the input", Text::Input, P::read)?
}

/// An input in its canonical form.
pub(crate) fn plain_text<P: Problem>(input: &P::Input) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    P::write_input(input, &mut text)?;
    Ok(text)
}

/// Solves an input and returns what the command line would print.
pub fn solve<P: Problem>(input: &P::Input, method: &str, explain: bool) -> Result<String, Error> {
    let solution = P::solve(input, &Request { explain, ..Request::new(method) })?;
    let mut text = Vec::new();
    P::write_answer(input, &solution, explain, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Judges an output. The outer error is a failure to read it, under `name`.
pub fn check<P: Problem>(
    input: &P::Input,
    solution: &P::Solution,
    output: impl Read,
    name: &str,
) -> Result<Result<(), Rejection>, Error> {
    Scanner::scan(output, name, Text::Output, |output| {
        P::check(input, solution, output)?;
        Ok(output.end("the end of the output")?)
    })
}

/// Makes the input that `gen` writes for these options.
pub fn generate<P: Problem>(family: &str, size: u32, seed: u64) -> Result<P::Input, Error> {
    if size == 0 || family != "mixed" && !P::FAMILIES.contains(&family) {
        return Err(Error::Usage(format!("{} has no family `{family}` of size {size}", P::NAME)));
    }
    P::generate(family, size, &mut Random::seed_from_u64(seed))
}

/// Reviews an attempt from its text, which an error in reading calls `name`.
pub fn review<P: Problem>(
    input: &P::Input,
    attempt: impl Read,
    name: &str,
    request: &Request,
) -> Result<Review, Error> {
    Scanner::scan(attempt, name, Text::Input, |attempt| P::review(input, attempt, request))?
}
