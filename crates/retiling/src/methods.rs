//! Chooses a method for one case, runs it and checks its proof.

use std::ops::Range;

use solver_graph::Control;
use solver_graph::assignment::{AssignmentError, assignment, verify_assignment};
use solver_graph::grid::{Prices, transport, verify_transport};
use solver_judge::Error;

use crate::case::Case;
use crate::estimate;
use crate::plan::Plan;
use crate::wrong::{Place, count_wrong, list_wrong};

pub const MOST_PAIRS: u64 = 100_000_000;
/// The most memory that a pair takes in the table.
pub const PAIR_BYTES: u64 = 8;
/// With an estimated ratio in this range, either method may turn out the faster.
const DOUBTFUL: Range<f64> = 0.4..2.5;
/// On fewer cells a second thread costs more than a wrong choice.
const WORTH_A_RACE: usize = 1 << 16;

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
        return by_assignment(case, list_wrong(case), wants_plan);
    } else if method == Method::Grid || is_hopeless() {
        return by_grid(case, &control, progress);
    }
    let wrong = list_wrong(case);
    // Two methods may give different moves, so they race only for a bare cost.
    let may_race = threads > 1 && !wants_plan && case.floor.len() >= WORTH_A_RACE;
    match estimate::ratio(case, &wrong) {
        ratio if may_race && DOUBTFUL.contains(&ratio) => {
            by_both(case, wrong, &control.threads(threads - 1), progress)
        }
        ..1.0 => by_assignment(case, wrong, wants_plan),
        _ => by_grid(case, &control, progress),
    }
}

/// Gives the assignment method one more thread, and takes the first to finish.
fn by_both(
    case: &Case,
    wrong: [Vec<Place>; 2],
    control: &Control,
    progress: impl FnMut(usize, usize),
) -> Solved {
    let win = |solved: Solved| solved.inspect(|_| control.cancel());
    std::thread::scope(|scope| {
        let rival = || win(control.run(|| by_assignment(case, wrong, false)));
        let rival = std::thread::Builder::new().spawn_scoped(scope, rival);
        let own = win(by_grid(case, control, progress));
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
fn by_assignment(case: &Case, [spare, lacking]: [Vec<Place>; 2], wants_plan: bool) -> Solved {
    let (flip, swap) = (i64::from(case.flip), i64::from(case.swap));
    let (spare, lacking) = (&spare[..], &lacking[..]);
    let cost = move |from: usize, to: usize| {
        let ([row, column], [to_row, to_column]) = (spare[from], lacking[to]);
        (swap * i64::from(row.abs_diff(to_row) + column.abs_diff(to_column))).min(2 * flip)
    };
    let best = assignment(spare.len(), lacking.len(), cost).map_err(|error| match error {
        AssignmentError::TooLarge => {
            Error::memory(PAIR_BYTES * (spare.len() * lacking.len()) as u64)
        }
        other => Error::fault(other),
    })?;
    verify_assignment(spare.len(), lacking.len(), cost, &best).map_err(Error::fault)?;
    let plan = wants_plan.then(|| {
        let pairs = best.columns.iter().enumerate().filter_map(|(from, &to)| Some((from, to?)));
        let swapped = pairs.filter(|&(from, to)| cost(from, to) < 2 * flip);
        Plan::of_pairs(
            case,
            swapped.map(|(from, to)| {
                [spare[from], lacking[to]].map(|place| place.map(|at| at as usize))
            }),
        )
    });
    let lone = spare.len().abs_diff(lacking.len()) as u64;
    Ok(Answer { cost: best.cost as u64 + lone * u64::from(case.flip), plan, heights: None })
}
