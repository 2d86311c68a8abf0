//! Dijkstra's search from all roots at once, a block of 64 cells at a time.
//!
//! An arc is admissible if it leads a full step down or cancels flow. At each level the search
//! floods backwards along admissible arcs; then everything not yet reached is raised by one.
//! Raising is lazy: a cell's stored potential rises by the level when the flood reaches it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::band::Band;
use super::edges::Edges;
use super::tree::{Parents, Visit};
use crate::grid::lists::push_if;
use crate::grid::side::SIDES;
use crate::number::Number;
use crate::prefetch::prefetch;

const DUE_NOW: u8 = 1;
const DUE_NEXT: u8 = 2;
const NEAR_CEILING: u8 = 4;
/// How many visits ahead a block's memory is asked for.
const LOOKAHEAD: usize = 4;

#[derive(Default)]
pub struct Search {
    /// A parent is never in a later entry than its child.
    pub visits: Vec<Visit>,
    /// The blocks above and below the band that are due at this level.
    pub spilled: Vec<u32>,
    /// The blocks to visit at this level and at the next.
    now: Vec<u32>,
    next: Vec<u32>,
    flags: Vec<u8>,
    /// A level before which each block cannot touch the ceiling.
    peaks: BinaryHeap<Reverse<(u32, u32)>>,
    level: u32,
    /// Cells with an excess that the flood has still to reach.
    pub waiting: usize,
    unfinished: Vec<u32>,
}

/// Floods at most `steps` blocks further. If the band `is_last` to hold a waiting excess, it stops
/// on reaching that.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn flood<M: Number>(search: &mut Search, band: &mut Band<M>, steps: usize, is_last: bool) {
    let own = band.layout().real_blocks();
    let mut position = 0;
    let mut step_end = search.now.len();
    let mut steps_left = steps;
    while (search.waiting > 0 || !is_last)
        && let Some(&block) = search.now.get(position)
    {
        if position == step_end {
            (steps_left, step_end) = (steps_left - 1, search.now.len());
            if steps_left == 0 {
                break;
            }
        }
        if let Some(soon) = search.now.get(position + LOOKAHEAD).map(|&soon| soon as usize) {
            search.prefetch_visit(band, soon);
        }
        position += 1;
        search.flags[block as usize] &= !DUE_NOW;
        if !own.contains(&(block as usize)) {
            search.spilled.push(block);
        } else if band.unreached[block as usize] != 0 {
            search.visit(band, block as usize);
        }
    }
    search.now.drain(..position);
}

/// Reverses the blocks, marks the roots, and counts the cells whose excess has to move.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn begin<M: Number>(search: &mut Search, band: &mut Band<M>) {
    search.visits.clear();
    search.now.clear();
    search.next.clear();
    search.peaks.clear();
    search.flags.clear();
    search.flags.resize(band.blocks().len(), 0);
    (search.level, search.waiting) = (0, 0);
    for index in band.layout().real_blocks() {
        band.reverse(index);
        let at_ceiling = band.cells_at_ceiling(index);
        let block = band.blocks()[index];
        let roots = block.deficit | at_ceiling;
        let movable = block.excess & !at_ceiling;
        band.unreached[index] = block.real;
        band.parents[index] = Parents { roots, ..Parents::default() };
        search.waiting += movable.count_ones() as usize;
        if roots != 0 {
            search.wake_now(index);
        }
    }
}

impl Search {
    /// Whether any block is listed for this level.
    pub fn is_due(&self) -> bool {
        !self.now.is_empty()
    }

    pub fn wake_now(&mut self, block: usize) {
        self.wake(block, DUE_NOW);
    }

    /// Notes the blocks that level 0 has not finished, which the later levels will raise.
    pub fn list_unfinished<M: Number>(&mut self, band: &Band<M>) {
        let blocks = band.layout().real_blocks().filter(|&block| band.unreached[block] != 0);
        self.unfinished.extend(blocks.map(|block| block as u32));
        let peak = |&block: &u32| Reverse((band.clearance(block as usize), block));
        self.peaks.extend(self.unfinished.iter().map(peak));
    }

