//! Solves a matrix of 56-bit costs at nearly the speed of 32-bit ones, by listing the few pairs
//! that can matter for the [`hungarian`] method. That is two to four times as fast as a 64-bit
//! table, and thirty times where most pairs cost one huge stand-in for "forbidden".
//!
//! Where a gate or forbidden pairs leave few, it lists all those. Otherwise the leading bits are
//! solved first. Their duals are feasible, and their total falls short of their assignment's by
//! some *gap*. Every rise of a dual adds to that total, so a pair with more slack than the gap
//! never becomes tight.

use multiversion::multiversion;

use super::dense;
use super::table::Table;
use super::types::{Assignment, AssignmentError};
use crate::matching::hungarian::{self, Solution, SparseCosts, Stop};

/// The bits of a coarse cost, and the most that a 32-bit table takes.
const COARSE_BITS: u32 = 24;
const BARRIER: f64 = 25_000_000.0;
/// Adding this leaves the nearest integer in a double's low bits, which vectorises as `as` does
/// not.
const TO_LOW_BITS: f64 = (3u64 << 51) as f64;
/// With at most this many pairs a row, no coarse solution is needed.
const FEW_PER_ROW: usize = 24;
/// With more than one pair in this many on the list, the whole table is quicker.
const LEAST_THINNING: usize = 4;

/// How decimal costs become integers.
#[derive(Clone, Copy)]
pub struct Quantization {
    pub cap: f64,
    pub scale: f64,
    pub any_forbidden: bool,
    /// The size of the costs that are likely to be chosen.
    pub likely: f64,
}

impl Quantization {
    /// Within ±2⁵⁶.
    #[inline]
    pub fn integer(self, cost: f64) -> Option<i64> {
        (cost < f64::INFINITY || !self.any_forbidden)
            .then(|| (cost.min(self.cap) * self.scale) as i64)
    }

    /// No pair is listed from this cost up: it is forbidden, or on the plateau.
    fn top(self) -> f64 {
        if self.any_forbidden { f64::INFINITY } else { self.cap }
    }
}

/// The optimum for the integer costs, with no more rows than columns. `None` if too many pairs are
/// nearly tied, or if the top costs are hard to avoid.
pub fn solve(
    [rows, columns]: [usize; 2],
    mut cost: impl FnMut(usize, usize) -> f64,
    quantization: Quantization,
) -> Result<Option<Assignment>, AssignmentError> {
    let start = match list_all([rows, columns], &mut cost, quantization) {
        Some(list) => Some((list, vec![0; columns], Vec::new())),
        None => list_nearly_tight([rows, columns], &mut cost, quantization)?,
    };
    let Some((list, column_duals, hints)) = start else { return Ok(None) };
    let plateau = quantization.integer(quantization.top());
    match hungarian::solve(&list, column_duals, plateau, &hints, usize::MAX) {
        Ok(Solution { columns, duals: [row_duals, column_duals] }) => {
            let cost = row_duals.iter().chain(&column_duals).sum();
            Ok(Some(Assignment { cost, columns, row_duals, column_duals }))
        }
        Err(Stop::Cancelled) => Err(AssignmentError::Cancelled),
        Err(Stop::Unplaceable | Stop::Overflow | Stop::OverBudget) => Ok(None),
    }
}

/// Every pair below the top, unless it soon finds too many.
fn list_all(
    [rows, columns]: [usize; 2],
    cost: &mut impl FnMut(usize, usize) -> f64,
    quantization: Quantization,
) -> Option<SparseCosts> {
    let mut list = SparseCosts::new();
    let mut found = Vec::new();
    let top = quantization.top();
    for row in 0..rows {
        find_columns(columns, |column| cost(row, column) < top, &mut found);
        add_row(&mut list, &found, |column| quantization.integer(cost(row, column)));
        if is_too_long(&list, row, FEW_PER_ROW) {
            return None;
        }
    }
    Some(list)
}

/// The list, the columns' duals, and each row's column in the coarse solution.
type Start = (SparseCosts, Vec<i64>, Vec<Option<usize>>);

