//! The workspace's own commands, run as `cargo xtask`.

mod compare;
mod playground;
mod samples;
mod workspace;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Run the solvers, or someone's program, on the samples
    CheckSamples(samples::Options),
    /// Time the solvers beside LEMON, OR-Tools, SciPy and lap
    Compare(compare::Options),
    /// Write the page where a student plays the puzzles, and print its path
    Playground,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::CheckSamples(options) => samples::run(&options),
        Task::Compare(options) => compare::run(&options),
        Task::Playground => playground::run(),
    };
    match outcome {
        Ok(passed) => u8::from(!passed).into(),
        Err(error) => {
            if error
                .downcast_ref::<std::io::Error>()
                .is_none_or(|cause| cause.kind() != ErrorKind::BrokenPipe)
            {
                eprintln!("error: {error:#}");
            }
            error.downcast_ref().map_or(2, solver_judge::Error::exit_code).into()
        }
    }
}
