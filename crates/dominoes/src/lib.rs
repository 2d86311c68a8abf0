#![doc = include_str!("../README.md")]

mod chain;
mod check;
mod designed;
mod domino;
mod generate;
mod graph;
mod input;
mod laid;
mod lines;
mod longest;
mod picture;
#[cfg(feature = "play")]
pub mod play;
mod proof;
mod review;
mod shrink;
mod verify;

use std::io::{self, Write};
use std::time::Duration;

#[cfg(feature = "cli")]
use solver_judge::clap;
use solver_judge::picture::Picture;
use solver_judge::random::Random;
use solver_judge::{Error, Problem, Rejection, Request, Review, Scanner, ensure_memory};

use chain::Outcome;
use domino::{CHAIN_BYTES, CONTEST_FACE, Domino, PROOF_BYTES};
use longest::{Goal, Longest};
use proof::Proof;

/// The dominoes problem.
pub struct Dominoes;

/// A set of dominoes, as [`Dominoes`] reads it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Input(Vec<Domino>);

/// The chain, or why there is none.
pub struct Solution {
    outcome: Outcome,
    proof: Option<Proof>,
}

impl Problem for Dominoes {
    const NAME: &str = "dominoes";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = env!("CARGO_PKG_DESCRIPTION");
    const FORMAT: &str = "\
Input:   n; then n lines `a b`, the faces of each domino;
         or a hand such as `12-5, 5|3 [3|3] (3, 0)`. n may be left out (then end with Ctrl-D)
Output:  n lines from left to right, `index +` (as given) or `index -` (turned); or `No solution`
Example: 2
         1 2
         3 2
         gives the lines `1 +` and `2 -`";
    const FAMILIES: &[&str] = &["pips", "labels"];
    const HAS_PROOF: bool = true;
    const HAS_REVIEW: bool = true;
    const CONTEST_SIZE: u32 = 100;
    const TIME_LIMIT: Option<Duration> = Some(Duration::from_secs(2));
    const SAMPLES: &[&str] = &["5  1 2  2 4  2 4  6 4  2 1"];

    type Input = Input;
    type Solution = Solution;

    fn read(text: &mut Scanner) -> Result<Input, Error> {
        input::read(text).map(Input)
    }

    fn write_input(Input(dominoes): &Input, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", dominoes.len())?;
        dominoes.iter().try_for_each(|[left, right]| writeln!(out, "{left} {right}"))
    }

    fn solve(Input(dominoes): &Input, request: &Request) -> Result<Solution, Error> {
        if let Some(goal) = Goal::of(&request.options) {
            if request.proof {
                return Err(Error::Usage("--longest has no short proof; leave out --proof".into()));
            }
            let longest = Longest::find(dominoes, goal)?;
            return Ok(Solution { outcome: Outcome::Longest(longest), proof: None });
        } else if request.picture {
            picture::ensure_drawable(dominoes, "--svg draws", "; use --explain")?;
        }
        ensure_memory(dominoes.len() as u64 * CHAIN_BYTES)?;
        let outcome = Outcome::find(dominoes, request.explain || request.picture, request.threads)?;
        ensure_memory(if request.proof { dominoes.len() as u64 * PROOF_BYTES } else { 0 })?;
        let proof = request.proof.then(|| Proof::find(dominoes));
        if proof.as_ref().is_some_and(|proof| (proof.chains() > 1) != outcome.obstacle().is_some())
        {
            return Err(Error::fault("the degrees and groups do not agree with the answer"));
        }
        Ok(Solution { outcome, proof })
    }

    fn write_answer(
        Input(dominoes): &Input,
        Solution { outcome, .. }: &Solution,
        explain: bool,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        outcome.write_answer(out)?;
        if explain {
            outcome.explain(dominoes, out)?;
        }
        Ok(())
    }

    fn write_proof(_: &Input, solution: &Solution, out: &mut dyn Write) -> Result<(), Error> {
        let proof =
            solution.proof.as_ref().ok_or_else(|| Error::fault("no proof was requested"))?;
        Ok(proof.write(out)?)
    }

    fn check(
        Input(dominoes): &Input,
        Solution { outcome, .. }: &Solution,
        output: &mut Scanner,
    ) -> Result<(), Rejection> {
        check::check(dominoes, outcome.obstacle(), output)
    }

    fn proves_itself(Input(dominoes): &Input, output: &mut Scanner) -> bool {
        check::check(dominoes, None, output).is_ok()
    }

    fn generate(family: &str, size: u32, random: &mut Random) -> Result<Input, Error> {
        generate::dominoes(family, size, random).map(Input)
    }

    #[cfg(feature = "cli")]
    fn options(command: clap::Command) -> clap::Command {
        Goal::add_options(command)
    }

    fn fits_contest(Input(dominoes): &Input) -> bool {
        (1..=Self::CONTEST_SIZE as usize).contains(&dominoes.len())
            && dominoes.as_flattened().iter().all(|&face| face <= CONTEST_FACE)
    }

    fn read_contest(text: &mut Scanner) -> Result<Input, Error> {
        let count = text.number("the number of dominoes n", 1..=Self::CONTEST_SIZE.into())?;
        let mut face = || text.number("a face", 0..=CONTEST_FACE.into()).map(|face| face as u32);
        let dominoes = (0..count).map(|_| Ok([face()?, face()?])).collect::<Result<_, Error>>()?;
        text.end("nothing after the last domino")?;
        Ok(Input(dominoes))
    }

    fn designed() -> Result<Vec<(String, Input)>, Error> {
        Ok(designed::all().into_iter().map(|(name, set)| (name, Input(set))).collect())
    }

    fn simpler(Input(dominoes): &Input) -> Vec<Input> {
        shrink::simpler(dominoes).into_iter().map(Input).collect()
    }

    fn draw(
        Input(dominoes): &Input,
        Solution { outcome, proof }: &Solution,
    ) -> Result<Picture, Error> {
        Ok(picture::draw(dominoes, outcome, proof.as_ref()))
    }

    fn review(
        Input(dominoes): &Input,
        attempt: &mut Scanner,
        request: &Request,
    ) -> Result<Review, Error> {
        picture::ensure_drawable(dominoes, "review takes", "")?;
        review::review(dominoes, attempt, request)
    }

    #[cfg(feature = "cli")]
    fn review_options(command: clap::Command) -> clap::Command {
        let help = "Judge the attempt as the best chain of a hand, which may leave dominoes out";
        Goal::add_options(command).mut_arg("longest", |longest| longest.help(help))
    }
}
