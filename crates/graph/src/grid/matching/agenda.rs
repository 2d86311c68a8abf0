//! A queue of events by whole times, most of which are near.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const NEAR: usize = 64;

pub struct Agenda {
    pub now: i32,
    near: [Vec<u32>; NEAR],
    near_count: usize,
    far: BinaryHeap<Reverse<(i32, u32)>>,
}

impl Agenda {
    pub fn new() -> Self {
        Self { now: 0, near: [const { Vec::new() }; NEAR], near_count: 0, far: BinaryHeap::new() }
    }

    #[inline(always)]
    pub fn add(&mut self, delay: i32, event: u32) {
        if delay < NEAR as i32 {
            self.near[(self.now + delay) as usize % NEAR].push(event);
            self.near_count += 1;
        } else {
            self.far.push(Reverse((self.now + delay, event)));
        }
    }

    /// Moves on to the first time with events and swaps them into `batch`, if there are any.
    pub fn next_batch(&mut self, batch: &mut Vec<u32>) -> bool {
        batch.clear();
        loop {
            std::mem::swap(batch, &mut self.near[self.now as usize % NEAR]);
            self.near_count -= batch.len();
            while let Some(&Reverse((time, event))) = self.far.peek()
                && time == self.now
            {
                self.far.pop();
                batch.push(event);
            }
            match self.far.peek() {
                _ if !batch.is_empty() => return true,
                _ if self.near_count > 0 => self.now += 1,
                Some(&Reverse((time, _))) => self.now = time,
                None => return false,
            }
        }
    }
}
