//! A line on standard error that says how far a long job has come.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::Progress;

const TICK: Duration = Duration::from_millis(100);

/// The thread that draws the line, and wipes it when this is dropped.
struct Ticker(Option<(Sender<()>, JoinHandle<()>)>);

/// It shows only on a terminal, and not until the job has lasted for `delay`.
pub fn after(delay: Duration) -> Progress {
    if !stderr().is_terminal() {
        return Progress::default();
    }
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let bar = ProgressBar::hidden().with_style(style.expect("the template is valid"));
    let (stop, stopped) = channel();
    let shown = bar.clone();
    let thread = std::thread::Builder::new().spawn(move || {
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
    let ticker = Ticker(thread.ok().map(|thread| (stop, thread)));
    Progress(Some(Box::new(move |text| {
        let _lives_as_long = &ticker;
        bar.set_message(text.to_string());
    })))
}

impl Drop for Ticker {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}
