//! Shares a file's cases among the threads, within the limits and the memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use solver_graph::Control;
use solver_judge::{Error, Request, affordable_threads, in_parallel};

use crate::case::Case;
use crate::methods::{self, Answer, MOST_PAIRS, Method};
use crate::proof::Proof;
use crate::solution::Solution;
use crate::wrong::count_wrong;

/// A thread is worth starting for this many cells.
const CELLS_PER_THREAD: usize = 4096;
/// The most memory that each takes, in bytes.
const GRID_CELL_BYTES: u64 = 60;
const WRONG_TILE_BYTES: u64 = 72;
const PLAN_CELL_BYTES: u64 = 8;
const PLAN_BYTES: u64 = 200;
const COST_BYTES: u64 = 64;

pub fn solve_all(cases: &[Case], request: &Request) -> Result<Solution, Error> {
    let method = match request.method {
        // The proof that is shown is the grid's.
        "auto" if request.proof => Method::Grid,
        "auto" => Method::Auto,
        "grid" => Method::Grid,
        "assignment" => Method::Assignment,
        other => return Err(Error::Usage(format!("there is no method `{other}`"))),
    };
    let wants_plans = request.explain || request.picture;
    let threads = count_threads(cases, method, wants_plans, request)?;
    let control = &Control::current().threads((threads / cases.len().max(1)).max(1));
    let solved = AtomicUsize::new(0);
    let results = in_parallel(threads, cases.len(), |index| {
        let case = &cases[index];
        let report = |state: std::fmt::Arguments| {
            let number = solved.load(Relaxed) + 1;
            request.progress.say(format_args!("case {number} of {}{state}", cases.len()))
        };
        report(format_args!(""));
        let progress = |cells, unbalanced| {
            let all = case.floor.len();
            report(format_args!(
                ": {unbalanced} cells to balance, on a grid of {cells} of its {all}"
            ))
        };
        let Answer { cost, plan, heights } =
            methods::solve(case, method, wants_plans, control, progress)?;
        let prove = || {
            let heights = match heights {
                None => methods::by_grid(case, control, progress)?.heights,
                found => found,
            };
            Proof::new(case, heights.unwrap_or_default(), cost).map(Box::new)
        };
        let proof = request.proof.then(prove).transpose()?;
        solved.fetch_add(1, Relaxed);
        Ok((cost, plan.filter(|_| wants_plans).map(Box::new), proof))
    })?;
    let mut solution = Solution { costs: Vec::new(), plans: Vec::new(), proofs: Vec::new() };
    for (cost, plan, proof) in results {
        solution.costs.push(cost);
        solution.plans.extend(plan.map(|plan| *plan));
        solution.proofs.extend(proof.map(|proof| *proof));
    }
    Ok(solution)
}

/// The engine pads a grid to whole blocks, which at most doubles a thin one.
fn padded_cells(case: &Case) -> u64 {
    ((case.rows() + 8) * (case.columns + 8)).min(2 * case.floor.len()) as u64
}

/// Refuses what is past the method's limit or the memory, before anything is solved.
fn count_threads(
    cases: &[Case],
    method: Method,
    wants_plans: bool,
    request: &Request,
) -> Result<usize, Error> {
    let mut needs = Vec::new();
    for (number, case) in (1..).zip(cases) {
        let mut bytes = GRID_CELL_BYTES * padded_cells(case);
        if method == Method::Assignment {
            let [spare, lacking] = count_wrong(case);
            if spare * lacking > MOST_PAIRS {
                return Err(Error::Usage(format!(
                    "--method assignment takes at most {MOST_PAIRS} pairs of wrong tiles, and case {number} has {spare}×{lacking}; use --method grid"
                )));
            }
            let lists = WRONG_TILE_BYTES * (spare + lacking);
            bytes = if request.proof { bytes.max(lists) } else { lists };
        }
        if case.floor.len() > CELLS_PER_THREAD {
            needs.push(bytes);
        }
    }
    needs.sort_unstable_by(|a, b| b.cmp(a));
    let cells: usize = cases.iter().map(|case| case.floor.len()).sum();
    // A proof is as large as a plan, and a plan is copied to be carried out.
    let copies = 2 * u64::from(wants_plans) + u64::from(request.proof);
    let plans = copies * PLAN_CELL_BYTES * cells as u64
        + copies.div_ceil(2) * PLAN_BYTES * cases.len() as u64;
    let bytes =
        |threads| needs.iter().take(threads).sum::<u64>() + plans + COST_BYTES * cases.len() as u64;
    Ok(affordable_threads(request.threads.min(cells / CELLS_PER_THREAD), bytes)?)
}