    pub fn raise_unreached<M: Number>(&mut self, band: &mut Band<M>, level: u32) {
        for block in self.unfinished.drain(..).map(|block| block as usize) {
            let cells = band.unreached[block];
            if cells != 0 {
                band.raise(block, cells, level);
            }
        }
    }

    /// The first level after this at which something may happen in the band, or one before that.
    pub fn next_level(&self) -> Option<u32> {
        match self.next.is_empty() {
            true => self.peaks.peek().map(|&Reverse((first_peak, _))| first_peak),
            false => Some(0),
        }
    }

    pub fn advance_to<M: Number>(&mut self, band: &Band<M>, level: u32) {
        self.level = level;
        std::mem::swap(&mut self.now, &mut self.next);
        for &block in &self.now {
            self.flags[block as usize] ^= DUE_NOW | DUE_NEXT;
        }
        while let Some(&Reverse((level, block))) = self.peaks.peek()
            && level <= self.level
        {
            self.peaks.pop();
            let cells = band.unreached[block as usize];
            match (cells != 0).then(|| band.headroom(block as usize, cells).0) {
                None => {}
                Some(headroom) if headroom > self.level => {
                    self.peaks.push(Reverse((headroom, block)))
                }
                Some(_) => {
                    // From now on the block is part reached, so it is visited at every level.
                    self.flags[block as usize] |= NEAR_CEILING;
                    self.wake(block as usize, DUE_NOW);
                }
            }
        }
    }

    fn prefetch_visit<M: Number>(&self, band: &Band<M>, block: usize) {
        prefetch(band.parents, block);
        for side in SIDES {
            prefetch(band.blocks(), band.layout().next_block(block, side));
            prefetch(band.unreached, band.layout().next_block(block, side));
        }
        if self.level > 0 {
            band.prefetch_potentials(block);
        }
    }

    /// Lists a block for a visit at this level, or at the next, unless it is listed already.
    #[inline]
    fn wake(&mut self, block: usize, due: u8) {
        let new = due & !self.flags[block];
        self.flags[block] |= due;
        push_if(&mut self.now, new == DUE_NOW, block as u32);
        push_if(&mut self.next, new == DUE_NEXT, block as u32);
    }

    /// Floods one block as far as this level allows, and wakes the blocks that it spills into.
    #[inline(always)]
    fn visit<M: Number>(&mut self, band: &mut Band<M>, index: usize) {
        let unreached = band.unreached[index];
        let shape = band.layout().shape;
        if self.flags[index] & NEAR_CEILING != 0 {
            let (headroom, highest) = band.headroom(index, unreached);
            band.parents[index].roots |= if headroom == self.level { highest } else { 0 };
        }
        let roots = band.parents[index].roots;
        let edges = Edges::around(band, shape, index, self.level);
        let (rest, entered) = edges.spread(shape, unreached, roots);
        self.wake(index, DUE_NEXT * u8::from(rest != 0));
        let reached = unreached ^ rest;
        if reached == 0 {
            return;
        }
        band.unreached[index] = rest;
        self.visits.push((index as u32, reached));
        band.parents[index].choose(reached, entered, edges.tight);
        if self.level > 0 {
            band.raise(index, reached, self.level);
        }
        // Cells at the ceiling from the start were never counted as waiting.
        let uncounted = if self.level == 0 { roots } else { 0 };
        self.waiting -= (band.blocks()[index].excess & reached & !uncounted).count_ones() as usize;

        for side in SIDES {
            let touched = reached & edges.to_unreached[side];
            let is_admissible = touched & edges.admissible_inward[side] != 0;
            let due =
                select_unpredictable(is_admissible, DUE_NOW, DUE_NEXT * u8::from(touched != 0));
            self.wake(band.layout().next_block(index, side), due);
        }
    }
}
