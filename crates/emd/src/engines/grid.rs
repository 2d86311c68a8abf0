//! Steps on a flat grid of square cells with no walls, by `solver-graph`'s grid engine.

use solver_graph::grid::{GridError, Prices, mass_transport, verify_mass_transport};

use super::types::{CellFlow, Cells};
use crate::error::Error;
use crate::model::Array;

/// The engine pads a grid to whole blocks, which at most doubles a thin one.
pub fn bytes(grid: &Array) -> u64 {
    let [rows, columns] = grid.size();
    52 * ((rows + 8) * (columns + 8)).min(2 * rows * columns) as u64
}

/// With no price, a step costs 1.
pub fn solve(cells: &Cells) -> Result<CellFlow, Error> {
    let Cells { grid, settings, surplus, steps, price, .. } = cells;
    let columns = grid.size()[1];
    let prices = price.map(|price| Prices::wide(steps[0], price));
    let report = |coarse, left| {
        settings.say(format_args!(
            "{left} places to balance, on a grid of {coarse} of the {} cells",
            surplus.len()
        ))
    };
    let best = mass_transport(surplus, columns, prices, report).map_err(|error| match error {
        GridError::Cancelled => Error::Interrupted,
        other => Error::fault(other),
    })?;
    verify_mass_transport(surplus, columns, prices, &best).map_err(Error::fault)?;

    let unmatched = price.filter(|&price| price > 0).map_or(0, |price| {
        let length: u128 =
            best.right.iter().chain(&best.down).map(|flow| u128::from(flow.unsigned_abs())).sum();
        (best.cost - u128::from(steps[0]) * length) / u128::from(price)
    });
    let along = [best.right, best.down].into_iter().take(steps.len()).collect();
    let floor =
        price.map_or_else(|| best.potentials.iter().copied().fold(i64::MAX, i64::min), |_| 0);
    let potentials = best.potentials.into_iter().map(|own| (own - floor) as f64).collect();
    Ok(CellFlow { along, unmatched, potentials })
}
