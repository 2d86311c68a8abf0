//! Separates our own arguments from those that a Kattis package adds for its validators.
//!
//! A package may append any words, options included, so clap must never see them.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::Parser;

use super::arguments::{Arguments, Command, Protocol};
use crate::Error;

/// Takes off whatever follows a complete call with `--protocol kattis`. Judges pass `check` flags
/// of their own, which it has no need of. Those for `validate` are limits, such as `max_n=5`, and
/// are refused, since the package's author would take them to be enforced.
pub fn remove_package_arguments(words: &mut Vec<OsString>) -> Result<(), Error> {
    let protocol = words.iter().position(|word| word == "kattis" || word == "--protocol=kattis");
    let mut ends = protocol.map_or(0..0, |protocol| protocol + 1..words.len());
    let Some(end) = ends.find(|&end| is_complete(&words[..end])) else { return Ok(()) };
    let is_validating = words[1] == "validate";
    match &words[end..] {
        [only] if only == "--help" || only == "-h" || is_validating && is_input(only) => {}
        added if is_validating => {
            return Err(Error::Usage(format!(
                "validate enforces only the contest's own limits, and `{}` is not an input file; \
                 take it out of the validator's arguments",
                added.join(OsStr::new(" ")).display()
            )));
        }
        _ => words.truncate(end),
    }
    Ok(())
}

fn parse(words: &[OsString]) -> Option<Command> {
    Arguments::try_parse_from(words).ok()?.command
}

fn is_complete(words: &[OsString]) -> bool {
    match parse(words) {
        Some(Command::Check(check)) => check.protocol == Protocol::Kattis && check.files.len() >= 2,
        Some(Command::Validate(validate)) => validate.protocol == "kattis",
        _ => false,
    }
}

/// People also write `validate --protocol kattis FILE`, where Kattis uses standard input.
fn is_input(word: &OsStr) -> bool {
    let is_setting = word.as_encoded_bytes().contains(&b'=');
    word == "-" || !is_setting && Path::new(word).metadata().is_ok_and(|file| !file.is_dir())
}
