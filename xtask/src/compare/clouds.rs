//! Seeded samples of points.

use std::f64::consts::TAU;

use solver_judge::random::{Random, RngExt, SeedableRng};

/// Tables of `size` points and of nine tenths as many, with an empty line between.
pub fn two_tables(family: &str, size: usize, seed: u64) -> String {
    let random = &mut Random::seed_from_u64(seed);
    let table = |(side, count)| {
        let axes = if family == "space" { 3 } else { 2 };
        let centres = Vec::from_iter(
            (0..8).map(|_| Vec::from_iter((0..axes).map(|_| random.random::<f64>()))),
        );
        let line = |_| {
            let angle = TAU * random.random::<f64>();
            let (centre, spread) = match (family, side) {
                ("square", _) => (vec![random.random(), random.random()], 0.0),
                ("globe", _) => (
                    vec![random.random_range(-1f64..1.0).asin().to_degrees(), angle.to_degrees()],
                    0.0,
                ),
                ("towns" | "islands", _) => {
                    let centre = &centres[random.random_range(0..centres.len())];
                    // Towns lie all over the world, and islands on both sides of the date line.
                    let [north, east, width] = if family == "towns" {
                        [-60.0, -180.0, 120.0]
                    } else {
                        [-30.0, 170.0, 20.0]
                    };
                    (vec![north + width * centre[0], east + 2.0 * width * centre[1]], width / 30.0)
                }
                ("ring", 0) => (vec![0.0; 2], 0.35),
                ("ring", _) => (vec![angle.cos(), angle.sin()], 0.15),
                _ => (centres[random.random_range(0..centres.len())].clone(), 0.04),
            };
            Vec::from_iter(centre.iter().map(|at| (at + spread * normal(random)).to_string()))
                .join(",")
                + "\n"
        };
        String::from_iter((0..count).map(line))
    };
    [(0, size), (1, size * 9 / 10)].map(table).join("\n")
}

/// By the Box–Muller transform.
fn normal(random: &mut Random) -> f64 {
    (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt() * (TAU * random.random::<f64>()).cos()
}
