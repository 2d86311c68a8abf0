//! One phase of the auction: rows bid for columns until each has one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::adjacency::{Adjacency, FREE};
use crate::control::{Cancelled, checkpoint};
use crate::number::Number;
use crate::prefetch::prefetch;

/// After this many bids for each row it is a price war, and searches take a turn. They get this
/// many scans for each row. Where all rows want to shift one way, that is five to eight times as
/// fast.
const BIDS_PER_ROW: usize = 12;
const SCANS_PER_ROW: usize = 2;

pub struct Auction<'a, N> {
    pub graph: &'a Adjacency,
    /// Each entry's cost above its row's least, times `scale`.
    pub costs: Vec<N>,
    pub scale: N,
    pub prices: Vec<N>,
    pub entry_of: Vec<u32>,
    pub row_of: Vec<u32>,
}

impl<N: Number> Auction<'_, N> {
    /// Each entry's column, and its cost plus that column's price.
    pub fn offers<'a>(&'a self, row: u32, prices: &'a [N]) -> impl Iterator<Item = (usize, N)> {
        let entries = self.graph.heads[self.graph.entries(row)]
            .iter()
            .zip(&self.costs[self.graph.entries(row)]);
        entries.map(|(&column, &cost)| (column as usize, cost + prices[column as usize]))
    }

    /// Rows bid until each has a column. One with no second choice raises its price by `most`.
    /// `false` if a price passes a quarter of the range.
    pub fn refine(&mut self, epsilon: N, most: N) -> Result<bool, Cancelled> {
        self.row_of.fill(FREE);
        let (mut free, mut evicted): (Vec<u32>, _) =
            ((0..self.graph.rows() as u32).collect(), Vec::new());
        let mut bids = 0;
        while !free.is_empty() {
            checkpoint()?;
            bids += free.len();
            if bids > BIDS_PER_ROW * self.prices.len() {
                bids = 0;
                if !self.augment_some(&mut free, epsilon) {
                    return Ok(false);
                }
            }
            // Taking the rows a generation at a time lets their waits on memory overlap.
            evicted.resize(free.len(), 0);
            let mut count = 0;
            for (turn, &row) in free.iter().enumerate() {
                self.look_ahead(&free[turn..]);
                let mut least = N::MAX;
                let mut second = N::MAX;
                let mut best = 0;
                for (place, (_, offer)) in self.offers(row, &self.prices).enumerate() {
                    second = second.min(offer.max(least));
                    best = std::hint::select_unpredictable(offer < least, place, best);
                    least = least.min(offer);
                }
                let entry = self.graph.entries(row).start + best;
                let column = self.graph.heads[entry] as usize;
                self.prices[column] += (second - least).min(most) + epsilon;
                if self.prices[column] > N::MAX >> 2 {
                    return Ok(false);
                }
                self.entry_of[row as usize] = entry as u32;
                evicted[count] = std::mem::replace(&mut self.row_of[column], row);
                count += usize::from(evicted[count] != FREE);
            }
            evicted.truncate(count);
            std::mem::swap(&mut free, &mut evicted);
        }
        Ok(true)
    }

    /// Asks for the entries of the rows that will soon bid.
    pub fn look_ahead(&self, bidders: &[u32]) {
        if let Some(entries) = self.graph.look_ahead(bidders) {
            prefetch(&self.costs, entries.start);
            prefetch(&self.costs, entries.start.midpoint(entries.end));
            prefetch(&self.costs, entries.end);
        }
    }

    /// Places some of the free rows by shortest augmenting paths, which raise prices in one go as
    /// far as a war would bit by bit. Every change of column counts ε more, so that none is
    /// negative.
    #[cold]
    fn augment_some(&mut self, free: &mut Vec<u32>, epsilon: N) -> bool {
        // For each column: its distance, and the row and the entry that reach it.
        let mut reached = vec![(N::MAX, FREE, 0); self.prices.len()];
        let mut touched = Vec::new();
        let mut heap = BinaryHeap::new();
        let mut scans = 0;
        while scans < SCANS_PER_ROW * self.prices.len()
            && let Some(start) = free.pop()
        {
            let mut row = start;
            let mut base = N::ZERO;
            let (mut column, length) = loop {
                scans += 1;
                for (entry, (column, offer)) in
                    self.graph.entries(row).zip(self.offers(row, &self.prices))
                {
                    if base + offer < reached[column].0 {
                        touched.extend((reached[column].1 == FREE).then_some(column));
                        reached[column] = (base + offer, row, entry as u32);
                        heap.push(Reverse((base + offer, column)));
                    }
                }
                let mut nearest = std::iter::from_fn(|| heap.pop().map(|Reverse(entry)| entry));
                let (distance, column) = nearest
                    .find(|&(distance, column)| distance == reached[column].0)
                    .expect("there is a perfect matching");
                row = self.row_of[column];
                if row == FREE {
                    break (column, distance);
                }
                base = distance + epsilon
                    - self.costs[self.entry_of[row as usize] as usize]
                    - self.prices[column];
            };
            loop {
                let (_, row, entry) = reached[column];
                self.row_of[column] = row;
                let vacated = std::mem::replace(&mut self.entry_of[row as usize], entry);
                if row == start {
                    break;
                }
                column = self.graph.heads[vacated as usize] as usize;
            }
            heap.clear();
            for column in touched.drain(..) {
                let (distance, ..) = std::mem::replace(&mut reached[column], (N::MAX, FREE, 0));
                self.prices[column] += length - distance.min(length);
                if self.prices[column] > N::MAX >> 2 {
                    return false;
                }
            }
        }
        true
    }
}
