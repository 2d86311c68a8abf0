//! The families of `gen`.

use solver_judge::Error;
use solver_judge::random::{Random, RngExt, blobs, noise};

use crate::board::{Board, MOST_CELLS, MOST_SIDE, Map, Square};

pub fn board(family: &str, size: u32, random: &mut Random) -> Result<Board, Error> {
    let most = if family == "mixed" { MOST_SIDE } else { MOST_CELLS.isqrt() };
    if u64::from(size) > most {
        return Err(Error::Usage(format!("the family `{family}` goes up to --size {most}")));
    }
    let side = size as usize;
    let mut columns = side;
    let blocked = match family {
        "holes1" => noise(random, side * side, 0.01),
        "holes10" => noise(random, side * side, 0.1),
        "holes30" => noise(random, side * side, 0.3),
        "caves" => blobs(random, side, 0.3, 8.0),
        "aztec" => {
            drawn(side, side, |y, x| (2 * y + 1).abs_diff(side) + (2 * x + 1).abs_diff(side) > side)
        }
        "trapezoid" => {
            columns = 2 * side;
            drawn(side.div_ceil(2), columns, |y, x| x.min(columns - 1 - x) < y)
        }
        "corners" => drawn(side, side, |y, x| x + y < side / 4 || x + y + side / 4 + 3 > 2 * side),
        "house" => drawn(side, side, |y, x| x.min(side - 1 - x) + y + 1 < side / 2),
        "teeth" => drawn(side, side, |y, x| y == 0 && (x % 2 == 1) != (x > side / 2)),
        "lopsided" => drawn(side, side, |y, x| {
            random.random_bool(0.002) && ((x + y) % 2 == 1) == (x > side / 2)
        }),
        "walls" => {
            drawn(side, side, |y, x| (x + y) % (side / 5 + 1) < 2 && y % (side / 3 + 1) > side / 12)
        }
        "courtyard" => {
            drawn(side, side, |y, x| (2 * x).abs_diff(side) + (2 * y + 1).abs_diff(side) < side / 2)
        }
        "pillars" => {
            drawn(side, side, |y, x| y % 12 == 3 && x % 12 == 3 + usize::from(x > side / 2))
        }
        "rooms" => drawn(side, side, |y, x| {
            // A floor plan with a door in each wall, turned by 45°.
            let room = side / 4 + 4;
            let along = [x + y, x + side - y];
            let is_wall = |axis: usize| along[axis] % room < 3 && along[1 - axis] % room > room / 4;
            is_wall(0) || is_wall(1) || along.iter().any(|at| at.abs_diff(side) > side / 2)
        }),
        _ => {
            let side = random.random_range(2..=u64::from(size).max(2));
            let [row, column] = [(); 2].map(|()| random.random_range(1..=side));
            return Ok(Board::Square(Square { side, row, column }));
        }
    };
    let free = blocked.into_iter().map(|blocked: bool| !blocked).collect();
    Ok(Board::Map(Map { columns, free, has_header: false }))
}

fn drawn(
    rows: usize,
    columns: usize,
    mut is_blocked: impl FnMut(usize, usize) -> bool,
) -> Vec<bool> {
    (0..rows * columns).map(|cell| is_blocked(cell / columns, cell % columns)).collect()
}
