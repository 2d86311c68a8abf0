//! The families of `gen`.

use solver_judge::Error;
use solver_judge::random::{Random, RngExt, SliceRandom, blobs, noise};

use crate::case::{CONTEST_CASES, CONTEST_PRICE};
use crate::case::{Case, MOST_CELLS};

pub fn cases(family: &str, side: usize, random: &mut Random) -> Result<Vec<Case>, Error> {
    if side as u64 > MOST_CELLS.isqrt() {
        return Err(Error::Usage(format!("floors go up to --size {}", MOST_CELLS.isqrt())));
    }
    if family != "mixed" {
        return Ok(vec![of_family(family, side, random)]);
    }
    let most_cases = match side {
        ..=10 if random.random_ratio(1, 16) => CONTEST_CASES,
        ..=100 => side.min(4),
        _ => 1,
    };
    Ok((0..random.random_range(1..=most_cases)).map(|_| mixed(side, random)).collect())
}

fn of_family(family: &str, side: usize, random: &mut Random) -> Case {
    let cells = side * side;
    let floor = match family {
        "blobs" | "drift" => blobs(random, side, 0.5, 4.0),
        "gather" => noise(random, cells, 0.55),
        "sparse-sloped" => sloped(side, random, |column| column),
        _ => noise(random, cells, 0.5),
    };
    let target = match family {
        "blobs" => blobs(random, side, 0.48, 4.0),
        "drift" => {
            let mut moved = floor.clone();
            moved.rotate_right(side / 40 * side);
            moved.chunks_mut(side).for_each(|row| row.rotate_right(side / 25));
            speckled(&moved, 0.02, random)
        }
        "gather" => {
            let middle = side * 15 / 100..side - side * 15 / 100;
            (0..cells)
                .map(|cell| middle.contains(&(cell / side)) && middle.contains(&(cell % side)))
                .collect()
        }
        "sparse-sloped" => sloped(side, random, |column| side - 1 - column),
        "sparse" => speckled(&floor, 0.002, random),
        _ => noise(random, cells, 0.5),
    };
    let (flip, swap) = match family {
        "noise-near" => (37, 5),
        "drift" => (3 * side as u32 / 10 + 1, 3),
        _ => (CONTEST_PRICE, 1),
    };
    Case { columns: side, flip, swap, floor, target }
}

/// About two tiles for each row, the likelier the greater their column's `rank`.
fn sloped(side: usize, random: &mut Random, rank: impl Fn(usize) -> usize) -> Vec<bool> {
    let chance = |column| (3.8 * (rank(column) as f64 + 0.5) / (side * side) as f64).min(1.0);
    (0..side * side).map(|cell| random.random_bool(chance(cell % side))).collect()
}

fn speckled(tiles: &[bool], chance: f64, random: &mut Random) -> Vec<bool> {
    tiles.iter().map(|&tile| tile != random.random_bool(chance)).collect()
}

fn mixed(most: usize, random: &mut Random) -> Case {
    let [rows, columns] = [(); 2].map(|()| match random.random_range(0..6) {
        0 => 1,
        1 | 2 => most,
        _ => random.random_range(1..=most),
    });
    let tiles = |random: &mut Random| {
        let share = [0.0, 0.15, 0.5, 0.5, 0.85, 1.0][random.random_range(0..6)];
        noise(random, rows * columns, share)
    };
    let floor = tiles(random);
    let mut target = floor.clone();
    match random.random_range(0..5) {
        0 => target = speckled(&floor, 0.15, random),
        1 => target.shuffle(random),
        2 => target.sort_unstable(),
        _ => target = tiles(random),
    }
    let (flip, swap) = match random.random_range(0..6) {
        0 => (1, 1),
        1 => (CONTEST_PRICE, random.random_range(1..=3)),
        2 => (random.random_range(1..=CONTEST_PRICE), random.random_range(1..=CONTEST_PRICE)),
        3 => (CONTEST_PRICE, CONTEST_PRICE),
        // Near the distance at which two flips become as cheap as the swaps.
        _ => (random.random_range(1..=20), random.random_range(1..=6)),
    };
    Case { columns, flip, swap, floor, target }
}
