//! The costs between the points that have mass, a row at a time.
//!
//! Distances are summed from the differences of the coordinates. A matrix product would be little
//! faster, and would cancel their digits.

use std::array::from_fn;
use std::borrow::Cow;
use std::ops::Range;

use multiversion::{multiversion, target::target_cfg_f};
use solver_graph::Control;
use solver_support::in_parallel;

use super::costs::Ground;
use crate::error::{Error, checkpoint};
use crate::metric::Metric;

/// A larger table, or one for which there is no memory, is worked out again on each pass.
const MOST_STORED: usize = 1 << 27;
/// A tile of so many rows and columns stays in the registers, and a block of rows in the cache.
const TILE: [usize; 2] = [4, 8];
const BLOCK: usize = 32;
/// A thread is worth starting for this many numbers.
const THREAD_WORK: usize = 1 << 19;

/// One coordinate of some neighbouring sinks.
type Lanes = [f64; TILE[1]];

pub struct CostTable<'a> {
    ground: Ground<'a>,
    /// The points of its rows, and of its columns.
    pub members: [Vec<u32>; 2],
    /// For each few sinks, all their coordinates.
    panels: Vec<Lanes>,
    stored: Option<Cow<'a, [f64]>>,
}

impl<'a> CostTable<'a> {
    /// Each side has a member.
    pub fn new(
        ground: Ground<'a>,
        members: [Vec<u32>; 2],
        control: &Control,
    ) -> Result<Self, Error> {
        let mut table = Self { ground, members, panels: Vec::new(), stored: None };
        let [rows, columns] = table.size();
        match ground {
            Ground::Given(costs, _) if costs.all().len() == rows * columns => {
                table.stored = Some(costs.all().into())
            }
            Ground::Between([_, sinks], metric) if metric != Metric::GreatCircle => {
                table.panels.reserve_exact(columns.div_ceil(TILE[1]) * sinks.dimensions());
                for few in table.members[1].chunks(TILE[1]) {
                    let points: [&[f64]; TILE[1]] =
                        from_fn(|lane| sinks.point(few[lane.min(few.len() - 1)] as usize));
                    table.panels.extend(
                        (0..sinks.dimensions()).map(|axis| points.map(|point| point[axis])),
                    );
                }
            }
            _ => {}
        }
        let mut stored = Vec::new();
        if table.stored.is_none()
            && rows * columns <= MOST_STORED
            && stored.try_reserve_exact(rows * columns).is_ok()
        {
            stored.resize(rows * columns, 0.0);
            let blocks =
                Vec::from_iter(stored.chunks_mut(BLOCK * columns).map(std::sync::Mutex::new));
            in_parallel(table.threads(control), blocks.len(), |block| {
                table.fill(block * BLOCK, &mut blocks[block].lock().expect("each is locked once"));
                checkpoint(control)
            })?;
            table.stored = Some(stored.into());
        }
        Ok(table)
    }

    /// The table of every so many rows.
    pub fn sampled(&self, step: usize, control: &Control) -> Result<Self, Error> {
        Self::new(
            self.ground,
            [self.members[0].iter().copied().step_by(step).collect(), self.members[1].clone()],
            control,
        )
    }

    pub fn size(&self) -> [usize; 2] {
        self.members.each_ref().map(Vec::len)
    }

