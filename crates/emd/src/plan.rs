//! Solves and verifies a pair of images by city blocks, on the grid engine.

use solver_graph::grid::{GridError, Prices, Transport, mass_transport, verify_mass_transport};
use solver_judge::{Error, ensure_memory};

use crate::amounts::{Surplus, Unit};
use crate::image::{Image, bad};
use crate::number::Number;

/// The engine's price of a step when mass has a price, which is then counted in quarters.
const QUARTERS: u32 = 4;

/// What is done about the images' totals. By default each is scaled to 1.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The images are not scaled. Their totals must then agree, unless there is a price.
    pub keep_mass: bool,
    /// The cost of making or destroying one unit of mass.
    pub price: Option<f64>,
}

impl Settings {
    pub(crate) fn ensure_valid(self) -> Result<(), Error> {
        match self.price.filter(|price| !(0.0..=f64::MAX).contains(price)) {
            Some(price) => {
                Err(Error::Usage(format!("expected a finite price from 0 up, found {price}")))
            }
            None => Ok(()),
        }
    }
}

/// A verified cheapest way to move one image onto another.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Plan {
    /// What it costs.
    pub distance: Number,
    pub(crate) amounts: Transport<i64>,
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
/// The shapes differ or are volumes, an image that is to be scaled has no mass, totals that must agree do not, the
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
    let size @ [_, columns] = images[0].size();
    images[0].ensure_shape_of(images[1])?;
    if images[0].shape.len() > 2 {
        return Err(bad(&images[0].name, "it is a volume, which needs `points_transport`"));
    }
    settings.ensure_valid()?;
    ensure_memory(solve_bytes(size))?;
    let Surplus { amounts: surplus, unit } = Surplus::new(images, settings)?;
    let tariff = settings.price.map(|price| Tariff::new(price, size, surplus.iter().sum()));
    let prices = tariff.map(|tariff| Prices::new(QUARTERS, tariff.quarters));
    let amounts =
        mass_transport(&surplus, columns, prices, progress).map_err(|error| match error {
            GridError::Cancelled => Error::Interrupted,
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

/// The engine pads a grid to whole blocks, which at most doubles a thin one.
pub fn solve_bytes([rows, columns]: [usize; 2]) -> u64 {
    48 * ((rows + 8) * (columns + 8)).min(2 * rows * columns) as u64
}
