//! Arithmetic on 64 potentials at once. Word `i` of a block's planes holds bit `i` of every
//! potential.

use multiversion::multiversion;

/// Potentials modulo 8, which is enough to compare neighbours: they differ by at most 2.
pub type Low = [u64; LOW_PLANES];
pub const LOW_PLANES: usize = 3;

/// All ones or all zeros, as that bit of the value is.
#[inline]
fn spread(value: u32, plane: usize) -> u64 {
    u64::from(value >> plane & 1).wrapping_neg()
}

/// Adds `amount` to the potentials of `cells`, dropping any carry out of the last plane.
#[inline]
pub fn add(planes: &mut [u64], cells: u64, amount: u32) {
    let mut carry = 0;
    for (index, plane) in planes.iter_mut().enumerate() {
        let old = *plane;
        let addend = spread(amount, index) & cells;
        *plane = old ^ addend ^ carry;
        carry = old & addend | carry & (old ^ addend);
    }
}

#[inline]
pub fn plus(mut low: Low, cells: u64, amount: u32) -> Low {
    add(&mut low, cells, amount);
    low
}

#[inline]
pub fn of_cell(low: Low, bit: usize) -> u32 {
    low.iter().rfold(0, |potential, plane| potential << 1 | (plane >> bit & 1) as u32)
}

/// The cells where the two potentials agree.
#[inline]
pub fn same(a: Low, b: Low) -> u64 {
    !(a[0] ^ b[0] | a[1] ^ b[1] | a[2] ^ b[2])
}

/// The greatest potential among `cells`, and those that have it, once the planes are XORed with
/// `invert`.
#[inline]
pub fn highest(planes: &[u64], invert: u64, mut cells: u64) -> (u32, u64) {
    let mut potential = 0;
    for plane in planes.iter().rev() {
        let above = cells & (plane ^ invert);
        potential = potential << 1 | u32::from(above != 0);
        cells = if above != 0 { above } else { cells };
    }
    (potential, cells)
}

/// The lowest bit of each byte of a word.
const BYTE_FLAGS: u64 = u64::MAX / 255;

/// Packs the lowest bit of each byte into one byte.
#[inline]
fn gather_flags(bytes: u64) -> u64 {
    (bytes & BYTE_FLAGS).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// Packs bit `plane` of each of a block's bytes into a word.
#[inline]
fn gather_plane(bytes: &[u8; 64], plane: usize) -> u64 {
    let eights = bytes.as_chunks::<8>().0.iter().rev();
    eights.fold(0, |word, &eight| word << 8 | gather_flags(u64::from_le_bytes(eight) >> plane))
}

/// The cells of a block whose value passes `test`.
#[inline(always)]
pub fn select<T: Copy>(values: &[T; 64], test: impl Fn(T) -> bool) -> u64 {
    gather_plane(&std::array::from_fn(|bit| u8::from(test(values[bit]))), 0)
}

#[inline(always)]
pub fn pack(potentials: &[i32; 64], planes: &mut [u64]) {
    for (byte, planes) in planes.chunks_mut(8).enumerate() {
        let bytes = potentials.map(|potential| (potential >> (8 * byte)) as u8);
        for (index, plane) in planes.iter_mut().enumerate() {
            *plane = gather_plane(&bytes, index);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn unpack(planes: &[u64]) -> [i32; 64] {
    let mut potentials = [0; 64];
    for (half, potentials) in potentials.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        for plane in planes.iter().rev().map(|plane| (plane >> (32 * half)) as i32) {
            (0..32).for_each(|bit| {
                potentials[bit] = potentials[bit] << 1 | i32::from(plane & 1 << bit != 0)
            });
        }
    }
    potentials
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn planes_behave_as_64_numbers() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        for depth in (LOW_PLANES..28).cycle().take(500) {
            let cells = random.random::<u64>() | 1;
            let modulus = 1 << depth;
            let amount = random.random_range(-modulus..modulus);
            let before: [i32; 64] = std::array::from_fn(|_| random.random_range(0..modulus));
            let chosen = |bit: usize| cells >> bit & 1 == 1;
            let after: [i32; 64] = std::array::from_fn(|bit| {
                (before[bit] + amount * i32::from(chosen(bit))).rem_euclid(modulus)
            });
            let set = |test: &dyn Fn(usize) -> bool| {
                (0..64).map(|bit| u64::from(test(bit)) << bit).sum::<u64>()
            };

            let mut planes = vec![0; depth];
            pack(&before, &mut planes);
            let old_low: Low = planes[..LOW_PLANES].try_into().unwrap();
            add(&mut planes, cells, amount as u32);
            assert_eq!(unpack(&planes), after);

            let low = plus(old_low, cells, amount as u32);
            assert!((0..64).all(|bit| of_cell(low, bit) == after[bit] as u32 % 8));
            assert_eq!(same(low, old_low), set(&|bit| before[bit] % 8 == after[bit] % 8));
            assert_eq!(select(&after, |potential| potential > 3), set(&|bit| after[bit] > 3));
            let top = (0..64).filter(|&bit| chosen(bit)).map(|bit| after[bit]).max().unwrap();
            let at_top = set(&|bit| chosen(bit) && after[bit] == top);
            assert_eq!(highest(&planes, 0, cells), (top as u32, at_top));
        }
    }
}
