//! Assignment among listed pairs with decimal costs, which are rounded to integers for the
//! bipartite matching engines.

use super::range::Range;
use super::rounding;
use super::sparse::sparse_assignment;
use super::types::{AssignmentError, Objective, SparseRealAssignment};
use crate::flow::network::MAX_ITEMS;
use crate::matching::MatchingError;

/// [`sparse_assignment`] for `f32` or `f64` costs, which can also maximise, or leave rows and
/// columns alone at a cost.
///
/// Unless they may stay [alone](Objective::alone_at), it makes as many pairs as `triples` allow,
/// and the best total among those. A pair may be listed more than once. +∞ forbids a pair, or -∞
/// when maximising, as leaving it out does.
///
/// # Accuracy
///
/// The total is within [`SparseRealAssignment::error_bound`] of the best. For a shorter side k that
/// is at most k / 2⁵⁴ of the largest finite cost, where the gate counts as one. As in
/// [`real_assignment`](super::real_assignment), a huge stand-in or gate counts as only 4k times the
/// largest of the others.
///
/// # Errors
///
/// [`AssignmentError::OutOfRange`], `NotANumber` or `Cancelled`. `TooLarge` for 2³⁰ or more rows,
/// columns and triples together, where a gate counts the shorter side three times.
///
/// # Example
///
/// ```
/// use solver_graph::assignment::*;
///
/// // Each track's distances to the detections near it. With a gate of 2, track 2 stays alone.
/// let near = [(0, 2, 0.25), (1, 0, 0.5), (2, 0, 1.5), (2, 1, 2.5)];
/// let gated = Objective::minimise().alone_at(1.0);
/// let best = sparse_real_assignment(3, 3, &near, gated)?;
/// assert_eq!((best.total, &best.columns[..]), (2.75, &[Some(2), Some(0), None][..]));
/// verify_sparse_real_assignment(3, 3, &near, gated, &best)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sparse_real_assignment<C: Copy + Into<f64>>(
    rows: usize,
    columns: usize,
    triples: &[(usize, usize, C)],
    objective: Objective,
) -> Result<SparseRealAssignment, AssignmentError> {
    let triples = triples.iter().map(|&(row, column, cost)| (row, column, cost.into()));
    solve([rows, columns], triples.collect(), objective)
}

type Triple = (usize, usize, f64);

fn solve(
    [rows, columns]: [usize; 2],
    mut triples: Vec<Triple>,
    objective: Objective,
) -> Result<SparseRealAssignment, AssignmentError> {
    if rows.saturating_add(columns).saturating_add(triples.len()) >= MAX_ITEMS {
        return Err(AssignmentError::TooLarge);
    }
    let sign = if objective.maximise { -1.0 } else { 1.0 };
    let gate = rounding::gate(objective);
    for (triple, &mut (row, column, ref mut cost)) in triples.iter_mut().enumerate() {
        *cost *= sign;
        if row >= rows || column >= columns {
            return Err(AssignmentError::OutOfRange { triple });
        } else if cost.is_nan() || *cost == f64::NEG_INFINITY {
            return Err(AssignmentError::NotANumber { row, column });
        }
    }
    triples.retain(|&(_, _, cost)| cost < gate);

    // To stay alone, a node of the shorter side takes an extra partner that is all its own.
    let pairs = rows.min(columns);
    let extra = if objective.alone.is_some() { pairs } else { 0 };
    let size = if rows > columns {
        triples.extend((0..extra).map(|column| (rows + column, column, gate)));
        [rows + extra, columns]
    } else {
        triples.extend((0..extra).map(|row| (row, columns + row, gate)));
        [rows, columns + extra]
    };

    let range = Range::of(1, triples.len(), &mut |_, triple| triples[triple].2, gate)?;
    let (rounding, (proof, paid)) = rounding::refine(range, pairs as f64, None, |rounding, _| {
        let scale = 2f64.powi(-rounding.exponent);
        let integer =
            |&(row, column, cost): &Triple| (row, column, (cost.min(rounding.cap) * scale) as i64);
        let integers: Vec<_> = triples.iter().map(integer).collect();
        let proof =
            sparse_assignment(size[0], size[1], &integers).map_err(|error| match error {
                MatchingError::Cancelled => AssignmentError::Cancelled,
                _ => AssignmentError::TooLarge,
            })?;
        let mut paid = vec![None; size[0]];
        for &(row, _, cost) in
            triples.iter().filter(|triple| proof.columns[triple.0] == Some(triple.1))
        {
            paid[row] = Some(paid[row].map_or(cost, |other| cost.min(other)));
        }
        let costliest = paid.iter().flatten().copied().fold(range.lowest, f64::max);
        Ok(((proof, paid), costliest))
    })?;

    let real = |row: usize| proof.columns[row].filter(|&column| column < columns);
    let chosen: Vec<Option<usize>> = (0..rows).map(real).collect();
    let paired = chosen.iter().zip(paid).filter_map(|(column, cost)| column.and(cost));
    let alone = (rows + columns - 2 * chosen.iter().flatten().count()) as f64;
    let total = paired.fold(0.0, |total, cost| total + sign * cost)
        + objective.alone.map_or(0.0, |each| alone * each);
    let error_bound = 2.0 * pairs as f64 * 2f64.powi(rounding.exponent);
    Ok(SparseRealAssignment { total, columns: chosen, error_bound, rounding, proof })
}
