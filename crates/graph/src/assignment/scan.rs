//! The passes over a row, written without branches so that they compile to vector instructions.

use multiversion::multiversion;

use crate::number::Number;

/// A minimum is found for each chunk, and only the best chunk is searched for its position.
const CHUNK: usize = 128;

/// Lowers each key to `2 * cost + offset + base`, noting `row` where it does, and returns the
/// first column with the least key.
#[multiversion(targets("x86_64+avx2"))]
pub fn relax<N: Number>(
    costs: &[N],
    offsets: &[N],
    base: N,
    row: u32,
    keys: &mut [N],
    via: &mut [u32],
) -> usize {
    let (mut least, mut start) = (N::MAX, 0);
    let read = costs.chunks(CHUNK).zip(offsets.chunks(CHUNK));
    let written = keys.chunks_mut(CHUNK).zip(via.chunks_mut(CHUNK));
    for (chunk, ((costs, offsets), (keys, via))) in read.zip(written).enumerate() {
        let mut least_here = N::MAX;
        for ((&cost, &offset), (key, via)) in
            costs.iter().zip(offsets).zip(keys.iter_mut().zip(via))
        {
            let offer = cost + cost + offset + base;
            let better = u32::from(offer < *key).wrapping_neg();
            *via ^= (*via ^ row) & better;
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
pub fn lower_minima<N: Number>(costs: &[N], row: u32, least: &mut [N], via: &mut [u32]) {
    for ((&cost, least), via) in costs.iter().zip(least).zip(via) {
        *via ^= (*via ^ row) & u32::from(cost < *least).wrapping_neg();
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
