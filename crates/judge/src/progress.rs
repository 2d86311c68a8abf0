//! Where a long job says how far it has come.

use std::fmt::Arguments;

type Show = dyn Fn(Arguments) + Send + Sync;

/// Shows a line of progress. The command line shows it on a terminal, and by default it goes nowhere.
#[derive(Default)]
pub struct Progress(pub(crate) Option<Box<Show>>);

impl Progress {
    /// Sets the line's text. It costs nothing unless it is shown.
    pub fn say(&self, text: Arguments) {
        self.0.as_ref().inspect(|show| show(text));
    }
}
