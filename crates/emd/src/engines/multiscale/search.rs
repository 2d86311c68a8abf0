//! Finds the best partners of eight neighbouring points at once.
//!
//! A partner's *bid* is the cost of reaching it less its potential, and lower is better. The cost is
//! convex, so its tangent plane and a box's plane of potentials bound every bid from that box. Each
//! point keeps its best bid from each of the leaves' eight lanes, which needs no heap.

use std::array::from_fn;

use multiversion::multiversion;

use super::index::{Index, Lanes, WIDTH};
use super::sphere::Sphere;
use crate::metric::Metric;

pub const NOBODY: u32 = u32::MAX;
/// A thread takes this many leaves at a time, which is worth starting it for.
pub const LEAVES_PER_JOB: usize = 128;

/// For each lane of the leaves, what it offers to each of the eight points.
pub struct Offers {
    pub bids: [Lanes; WIDTH],
    pub leaves: [[u32; WIDTH]; WIDTH],
}

pub struct Search<'a> {
    pub index: &'a Index,
    pub metric: Metric,
    pub sphere: Option<Sphere>,
    /// A box is passed over unless it may improve on a bid by this much, so ties cost nothing.
    pub margin: f64,
    /// After this many leaves, it looks only for each point's very best bid.
    pub patience: usize,
}

#[inline(always)]
fn lower(a: Lanes, b: Lanes) -> Lanes {
    from_fn(|lane| if a[lane] < b[lane] { a[lane] } else { b[lane] })
}

#[inline(always)]
fn higher(a: Lanes, b: Lanes) -> Lanes {
    from_fn(|lane| if a[lane] > b[lane] { a[lane] } else { b[lane] })
}

#[inline(always)]
fn negatives(values: Lanes) -> u32 {
    (0..WIDTH).fold(0, |mask, lane| mask | u32::from(values[lane] < 0.0) << lane)
}

/// The bids below `ceilings`, for points that are given axis by axis.
#[multiversion(targets("x86_64+avx2"))]
pub fn best_offers(search: &Search, points: &[Lanes], ceilings: Lanes) -> Offers {
    let mut offers = Offers { bids: [ceilings; WIDTH], leaves: [[NOBODY; WIDTH]; WIDTH] };
    let mut limits = ceilings.map(|ceiling| ceiling - search.margin);
    // Every limit falls by at least as much as `fall` rises, which may rule out a box that waits.
    let mut fall = 0.0;
    let mut leaves_seen = 0;
    let mut waiting = Vec::with_capacity(WIDTH * WIDTH);
    waiting.push((f64::MIN, search.index.levels.len(), 0));
    while let Some((bound, level, group)) = waiting.pop() {
        // A large fall has a large rounding error.
        if bound + fall * (1.0 - 1e-14) >= 0.0 {
            continue;
        } else if level == 0 {
            leaves_seen += 1;
            if search.visit(group, points, &mut offers) || leaves_seen == search.patience {
                let bids = offers.bids.iter().copied();
                let wanted = match leaves_seen < search.patience {
                    true => bids.fold([f64::MIN; WIDTH], higher),
                    false => bids.fold([f64::MAX; WIDTH], lower),
                };
                let falls = (0..WIDTH).map(|lane| limits[lane] - (wanted[lane] - search.margin));
                fall += falls.fold(f64::MAX, |least, own| if own < least { own } else { least });
                limits = wanted.map(|bid| bid - search.margin);
            }
            continue;
        }
        let bounds = search.bounds(level - 1, group, points, limits);
        let mut promising = negatives(bounds);
        let first = waiting.len();
        while promising != 0 {
            let lane = promising.trailing_zeros() as usize;
            let place = waiting.len();
            promising &= promising - 1;
            waiting.push((bounds[lane] - fall, level - 1, group * WIDTH + lane));
            // The most promising box is kept on top.
            if place > first && waiting[place - 1].0 < waiting[place].0 {
                waiting.swap(place - 1, place);
            }
        }
    }
    offers
}

