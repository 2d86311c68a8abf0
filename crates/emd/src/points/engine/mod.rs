//! Transport between two clouds of points in linear memory, by multiscale network simplex.
//!
//! Source: the coarse-to-fine scheme with sparse candidates is as in B. Schmitzer, "A sparse
//! multiscale algorithm for dense optimal transport", Journal of Mathematical Imaging and Vision 56
//! (2016). Here a search of a k-d tree finds the candidates, so any convex cost will do.
//!
//! 1. [`cloud`] merges neighbours in pairs, until each side is one point.
//! 2. [`refine`] splits them again, and with them the spanning tree of the coarser solution.
//! 3. [`level`] improves that tree by [`simplex`], on the arcs that [`search`] finds in an [`index`].
//!
//! Invariant: each level starts and ends with a feasible plan. Only the last has to be optimal.

mod cloud;
mod index;
mod level;
mod refine;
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
use refine::Start;
use search::{Search, best_offers};

/// A level is solved after this many halvings.
const HALVINGS_PER_LEVEL: usize = 2;
/// A coarse level gets only this many searches, since it has only to be near the optimum.
const COARSE_ROUNDS: usize = 6;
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
    let pyramids = clouds.map(|cloud| {
        let halved = |cloud: &Cloud| (cloud.len() > 1).then(|| cloud.halved());
        std::iter::successors(Some(cloud), halved).collect::<Vec<_>>()
    });
    for bits in COST_BITS {
        match solve_levels(&pyramids, &Context { scale: (1u64 << bits) as f64, ..context }) {
            Ok(solution) => return Ok(solution),
            Err(Stop::Cancelled) => return Err(Error::Interrupted),
            Err(Stop::Overflow) => {}
        }
    }
    Err(Error::fault("the potentials overflowed"))
}

fn solve_levels(pyramids: &[Vec<Cloud>; 2], context: &Context) -> Result<Solution, Stop> {
    let mut clouds = pyramids.each_ref().map(|pyramid| &pyramid[pyramid.len() - 1]);
    let mut start = Start::coarsest(clouds);
    for height in (0..pyramids[0].len().max(pyramids[1].len()) - 1).rev() {
        for side in (0..2).filter(|&side| height + 1 < pyramids[side].len()) {
            clouds[side] = &pyramids[side][height];
            start.split(side, clouds[side], clouds[1 - side], context.metric);
        }
        if height > 0 && height % HALVINGS_PER_LEVEL == 0 {
            start = Level::solve(context, clouds, start, COARSE_ROUNDS)?.into_start();
        }
    }
    Ok(Level::solve(context, clouds, start, usize::MAX)?.into_solution())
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
    /// `others` to within `margin`. Both are in k-d order, and there is at least one other.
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
