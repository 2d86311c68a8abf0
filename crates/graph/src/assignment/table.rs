//! The cost matrix, copied into the narrowest integers that the solver cannot overflow.

use crate::number::Number;

/// Has no more rows than columns.
pub struct Table<N> {
    pub rows: usize,
    pub columns: usize,
    pub any_forbidden: bool,
    costs: Vec<N>,
}

pub enum Unfit {
    Range,
    Memory,
}

/// The cost of a forbidden pair, and a bound on every real key in a search. A key adds at most
/// four of these to a real one.
pub fn beyond<N: Number>() -> N {
    N::MAX / N::from(5)
}

impl<N: Number> Table<N> {
    pub fn new(
        rows: usize,
        columns: usize,
        cost: &mut impl FnMut(usize, usize) -> Option<i64>,
    ) -> Result<Self, Unfit> {
        let mut costs = Vec::new();
        costs.try_reserve_exact(rows.saturating_mul(columns)).map_err(|_| Unfit::Memory)?;
        let (mut largest, mut any_forbidden) = (0, false);
        let mut buffer = Vec::new();
        for row in 0..rows {
            buffer.clear();
            buffer.extend((0..columns).map(|column| cost(row, column)));
            largest =
                buffer.iter().map(|cost| cost.map_or(0, i64::unsigned_abs)).fold(largest, u64::max);
            any_forbidden |= buffer.contains(&None);
            // While a column is free, duals stay within 3 times the largest cost and keys within
            // 17 times. Forbidden pairs let a path's costs add up over all the rows.
            let growth = if any_forbidden { 24 * (rows as i128 + 1) } else { 20 };
            if (i128::from(largest) + 1) * growth > beyond::<N>().into() {
                return Err(Unfit::Range);
            }
            costs.extend(
                buffer.iter().map(|cost| cost.map_or(beyond(), |cost| N::narrow(cost.into()))),
            );
        }
        Ok(Self { rows, columns, any_forbidden, costs })
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[N] {
        &self.costs[row * self.columns..][..self.columns]
    }
}
