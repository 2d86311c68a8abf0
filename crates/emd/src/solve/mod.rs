//! The one way through: check the sides, round once, run an engine, verify, and round the distance.

mod amounts;
mod cells;
mod comparable;
mod costs;
mod frame;
mod pair;
mod points;
mod table;
mod transform;

pub use table::pairwise;
pub use transform::marginal_potentials;

use self::pair::Wanted;
use crate::error::Error;
use crate::metric::Metric;
use crate::model::{Points, Side};
use crate::number::Number;
use crate::plan::Plan;
use crate::settings::Settings;

/// Moves `from` onto `to` at least cost, and verifies the result. They are two
/// [`Image`](crate::Image)s or two sets of [`Points`].
///
/// # Errors
///
/// The sides cannot be compared, a side that is to be scaled has no mass, totals that must agree do
/// not, nine digits of the distance cannot be proved, or there is too little memory. Under a
/// cancelled `solver_graph::Control` it gives [`Error::Interrupted`].
///
/// # Example
///
/// ```
/// use emd::{Points, Settings, transport};
///
/// let from = Points::new("from", 2, &[0.0, 0.0], None)?;
/// let to = Points::new("to", 2, &[3.0, 4.0, 0.0, 1.0], Some(&[1.0, 3.0]))?;
/// let plan = transport(&from, &to, Settings::default())?;
/// assert_eq!(plan.distance.to_f64(), 0.25 * 5.0 + 0.75 * 1.0);
/// assert_eq!(plan.moves()?[0].mass, 0.25);
/// # Ok::<(), emd::Error>(())
/// ```
pub fn transport<'a>(
    from: impl Into<Side<'a>>,
    to: impl Into<Side<'a>>,
    settings: Settings,
) -> Result<Plan, Error> {
    solve([from.into(), to.into()], settings, Wanted::Plan)
}

/// The distance of a [`transport`], with the same errors. It spends no time on the potentials of
/// cells or points that have nothing to move.
pub fn distance<'a>(
    from: impl Into<Side<'a>>,
    to: impl Into<Side<'a>>,
    settings: Settings,
) -> Result<Number, Error> {
    Ok(solve([from.into(), to.into()], settings, Wanted::Distance)?.distance)
}

/// A [`transport`] between points by this metric, with the same errors.
pub fn points_transport(
    from: &Points,
    to: &Points,
    metric: Metric,
    settings: Settings,
) -> Result<Plan, Error> {
    transport(from, to, Settings { metric: Some(metric), ..settings })
}

fn solve(sides: [Side; 2], settings: Settings, wanted: Wanted) -> Result<Plan, Error> {
    let metric = comparable::ensure(&sides, settings)?;
    let (_, control) = table::share_threads(1, pair::bytes(&sides, metric, settings))?;
    control.run(|| pair::solve(sides, metric, settings, wanted))
}
