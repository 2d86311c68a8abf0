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
mod memory;
#[cfg(feature = "cli")]
mod options;
mod parallel;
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
pub use memory::{affordable_threads, ensure_memory};
pub use parallel::in_parallel;
pub use scanner::{Scanner, decoded, decoded_input, quoted};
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
