//! How the examples end.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

/// A reader that has seen enough, as `head` has, is no error.
pub fn report(outcome: Result<(), Box<dyn Error>>) -> ExitCode {
    match outcome {
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}
