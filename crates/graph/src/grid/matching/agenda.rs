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

    /// Whether an event is `wanted` is hard to predict, so that is not a branch.
    #[inline(always)]
    pub fn add_if(&mut self, wanted: bool, delay: i32, event: u32) {
        let delay = delay * i32::from(wanted);
        if delay < NEAR as i32 {
            push_if(&mut self.near[(self.now + delay) as usize % NEAR], wanted, event);
            self.near_count += usize::from(wanted);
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

#[inline(always)]
pub fn push_if(list: &mut Vec<u32>, wanted: bool, item: u32) {
    let length = list.len() + usize::from(wanted);
    list.push(item);
    list.truncate(length.min(list.len()));
}
