#![doc = include_str!("../README.md")]

mod board;
mod count;
mod designed;
mod finding;
mod formula;
mod generate;
mod layout;
mod methods;
mod picture;
#[cfg(feature = "play")]
pub mod play;
mod proof;
mod review;
mod solution;

use std::io::{self, Write};

#[cfg(feature = "cli")]
use solver_judge::clap;
use solver_judge::picture::Picture;
use solver_judge::random::Random;
use solver_judge::{Error, Problem, Rejection, Request, Review, Scanner};

use board::{Board, Square};
use count::Question;
use layout::Counts;
pub use solution::Solution;

/// The tiling problem.
pub struct Tiling;

/// A board, as [`Tiling`] reads it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Input(Board);

impl Problem for Tiling {
    const NAME: &str = "tiling";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = env!("CARGO_PKG_DESCRIPTION");
    const FORMAT: &str = "\
Input:   `N r c`, an N×N board whose cell in row r and column c is blocked (both from 1);
         or a map of `.` (free) and `#` (blocked), with or without a first line `rows columns`
Output:  `cuts vertical horizontal`
Example: `7 3 2` gives `1 21 2`";
    const METHODS: &[&str] = &["formula", "grid", "flow"];
    const FAMILIES: &[&str] = &[
        "holes1",
        "holes10",
        "holes30",
        "caves",
        "aztec",
        "trapezoid",
        "corners",
        "house",
        "teeth",
        "lopsided",
        "walls",
        "courtyard",
        "pillars",
        "rooms",
    ];
    const HAS_PROOF: bool = true;
    const HAS_REVIEW: bool = true;
    const CONTEST_SIZE: u32 = 10;
    const SAMPLES: &[&str] = &["7 3 2"];

    type Input = Input;
    type Solution = Solution;

    fn read(text: &mut Scanner) -> Result<Input, Error> {
        Board::read(text).map(Input)
    }

    fn write_input(Input(board): &Input, out: &mut dyn Write) -> io::Result<()> {
        board.write(out)
    }

    fn solve(Input(board): &Input, request: &Request) -> Result<Solution, Error> {
        if request.picture {
            picture::ensure_drawable(board, "--svg draws", "; use --explain")?;
        }
        match Question::of(request)? {
            Some(question) => question.answer(board, request),
            None => methods::solve(board, request),
        }
    }

    fn write_answer(
        _: &Input,
        solution: &Solution,
        explain: bool,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let Counts { cuts, vertical, horizontal } = solution.counts;
        writeln!(out, "{cuts} {vertical} {horizontal}")?;
        if let Some(tally) = solution.tally.as_ref().filter(|tally| tally.is_printed) {
            writeln!(out, "{tally}")?;
        }
        if explain {
            solution.layout()?.write(out)?;
        }
        Ok(())
    }

    fn note(Input(board): &Input, solution: &Solution) -> Option<String> {
        solution.tally.as_ref()?.note(board)
    }

    fn write_proof(
        Input(board): &Input,
        solution: &Solution,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let proof =
            solution.proof.as_ref().ok_or_else(|| Error::fault("no proof was requested"))?;
        Ok(proof.write(board, out)?)
    }

    fn check(_: &Input, solution: &Solution, output: &mut Scanner) -> Result<(), Rejection> {
        let Counts { cuts, vertical, horizontal } = solution.counts;
        let right = [
            ("the number of cuts", cuts),
            ("the number of vertical dominoes", vertical),
            ("the number of horizontal dominoes", horizontal),
        ];
        let mut first_wrong = None;
        for (what, expected) in right {
            let found = output.printed_number(what)?;
            if found != expected.into() {
                first_wrong.get_or_insert(format!(
                    "line {}: {what} should be {expected}, not {found}",
                    output.line()
                ));
            }
        }
        first_wrong.map_or(Ok(()), |reason| Err(Rejection::Wrong(reason)))
    }

    fn generate(family: &str, size: u32, random: &mut Random) -> Result<Input, Error> {
        generate::board(family, size, random).map(Input)
    }

    #[cfg(feature = "cli")]
    fn options(command: clap::Command) -> clap::Command {
        Question::add_options(command)
    }

    fn fits_contest(Input(board): &Input) -> bool {
        matches!(board, Board::Square(square) if (2..=Self::CONTEST_SIZE.into()).contains(&square.side))
    }

    fn read_contest(text: &mut Scanner) -> Result<Input, Error> {
        let side = text.number("the side N", 2..=Self::CONTEST_SIZE.into())?;
        let row = text.number("the blocked row", 1..=side)?;
        let column = text.number("the blocked column", 1..=side)?;
        text.end("nothing after `N r c`")?;
        Ok(Input(Board::Square(Square { side, row, column })))
    }

    fn designed() -> Result<Vec<(String, Input)>, Error> {
        let all = designed::all(Self::CONTEST_SIZE.into()).into_iter();
        Ok(all.map(|(name, square)| (name, Input(Board::Square(square)))).collect())
    }

    /// The contest has so few inputs that all the earlier ones can be tried.
    fn simpler(Input(board): &Input) -> Vec<Input> {
        let &Board::Square(failed) = board else { return Vec::new() };
        let earlier =
            designed::squares(Self::CONTEST_SIZE.into()).take_while(|&square| square != failed);
        earlier.map(|square| Input(Board::Square(square))).collect()
    }

    fn draw(Input(board): &Input, solution: &Solution) -> Result<Picture, Error> {
        let proof = solution.proof.as_ref();
        Ok(picture::draw(&board.map(), solution.layout()?, proof))
    }

    fn review(
        Input(board): &Input,
        attempt: &mut Scanner,
        request: &Request,
    ) -> Result<Review, Error> {
        picture::ensure_drawable(board, "review takes", "")?;
        review::review(board, attempt, request)
    }
}
