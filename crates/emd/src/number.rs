//! A number that is kept whole for as long as it can be.

use std::fmt;

/// Below this, a double that has no fraction stands for just one whole number.
pub const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// A distance, a mass or a coordinate.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Number {
    /// Exactly this.
    Whole(i128),
    /// Any other.
    Real(f64),
}

impl Number {
    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    pub(crate) fn of_real(real: f64) -> Self {
        let whole = real as i64;
        if real.abs() < EXACT && whole as f64 == real {
            Self::Whole(whole.into())
        } else {
            Self::Real(real)
        }
    }

    pub(crate) fn whole<T: Into<i128>>(whole: T) -> Self {
        Self::Whole(whole.into())
    }

    pub(crate) fn parse(word: &[u8]) -> Option<Self> {
        let word = str::from_utf8(word).ok()?;
        let plain = |word: &str| {
            word.parse().map(Self::Whole).or_else(|_| word.parse().map(Self::of_real)).ok()
        };
        // A word processor writes its own minus sign.
        plain(word).or_else(|| plain(&word.replace('−', "-")))
    }

    /// To so many significant digits.
    pub(crate) fn rounded(real: f64, digits: usize) -> Self {
        Self::Real(format!("{real:.*e}", digits - 1).parse().unwrap_or(real))
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        number.to_f64()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Whole(whole) => write!(out, "{whole}"),
            Self::Real(real) if real == 0.0 || (1e-6..1e14).contains(&real.abs()) => {
                write!(out, "{real}")
            }
            Self::Real(real) => write!(out, "{real:e}"),
        }
    }
}

/// A sum of doubles with no error beyond its last rounding, by Neumaier's compensation.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sum {
    pub rounded: f64,
    pub lost: f64,
}

impl Sum {
    pub fn plus(self, term: f64) -> Self {
        let rounded = self.rounded + term;
        let lost = match self.rounded.abs() < term.abs() {
            true => term - rounded + self.rounded,
            false => self.rounded - rounded + term,
        };
        Self { rounded, lost: self.lost + lost }
    }

    /// `cost - u - v`, right to its own last digits. The large parts cancel first.
    #[inline]
    pub fn rest(cost: f64, u: Self, v: Self) -> f64 {
        let both = u.rounded + v.rounded;
        let from_v = both - u.rounded;
        let lost = (u.rounded - (both - from_v)) + (v.rounded - from_v);
        (cost - both) - (lost + (u.lost + v.lost))
    }

    pub fn total(&self) -> f64 {
        self.rounded + self.lost
    }
}

impl From<f64> for Sum {
    fn from(rounded: f64) -> Self {
        Self { rounded, lost: 0.0 }
    }
}

impl std::iter::Sum<f64> for Sum {
    fn sum<I: Iterator<Item = f64>>(terms: I) -> Self {
        terms.fold(Self::default(), Self::plus)
    }
}

/// 2 to any power that a double holds.
pub fn power_of_two(exponent: i32) -> f64 {
    2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
}

/// The quotient of `top` × 2^`shift` and `bottom`, and whether there is a remainder. The quotient
/// must have at most 128 bits, and `bottom` 127.
pub fn long_division(top: u128, bottom: u128, shift: u32) -> (u128, bool) {
    let mut quotient = top / bottom;
    let mut remainder = top % bottom;
    for _ in 0..shift {
        let bit = u128::from(2 * remainder >= bottom);
        quotient = 2 * quotient + bit;
        remainder = 2 * remainder - bit * bottom;
    }
    (quotient, remainder > 0)
}

/// The most by which a whole number of this size differs from the nearest double.
pub fn rounding_error(size: f64) -> f64 {
    if size >= EXACT { size * f64::EPSILON / 2.0 } else { 0.0 }
}

/// Within a unit in the last place, and several times as fast as the cast.
#[inline]
pub fn real(whole: i128) -> f64 {
    let high = (whole >> 63) as i64;
    match whole >> 126 {
        0 => high as f64 * (1u64 << 63) as f64 + (whole as i64 & i64::MAX) as f64,
        _ => whole as f64,
    }
}
