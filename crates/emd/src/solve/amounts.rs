//! Turns both sides' masses into whole amounts, with so many bits that most doubles lose none.

use crate::error::{Error, bad, refusal};
use crate::model::{Array, Values};
use crate::number::{Number, long_division, power_of_two};
use crate::plan::Unit;
use crate::settings::Settings;

/// No side's total is over two to this power.
const BITS: i32 = 123;

/// By what share decimal totals may differ, and be the same but for rounding.
#[derive(Clone, Copy)]
pub struct Agreement {
    pub share: f64,
    /// An amount with fewer significant bits, such as that of 1 or 0.5, is taken as exact.
    fewest_bits: u32,
}

/// For masses that may have been printed, or kept in single precision.
pub const LOOSE: Agreement = Agreement { share: 1e-6, fewest_bits: 0 };
/// Where the difference would be paid for, only the doubles' own error is passed.
pub const STRICT: Agreement = Agreement { share: 8.0 * f64::EPSILON, fewest_bits: 40 };

#[derive(Clone)]
pub struct Amounts {
    pub sides: [Vec<i128>; 2],
    pub unit: Unit,
    /// The errors of all the amounts together.
    pub blur: f64,
    /// The amount of the masses that were too faint to keep.
    pub lost: f64,
    /// Cell i of one side lies where cell i of the other does.
    pub share_places: bool,
}

impl Amounts {
    /// The totals are equal, unless mass is kept and has a price.
    pub fn new(masses: [&Array; 2], settings: Settings, share_places: bool) -> Result<Self, Error> {
        let exact = Self::exact(masses, settings.keep_mass, share_places);
        let mut amounts =
            exact.unwrap_or_else(|| Self::in_fixed_point(masses, settings.keep_mass, share_places));
        if settings.keep_mass && settings.price.is_some() {
            return Ok(amounts);
        }
        let totals = amounts.totals();
        let larger = totals[0].max(totals[1]) as f64;
        let difference = totals[0].abs_diff(totals[1]) as f64;
        if let Some(empty) =
            totals.iter().position(|&total| total == 0).filter(|_| !settings.keep_mass)
        {
            return Err(bad(
                masses[empty].name(),
                "it has no mass, so it cannot be scaled to a total of 1",
            ));
        }
        if settings.keep_mass
            && difference > if amounts.unit.is_exact() { 0.0 } else { LOOSE.share * larger }
        {
            let [first, second] = [0, 1].map(|side| {
                format!("{} in {}", amounts.shown(totals[side]), masses[side].name().escape_debug())
            });
            let cause =
                format!("the totals differ, and are not to be scaled: {first}, and {second}");
            return Err(refusal(cause).or_a_price());
        }
        if difference > 0.0 {
            let every = masses.map(|side| Vec::from_iter(0..side.cells() as u32));
            amounts.even_out([&every[0], &every[1]]);
        }
        let total = totals[0].min(totals[1]) as f64;
        amounts.unit = match amounts.unit {
            Unit::Rounded { .. } if !settings.keep_mass => {
                Unit::Rounded { divisor: total, factor: 1.0 }
            }
            unit if difference > 0.0 => unit.times(larger / total),
            unit => unit,
        };
        Ok(amounts)
    }

    /// Whole masses, which are scaled to the least common multiple of their totals if that fits.
    fn exact(masses: [&Array; 2], keep_mass: bool, share_places: bool) -> Option<Self> {
        let [Values::Whole(from), Values::Whole(to)] = masses.map(|side| &side.values) else {
            return None;
        };
        let (factors, unit) = if keep_mass {
            ([1, 1], Unit::One)
        } else {
            let [first, second] =
                [from, to].map(|side| side.iter().map(|&mass| i128::from(mass)).sum::<i128>());
            let divisor = greatest_common_divisor(first, second).max(1);
            let multiple = (first / divisor)
                .checked_mul(second)
                .filter(|multiple| (1..=1 << BITS).contains(multiple))?;
            ([second / divisor, first / divisor], Unit::Part(multiple as u128))
        };
        let sides = [(from, factors[0]), (to, factors[1])]
            .map(|(side, factor)| side.iter().map(|&mass| i128::from(mass) * factor).collect());
        Some(Self { sides, unit, blur: 0.0, lost: 0.0, share_places })
    }

    /// Each side is shifted by a power of two of its own, unless the masses are kept.
    fn in_fixed_point(masses: [&Array; 2], keep_mass: bool, share_places: bool) -> Self {
        let mut peaks = masses.map(|side| side.peak().max(f64::from_bits(1)));
        if keep_mass {
            peaks = [peaks[0].max(peaks[1]); 2];
        }
        let (mantissa, exponent) = split(peaks[0]);
        let peak_bits =
            BITS - 1 - masses[0].cells().max(masses[1].cells()).next_power_of_two().ilog2() as i32;
        let unit = Unit::Rounded {
            divisor: power_of_two(peak_bits),
            factor: power_of_two(exponent + mantissa.ilog2() as i32),
        };
        let mut amounts =
            Self { sides: Default::default(), unit, blur: 0.0, lost: 0.0, share_places };
        for (side, masses) in masses.into_iter().enumerate() {
            let (mantissa, exponent) = split(peaks[side]);
            let shift = peak_bits - exponent - mantissa.ilog2() as i32;
            amounts.sides[side] = match &masses.values {
                Values::Whole(all) => {
                    all.iter().map(|&mass| amounts.shifted(mass, shift)).collect()
                }
                Values::Real(all) => all
                    .iter()
                    .map(|&mass| split(mass))
                    .map(|(mantissa, exponent)| amounts.shifted(mantissa, exponent + shift))
                    .collect(),
            };
            amounts.blur += masses.blur(peaks[side]) / peaks[side]
                * power_of_two(peak_bits + 1)
                * masses.cells() as f64;
        }
        amounts
    }

