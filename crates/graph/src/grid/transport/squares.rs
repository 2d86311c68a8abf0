//! The surplus of each square of 2×2 cells.

use crate::number::Number;

pub fn merge_squares<M: Number>(surplus: &[M], columns: usize) -> Vec<M> {
    let half_columns = columns.div_ceil(2);
    let mut merged = vec![M::ZERO; (surplus.len() / columns).div_ceil(2) * half_columns];
    for (row, cells) in surplus.chunks(columns).enumerate() {
        let sums = &mut merged[row / 2 * half_columns..];
        let (pairs, last) = cells.as_chunks();
        sums.iter_mut().zip(pairs).for_each(|(sum, &[left, right])| *sum += left + right);
        last.iter().for_each(|&units| sums[pairs.len()] += units);
    }
    merged
}
