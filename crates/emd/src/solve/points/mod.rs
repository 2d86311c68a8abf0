//! Transport between points, to nine digits whatever lies far away.
//!
//! An engine rounds costs to a share of its frame, so a distant point can swamp the near ones. When
//! the verifier cannot prove a plan, it is solved again with costs capped at a multiple of their mean,
//! which parts the points and shrinks the frames. The last resort has twice the bits, and is slow.

mod attempt;
mod gaps;
mod part;
mod repeats;

use self::attempt::{Attempt, Problem};
use self::part::Engine;
use super::transform::fill_idle;
use crate::engines::{multiscale, wide};
use crate::error::Error;
use crate::metric::Metric;
use crate::model::Points;
use crate::number::Sum;
use crate::plan::{Draft, Routes};
use crate::settings::Settings;

const MULTISCALE: Engine = Engine { solve: multiscale::solve, mass_bits: multiscale::MASS_BITS };
const WIDE: Engine = Engine { solve: wide::solve, mass_bits: wide::MASS_BITS };
/// For each engine, the greatest multiple of the mean cost whose rounding the proof can spare.
const CAP: f64 = (1u64 << 18) as f64;
const WIDE_CAP: f64 = (1u128 << 80) as f64;

/// The most that a solve takes for one side.
pub fn bytes(points: usize, dimensions: usize) -> u64 {
    points as u64 * (800 + 64 * dimensions as u64)
}

pub fn solve(
    sides: [&Points; 2],
    metric: Metric,
    settings: Settings,
    wants_plan: bool,
) -> Result<Draft, Error> {
    let [from, to] = [sides[0].placed_for(metric)?, sides[1].placed_for(metric)?];
    let sides = [&*from, &*to];
    let Attempt { moves, cost, doubt, .. } = best_attempt(&Problem::new(sides, metric, settings)?)?;
    let mut potentials = Vec::new();
    if wants_plan {
        potentials
            .extend(moves.potentials.iter().map(|side| side.iter().map(Sum::total).collect()));
        fill_idle(sides, metric, settings.price, &mut potentials)?;
    }
    Ok(Draft { cost, doubt, potentials, routes: Routes::Moves(moves) })
}

fn best_attempt(problem: &Problem) -> Result<Attempt, Error> {
    let mut best =
        problem.attempt(MULTISCALE, f64::INFINITY)?.expect("only a cap leaves no result");
    let mut last_cap = problem.longest;
    while best.mean > 0.0 && CAP * best.mean < last_cap / 2.0 {
        last_cap = CAP * best.mean;
        // The rounding of 0.1 + 0.2 beside 0.3 must not be carried to a distant point.
        let may_carry_dust = || best.longest_move > last_cap && problem.may_shed_dust(last_cap);
        if best.is_proved() && !may_carry_dust() {
            break;
        }
        match problem.attempt(MULTISCALE, last_cap)? {
            Some(next) if next.is_proved() || !best.is_proved() => best = next,
            _ => break,
        }
    }
    if !best.is_proved() && best.mean > 0.0 && problem.pairs() <= wide::MOST_PAIRS {
        return Ok(problem
            .attempt(WIDE, WIDE_CAP * best.mean)?
            .filter(Attempt::is_proved)
            .unwrap_or(best));
    }
    Ok(best)
}
