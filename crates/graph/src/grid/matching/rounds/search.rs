//! Dijkstra's search from the sinks, which raises the moving colour until each of its uncovered
//! cells has a tight alternating path to one.
//!
//! A *sink* is an uncovered cell of the other colour, or a cell of the moving colour at the
//! ceiling. A cell's potential changes by the search's time when it is reached. The rest follow in
//! [`Search::finish`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::level::{BLOCKED, Cell, Level, UNREACHED, price, sides};
use crate::control::{Cancelled, checkpoint};
use crate::grid::matching::bucket_queue::BucketQueue;
use crate::grid::side::SIDES;
use crate::prefetch::prefetch;

/// The ceiling is watched for this many cells together.
const CHUNK: usize = 256;
/// How many cells ahead memory is asked for.
const LOOKAHEAD: usize = 20;
/// Cells are scanned this many at a time, so that what they find fits in fixed buffers.
const BATCH: usize = 64;

#[derive(Default)]
pub struct Search {
    /// Cells of the moving colour, at the time when an edge to a reached cell becomes tight.
    events: BucketQueue,
    /// The same with their slack, as found at the present time. Most are reached before it ends.
    slack_edges: Vec<(u32, i32)>,
    /// For each chunk, a time before which none of its cells touches the ceiling.
    peaks: BinaryHeap<Reverse<(i32, u32)>>,
    /// The newly reached cells of the moving colour, and then their partners.
    front: Vec<u32>,
    partners: Vec<u32>,
    label: u32,
    /// The uncovered cells that the search has reached, nearest first.
    pub reached: Vec<u32>,
}

impl Search {
    /// Runs until `waiting` uncovered cells of `colour` are reached, that were not at the ceiling.
    pub fn run<const COARSE: bool>(
        &mut self,
        level: &mut Level<COARSE>,
        colour: usize,
        sinks: &[u32],
        waiting: usize,
    ) -> Result<(), Cancelled> {
        self.events.restart(0);
        self.slack_edges.clear();
        self.reached.clear();
        self.front.clear();
        self.find_peaks(level, colour);
        self.label = 0;
        self.partners.clear();
        self.partners.extend(sinks);
        self.scan_partners(level);
        loop {
            self.seed_at_ceiling(level, colour);
            while !self.front.is_empty() {
                self.label += 1;
                checkpoint()?;
                self.raise_front(level);
                self.scan_partners(level);
                if self.reached.len() >= waiting {
                    return Ok(());
                }
            }
            self.advance_time(level);
        }
    }

    fn advance_time<const COARSE: bool>(&mut self, level: &mut Level<COARSE>) {
        for (cell, slack) in self.slack_edges.drain(..) {
            self.events.add_if(level.cells[cell as usize].label == UNREACHED, slack, cell);
        }
        let Reverse((first_peak, _)) = *self.peaks.peek().expect("a waiting cell is in a chunk");
        self.events.next_batch(first_peak, &mut self.front);
        let mut kept = 0;
        for place in 0..self.front.len() {
            self.front[kept] = self.front[place];
            kept += usize::from(reach_if(
                true,
                &mut level.cells[self.front[kept] as usize],
                self.label,
            ));
        }
        self.front.truncate(kept);
    }

    /// Raises the front, and lists the partners of its cells.
    fn raise_front<const COARSE: bool>(&mut self, level: &mut Level<COARSE>) {
        self.partners.clear();
        for (place, &cell) in self.front.iter().enumerate() {
            if let Some(&soon) = self.front.get(place + 2 * LOOKAHEAD) {
                prefetch(&level.cells, soon as usize);
                prefetch(&level.partners, soon as usize);
            }
            let cell = cell as usize;
            if level.uncovered(cell) > 0 && level.cells[cell].potential < level.ceiling {
                self.reached.push(cell as u32);
            }
            level.cells[cell].potential += self.events.now;
            for side in sides(level.partners[cell]) {
                let partner = level.frame.next(cell, side);
                if !COARSE || reach_if(true, &mut level.cells[partner], self.label) {
                    self.partners.push(partner as u32);
                }
                if !COARSE {
                    break;
                }
            }
        }
        self.front.clear();
    }