fn list_nearly_tight(
    [rows, columns]: [usize; 2],
    cost: &mut impl FnMut(usize, usize) -> f64,
    quantization: Quantization,
) -> Result<Option<Start>, AssignmentError> {
    let unit = ((quantization.likely * quantization.scale) as u64 >> COARSE_BITS)
        .saturating_add(1)
        .next_power_of_two() as i64;
    let top = quantization.top();
    let scale = quantization.scale;
    let shrink = 1.0 / unit as f64;
    let rounded = |cost: f64| (cost + TO_LOW_BITS).to_bits() as i32;
    // Lowering a cost keeps the duals feasible. The top costs get a value of their own.
    let highest = (quantization.cap * scale * shrink).min(BARRIER);
    let at_top = rounded(highest) + 1;
    let mut coarse_cost = |row, column| {
        let cost = cost(row, column);
        let lower = |cost| if cost < highest { cost } else { highest };
        Some(i64::from(rounded(lower(cost * scale * shrink)) + i32::from(cost >= top)))
    };
    let Ok(table) = Table::<i32>::new(rows, columns, &mut coarse_cost) else { return Ok(None) };
    let coarse = dense::solve(&table)?;

    let shift = coarse.column_duals.iter().copied().max().unwrap_or(0);
    let column_duals: Vec<i32> =
        coarse.column_duals.iter().map(|dual| (dual - shift) as i32).collect();
    let unit = i128::from(unit);
    let plateau = quantization.integer(top).map_or(i128::MAX, i128::from);
    let mut gap = -column_duals.iter().map(|&dual| i128::from(dual) * unit).sum::<i128>();
    for (row, (&column, dual)) in coarse.columns.iter().flatten().zip(&coarse.row_duals).enumerate()
    {
        let Some(paid) = quantization.integer(cost(row, column)) else { return Ok(None) };
        // No integer cost is more than half a unit and 1 below its coarse one, except on the
        // plateau.
        gap += i128::from(paid) - plateau.min((dual + shift) * unit - unit / 2 - 1);
    }
    // Rounding explains no more than this.
    if gap > 4 * rows as i128 * unit {
        return Ok(None);
    }
    let mut list = SparseCosts::new();
    let mut found = Vec::new();
    for (row, dual) in coarse.row_duals.iter().enumerate() {
        let limit = (dual + shift + gap / unit).min(i32::MAX.into()) as i32;
        let costs = &table.row(row)[..columns];
        let duals = &column_duals[..columns];
        find_columns(
            columns,
            |column| (costs[column] - duals[column] <= limit) & (costs[column] != at_top),
            &mut found,
        );
        add_row(&mut list, &found, |column| quantization.integer(cost(row, column)));
        if is_too_long(&list, row, FEW_PER_ROW.max(columns / LEAST_THINNING)) {
            return Ok(None);
        }
    }
    let column_duals = column_duals.into_iter().map(|dual| i64::from(dual) * unit as i64).collect();
    Ok(Some((list, column_duals, coarse.columns)))
}

/// The first rows may have more than their share.
fn is_too_long(list: &SparseCosts, row: usize, most_per_row: usize) -> bool {
    list.pairs.len() > most_per_row.saturating_mul(row + FEW_PER_ROW).min(u32::MAX as usize)
}

fn add_row(list: &mut SparseCosts, columns: &[u32], mut cost: impl FnMut(usize) -> Option<i64>) {
    list.pairs.extend(columns.iter().filter_map(|&column| Some((column, cost(column as usize)?))));
    list.end_row();
}

#[multiversion(targets("x86_64+avx2+bmi1"))]
fn find_columns<F: FnMut(usize) -> bool>(columns: usize, mut is_wanted: F, found: &mut Vec<u32>) {
    const RUN: usize = 256;
    let mut marks = [0; RUN];
    found.clear();
    for start in (0..columns).step_by(RUN) {
        // The marking has no branch, and eight marks are then passed over at once.
        marks.fill(0);
        marks
            .iter_mut()
            .zip(start..columns)
            .for_each(|(mark, column)| *mark = u8::from(is_wanted(column)));
        for (first, &eight) in (start as u32..).step_by(8).zip(marks.as_chunks().0) {
            let mut eight = u64::from_le_bytes(eight);
            while eight != 0 {
                found.push(first + eight.trailing_zeros() / 8);
                eight &= eight - 1;
            }
        }
    }
}
