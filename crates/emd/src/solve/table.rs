//! A table of distances, whose pairs are shared among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use solver_graph::Control;
use solver_support::{OutOfMemory, affordable_threads, in_parallel};

use super::comparable;
use super::finish::Wanted;
use super::pair;
use crate::error::{Error, checkpoint};
use crate::model::Side;
use crate::number::Number;
use crate::settings::Settings;

/// No engine has a use for more.
const MOST_THREADS_EACH: usize = 8;
/// Work that needs less memory than this is done sooner than a thread's memory is checked.
const TINY_BYTES: u64 = 1 << 20;
/// Only this many pairs are listed at a time.
const BATCH: usize = 1 << 16;

/// The [`distance`](crate::distance) from each of `rows` to each of `columns`, row by row, as
/// [`Number`]s or as doubles. With no `columns`, the rows are compared with each other.
///
/// # Errors
///
/// That of the first pair to fail, or there is too little memory for the table.
pub fn pairwise<T: From<Number> + Clone>(
    rows: &[Side],
    columns: Option<&[Side]>,
    settings: Settings,
) -> Result<Vec<T>, Error> {
    let all = [rows, columns.unwrap_or_default()].concat();
    let metric = comparable::ensure(&all, settings)?;
    let is_symmetric = columns.is_none();
    let columns = columns.unwrap_or(rows);
    let cells = rows.len().saturating_mul(columns.len());
    let mut table = Vec::new();
    table
        .try_reserve_exact(cells)
        .map_err(|_| OutOfMemory { bytes: (cells as u64).saturating_mul(size_of::<T>() as u64) })?;

    let count = if is_symmetric { (cells - rows.len()) / 2 } else { cells };
    let (threads, control) = share_threads(count, pair::bytes(&all, metric, settings))?;
    table.resize(cells, T::from(Number::Whole(0)));
    let first_column = |row| if is_symmetric { row + 1 } else { 0 };
    let mut pairs = (0..rows.len())
        .flat_map(|row| (first_column(row)..columns.len()).map(move |column| (row, column)));
    let done = AtomicUsize::new(0);
    for _ in 0..count.div_ceil(BATCH) {
        let batch = Vec::from_iter(pairs.by_ref().take(BATCH));
        let distances = in_parallel(threads, batch.len(), |pair| {
            let (row, column) = batch[pair];
            let quiet = Settings { progress: None, ..settings };
            let plan = control.run(|| {
                pair::solve([rows[row], columns[column]], metric, quiet, Wanted::Distance)
            })?;
            settings.say(format_args!("{} of {count} pairs", done.fetch_add(1, Relaxed) + 1));
            checkpoint(&control).map(|()| plan.distance)
        })?;
        for ((row, column), distance) in batch.into_iter().zip(distances) {
            table[row * columns.len() + column] = distance.into();
            if is_symmetric {
                table[column * columns.len() + row] = distance.into();
            }
        }
    }
    Ok(table)
}

/// How many pairs to solve at once, if each takes `bytes`, and the control that gives each its part
/// of the threads.
pub fn share_threads(pairs: usize, bytes: u64) -> Result<(usize, Control), Error> {
    let control = Control::current();
    if bytes.saturating_mul(pairs as u64) < TINY_BYTES {
        return Ok((1, control.threads(1)));
    }
    let at_once = |threads: usize| threads.min(pairs);
    let wanted = control.thread_limit().min(MOST_THREADS_EACH * pairs);
    let threads = affordable_threads(wanted, |threads| at_once(threads) as u64 * bytes)?;
    Ok((at_once(threads), control.threads(threads / at_once(threads))))
}
