//! The `validate` subcommand: an input is valid if it fits the contest and is in canonical form.

use std::io::{self, Read};

use clap::ArgMatches;

use super::arguments::ValidateArguments;
use super::check::{KATTIS_ACCEPTED, KATTIS_REJECTED};
use super::polygon;
use super::streams::{is_standard, say};
use crate::scanner::Text;
use crate::steps::plain_text;
use crate::{Error, Problem, Scanner, quoted};

/// Returns the exit code, and tells standard error why an input is invalid.
pub fn run<P: Problem>(arguments: &ValidateArguments, matches: &ArgMatches) -> Result<u8, Error> {
    let [valid, invalid] =
        if arguments.protocol == "kattis" { [KATTIS_ACCEPTED, KATTIS_REJECTED] } else { [0, 1] };
    let text = match arguments.file.as_deref().filter(|&path| !is_standard(path)) {
        Some(path) => std::fs::read(path).map_err(Error::file(path.display()))?,
        None => {
            let mut text = Vec::new();
            io::stdin().read_to_end(&mut text).map_err(Error::file("standard input"))?;
            text
        }
    };
    let input = Scanner::scan(&text[..], "the input", Text::Input, P::read_contest)?;
    match input.and_then(|input| compare(&text, &plain_text::<P>(&input)?)) {
        Err(broken @ Error::Input { .. }) => {
            say(format_args!("invalid: {broken}"));
            Ok(invalid)
        }
        Err(error) => Err(error),
        Ok(()) => polygon::write_files(&text, matches).map(|()| valid),
    }
}

fn compare(text: &[u8], plain: &[u8]) -> Result<(), Error> {
    if text == plain {
        return Ok(());
    }
    let same = text.iter().zip(plain).take_while(|(found, wanted)| found == wanted).count();
    let start = text[..same].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let [found, wanted] = [text, plain].map(|text| {
        text[start..].split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default()
    });
    let shown = |line: &[u8]| quoted(line.strip_suffix(b"\n").unwrap_or(line));
    let line = 1 + text[..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
    let rule = match found.split_at(same - start) {
        ([], b"\n") => {
            return Err(Error::Input {
                line,
                expected: "no empty line".into(),
                found: "one".into(),
            });
        }
        (_, []) => "a newline at the end of the last line".into(),
        (_, [b'\r', ..]) => "lines that end in LF alone, with no CR".into(),
        (_, [0x80..=0xff, ..]) => "plain ASCII, with no byte-order mark".into(),
        (_, [b'\t', ..]) => "no tab".into(),
        ([], [b' ', ..]) => "no blank at the start of a line".into(),
        (_, rest @ [b' ', ..]) if rest.trim_ascii().is_empty() => {
            "no blank at the end of a line".into()
        }
        ([.., b' '], [b' ', ..]) => "one blank between two words".into(),
        ([] | [.., b' '], [b'0', b'0'..=b'9', ..]) | ([.., b'0'], [b'0', ..]) => {
            "no leading zero".into()
        }
        (_, [b'+', ..]) => "no sign before a number".into(),
        _ => format!("exactly {}", shown(wanted)),
    };
    Err(Error::Input { line, expected: rule, found: shown(found) })
}
