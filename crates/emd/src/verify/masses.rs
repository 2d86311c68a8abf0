//! Checks that the moves carry the masses that were given.

use crate::error::{Error, ensure};
use crate::model::Array;
use crate::number::{Sum, real};
use crate::plan::Moves;
use crate::settings::Settings;

/// The share of the mass by which the rounding of doubles may make the moves differ from the points.
pub const ROUNDING: f64 = 64.0 * f64::EPSILON;

/// Each point's transfers and what is left of it must make up its mass. Returns the larger side's
/// total, as an amount and as the mass that the distance counts.
pub fn ensure_carried(
    masses: [&Array; 2],
    settings: Settings,
    moves: &Moves,
) -> Result<[f64; 2], Error> {
    let counts = masses.map(Array::cells);
    ensure(moves.unmatched.each_ref().map(Vec::len) == counts, "the moves do not fit the points")?;
    let mut carried = moves.unmatched.clone();
    ensure(
        carried.iter().flatten().all(|&left| left >= 0),
        "the moves carry more than a point's mass",
    )?;
    ensure(
        settings.price.is_some() || carried.iter().flatten().all(|&left| left == 0),
        "the moves leave mass behind",
    )?;
    for &(ends, amount) in &moves.transfers {
        ensure(
            amount > 0 && (0..2).all(|side| (ends[side] as usize) < counts[side]),
            "a move is impossible",
        )?;
        (0..2).for_each(|side| carried[side][ends[side] as usize] += amount);
    }
    let total = real(carried.iter().map(|side| side.iter().sum()).fold(1, i128::max));

    let mut peaks = masses.map(|side| side.peak().max(f64::from_bits(1)));
    if settings.keep_mass {
        peaks = [peaks[0].max(peaks[1]); 2];
    }
    let shares =
        |side: usize| (0..counts[side]).map(move |point| masses[side].real(point) / peaks[side]);
    let mut sums = [0, 1].map(|side| shares(side).sum::<Sum>().total().max(f64::MIN_POSITIVE));
    let larger = sums[0].max(sums[1]);
    if settings.keep_mass && settings.price.is_some() {
        sums = [larger; 2];
    } else if settings.keep_mass {
        ensure((sums[0] - sums[1]).abs() <= 1.001e-6 * larger, "the totals differ")?;
    }
    let misfit = |side: usize| {
        let ratio = sums[side] / total;
        shares(side)
            .zip(&carried[side])
            .map(|(share, &amount)| (real(amount) * ratio - share).abs())
            .sum::<f64>()
            / sums[side]
    };
    ensure(misfit(0) + misfit(1) <= ROUNDING, "the moves do not carry the points' masses")?;
    Ok([total, if settings.keep_mass { larger * peaks[0] } else { 1.0 }])
}
