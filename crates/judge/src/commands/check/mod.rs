//! The `check` subcommand, as testlib, Kattis and CMS each call a checker.

mod verdict;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::arguments::{CheckArguments, Protocol};
use super::outputs::{Outputs, Place};
use super::streams::{print, say};
use crate::{Error, FileFormat, Problem};
use verdict::{Outcome, Verdict};

pub const FAIL: u8 = Outcome::Fail as u8;
pub const KATTIS_ACCEPTED: u8 = 42;
pub const KATTIS_REJECTED: u8 = 43;

/// A report is XML, or a phrase with no line end: our own words, or the system's about a file.
const REPORT: FileFormat = FileFormat {
    is_earlier_output: |start| {
        let text = String::from_utf8_lossy(start);
        let is_a_phrase = text.starts_with(char::is_lowercase) || text.contains("(os error");
        text.starts_with("<?xml") || is_a_phrase && !text.contains('\n')
    },
    ..FileFormat::ANY
};

pub fn run<P: Problem>(arguments: &CheckArguments) -> u8 {
    let CheckArguments { input, files, protocol, appes, .. } = arguments;
    let usage = |files: &str| Err(Error::Usage(format!("the arguments are INPUT {files}")));
    let code = match (protocol, &files[..], appes) {
        (Protocol::Testlib, [output, answer @ ..], false) if answer.len() < 2 => {
            let verdict = Verdict::of::<P>(input, output, answer.first().map(|path| &**path));
            say(format_args!("{verdict}"));
            Ok(verdict.outcome as u8)
        }
        (Protocol::Testlib, [output, answer, report], _) => {
            with_report::<P>([input, output, answer].map(PathBuf::clone), report, *appes)
        }
        (Protocol::Testlib, ..) => usage("OUTPUT [ANSWER [REPORT [-appes]]]"),
        (Protocol::Kattis, [answer, feedback, ..], false) => kattis::<P>(input, answer, feedback),
        (Protocol::Kattis, ..) => usage("ANSWER FEEDBACK_DIR"),
        (Protocol::Cms, [answer, output], false) => cms::<P>(input, answer, output),
        // A BatchAndOutput task says how the output was made, which does not change its score.
        (Protocol::Cms, [answer, output, kind], false)
            if matches!(kind.to_str(), Some("batch" | "outputonly")) =>
        {
            cms::<P>(input, answer, output)
        }
        (Protocol::Cms, ..) => usage("ANSWER OUTPUT [batch|outputonly]"),
    };
    code.unwrap_or_else(|error| {
        say(format_args!("FAIL: {error}"));
        FAIL
    })
}

fn with_report<P: Problem>(files: [PathBuf; 3], report: &Path, appes: bool) -> Result<u8, Error> {
    // In `check tests/*`, the fourth file of the list lands here.
    let report =
        Outputs::beside(files.clone()).claim("REPORT", report, REPORT, Place::AmongInputs)?;
    let [input, output, answer] = &files;
    let verdict = Verdict::of::<P>(input, output, Some(answer));
    let message = if verdict.outcome == Outcome::Accepted { "ok" } else { &verdict.reason };
    let text = if appes { xml(verdict.outcome, message) } else { message.into() };
    report.write(text.as_bytes())?;
    say(format_args!("{verdict}"));
    Ok(verdict.outcome as u8)
}

/// Byte for byte as testlib writes it, since some judges match it as text. Only ASCII is written,
/// so the encoding that it declares is true.
fn xml(outcome: Outcome, message: &str) -> String {
    let outcome = ["accepted", "wrong-answer", "presentation-error", "fail"][outcome as usize];
    let escape = |letter: char| match letter {
        ..' ' | '\u{fffe}' | '\u{ffff}' => "?".into(),
        '<' | '>' | '&' | '"' | '\x7f'.. => format!("&#{};", u32::from(letter)),
        _ => letter.to_string(),
    };
    let message: String = message.chars().map(escape).collect();
    let prolog = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    format!("{prolog}<result outcome = \"{outcome}\">{message}</result>\n")
}

fn kattis<P: Problem>(input: &Path, answer: &Path, feedback: &Path) -> Result<u8, Error> {
    let verdict = Verdict::of::<P>(input, Path::new("-"), Some(answer));
    say(format_args!("{verdict}"));
    // A package may have several validators, which share the file.
    let path = feedback.join("judgemessage.txt");
    let file = File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| writeln!(file, "{verdict}")).map_err(Error::file(path.display()))?;
    Ok(match verdict.outcome {
        Outcome::Accepted => KATTIS_ACCEPTED,
        Outcome::Fail => FAIL,
        _ => KATTIS_REJECTED,
    })
}

/// CMS shows the contestant the first line of standard error, and a reason can give the answer away.
fn cms<P: Problem>(input: &Path, answer: &Path, output: &Path) -> Result<u8, Error> {
    let verdict = Verdict::of::<P>(input, output, Some(answer));
    let (score, message) = match verdict.outcome {
        Outcome::Accepted => ("1.0", "translate:success".into()),
        Outcome::Fail => return Err(Error::Usage(verdict.reason)),
        _ => {
            ("0.0", format!("translate:wrong\nADMIN_MESSAGE: {}", printable(&verdict.to_string())))
        }
    };
    print(|out| Ok(writeln!(out, "{score}")?))?;
    say(format_args!("{message}"));
    Ok(0)
}

/// CMS fails the whole evaluation on a control character, or on one from U+007F to U+00BF.
fn printable(message: &str) -> String {
    let escape = |letter: char| match letter {
        ' '..='~' => letter.to_string(),
        _ => letter.escape_default().to_string(),
    };
    message.chars().map(escape).collect()
}
