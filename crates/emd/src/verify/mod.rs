//! Checks moves against the points themselves, with nothing from an engine but its result.
//!
//! Let `slack(i, j) = cost(i, j) - u[i] - v[j]`. If no slack is below `-w * (cost(i, j) + mean)`, then
//! by weak duality no plan is cheaper than ours by more than our moves' slack and `3 * w * distance`.

mod globe;
mod pairs;
#[cfg(test)]
mod tests;

use crate::error::Error;
use crate::metric::Metric;
use crate::model::Points;
use crate::number::{EXACT, Sum};
use crate::plan::{Moves, Plan, Routes};
use crate::settings::Settings;

/// The share of the mass by which the rounding of doubles may make the moves differ from the points.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

/// Checks that a plan's moves carry these points' masses at its distance, and that its potentials
/// prove the distance to be within its error bound of the least.
///
/// The potentials are checked against every pair of points. That takes nearly linear time in up to
/// three dimensions, since whole boxes of pairs are checked at once, and at worst quadratic time.
///
/// # Errors
///
/// A fault that says what is wrong with the plan. Under a cancelled `solver_graph::Control` it gives
/// [`Error::Interrupted`].
pub fn verify_points_transport(
    from: &Points,
    to: &Points,
    metric: Metric,
    settings: Settings,
    plan: &Plan,
) -> Result<(), Error> {
    let Routes::Moves(moves) = &plan.routes else {
        return Err(Error::fault("it is a flow between cells"));
    };
    let [from, to] = [from.placed_for(metric)?, to.placed_for(metric)?];
    let bound = error_bound(
        [&from, &to],
        metric,
        settings,
        moves,
        plan.distance.to_f64(),
        plan.error_bound,
    )?;
    ensure(bound <= plan.error_bound, "the potentials do not prove the distance")
}

/// By how much the moves may cost more than the least. It is a fault if they do not carry the masses,
/// or do not cost the `distance` to within the `allowance`.
pub fn error_bound(
    sides: [&Points; 2],
    metric: Metric,
    settings: Settings,
    moves: &Moves,
    distance: f64,
    allowance: f64,
) -> Result<f64, Error> {
    let [total, mass] = ensure_carried(sides, settings, moves)?;
    let tally = Tally::new(sides, metric, settings.price, moves, total);
    let mean = tally.cost.total();
    ensure(
        (mean * mass - distance).abs() <= allowance + ROUNDING * distance + f64::MIN_POSITIVE
            || !mass.is_finite(),
        "the moves do not cost the distance",
    )?;
    if tally.is_free {
        return Ok(0.0);
    }
    // A square that underflows may be lost whole.
    let underflow = f64::from_bits(1) * sides[0].dimensions() as f64;
    let underflow = match metric {
        Metric::Euclidean => underflow.sqrt(),
        Metric::GreatCircle => 1e-150,
        _ => underflow,
    };
    if mean == 0.0 {
        return Ok((mass * underflow).max(f64::from_bits(1)));
    }
    let active = [0, 1].map(|side| {
        Vec::from_iter((0..sides[side].count()).filter(|&point| tally.is_active[side][point]))
    });
    let potentials = || {
        (0..2).flat_map(|side| active[side].iter().map(move |&point| moves.potentials[side][point]))
    };
    ensure(potentials().all(|own| own.total().is_finite()), "a potential is not a number")?;
    let mean_moved = mean / tally.moving;
    let over_price = |own: Sum| {
        settings.price.map_or(0.0, |price| (own.rounded - price + own.lost) / (price + mean_moved))
    };
    let worst = pairs::worst_violation(sides, &active, &moves.potentials, metric, mean_moved)?;
    let worst = potentials().map(over_price).fold(worst, f64::max);

    // Among whole numbers that doubles hold, an error of less than 1 is none.
    let largest = potentials().fold(0.0, |largest: f64, own| largest.max(own.rounded.abs()));
    let dearest = 2.0 * largest + settings.price.unwrap_or(0.0).min(largest) + mean_moved;
    let are_whole = || {
        let coordinates = (0..2)
            .flat_map(|side| active[side].iter().flat_map(move |&point| sides[side].point(point)))
            .copied();
        coordinates
            .chain(potentials().flat_map(|own| [own.rounded, own.lost]))
            .chain(settings.price)
            .all(|number| number.fract() == 0.0)
    };
    if tally.slack == 0.0
        && worst * dearest < 0.5
        && dearest < EXACT
        && matches!(metric, Metric::CityBlock | Metric::SqEuclidean)
        && are_whole()
    {
        return Ok(0.0);
    }
    let arithmetic = f64::EPSILON
        * (8.0 + sides[0].dimensions() as f64 + 4.0 * f64::EPSILON * largest / mean_moved);
    Ok(distance * (3.0 * worst + arithmetic + (tally.slack + underflow) / mean).min(1.0))
}

