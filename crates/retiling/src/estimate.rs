//! Estimates what each method would take on a case. Both are in nanoseconds on one machine, but only
//! their ratio matters. They are fits to sparse floors of many shapes.
//!
//! Both depend on how far the tiles have to go, which a quarter of them shows in a tenth of the time.

use std::borrow::Cow;

use crate::case::Case;
use crate::pairing::{self, Work};
use crate::wrong::Place;

/// From this ratio on, the grid is surely the faster.
pub const HOPELESS: f64 = 2.0;
const THINNING: usize = 4;
/// So few sources are paired in less time than a trial takes.
const FEW_SOURCES: usize = 48;

/// Whether so many wrong tiles leave the assignment method any chance.
pub fn is_worth_a_look(case: &Case, spare: u64, lacking: u64) -> bool {
    let sizes = [spare.min(lacking), spare.max(lacking)].map(|tiles| tiles as f64);
    extrapolate(case, sizes, Work::default()) < HOPELESS
}

/// The assignment method's time over the grid's, or at least [`HOPELESS`] if it is more. It can be
/// out by a factor of two or three.
pub fn ratio(case: &Case, tiles: [&[Place]; 2]) -> f64 {
    let sizes = tiles.map(|tiles| tiles.len() as f64);
    let mut ratio = extrapolate(case, sizes, Work::default());
    if tiles[0].len() > FEW_SOURCES {
        let [sources, sinks] = tiles.map(|places| thin(places, tiles[0].len()));
        pairing::cheapest(case, [&sources, &sinks], |work| {
            ratio = extrapolate(case, sizes, work);
            ratio < HOPELESS
        });
    }
    ratio
}

/// The ratio, from the work of the trial so far.
fn extrapolate(case: &Case, [sources, sinks]: [f64; 2], trial: Work) -> f64 {
    let [trial_sources, trial_sinks] = [sources, sinks].map(|tiles| tiles / THINNING as f64);
    let scans = trial_sources.max(trial.scans as f64);
    // The same on every machine, as the moves that are printed depend on it.
    let crowding = libm::log2((scans / trial_sources).max(1.0));
    let set_up = 18.0 * libm::log2(16.0 + sources) * trial_sinks;
    let trial = set_up + scans * (90.0 + 0.012 * trial_sinks) + 15.0 * trial.blocks as f64;
    let (search, check) = (trial * (5.0 + 2.9 * crowding), 0.25 * sources * sinks);
    let cells = case.floor.len() as f64 * (40.0 + 11.0 * crowding);
    (search + check) / (3000.0 + cells + 600.0 * sources)
}

/// Takes tiles at equal gaps along a curve that fills the floor, so that each region keeps its share.
/// With plenty to spare, reading order will do.
fn thin(tiles: &[Place], sources: usize) -> Vec<Place> {
    let mut tiles = Cow::from(tiles);
    if tiles.len() < THINNING * sources {
        tiles.to_mut().sort_by_cached_key(|&place| z_order(place));
    }
    tiles.iter().copied().step_by(THINNING).collect()
}

/// Sorted by this, the tiles of every aligned square of side 2ᵏ lie together.
fn z_order([row, column]: Place) -> u64 {
    let spread = |value: u32| {
        // Halves move apart, then quarters, and so on down to single bits.
        [16, 8, 4, 2, 1].into_iter().fold(u64::from(value), |bits, gap| {
            (bits | bits << gap) & (u64::MAX / ((1 << gap) + 1))
        })
    };
    spread(row) << 1 | spread(column)
}
