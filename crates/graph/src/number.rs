//! The integer widths that the engines are compiled for. Each picks the narrowest that is safe.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Shr, Sub, SubAssign};

pub trait Number:
    Copy
    + Default
    + Send
    + Sync
    + Ord
    + Into<i128>
    + From<i32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Shr<u32, Output = Self>
    + AddAssign
    + SubAssign
{
    /// The same type, or `i64` for one that is narrower.
    type Wide: Number;

    const ZERO: Self;
    const ONE: Self;
    const MAX: Self;

    /// The caller has shown that the value fits.
    fn narrow(value: i128) -> Self;

    /// Drops the bits that do not fit.
    fn wrap(value: i64) -> Self;

    fn holds(value: i128) -> bool {
        value <= Self::MAX.into()
    }
}

macro_rules! number {
    ($($width:ty: $wide:ty),*) => {$(
        impl Number for $width {
            type Wide = $wide;

            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = <$width>::MAX;

            #[inline]
            fn narrow(value: i128) -> Self {
                debug_assert!(Self::try_from(value).is_ok());
                value as Self
            }

            #[inline]
            fn wrap(value: i64) -> Self {
                value as Self
            }
        }
    )*};
}
number!(i32: i64, i64: i64, i128: i128);

/// The sum of the values' sizes. There are fewer than 2³², of at most 64 bits.
pub fn total_size<N: Number>(values: &[N]) -> u128 {
    // Summing the two halves apart needs no carries, so it compiles to vector instructions.
    let (mut high, mut low) = (0u64, 0u64);
    for size in values.iter().map(|&value| (value.into() as i64).unsigned_abs()) {
        (high, low) = (high + (size >> 32), low + (size & 0xffff_ffff));
    }
    (u128::from(high) << 32) + u128::from(low)
}
