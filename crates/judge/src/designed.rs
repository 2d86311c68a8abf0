//! The inputs that every program is tried on.

use std::collections::HashSet;

use crate::steps::{generate, plain_text, read};
use crate::{Error, Problem};

/// The shortest and the longest text are picked from this many.
const SEEDS: u64 = 100;

/// The statement's samples and then the designed inputs, each once and with its name.
pub fn fixed_inputs<P: Problem>() -> Result<Vec<(String, P::Input)>, Error> {
    let samples = (1..).zip(P::SAMPLES).map(|(number, text)| {
        Ok::<_, Error>((format!("sample-{number}"), read::<P>(text.as_bytes())?))
    });
    let designed = P::designed()?;
    let designed = if designed.is_empty() { extremes::<P>()? } else { designed };
    let mut seen = HashSet::new();
    let mut inputs = Vec::new();
    for named in samples.chain(designed.into_iter().map(Ok)) {
        let (name, input) = named?;
        if seen.insert(plain_text::<P>(&input)?) {
            inputs.push((name, input));
        }
    }
    Ok(inputs)
}

/// For a problem that has no designed inputs of its own.
fn extremes<P: Problem>() -> Result<Vec<(String, P::Input)>, Error> {
    let mut designed = Vec::new();
    for (name, size, sign) in [("smallest", 1, -1), ("largest", P::CONTEST_SIZE, 1)] {
        let mut best = None;
        for seed in 1..=SEEDS {
            let input = generate::<P>("mixed", size, seed)?;
            let score = sign * plain_text::<P>(&input)?.len() as i64;
            if P::fits_contest(&input) && best.as_ref().is_none_or(|&(most, _)| score > most) {
                best = Some((score, input));
            }
        }
        designed.extend(best.map(|(_, input)| (name.into(), input)));
    }
    for &family in P::FAMILIES {
        let input = generate::<P>(family, P::CONTEST_SIZE, 1)?;
        designed.extend(P::fits_contest(&input).then(|| (family.into(), input)));
    }
    Ok(designed)
}