impl Search<'_> {
    /// Takes the offers of one leaf, and says whether any was better.
    #[inline(always)]
    fn visit(&self, leaf: usize, points: &[Lanes], offers: &mut Offers) -> bool {
        let mut sums = [[0.0; WIDTH]; WIDTH];
        for (theirs, own) in self.index.coordinates[leaf * points.len()..].iter().zip(points) {
            for (sums, theirs) in sums.iter_mut().zip(theirs) {
                *sums = match self.metric {
                    Metric::CityBlock => from_fn(|i| sums[i] + (theirs - own[i]).abs()),
                    _ => from_fn(|i| sums[i] + (theirs - own[i]) * (theirs - own[i])),
                };
            }
        }
        // Most leaves offer nothing, and that can be seen without a square root.
        let potentials = &self.index.potentials[leaf];
        let is_root = self.metric == Metric::Euclidean;
        let mut tangent = None;
        if let Some(sphere) = self.sphere {
            let chord = sums[0][0].sqrt();
            let [[height], [slope]] = sphere.tangents([chord]);
            tangent = Some((chord - height / slope, 1.0 / slope));
        }
        let mut excesses = [[0.0; WIDTH]; WIDTH];
        for j in 0..WIDTH {
            let mut enough: Lanes = from_fn(|i| offers.bids[j][i] + potentials[j]);
            if let Some((start, run)) = tangent {
                enough = enough.map(|arc| start + arc * run);
            }
            if is_root {
                enough = enough.map(|cost| cost * cost.abs());
            }
            excesses[j] = from_fn(|i| sums[j][i] - enough[i]);
        }
        if negatives(excesses.into_iter().fold([0.0; WIDTH], |least, own| lower(own, least))) == 0 {
            return false;
        }
        for j in 0..WIDTH {
            let mut costs = if is_root { sums[j].map(f64::sqrt) } else { sums[j] };
            if let Some(sphere) = self.sphere {
                if negatives(excesses[j]) == 0 {
                    continue;
                }
                costs = sphere.arcs(costs);
            }
            let bids = costs.map(|cost| cost - potentials[j]);
            offers.leaves[j] = from_fn(|i| {
                if bids[i] < offers.bids[j][i] { leaf as u32 } else { offers.leaves[j][i] }
            });
            offers.bids[j] = lower(bids, offers.bids[j]);
        }
        true
    }

    /// For each of eight boxes, a lower bound on any of its bids less the limit of the point that
    /// it is for. The tangent is taken from the first point to the box's centre.
    #[inline(always)]
    fn bounds(&self, level: usize, group: usize, points: &[Lanes], limits: Lanes) -> Lanes {
        let level = &self.index.levels[level];
        let extents = &level.extents[group * points.len()..][..points.len()];
        let gaps = |axis: usize| extents[axis].centre.map(|centre| centre - points[axis][0]);
        let mut sums = [0.0; WIDTH];
        for gaps in (0..points.len()).map(gaps) {
            sums = match self.metric {
                Metric::CityBlock => from_fn(|j| sums[j] + gaps[j].abs()),
                _ => from_fn(|j| sums[j] + gaps[j] * gaps[j]),
            };
        }
        let (costs, factors) = match self.metric {
            Metric::Euclidean => {
                let costs = sums.map(f64::sqrt);
                let factors = costs.map(|cost| 1.0 / (cost + 1e-150));
                match self.sphere {
                    Some(sphere) => {
                        let [heights, slopes] = sphere.tangents(costs);
                        (heights, from_fn(|j| slopes[j] * factors[j]))
                    }
                    None => (costs, factors),
                }
            }
            _ => (sums, [2.0; WIDTH]),
        };
        let mut bounds: Lanes = from_fn(|j| costs[j] - level.heights[group][j]);
        let mut rises = level.rises[group];
        let mut reaches = [[0.0; WIDTH]; WIDTH];
        for (axis, (extent, own)) in extents.iter().zip(points).enumerate() {
            let gaps = gaps(axis);
            let gradient: Lanes = match self.metric {
                Metric::CityBlock => gaps.map(|gap| 1f64.copysign(gap)),
                _ => from_fn(|j| gaps[j] * factors[j]),
            };
            bounds =
                from_fn(|j| bounds[j] - (gradient[j] - extent.slope[j]).abs() * extent.radius[j]);
            rises = from_fn(|j| rises[j] - gradient[j] * extent.spine[j]);
            for (reaches, at) in reaches.iter_mut().zip(own) {
                *reaches = from_fn(|j| reaches[j] + gradient[j] * (at - own[0]));
            }
        }
        let mut reach = [f64::MIN; WIDTH];
        for (reaches, limit) in reaches.iter().zip(limits) {
            reach = higher(reach, from_fn(|j| reaches[j] + limit));
        }
        from_fn(|j| bounds[j] - rises[j].abs() - reach[j])
    }
}
