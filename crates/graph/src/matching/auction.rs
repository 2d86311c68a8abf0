//! The cheapest perfect matching, by cost scaling with double pushes, which is Bertsekas's auction.
//!
//! Source: A. V. Goldberg and R. Kennedy, "An efficient cost scaling algorithm for the assignment
//! problem", Mathematical Programming 71 (1995).
//!
//! Invariant: `cost[own] + price[own] <= cost[any] + price[any] + ε` among each row's columns. Costs
//! are multiplied by n + 1, so ε = 1 is optimal.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::adjacency::{Adjacency, Edge, FREE};
use super::bidding::Auction;
use crate::control::Cancelled;
use crate::number::Number;

/// Each phase divides ε by two to this power.
const PHASE_BITS: u32 = 3;
/// How often each row may be scanned, on average, in a price refinement.
const REFINEMENT_SCANS: usize = 4;

/// Each row's edge, and the potentials of the rows and of the columns.
pub type Matched = (Vec<u32>, [Vec<i128>; 2]);

struct Perfect {
    /// Each row's entry.
    entry_of: Vec<u32>,
    /// With these, every row's column is its best by cost plus price.
    prices: Vec<i128>,
}

/// The graph must have a perfect matching, and `spread` bound the range of every row's costs.
pub fn solve(graph: &Adjacency, edges: &[Edge], spread: u64) -> Result<Matched, Cancelled> {
    let scale = graph.rows() as i128 + 1;
    let largest = i128::from(spread);
    let narrow = i64::holds(8 * scale * scale * (largest + 1))
        .then(|| run::<i64>(graph, edges, largest))
        .transpose()?;
    let Perfect { entry_of, prices } = match narrow.flatten() {
        Some(perfect) => perfect,
        None => run::<i128>(graph, edges, largest)?
            .expect("prices rise by O(n²) costs, which 128 bits hold"),
    };
    let chosen: Vec<u32> = entry_of.into_iter().map(|entry| graph.edges[entry as usize]).collect();
    let paid = |&edge: &u32| {
        i128::from(edges[edge as usize].cost) + prices[edges[edge as usize].column as usize]
    };
    let row_potentials = chosen.iter().map(paid).collect();
    Ok((chosen, [row_potentials, prices.iter().map(|price| -price).collect()]))
}

/// `None` if a price passes a quarter of the range. Below that, a bid's sums cannot overflow.
fn run<N: Number>(
    graph: &Adjacency,
    edges: &[Edge],
    largest: i128,
) -> Result<Option<Perfect>, Cancelled> {
    let rows = graph.rows();
    let scale = graph.rows() as i128 + 1;
    let mut costs = Vec::with_capacity(graph.edges.len());
    for row in 0..rows as u32 {
        let given = graph.edges[graph.entries(row)].iter().map(|&edge| edges[edge as usize].cost);
        let least = given.clone().min().unwrap_or(0);
        costs.extend(given.map(|cost| N::narrow(cost.abs_diff(least).into()) * N::narrow(scale)));
    }
    let mut auction = Auction {
        graph,
        costs,
        scale: N::narrow(scale),
        prices: vec![N::ZERO; rows],
        entry_of: vec![FREE; rows],
        row_of: vec![FREE; rows],
    };
    let mut epsilon = N::narrow(largest * scale);
    let prices = loop {
        epsilon = N::ONE.max(epsilon >> PHASE_BITS);
        if !auction.refine(epsilon, N::narrow(largest * scale))? {
            return Ok(None);
        } else if epsilon == N::ONE {
            break auction.exact_prices();
        } else if epsilon < auction.scale
            && let Some(prices) = auction.refine_prices()
        {
            break prices;
        }
    };
    Ok(Some(Perfect { entry_of: auction.entry_of, prices }))
}

impl<N: Number> Auction<'_, N> {
    /// The matching is often optimal some phases early. Tries briefly to correct the prices into
    /// exact ones, which proves it. That makes most graphs 1.5 to 1.8 times as fast.
    fn refine_prices(&self) -> Option<Vec<i128>> {
        let mut prices: Vec<N> =
            self.prices.iter().map(|&price| price / self.scale * self.scale).collect();
        let mut queue: VecDeque<u32> = (0..prices.len() as u32).collect();
        let mut is_queued = vec![true; prices.len()];
        for _ in 0..=REFINEMENT_SCANS * prices.len() {
            let Some(row) = queue.pop_front() else {
                return Some(prices.into_iter().map(|price| (price / self.scale).into()).collect());
            };
            is_queued[row as usize] = false;
            self.look_ahead(queue.as_slices().0);
            let own = self.entry_of[row as usize] as usize;
            let paid = self.costs[own] + prices[self.graph.heads[own] as usize];
            for entry in self.graph.entries(row) {
                let column = self.graph.heads[entry] as usize;
                if self.costs[entry] + prices[column] < paid {
                    prices[column] = paid - self.costs[entry];
                    if !std::mem::replace(&mut is_queued[self.row_of[column] as usize], true) {
                        queue.push_back(self.row_of[column]);
                    }
                }
            }
        }
        None
    }

    /// At ε = 1, adding 1 to every change of column lets Dijkstra's search find the cheapest run of
    /// changes that ends at each. No run has `scale` of them, so rounding down removes what was
    /// added.
    fn exact_prices(&self) -> Vec<i128> {
        let mut reduced = self.prices.clone();
        let mut heap: BinaryHeap<_> = reduced.iter().copied().zip(0u32..).map(Reverse).collect();
        while let Some(Reverse((distance, column))) = heap.pop() {
            if distance > reduced[column as usize] {
                continue;
            }
            let row = self.row_of[column as usize];
            let paid =
                self.costs[self.entry_of[row as usize] as usize] + self.prices[column as usize];
            for (other, offer) in self.offers(row, &self.prices) {
                let further = distance + offer - paid + N::ONE;
                debug_assert!(further >= distance, "each row is within ε of its best");
                if further < reduced[other] {
                    reduced[other] = further;
                    heap.push(Reverse((further, other as u32)));
                }
            }
        }
        let distances =
            reduced.iter().zip(&self.prices).map(|(&reduced, &price)| (reduced - price).into());
        distances.map(|distance: i128| -distance.div_euclid(self.scale.into())).collect()
    }
}
