//! A line on standard error that says how far a long job has come.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const TICK: Duration = Duration::from_millis(100);

/// Shows progress on a terminal, and nowhere else. The line is wiped when this is dropped.
pub struct Progress(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    stop: Sender<()>,
    ticker: JoinHandle<()>,
}

impl Progress {
    pub(crate) fn hidden() -> Self {
        Self(None)
    }

    /// Stays out of sight until the job has lasted for `delay`.
    pub(crate) fn after(delay: Duration) -> Self {
        if !stderr().is_terminal() {
            return Self::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
        let bar = ProgressBar::hidden().with_style(style.expect("the template is valid"));
        let (stop, stopped) = channel();
        let shown = bar.clone();
        let ticker = std::thread::Builder::new().spawn(move || {
            let wait = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if wait(delay) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                shown.tick();
                while wait(TICK) {
                    shown.tick();
                }
                shown.finish_and_clear();
            }
        });
        Self(ticker.ok().map(|ticker| Shown { bar, stop, ticker }))
    }

    /// Sets the line's text. It costs nothing unless there is a terminal.
    pub fn say(&self, text: std::fmt::Arguments) {
        if let Some(shown) = &self.0 {
            shown.bar.set_message(text.to_string());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Shown { stop, ticker, .. }) = self.0.take() {
            drop(stop);
            ticker.join().ok();
        }
    }
}
