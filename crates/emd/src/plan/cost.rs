//! Adds up what a plan costs, and rounds that once, to the digits that are proved.

use super::unit::Unit;
use crate::number::{Number, Sum, long_division, power_of_two};

/// The most significant digits that are printed, and the fewest. Ten keep the rounding under 10⁻⁹.
const DIGITS: std::ops::RangeInclusive<usize> = 10..=14;
/// Each term and the sum are rounded a few times, by this share in all.
const ARITHMETIC: f64 = 4.0 * f64::EPSILON;

#[derive(Clone, Copy)]
pub struct Cost {
    unit: Unit,
    /// In amounts, while every term is whole.
    whole: Option<i128>,
    real: Sum,
    /// What the terms may have lost by underflow.
    underflow: f64,
}

/// By how much a cost may differ from the true least one, for each reason.
#[derive(Clone, Copy, Default)]
pub struct Doubt {
    pub masses: f64,
    pub costs: f64,
    pub coordinates: f64,
}

impl Doubt {
    pub fn total(self) -> f64 {
        self.masses + self.costs + self.coordinates
    }
}

impl Cost {
    pub fn new(unit: Unit) -> Self {
        Self { unit, whole: unit.is_exact().then_some(0), real: Sum::default(), underflow: 0.0 }
    }

    /// Of moving, making or destroying an amount at so much for each unit of mass.
    pub fn add(&mut self, amount: i128, unit: Unit, each: f64) {
        if amount == 0 || each == 0.0 {
            return;
        }
        self.whole = match (self.whole, Number::of_real(each)) {
            (Some(sum), Number::Whole(each)) if unit == self.unit => {
                amount.checked_mul(each).and_then(|term| term.checked_add(sum))
            }
            _ => None,
        };
        self.real = self.real.plus(unit.cost(amount as f64, each));
        self.underflow += f64::from_bits(1);
    }

    /// The same where every move costs so many times as much.
    pub fn times(self, multiple: f64) -> Self {
        let whole = match Number::of_real(multiple) {
            Number::Whole(multiple) => self.whole.and_then(|sum| sum.checked_mul(multiple)),
            Number::Real(_) => None,
        };
        let real = Sum::from(self.real() * multiple);
        Self { whole, real, underflow: self.underflow * multiple.max(1.0), ..self }
    }

    pub fn real(&self) -> f64 {
        self.real.total()
    }

    /// The distance, and the bound on its error.
    pub fn rounded(&self, doubt: Doubt) -> (Number, f64) {
        match (self.whole, self.unit) {
            (Some(whole), Unit::One) if doubt.total() == 0.0 => (Number::Whole(whole), 0.0),
            (Some(whole), Unit::Part(parts)) if doubt.total() == 0.0 => {
                let nearest = nearest_double(whole as u128, parts);
                (Number::Real(nearest), f64::EPSILON * nearest)
            }
            _ => {
                let real = self.real();
                let error = doubt.total() + self.underflow + ARITHMETIC * real;
                let is_proved = |digits: &usize| error * 10f64.powi(*digits as i32) <= real;
                let distance =
                    Number::rounded(real, DIGITS.rev().find(is_proved).unwrap_or(*DIGITS.start()));
                (distance, error + (distance.to_f64() - real).abs())
            }
        }
    }
}

/// A last bit stands for the remainder, so that the quotient is rounded only once.
fn nearest_double(top: u128, bottom: u128) -> f64 {
    let shift = (64 + bottom.ilog2()).saturating_sub(top.max(1).ilog2());
    let (quotient, has_remainder) = long_division(top, bottom, shift);
    (quotient | u128::from(has_remainder)) as f64 / power_of_two(shift as i32)
}
