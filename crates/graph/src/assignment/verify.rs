//! Checks assignments against the costs themselves, with nothing from the solver but its result.

use multiversion::multiversion;

use petgraph::graph::{EdgeIndex, NodeIndex, UnGraph};

use super::types::{Assignment, SparseAssignment};
use crate::matching::{BipartiteMatching, CheapestMatching, verify_min_cost_maximum_matching};
use crate::proof::{ProofError, require};

/// Proves that `best` is a full assignment, costs what it says, and is the cheapest.
///
/// Calls `cost` once for each pair, and again for those chosen. See
/// [`assignment`](super::assignment) for an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_assignment<C: Into<Option<i64>>>(
    rows: usize,
    columns: usize,
    mut cost: impl FnMut(usize, usize) -> C,
    best: &Assignment,
) -> Result<(), ProofError> {
    let Assignment { cost: stated_cost, columns: chosen, row_duals, column_duals } = best;
    require!(
        [chosen.len(), row_duals.len(), column_duals.len()] == [rows, rows, columns],
        "the assignment is for a matrix of another size"
    );
    let mut taken = vec![false; columns];
    let mut total = 0;
    // Ordinary duals are compared in 64 bits, which is several times quicker.
    let summable = |dual: i128| (dual.unsigned_abs() < 1 << 62).then_some(dual as i64);
    let summable_duals: Option<Vec<i64>> = column_duals.iter().copied().map(summable).collect();
    for (row, &row_dual) in row_duals.iter().enumerate() {
        if let Some(column) = chosen[row] {
            require!(taken.get(column) == Some(&false), "row {row} cannot have column {column}");
            taken[column] = true;
        }
        let mut price = |column| cost(row, column).into();
        // Saturation keeps the comparison with a 64-bit cost exact.
        let sum = |column: usize| row_dual.saturating_add(column_duals[column]);
        if let Some(column) = chosen[row] {
            let is_tight = price(column).map(i128::from) == Some(sum(column));
            require!(is_tight, "the duals do not support the pair ({row}, {column})");
            total += sum(column);
        }
        let fits = match (summable(row_dual), &summable_duals) {
            (Some(own), Some(duals)) => row_fits(own, duals, price),
            _ => (0..columns)
                .all(|column| price(column).is_none_or(|price| sum(column) <= price.into())),
        };
        require!(fits, "the duals exceed the cost of a pair in row {row}");
    }
    let pairs = chosen.iter().flatten().count();
    require!(pairs == rows.min(columns), "there are only {pairs} pairs");
    let fits = |(&dual, used): (&i128, bool)| dual == 0 || used && dual < 0;
    let rows_fit =
        rows <= columns || row_duals.iter().zip(chosen.iter().map(Option::is_some)).all(fits);
    let columns_fit = columns <= rows || column_duals.iter().zip(taken).all(fits);
    require!(rows_fit && columns_fit, "using others on the longer side might be cheaper");
    require!(total == *stated_cost, "the assignment costs {total}, not {stated_cost}");
    Ok(())
}

#[multiversion(targets("x86_64+avx2"))]
fn row_fits<F: FnMut(usize) -> Option<i64>>(own: i64, duals: &[i64], mut price: F) -> bool {
    let fits =
        |(column, dual): (usize, &i64)| price(column).is_none_or(|price| own + dual <= price);
    duals.iter().enumerate().map(fits).fold(true, |all, fits| all & fits)
}

/// Proves that no full assignment exists, from the `crowded` list of an
/// [`AssignmentError::Infeasible`](super::AssignmentError).
///
/// Calls `cost` at most once for each pair.
///
/// # Errors
///
/// The list is out of range, or allows enough partners.
///
/// # Example
///
/// ```
/// use solver_graph::assignment::{AssignmentError, assignment, verify_no_assignment};
///
/// let only_the_first = |_, column| (column == 0).then_some(1);
/// let refusal = assignment(2, 2, only_the_first);
/// assert_eq!(refusal, Err(AssignmentError::Infeasible { crowded: vec![0, 1] }));
/// verify_no_assignment(2, 2, only_the_first, &[0, 1])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify_no_assignment<C: Into<Option<i64>>>(
    rows: usize,
    columns: usize,
    mut cost: impl FnMut(usize, usize) -> C,
    crowded: &[usize],
) -> Result<(), ProofError> {
    let members: std::collections::BTreeSet<usize> = crowded.iter().copied().collect();
    require!(
        members.last().is_some_and(|&last| last < rows.min(columns)),
        "the list is out of range"
    );
    let mut allowed = |member, partner| {
        if rows <= columns { cost(member, partner) } else { cost(partner, member) }.into().is_some()
    };
    let wanted = |&partner: &usize| members.iter().any(|&member| allowed(member, partner));
    let partners = (0..rows.max(columns)).filter(wanted).count();
    require!(partners < members.len(), "these {} have {partners} partners", members.len());
    Ok(())
}

/// [`verify_min_cost_maximum_matching`] for a problem that is given as triples.
///
/// See [`sparse_assignment`](super::sparse_assignment) for an example.
///
/// # Errors
///
/// The first condition that fails. In its text, the columns are numbered on from the rows.
pub fn verify_sparse_assignment(
    rows: usize,
    columns: usize,
    triples: &[(usize, usize, i64)],
    best: &SparseAssignment,
) -> Result<(), ProofError> {
    let SparseAssignment { cost, columns: chosen, cover, potentials } = best;
    let sizes =
        [chosen.len(), cover[0].len(), potentials[0].len(), cover[1].len(), potentials[1].len()];
    require!(
        sizes == [rows, rows, rows, columns, columns],
        "the assignment is for a problem of another size"
    );
    let mut graph = UnGraph::<(), i64, usize>::with_capacity(rows + columns, triples.len());
    (0..rows + columns).for_each(|_| _ = graph.add_node(()));
    let mut cheapest: Vec<Option<(i64, EdgeIndex<usize>)>> = vec![None; rows];
    for &(row, column, cost) in triples {
        require!(row < rows && column < columns, "the pair ({row}, {column}) is out of range");
        let edge = graph.add_edge(row.into(), (rows + column).into(), cost);
        if chosen[row] == Some(column) && cheapest[row].is_none_or(|(least, _)| cost < least) {
            cheapest[row] = Some((cost, edge));
        }
    }
    let mut edges: Vec<_> = cheapest.into_iter().flatten().map(|(_, edge)| edge).collect();
    require!(
        edges.len() == chosen.iter().flatten().count(),
        "a chosen pair is not among the triples"
    );
    edges.sort_unstable();
    let cover = graph
        .node_indices()
        .zip(cover.concat())
        .filter(|&(_, is)| is)
        .map(|(node, _)| node)
        .collect();
    let matching =
        CheapestMatching::new(*cost, BipartiteMatching::new(edges, cover), potentials.concat());
    let is_row = |node: NodeIndex<usize>| node.index() < rows;
    verify_min_cost_maximum_matching(&graph, is_row, |edge| *edge.weight(), &matching)
}
