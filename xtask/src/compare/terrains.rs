//! Seeded maps with walls or oblong cells.

use solver_judge::random::{Random, RngExt, SeedableRng, SliceRandom, blobs, noise};

const MEAN_MASS: f64 = 100_000.0;
/// A room with one of its walls, in cells.
const ROOM: usize = 31;

/// A line `R C DOWN RIGHT` with the size and the spacing, and then the walls and the two images, with an
/// empty line before each. A family that ends in `-noise` has noisy masses, and the others smooth ones.
pub fn tables(family: &str, side: usize, seed: u64) -> String {
    let random = &mut Random::seed_from_u64(seed);
    let ground = family.trim_end_matches("-noise");
    let is_open = largest_basin(&walls(ground, side, random), side);
    let [from, to] = [(); 2].map(|()| masses(&is_open, side, ground != family, random));
    let walls = is_open.iter().map(|&is_open| u64::from(!is_open)).collect();
    let spacing = match ground {
        "oblong" => "10 2",
        "awkward" => "10000 7071",
        _ => "1 1",
    };
    let table = |numbers: Vec<u64>| {
        let line = |row: &[u64]| Vec::from_iter(row.iter().map(u64::to_string)).join(" ") + "\n";
        String::from_iter(numbers.chunks(side).map(line))
    };
    format!("{side} {side} {spacing}\n\n{}", [walls, from, to].map(table).join("\n"))
}

fn walls(ground: &str, side: usize, random: &mut Random) -> Vec<bool> {
    let parts_rooms = |across: usize, along: usize| {
        across % ROOM == ROOM - 1 && (along % ROOM).abs_diff(ROOM / 2) > 1
    };
    let cells = 0..side * side;
    match ground {
        "coast" => {
            let [land, islands] = [blobs(random, side, 0.2, 2.0), blobs(random, side, 0.1, 16.0)];
            cells.map(|cell| land[cell] || islands[cell]).collect()
        }
        "rocks" => noise(random, side * side, 0.1),
        "rooms" => cells
            .map(|cell| {
                parts_rooms(cell / side, cell % side) || parts_rooms(cell % side, cell / side)
            })
            .collect(),
        "maze" => maze(side, random),
        _ => vec![false; side * side],
    }
}

/// By a depth-first search, which gives long and winding corridors.
fn maze(side: usize, random: &mut Random) -> Vec<bool> {
    let mut walls = vec![true; side * side];
    let mut waiting = vec![(0, 0)];
    while let Some((last, cell)) = waiting.pop() {
        if std::mem::take(&mut walls[cell]) {
            walls[(last + cell) / 2] = false;
            let mut onward = Vec::from_iter(neighbours(cell, side, 2).map(|next| (cell, next)));
            onward.shuffle(random);
            waiting.extend(onward);
        }
    }
    walls
}

fn largest_basin(walls: &[bool], side: usize) -> Vec<bool> {
    let mut is_taken = walls.to_vec();
    let flood = |first| {
        let mut basin = Vec::new();
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[cell], true) {
                basin.push(cell);
                waiting.extend(neighbours(cell, side, 1));
            }
        }
        basin
    };
    let largest = (0..walls.len()).map(flood).max_by_key(Vec::len).unwrap_or_default();
    let mut is_open = vec![false; walls.len()];
    largest.into_iter().for_each(|cell| is_open[cell] = true);
    is_open
}

fn neighbours(cell: usize, side: usize, step: usize) -> impl Iterator<Item = usize> {
    let [row, column] = [cell / side, cell % side];
    let around = move |at: usize| {
        [at.wrapping_sub(step), at + step].into_iter().filter(move |&at| at < side)
    };
    around(row)
        .map(move |row| row * side + column)
        .chain(around(column).map(move |column| row * side + column))
}

/// Whole masses, whose total depends only on the side.
fn masses(is_open: &[bool], side: usize, is_noisy: bool, random: &mut Random) -> Vec<u64> {
    let hills: [[f64; 2]; 6] = random.random();
    let level = |cell: usize| {
        let place = [cell / side, cell % side].map(|at| at as f64 / side as f64);
        let height =
            |[y, x]: &[f64; 2]| 1.0 / (0.01 + (y - place[0]).powi(2) + (x - place[1]).powi(2));
        let level = if is_noisy { random.random() } else { hills.iter().map(height).sum() };
        if is_open[cell] { level } else { 0.0 }
    };
    let levels = Vec::from_iter((0..side * side).map(level));
    let scale = MEAN_MASS * levels.len() as f64 / levels.iter().sum::<f64>();
    let mut running = 0.0;
    let mut given = 0;
    let share = |level: &f64| {
        running += level;
        let so_far = (running * scale).round() as u64;
        so_far - std::mem::replace(&mut given, so_far)
    };
    levels.iter().map(share).collect()
}
