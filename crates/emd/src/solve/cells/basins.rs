//! Basins: the sets of open cells that mass cannot leave.

use std::cmp::Reverse;

use crate::error::{Error, refusal};
use crate::model::{Image, Walls};
use crate::solve::amounts::{Amounts, LOOSE, STRICT};
use crate::solve::costs::Price;

/// The cells of each, in an order that a walk can follow in under three steps for each cell.
pub fn find(grid: &Image, walls: Option<&Walls>) -> Vec<Vec<u32>> {
    let Some(walls) = walls else { return vec![(0..grid.cells() as u32).collect()] };
    let mut is_taken = Vec::from_iter((0..grid.cells()).map(|cell| walls.blocks(cell)));
    let mut basins = Vec::new();
    for first in 0..grid.cells() {
        if is_taken[first] {
            continue;
        }
        let mut basin = Vec::new();
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[cell], true) {
                basin.push(cell as u32);
                waiting.extend(
                    grid.neighbours(cell).map(|(next, _)| next).filter(|&next| !is_taken[next]),
                );
            }
        }
        basins.push(basin);
    }
    basins
}

/// Scales away any difference within a basin that comes from rounding, and returns those that remain.
pub fn balance(
    amounts: &mut Amounts,
    basins: &[Vec<u32>],
    images: [&Image; 2],
    price: Price,
    keep_mass: bool,
) -> Result<Vec<i128>, Error> {
    let excess = |amounts: &Amounts, basin: &[u32]| {
        amounts.totals_of([basin; 2]).into_iter().reduce(|has, needs| has - needs)
    };
    let mut excesses = Vec::from_iter(basins.iter().filter_map(|basin| excess(amounts, basin)));
    if price.passes_every_move() && excesses.iter().any(|&excess| excess != 0) {
        let agreement = if price.real.is_some() { STRICT } else { LOOSE };
        // The tail of a smooth map may reach a lake with less than the rounding of the rest.
        let faint =
            basins.iter().map(|basin| amounts.allowance([basin; 2], STRICT)).sum::<f64>() / 32.0;
        for (basin, excess) in basins.iter().zip(&mut excesses) {
            if *excess != 0
                && excess.abs() as f64 <= amounts.allowance([basin; 2], agreement) + faint
            {
                amounts.even_out([basin; 2]);
                *excess = 0;
            }
        }
    }
    if price.real.is_some() || excesses.iter().all(|&excess| excess == 0) {
        return Ok(excesses);
    }
    let [fullest, emptiest] = [1, -1].map(|sign| {
        let basin = &basins
            [(0..basins.len()).min_by_key(|&basin| Reverse(sign * excesses[basin])).unwrap_or(0)];
        let [has, needs] = amounts.totals_of([basin; 2]).map(|total| amounts.shown(total));
        format!("the one with {} holds {has} and {needs}", images[0].describe(basin[0] as usize))
    });
    let [from, to] = images.map(|image| image.name().escape_debug());
    let scaled = if keep_mass { "" } else { ", each scaled to a total of 1" };
    let cause = format!(
        "the walls part basins whose masses differ in {from} and {to}{scaled}: {fullest}, and {emptiest}"
    );
    Err(refusal(cause).or_a_price())
}
