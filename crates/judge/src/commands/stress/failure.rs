//! What is done with a failing input: it is saved, shrunk and reported.

use std::path::PathBuf;
use std::time::Duration;

use super::attempt::{Attempt, Program};
use super::shrink::shrink;
use crate::commands::arguments::StressArguments;
use crate::commands::destination::Destination;
use crate::commands::outputs::{Outputs, Place};
use crate::commands::streams::print;
use crate::{Error, FileFormat, Problem};

const SHRINK_TIME: Duration = Duration::from_secs(20);

/// The program's own files, such as its source, are inputs too.
pub fn claim_save(
    options: &StressArguments,
    inputs: &[PathBuf],
) -> Result<Option<Destination>, Error> {
    let program_files = options.command.iter().map(PathBuf::from);
    let mut outputs = Outputs::beside(inputs.iter().cloned().chain(program_files));
    let claim = |name| outputs.claim("--save", name, FileFormat::TEXT, Place::Apart);
    options.save.as_deref().map(claim).transpose()
}

pub fn shrink_and_report<P: Problem>(
    mut failure: Attempt<P>,
    origin: &str,
    program: Program,
    options: &StressArguments,
    save: Option<&Destination>,
) -> Result<(), Error> {
    let (file, stream) = match save {
        Some(save) if save.is_replaceable() => (Some(save), None),
        other => (None, other),
    };
    let keep = |failure: &Attempt<P>| file.map_or(Ok(()), |file| file.write(&failure.text));
    let budget = options.shrink_time.unwrap_or(SHRINK_TIME);
    let finished = keep(&failure).and_then(|()| shrink(&mut failure, program, budget, keep));
    let cut_short = match finished {
        Ok(true) => "",
        Ok(false) => "\nshrinking used up its --shrink-time",
        Err(_) => "\nshrinking was cut short",
    };
    let reported = print(|out| failure.report(program, &format!("{origin}{cut_short}"), true, out));
    stream.map_or(Ok(()), |stream| stream.write(&failure.text))?;
    finished.and(reported)
}
