//! The passes over a row, written without branches so that they compile to vector instructions.

use multiversion::multiversion;

use crate::number::Number;

/// A minimum is found for each chunk, and only the best chunk is searched for its position.
const CHUNK: usize = 128;

/// Always stores, so that the loop around it has no branch.
#[inline]
fn replace_if(condition: bool, old: &mut u32, new: u32) {
    *old ^= (*old ^ new) & u32::from(condition).wrapping_neg();
}

/// Lowers each key to `2 * cost + offset + base`, noting `row` where it does, and returns the
/// first column with the least key.
#[multiversion(targets("x86_64+avx2"))]
pub fn relax<N: Number>(
    costs: &[N],
    offsets: &[N],
    base: N,
    row: u32,
    keys: &mut [N],
    predecessors: &mut [u32],
) -> usize {
    let mut least = N::MAX;
    let mut start = 0;
    let read = costs.chunks(CHUNK).zip(offsets.chunks(CHUNK));
    let written = keys.chunks_mut(CHUNK).zip(predecessors.chunks_mut(CHUNK));
    for (chunk, ((costs, offsets), (keys, predecessors))) in read.zip(written).enumerate() {
        let mut least_here = N::MAX;
        for ((&cost, &offset), (key, predecessor)) in
            costs.iter().zip(offsets).zip(keys.iter_mut().zip(predecessors))
        {
            let offer = cost + cost + offset + base;
            replace_if(offer < *key, predecessor, row);
            *key = offer.min(*key);
            least_here = least_here.min(*key);
        }
        if least_here < least {
            (least, start) = (least_here, chunk * CHUNK);
        }
    }
    start + keys[start..].iter().take_while(|&&key| key != least).count()
}

/// Lowers each of `least` to the row's cost, noting `row` where it does.
#[multiversion(targets("x86_64+avx2"))]
pub fn lower_minima<N: Number>(costs: &[N], row: u32, least: &mut [N], predecessors: &mut [u32]) {
    for ((&cost, least), predecessor) in costs.iter().zip(least).zip(predecessors) {
        replace_if(cost < *least, predecessor, row);
        *least = cost.min(*least);
    }
}

/// The two least of cost less dual, each with its column. There must be two columns.
#[multiversion(targets("x86_64+avx2"))]
pub fn two_least<N: Number>(costs: &[N], duals: &[N]) -> [(N, usize); 2] {
    let mut best = [(N::MAX, 0); 2];
    for (chunk, (costs, duals)) in costs.chunks(CHUNK).zip(duals.chunks(CHUNK)).enumerate() {
        let reduced = || costs.iter().zip(duals).map(|(&cost, &dual)| cost - dual);
        if reduced().fold(N::MAX, N::min) >= best[1].0 {
            continue;
        }
        for entry in reduced().zip(chunk * CHUNK..) {
            if entry.0 < best[1].0 {
                best = if entry.0 < best[0].0 { [entry, best[0]] } else { [best[0], entry] };
            }
        }
    }
    best
}
