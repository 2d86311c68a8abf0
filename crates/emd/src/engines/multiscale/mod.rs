//! Transport between two clouds of points in linear memory, by multiscale network simplex.
//!
//! Source: the coarse-to-fine scheme with sparse candidates is as in B. Schmitzer, "A sparse
//! multiscale algorithm for dense optimal transport", Journal of Mathematical Imaging and Vision 56
//! (2016). Here a search of a tree of boxes finds the candidates, so any convex cost will do.
//!
//! 1. [`refinement`] starts with each side as one cell. It halves the [`cells`], and with them the
//!    coarse [`plan`], until they are single points.
//! 2. Every few halvings, the sparse simplex improves the plan, on the arcs of its [`space`] that a
//!    [`search`] finds in an [`index`].
//!
//! Invariant: each level starts and ends with a feasible plan. Only the last has to be optimal.

mod cells;
mod cloud;
mod context;
mod index;
mod plan;
mod refinement;
mod search;
mod space;
mod sphere;

pub use cloud::{Cloud, kd_order};
pub use context::Context;
use context::Priced;
use plan::Plan;
use refinement::Refinement;
use space::Space;
pub use sphere::Sphere;

use super::simplex::{Level, Start, Stop, with_enough_room};
use super::types::Solution;
use crate::error::Error;

/// A coarse level gets only this many searches, since it has only to be near the optimum.
const COARSE_ROUNDS: usize = 4;

/// Neither cloud is empty, and without a price their totals are equal.
pub fn solve(clouds: &[Cloud; 2], context: &Context) -> Result<Solution, Error> {
    with_enough_room(|scale| solve_levels(clouds, context, scale))
}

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
        let amounts = [0, 1].map(|side| {
            (0..clouds[side].len()).map(|point| clouds[side].amount(side, point)).collect()
        });
        let start = Start { amounts, tree: refinement.tree(), estimates: [Vec::new(), estimates] };
        let space = Space { context, clouds };
        let level =
            Level::solve(&space, scale, start, if is_last { usize::MAX } else { COARSE_ROUNDS })?;
        if is_last {
            return Ok(level
                .into_solution()
                .renumbered(refinement.orders(), points.each_ref().map(Cloud::len)));
        }
        let plan = Plan::from_tree(&level.tree);
        let ([sources, sinks], tolerance) = level.potentials();
        let priced = [(0, sources), (1, sinks)].map(|(side, potentials)| Priced {
            coordinates: clouds[side].coordinates.clone(),
            potentials,
            tolerance,
        });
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
        let overflows_first = |scale: f64| solve_levels(&clouds, context, 32.0 * scale);
        let mut moves = with_enough_room(overflows_first).unwrap().transfers;
        moves.sort_unstable();
        assert_eq!(moves, Vec::from_iter((0..100).map(|point| ([point; 2], 1))));
    }
}
