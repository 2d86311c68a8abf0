//! The same transport for cells that hold any integer amount.

use super::types::{Prices, Transport};
use super::{planar, scale};
use crate::grid::size::{GridError, count_rows, spare_and_lacking};

/// Evens out a grid at least cost: the earth mover's distance, by city-block distance.
///
/// `surplus` is what each cell has less what it needs. With no `prices`, a step costs 1 and nothing
/// may be made or destroyed. `progress` is as for [`transport`](super::transport), but may count
/// the corners between cells that are still to be settled.
///
/// # Complexity
///
/// With no `prices`, or with equal totals and prices at which any move is worth making, it
/// typically takes O(n log n) time on n cells, on one thread. Otherwise a round takes O(n) time,
/// and there are typically from tens to several hundred. Memory is 40 to 70 bytes a cell, with the
/// result.
///
/// # Errors
///
/// The grid must be a rectangle of at most [`MAX_CELLS`](crate::grid::MAX_CELLS) cells. Its
/// positive and its negative amounts may each total [`MAX_MASS`](crate::grid::MAX_MASS), and with no `prices` those totals
/// must agree. The solve may be [cancelled](crate::Control).
///
/// # Example
///
/// ```
/// use solver_graph::grid::{mass_transport, verify_mass_transport};
///
/// let surplus = [3, -2, -2, 1];
/// let plan = mass_transport(&surplus, 2, None, |_, _| ())?;
/// assert_eq!(plan.cost, 4);
/// verify_mass_transport(&surplus, 2, None, &plan)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn mass_transport(
    surplus: &[i64],
    columns: usize,
    prices: Option<Prices>,
    mut progress: impl FnMut(usize, usize),
) -> Result<Transport<i64>, GridError> {
    let rows = count_rows(surplus.len(), columns)?;
    let [spare, lacking] = spare_and_lacking(surplus)?;
    if prices.is_none() && spare != lacking {
        return Err(GridError::Unbalanced { spare, lacking });
    }
    // At this price any move is cheaper than destroying a unit and making another.
    let prices = prices.unwrap_or(Prices::new(1, (rows + columns) as u32));
    prices.ensure_fit([rows, columns])?;
    // Where making and destroying cannot pay, the problem is planar. That is five to fifteen times
    // as fast on grey images.
    if spare == lacking
        && spare > 0
        && prices.allow_any_move([rows, columns])
        && let Some(plan) = planar::solve(surplus, [rows, columns], prices, &mut progress)?
    {
        return Ok(plan);
    }
    scale::solve(surplus.to_vec(), [rows, columns], prices, &mut progress)
}
