//! Makes a failing input simpler, for as long as it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, Program};
use crate::commands::spinner;
use crate::runner::{Limits, Verdict};
use crate::steps::plain_text;
use crate::{Error, Problem};

/// Calls `keep` on each simpler failure. It is false if the time ran out first.
pub fn shrink<P: Problem>(
    failure: &mut Attempt<P>,
    mut program: Program,
    budget: Duration,
    keep: impl Fn(&Attempt<P>) -> Result<(), Error>,
) -> Result<bool, Error> {
    // An input at the very edge of a limit would pass when it is run again.
    let Limits { time, memory } = &mut program.limits;
    match failure.trial.verdict {
        Verdict::TimeLimit => *time = time.saturating_mul(2),
        Verdict::MemoryLimit => *memory = memory.map(|bytes| bytes + bytes / 8),
        _ => {}
    }
    let started = Instant::now();
    let progress = spinner::after(Duration::from_millis(200));
    let mut tried = HashSet::new();
    let mut resume = 0;
    'simpler: loop {
        progress.say(format_args!("shrinking a failing input of {} bytes", failure.text.len()));
        let mut candidates: Vec<_> = P::simpler(&failure.input).into_iter().enumerate().collect();
        // Resume where the last round succeeded: the candidates before it have just been rejected.
        let waiting = if resume < candidates.len() { resume } else { 0 };
        candidates.rotate_left(waiting);
        for (place, input) in candidates {
            let digest = tried.hasher().hash_one(plain_text::<P>(&input)?);
            if !P::fits_contest(&input) || !tried.insert(digest) {
                continue;
            }
            // A contest's time limit may be longer than the whole budget.
            let left = budget.saturating_sub(started.elapsed());
            let limits = Limits { time: program.limits.time.min(left), ..program.limits };
            if left.is_zero() {
                return Ok(false);
            }
            let attempt = Program { limits, ..program }.attempt::<P>(input)?;
            if attempt.trial.verdict == Verdict::TimeLimit && left < program.limits.time {
                return Ok(false);
            }
            if discriminant(&attempt.trial.verdict) == discriminant(&failure.trial.verdict) {
                (*failure, resume) = (attempt, place);
                keep(failure)?;
                continue 'simpler;
            }
        }
        return Ok(true);
    }
}
