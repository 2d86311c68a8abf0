//! Solves two sides that can be compared, and holds the result to nine digits.

use super::costs::{ACCURACY, WholeCosts};
use super::{cells, comparable, points};
use crate::error::{Error, refusal};
use crate::metric::Metric;
use crate::model::{Image, Points, Side, Walls};
use crate::plan::{Doubt, Draft, Plan};
use crate::settings::{NoData, Settings};

/// Sides whose masses differ by at most this share are the same but for the rounding of doubles.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Distance,
    Plan,
}

/// The memory for solving any two of the sides.
pub fn bytes(sides: &[Side], metric: Metric, settings: Settings) -> u64 {
    let own = |&side: &Side| match side {
        Side::Image(image) if metric == Metric::CityBlock => cells::bytes(image, settings) / 2,
        Side::Image(image) => points::bytes(image.cells(), image.shape().len()),
        Side::Points(points) => points::bytes(points.count(), points.dimensions()),
    };
    let largest_two = sides
        .iter()
        .map(own)
        .fold([0; 2], |[first, second], own| [own.max(first), own.min(first).max(second)]);
    largest_two.iter().sum()
}

pub fn solve(
    sides: [Side; 2],
    metric: Metric,
    settings: Settings,
    wanted: Wanted,
) -> Result<Plan, Error> {
    let [from, to] = sides.map(Side::masses);
    let blocks = |cell| settings.blocks(cell) || from.is_unknown(cell) || to.is_unknown(cell);
    let gaps = (settings.no_data == Some(NoData::Walls)).then(|| Walls::marking(from, blocks));
    let settings = Settings { walls: gaps.as_ref().or(settings.walls), ..settings };
    let ([Side::Image(from), Side::Image(to)], Some(walls)) = (sides, settings.walls) else {
        return solve_open(sides, metric, settings, wanted);
    };
    let [from, to] = [from, to].map(|image| Image::from_array((**image).clone(), settings));
    let plan = solve_open([Side::Image(&from?), Side::Image(&to?)], metric, settings, wanted)?;
    Ok(Plan { walls: (wanted == Wanted::Plan).then(|| walls.clone()), ..plan })
}

/// No mass lies under the walls.
fn solve_open(
    sides: [Side; 2],
    metric: Metric,
    settings: Settings,
    wanted: Wanted,
) -> Result<Plan, Error> {
    comparable::ensure_pair(sides.map(Side::masses), settings)?;
    let wants_plan = wanted == Wanted::Plan;
    let Draft { cost, doubt, potentials, routes } = match sides {
        [Side::Image(from), Side::Image(to)] if metric == Metric::CityBlock => {
            cells::solve([from, to], settings, wants_plan)?
        }
        [Side::Image(from), Side::Image(to)] if metric == Metric::GreatCircle => {
            let map = if from.layout.angles().is_some() { from } else { to };
            let mut draft = points::solve(
                [&Points::of_map(from, map)?, &Points::of_map(to, map)?],
                metric,
                settings,
                wants_plan,
            )?;
            draft.potentials.truncate(1);
            draft
        }
        [Side::Image(from), Side::Image(to)] => {
            cells_as_points([from, to], metric, settings, wants_plan)?
        }
        [Side::Points(from), Side::Points(to)] => {
            points::solve([from, to], metric, settings, wants_plan)?
        }
        _ => unreachable!("they can be compared"),
    };
    if !cost.real().is_finite() {
        return Err(refusal("the distance is too large for a double"));
    }
    let (distance, error_bound) = cost.rounded(doubt);
    if error_bound <= ACCURACY * cost.real() || differ_by_rounding(sides, settings.keep_mass) {
        return Ok(Plan { metric, distance, error_bound, potentials, routes, walls: None });
    }
    Err(refusal(format_args!(
        "nine digits of the distance cannot be proved, because {}",
        cause(doubt)
    )))
}

/// They are counted in a unit that makes their coordinates whole if it can, so that ties stay ties.
fn cells_as_points(
    [from, to]: [&Image; 2],
    metric: Metric,
    settings: Settings,
    wants_plan: bool,
) -> Result<Draft, Error> {
    let spacing = settings.cell_size(from.shape().len());
    let longest_side =
        from.shape().iter().fold(1.0, |longest: f64, &side| longest.max(side as f64));
    let (unit, sizes, error) = match WholeCosts::simple(&spacing) {
        Some(whole) => {
            (whole.unit, Vec::from_iter(whole.costs.iter().map(|&size| size as f64)), whole.error)
        }
        None => (1.0, spacing, longest_side * f64::EPSILON),
    };
    let multiple = metric.cost(&[0.0], &[unit]);
    let in_units = Settings { price: settings.price.map(|price| price / multiple), ..settings };
    let sides = [&Points::of_image(from, &sizes)?, &Points::of_image(to, &sizes)?];
    let mut draft = points::solve(sides, metric, in_units, wants_plan)?;

    draft.cost = draft.cost.times(multiple);
    draft.doubt.masses *= multiple;
    draft.doubt.costs = draft.doubt.costs * multiple + 2.0 * error * draft.cost.real();
    draft.potentials.truncate(if metric.obeys_triangle_inequality() { 1 } else { 2 });
    draft.potentials.iter_mut().flatten().for_each(|own| *own *= multiple);
    Ok(draft)
}

/// Their distance is then about 0, and has no digits to prove.
fn differ_by_rounding(sides: [Side; 2], keep_mass: bool) -> bool {
    if let [Side::Points(from), Side::Points(to)] = sides
        && (from.coordinates() != to.coordinates() || from.blur() + to.blur() > 0.0)
    {
        return false;
    }
    let [from, to] = sides.map(Side::masses);
    let masses = from.scaled(keep_mass).zip(to.scaled(keep_mass)).enumerate();
    let unequal = masses.filter(|&(cell, _)| from.get(cell) != to.get(cell));
    let slack = unequal.map(|(_, (has, needs))| ROUNDING * has - (has - needs).abs());
    slack.sum::<f64>() >= 0.0 && from.blur(from.peak()) + to.blur(to.peak()) == 0.0
}

fn cause(Doubt { masses, costs, coordinates }: Doubt) -> &'static str {
    if coordinates > masses.max(costs) {
        "some whole coordinates have more digits than a double holds; subtract one origin from both sides"
    } else if masses > costs {
        "it depends on masses that are too small beside the others; take out the mass that both sides share, or the faintest"
    } else {
        "it depends on costs that are too small beside the others, or beside 1; take out the farthest points, or use a smaller unit"
    }
}