fn ensure(holds: bool, otherwise: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::fault(otherwise)) }
}

/// Sums over the moves, for one unit of mass.
struct Tally {
    cost: Sum,
    slack: f64,
    /// The mass that is part of the proof. Under the triangle inequality, what stays in place is not.
    moving: f64,
    is_active: [Vec<bool>; 2],
    /// Nothing moves, and nothing is paid for.
    is_free: bool,
}

impl Tally {
    fn new(
        sides: [&Points; 2],
        metric: Metric,
        price: Option<f64>,
        moves: &Moves,
        total: f64,
    ) -> Self {
        let is_active = sides.map(|side| vec![false; side.count()]);
        let mut tally =
            Self { cost: Sum::default(), slack: 0.0, moving: 0.0, is_active, is_free: true };
        for &(ends, amount) in &moves.transfers {
            let ends = ends.map(|end| end as usize);
            let [from, to] = [0, 1].map(|side| sides[side].point(ends[side]));
            tally.is_free &= from == to;
            if from != to || metric == Metric::SqEuclidean {
                let [u, v] = [0, 1].map(|side| moves.potentials[side][ends[side]]);
                (0..2).for_each(|side| tally.is_active[side][ends[side]] = true);
                tally.add(amount as f64 / total, pairs::cost(metric, from, to), pairs::sum(u, v));
            }
        }
        for (side, price) in (0..2).filter_map(|side| Some((side, price?))) {
            for (point, &amount) in
                moves.unmatched[side].iter().enumerate().filter(|&(_, &amount)| amount > 0)
            {
                tally.is_free &= price == 0.0;
                tally.is_active[side][point] = true;
                tally.add(amount as f64 / total, price, moves.potentials[side][point].total());
            }
        }
        tally
    }

    fn add(&mut self, share: f64, cost: f64, worth: f64) {
        self.cost = self.cost.plus(share * cost);
        self.slack += share * (cost - worth).max(0.0);
        self.moving += share;
    }
}

/// Checks that each point's transfers and what is left of it make up its mass. Returns the larger
/// side's total, as an amount and as the mass that the distance counts.
fn ensure_carried(
    sides: [&Points; 2],
    settings: Settings,
    moves: &Moves,
) -> Result<[f64; 2], Error> {
    let fits = |side: usize| {
        [moves.potentials[side].len(), moves.unmatched[side].len()] == [sides[side].count(); 2]
    };
    ensure(
        sides[0].dimensions() == sides[1].dimensions() && fits(0) && fits(1),
        "the moves do not fit the points",
    )?;
    let mut carried = moves.unmatched.clone();
    ensure(
        carried.iter().flatten().all(|&left| left >= 0),
        "the moves carry more than a point's mass",
    )?;
    ensure(
        settings.price.is_some() || carried.iter().flatten().all(|&left| left == 0),
        "the moves leave mass behind",
    )?;
    for &(ends, amount) in &moves.transfers {
        ensure(
            amount > 0 && (0..2).all(|side| (ends[side] as usize) < sides[side].count()),
            "a move is impossible",
        )?;
        (0..2).for_each(|side| carried[side][ends[side] as usize] += amount);
    }
    let total = carried.iter().map(|side| side.iter().sum()).fold(1, i128::max) as f64;
    let (shares, mass) = shares(sides, settings)?;
    let misfits = carried
        .iter()
        .flatten()
        .zip(shares.iter().flatten())
        .map(|(&amount, share)| (amount as f64 / total - share).abs());
    ensure(misfits.sum::<f64>() <= ROUNDING, "the moves do not carry the points' masses")?;
    Ok([total, mass])
}

/// Each point's share of the larger total, and that total as the plan counts it.
fn shares(sides: [&Points; 2], settings: Settings) -> Result<([Vec<f64>; 2], f64), Error> {
    let masses =
        sides.map(|side| Vec::from_iter((0..side.count()).map(|point| side.masses().real(point))));
    let mut peaks =
        masses.each_ref().map(|side| side.iter().copied().fold(f64::from_bits(1), f64::max));
    if settings.keep_mass {
        peaks = [peaks[0].max(peaks[1]); 2];
    }
    let mut sums =
        [0, 1].map(|side| masses[side].iter().map(|mass| mass / peaks[side]).sum::<Sum>().total());
    let larger = sums[0].max(sums[1]);
    if larger == 0.0 {
        return Ok((masses, 1.0));
    } else if settings.keep_mass && settings.price.is_some() {
        sums = [larger; 2];
    } else if settings.keep_mass {
        ensure((sums[0] - sums[1]).abs() <= 1.001e-6 * larger, "the totals differ")?;
    }
    let shares = [0, 1]
        .map(|side| masses[side].iter().map(|mass| mass / peaks[side] / sums[side]).collect());
    Ok((shares, if settings.keep_mass { larger * peaks[0] } else { 1.0 }))
}
