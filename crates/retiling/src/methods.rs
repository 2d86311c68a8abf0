//! Chooses a method for one case, runs it and checks its proof.

use solver_graph::Control;
use solver_graph::grid::{GridError, Prices, transport, verify_transport};
use solver_judge::Error;

use crate::case::Case;
use crate::pairing;
use crate::plan::Plan;
use crate::wrong::{Place, Wrong, count_wrong};

pub const MOST_PAIRS: u64 = 100_000_000;
/// `auto` gives the assignment method this budget, in blocks of tiles scanned for each cell of the
/// floor. The grid method takes about as long as that.
const ASSIGNMENT_WORK_PER_CELL: u64 = 8;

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
    control: &Control,
    progress: impl FnMut(usize, usize),
) -> Solved {
    let budget = match method {
        Method::Grid => None,
        Method::Assignment => Some(u64::MAX),
        Method::Auto => {
            let [spare, lacking] = count_wrong(case);
            let budget = ASSIGNMENT_WORK_PER_CELL * case.floor.len() as u64;
            (spare * lacking <= MOST_PAIRS.min(pairing::most_pairs_within(budget)))
                .then_some(budget)
        }
    };
    budget
        .and_then(|budget| by_assignment(case, wants_plan, budget, control).transpose())
        .unwrap_or_else(|| by_grid(case, control, progress))
}

pub fn by_grid(case: &Case, control: &Control, progress: impl FnMut(usize, usize)) -> Solved {
    let prices = Prices::new(case.swap, case.flip);
    let best = control
        .run(|| transport(&case.floor, &case.target, case.columns, prices, progress))
        .map_err(|error| match error {
            GridError::Cancelled => Error::Interrupted,
            other => Error::fault(other),
        })?;
    verify_transport(&case.floor, &case.target, case.columns, prices, &best)
        .map_err(Error::fault)?;
    let plan = Some(Plan { flows: [best.right, best.down] });
    // At most every tile is flipped, which costs under 2⁵⁵.
    Ok(Answer { cost: best.cost as u64, plan, heights: Some(best.potentials) })
}

/// A pair never costs more than flipping both, so every tile of the rarer kind may as well be
/// paired. `None` if the budget runs out.
fn by_assignment(
    case: &Case,
    wants_plan: bool,
    budget: u64,
    control: &Control,
) -> Result<Option<Answer>, Error> {
    let wrong = Wrong::list(case);
    let [sources, sinks] = wrong.rarer_first();
    let best = pairing::cheapest(case, [sources, sinks], budget, control);
    if control.is_cancelled() {
        return Err(Error::Interrupted);
    }
    let Some(best) = best else { return Ok(None) };
    let cost = pairing::verify(case, [sources, sinks], &best)?;
    let plan = wants_plan.then(|| {
        let pair = |(&source, &mate): (&Place, &Option<u32>)| {
            let ends = wrong.spare_first([source, sinks[mate? as usize]]);
            Some(ends.map(|place| place.map(|at| at as usize)))
        };
        Plan::of_pairs(case, sources.iter().zip(&best.mates).filter_map(pair))
    });
    Ok(Some(Answer { cost, plan, heights: None }))
}
