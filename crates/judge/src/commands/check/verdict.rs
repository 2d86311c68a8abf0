//! Judges an output that is in a file, or on standard input.

use std::io;
use std::path::Path;

use crate::commands::streams::{is_standard, open, read_input};
use crate::scanner::Text;
use crate::{Error, Problem, Rejection, Request, Scanner};

/// The values are testlib's exit codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Accepted = 0,
    WrongAnswer = 1,
    PresentationError = 2,
    /// No verdict on the program: the test, the call or the checker is at fault.
    Fail = 3,
}

pub struct Verdict {
    pub outcome: Outcome,
    pub reason: String,
}

impl Verdict {
    pub fn of<P: Problem>(input: &Path, output: &Path, answer: Option<&Path>) -> Self {
        let (outcome, reason) = match judge::<P>(input, output, answer) {
            Ok(Ok(())) => (Outcome::Accepted, String::new()),
            Ok(Err(Rejection::Wrong(reason))) => (Outcome::WrongAnswer, reason),
            Ok(Err(format)) => (Outcome::PresentationError, format.reason()),
            Err(error @ Error::Input { .. }) => {
                (Outcome::Fail, format!("the input {}: {error}", input.display()))
            }
            Err(error) => (Outcome::Fail, error.to_string()),
        };
        Self { outcome, reason }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let words = ["ok", "wrong answer: ", "wrong output format: ", "FAIL: "];
        write!(out, "{}{}", words[self.outcome as usize], self.reason)
    }
}

fn judge<P: Problem>(
    input: &Path,
    output: &Path,
    answer: Option<&Path>,
) -> Result<Result<(), Rejection>, Error> {
    if [input, output].into_iter().chain(answer).filter(|path| is_standard(path)).count() > 1 {
        return Err(Error::Usage("only one of the files can be standard input".into()));
    }
    let input = read_input::<P>(Some(input))?;
    let proves_itself = |path: &Path| {
        let judge = |text: &mut Scanner| P::proves_itself(&input, text) && !text.has_more();
        // A pipe could not be read a second time.
        !is_standard(path)
            && path.is_file()
            && open(path)
                .and_then(|file| Scanner::scan(file, "", Text::Output, judge))
                .unwrap_or(false)
    };
    if proves_itself(output) && answer.is_none_or(proves_itself) {
        return Ok(Ok(()));
    }
    let solution = P::solve(&input, &Request::new("auto"))?;
    let check = |path: &Path| match is_standard(path) {
        true => crate::check::<P>(&input, &solution, io::stdin().lock(), "standard input"),
        false => crate::check::<P>(&input, &solution, open(path)?, &path.display().to_string()),
    };
    if let Some(answer) = answer
        && let Err(rejection) = check(answer)?
    {
        let reason = rejection.reason();
        return Err(Error::Usage(format!(
            "the expected answer {} is itself wrong: {reason}",
            answer.display()
        )));
    }
    match check(output) {
        // It is the program under judgement that should have written it.
        Err(missing @ Error::File { .. }) if !is_standard(output) && !output.exists() => {
            Ok(Err(missing.into()))
        }
        judged => judged,
    }
}
