//! Shares independent jobs among threads.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{Builder, available_parallelism, scope};

/// Each thread takes about this many batches, so that none is left with much to do alone.
const BATCHES_PER_THREAD: usize = 256;

/// The number of cores, or 1 if that is unknown.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| available_parallelism().map_or(1, usize::from));
    *CORES
}

/// The results of `job(0)` to `job(count - 1)`, worked out on up to `threads` threads.
///
/// # Errors
///
/// That of the first job to fail, by its number and not by the clock.
pub fn in_parallel<T: Send, E: Send>(
    threads: usize,
    count: usize,
    job: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let threads = threads.clamp(1, count.max(1));
    let next = AtomicUsize::new(0);
    let batch = count.div_ceil(threads * BATCHES_PER_THREAD);
    let work = || {
        let mut done = Vec::new();
        loop {
            let start = next.fetch_add(batch, Relaxed);
            if start >= count {
                return done;
            }
            let results: Result<Vec<T>, E> = (start..count.min(start + batch)).map(&job).collect();
            if results.is_err() {
                next.store(count, Relaxed);
            }
            done.push((start, results));
        }
    };
    let mut batches = scope(|scope| {
        // If a thread cannot be spawned, the others do its share.
        let workers: Vec<_> =
            (1..threads).map_while(|_| Builder::new().spawn_scoped(scope, work).ok()).collect();
        let mut batches = work();
        for worker in workers {
            batches.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        batches
    });
    batches.sort_unstable_by_key(|&(start, _)| start);
    let mut all = Vec::with_capacity(count);
    for (_, results) in batches {
        all.extend(results?);
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_and_errors_keep_their_order() {
        for (threads, count) in [(1, 0), (4, 1), (3, 10_000)] {
            assert!(in_parallel(threads, count, Ok::<_, ()>).unwrap().into_iter().eq(0..count));
        }
        let fails_late = |job| if job >= 5000 { Err(job) } else { Ok(()) };
        assert_eq!(in_parallel(4, 10_000, fails_late), Err(5000));
    }
}
