//! The shortest-path searches that set many prices at once.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::forecast::Forecast;
use super::state::{Scaling, convert};
use crate::control::checkpoint;
use crate::flow::network::Stop;
use crate::number::Number;
use crate::prefetch::prefetch;

const END: u32 = u32::MAX;
/// How often each node may be scanned, on average, in a price refinement.
const REFINEMENT_SCANS: usize = 6;

impl<N: Number, S: Number> Scaling<N, S> {
    /// The global update. Lowers each price by its distance to a deficit, in units of ε, so that
    /// every excess has an admissible path. An excess that cannot reach a deficit proves the
    /// network infeasible.
    pub(super) fn update_prices(&mut self, forecast: &mut Forecast) -> Result<(), Stop> {
        checkpoint()?;
        forecast.add(self.residual.halves.len())?;
        let nodes = self.prices.len();
        // Cutting distances off here keeps the prices valid, the buckets few and the fall in range.
        let farthest = (2 * nodes as i128).min(((N::MAX >> 3) / self.epsilon).into()) as u32;
        let mut rank = vec![END; nodes];
        let mut buckets = vec![END; farthest as usize + 1];
        // Each bucket is a linked list of entries: a node, and the next entry.
        let mut entries: Vec<[u32; 2]> = Vec::with_capacity(2 * nodes);
        let mut waiting = 0;
        self.active.clear();
        for (node, &excess) in self.residual.excess.iter().enumerate() {
            waiting += usize::from(excess > N::ZERO);
            if excess < N::ZERO {
                rank[node] = 0;
                entries.push([node as u32, buckets[0]]);
                buckets[0] = entries.len() as u32 - 1;
            }
        }
        let mut level = 0;
        let shift = self.epsilon.into().ilog2();
        while waiting > 0 {
            let Some(&[node, next]) = entries.get(buckets[level as usize] as usize) else {
                level += 1;
                if level > farthest {
                    return Err(Stop::Infeasible);
                }
                continue;
            };
            buckets[level as usize] = next;
            let node = node as usize;
            if rank[node] != level {
                continue;
            }
            if self.residual.excess[node] > N::ZERO {
                waiting -= 1;
                // The farthest goes first, and gathers the others on its way.
                self.active.push_front(node as u32);
            }
            for half in &self.residual.halves[self.residual.leaving(node)] {
                let old = rank[half.head as usize];
                if (half.twin_capacity == S::ZERO) | (old <= level) {
                    continue;
                }
                let length = (self.epsilon - self.reduced_cost(node, half)) >> shift;
                debug_assert!(length >= N::ZERO, "the flow is ε-optimal");
                let new = level + length.min(N::narrow((farthest - level).into())).into() as u32;
                if new < old {
                    rank[half.head as usize] = new;
                    let first = self.residual.places.first()[half.head as usize] as usize;
                    [0, 4, 8]
                        .into_iter()
                        .for_each(|offset| prefetch(&self.residual.halves, first + offset));
                    entries.push([half.head, buckets[new as usize]]);
                    buckets[new as usize] = entries.len() as u32 - 1;
                }
            }
        }
        for (node, rank) in rank.into_iter().enumerate() {
            self.lower_price(node, self.epsilon * N::narrow(rank.min(level).into()))?;
        }
        self.current.copy_from_slice(self.residual.places.first());
        Ok(())
    }

    /// The flow is often optimal some phases early. Tries briefly to correct the prices into
    /// exact potentials, which proves it. That makes a random network up to twice as fast.
    pub(super) fn refine_prices(&self) -> Option<Vec<i128>> {
        let mut prices: Vec<N> = self.prices.iter().map(|&price| price / self.scale).collect();
        let mut queue: VecDeque<usize> = (0..prices.len()).collect();
        let mut queued = vec![true; prices.len()];
        for _ in 0..REFINEMENT_SCANS * prices.len() {
            let Some(node) = queue.pop_front() else {
                return Some(prices.into_iter().map(Into::into).collect());
            };
            queued[node] = false;
            for half in &self.residual.halves[self.residual.leaving(node)] {
                let head = half.head as usize;
                let offer = prices[node] + convert(half.cost);
                if (half.capacity > S::ZERO) & (offer < prices[head]) {
                    prices[head] = offer;
                    if !std::mem::replace(&mut queued[head], true) {
                        queue.push_back(head);
                    }
                }
            }
        }
        None
    }

    /// At ε = 1, adding 1 to every scaled cost lets Dijkstra's search find the shortest path that
    /// ends at each node. No path has `scale` arcs, so rounding down removes what was added.
    pub(super) fn exact_potentials(&self) -> Vec<i128> {
        let mut reduced: Vec<N> = self.prices.iter().map(|&price| -price).collect();
        let mut heap: BinaryHeap<_> = reduced.iter().copied().zip(0u32..).map(Reverse).collect();
        while let Some(Reverse((distance, node))) = heap.pop() {
            if distance > reduced[node as usize] {
                continue;
            }
            for half in &self.residual.halves[self.residual.leaving(node as usize)] {
                let offer = distance + self.reduced_cost(node as usize, half) + N::ONE;
                if half.capacity > S::ZERO && offer < reduced[half.head as usize] {
                    reduced[half.head as usize] = offer;
                    heap.push(Reverse((offer, half.head)));
                }
            }
        }
        let distances = reduced.iter().zip(&self.prices).map(|(&reduced, &price)| reduced + price);
        distances.map(|distance| distance.into().div_euclid(self.scale.into())).collect()
    }
}
