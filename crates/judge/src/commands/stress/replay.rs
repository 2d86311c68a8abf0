//! `stress --input`: run the program on inputs that are already on file.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::attempt::{Attempt, Program};
use super::failure::{claim_save, shrink_and_report};
use crate::commands::arguments::StressArguments;
use crate::commands::streams::{print, read_input, say};
use crate::runner::{InterruptGuard, Verdict};
use crate::{Error, Problem};

pub fn run<P: Problem>(
    path: &Path,
    program: Program,
    options: &StressArguments,
) -> Result<u8, Error> {
    if options.shrink_time.is_some() && !options.shrink {
        return Err(Error::Usage("with --input, --shrink-time needs --shrink".into()));
    }
    let is_folder = path.is_dir();
    let files = if is_folder { inputs_in(path)? } else { vec![path.into()] };
    let save = claim_save(options, &files)?;
    let mut passed = 0;
    let mut failed = 0;
    let mut timed_out = false;
    let mut to_shrink = None;
    for file in &files {
        let shown = file.file_name().filter(|_| is_folder).unwrap_or(file.as_os_str());
        let name = shown.to_string_lossy().replace(char::is_control, "?");
        let attempt = match read_input::<P>(Some(file)) {
            Ok(input) => program.attempt::<P>(input)?,
            Err(error) if is_folder => {
                print(|out| Ok(writeln!(out, "{name:40} {:9}  bad input: {error}", "")?))?;
                continue;
            }
            Err(error) => return Err(error),
        };
        *if attempt.failed() { &mut failed } else { &mut passed } += 1;
        timed_out |= attempt.trial.verdict == Verdict::TimeLimit;
        let is_first_failure = attempt.failed() && failed == 1;
        // A problem lists all of its simpler inputs at once, which only a small input allows.
        let will_shrink = is_first_failure && options.shrink && P::fits_contest(&attempt.input);
        if is_first_failure && options.shrink && !will_shrink {
            say(format_args!("{name} is past the contest's limits, so it is not shrunk"));
        }
        if let Some(save) = &save
            && is_first_failure
            && (!will_shrink || save.is_replaceable())
        {
            save.write(&attempt.text)?;
        }
        if is_folder || !will_shrink {
            print_verdict(&attempt, program, &name, !is_folder)?;
        }
        if will_shrink {
            to_shrink = Some((attempt, format!("a given input, shrunk from `{name}`")));
        }
    }
    if is_folder {
        print(|out| Ok(writeln!(out, "{passed} passed, {failed} failed")?))?;
        if timed_out {
            say(format_args!("{}", program.time_limit_note::<P>()));
        }
    }
    if let Some((failure, origin)) = to_shrink {
        // Ctrl-C has to wait for the report.
        let _guard = InterruptGuard::new();
        shrink_and_report(failure, &origin, program, options, save.as_ref())?;
    }
    match files.len() - passed - failed {
        0 => Ok((failed > 0).into()),
        bad => Err(Error::Usage(format!("{bad} of the {} inputs cannot be read", files.len()))),
    }
}

fn print_verdict<P: Problem>(
    attempt: &Attempt<P>,
    program: Program,
    name: &str,
    in_full: bool,
) -> Result<(), Error> {
    let past = if P::fits_contest(&attempt.input) { "" } else { " (past the contest's limits)" };
    let seconds = attempt.trial.time.as_secs_f64();
    let verdict = &attempt.trial.verdict;
    print(|out| match in_full && attempt.failed() {
        true => attempt.report(program, &format!("{name}{past}"), false, out),
        false => Ok(writeln!(out, "{name:40} {seconds:7.3} s  {verdict}{past}")?),
    })
}

/// In order, with `2.in` before `10.in`.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>());
    let mut paths: Vec<PathBuf> = paths.map_err(Error::file(folder.display()))?;
    paths.retain(|path| {
        // macOS leaves a `._NAME.in` beside each file in an archive.
        let is_hidden =
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        !is_hidden && path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("in"))
    });
    if paths.is_empty() {
        return Err(Error::Usage(format!("{} has no `.in` files", folder.display())));
    }
    paths.sort_by_cached_key(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let words = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (words.to_owned(), stem.len(), path.clone())
    });
    Ok(paths)
}
