//! Assignment among listed pairs, by the bipartite matching engines.

use super::types::SparseAssignment;
use crate::flow::network::MAX_ITEMS;
use crate::matching::MatchingError;
use crate::matching::adjacency::Edge;
use crate::matching::candidates::Candidates;
use crate::matching::cheapest::Solution;

/// Pairs as many rows with columns as `triples` allow, and does so at least cost.
///
/// A pair may be listed more than once. For decimal costs or a gate, use
/// [`sparse_real_assignment`](super::sparse_real_assignment). See
/// [`min_cost_maximum_matching`](crate::matching::min_cost_maximum_matching) for the complexity.
///
/// # Errors
///
/// [`MatchingError::OutOfRange`] with the position of a triple, `TooLarge` or `Cancelled`.
///
/// # Example
///
/// ```
/// use solver_graph::assignment::{sparse_assignment, verify_sparse_assignment};
///
/// let triples = [(0, 0, 4), (1, 0, 6), (2, 0, 1), (2, 1, 2), (2, 2, 3)];
/// let best = sparse_assignment(3, 3, &triples)?;
/// assert_eq!((best.cost, &best.columns[..]), (6, &[Some(0), None, Some(1)][..]));
/// verify_sparse_assignment(3, 3, &triples, &best)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sparse_assignment(
    rows: usize,
    columns: usize,
    triples: &[(usize, usize, i64)],
) -> Result<SparseAssignment, MatchingError<usize>> {
    if rows.saturating_add(columns).saturating_add(triples.len()) >= MAX_ITEMS {
        return Err(MatchingError::TooLarge);
    }
    let mut candidates = Candidates::new([rows, columns], triples.iter().size_hint());
    for (edge, &(row, column, cost)) in triples.iter().enumerate() {
        if row >= rows || column >= columns {
            return Err(MatchingError::OutOfRange { edge });
        }
        candidates.add(Edge { row: row as u32, column: column as u32, cost });
    }
    let Solution { chosen, cost, cover, potentials } =
        candidates.solve().map_err(|_| MatchingError::Cancelled)?;
    let mut columns = vec![None; rows];
    for (row, column, _) in chosen.into_iter().map(|edge| triples[edge as usize]) {
        columns[row] = Some(column);
    }
    Ok(SparseAssignment { cost, columns, cover, potentials })
}
