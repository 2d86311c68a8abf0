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
    let blocked = match family {
        "holes1" => noise(random, side * side, 0.01),
        "holes10" => noise(random, side * side, 0.1),
        "holes30" => noise(random, side * side, 0.3),
        "caves" => blobs(random, side, 0.3, 8.0),
        "aztec" => {
            let twice_offset = |place: usize| (2 * place + 1).abs_diff(side);
            (0..side * side)
                .map(|cell| twice_offset(cell / side) + twice_offset(cell % side) > side)
                .collect()
        }
        _ => {
            let side = random.random_range(2..=u64::from(size).max(2));
            let [row, column] = [(); 2].map(|()| random.random_range(1..=side));
            return Ok(Board::Square(Square { side, row, column }));
        }
    };
    let free = blocked.into_iter().map(|blocked: bool| !blocked).collect();
    Ok(Board::Map(Map { columns: side, free, has_header: false }))
}
