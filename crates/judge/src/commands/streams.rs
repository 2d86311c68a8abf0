//! Reading an input, and writing to the standard streams.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::scanner::Text;
use crate::{Error, Problem, Scanner};

pub const END_KEY: &str = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };

/// Whether the name stands for standard input or, as an output's, for standard output.
pub fn is_standard(name: &Path) -> bool {
    name == Path::new("-")
}

pub fn open(path: &Path) -> Result<File, Error> {
    File::open(path).map_err(Error::file(path.display()))
}

pub fn read_input<P: Problem>(path: Option<&Path>) -> Result<P::Input, Error> {
    if let Some(path) = path.filter(|&path| !is_standard(path)) {
        return Scanner::scan(open(path)?, &path.display().to_string(), Text::Input, P::read)?;
    }
    let kind = if io::stdin().is_terminal() { Text::Typed } else { Text::Input };
    if kind == Text::Typed {
        say(format_args!(
            "{}\n\n{} is waiting for its input. Type it here; {END_KEY} ends it.",
            P::FORMAT,
            P::NAME
        ));
    }
    Scanner::scan(io::stdin().lock(), "standard input", kind, P::read)?
}

/// Streams to standard output. A reader that has seen enough, as `head` has, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> Result<(), Error> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| Ok(out.flush()?)) {
        Err(Error::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// `eprintln!` would panic if standard error were closed.
pub fn say(text: std::fmt::Arguments) {
    writeln!(io::stderr(), "{text}").ok();
}
