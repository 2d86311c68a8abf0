//! The families of `gen`. Both images of a named family have the same total.

use solver_judge::Error;
use solver_judge::random::{Random, RngExt, blobs};

use super::text::NAMES;
use crate::model::{Builder, CELLS};
use crate::{Image, Number};

const MEAN_MASS: u128 = 100_000;

pub fn images(family: &str, side: usize, random: &mut Random) -> Result<Vec<Image>, Error> {
    if side as u64 > CELLS.most.isqrt() {
        return Err(Error::Usage(format!("images go up to --size {}", CELLS.most.isqrt())));
    }
    let size = [(); 2].map(|()| {
        if family == "mixed" { random.random_range(1..=side as u64) } else { side as u64 }
    });
    let image = |name| {
        let masses = match family {
            "mixed" => mixed(size[0] * size[1], random),
            _ => with_fixed_total(levels(family, side, random)),
        };
        Ok(Image::from_array(
            Builder::collect(name, &size, masses.into_iter().map(Number::whole))?,
            Default::default(),
        )?)
    };
    NAMES.into_iter().map(image).collect()
}

fn mixed(cells: u64, random: &mut Random) -> Vec<u64> {
    let share = [0.0, 0.2, 1.0][random.random_range(0..3)];
    let most = [1, 9, 255][random.random_range(0..3)];
    let mut masses: Vec<u64> = (0..cells)
        .map(|_| u64::from(random.random_bool(share)) * random.random_range(0..=most))
        .collect();
    masses[random.random_range(0..cells) as usize] = most;
    masses
}

fn levels(family: &str, side: usize, random: &mut Random) -> Vec<u64> {
    match family {
        "noise" => (0..side * side).map(|_| random.random_range(0..256)).collect(),
        "peak" => hills(side, 1, 6, random),
        "spots" => hills(side, 12, 24, random),
        // Overlapping patches with sharp edges and some grain, as a photograph has.
        _ => (0..4).fold(
            (0..side * side).map(|_| random.random_range(0..16)).collect(),
            |levels: Vec<u64>, layer| {
                let patches = blobs(random, side, 0.4, f64::from(2 << layer));
                levels
                    .into_iter()
                    .zip(patches)
                    .map(|(level, inside)| level + u64::from(inside) * (128 >> layer))
                    .collect()
            },
        ),
    }
}

/// Hills with long tails, each about one part in `narrowness` of the side wide.
fn hills(side: usize, count: usize, narrowness: u64, random: &mut Random) -> Vec<u64> {
    let mut levels = vec![0; side * side];
    let width = (side as u64).div_ceil(narrowness).pow(2);
    for _ in 0..count {
        let centre = [(); 2].map(|()| random.random_range(0..side as u64));
        for (cell, level) in (0..).zip(&mut levels) {
            let distance = centre[0].abs_diff(cell / side as u64).pow(2)
                + centre[1].abs_diff(cell % side as u64).pow(2);
            *level += (1024 * width / (width + distance)).pow(2);
        }
    }
    levels
}

fn with_fixed_total(mut levels: Vec<u64>) -> Vec<u64> {
    levels[0] += 1;
    let wanted = MEAN_MASS * levels.len() as u128;
    let total = u128::from(levels.iter().sum::<u64>());
    let (mut running, mut given) = (0, 0);
    for level in &mut levels {
        running += u128::from(*level);
        *level = (running * wanted / total) as u64 - given;
        given += *level;
    }
    levels
}
