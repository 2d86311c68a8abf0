//! Transport between two clouds of points in linear memory, by multiscale network simplex.
//!
//! Source: the coarse-to-fine scheme with sparse candidates is as in B. Schmitzer, "A sparse
//! multiscale algorithm for dense optimal transport", Journal of Mathematical Imaging and Vision 56
//! (2016). Here a search of a tree of boxes finds the candidates, so any convex cost will do.
//!
//! 1. [`refinement`] starts with each side as one cell. It halves the [`cells`], and with them the
//!    coarse [`plan`], until they are single points.
//! 2. Every few halvings, [`level`] improves the plan by [`simplex`], on the arcs that [`search`] finds
//!    in an [`index`].
//! 3. A pivot, or a [`slide`] of many, exchanges arcs of the [`tree`], whose potentials are in a [`tour`].
//!
//! Invariant: each level starts and ends with a feasible plan. Only the last has to be optimal.

mod cells;
mod cloud;
mod index;
mod level;
mod plan;
mod refinement;
mod ring;
mod rooted;
mod search;
mod simplex;
mod slide;
mod tour;
mod tree;

use solver_graph::Control;
use solver_judge::{Error, in_parallel};

use crate::metric::Metric;
pub use cloud::{Cloud, kd_order};
use index::{Index, WIDTH, leaf};
use level::{LEAVES_PER_JOB, Level};
use refinement::Refinement;
use search::{Search, best_offers};

/// A coarse level gets only this many searches, since it has only to be near the optimum.
const COARSE_ROUNDS: usize = 4;
/// Costs are rounded to this many bits. The first leaves room for the potentials of any tree that has
/// been seen, and the second for those of every tree on 2²¹ nodes.
const COST_BITS: [u32; 2] = [56, 39];

/// The points lie so close together that no cost is over 1.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub metric: Metric,
    /// At most 1.
    pub price: Option<f64>,
    /// The larger side's mass, with any that has been left in place.
    pub total: f64,
    pub threads: usize,
    pub control: &'a Control,
    /// Gets the points of a level, and the arcs that a search found to improve it.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
    /// The simplex's units in a cost of 1. [`solve`] sets it.
    pub scale: f64,
}

pub struct Solution {
    /// A source, a sink, and the mass that moves between them.
    pub moves: Vec<([u32; 2], i64)>,
    /// Those of a source and a sink add up to at most their cost and the tolerance.
    pub potentials: [Vec<f64>; 2],
    pub tolerance: f64,
}

#[derive(Debug, PartialEq)]
enum Stop {
    Cancelled,
    Overflow,
}

/// Neither cloud is empty, and without a price their totals are equal.
pub fn solve(clouds: [Cloud; 2], context: Context) -> Result<Solution, Error> {
    solve_rounded(&clouds, context, COST_BITS)
}

fn solve_rounded(clouds: &[Cloud; 2], context: Context, bits: [u32; 2]) -> Result<Solution, Error> {
    for bits in bits {
        match solve_levels(clouds, &Context { scale: (1u64 << bits) as f64, ..context }) {
            Ok(solution) => return Ok(solution),
            Err(Stop::Cancelled) => return Err(Error::Interrupted),
            Err(Stop::Overflow) => {}
        }
    }
    Err(Error::fault("the potentials overflowed"))
}

fn solve_levels(points: &[Cloud; 2], context: &Context) -> Result<Solution, Stop> {
    let mut refinement = Refinement::new(points, context.metric);
    let mut coarse_sources: Option<Priced> = None;
    loop {
        let is_last = refinement.advance();
        let clouds = refinement.clouds();
        let estimates = match &coarse_sources {
            Some(sources) => sources.c_transform(context, &clouds[1].coordinates)?,
            None => vec![0.0; clouds[1].len()],
        };
        let (tree, rounds) = (refinement.tree(), if is_last { usize::MAX } else { COARSE_ROUNDS });
        let level = Level::solve(context, clouds, &tree, estimates, rounds)?;
        if is_last {
            return Ok(level.into_solution(refinement.orders()));
        }
        let (plan, priced) = level.into_coarse();
        refinement.adopt(plan, |side, places| priced[1 - side].c_transform(context, places))?;
        coarse_sources = priced.into_iter().next();
    }
}

/// One side of a solved level.
struct Priced {
    coordinates: Vec<f64>,
    potentials: Vec<f64>,
    tolerance: f64,
}

impl Priced {
    /// The potentials that it implies for any points of the other side.
    fn c_transform(&self, context: &Context, points: &[f64]) -> Result<Vec<f64>, Stop> {
        let greatest =
            context.c_transform(points, &self.coordinates, &self.potentials, self.tolerance);
        let capped = |own: f64| own.min(context.price.unwrap_or(own));
        Ok(greatest.map_err(|_| Stop::Cancelled)?.into_iter().map(capped).collect())
    }
}

impl Context<'_> {
    fn checkpoint(&self) -> Result<(), Error> {
        if self.control.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// More than any cost less one of these potentials.
    fn ceiling(&self, potentials: &[f64]) -> f64 {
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
        let (index, dimensions) = (Index::new(others, potentials), others.len() / potentials.len());
        let search = Search { index: &index, metric: self.metric, margin, patience: 0 };
        let (count, ceilings) = (points.len() / dimensions, [self.ceiling(potentials); WIDTH]);
        let leaves = count.div_ceil(WIDTH);
        let found = in_parallel(self.threads.min(leaves.div_ceil(LEAVES_PER_JOB)), leaves, |at| {
            self.checkpoint()?;
            let bids =
                best_offers(&search, &Vec::from_iter(leaf(points, dimensions, at)), ceilings).bids;
            Ok(std::array::from_fn::<_, WIDTH, _>(|lane| {
                bids.iter().map(|bids| bids[lane]).fold(f64::MAX, f64::min)
            }))
        })?;
        Ok(found.into_iter().flatten().take(count).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On a line, the best plan for squared costs keeps the points in order.
    #[test]
    fn fewer_bits_take_over_from_an_overflow() {
        let line = |start: f64| Cloud {
            dimensions: 1,
            coordinates: (0..100).map(|at| start + f64::from(at) / 1000.0).collect(),
            masses: vec![1; 100],
            counts: vec![1; 100],
        };
        let (clouds, control) = ([line(0.0), line(0.9)], &Control::new());
        let context = Context {
            metric: Metric::SqEuclidean,
            price: None,
            total: 100.0,
            threads: 1,
            control,
            progress: &|_, _| (),
            scale: 2f64.powi(61),
        };
        assert_eq!(solve_levels(&clouds, &context).err(), Some(Stop::Overflow));
        let mut moves = solve_rounded(&clouds, context, [61, COST_BITS[1]]).unwrap().moves;
        moves.sort_unstable();
        assert_eq!(moves, Vec::from_iter((0..100).map(|point| ([point; 2], 1))));
    }
}