    /// The same number as in its row, whether or not that is stored.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> f64 {
        match (&self.stored, self.ground) {
            (Some(stored), _) => stored[row * self.members[1].len() + column],
            (None, Ground::Between([sources, _], metric)) if !self.panels.is_empty() => {
                let source = sources.point(self.members[0][row] as usize);
                tile(
                    metric,
                    [source; TILE[0]],
                    &self.panels[column / TILE[1] * source.len()..][..source.len()],
                )[0][column % TILE[1]]
            }
            (None, ground) => ground.cost([self.members[0][row], self.members[1][column]]),
        }
    }

    /// Gives `take` each of these rows in turn, with its number.
    pub fn visit(
        &self,
        rows: Range<usize>,
        control: &Control,
        mut take: impl FnMut(usize, &[f64]),
    ) -> Result<(), Error> {
        let columns = self.members[1].len();
        let mut scratch = Vec::new();
        for first in rows.clone().step_by(BLOCK) {
            checkpoint(control)?;
            let length = BLOCK.min(rows.end - first) * columns;
            if self.stored.is_none() {
                scratch.resize(length, 0.0);
                self.fill(first, &mut scratch);
            }
            let block = self
                .stored
                .as_ref()
                .map_or(&scratch[..], |stored| &stored[first * columns..][..length]);
            (first..).zip(block.chunks_exact(columns)).for_each(|(row, costs)| take(row, costs));
        }
        Ok(())
    }

    /// Gives each thread a run of the rows. The results are in their order.
    pub fn in_shares<T: Send>(
        &self,
        control: &Control,
        share: impl Fn(Range<usize>) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let rows = self.members[0].len();
        let threads = self.threads(control);
        if threads == 1 {
            return Ok(vec![share(0..rows)?]);
        }
        in_parallel(threads, threads, |thread| {
            share(rows * thread / threads..rows * (thread + 1) / threads)
        })
    }

    fn threads(&self, control: &Control) -> usize {
        let [rows, columns] = self.size();
        let each_row = if self.stored.is_some() { columns } else { columns.max(self.panels.len()) };
        (rows * each_row / THREAD_WORK).clamp(1, control.thread_limit())
    }

    /// Works out whole rows, from the `first` on.
    fn fill(&self, first: usize, block: &mut [f64]) {
        let columns = self.members[1].len();
        let rows = &self.members[0][first..][..block.len() / columns];
        let (Ground::Between([sources, _], metric), false) = (self.ground, self.panels.is_empty())
        else {
            let pairs = rows
                .iter()
                .flat_map(|&source| self.members[1].iter().map(move |&sink| [source, sink]));
            return block
                .iter_mut()
                .zip(pairs)
                .for_each(|(cost, ends)| *cost = self.ground.cost(ends));
        };
        for (left, panel) in
            (0..columns).step_by(TILE[1]).zip(self.panels.chunks_exact(sources.dimensions()))
        {
            for (few, block) in rows.chunks(TILE[0]).zip(block.chunks_mut(TILE[0] * columns)) {
                let points = from_fn(|row| sources.point(few[row.min(few.len() - 1)] as usize));
                for (costs, row) in
                    tile(metric, points, panel).iter().zip(block.chunks_exact_mut(columns))
                {
                    match row[left..].first_chunk_mut() {
                        Some(lanes) => *lanes = *costs,
                        None => row[left..].copy_from_slice(&costs[..columns - left]),
                    }
                }
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn tile(metric: Metric, sources: [&[f64]; TILE[0]], panel: &[Lanes]) -> [Lanes; TILE[0]] {
    let is_fused = target_cfg_f!(target_feature = "fma") || cfg!(target_arch = "aarch64");
    let sums =
        match metric {
            Metric::CityBlock => summed(sources, panel, |sum, gap| sum + gap.abs()),
            _ => summed(sources, panel, |sum, gap| {
                if is_fused { gap.mul_add(gap, sum) } else { sum + gap * gap }
            }),
        };
    if metric == Metric::Euclidean {
        from_fn(|row| from_fn(|lane| sums[row][lane].sqrt()))
    } else {
        sums
    }
}

#[inline(always)]
fn summed(
    sources: [&[f64]; TILE[0]],
    panel: &[Lanes],
    plus: impl Fn(f64, f64) -> f64,
) -> [Lanes; TILE[0]] {
    let sources = sources.map(|source| &source[..panel.len()]);
    let mut sums = [[0.0; TILE[1]]; TILE[0]];
    for (axis, sinks) in panel.iter().enumerate() {
        for row in 0..TILE[0] {
            for lane in 0..TILE[1] {
                sums[row][lane] = plus(sums[row][lane], sources[row][axis] - sinks[lane]);
            }
        }
    }
    sums
}
