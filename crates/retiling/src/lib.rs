#![doc = include_str!("../README.md")]

mod case;
mod check;
mod designed;
mod generate;
mod methods;
mod pairing;
mod picture;
mod plan;
#[cfg(feature = "play")]
pub mod play;
mod proof;
mod review;
mod schedule;
mod shrink;
mod solution;
mod trip;
mod wrong;

use std::io::{self, Write};
use std::time::Duration;

use solver_judge::picture::Picture;
use solver_judge::random::Random;
use solver_judge::{Error, Problem, Rejection, Request, Review, Scanner};

use case::{CONTEST_LIMITS, Case, Limits};
pub use solution::Solution;

/// The retiling problem.
pub struct Retiling;

/// The cases of one file, as [`Retiling`] reads them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Input(Vec<Case>);

impl Problem for Retiling {
    const NAME: &str = "retiling";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const ABOUT: &str = env!("CARGO_PKG_DESCRIPTION");
    const FORMAT: &str = "\
Input:   T; then for each case `R C F S` (rows, columns, the cost of a flip and of a swap),
         R rows of the floor and R rows of the target, in `M` and `G`
Output:  `Case #x: cost` for each case
Example: 1
         1 4 5 2
         MGGG
         GGMM
         gives `Case #1: 9`";
    const METHODS: &[&str] = &["grid", "assignment"];
    const FAMILIES: &[&str] =
        &["noise", "noise-near", "blobs", "drift", "gather", "sparse", "sparse-sloped"];
    const HAS_PROOF: bool = true;
    const HAS_REVIEW: bool = true;
    const CONTEST_SIZE: u32 = case::CONTEST_SIDE;
    const TIME_LIMIT: Option<Duration> = Some(Duration::from_secs(40));
    const SAMPLES: &[&str] = &["1  1 4 5 2  MGGG GGMM"];

    type Input = Input;
    type Solution = Solution;

    fn read(text: &mut Scanner) -> Result<Input, Error> {
        case::read_all(text, &case::OUR_LIMITS).map(Input)
    }

    fn write_input(Input(cases): &Input, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", cases.len())?;
        cases.iter().try_for_each(|case| case.write(out))
    }

    fn solve(Input(cases): &Input, request: &Request) -> Result<Solution, Error> {
        if request.picture {
            picture::ensure_drawable(cases, "--svg draws", "; use --explain")?;
        }
        schedule::solve_all(cases, request)
    }

    fn write_answer(
        Input(cases): &Input,
        solution: &Solution,
        explain: bool,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        for (index, (case, &cost)) in cases.iter().zip(&solution.costs).enumerate() {
            writeln!(out, "Case #{}: {cost}", index + 1)?;
            if explain {
                solution.plan(index)?.write_moves(case, cost, out)?;
            }
        }
        Ok(())
    }

    fn write_proof(
        Input(cases): &Input,
        solution: &Solution,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        for (index, case) in cases.iter().enumerate() {
            let proof = solution.proofs.get(index);
            proof.ok_or_else(|| Error::fault("no proof was requested"))?.write(
                index + 1,
                case,
                out,
            )?;
        }
        Ok(())
    }

    fn check(_: &Input, solution: &Solution, output: &mut Scanner) -> Result<(), Rejection> {
        check::check(&solution.costs, output)
    }

    fn generate(family: &str, size: u32, random: &mut Random) -> Result<Input, Error> {
        generate::cases(family, size as usize, random).map(Input)
    }

    fn fits_contest(Input(cases): &Input) -> bool {
        let Limits { cases: count, side, price } = CONTEST_LIMITS;
        let fits = |case: &Case| {
            [case.rows(), case.columns].iter().all(|&cells| side.contains(&(cells as u64)))
                && [case.flip, case.swap].iter().all(|&cost| price.contains(&cost.into()))
        };
        count.contains(&(cases.len() as u64)) && cases.iter().all(fits)
    }

    fn read_contest(text: &mut Scanner) -> Result<Input, Error> {
        case::read_all(text, &CONTEST_LIMITS).map(Input)
    }

    fn designed() -> Result<Vec<(String, Input)>, Error> {
        Ok(designed::all().into_iter().map(|(name, cases)| (name, Input(cases))).collect())
    }

    fn simpler(Input(cases): &Input) -> Vec<Input> {
        shrink::simpler(cases).into_iter().map(Input).collect()
    }

    fn draw(Input(cases): &Input, solution: &Solution) -> Result<Picture, Error> {
        picture::draw(cases, solution)
    }

    fn review(
        Input(cases): &Input,
        attempt: &mut Scanner,
        request: &Request,
    ) -> Result<Review, Error> {
        picture::ensure_drawable(cases, "review takes", "")?;
        review::review(cases, attempt, request)
    }
}
