//! Finds by how much any pair's potentials add up to more than its entry in a table of costs.

use multiversion::multiversion;
use solver_graph::Control;

use super::slack::{Violations, rounded_up, slack};
use crate::error::Error;
use crate::model::CostTable;
use crate::number::Sum;

/// The greatest `(u[i] + v[j] - cost(i, j)) / (max(cost(i, j), 0) + mean)`, or a little more. A point
/// that has no potential has no part in the proof.
pub fn worst_violation(
    table: &CostTable,
    potentials: &[Vec<Sum>; 2],
    mean: f64,
) -> Result<Violations, Error> {
    let control = &Control::current();
    let [u, v] = [0, 1].map(|side| {
        Vec::from_iter(table.members[side].iter().map(|&point| potentials[side][point as usize]))
    });
    let above = Vec::from_iter(v.iter().map(rounded_up));
    let check = |rows| {
        let mut found = Violations::default();
        table.visit(rows, control, |row, costs| {
            let own = rounded_up(&u[row]);
            for ((costs, above), v) in costs.chunks(RUN).zip(above.chunks(RUN)).zip(v.chunks(RUN)) {
                let (has_suspect, has_negative) = screen(costs, above, own);
                if has_negative {
                    found.lowest_cost = costs.iter().copied().fold(found.lowest_cost, f64::min);
                }
                for ((&cost, above), &v) in
                    costs.iter().zip(above).zip(v).take_while(|_| has_suspect)
                {
                    if own + above >= cost {
                        let excess = -slack(cost, u[row], v);
                        found.worst = found.worst.max(excess / (cost.max(0.0) + mean));
                        found.largest = found.largest.max(excess);
                    }
                }
            }
        })?;
        Ok(found)
    };
    let worse = |a: Violations, b: Violations| Violations {
        worst: a.worst.max(b.worst),
        largest: a.largest.max(b.largest),
        lowest_cost: a.lowest_cost.min(b.lowest_cost),
    };
    Ok(table.in_shares(control, check)?.into_iter().fold(Violations::default(), worse))
}

/// Whether every cost that is not infinite is a whole number.
pub fn is_whole(table: &CostTable) -> Result<bool, Error> {
    let mut all = true;
    table.visit(0..table.size()[0], &Control::current(), |_, costs| {
        all = all && costs.iter().all(|cost| cost.trunc() == *cost)
    })?;
    Ok(all)
}

/// So many pairs are screened at once.
const RUN: usize = 64;

/// Whether any pair's potentials reach its cost, and whether any cost is negative.
#[multiversion(targets("x86_64+avx2"))]
fn screen(costs: &[f64], others: &[f64], own: f64) -> (bool, bool) {
    costs.iter().zip(others).fold((false, false), |(suspect, negative), (&cost, other)| {
        (suspect | (own + other >= cost), negative | (cost < 0.0))
    })
}
