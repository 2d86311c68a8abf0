//! Estimates what each method would take on a case. Both are in nanoseconds on one machine, but only
//! their ratio matters. They are fits to sparse floors of many shapes.

use crate::case::Case;
use crate::wrong::Place;

const GRID_SETUP: u64 = 6_000;
const GRID_CELL: u64 = 110;
const GRID_TILE: u64 = 300;
/// To fill the table, reduce it and verify the result.
const PAIR: u64 = 8;
const TILE: u64 = 40;
/// So few are solved in less time than an estimate takes.
const FEW_TILES: u64 = 30;
/// A search scans this many narrow entries of the table in a nanosecond, or half as many wide.
const SCANNED_AT_ONCE: u64 = 12;
const WIDEST_NARROW_COST: u64 = 25_000_000;

/// The longest move that is worth making.
fn reach(case: &Case) -> u64 {
    let across = (case.rows() + case.columns) as u64;
    (2 * u64::from(case.flip))
        .checked_div(case.swap.into())
        .map_or(across, |reach| reach.min(across))
}

/// Whether so many wrong tiles leave the assignment method any chance.
pub fn is_worth_a_look(case: &Case, spare: u64, lacking: u64) -> bool {
    table(spare, lacking) <= grid(case, spare + lacking)
}

/// The assignment method's time over the grid's, given the wrong tiles of each colour. It can be
/// out by a factor of five.
pub fn ratio(case: &Case, wrong: &[Vec<Place>; 2]) -> f64 {
    let rarer = usize::from(wrong[1].len() < wrong[0].len());
    let [few, many] = [rarer, 1 - rarer].map(|colour| wrong[colour].len() as u64);
    let is_wide = (reach(case) + 1) * u64::from(case.swap) > WIDEST_NARROW_COST;
    let with_scans = |scans: u64| {
        let searches = scans * (many + 50) / SCANNED_AT_ONCE * if is_wide { 2 } else { 1 };
        (table(few, many) + searches) as f64 / grid(case, few + many) as f64
    };
    if with_scans(few * few / 2) < 0.4 || few <= FEW_TILES {
        return with_scans(0);
    }
    let mut tiles: Vec<(u64, bool)> = Vec::with_capacity((few + many) as usize);
    for (colour, places) in wrong.iter().enumerate() {
        tiles.extend(places.iter().map(|&place| (z_order(place), colour == rarer)));
    }
    tiles.sort_unstable();
    // Even in a well-mixed floor the last tiles go far, unless there are some to spare.
    let last_tiles = 2 * few * few / (few.isqrt() + many - few);
    with_scans(scans(tiles, reach(case)) + last_tiles)
}

fn table(rows: u64, columns: u64) -> u64 {
    rows * columns * PAIR + (rows + columns) * TILE
}

fn grid(case: &Case, wrong_tiles: u64) -> u64 {
    GRID_SETUP + case.floor.len() as u64 * GRID_CELL + wrong_tiles * GRID_TILE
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

/// About how many rows of the table the searches will scan. A rare tile that first finds a partner in
/// some square is taken to look at half of the pairs in that square.
fn scans(tiles: Vec<(u64, bool)>, reach: u64) -> u64 {
    struct Square {
        key: u64,
        counts: [u64; 2],
    }
    let pairs = |counts: [u64; 2]| counts[0].min(counts[1]);
    let alone = |(key, is_rare): (u64, bool)| Square {
        key,
        counts: [u64::from(is_rare), u64::from(!is_rare)],
    };
    let (mut squares, mut scans): (Vec<Square>, u64) = (tiles.into_iter().map(alone).collect(), 0);
    for _ in 0..=reach.max(1).ilog2() {
        let merge = |quarters: &[Square]| {
            let counts =
                [0, 1].map(|kind| quarters.iter().map(|quarter| quarter.counts[kind]).sum());
            let earlier: u64 = quarters.iter().map(|quarter| pairs(quarter.counts)).sum();
            scans += (pairs(counts) - earlier) * pairs(counts) / 2;
            Square { key: quarters[0].key >> 2, counts }
        };
        squares = squares.chunk_by(|a, b| a.key >> 2 == b.key >> 2).map(merge).collect();
    }
    scans
}
