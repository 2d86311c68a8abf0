//! The rules for every file that a command is asked to write.
//!
//! An output is never an input, another output, a read-only file or a name of another format. Nor
//! may it take the place of an input: in `--svg *.in`, the shell gives the flag the first input. So
//! where inputs follow the name, an existing file is replaced only if it is an earlier output.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use same_file::Handle;

use super::destination::{Destination, Sink, identify};
use crate::{Error, FileFormat};

/// How much of a file is read to recognise an earlier output.
const RECOGNISED_BYTES: u64 = 4096;

/// Where an output's name stands on the command line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Apart,
    /// It would be an input, had the output's name been forgotten.
    AmongInputs,
}

/// The files that one command reads, and the outputs that it has claimed so far.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<(String, PathBuf)>,
}

impl Outputs {
    pub fn beside(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { inputs: inputs.into_iter().collect(), claimed: Vec::new() }
    }

    /// Claims the files of those `flags` that were given. Every other path on the command line is an
    /// input, and `listed` names the arguments that take one without a flag.
    pub fn of_flags<'a>(
        matches: &ArgMatches,
        listed: &[&str],
        flags: &[(&'a str, FileFormat)],
    ) -> Result<Vec<(&'a str, Destination)>, Error> {
        let paths = |id: &str| matches.try_get_many::<PathBuf>(id).ok().flatten();
        let others = matches.ids().filter(|&id| flags.iter().all(|(flag, _)| id != flag));
        let mut outputs =
            Self::beside(others.filter_map(|id| paths(id.as_str())).flatten().cloned());
        let last_input = listed.iter().filter_map(|id| matches.indices_of(id)).flatten().max();
        let mut destinations = Vec::new();
        for &(flag, format) in flags {
            let Some(name) = paths(flag).and_then(|mut names| names.next()) else { continue };
            let is_among_inputs = match last_input {
                Some(_) => matches.index_of(flag) < last_input,
                None => io::stdin().is_terminal(),
            };
            let place = if is_among_inputs { Place::AmongInputs } else { Place::Apart };
            destinations.push((flag, outputs.claim(&format!("--{flag}"), name, format, place)?));
        }
        Ok(destinations)
    }

    /// Makes sure that `name`, the value of `flag`, may be written.
    pub fn claim(
        &mut self,
        flag: &str,
        name: &Path,
        format: FileFormat,
        place: Place,
    ) -> Result<Destination, Error> {
        if self.is_an_input(name) {
            let cause = format!("{flag} names the input file, which it would overwrite");
            return Err(Error::Usage(cause));
        }
        let sink = Sink::of(name).map_err(Error::file(name.display()))?;
        let Sink::File(path) = &sink else { return Ok(Destination::new(name, sink, None)) };
        if let Some((other, _)) = self.claimed.iter().find(|(_, other)| other == path) {
            return Err(Error::Usage(format!("{other} and {flag} name the same file")));
        }
        if let Some(extension) = format.extension_instead_of(name) {
            return Err(Error::Usage(format!(
                "{flag} writes {}, so it cannot be named {}; give it a name of its own, as in \
                 `{flag} out.{extension}`",
                format.name,
                name.display()
            )));
        }
        self.claimed.push((flag.into(), path.clone()));
        let may_be_an_input = place == Place::AmongInputs
            && holds_other_than(path, format).map_err(Error::file(name.display()))?;
        let refusal = may_be_an_input.then(|| forgotten_name(flag, name, format));
        Ok(Destination::new(name, sink, refusal))
    }

    fn is_an_input(&self, name: &Path) -> bool {
        let Some(output) = identify(name) else { return false };
        let inputs = self.inputs.iter().filter_map(|input| identify(input));
        inputs.chain(Handle::stdin().ok()).any(|input| input == output)
    }
}

/// Whether there is a file at `path`, with contents that are not recognised as an earlier output.
fn holds_other_than(path: &Path, format: FileFormat) -> io::Result<bool> {
    let mut start = Vec::new();
    if path.exists() {
        File::open(path)?.take(RECOGNISED_BYTES).read_to_end(&mut start)?;
    }
    Ok(!start.is_empty() && !(format.is_earlier_output)(&start))
}

fn forgotten_name(flag: &str, name: &Path, format: FileFormat) -> String {
    let name = name.to_string_lossy();
    let name = shell_words::quote(&name);
    let fresh = format.extensions.first().map_or("out".into(), |own| format!("out.{own}"));
    let advice = match flag.starts_with('-') {
        true => format!(
            "give the output a name of its own, as in `{flag} {fresh} {name}`, or to replace it, \
             put `{flag} {name}` after the input's name"
        ),
        false => "give it a new name, or delete that file first".into(),
    };
    format!("{flag} would replace {name}, which may be one of the inputs; {advice}")
}
