#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "some helpers serve only the commands")
)]

#[cfg(feature = "cli")]
mod allocator;
#[cfg(feature = "bench")]
mod bench;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod designed;
mod error;
#[cfg(feature = "cli")]
mod file_format;
mod options;
pub mod picture;
mod problem;
mod progress;
pub mod random;
mod review;
#[cfg(feature = "cli")]
pub mod runner;
mod scanner;
mod steps;

#[cfg(feature = "bench")]
pub use bench::bench;
pub use error::{Error, Rejection};
pub use options::Options;
pub use problem::{Problem, Request};
pub use progress::Progress;
pub use review::{Review, counted};
pub use scanner::Scanner;
pub use solver_support::{affordable_threads, decoded, ensure_memory, quoted};
pub use steps::{check, generate, read, review, solve};
#[cfg(feature = "cli")]
pub use {allocator::HugePages, clap, commands::main, file_format::FileFormat};

/// The results of `job(0)` to `job(count - 1)`, worked out on up to `threads` threads.
///
/// # Errors
///
/// That of the first job to fail, by its number and not by the clock.
pub fn in_parallel<T: Send>(
    threads: usize,
    count: usize,
    job: impl Fn(usize) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    solver_support::in_parallel(threads, count, job)
}
