//! The `stress` subcommand: try a program on random inputs and then on designed ones, and shrink
//! the first that it fails.

mod attempt;
mod failure;
mod replay;
mod shrink;

use std::time::Duration;

use super::arguments::StressArguments;
use super::streams::{print, say};
use crate::commands::spinner;
use crate::designed::fixed_inputs;
use crate::runner::{InterruptGuard, Limits};
use crate::steps::plain_text;
use crate::{Error, Problem};
use attempt::{Attempt, Program};
use failure::{claim_save, shrink_and_report};

pub fn run<P: Problem>(options: &StressArguments) -> Result<u8, Error> {
    let memory = options.memory_limit.map(|mebibytes| u64::from(mebibytes) << 20);
    let program =
        Program { command: &options.command, limits: Limits { time: options.time_limit, memory } };
    if let Some(path) = &options.input {
        return replay::run::<P>(path, program, options);
    }
    let save = claim_save(options, &[])?;
    // Ctrl-C has to wait for the report.
    let _guard = InterruptGuard::new();
    let Some((failure, origin)) = search::<P>(program, options)? else {
        let StressArguments { runs, seed, .. } = options;
        print(|out| Ok(writeln!(out, "accepted on all {runs} runs, from seed {seed}")?))?;
        return Ok(0);
    };
    shrink_and_report(failure, &origin, program, options, save.as_ref()).map(|()| 1)
}

/// The first failure, and where its input came from.
fn search<P: Problem>(
    program: Program,
    options: &StressArguments,
) -> Result<Option<(Attempt<P>, String)>, Error> {
    let progress = spinner::after(Duration::from_millis(200));
    let mut slowest = Duration::ZERO;
    let mut failure_on = |input| {
        let attempt = program.attempt::<P>(input)?;
        slowest = slowest.max(attempt.trial.time);
        Ok::<_, Error>(attempt.failed().then_some(attempt))
    };
    for run in 0..options.runs {
        // Sizes climb over the first half of the runs, and then stay at the contest's limit.
        let climbed = 1 + 2 * u64::from(run) * u64::from(P::CONTEST_SIZE) / u64::from(options.runs);
        let size = climbed.min(P::CONTEST_SIZE.into()) as u32;
        let seed = options.seed.wrapping_add(run.into());
        progress.say(format_args!("run {} of {}, size {size}", run + 1, options.runs));
        if let Some(failure) = failure_on(crate::generate::<P>("mixed", size, seed)?)? {
            let command = format!("{} gen --size {size} --seed {seed}", P::NAME);
            return Ok(Some((failure, format!("run {}, shrunk from `{command}`", run + 1))));
        }
    }
    let mut designed = fixed_inputs::<P>()?;
    designed.sort_by_cached_key(|(_, input)| plain_text::<P>(input).map_or(0, |text| text.len()));
    let count = designed.len();
    for (number, (name, input)) in (1..).zip(designed) {
        progress.say(format_args!("designed input {number} of {count}, {name}"));
        if let Some(failure) = failure_on(input)? {
            return Ok(Some((failure, format!("a designed input, shrunk from `{name}`"))));
        }
    }
    drop(progress);
    let seconds = slowest.as_secs_f64();
    say(format_args!("passed all {count} designed inputs; the slowest run took {seconds:.3} s"));
    Ok(None)
}
