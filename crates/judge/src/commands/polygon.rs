//! The files that Polygon asks a validator for, in testlib's formats.
//!
//! They are those of a testlib validator that names no variables and marks no test cases: an empty
//! overview log, markup without tags, and no extracted case.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{ArgMatches, Args, value_parser};

use super::outputs::Outputs;
use super::streams::print;
use crate::{Error, FileFormat};

const OVERVIEW: &str = "testOverviewLogFileName";
const MARKUP: &str = "testMarkupFileName";
const MARKUP_HEADER: &[u8] = b"MU\xf3\x01";
const MARKUP_FORMAT: FileFormat =
    FileFormat { is_earlier_output: |start| start.starts_with(MARKUP_HEADER), ..FileFormat::ANY };

#[derive(Args)]
pub struct PolygonFiles {
    /// For Polygon: write an empty log of the bounds that the input reaches
    #[arg(id = OVERVIEW, long = OVERVIEW, value_name = "FILE", value_parser = path_or_nothing())]
    _overview: Option<PathBuf>,
    /// For Polygon: write the input in testlib's markup
    #[arg(id = MARKUP, long = MARKUP, value_name = "FILE", value_parser = path_or_nothing())]
    _markup: Option<PathBuf>,
    /// Ignored, as in a testlib validator that marks no test cases
    #[arg(long = "testCase", value_name = "N", value_parser = value_parser!(u32).range(1..))]
    _case: Option<u32>,
    /// Ignored
    #[arg(long = "testCaseFileName", value_name = "FILE")]
    _case_file: Option<OsString>,
}

/// To testlib an empty name means no file, and clap's own parser of paths refuses it.
fn path_or_nothing() -> impl TypedValueParser<Value = PathBuf> {
    OsStringValueParser::new().map(PathBuf::from)
}

/// Writes those that `validate` was asked for. `text` is a valid input.
pub fn write_files(text: &[u8], matches: &ArgMatches) -> Result<(), Error> {
    let contents = |flag| if flag == MARKUP { markup(text) } else { Vec::new() };
    let mut files = Vec::new();
    for (flag, format) in [(OVERVIEW, FileFormat::ANY), (MARKUP, MARKUP_FORMAT)] {
        match matches.get_one::<PathBuf>(flag).map(AsRef::as_ref).map(Path::to_str) {
            None | Some(Some("")) => {}
            Some(Some("stdout")) => print(|out| Ok(out.write_all(&contents(flag))?))?,
            Some(Some("stderr")) => {
                io::stderr().write_all(&contents(flag)).map_err(Error::file("standard error"))?;
            }
            Some(_) => files.push((flag, format)),
        }
    }
    let files = Outputs::of_flags(matches, &["file"], &files)?;
    files.iter().try_for_each(|(flag, file)| file.write(&contents(flag)))
}

/// In the markup, `!` starts a tag and a backslash is the escape.
fn markup(text: &[u8]) -> Vec<u8> {
    let escaped =
        |&byte: &u8| matches!(byte, b'!' | b'\\').then_some(b'\\').into_iter().chain([byte]);
    MARKUP_HEADER.iter().copied().chain(text.iter().flat_map(escaped)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_escapes_its_own_characters() {
        assert_eq!(markup(b"a!\\\n"), b"MU\xf3\x01a\\!\\\\\n");
    }
}
