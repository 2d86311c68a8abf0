//! Checks a transport by weak duality, with nothing from the solver but its result.

use multiversion::multiversion;

use super::types::{Prices, Transport};
use crate::grid::size::{MAX_CELLS, MAX_MASS};
use crate::proof::{ProofError, require};

/// Proves that `plan` turns `from` into `to` at its stated cost, and that nothing is cheaper.
///
/// Takes O(n) time on n cells and no memory. See [`transport`](super::transport) for an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_transport(
    from: &[bool],
    to: &[bool],
    columns: usize,
    prices: Prices,
    plan: &Transport,
) -> Result<(), ProofError> {
    let rows = from.len().checked_div(columns).unwrap_or(0);
    let are_alike = columns > 0 && [from.len(), to.len()] == [rows * columns; 2];
    require!(are_alike, "the images are not rectangles of one size");
    let surplus = |start: usize| {
        from[start..]
            .iter()
            .zip(&to[start..])
            .map(|(&has, &needs)| i64::from(has) - i64::from(needs))
    };
    verify([rows, columns], surplus, Some(prices), plan)
}

/// Proves that `plan` evens out `surplus` at its stated cost, and that nothing is cheaper.
///
/// Takes O(n) time on n cells and no memory. See [`mass_transport`](super::mass_transport) for an
/// example.
///
/// # Errors
///
/// The first condition that fails, or a grid that is past that function's limits.
pub fn verify_mass_transport(
    surplus: &[i64],
    columns: usize,
    prices: Option<Prices>,
    plan: &Transport<i64>,
) -> Result<(), ProofError> {
    let rows = surplus.len().checked_div(columns).unwrap_or(0);
    require!(columns > 0 && rows * columns == surplus.len(), "the grid is not a rectangle");
    let mass: u128 = surplus.iter().map(|units| u128::from(units.unsigned_abs())).sum();
    require!(mass <= 2 * u128::from(MAX_MASS), "the grid has too much mass");
    verify([rows, columns], |start| surplus[start..].iter().copied(), prices, plan)
}

/// `surplus` gives the cells' amounts from one cell on.
///
/// With 2²⁶ cells, 2⁶¹ of mass and flows of 64 bits, no sum but the cost can pass 2¹²⁵.
fn verify<M: Copy + Into<i64>, S: Iterator<Item = i64>>(
    [rows, columns]: [usize; 2],
    surplus: impl Fn(usize) -> S,
    prices: Option<Prices>,
    Transport { cost, right, down, potentials }: &Transport<M>,
) -> Result<(), ProofError> {
    require!(rows * columns <= MAX_CELLS, "the grid is too large");
    require!(
        [right.len(), down.len(), potentials.len()] == [rows * columns; 3],
        "the plan is for a grid of another size"
    );
    let step = prices.map_or(1, |prices| prices.step);
    let unmatched = prices.map_or(u64::MAX, |prices| prices.unmatched);
    let mut steps = 0;
    let mut leftovers = 0;
    let mut lower_bound = 0;
    for start in (0..rows).map(|row| row * columns) {
        let row = start..start + columns;
        let own = &potentials[row.clone()];
        let below = &potentials[row.end..];
        let fail = |what: &str, column| {
            Err(ProofError::new(format_args!("{what} at cell {}", start + column)))
        };
        if let Some(column) = first_pair(own, own, |own, _| own.unsigned_abs() > unmatched) {
            return Err(ProofError::new(format_args!(
                "cell {}'s potential is too large",
                start + column
            )));
        }
        let steep = |next| first_pair(own, next, |own, next| own.abs_diff(next) > step);
        if let Some(column) = steep(&own[1..]).or_else(|| steep(below)) {
            return fail("the potentials are too steep", column);
        }
        let above = &down[start.saturating_sub(columns)..start];
        let right = &right[row.clone()];
        let down = &down[row];
        let leaves_below =
            if below.is_empty() { down.iter().position(|&flow| flow.into() != 0) } else { None };
        if let Some(column) =
            leaves_below.or((right[columns - 1].into() != 0).then_some(columns - 1))
        {
            return fail("flow leaves the grid", column);
        }
        let mut from_left = 0;
        for (column, (surplus, &potential)) in surplus(start).zip(own).enumerate() {
            let (right, down): (i64, i64) = (right[column].into(), down[column].into());
            let from_above = above.get(column).map_or(0, |&flow| flow.into());
            let wide = i128::from;
            let leftover =
                wide(surplus) + wide(from_left) + wide(from_above) - wide(right) - wide(down);
            if leftover != 0 {
                let is_its_own = prices.is_some()
                    && (wide(surplus.min(0))..=wide(surplus.max(0))).contains(&leftover);
                require!(is_its_own, "cell {} is out of balance", start + column);
                leftovers += leftover.unsigned_abs();
            }
            steps += u128::from(right.unsigned_abs()) + u128::from(down.unsigned_abs());
            lower_bound += wide(surplus) * wide(potential);
            from_left = right;
        }
    }
    let paid = steps.saturating_mul(step.into()).saturating_add(leftovers * u128::from(unmatched));
    require!(paid == *cost, "the plan costs {paid}, not {cost}");
    require!(
        i128::try_from(paid) == Ok(lower_bound),
        "the potentials prove {lower_bound}, not {paid}"
    );
    Ok(())
}

/// The first place where the two lists' values fail. The pass that finds none has no branch.
#[multiversion(targets("x86_64+avx2"))]
fn first_pair<F: Fn(i64, i64) -> bool>(first: &[i64], second: &[i64], fails: F) -> Option<usize> {
    let mut failures = first.iter().zip(second).map(|(&first, &second)| fails(first, second));
    failures
        .clone()
        .fold(false, |any, fails| any | fails)
        .then(|| failures.position(|fails| fails))?
}
