//! Counts of any size, as slices of digits in base 10¹⁸ with the lowest first.
//!
//! A layer keeps up to a million counts in one array and only ever adds them, which a big-integer
//! type would do with an allocation for each.

use solver_judge::random::{Random, RngExt};

pub const BASE: u64 = 10u64.pow(18);

/// `sum` has room for the result.
#[inline]
pub fn add(sum: &mut [u64], term: &[u64]) {
    let mut carry = 0;
    for (digit, &more) in sum.iter_mut().zip(term) {
        let total = *digit + more + carry;
        carry = u64::from(total >= BASE);
        *digit = total - carry * BASE;
    }
    if carry > 0 {
        sum[term.len()] += carry;
    }
}

/// Both have the same number of digits.
pub fn is_less(one: &[u64], other: &[u64]) -> bool {
    one.iter().rev().lt(other.iter().rev())
}

fn highest(count: &[u64]) -> usize {
    count.iter().rposition(|&digit| digit > 0).unwrap_or(0)
}

/// A uniformly random number below a positive `bound`, by rejection.
pub fn random_below(bound: &[u64], random: &mut Random) -> Vec<u64> {
    let top = highest(bound);
    let mut drawn = vec![0; bound.len()];
    loop {
        for (place, digit) in drawn[..=top].iter_mut().enumerate() {
            *digit = random.random_range(0..if place == top { bound[top] + 1 } else { BASE });
        }
        if is_less(&drawn, bound) {
            return drawn;
        }
    }
}

pub fn decimal(count: &[u64]) -> String {
    let top = highest(count);
    let lower = count[..top].iter().rev();
    lower.fold(count[top].to_string(), |text, digit| text + &format!("{digit:018}"))
}
