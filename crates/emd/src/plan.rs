//! Solves and verifies a pair of images, or every pair of many.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use solver_graph::Control;
use solver_graph::grid::{GridError, MassTransport, Prices, mass_transport, verify_mass_transport};
use solver_judge::{Error, affordable_threads, ensure_memory, in_parallel};

use crate::image::Image;
use crate::number::Number;
use crate::surplus::{Surplus, Unit};

/// The engine's price of a step when mass has a price, which is then counted in quarters.
const QUARTERS: u32 = 4;
/// The engine has no use for more.
const MOST_THREADS_EACH: usize = 8;

/// What is done about the images' totals. By default each is scaled to 1.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The images are not scaled. Their totals must then agree, unless there is a price.
    pub keep_mass: bool,
    /// The cost of making or destroying one unit of mass.
    pub price: Option<f64>,
}

/// A verified cheapest way to move one image onto another.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Plan {
    /// What it costs.
    pub distance: Number,
    pub(crate) amounts: MassTransport,
    pub(crate) unit: Unit,
    tariff: Option<Tariff>,
}

/// A price, and the whole one that the engine is given for it.
///
/// Two units are destroyed and made exactly when that is cheaper than a whole number of steps. So
/// one plan is best for all prices between two multiples of ½, and for all that pass every distance.
#[derive(Debug, Clone, Copy)]
struct Tariff {
    price: f64,
    quarters: u32,
    /// What the real potentials gain on the engine's, if the price passes every distance.
    lift: Option<f64>,
}

impl Tariff {
    fn new(price: f64, [rows, columns]: [usize; 2], excess: i64) -> Self {
        let (reach, farthest) = (2.0 * price, (rows + columns) as f64);
        let quarters =
            2 * reach.min(farthest) as u32 + u32::from(reach < farthest && reach.fract() > 0.0);
        let lift = (reach >= farthest).then(|| (price - farthest / 2.0) * excess.signum() as f64);
        Self { price, quarters, lift }
    }

    fn potential(self, quarters: i64) -> f64 {
        if let Some(lift) = self.lift {
            return quarters as f64 / 4.0 + lift;
        }
        // Counted from the floor, it is whole steps and perhaps the part of one that tops the range.
        let height = quarters + i64::from(self.quarters);
        let part = if height % 4 == 0 { 0.0 } else { (2.0 * self.price).fract() };
        (height / 4) as f64 + part - self.price
    }
}

impl Plan {
    /// The mass that moves from each cell to the one on its right, row by row; negative if leftward.
    pub fn right(&self) -> impl Iterator<Item = f64> {
        self.amounts.right.iter().map(|&amount| self.unit.mass(amount as f64))
    }

    /// The mass that moves from each cell to the one below it; negative if upward.
    pub fn down(&self) -> impl Iterator<Item = f64> {
        self.amounts.down.iter().map(|&amount| self.unit.mass(amount as f64))
    }

    /// The proof. Neighbours differ by at most 1, none is beyond ± the price, and their products with
    /// the first image less the second sum to the distance.
    pub fn potentials(&self) -> impl Iterator<Item = f64> {
        let potentials = self.amounts.potentials.iter();
        let floor = potentials.clone().min().copied().unwrap_or(0);
        potentials.map(move |&own| {
            self.tariff.map_or((own - floor) as f64, |tariff| tariff.potential(own))
        })
    }
}

/// Moves `from` onto `to` at least cost, at 1 for each step to a cell that shares a side.
///
/// # Errors
///
/// The shapes differ, an image that is to be scaled has no mass, totals that must agree do not, the
/// price is negative, or there is too little memory. Under a cancelled `solver_graph::Control` it
/// gives [`Error::Interrupted`].
pub fn transport(from: &Image, to: &Image, settings: Settings) -> Result<Plan, Error> {
    solve([from, to], settings, |_, _| ())
}

