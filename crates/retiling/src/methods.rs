//! Chooses a method for one case, runs it and checks its proof.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use solver_graph::Control;
use solver_graph::grid::{Prices, transport, verify_transport};
use solver_judge::Error;

use crate::case::Case;
use crate::plan::Plan;
use crate::wrong::{Place, Wrong, count_wrong};
use crate::{estimate, pairing};

pub const MOST_PAIRS: u64 = 100_000_000;
/// With an estimated ratio in this range, either method may turn out the faster.
const DOUBTFUL: Range<f64> = 0.5..estimate::HOPELESS;
/// On fewer cells a second thread costs more than a wrong choice.
const WORTH_A_RACE: usize = 1 << 16;
/// With fewer, both methods at once would take too much memory.
const CELLS_PER_RACING_SINK: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Auto,
    Grid,
    Assignment,
}

pub struct Answer {
    pub cost: u64,
    pub plan: Option<Plan>,
    /// Only the grid method has them.
    pub heights: Option<Vec<i64>>,
}

type Solved = Result<Answer, Error>;

pub fn solve(
    case: &Case,
    method: Method,
    wants_plan: bool,
    threads: usize,
    progress: impl FnMut(usize, usize),
) -> Solved {
    let is_hopeless = || {
        let [spare, lacking] = count_wrong(case);
        spare * lacking > MOST_PAIRS || !estimate::is_worth_a_look(case, spare, lacking)
    };
    let control = Control::new().threads(threads);
    if method == Method::Assignment {
        return by_assignment(case, &Wrong::list(case), wants_plan, || true);
    } else if method == Method::Grid || is_hopeless() {
        return by_grid(case, &control, progress);
    }
    let wrong = Wrong::list(case);
    let tiles = wrong.rarer_first();
    // Two methods may give different moves, so they race only for a bare cost.
    let may_race = threads > 1
        && !wants_plan
        && case.floor.len() >= WORTH_A_RACE.max(CELLS_PER_RACING_SINK * tiles[1].len());
    match estimate::ratio(case, tiles) {
        ratio if may_race && DOUBTFUL.contains(&ratio) => {
            by_both(case, &wrong, &control.threads(threads - 1), progress)
        }
        ..1.0 => by_assignment(case, &wrong, wants_plan, || true),
        _ => {
            drop(wrong);
            by_grid(case, &control, progress)
        }
    }
}

/// Gives the assignment method one more thread, and takes the first to finish.
fn by_both(
    case: &Case,
    wrong: &Wrong,
    control: &Control,
    progress: impl FnMut(usize, usize),
) -> Solved {
    let stop = &AtomicBool::new(false);
    std::thread::scope(|scope| {
        let rival = || {
            by_assignment(case, wrong, false, || !stop.load(Relaxed)).inspect(|_| control.cancel())
        };
        let rival = std::thread::Builder::new().spawn_scoped(scope, rival);
        let own = by_grid(case, control, progress).inspect(|_| stop.store(true, Relaxed));
        let theirs = rival.ok().and_then(|thread| thread.join().ok());
        own.or_else(|error| theirs.unwrap_or(Err(error)))
    })
}

pub fn by_grid(case: &Case, control: &Control, progress: impl FnMut(usize, usize)) -> Solved {
    let prices = Prices::new(case.swap, case.flip);
    let best = control
        .run(|| transport(&case.floor, &case.target, case.columns, prices, progress))
        .map_err(Error::fault)?;
    verify_transport(&case.floor, &case.target, case.columns, prices, &best)
        .map_err(Error::fault)?;
    let plan = Some(Plan { flows: [best.right, best.down] });
    Ok(Answer { cost: best.cost, plan, heights: Some(best.potentials) })
}

/// A pair never costs more than flipping both, so every tile of the rarer kind may as well be paired.
fn by_assignment(
    case: &Case,
    wrong: &Wrong,
    wants_plan: bool,
    may_go_on: impl Fn() -> bool,
) -> Solved {
    let [sources, sinks] = wrong.rarer_first();
    let best = pairing::cheapest(case, [sources, sinks], |_| may_go_on())
        .ok_or_else(|| Error::fault("the pairing was stopped"))?;
    let cost = pairing::verify(case, [sources, sinks], &best)?;
    let plan = wants_plan.then(|| {
        let pair = |(&source, &mate): (&Place, &Option<u32>)| {
            let ends = wrong.spare_first([source, sinks[mate? as usize]]);
            Some(ends.map(|place| place.map(|at| at as usize)))
        };
        Plan::of_pairs(case, sources.iter().zip(&best.mates).filter_map(pair))
    });
    Ok(Answer { cost, plan, heights: None })
}
