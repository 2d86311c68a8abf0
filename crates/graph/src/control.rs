//! How many threads a solve may use, and whether it should stop.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

thread_local! {
    static CURRENT: RefCell<Option<Control>> = const { RefCell::new(None) };
}

/// Lets another thread cancel a solve, and limits the threads that it uses.
///
/// It applies to every solver that is called inside [`run`](Self::run). A clone cancels the same
/// solves. The Euler functions and the verifiers take about linear time, and always run to their
/// end.
///
/// Controls nest: a solve stops when any control around it is cancelled, and keeps to the lowest of
/// their limits on threads.
///
/// # Example
///
/// ```
/// use solver_graph::Control;
/// use solver_graph::grid::{GridError, domino_matching};
///
/// let control = Control::new();
/// let remote = control.clone();
/// std::thread::spawn(move || remote.cancel()).join().unwrap();
/// let outcome = control.run(|| domino_matching(&[true; 9], 3, |_| ()));
/// assert!(matches!(outcome, Err(GridError::Cancelled)));
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Control {
    /// 0 is every core.
    threads: usize,
    cancelled: Arc<AtomicBool>,
    /// The controls that it is nested in.
    outer: Vec<Control>,
}

impl Control {
    /// Not cancelled, and with no limit on threads.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new control that is nested in those which this thread is running under. Use it to carry
    /// them over to another thread.
    pub fn current() -> Self {
        Self { outer: Vec::from_iter(CURRENT.with_borrow(Clone::clone)), ..Self::default() }
    }

    /// Uses at most this many threads, or every core for 0. Results do not depend on it.
    ///
    /// Without the feature `threads`, every solve keeps to the thread that calls it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Makes the solves under this control soon return their `Cancelled` error, now and from now
    /// on.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether this control has been cancelled, or one that it is nested in.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed) || self.outer.iter().any(Self::is_cancelled)
    }

    /// The threads that a solve under this control may use: the lowest of the limits, and no more
    /// than there are cores.
    pub fn thread_limit(&self) -> usize {
        static CORES: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            std::thread::available_parallelism().map_or(1, usize::from)
        });
        self.most_threads().min(*CORES)
    }

    fn most_threads(&self) -> usize {
        let own = if self.threads == 0 { usize::MAX } else { self.threads };
        self.outer.iter().map(Self::most_threads).fold(own, usize::min)
    }

    /// Calls `work` on this thread, under this control.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        /// Puts the outer control back, even after a panic.
        struct Restore(Option<Control>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0.take());
            }
        }
        let mut nested = self.clone();
        nested.outer.extend(CURRENT.with_borrow(Clone::clone));
        let _outer = Restore(CURRENT.replace(Some(nested)));
        work()
    }
}

/// Why an engine stopped short, where nothing else can stop it.
#[derive(Debug)]
pub struct Cancelled;

/// Engines call this between their steps.
#[inline]
pub fn checkpoint() -> Result<(), Cancelled> {
    match CURRENT.with_borrow(|control| control.as_ref().is_some_and(Control::is_cancelled)) {
        true => Err(Cancelled),
        false => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_on_threads_holds() {
        let nested = |outer, inner| {
            let [outer, inner] = [outer, inner].map(|threads| Control::new().threads(threads));
            outer.run(|| inner.run(|| Control::current().most_threads()))
        };
        assert_eq!([nested(3, 0), nested(0, 3), nested(3, 5), nested(5, 3)], [3; 4]);
    }
}
