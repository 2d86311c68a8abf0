//! The default command: solve an input.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::arguments::{SolveArguments, command_line};
use super::destination::Staged;
use super::outputs::Outputs;
use super::spinner;
use super::streams::{print, read_input, say};
use crate::problem::no_proof;
use crate::{Error, FileFormat, Options, Problem, Request};
use solver_support::cores;

const SVG: &str = "svg";

pub fn run<P: Problem>(arguments: SolveArguments, options: Options) -> Result<(), Error> {
    let SolveArguments { file, more_files, method, explain, proof, svg, threads } = arguments;
    if proof && !P::HAS_PROOF {
        return Err(no_proof::<P>());
    }
    let files: Vec<PathBuf> = file.into_iter().chain(more_files).collect();
    let own = P::OUTPUT_FILES.iter().map(|&option| (option, P::file_format(option)));
    let flags = Vec::from_iter(own.chain([(SVG, FileFormat::SVG)]));
    let outputs = Outputs::of_flags(&options.0, &["file", "more_files"], &flags)?;
    let input = match P::load(&files, &options)? {
        Some(input) => input,
        None => read_input::<P>(only_file::<P>(&files)?)?,
    };
    let threads = threads.map_or_else(cores, usize::from);
    let progress = spinner::after(Duration::from_secs(1));
    progress.say(format_args!("solving"));
    let solution = P::solve(
        &input,
        &Request {
            method: &method,
            explain,
            proof,
            picture: svg.is_some(),
            progress,
            options,
            threads,
        },
    )?;
    let picture = svg.map(|_| P::draw(&input, &solution)).transpose()?;
    let mut staged = Vec::new();
    for (option, output) in &outputs {
        staged.push(output.stage(|out| match (*option, &picture) {
            (SVG, Some(picture)) => write!(out, "{picture}"),
            _ => P::write_file(option, output.name(), &input, &solution, out),
        })?);
    }
    print(|out| {
        P::write_answer(&input, &solution, explain, out)?;
        if proof { P::write_proof(&input, &solution, out) } else { Ok(()) }
    })?;
    if let Some(note) = P::note(&input, &solution) {
        say(format_args!("note: {note}"));
    }
    staged.into_iter().try_for_each(Staged::commit)
}

/// Refuses words that were meant as the input itself, or as a command.
fn only_file<P: Problem>(files: &[PathBuf]) -> Result<Option<&Path>, Error> {
    let Some(first) = files.first() else { return Ok(None) };
    if files.len() == 1 && first.exists() {
        return Ok(Some(first));
    }
    let words: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
    let text = words.join(" ");
    let name = words[0].to_lowercase();
    let program = P::NAME;
    let line = command_line::<P>();
    let commands = line.get_subcommands().map(clap::Command::get_name);
    let distance = |command: &&str| strsim::damerau_levenshtein(command, &name);
    let meant = commands
        .filter(|command| distance(command) <= command.len().div_ceil(3))
        .min_by_key(distance);
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == ' ';
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let hint = if text.split(' ').take(2).filter(|word| is_number(word)).count() == 2
        && text.chars().all(is_plain)
    {
        format!("the input goes in a file or on standard input, as in `echo {text} | {program}`")
    } else if let Some(command) = meant.filter(|_| !first.exists()) {
        format!(
            "there is no file or command `{}`; did you mean `{program} {command}`?",
            words[0].escape_debug()
        )
    } else if files.len() > 1 {
        format!("{program} reads one file, and was given {}", files.len())
    } else {
        return Ok(Some(first));
    };
    Err(Error::Usage(hint))
}
