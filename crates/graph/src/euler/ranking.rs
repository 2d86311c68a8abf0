//! Puts one long trail in order, by joining its stretches.

use super::stretches::{
    LANES, NONE, SPACING, Visitor, count_splitters, ends_stretch, slot, walk_all,
};

/// The halves between two splitters, as a range of one lane.
#[derive(Clone, Copy, Default)]
struct Stretch {
    lane: u8,
    /// It was walked from its other end.
    backwards: bool,
    start: u32,
    end: u32,
    /// The half by which the next splitter is entered.
    next: u32,
}

struct Record {
    lanes: [Vec<u32>; LANES],
    /// Where each lane's present stretch starts.
    starts: [u32; LANES],
    /// The stretch that leaves each splitter by each of its halves.
    stretches: Vec<Stretch>,
}

impl Visitor for Record {
    #[inline]
    fn pass(&mut self, lane: usize, _: u32, half: u32) {
        self.lanes[lane].push(half);
    }

    fn end(&mut self, lane: usize, origin: u32, next: u32) {
        let end = self.lanes[lane].len() as u32;
        let start = std::mem::replace(&mut self.starts[lane], end);
        let stretch = Stretch { lane: lane as u8, backwards: false, start, end, next };
        self.stretches[slot(origin)] = stretch;
        if next != NONE {
            self.stretches[slot(next)] = Stretch { backwards: true, next: origin, ..stretch };
        }
    }
}

/// Turns each half by which the open trail from `first` enters an edge into a step.
pub fn rank<T>(partner: Vec<u32>, first: u32, edges: usize, step: impl Fn(u32) -> T) -> Vec<T> {
    let mut half = first;
    let mut steps = Vec::with_capacity(edges);
    while !ends_stretch(half) {
        steps.push(step(half));
        half = partner[half as usize ^ 1];
    }
    let lane_length = edges / LANES + edges.min(8 * SPACING as usize);
    // Lanes that advance together from the starts of pages would all share one set of the cache.
    let starts = std::array::from_fn(|lane| 48 * lane as u32);
    let mut record = Record {
        lanes: starts.map(|start| {
            let mut lane = Vec::with_capacity(start as usize + lane_length);
            lane.resize(start as usize, NONE);
            lane
        }),
        starts,
        stretches: vec![Stretch::default(); 2 * count_splitters(&partner)],
    };
    walk_all(&partner, &mut record);
    drop(partner);
    while half != NONE {
        let Stretch { lane, backwards, start, end, next } = record.stretches[slot(half ^ 1)];
        let halves = record.lanes[usize::from(lane)][start as usize..end as usize].iter();
        steps.push(step(half));
        if backwards {
            steps.extend(halves.rev().map(|&half| step(half ^ 1)));
        } else {
            steps.extend(halves.map(|&half| step(half)));
        }
        half = next;
    }
    steps
}
