//! What a problem provides.

use std::io::Write;
#[cfg(feature = "cli")]
use std::path::{Path, PathBuf};
use std::time::Duration;

#[cfg(feature = "cli")]
use crate::FileFormat;
use crate::picture::Picture;
use crate::random::Random;
use crate::{Error, Options, Progress, Rejection, Review, Scanner};
use solver_support::cores;

/// A contest problem. [`main`](crate::main) turns one into a whole command line.
pub trait Problem {
    /// The name of the program, and of its folder of samples.
    const NAME: &str;
    /// What `--version` prints.
    const VERSION: &str;
    /// One line on what it solves.
    const ABOUT: &str;
    /// The input and output formats with an example, for `--help` and for someone at a terminal.
    const FORMAT: &str;
    /// The values of `--method` besides `auto`. With none, there is no such flag.
    const METHODS: &[&str] = &[];
    /// The values of `gen --family` besides `mixed`.
    const FAMILIES: &[&str] = &[];
    /// Those of its [options](Self::options) that name a file for [`Self::write_file`] to fill.
    #[cfg(feature = "cli")]
    const OUTPUT_FILES: &[&str] = &[];
    /// Whether it has a [proof to write](Self::write_proof). If not, `--proof` is refused.
    const HAS_PROOF: bool = false;
    /// Whether it can [review an attempt](Self::review). If not, there is no such command.
    const HAS_REVIEW: bool = false;
    /// The largest `gen --size` that is within the contest's limits.
    const CONTEST_SIZE: u32;
    /// The time that the contest allowed a program for one input, if that is known.
    const TIME_LIMIT: Option<Duration> = None;
    /// The inputs that the problem's statement shows. `stress` and `suite` begin with them.
    const SAMPLES: &[&str] = &[];

    /// A valid input.
    type Input;
    /// A verified answer, with whatever the [`Request`] asked for beside it.
    type Solution;

    /// Reads an input, and makes sure that nothing follows it.
    fn read(text: &mut Scanner) -> Result<Self::Input, Error>;

    /// Writes an input in its canonical form.
    fn write_input(input: &Self::Input, out: &mut dyn Write) -> std::io::Result<()>;

    /// Solves an input and verifies the answer.
    fn solve(input: &Self::Input, request: &Request) -> Result<Self::Solution, Error>;

    /// Writes the contest's output and, if `explain` was requested, how it comes about.
    fn write_answer(
        input: &Self::Input,
        solution: &Self::Solution,
        explain: bool,
        out: &mut dyn Write,
    ) -> Result<(), Error>;

    /// A remark for standard error, where the answer may not be the one that the user had in mind.
    fn note(_input: &Self::Input, _solution: &Self::Solution) -> Option<String> {
        None
    }

    /// Writes why no answer is better, for a solution whose proof was requested.
    fn write_proof(
        _input: &Self::Input,
        _solution: &Self::Solution,
        _out: &mut dyn Write,
    ) -> Result<(), Error> {
        Err(no_proof::<Self>())
    }

    /// Reads an output and accepts it if it is any right answer. The caller rejects extra text.
    fn check(
        input: &Self::Input,
        solution: &Self::Solution,
        output: &mut Scanner,
    ) -> Result<(), Rejection>;

    /// Whether `output` can be verified from the input alone, so that the input need not be solved to accept it.
    /// If not, it is read again by [`Self::check`].
    fn proves_itself(_input: &Self::Input, _output: &mut Scanner) -> bool {
        false
    }

    /// Makes an input of a family at that size. The family `mixed` is varied, and at most that size.
    fn generate(family: &str, size: u32, random: &mut Random) -> Result<Self::Input, Error>;

    /// Adds the problem's own options to the command line, for [`Request::options`] to hold.
    #[cfg(feature = "cli")]
    fn options(command: clap::Command) -> clap::Command {
        command
    }

