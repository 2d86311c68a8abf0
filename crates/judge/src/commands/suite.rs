//! The `suite` subcommand: write a contest's tests.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::streams::say;
use crate::designed::fixed_inputs;
use crate::steps::plain_text;
use crate::{Error, Problem};

/// Random tests fill a suite up to this many.
const LEAST_TESTS: usize = 60;
/// A problem may have fewer inputs than a suite has room for.
const MAX_SEEDS: u64 = 1000;

pub fn run<P: Problem>(folder: &Path) -> Result<(), Error> {
    let files = files::<P>(folder)?;
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let taken = taken.display();
        return Err(Error::Usage(format!("{taken} already exists, so nothing was written")));
    }
    fs::create_dir_all(folder).map_err(Error::file(folder.display()))?;
    let mut made = Vec::new();
    let written = files.iter().try_for_each(|(path, text)| {
        let file = File::create_new(path).inspect(|_| made.push(path));
        file.and_then(|mut file| file.write_all(text)).map_err(Error::file(path.display()))
    });
    // Half a suite would pass for a whole one, and stand in the way of the next try.
    written.inspect_err(|_| made.iter().for_each(|path| drop(fs::remove_file(path))))?;
    say(format_args!("wrote {} tests to {}", files.len() / 2, folder.display()));
    Ok(())
}

/// Each input, followed by its answer.
fn files<P: Problem>(folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    let tests = tests::<P>()?;
    let digits = tests.len().to_string().len();
    let mut files = Vec::new();
    for (number, (name, input)) in (1..).zip(tests) {
        let path = |extension| folder.join(format!("{number:0digits$}-{name}.{extension}"));
        files.push((path("in"), plain_text::<P>(&input)?));
        files.push((path("ans"), crate::solve::<P>(&input, "auto", false)?.into_bytes()));
    }
    Ok(files)
}

/// The fixed inputs and then random ones, all distinct and within the contest's limits.
fn tests<P: Problem>() -> Result<Vec<(String, P::Input)>, Error> {
    let mut tests = fixed_inputs::<P>()?;
    tests.retain(|(_, input)| P::fits_contest(input));
    let texts = tests.iter().map(|(_, input)| plain_text::<P>(input));
    let mut seen: HashSet<_> = texts.collect::<Result<_, _>>()?;
    for seed in 1..=MAX_SEEDS {
        if tests.len() >= LEAST_TESTS {
            break;
        }
        let input = crate::generate::<P>("mixed", P::CONTEST_SIZE, seed)?;
        if P::fits_contest(&input) && seen.insert(plain_text::<P>(&input)?) {
            tests.push((format!("random-seed-{seed}"), input));
        }
    }
    Ok(tests)
}
