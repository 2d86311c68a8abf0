//! Assignment with decimal costs, as trackers use it. The costs are rounded once to integers,
//! so nothing can loop on rounding.

use super::integer::{assignment, transposed};
use super::range::Range;
use super::rounding;
use super::shortlist::{self, Quantization};
use super::types::{Assignment, AssignmentError, Objective, RealAssignment};

/// A matrix with fewer pairs is solved sooner at once than in two stages.
const LEAST_SHORTLISTED: usize = 128 * 128;
/// The highest cost may be a stand-in, and is unlikely to be chosen from this many times the
/// others.
const UNLIKELY: f64 = 8.0;

/// Solves the assignment problem for `f32` or `f64` costs.
///
/// +∞ forbids a pair, or -∞ when maximising. `cost` is called a few times for each pair, and must
/// always give the same value. It mostly takes one to two times as long as
/// [`assignment`](super::assignment), and far less where a gate or forbidden pairs leave few
/// choices. Costs that tie but for rounding, such as u + v, are an ordinary problem here and not an
/// easy one.
///
/// # Accuracy
///
/// The total is within [`RealAssignment::error_bound`] of the best. For k pairs that is at most
/// k / 2⁵⁴ of the largest finite cost, or k² / 2⁵³ if a pair is forbidden.
///
/// A huge stand-in for "forbidden", be it 10¹⁸ or `f64::MAX`, does not drown the other costs: it
/// counts in that bound as 4k times the largest of them, whether or not it has to be used.
///
/// # Errors
///
/// [`AssignmentError::NotANumber`], `Infeasible` unless rows and columns may stay alone, `TooLarge`
/// or `Cancelled`.
///
/// # Example
///
/// ```
/// use solver_graph::assignment::{Objective, real_assignment, verify_real_assignment};
///
/// // A track takes a detection only within 2 of it: beyond that, leaving both alone is cheaper.
/// let (tracks, detections) = ([0.0_f32, 5.0, 9.0], [5.5_f32, 20.0, 0.25]);
/// let distance = |track: usize, detection: usize| (tracks[track] - detections[detection]).abs();
/// let gated = Objective::minimise().alone_at(1.0);
/// let best = real_assignment(3, 3, distance, gated)?;
/// assert_eq!((best.total, &best.columns[..]), (2.75, &[Some(2), Some(0), None][..]));
/// verify_real_assignment(3, 3, distance, gated, &best)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn real_assignment<C: Into<f64>>(
    rows: usize,
    columns: usize,
    mut cost: impl FnMut(usize, usize) -> C,
    objective: Objective,
) -> Result<RealAssignment, AssignmentError> {
    let sign = if objective.maximise { -1.0 } else { 1.0 };
    let pairs = rows.min(columns) as f64;
    // No pair is worth more than leaving both alone, so with that as a cap all rows can be paired.
    let gate = rounding::gate(objective);
    let mut signed = move |row, column| sign * cost(row, column).into();
    let range = Range::of(rows, columns, &mut signed, gate)?;
    let longest_path = range.any_forbidden.then_some(pairs);
    let (rounding, proof) = rounding::refine(range, pairs, longest_path, |rounding, ordinary| {
        let cap = rounding.cap;
        let size = rounding.cap.abs().max(range.lowest.abs());
        let scale = 2f64.powi(-rounding.exponent);
        let likely = if ordinary > 0.0 { size.min(UNLIKELY * ordinary) } else { size };
        let quantization = Quantization { cap, scale, any_forbidden: range.any_forbidden, likely };
        let proof = solve_rounded([rows, columns], &mut signed, quantization)?;
        let chosen = proof
            .columns
            .iter()
            .enumerate()
            .filter_map(|(row, &column)| Some(signed(row, column?).min(gate)));
        let costliest = chosen.fold(range.lowest, f64::max);
        Ok((proof, costliest))
    })?;
    let kept = proof
        .columns
        .iter()
        .enumerate()
        .map(|(row, column)| column.filter(|&column| signed(row, column) < gate));
    let chosen: Vec<Option<usize>> = kept.collect();
    let paired =
        chosen.iter().enumerate().filter_map(|(row, &column)| Some(sign * signed(row, column?)));
    let alone = (rows + columns - 2 * chosen.iter().flatten().count()) as f64;
    let total = paired.fold(0.0, |total, cost| total + cost)
        + objective.alone.map_or(0.0, |each| alone * each);
    Ok(RealAssignment {
        total,
        columns: chosen,
        error_bound: 2.0 * pairs * 2f64.powi(rounding.exponent),
        rounding,
        proof,
    })
}

fn solve_rounded(
    [rows, columns]: [usize; 2],
    cost: &mut impl FnMut(usize, usize) -> f64,
    quantization: Quantization,
) -> Result<Assignment, AssignmentError> {
    let is_worth_it = rows.saturating_mul(columns) >= LEAST_SHORTLISTED
        && u32::try_from(rows.max(columns)).is_ok();
    let quick = match (is_worth_it, rows <= columns) {
        (false, _) => None,
        (true, true) => shortlist::solve([rows, columns], &mut *cost, quantization)?,
        (true, false) => {
            shortlist::solve([columns, rows], |column, row| cost(row, column), quantization)?
                .map(transposed)
        }
    };
    quick.map_or_else(
        || assignment(rows, columns, |row, column| quantization.integer(cost(row, column))),
        Ok,
    )
}
