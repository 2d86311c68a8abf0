//! What every step of the engine is given.

use solver_graph::Control;
use solver_support::in_parallel;

use super::index::{Index, WIDTH, leaf};
use super::search::{LEAVES_PER_JOB, Search, best_offers};
use super::sphere::Sphere;
use crate::engines::simplex::Stop;
use crate::error::{Error, checkpoint};
use crate::metric::Metric;

/// A cost over 1 counts as 1, so the points must lie that close together unless the price is at most ¼.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub metric: Metric,
    /// The points lie on it, the metric is Euclidean, and a move costs the arc over its chord.
    pub sphere: Option<Sphere>,
    /// At most 1.
    pub price: Option<f64>,
    pub control: &'a Control,
    /// Gets the points of a level, and the arcs that a search found to improve it.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// One side of a solved level.
pub struct Priced {
    pub coordinates: Vec<f64>,
    pub potentials: Vec<f64>,
    pub tolerance: f64,
}

impl Priced {
    /// The potentials that it implies for any points of the other side.
    pub fn c_transform(&self, context: &Context, points: &[f64]) -> Result<Vec<f64>, Stop> {
        let greatest =
            context.c_transform(points, &self.coordinates, &self.potentials, self.tolerance);
        let capped = |own: f64| own.min(context.price.unwrap_or(own));
        Ok(greatest.map_err(|_| Stop::Cancelled)?.into_iter().map(capped).collect())
    }
}

impl Context<'_> {
    #[inline]
    pub fn cost(&self, from: &[f64], to: &[f64]) -> f64 {
        let cost =
            self.sphere.map_or_else(|| self.metric.cost(from, to), |sphere| sphere.cost(from, to));
        if cost < 1.0 { cost } else { 1.0 }
    }

    /// More than any cost less one of these potentials.
    pub fn ceiling(&self, potentials: &[f64]) -> f64 {
        2.0 - potentials.iter().copied().fold(0.0, f64::min)
    }

    /// The c-transform: for each of `points`, the greatest potential that agrees with those of the
    /// `others` to within `margin`. Both are in an order that keeps neighbours together, and there
    /// is at least one other.
    pub fn c_transform(
        &self,
        points: &[f64],
        others: &[f64],
        potentials: &[f64],
        margin: f64,
    ) -> Result<Vec<f64>, Error> {
        let index = Index::new(others, potentials);
        let dimensions = others.len() / potentials.len();
        let search =
            Search { index: &index, metric: self.metric, sphere: self.sphere, margin, patience: 0 };
        let count = points.len() / dimensions;
        let ceilings = [self.ceiling(potentials); WIDTH];
        let leaves = count.div_ceil(WIDTH);
        let best_bids = |at| {
            checkpoint(self.control)?;
            let offers =
                best_offers(&search, &Vec::from_iter(leaf(points, dimensions, at)), ceilings);
            let best =
                |lane: usize| offers.bids.iter().map(|bids| bids[lane]).fold(f64::MAX, f64::min);
            Ok::<[f64; WIDTH], Error>(std::array::from_fn(best))
        };
        let threads = self.control.thread_limit().min(leaves.div_ceil(LEAVES_PER_JOB));
        Ok(in_parallel(threads, leaves, best_bids)?.into_iter().flatten().take(count).collect())
    }
}
