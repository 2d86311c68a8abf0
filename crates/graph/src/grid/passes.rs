//! The order in which both planar engines balance their faces.

use super::size::GridError;
use crate::control::checkpoint;

/// In the first pass a search may scan this many faces, and in each later one that many times more.
/// Pairing near faces first keeps the others from being pushed ever further from a partner, which
/// takes three times the work on noise.
pub const FIRST_SIGHT: usize = 32;
const SIGHT_GROWTH: usize = 8;

/// `balance` takes a face and a sight, and says whether it is now balanced. `None` is an overflow.
pub fn balance_nearest_first(
    mut unbalanced: Vec<u32>,
    mut balance: impl FnMut(u32, usize) -> Option<bool>,
    mut progress: impl FnMut(usize),
) -> Result<(), GridError> {
    let mut sight = FIRST_SIGHT;
    while !unbalanced.is_empty() {
        progress(unbalanced.len());
        for face in std::mem::take(&mut unbalanced) {
            checkpoint()?;
            if !balance(face, sight).ok_or(GridError::Overflow)? {
                unbalanced.push(face);
            }
        }
        // Scattered, since a search beside the last one finds the near partners used up.
        unbalanced.sort_unstable_by_key(|face| face.reverse_bits());
        sight = sight.saturating_mul(SIGHT_GROWTH);
    }
    Ok(())
}
