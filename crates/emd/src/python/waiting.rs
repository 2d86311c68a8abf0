//! Runs a solve with the interpreter's lock released, so that Ctrl-C can stop it.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::prelude::*;
use solver_graph::Control;

use crate::Error;

/// How often a long solve looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);
/// A problem of up to this many numbers is solved in a moment, and often sooner than a thread starts.
const BRIEF: usize = 2048;

/// `size` is how many numbers the problem has. The work owns its input, so that Ctrl-C need not wait
/// for it to notice.
pub fn run<T: Send + 'static>(
    py: Python,
    size: usize,
    threads: Option<usize>,
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let control = Control::new().threads(threads.unwrap_or(0));
    if size <= BRIEF {
        return Ok(py.detach(|| control.run(work))?);
    }
    let (sender, receiver) = channel();
    let remote = control.clone();
    std::thread::Builder::new().spawn(move || sender.send(control.run(work)).ok())?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(outcome) => return Ok(outcome?),
                // A daemon thread may still be here when the interpreter closes.
                Err(RecvTimeoutError::Timeout) => Python::try_attach(|py| py.check_signals())
                    .unwrap_or_else(|| Err(Error::Interrupted.into()))
                    .inspect_err(|_| remote.cancel())?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::fault("it panicked").into());
                }
            }
        }
    })
}
