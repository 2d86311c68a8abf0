//! Decides which cells are halved when, and after which halvings a level is solved.

use super::cells::Cells;
use super::cloud::Cloud;
use super::plan::Plan;
use crate::engines::simplex::Rooted;
use crate::engines::simplex::Stop;
use crate::metric::Metric;

/// A level with fewer cells would teach nothing.
const FEWEST_CELLS: usize = 16;

pub struct Refinement<'a> {
    cells: [Cells<'a>; 2],
    plan: Plan,
    metric: Metric,
    points: usize,
    /// The number of cells doubles in this many steps, and a level is solved after one more.
    steps_per_doubling: usize,
    /// Invariant: no cell has more than two to this power of points.
    steps_left: usize,
    /// A side with fewer points is done so many steps sooner. It would otherwise stay one cell, and
    /// leave all the work to the last level.
    head_starts: [usize; 2],
}

impl<'a> Refinement<'a> {
    pub fn new(points: &'a [Cloud; 2], metric: Metric) -> Self {
        let cells = points.each_ref().map(Cells::new);
        // Euclidean cells differ greatly in their errors, so each step halves only the worst.
        let steps_per_doubling = if metric == Metric::Euclidean { 2 } else { 1 };
        let own = points.each_ref().map(|side| side.len().next_power_of_two().ilog2() as usize);
        let doublings = own[0].max(own[1]);
        Self {
            plan: Plan::coarsest(clouds(&cells)),
            cells,
            metric,
            points: points[0].len() + points[1].len(),
            steps_per_doubling,
            head_starts: own.map(|own| (doublings - own).saturating_sub(1) * steps_per_doubling),
            steps_left: doublings * steps_per_doubling,
        }
    }

    pub fn clouds(&self) -> [&Cloud; 2] {
        clouds(&self.cells)
    }

    /// Once the cells are single points, the original number of each.
    pub fn orders(&self) -> [&[u32]; 2] {
        self.cells.each_ref().map(|cells| &cells.order[..])
    }

    pub fn tree(&self) -> Rooted {
        self.plan.tree(self.clouds())
    }

    /// Goes on to the next level, and says whether that is the last.
    pub fn advance(&mut self) -> bool {
        while self.count() < self.points {
            self.step();
            let is_due = self.steps_left.is_multiple_of(self.steps_per_doubling + 1);
            if is_due && self.count() >= FEWEST_CELLS {
                break;
            }
        }
        self.count() == self.points
    }

    /// Takes a level's better plan, and a function that gives its potentials at any places of a side.
    pub fn adopt(
        &mut self,
        plan: Plan,
        potentials: impl Fn(usize, &[f64]) -> Result<Vec<f64>, Stop>,
    ) -> Result<(), Stop> {
        self.plan = plan;
        if self.metric == Metric::Euclidean {
            for (side, cells) in self.cells.iter_mut().enumerate() {
                cells.learn(|places| potentials(side, places))?;
            }
        }
        Ok(())
    }

    fn count(&self) -> usize {
        self.clouds().map(Cloud::len).iter().sum()
    }

    /// Halves the cells with the largest errors, and any that could not otherwise be done in time.
    fn step(&mut self) {
        self.steps_left -= 1;
        let moves = self.plan.mean_moves(self.clouds());
        let most =
            |side: usize| 1 << self.steps_left.saturating_sub(self.head_starts[side]).min(30);
        let cuts = [0, 1].map(|side| self.cells[side].cuts(&moves[side], most(side), self.metric));
        let mut errors = Vec::from_iter(cuts.iter().flatten().map(|cut| cut.error));
        let rank = self.wanted().saturating_sub(errors.len() + 1).min(errors.len() - 1);
        let least = errors.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1.max(0.0);
        for side in 0..2 {
            let firsts = self.cells[side].halve(&moves[side], &cuts[side], least);
            self.plan.split(side, &firsts, clouds(&self.cells), self.metric);
        }
    }

    /// How many cells there should be after this step.
    fn wanted(&self) -> usize {
        let doubled = self.points >> (self.steps_left / self.steps_per_doubling);
        if self.steps_left.is_multiple_of(self.steps_per_doubling) {
            doubled
        } else {
            doubled * 7 / 10
        }
    }
}

fn clouds<'a>(cells: &'a [Cells; 2]) -> [&'a Cloud; 2] {
    cells.each_ref().map(|cells| &cells.cloud)
}
