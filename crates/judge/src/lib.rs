#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the commands make a scanner"))]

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
#[cfg(feature = "cli")]
mod options;
#[cfg(feature = "cli")]
pub mod picture;
#[cfg(feature = "cli")]
mod problem;
#[cfg(feature = "cli")]
mod progress;
#[cfg(feature = "cli")]
pub mod random;
#[cfg(feature = "cli")]
mod review;
#[cfg(feature = "cli")]
pub mod runner;
mod scanner;
#[cfg(feature = "cli")]
mod steps;

#[cfg(feature = "cli")]
pub use allocator::HugePages;
#[cfg(feature = "bench")]
pub use bench::bench;
pub use error::{Error, Rejection};
pub use scanner::Scanner;
pub use solver_support::{affordable_threads, decoded, ensure_memory, quoted};
#[cfg(feature = "cli")]
pub use {
    clap,
    commands::main,
    file_format::FileFormat,
    options::Options,
    problem::{Problem, Request},
    progress::Progress,
    review::{Review, counted},
    steps::{check, generate, read, review, solve},
};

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
