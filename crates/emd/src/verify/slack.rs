//! The verifier's own arithmetic on potentials of twice a double's digits.

use crate::number::Sum;

#[derive(Clone, Copy, Default)]
pub struct Violations {
    /// As a share of a pair's cost and the mean one.
    pub worst: f64,
    /// The same as a cost, which is the better bound beside a large negative cost.
    pub largest: f64,
    /// At most 0.
    pub lowest_cost: f64,
}

/// `cost - u - v`.
#[inline]
pub fn slack(cost: f64, u: Sum, v: Sum) -> f64 {
    let both = Sum::from(u.rounded).plus(v.rounded);
    (cost - both.rounded) - (both.lost + (u.lost + v.lost))
}

pub fn rounded_up(own: &Sum) -> f64 {
    if own.rounded - own.total() + own.lost > 0.0 { own.total().next_up() } else { own.total() }
}
