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
mod context;
mod index;
mod level;
mod plan;
mod refinement;
mod ring;
mod rooted;
mod search;
mod simplex;
mod slide;
mod sphere;
mod tour;
mod tree;

pub use cloud::{Cloud, kd_order};
pub use context::Context;
use context::{Priced, Stop};
use level::Level;
use refinement::Refinement;
pub use sphere::Sphere;

use super::types::Solution;
use crate::error::Error;

/// The bits of a side's total mass.
pub const MASS_BITS: u32 = 92;
/// A coarse level gets only this many searches, since it has only to be near the optimum.
const COARSE_ROUNDS: usize = 4;
/// Costs are rounded to this many bits. The first leaves room for the potentials of a usual tree,
/// and the second for those of every tree on 2²¹ nodes.
const COST_BITS: [u32; 2] = [56, 39];

/// Neither cloud is empty, and without a price their totals are equal.
pub fn solve(clouds: &[Cloud; 2], context: &Context) -> Result<Solution, Error> {
    solve_rounded(clouds, context, COST_BITS)
}

fn solve_rounded(
    clouds: &[Cloud; 2],
    context: &Context,
    bits: [u32; 2],
) -> Result<Solution, Error> {
    for bits in bits {
        match solve_levels(clouds, context, (1u64 << bits) as f64) {
            Ok(solution) => return Ok(solution),
            Err(Stop::Cancelled) => return Err(Error::Interrupted),
            Err(Stop::Overflow) => {}
        }
    }
    Err(Error::fault("the potentials overflowed"))
}

/// `scale` is the simplex's units in a cost of 1.
fn solve_levels(points: &[Cloud; 2], context: &Context, scale: f64) -> Result<Solution, Stop> {
    let mut refinement = Refinement::new(points, context.metric);
    let mut coarse_sources: Option<Priced> = None;
    loop {
        let is_last = refinement.advance();
        let clouds = refinement.clouds();
        let estimates = match &coarse_sources {
            Some(sources) => sources.c_transform(context, &clouds[1].coordinates)?,
            None => vec![0.0; clouds[1].len()],
        };
        let rounds = if is_last { usize::MAX } else { COARSE_ROUNDS };
        let level = Level::solve(context, scale, clouds, &refinement.tree(), estimates, rounds)?;
        if is_last {
            return Ok(level.into_solution(refinement.orders()));
        }
        let (plan, priced) = level.into_coarse();
        refinement.adopt(plan, |side, places| priced[1 - side].c_transform(context, places))?;
        coarse_sources = priced.into_iter().next();
    }
}

#[cfg(test)]
mod tests {
    use solver_graph::Control;

    use super::*;
    use crate::metric::Metric;

    /// On a line, the best plan for squared costs keeps the points in order.
    #[test]
    fn fewer_bits_take_over_from_an_overflow() {
        let line = |start: f64| Cloud {
            dimensions: 1,
            coordinates: (0..100).map(|at| start + f64::from(at) / 1000.0).collect(),
            masses: vec![1; 100],
            counts: vec![1; 100],
        };
        let clouds = [line(0.0), line(0.9)];
        let context = &Context {
            metric: Metric::SqEuclidean,
            sphere: None,
            price: None,
            control: &Control::new(),
            progress: &|_, _| (),
        };
        assert_eq!(solve_levels(&clouds, context, 2f64.powi(61)).err(), Some(Stop::Overflow));
        let mut moves = solve_rounded(&clouds, context, [61, COST_BITS[1]]).unwrap().transfers;
        moves.sort_unstable();
        assert_eq!(moves, Vec::from_iter((0..100).map(|point| ([point; 2], 1))));
    }
}
