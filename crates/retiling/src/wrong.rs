//! Finds the tiles that differ from the target.

use crate::case::Case;

/// A tile's row and column.
pub type Place = [u32; 2];

/// The magenta tiles that should be green, and the green ones that should be magenta.
pub fn count_wrong(case: &Case) -> [u64; 2] {
    [true, false].map(|colour| {
        let wrong = |(&has, &needs): (&bool, &bool)| u8::from((has == colour) & (needs != colour));
        let chunks = case.floor.chunks(128).zip(case.target.chunks(128));
        chunks
            .map(|(floor, target)| u64::from(floor.iter().zip(target).map(wrong).sum::<u8>()))
            .sum()
    })
}

/// Where those are.
pub struct Wrong([Vec<Place>; 2]);

impl Wrong {
    pub fn list(case: &Case) -> Self {
        const CHUNK: usize = 32;
        let mut wrong = [Vec::new(), Vec::new()];
        for (chunk, (floor, target)) in
            case.floor.chunks(CHUNK).zip(case.target.chunks(CHUNK)).enumerate()
        {
            if floor != target {
                for (cell, (&has, &needs)) in (chunk * CHUNK..).zip(floor.iter().zip(target)) {
                    if has != needs {
                        wrong[usize::from(needs)].push(case.place(cell).map(|place| place as u32));
                    }
                }
            }
        }
        Self(wrong)
    }

    pub fn rarer_first(&self) -> [&[Place]; 2] {
        self.spare_first([&self.0[0], &self.0[1]])
    }

    /// Turns a pair that has the rarer colour first into one that has magenta first, or back.
    pub fn spare_first<T>(&self, [one, other]: [T; 2]) -> [T; 2] {
        if self.0[1].len() < self.0[0].len() { [other, one] } else { [one, other] }
    }
}
