//! The cost matrix, copied into the narrowest integers that the solver cannot overflow. It runs two
//! to three times as fast in 32 bits as in 64.

use multiversion::multiversion;

use crate::number::Number;

/// Has no more rows than columns.
pub struct Table<N> {
    pub rows: usize,
    pub columns: usize,
    /// At least the size of every cost.
    pub largest: N,
    costs: Vec<N>,
}

pub enum Unfit {
    Range,
    Memory,
}

/// The cost of a forbidden pair, and a bound on every real key in a search. A key adds at most four
/// of these to a real one: two for a forbidden pair, and two for a settled column.
pub fn infinity<N: Number>() -> N {
    N::MAX / N::from(5)
}

/// A key is at most this many times the largest cost C. It is 2 (base + cost - dual) + 1, where
/// the base is the row's distance less its own dual.
fn key_growth(rows: usize, any_forbidden: bool) -> i128 {
    if any_forbidden {
        // The base is the cost of an alternating path, at most 2 k C on k rows, and a column's dual
        // is the difference of two such and a dual from the reductions, which is within 3 C.
        12 * (rows as i128 + 1)
    } else {
        // A free column's dual is within ±C and every row could take it, so duals are at least
        // -3 C, and distances and the rows' duals within ±2 C. The base and the rest are 4 C each.
        17
    }
}

impl<N: Number> Table<N> {
    pub fn new(
        rows: usize,
        columns: usize,
        cost: &mut impl FnMut(usize, usize) -> Option<i64>,
    ) -> Result<Self, Unfit> {
        let mut costs = Vec::new();
        costs.try_reserve_exact(rows.saturating_mul(columns)).map_err(|_| Unfit::Memory)?;
        let mut largest = 0;
        let mut any_forbidden = false;
        for row in 0..rows {
            let start = costs.len();
            costs.resize(start + columns, N::ZERO);
            let (largest_here, forbidden) =
                fill_row(&mut costs[start..], |column| cost(row, column));
            largest = largest.max(largest_here);
            any_forbidden |= forbidden;
            if (i128::from(largest) + 1) * key_growth(rows, any_forbidden) > infinity::<N>().into()
            {
                return Err(Unfit::Range);
            }
        }
        Ok(Self { rows, columns, largest: N::narrow(largest.into()), costs })
    }

    pub fn row(&self, row: usize) -> &[N] {
        &self.costs[row * self.columns..][..self.columns]
    }
}

/// Returns a bound on the size of the costs, and whether any pair is forbidden.
#[multiversion(targets("x86_64+avx2"))]
fn fill_row<N: Number, F: FnMut(usize) -> Option<i64>>(
    entries: &mut [N],
    mut cost: F,
) -> (u64, bool) {
    let mut largest = 0;
    let mut any_forbidden = false;
    for (column, entry) in entries.iter_mut().enumerate() {
        let cost = cost(column);
        // The complement of a negative cost is one less than its size, and cannot overflow.
        largest = cost.map_or(0, |cost| cost.max(!cost)).max(largest);
        any_forbidden |= cost.is_none();
        *entry = cost.map_or(infinity(), N::wrap);
    }
    (largest as u64 + 1, any_forbidden)
}
