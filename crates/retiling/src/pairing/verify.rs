//! Checks a pairing against its potentials, pair by pair.
//!
//! Any plan may as well pair every source, at the lesser of the moves and two flips. If no pair
//! costs less than its difference in potential, and no sink is below 0, the sum of the differences
//! bounds it.

use multiversion::multiversion;
use solver_judge::Error;

use super::types::Pairing;
use crate::case::Case;
use crate::wrong::Place;

/// Returns the cost, which is the least there is.
pub fn verify(
    case: &Case,
    [sources, sinks]: [&[Place]; 2],
    pairing: &Pairing,
) -> Result<u64, Error> {
    let ensure = |holds: bool, fault: &str| holds.then_some(()).ok_or_else(|| Error::fault(fault));
    let Pairing { mates, potentials: [high, low] } = pairing;
    let flip = i64::from(case.flip);
    let swap = i64::from(case.swap);
    let lengths = [mates.len(), high.len(), low.len()];
    ensure(lengths == [sources.len(), sources.len(), sinks.len()], "a pairing has the wrong size")?;
    let is_in_range = |potential| (0..=2 * flip).contains(potential);
    ensure(high.iter().chain(low).all(is_in_range), "a tile's height is out of range")?;

    let [rows, columns]: [Vec<i64>; 2] =
        [0, 1].map(|axis| sinks.iter().map(|sink| swap * i64::from(sink[axis])).collect());
    let mut is_taken = vec![false; sinks.len()];
    let mut cost = 0;
    for ((source, &mate), &potential) in sources.iter().zip(mates).zip(high) {
        let [row, column] = source.map(|at| swap * i64::from(at));
        let is_level = is_within_slope([row, column, potential], [&rows, &columns, low]);
        ensure(is_level, "two tiles differ in height by more than the moves between them")?;
        cost += match mate.map(|mate| mate as usize) {
            Some(mate) => {
                ensure(is_taken.get(mate) == Some(&false), "a tile's mate is not free")?;
                is_taken[mate] = true;
                i128::from((rows[mate] - row).abs() + (columns[mate] - column).abs())
            }
            None => i128::from(2 * flip),
        };
    }
    let total = |potentials: &[i64]| {
        potentials.iter().map(|&potential| i128::from(potential)).sum::<i128>()
    };
    ensure(cost == total(high) - total(low), "the pairs cost more than their heights prove")?;
    Ok(cost as u64 + (sinks.len() - sources.len()) as u64 * u64::from(case.flip))
}

#[multiversion(targets("x86_64+avx2"))]
fn is_within_slope(source: [i64; 3], sinks: [&[i64]; 3]) -> bool {
    let ([row, column, potential], [rows, columns, potentials]) = (source, sinks);
    let slacks =
        rows.iter().zip(columns).zip(potentials).map(|((to_row, to_column), to_potential)| {
            (to_row - row).abs() + (to_column - column).abs() + to_potential - potential
        });
    // One negative slack sets the sign bit.
    slacks.fold(0, |signs, slack| signs | slack) >= 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_spoiled_pairing_is_refused() {
        let case = Case { columns: 20, flip: 5, swap: 2, floor: Vec::new(), target: Vec::new() };
        let tiles: [&[Place]; 2] = [&[[0, 0], [0, 3], [0, 19]], &[[0, 2], [0, 4], [0, 7], [0, 9]]];
        let check = |mates: &[Option<u32>], high: [i64; 3], low: [i64; 4]| {
            let pairing = Pairing { mates: mates.to_vec(), potentials: [high.into(), low.into()] };
            verify(&case, tiles, &pairing).map_err(|error| error.to_string())
        };
        // Moves of two steps and one, and three flips.
        let best = [Some(0), Some(1), None];
        assert_eq!(check(&best, [4, 2, 10], [0; 4]), Ok(21));
        for (mates, high, low, fault) in [
            (&best[..2], [4, 2, 10], [0; 4], "wrong size"),
            (&best, [4, 1, 11], [0; 4], "out of range"),
            (&best, [3, 1, 10], [-1, -1, 0, 0], "out of range"),
            (&best, [5, 1, 10], [0; 4], "differ in height"),
            (&[Some(0), Some(0), None], [4, 2, 10], [0; 4], "not free"),
            (&[Some(0), Some(4), None], [4, 2, 10], [0; 4], "not free"),
            (&[Some(1), Some(0), None], [4, 2, 10], [0; 4], "cost more"),
            (&best, [4, 2, 10], [0, 0, 1, 0], "cost more"),
        ] {
            assert!(check(mates, high, low).unwrap_err().contains(fault), "{fault}");
        }
    }
}
