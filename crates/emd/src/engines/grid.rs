//! Steps on a flat grid, by `solver-graph`'s grid engines.

use solver_graph::grid::{
    GridError, Prices, Terrain, Transport, mass_transport, terrain_transport,
    verify_mass_transport, verify_terrain_transport,
};
use solver_support::ensure_memory;

use super::network;
use super::types::{CellFlow, Cells};
use crate::error::Error;
use crate::model::Array;

/// The engine for a plain grid pads it to whole blocks, which at most doubles a thin one.
pub fn plain_bytes(grid: &Array, has_price: bool) -> u64 {
    let [rows, columns] = grid.size();
    let each = if has_price { 80 } else { 52 };
    each * ((rows + 8) * (columns + 8)).min(2 * rows * columns) as u64
}

pub fn terrain_bytes(grid: &Array) -> u64 {
    260 * grid.cells() as u64
}

/// On square cells with no walls. With no price, a step costs 1.
pub fn solve_plain(cells: &Cells) -> Result<CellFlow, Error> {
    let Cells { grid, surplus, steps, price, .. } = cells;
    let columns = grid.size()[1];
    let prices = price.map(|price| Prices::wide(steps[0], price));
    let mut best = mass_transport(surplus, columns, prices, progress(cells)).map_err(stopped)?;
    verify_mass_transport(surplus, columns, prices, &best).map_err(Error::fault)?;

    let unmatched = price.filter(|&price| price > 0).map_or(0, |price| {
        let length: u128 =
            best.right.iter().chain(&best.down).map(|flow| u128::from(flow.unsigned_abs())).sum();
        (best.cost - u128::from(steps[0]) * length) / u128::from(price)
    });
    if price.is_none() {
        let lowest = best.potentials.iter().copied().fold(i64::MAX, i64::min);
        best.potentials.iter_mut().for_each(|own| *own -= lowest);
    }
    Ok(cell_flow(best, steps.len(), unmatched))
}

/// Round walls and over oblong cells, with no price.
pub fn solve_terrain(cells: &Cells) -> Result<CellFlow, Error> {
    let Cells { grid, settings, surplus, steps, .. } = cells;
    let walls = Vec::from_iter((0..surplus.len()).map(|cell| settings.blocks(cell)));
    let terrain =
        Terrain::new(grid.size()[1]).walls(&walls).steps(steps[steps.len() - 1], steps[0]);
    let best = match terrain_transport(surplus, terrain, progress(cells)) {
        // The general solver has 128 bits.
        Err(GridError::Overflow) => {
            ensure_memory(network::bytes(grid))?;
            return network::solve(cells);
        }
        best => best.map_err(stopped)?,
    };
    verify_terrain_transport(surplus, terrain, &best).map_err(Error::fault)?;
    Ok(cell_flow(best, steps.len(), 0))
}

fn progress(Cells { settings, surplus, .. }: &Cells) -> impl FnMut(usize, usize) {
    move |coarse, left| {
        let cells = surplus.len();
        settings.say(format_args!("{left} places to balance, on {coarse} of the {cells} cells"))
    }
}

fn stopped(error: GridError) -> Error {
    if error == GridError::Cancelled { Error::Interrupted } else { Error::fault(error) }
}

fn cell_flow(best: Transport<i64>, axes: usize, unmatched: u128) -> CellFlow {
    let along = [best.right, best.down].into_iter().take(axes).collect();
    let potentials = best.potentials.into_iter().map(|own| own as f64).collect();
    CellFlow { along, unmatched, potentials }
}