pub fn solve(
    images: [&Image; 2],
    settings: Settings,
    progress: impl FnMut(usize, usize),
) -> Result<Plan, Error> {
    let (size, columns) = (images[0].size(), images[0].columns);
    ensure_alike(images)?;
    if let Some(price) = settings.price.filter(|price| !(0.0..=f64::MAX).contains(price)) {
        return Err(Error::Usage(format!("expected a finite price from 0 up, found {price}")));
    }
    ensure_memory(solve_bytes(size))?;
    let Surplus { amounts: surplus, unit } =
        Surplus::new(images, settings.keep_mass, settings.price.is_some())?;
    let tariff = settings.price.map(|price| Tariff::new(price, size, surplus.iter().sum()));
    let prices = tariff.map(|tariff| Prices::new(QUARTERS, tariff.quarters));
    let amounts =
        mass_transport(&surplus, columns, prices, progress).map_err(|error| match error {
            GridError::Cancelled { .. } => Error::Interrupted,
            other => Error::fault(other),
        })?;
    verify_mass_transport(&surplus, columns, prices, &amounts).map_err(Error::fault)?;

    let steps: u128 =
        amounts.right.iter().chain(&amounts.down).map(|flow| u128::from(flow.unsigned_abs())).sum();
    let unmatched = tariff.and_then(|tariff| {
        (amounts.cost - u128::from(QUARTERS) * steps).checked_div(tariff.quarters.into())
    });
    let (unmatched, price) = (unmatched.unwrap_or(0), settings.price.unwrap_or(0.0));
    let real = unit.mass(steps as f64) + price * unit.mass(unmatched as f64);
    let distance = match (unit, Number::of_real(price)) {
        _ if !real.is_finite() => {
            return Err(Error::Usage("the distance is too large for a double".into()));
        }
        (Unit::One, Number::Whole(price)) => Number::Whole(steps + price * unmatched),
        (Unit::Part(_), _) if unmatched == 0 => Number::Real(real),
        _ => Number::tidied(real),
    };
    Ok(Plan { distance, amounts, unit, tariff })
}

fn ensure_alike([from, to]: [&Image; 2]) -> Result<(), Error> {
    if from.size() == to.size() {
        return Ok(());
    }
    let [from, to] = [from, to].map(|image| {
        let [rows, columns] = image.size();
        format!("{} has {rows}×{columns} cells", image.name.escape_debug())
    });
    Err(Error::Usage(format!("the shapes differ: {from}, and {to}")))
}

/// The engine pads a grid to whole blocks, which at most doubles a thin one.
fn solve_bytes([rows, columns]: [usize; 2]) -> u64 {
    48 * ((rows + 8) * (columns + 8)).min(2 * rows * columns) as u64
}

/// How many of the pairs to solve at once, and the control that gives each its part of the threads.
pub fn share_threads(
    image: &Image,
    pairs: usize,
    threads: usize,
    control: &Control,
) -> Result<(usize, Control), Error> {
    let at_once = |threads: usize| threads.min(pairs).max(1);
    let threads = affordable_threads(threads.min(MOST_THREADS_EACH * pairs), |threads| {
        at_once(threads) as u64 * solve_bytes(image.size())
    })?;
    Ok((at_once(threads), control.clone().threads(threads / at_once(threads))))
}

/// The table of every pair's distance, row by row. `progress` gets the pairs done and their number.
pub fn all_pairs(
    images: &[Image],
    settings: Settings,
    threads: usize,
    control: &Control,
    progress: impl Fn(usize, usize) + Sync,
) -> Result<Vec<Number>, Error> {
    let Some(first) = images.first() else { return Ok(Vec::new()) };
    images.iter().try_for_each(|image| ensure_alike([first, image]))?;
    let count = images.len();
    let pairs: Vec<[usize; 2]> =
        (0..count).flat_map(|to| (0..to).map(move |from| [from, to])).collect();
    let (threads, control) = share_threads(first, pairs.len(), threads, control)?;
    let done = AtomicUsize::new(0);
    let distances = in_parallel(threads, pairs.len(), |pair| {
        let plan =
            control.run(|| solve(pairs[pair].map(|image| &images[image]), settings, |_, _| ()))?;
        progress(done.fetch_add(1, Relaxed) + 1, pairs.len());
        Ok(plan.distance)
    })?;
    let mut table = vec![Number::Whole(0); count * count];
    for ([from, to], distance) in pairs.into_iter().zip(distances) {
        (table[from * count + to], table[to * count + from]) = (distance, distance);
    }
    Ok(table)
}