    /// Lowers the partners, and makes a new front of the cells that are tight against them. What an
    /// edge turns out to be is hard to predict, so nothing here branches on it.
    fn scan_partners<const COARSE: bool>(&mut self, level: &mut Level<COARSE>) {
        let now = self.events.now;
        let label = self.label;
        let frame = level.frame;
        let mut tight = [0; 4 * BATCH];
        let mut slack_edges = [(0, 0); 4 * BATCH];
        for start in (0..self.partners.len()).step_by(BATCH) {
            let (mut tight_count, mut slack_count) = (0, 0);
            for place in start..self.partners.len().min(start + BATCH) {
                if let Some(soon) = self.partners.get(place + LOOKAHEAD).map(|&soon| soon as usize)
                {
                    frame.prefetch_around(&level.cells, soon);
                }
                let cell = self.partners[place] as usize;
                let potential = level.cells[cell].potential - now;
                level.cells[cell] = Cell { potential, label };
                for side in SIDES {
                    let next = frame.next(cell, side);
                    let is_open = level.is_open(cell, side);
                    let other = &mut level.cells[next];
                    let slack = price(side) - potential - other.potential - now;
                    tight[tight_count % tight.len()] = next as u32;
                    tight_count += usize::from(reach_if(is_open & (slack == 0), other, label));
                    slack_edges[slack_count % slack_edges.len()] = (next as u32, slack);
                    slack_count += usize::from(
                        is_open & (other.label == UNREACHED) & (other.potential != BLOCKED),
                    );
                }
            }
            self.front.extend(&tight[..tight_count]);
            self.slack_edges.extend(&slack_edges[..slack_count]);
        }
    }

    fn find_peaks<const COARSE: bool>(&mut self, level: &Level<COARSE>, colour: usize) {
        let peak = |(chunk, cells): (u32, &[Cell])| {
            let highest =
                cells.as_chunks::<2>().0.iter().map(|pair| pair[colour].potential).max()?;
            (highest != BLOCKED).then(|| Reverse((level.ceiling - highest, chunk)))
        };
        self.peaks.clear();
        self.peaks.extend((0..).zip(level.cells.chunks(CHUNK)).filter_map(peak));
    }

    fn seed_at_ceiling<const COARSE: bool>(&mut self, level: &mut Level<COARSE>, colour: usize) {
        while let Some(&Reverse((time, chunk))) = self.peaks.peek()
            && time <= self.events.now
        {
            self.peaks.pop();
            let start = chunk as usize * CHUNK;
            let mut highest = BLOCKED;
            for cell in (start + colour..level.cells.len().min(start + CHUNK)).step_by(2) {
                let Cell { potential, label } = level.cells[cell];
                let touches = potential + time == level.ceiling;
                if reach_if(touches, &mut level.cells[cell], self.label) {
                    self.front.push(cell as u32);
                }
                highest =
                    highest.max(if label == UNREACHED && !touches { potential } else { BLOCKED });
            }
            self.peaks
                .extend((highest != BLOCKED).then(|| Reverse((level.ceiling - highest, chunk))));
        }
    }

    /// Moves the cells that were not reached as far as the last that were, and clears the labels.
    pub fn finish<const COARSE: bool>(&mut self, level: &mut Level<COARSE>, colour: usize) {
        let now = self.events.now;
        self.front.iter().for_each(|&cell| level.cells[cell as usize].label = UNREACHED);
        let changes = if colour == 0 { [now, -now] } else { [-now, now] };
        for pair in level.cells.as_chunks_mut::<2>().0 {
            for (cell, change) in pair.iter_mut().zip(changes) {
                let moves = (cell.label == UNREACHED) & (cell.potential != BLOCKED);
                cell.potential += if moves { change } else { 0 };
                cell.label = UNREACHED;
            }
        }
    }
}

/// Gives a cell the label after `label` unless it has been reached before, and says whether it did.
fn reach_if(wanted: bool, cell: &mut Cell, label: u32) -> bool {
    let is_new = wanted & (cell.label == UNREACHED);
    cell.label = select_unpredictable(is_new, label + 1, cell.label);
    is_new
}
