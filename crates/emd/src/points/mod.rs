//! Transport between weighted points, by any [`Metric`].

mod engine;
mod frame;
mod reduction;
mod repeats;
mod types;
mod verify;

use solver_judge::{Error, ensure_memory};

pub use types::{MOST_POINTS, Move, Points, PointsPlan};
pub use verify::verify_points_transport;

use crate::metric::Metric;
use crate::plan::Settings;

/// The most that a solve takes for each point, and for each of its coordinates.
const POINT_BYTES: u64 = 800;
const COORDINATE_BYTES: u64 = 64;

/// Moves `from` onto `to` at least cost, and verifies the result.
///
/// Memory is linear in the number of points. In the plane, four times the points take five to ten
/// times as long. Past three dimensions, the time approaches that of looking at all pairs a few times.
///
/// # Errors
///
/// The points differ in their number of dimensions, a side that is to be scaled has no mass, totals
/// that must agree do not, the price is negative, or there is too little memory. Under a cancelled
/// `solver_graph::Control` it gives [`Error::Interrupted`].
///
/// # Example
///
/// ```
/// use emd::{Metric, Points, Settings, points_transport};
///
/// let from = Points::new("from", 2, &[0.0, 0.0], None)?;
/// let to = Points::new("to", 2, &[3.0, 4.0, 0.0, 1.0], Some(&[1.0, 3.0]))?;
/// let plan = points_transport(&from, &to, Metric::Euclidean, Settings::default())?;
/// assert_eq!(plan.distance.to_f64(), 0.25 * 5.0 + 0.75 * 1.0);
/// assert_eq!((plan.moves[0].to, plan.moves[0].mass), (0, 0.25));
/// # Ok::<(), emd::Error>(())
/// ```
pub fn points_transport(
    from: &Points,
    to: &Points,
    metric: Metric,
    settings: Settings,
) -> Result<PointsPlan, Error> {
    solve([from, to], metric, settings, &|_| ())
}

/// `progress` gets a line to show.
pub fn solve(
    sides: [&Points; 2],
    metric: Metric,
    settings: Settings,
    progress: &(dyn Fn(std::fmt::Arguments) + Sync),
) -> Result<PointsPlan, Error> {
    ensure_alike(sides)?;
    settings.ensure_valid()?;
    ensure_memory(sides.iter().map(|side| solve_bytes(side.len(), side.dimensions)).sum())?;
    let report =
        |points, arcs| progress(format_args!("{arcs} better moves found, among {points} points"));
    let plan = reduction::solve(sides, metric, settings, &report)?;
    progress(format_args!("verifying"));
    verify_points_transport(sides[0], sides[1], metric, settings, &plan)?;
    Ok(plan)
}

/// One side's part of the memory.
pub fn solve_bytes(points: usize, dimensions: usize) -> u64 {
    points as u64 * (POINT_BYTES + COORDINATE_BYTES * dimensions as u64)
}

pub fn ensure_alike([from, to]: [&Points; 2]) -> Result<(), Error> {
    if from.dimensions == to.dimensions {
        return Ok(());
    }
    let [from, to] =
        [from, to].map(|side| format!("{} in {}", side.dimensions, side.name().escape_debug()));
    Err(Error::Usage(format!("the points differ in their number of coordinates: {from}, and {to}")))
}
