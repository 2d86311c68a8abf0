//! Solves one level by column generation: simplex on a few candidate arcs, then a search of all pairs
//! for arcs that should join them.

use solver_support::in_parallel;

use super::cloud::{Amount, Cloud, mass_of};
use super::context::{Context, Priced, Stop};
use super::index::{Index, WIDTH, leaf};
use super::plan::Plan;
use super::rooted::Rooted;
use super::search::{LEAVES_PER_JOB, NOBODY, Search, best_offers};
use super::simplex::optimise;
use super::tree::{Arc, Tree};
use crate::engines::types::Solution;
use crate::error::Error;
use crate::number::Sum;

/// Between rounds, a source keeps this many of its best arcs besides those that are tight. With few,
/// the potentials swing back and forth, and it takes ten times as many rounds.
const KEPT_ARCS: usize = 12;
/// An arc is worth a pivot if it saves this share of the mean cost. Less may be only the rounding of
/// the costs on its cycle, which would make ties stall.
const SHARE_OF_MEAN: f64 = 1.0 / (1u64 << 42) as f64;
/// It must also save this share of the potentials' range, or it may be an error of the search.
const SHARE_OF_RANGE: f64 = 1.0 / (1u64 << 47) as f64;
/// But it never has to save more than this share of the mean cost, which the proof could not spare.
const LARGEST_SHARE: f64 = 1.0 / (1u64 << 36) as f64;

pub struct Level<'a> {
    context: &'a Context<'a>,
    /// The simplex's units in a cost of 1.
    scale: f64,
    clouds: [&'a Cloud; 2],
    tree: Tree<'a>,
    /// Sorted by tail.
    candidates: Vec<Arc>,
    /// The sources' less `median`, and the sinks' plus that, so that most of them keep their digits.
    potentials: [Vec<f64>; 2],
    median: f64,
    /// In the simplex's units.
    tolerance: i64,
}

/// In the simplex's units. The node after the last sink is the root.
#[inline]
fn cost(context: &Context, scale: f64, [sources, sinks]: [&Cloud; 2], tail: u32, head: u32) -> i64 {
    let tail = tail as usize;
    let head = head as usize;
    let cost = match tail.max(head) == sources.len() + sinks.len() {
        true => context.price.unwrap_or(0.0),
        false => context.cost(sources.point(tail), sinks.point(head - sources.len())),
    };
    (cost * scale + 0.5) as i64
}

