//! The points of one level, as the simplex sees them.

use solver_graph::Control;
use solver_support::in_parallel;

use super::cloud::Cloud;
use super::context::Context;
use super::index::{Index, WIDTH, leaf};
use super::search::{LEAVES_PER_JOB, NOBODY, Search, best_offers};
use crate::engines::simplex::{Arc, Ground, Query};
use crate::error::{Error, checkpoint};
use crate::metric::Metric;

/// The most sources in a patch, and where its box is cut. Each pass is cut elsewhere, so that it spans the seams
/// of the last.
const PATCHES: [(usize, usize); 4] = [(2048, 50), (4000, 38), (12_000, 62), (24_000, 45)];
/// With fewer points on a side, joining the patches costs more than they save.
const FEWEST_FOR_PATCHES: usize = 50_000;

pub struct Space<'a> {
    pub context: &'a Context<'a>,
    pub clouds: [&'a Cloud; 2],
}

impl Ground for Space<'_> {
    const HAS_NEIGHBOURS: bool = true;

    #[inline]
    fn cost(&self, source: usize, sink: usize) -> f64 {
        self.context.cost(self.clouds[0].point(source), self.clouds[1].point(sink))
    }

    fn price(&self, _: usize, _: usize) -> Option<f64> {
        self.context.price
    }

    /// The sides take turns, since a heavy point needs more arcs than it can choose itself.
    fn search(
        &self,
        &Query { round, potentials, slack, margin }: &Query,
        arc: impl Fn([usize; 2]) -> Arc + Sync,
    ) -> Result<Vec<Arc>, Error> {
        let side = round % 2;
        let own = self.clouds[side];
        let index = Index::new(&self.clouds[1 - side].coordinates, &potentials[1 - side]);
        // That is enough to follow a straight line through points in the plane.
        let patience = 4 * index.potentials.len().isqrt() + WIDTH;
        let search = Search {
            index: &index,
            metric: self.context.metric,
            sphere: self.context.sphere,
            margin,
            patience,
        };
        let ceiling = self.context.ceiling(&potentials[1 - side]);
        let leaves = own.len().div_ceil(WIDTH);
        let job = |job: usize| {
            let mut found = Vec::new();
            let mut points = Vec::new();
            for at in (job * LEAVES_PER_JOB..leaves).take(LEAVES_PER_JOB) {
                checkpoint(self.control())?;
                points.clear();
                points.extend(leaf(&own.coordinates, own.dimensions, at));
                let potential =
                    |lane: usize| potentials[side][(at * WIDTH + lane).min(own.len() - 1)];
                let ceilings = std::array::from_fn(|lane| {
                    slack.map_or(ceiling, |slack| potential(lane) + slack)
                });
                let offers = best_offers(&search, &points, ceilings);
                for point in (at * WIDTH..own.len()).take(WIDTH) {
                    let leaves =
                        offers.leaves.iter().map(|leaves| leaves[point % WIDTH]).enumerate();
                    for (lane, leaf) in leaves.filter(|&(_, leaf)| leaf != NOBODY) {
                        let ends = [point, leaf as usize * WIDTH + lane];
                        found.push(arc([ends[side], ends[1 - side]]));
                    }
                }
            }
            Ok::<_, Error>(found)
        };
        Ok(in_parallel(self.control().thread_limit(), leaves.div_ceil(LEAVES_PER_JOB), job)?
            .concat())
    }

    /// By the other metrics, or with a low price, patches gain nothing.
    fn partitions(&self) -> Vec<Vec<Vec<u32>>> {
        let is_large = self.clouds.iter().all(|cloud| cloud.len() >= FEWEST_FOR_PATCHES);
        if !is_large || self.context.metric != Metric::SqEuclidean || self.context.price.is_some() {
            return Vec::new();
        }
        PATCHES.map(|(most, percent)| self.clouds[0].boxes(most, percent)).into()
    }

    fn control(&self) -> &Control {
        self.context.control
    }

    fn report(&self, points: usize, arcs: usize) {
        (self.context.progress)(points, arcs);
    }
}
