//! The command line that every problem shares.

mod arguments;
mod check;
mod destination;
mod kattis;
mod outputs;
mod polygon;
mod review;
mod solve;
mod spinner;
mod streams;
mod stress;
mod suite;
mod validate;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};

use crate::steps::time_limit;
use crate::{Error, Options, Problem};
use arguments::{Arguments, Command, command_line};
use streams::{print, read_input, say};

/// Runs a problem's whole command line. This is all that its binary's `main` has to call.
pub fn main<P: Problem>() -> ExitCode {
    let checking = std::env::args_os().nth(1).is_some_and(|word| word == "check");
    let words = std::env::args_os().map(|word| match word.to_str() {
        Some("-appes" | "-APPES") if checking => "--appes".into(),
        _ => word,
    });
    let mut words = Vec::from_iter(words);
    if let Err(error) = kattis::remove_package_arguments(&mut words) {
        return fail(&error);
    }
    let matches = match command_line::<P>().try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(error) => {
            error.print().ok();
            // A judge would take exit 2 from `check` as a verdict on the program.
            return if checking && error.use_stderr() {
                check::FAIL
            } else {
                error.exit_code() as u8
            }
            .into();
        }
    };
    // The default hook has already printed the panic.
    let outcome = catch_unwind(AssertUnwindSafe(|| run::<P>(matches)));
    match outcome.unwrap_or_else(|_| Err(Error::fault("it panicked"))) {
        Ok(code) => code.into(),
        Err(error) => fail(&error),
    }
}

fn fail(error: &Error) -> ExitCode {
    say(format_args!("error: {error}"));
    error.exit_code().into()
}

fn run<P: Problem>(matches: ArgMatches) -> Result<u8, Error> {
    if let Some((review::NAME, matches)) = matches.subcommand() {
        return review::run::<P>(matches.clone());
    }
    let arguments = Arguments::from_arg_matches(&matches).map_err(Error::fault)?;
    match arguments.command {
        None => solve::run::<P>(arguments.solve, Options(matches))?,
        Some(Command::Check(arguments)) => return Ok(check::run::<P>(&arguments)),
        Some(Command::Stress(options)) => return stress::run::<P>(&options),
        Some(Command::Suite { dir }) => suite::run::<P>(&dir)?,
        Some(Command::Validate(arguments)) => {
            let own = matches.subcommand().map_or(&matches, |(_, own)| own);
            return validate::run::<P>(&arguments, own);
        }
        Some(Command::Gen { family, size, seed }) => {
            let input = crate::generate::<P>(&family, size.unwrap_or(P::CONTEST_SIZE), seed)?;
            print(|out| Ok(P::write_input(&input, out)?))?;
        }
        Some(Command::TimeLimit) => {
            print(|out| Ok(writeln!(out, "{}", time_limit::<P>().as_secs_f64())?))?;
        }
        Some(Command::Tidy { file, contest_only }) => {
            let input = read_input::<P>(file.as_deref())?;
            if contest_only && !P::fits_contest(&input) {
                say(format_args!("the input is past the contest's limits"));
                return Ok(1);
            }
            print(|out| Ok(P::write_input(&input, out)?))?;
        }
    }
    Ok(0)
}