impl<'a> Level<'a> {
    /// The `estimates` of the sinks' potentials guide the first search. Stops after `rounds` searches,
    /// or when it is optimal.
    pub fn solve(
        context: &'a Context,
        scale: f64,
        clouds: [&'a Cloud; 2],
        start: &Rooted,
        estimates: Vec<f64>,
        rounds: usize,
    ) -> Result<Self, Stop> {
        let amounts =
            |side: usize| (0..clouds[side].len()).map(move |at| clouds[side].amount(side, at));
        let supplies = amounts(0).chain(amounts(1).map(|demand| -demand)).chain([0]).collect();
        let cost = |tail, head| cost(context, scale, clouds, tail, head);
        let tree = Tree::new(start, supplies, cost, context.control)?;
        let potentials = [Vec::new(), estimates];
        let mut level = Self {
            context,
            scale,
            clouds,
            tree,
            candidates: Vec::new(),
            potentials,
            median: 0.0,
            tolerance: 0,
        };
        level.set_tolerance();
        let mut slack = None;
        for round in 0..rounds {
            // The sides take turns, since a heavy point needs more arcs than it can choose itself.
            let mut found = level.search(round % 2, slack)?;
            found.extend(level.root_arcs());
            let gains = found
                .iter()
                .map(|arc| -level.tree.reduced_cost(arc))
                .filter(|&gain| gain > level.tolerance);
            let (violated, gain) =
                gains.fold((0, 0.0), |(count, sum), gain| (count + 1, sum + gain as f64));
            if violated == 0 && slack.is_some() {
                break;
            }
            (context.progress)(level.root(), violated);
            // An arc that is within the mean gain of being tight may soon gain too.
            slack = Some(gain / found.len().max(1) as f64 / scale);
            level.admit(found);
            optimise(&mut level.tree, &level.candidates, level.tolerance, cost)?;
            level.read_potentials();
            level.set_tolerance();
        }
        Ok(level)
    }

    fn root(&self) -> usize {
        self.clouds[0].len() + self.clouds[1].len()
    }

    fn arc(&self, tail: usize, head: usize) -> Arc {
        let tail = tail as u32;
        let head = head as u32;
        Arc { tail, head, cost: cost(self.context, self.scale, self.clouds, tail, head) }
    }

    /// With no price, the root only anchors the tree.
    fn root_arcs(&self) -> impl Iterator<Item = Arc> {
        let sources = self.clouds[0].len();
        let root = self.root();
        let nodes = 0..if self.context.price.is_some() { root } else { 0 };
        nodes.map(
            move |node| if node < sources { self.arc(node, root) } else { self.arc(root, node) },
        )
    }

    fn read_potentials(&mut self) {
        let all: Vec<i64> = self.tree.potentials().collect();
        let (sources, sinks) = all[..self.root()].split_at(self.clouds[0].len());
        let median = *sources.to_vec().select_nth_unstable(sources.len() / 2).1;
        let unit = 1.0 / self.scale;
        self.median = median as f64 * unit;
        self.potentials = [(sources, unit), (sinks, -unit)]
            .map(|(side, unit)| side.iter().map(|&own| (own - median) as f64 * unit).collect());
    }

    fn set_tolerance(&mut self) {
        let cost = |([tail, head], flow): ([u32; 2], Amount)| {
            mass_of(flow) as f64 * self.arc(tail as usize, head as usize).cost as f64
        };
        let [has, needs] = self.clouds.map(|cloud| cloud.masses.iter().sum::<i128>());
        let mean = self.tree.arcs().map(cost).sum::<f64>() / has.max(needs) as f64;
        let range = self.tree.potentials().map(i64::abs).max().unwrap_or(0);
        let tolerance = SHARE_OF_MEAN * mean + SHARE_OF_RANGE * range as f64;
        self.tolerance = tolerance.min(LARGEST_SHARE * mean) as i64 + 2;
    }

    /// Each point of `side` finds its best arcs, among those with a reduced cost under `slack`.
    fn search(&self, side: usize, slack: Option<f64>) -> Result<Vec<Arc>, Stop> {
        let own = self.clouds[side];
        let other = self.clouds[1 - side];
        let index = Index::new(&other.coordinates, &self.potentials[1 - side]);
        let search = Search {
            index: &index,
            metric: self.context.metric,
            sphere: self.context.sphere,
            margin: self.tolerance as f64 / self.scale,
            // That is enough to follow a straight line through points in the plane.
            patience: 4 * index.potentials.len().isqrt() + WIDTH,
        };
        let ceiling = self.context.ceiling(&self.potentials[1 - side]);
        let leaves = own.len().div_ceil(WIDTH);
        let job = |job: usize| {
            let (mut found, mut points) = (Vec::new(), Vec::new());
            for at in (job * LEAVES_PER_JOB..leaves).take(LEAVES_PER_JOB) {
                self.context.checkpoint()?;
                points.clear();
                points.extend(leaf(&own.coordinates, own.dimensions, at));
                let potential =
                    |lane: usize| self.potentials[side][(at * WIDTH + lane).min(own.len() - 1)];
                let ceilings = std::array::from_fn(|lane| {
                    slack.map_or(ceiling, |slack| potential(lane) + slack)
                });
                let offers = best_offers(&search, &points, ceilings);
                for point in (at * WIDTH..own.len()).take(WIDTH) {
                    let leaves =
                        offers.leaves.iter().map(|leaves| leaves[point % WIDTH]).enumerate();
                    for (lane, leaf) in leaves.filter(|&(_, leaf)| leaf != NOBODY) {
                        let ends = [point, leaf as usize * WIDTH + lane];
                        found.push(self.arc(ends[side], self.clouds[0].len() + ends[1 - side]));
                    }
                }
            }
            Ok::<_, Error>(found)
        };
        let found =
            in_parallel(self.context.control.thread_limit(), leaves.div_ceil(LEAVES_PER_JOB), job);
        Ok(found.map_err(|_| Stop::Cancelled)?.concat())
    }

    /// Drops each source's worst candidates, and sorts the new ones in.
    fn admit(&mut self, mut arcs: Vec<Arc>) {
        let mut ranked = Vec::new();
        for run in self.candidates.chunk_by(|a, b| a.tail == b.tail) {
            if run.len() <= KEPT_ARCS {
                arcs.extend(run);
                continue;
            }
            ranked.clear();
            ranked.extend(run.iter().map(|arc| (self.tree.reduced_cost(arc), *arc)));
            let kept =
                KEPT_ARCS + ranked.iter().filter(|(reduced, _)| *reduced <= self.tolerance).count();
            if kept < ranked.len() {
                ranked.select_nth_unstable_by_key(kept, |&(reduced, arc)| (reduced, arc.head));
            }
            arcs.extend(ranked.iter().take(kept.min(run.len())).map(|(_, arc)| arc));
        }
        let mut places = vec![0; self.root() + 2];
        arcs.iter().for_each(|arc| places[arc.tail as usize + 1] += 1);
        (0..=self.root()).for_each(|tail| places[tail + 1] += places[tail]);
        self.candidates.resize(arcs.len(), Arc::default());
        for arc in arcs {
            self.candidates[places[arc.tail as usize]] = arc;
            places[arc.tail as usize] += 1;
        }
        let mut last_tail = vec![u32::MAX; self.root() + 1];
        self.candidates.retain(|arc| {
            std::mem::replace(&mut last_tail[arc.head as usize], arc.tail) != arc.tail
        });
    }

    pub fn into_coarse(self) -> (Plan, [Priced; 2]) {
        let priced = [(0, self.median), (1, -self.median)].map(|(side, median)| Priced {
            coordinates: self.clouds[side].coordinates.clone(),
            potentials: self.potentials[side].iter().map(|own| own + median).collect(),
            // The search may miss by its margin an arc that itself saves too little.
            tolerance: 2.0 * self.tolerance as f64 / self.scale,
        });
        (Plan::from_tree(&self.tree), priced)
    }

    /// `orders` gives the original point that each point of the level is.
    pub fn into_solution(self, orders: [&[u32]; 2]) -> Solution {
        let original = |([tail, head], flow): ([u32; 2], Amount)| {
            let from = orders[0].get(tail as usize)?;
            let to = orders[1].get(head as usize - orders[0].len())?;
            (mass_of(flow) > 0).then_some(([*from, *to], mass_of(flow)))
        };
        // With no price, only the potentials' differences matter.
        let median = self.context.price.map_or(0.0, |_| self.median);
        let potentials = [(0, median), (1, -median)].map(|(side, median)| {
            let mut potentials = vec![Sum::default(); orders[side].len()];
            for (&point, &own) in orders[side].iter().zip(&self.potentials[side]) {
                potentials[point as usize] = Sum::from(median).plus(own);
            }
            potentials
        });
        Solution { transfers: self.tree.arcs().filter_map(original).collect(), potentials }
    }
}