    /// Reads an input that is not text, or not one file, from the files that were named. `None`
    /// leaves the file, or standard input, to [`Self::read`].
    #[cfg(feature = "cli")]
    fn load(_files: &[PathBuf], _options: &Options) -> Result<Option<Self::Input>, Error> {
        Ok(None)
    }

    /// The format of the file that one of [`Self::OUTPUT_FILES`] names.
    #[cfg(feature = "cli")]
    fn file_format(_option: &str) -> FileFormat {
        FileFormat::ANY
    }

    /// Writes the file that one of [`Self::OUTPUT_FILES`] names. It is treated as `--svg`'s is.
    #[cfg(feature = "cli")]
    fn write_file(
        _option: &str,
        _path: &Path,
        _input: &Self::Input,
        _solution: &Self::Solution,
        _out: &mut dyn Write,
    ) -> std::io::Result<()> {
        Err(std::io::ErrorKind::Unsupported.into())
    }

    /// Whether a program written for the contest has to cope with this input.
    fn fits_contest(_input: &Self::Input) -> bool {
        true
    }

    /// Reads an input for `validate`, which then wants it laid out as [`Self::write_input`] does.
    /// Override this to give the line and the limit of an input that does not fit the contest.
    fn read_contest(text: &mut Scanner) -> Result<Self::Input, Error> {
        let input = Self::read(text)?;
        let past = || text.error("an input within the contest's limits", "one that is past them");
        Self::fits_contest(&input).then_some(input).ok_or_else(past)
    }

    /// Inputs that a jury would write, within the contest's limits, each with a name in letters,
    /// digits and dashes for what it shows. `stress` runs them all, and `suite` writes them all.
    ///
    /// If there are none, they are the least and the greatest that `generate` makes, and its families.
    fn designed() -> Result<Vec<(String, Self::Input)>, Error> {
        Ok(Vec::new())
    }

    /// Simpler inputs for `stress` to try, the largest reduction first. Repeated steps must end.
    fn simpler(_input: &Self::Input) -> Vec<Self::Input> {
        Vec::new()
    }

    /// Draws a solution for which a picture was requested.
    fn draw(_input: &Self::Input, _solution: &Self::Solution) -> Result<Picture, Error> {
        Err(Error::Usage(format!("{} draws no pictures", Self::NAME)))
    }

    /// Reads a learner's own solution, written as `--explain` writes it, and judges it. Reviewing
    /// each [`Review::better`] in turn must reach a best one.
    fn review(
        _input: &Self::Input,
        _attempt: &mut Scanner,
        _request: &Request,
    ) -> Result<Review, Error> {
        Err(Error::Usage(format!("{} has no review", Self::NAME)))
    }

    /// Adds those of the problem's own options that `review` takes too.
    #[cfg(feature = "cli")]
    fn review_options(command: clap::Command) -> clap::Command {
        command
    }
}

/// How to solve, and what will be wanted of the solution.
#[non_exhaustive]
pub struct Request<'a> {
    /// `auto`, or one of [`Problem::METHODS`].
    pub method: &'a str,
    /// The answer will be explained.
    pub explain: bool,
    /// The proof will be written, and drawn if the answer is.
    pub proof: bool,
    /// The answer will be drawn, so an input too large to draw should be refused at once.
    pub picture: bool,
    /// Where to say how far the work has come.
    pub progress: Progress,
    /// The problem's own options. Only the commands that solve and review have any.
    pub options: Options,
    /// The most threads to use, at least 1. The answer must not depend on it.
    pub threads: usize,
}

impl<'a> Request<'a> {
    /// A request for the bare answer by this method, on every core and with no progress shown.
    pub fn new(method: &'a str) -> Self {
        Self {
            method,
            explain: false,
            proof: false,
            picture: false,
            progress: Progress::default(),
            options: Options::default(),
            threads: cores(),
        }
    }
}

pub(crate) fn no_proof<P: Problem + ?Sized>() -> Error {
    Error::Usage(format!("{} has no --proof", P::NAME))
}
