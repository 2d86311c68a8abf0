//! Chooses between the two engines while they run.
//!
//! The [`Forest`] is the faster where each uncovered cell finds a partner nearby, and the [`rounds`]
//! where many must cross the board. The forest starts, and gives up once its forecast is worse than
//! the rounds'. That is counted in work and not in time, so one board always gets one engine.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::forest::Forest;
use super::frame::Frame;
use super::rounds;
use super::types::DominoMatching;
use crate::control::{self, Cancelled, Control, checkpoint};

/// On so few cells the forest is quick whatever the shape.
const SMALL: usize = 4096;
/// On fewer cells a second thread costs more than it saves.
const LARGE: usize = 1 << 20;
/// Once the forecast is this share of the limit, a second thread starts on the rounds just in case.
const DOUBTFUL: usize = 16;
const POLL: Duration = Duration::from_millis(10);

pub fn solve(
    free: &[bool],
    frame: Frame,
    progress: &mut dyn FnMut(usize),
) -> Result<DominoMatching, Cancelled> {
    let mut forest = Forest::new(free, frame);
    let limit = if free.len() <= SMALL {
        usize::MAX
    } else {
        work_of_rounds(free.len(), forest.uncovered())
    };
    progress(forest.uncovered());
    if forest.grow(limit / DOUBTFUL, progress)? {
        return Ok(forest.into_layout());
    }
    let (standby, (sender, reports)) = (Control::new(), channel());
    std::thread::scope(|scope| {
        let control = standby.clone();
        let by_rounds =
            move || control.run(|| rounds::solve(free, frame, &mut |left| _ = sender.send(left)));
        let thread = (free.len() >= LARGE && forest.forecast() <= limit)
            .then(|| control::spawn(scope, by_rounds))
            .flatten();
        let grown = forest.grow(limit, progress);
        if !matches!(grown, Ok(false)) {
            standby.cancel();
            return grown.map(|_| forest.into_layout());
        }
        drop(forest);
        let Some(thread) = thread else { return rounds::solve(free, frame, progress) };
        loop {
            checkpoint().inspect_err(|_| standby.cancel())?;
            match reports.recv_timeout(POLL) {
                Ok(left) => progress(left),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return control::finish(thread),
            }
        }
    })
}

/// About what the rounds take, in the forest's units. Rougher boards need more rounds, and slower
/// ones; this is a fit to boards from 512 to 2048 a side.
fn work_of_rounds(cells: usize, uncovered: usize) -> usize {
    cells + cells / 24 * uncovered.isqrt() + 200 * uncovered
}
