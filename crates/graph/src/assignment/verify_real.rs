//! Checks an assignment of decimal costs, by rounding them anew and checking that integer problem.

use super::types::{Objective, RealAssignment, Rounding, SparseRealAssignment};
use super::verify::verify_assignment;
use super::verify::verify_sparse_assignment;
use crate::proof::{ProofError, require};

/// Proves that `best` has its stated total, and that none is better by more than its error bound.
///
/// Calls `cost` a few times for each pair. See [`real_assignment`](super::real_assignment) for an
/// example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_real_assignment<C: Into<f64>>(
    rows: usize,
    columns: usize,
    mut cost: impl FnMut(usize, usize) -> C,
    objective: Objective,
    best: &RealAssignment,
) -> Result<(), ProofError> {
    let RealAssignment { total, columns: chosen, error_bound, rounding, proof } = best;
    let mut check = Check::new([rows, columns], objective, *rounding);
    verify_assignment(rows, columns, |row, column| check.integer(cost(row, column).into()), proof)?;
    check.covers(*error_bound, rows.min(columns))?;
    let proved = proof.columns.iter().enumerate();
    let proved = proved.map(|(row, &column)| Some((column?, cost(row, column?).into())));
    check.agrees(proved, chosen, *total)
}

/// Proves that `best` has its stated total, and that none is better by more than its error bound.
/// Unless rows and columns may stay alone, it also proves that none has more pairs.
///
/// Takes O(n + m) time. See [`sparse_real_assignment`](super::sparse_real_assignment) for an
/// example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_sparse_real_assignment<C: Copy + Into<f64>>(
    rows: usize,
    columns: usize,
    triples: &[(usize, usize, C)],
    objective: Objective,
    best: &SparseRealAssignment,
) -> Result<(), ProofError> {
    let SparseRealAssignment { total, columns: chosen, error_bound, rounding, proof } = best;
    require!(
        chosen.len() == rows && proof.columns.len() >= rows && proof.cover[1].len() >= columns,
        "the assignment is for a problem of another size"
    );
    let mut check = Check::new([rows, columns], objective, *rounding);
    let mut integers = Vec::new();
    let mut proved = vec![None; rows];
    for &(row, column, given) in triples {
        require!(row < rows && column < columns, "the pair ({row}, {column}) is out of range");
        let (given, sign): (f64, _) = (given.into(), check.sign);
        if sign * given >= check.gate {
            continue;
        }
        integers.extend(check.integer(given).map(|cost| (row, column, cost)));
        if proof.columns[row] == Some(column)
            && proved[row].is_none_or(|(_, other)| sign * given < sign * other)
        {
            proved[row] = Some((column, given));
        }
    }
    let mut size = [rows, columns];
    let mut is_any_alone = false;
    if let Some(cost) = check.integer(check.sign * f64::INFINITY) {
        let is_tall = rows > columns;
        size[usize::from(!is_tall)] += rows.min(columns);
        integers.extend((0..rows.min(columns)).map(|node| match is_tall {
            true => (rows + node, node, cost),
            false => (node, columns + node, cost),
        }));
        is_any_alone = proved.iter().flatten().count() < rows.min(columns);
    }
    verify_sparse_assignment(size[0], size[1], &integers, proof)?;
    check.covers(*error_bound, proof.columns.iter().flatten().count())?;
    require!(!is_any_alone || check.may_choose(check.gate), "staying alone is above the cap");
    check.agrees(proved.into_iter(), chosen, *total)
}

/// Rounds the costs, and notes what the rounding did to them.
struct Check {
    size: [usize; 2],
    alone: Option<f64>,
    sign: f64,
    gate: f64,
    cap: f64,
    unit: f64,
    are_sound: bool,
    uncapped_size: f64,
    /// The least and the greatest of the costs above the cap.
    capped: [f64; 2],
}

impl Check {
    fn new(size: [usize; 2], objective: Objective, Rounding { cap, exponent }: Rounding) -> Self {
        let Objective { maximise, alone } = objective;
        let sign = if maximise { -1.0 } else { 1.0 };
        Self {
            size,
            alone,
            sign,
            gate: alone.map_or(f64::INFINITY, |each| (2.0 * sign * each).clamp(f64::MIN, f64::MAX)),
            cap,
            unit: 2f64.powi(exponent),
            are_sound: true,
            uncapped_size: 0.0,
            capped: [f64::MAX, f64::MIN],
        }
    }

    /// `None` for a forbidden pair.
    #[inline]
    fn integer(&mut self, given: f64) -> Option<i64> {
        let Self { sign, gate, cap, unit, capped, .. } = *self;
        let gated = Some((sign * given).min(gate)).filter(|&gated| gated != f64::INFINITY);
        self.are_sound &= !given.is_nan()
            && gated.is_none_or(|gated| (gated.min(cap) / unit).abs() < i64::MAX as f64);
        match gated? {
            gated if gated > cap => self.capped = [capped[0].min(gated), capped[1].max(gated)],
            gated => self.uncapped_size = self.uncapped_size.max(gated.abs()),
        }
        Some((gated?.min(cap) / unit) as i64)
    }

    fn covers(&self, error_bound: f64, pairs: usize) -> Result<(), ProofError> {
        require!(self.are_sound, "a cost is not a number, or is too large for the rounding");
        let covers_rounding = error_bound >= 2.0 * pairs as f64 * self.unit;
        require!(covers_rounding, "the rounding is coarser than the error bound");
        Ok(())
    }

    /// Lowering a cost to the cap is harmless if the pair is not used. Otherwise all such costs
    /// must be one stand-in, and the cap must outweigh all the others as that does.
    fn may_choose(&self, gated: f64) -> bool {
        let pairs = self.size[0].min(self.size[1]) as f64;
        gated <= self.cap
            || self.capped[0] == self.capped[1]
                && self.cap > 2.0 * pairs * (self.uncapped_size + self.unit)
    }

    /// `proved` is each row's column in the proof, with its cost as given.
    fn agrees(
        &self,
        proved: impl Iterator<Item = Option<(usize, f64)>>,
        chosen: &[Option<usize>],
        total: f64,
    ) -> Result<(), ProofError> {
        let Self { size: [rows, columns], sign, gate, .. } = *self;
        require!(chosen.len() == rows, "the assignment is for a matrix of another size");
        let mut sum = 0.0;
        let mut alone = (rows + columns) as f64;
        for (row, (&kept, proved)) in chosen.iter().zip(proved).enumerate() {
            let worthwhile = proved.filter(|&(_, given)| sign * given < gate);
            require!(
                kept == worthwhile.map(|(column, _)| column),
                "row {row} is not paired as in the proof"
            );
            require!(
                proved.is_none_or(|(_, given)| self.may_choose((sign * given).min(gate))),
                "row {row}'s cost is above the cap"
            );
            if let Some((_, given)) = worthwhile {
                (sum, alone) = (sum + given, alone - 2.0);
            }
        }
        sum += self.alone.map_or(0.0, |each| alone * each);
        require!(sum == total, "the total is {sum}, not {total}");
        Ok(())
    }
}