    #[inline]
    fn shifted(&mut self, whole: u64, shift: i32) -> i128 {
        if whole == 0 || shift >= 0 {
            return i128::from(whole) << shift.clamp(0, BITS);
        }
        let kept = whole.checked_shr(shift.unsigned_abs()).unwrap_or(0);
        if kept == 0 {
            self.lost += whole as f64 * power_of_two(shift.max(-1000));
        } else if whole.trailing_zeros() < shift.unsigned_abs() {
            self.blur += 1.0;
        }
        kept.into()
    }

    pub fn totals(&self) -> [i128; 2] {
        self.sides.each_ref().map(|side| side.iter().sum())
    }

    /// The points of each side that have an amount.
    pub fn holders(&self) -> [Vec<u32>; 2] {
        self.sides.each_ref().map(|side| {
            (0..).zip(side).filter(|&(_, &amount)| amount > 0).map(|(point, _)| point).collect()
        })
    }

    pub fn totals_of(&self, members: [&[u32]; 2]) -> [i128; 2] {
        [0, 1].map(|side| members[side].iter().map(|&cell| self.sides[side][cell as usize]).sum())
    }

    /// For a message.
    pub fn shown(&self, amount: i128) -> Number {
        if self.unit == Unit::One {
            Number::Whole(amount)
        } else {
            Number::rounded(self.unit.mass(amount as f64), 14)
        }
    }

    /// By how much rounding may have made the sides differ among these members. Whole masses were not
    /// rounded, and a mass that both sides have in one place was rounded alike.
    pub fn allowance(&self, members: [&[u32]; 2], agreement: Agreement) -> f64 {
        let differs =
            |cell: &usize| !self.share_places || self.sides[0][*cell] != self.sides[1][*cell];
        let is_long = |amount: &i128| {
            amount.leading_zeros() + amount.trailing_zeros() + agreement.fewest_bits <= 128
        };
        let rounded = |side: usize| {
            let cells = members[side].iter().map(|&cell| cell as usize).filter(differs);
            cells.map(|cell| self.sides[side][cell]).filter(is_long).sum::<i128>()
        };
        if self.unit.is_exact() { 0.0 } else { agreement.share * rounded(0).max(rounded(1)) as f64 }
    }

    /// Scales down whichever side has more among these members, until both have the same.
    pub fn even_out(&mut self, members: [&[u32]; 2]) {
        let totals = self.totals_of(members);
        let heavier = usize::from(totals[0] < totals[1]);
        let (ratio, _) = long_division(totals[1 - heavier] as u128, totals[heavier] as u128, 128);
        let amounts = &mut self.sides[heavier];
        let mut shortfall = totals[1 - heavier];
        let mut heaviest = members[heavier][0] as usize;
        for &cell in members[heavier] {
            let cell = cell as usize;
            amounts[cell] = high_product(amounts[cell] as u128, ratio) as i128;
            shortfall -= amounts[cell];
            heaviest = if amounts[cell] > amounts[heaviest] { cell } else { heaviest };
        }
        amounts[heaviest] += shortfall;
        self.blur += 2.0 * shortfall as f64 + 2.0;
    }
}

/// Drops the last bits of each amount, by rounding their running total. No error then adds up, and
/// none has to move further than to the next amount.
pub fn coarsened(amounts: impl Iterator<Item = i128>, dropped: u32) -> impl Iterator<Item = i128> {
    amounts.scan((1 << dropped) >> 1, move |carried, amount| {
        let coarse = (*carried + amount) >> dropped;
        *carried += amount - (coarse << dropped);
        Some(coarse)
    })
}

/// How many bits to drop from a total, so that it is at most 2^`bits`.
pub fn surplus_bits(total: i128, bits: u32) -> u32 {
    if total <= 1 << bits { 0 } else { total.ilog2() + 2 - bits }
}

/// `mass = mantissa * 2^exponent`.
#[inline]
fn split(mass: f64) -> (u64, i32) {
    let fraction = mass.to_bits() & ((1 << 52) - 1);
    match (mass.abs().to_bits() >> 52) as i32 {
        0 => (fraction, -1074),
        biased => (fraction | 1 << 52, biased - 1075),
    }
}

/// `a * b / 2^128`, or up to 2 less.
#[inline]
fn high_product(a: u128, b: u128) -> u128 {
    let low = |whole: u128| whole & u128::from(u64::MAX);
    (a >> 64) * (b >> 64) + (((a >> 64) * low(b)) >> 64) + ((low(a) * (b >> 64)) >> 64)
}

fn greatest_common_divisor(mut divisor: i128, mut rest: i128) -> i128 {
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    divisor
}
