//! One judged run of the program, and its report.

use std::ffi::OsString;
use std::io::Write;

use crate::runner::{Limits, Trial, Verdict, excerpt, trial_within};
use crate::steps::plain_text;
use crate::{Error, Problem, Request};

#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub command: &'a [OsString],
    pub limits: Limits,
}

pub struct Attempt<P: Problem> {
    pub input: P::Input,
    pub text: Vec<u8>,
    pub trial: Trial,
    solution: P::Solution,
}

impl Program<'_> {
    pub fn attempt<P: Problem>(self, input: P::Input) -> Result<Attempt<P>, Error> {
        let text = plain_text::<P>(&input)?;
        let solution = P::solve(&input, &Request::new("auto"))?;
        let trial = trial_within(self.command, &text, self.limits, |output| {
            let judged = crate::check::<P>(&input, &solution, output, "the program's output")?;
            Ok(judged.map_err(|rejection| rejection.reason()))
        })?;
        Ok(Attempt { input, text, trial, solution })
    }

    /// A timeout must not read as the contest's verdict unless the limit is the contest's.
    pub fn time_limit_note<P: Problem>(self) -> String {
        let contest = match P::TIME_LIMIT {
            Some(limit) if limit == self.limits.time => "as in the contest".into(),
            Some(limit) => format!("and the contest's was {} s", limit.as_secs_f64()),
            None => "and the contest's is not known".into(),
        };
        let seconds = self.limits.time.as_secs_f64();
        format!("the limit here is {seconds} s, {contest}; --time-limit changes it")
    }
}

impl<P: Problem> Attempt<P> {
    pub fn failed(&self) -> bool {
        self.trial.verdict != Verdict::Accepted
    }

    /// Unless it must be `whole`, a long input is shown only in part.
    pub fn report(
        &self,
        program: Program,
        origin: &str,
        whole: bool,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let Trial { verdict, time, output, errors } = &self.trial;
        let shown = |text: &[u8]| match whole {
            true => String::from_utf8_lossy(text).into_owned(),
            false => excerpt(text),
        };
        let ending = match verdict {
            Verdict::TimeLimit => "was still running after",
            _ => "ran for",
        };
        writeln!(out, "{verdict}\nfound on {origin}\nit {ending} {:.3} s", time.as_secs_f64())?;
        if *verdict == Verdict::TimeLimit {
            writeln!(out, "{}", program.time_limit_note::<P>())?;
        }
        write!(out, "\ninput:\n{}", shown(&self.text))?;
        write!(out, "\nits output:\n{}", excerpt(output))?;
        if !errors.is_empty() {
            write!(out, "\nits standard error:\n{}", excerpt(errors))?;
        }
        let mut right = Vec::new();
        P::write_answer(&self.input, &self.solution, false, &mut right)?;
        Ok(write!(out, "\na right output:\n{}", shown(&right))?)
    }
}
