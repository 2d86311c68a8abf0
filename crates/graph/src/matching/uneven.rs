//! The cheapest matching that uses every row, where there are more columns.
//!
//! No column's potential is positive, and those of the free columns are 0.

use super::adjacency::{Adjacency, Edge};
use super::auction::{self, Matched};
use super::hungarian::{self, SparseCosts, Stop};
use crate::control::Cancelled;

/// The auction's time grows with the bits of the costs. For this many of them, the Hungarian method
/// may first read each edge once. It is two to ten times as fast where a tenth of the columns are
/// spare or edges join near points, but on a nearly square random graph it is slower.
const BITS_PER_READ: u32 = 2;

/// There must be such a matching, and `spread` must bound the range of the costs together with 0.
pub fn solve(size: [usize; 2], edges: &[Edge], spread: u64) -> Result<Matched, Cancelled> {
    let reads = (u64::BITS - spread.leading_zeros()).div_ceil(BITS_PER_READ);
    let budget = edges.len().saturating_mul(reads as usize);
    if spread <= hungarian::LARGEST_COST
        && let Some(matched) = by_paths(size, edges, budget)?
    {
        return Ok(matched);
    }
    by_mirror(size, edges, spread)
}

fn by_paths(size: [usize; 2], edges: &[Edge], budget: usize) -> Result<Option<Matched>, Cancelled> {
    let graph = Adjacency::new(size, edges);
    let mut list = SparseCosts::new();
    let of_row = |row| graph.edges[graph.entries(row)].iter().map(|&id| (id, edges[id as usize]));
    list.pairs.reserve(edges.len());
    for row in 0..size[0] as u32 {
        list.pairs.extend(of_row(row).map(|(_, edge)| (edge.column, edge.cost)));
        list.end_row();
    }
    let best = match hungarian::solve(&list, vec![0; size[1]], None, &[], budget) {
        Ok(best) => best,
        Err(Stop::Cancelled) => return Err(Cancelled),
        Err(Stop::OverBudget | Stop::Overflow | Stop::Unplaceable) => return Ok(None),
    };
    let chosen = (0..).zip(best.columns).filter_map(|(row, column)| {
        let parallel = of_row(row).filter(|(_, edge)| Some(edge.column as usize) == column);
        parallel.min_by_key(|(_, edge)| edge.cost).map(|(id, _)| id)
    });
    Ok(Some((chosen.collect(), best.duals)))
}

/// Joins the graph to its mirror image, where each column may match its own image at no cost. Both
/// halves of a cheapest perfect matching are then optimal.
fn by_mirror(
    [rows, columns]: [usize; 2],
    edges: &[Edge],
    spread: u64,
) -> Result<Matched, Cancelled> {
    // A column's image is a row after the real ones, and a row's is a column after the real ones.
    let images = edges.iter().map(|&Edge { row, column, cost }| Edge {
        row: rows as u32 + column,
        column: columns as u32 + row,
        cost,
    });
    let spare =
        (0..columns as u32).map(|column| Edge { row: rows as u32 + column, column, cost: 0 });
    let doubled: Vec<Edge> = edges.iter().copied().chain(images).chain(spare).collect();
    let (mut chosen, [left, right]) =
        auction::solve(&Adjacency::new([rows + columns; 2], &doubled), &doubled, spread)?;
    chosen.truncate(rows);
    // A node's potential and its image's sum to twice a right one. Rounding the sides opposite ways
    // keeps every sum that was even.
    let of_rows = (0..rows).map(|row| (left[row] + right[columns + row]) >> 1);
    let of_columns = (0..columns).map(|column| (right[column] + left[rows + column] + 1) >> 1);
    Ok((chosen, [of_rows.collect(), of_columns.collect()]))
}
