//! Dijkstra's search from all roots at once, a block of 64 cells at a time.
//!
//! An edge is free to use if it leads a full step down or already carries flow. At each level the
//! search floods backwards along free edges; then everything not yet reached is lifted by one.
//! The lift is lazy: a cell's stored height rises by the level when the flood reaches it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heights::{plus, same};
use super::layout::{NORTH, SIDES, WEST};
use super::terrain::Terrain;

const DUE_NOW: u8 = 1;
const DUE_NEXT: u8 = 2;
const NEAR_CEILING: u8 = 4;

#[derive(Default)]
pub struct Search {
    /// The cells reached by each visit to a block, in order. A way only leads to an earlier entry.
    pub visits: Vec<(u32, u64)>,
    now: Vec<u32>,
    next: Vec<u32>,
    flags: Vec<u8>,
    /// The level at which each block may first touch the ceiling.
    peaks: BinaryHeap<Reverse<(u32, u32)>>,
    pub level: u32,
    /// Cells with an excess that the flood has still to reach.
    waiting: usize,
}

impl Search {
    /// Marks the roots, and counts the cells whose excess has to move.
    pub fn begin(&mut self, terrain: &mut Terrain) -> usize {
        self.visits.clear();
        self.now.clear();
        self.next.clear();
        self.flags.clear();
        self.flags.resize(terrain.blocks.len(), 0);
        (self.level, self.waiting) = (0, 0);
        for index in terrain.layout.real_blocks() {
            let (headroom, highest) = terrain.headroom(index, terrain.blocks[index].real);
            let (block, cargo) = (&mut terrain.blocks[index], &mut terrain.cargo[index]);
            block.unreached = block.real;
            cargo.ceiling = if headroom == 0 { highest } else { 0 };
            block.roots = cargo.deficit | cargo.ceiling;
            (cargo.way, cargo.downhill) = ([0; 2], 0);
            self.waiting += (cargo.excess & !block.roots).count_ones() as usize;
            if block.roots != 0 {
                self.wake_now(index);
            }
        }
        self.waiting
    }

    /// Lifts the terrain until every excess has a free way to a root.
    pub fn run(&mut self, terrain: &mut Terrain) {
        self.flood(terrain);
        if self.waiting == 0 {
            return;
        }
        self.peaks.clear();
        self.peaks.extend(terrain.layout.real_blocks().filter_map(|block| {
            let cells = terrain.blocks[block].unreached;
            (cells != 0).then(|| Reverse((terrain.headroom(block, cells).0, block as u32)))
        }));
        while self.waiting > 0 {
            self.advance_level();
            self.flood(terrain);
        }
        for block in terrain.layout.real_blocks() {
            let cells = terrain.blocks[block].unreached;
            if cells != 0 {
                terrain.lift(block, cells, self.level);
            }
        }
    }

    fn advance_level(&mut self) {
        self.level = match self.peaks.peek() {
            Some(&Reverse((first_peak, _))) if self.next.is_empty() => first_peak,
            _ => self.level + 1,
        };
        std::mem::swap(&mut self.now, &mut self.next);
        for &block in &self.now {
            self.flags[block as usize] ^= DUE_NOW | DUE_NEXT;
        }
        while let Some(&Reverse((level, block))) = self.peaks.peek()
            && level <= self.level
        {
            self.peaks.pop();
            self.flags[block as usize] |= NEAR_CEILING;
            self.wake_now(block as usize);
        }
    }

    fn flood(&mut self, terrain: &mut Terrain) {
        let mut position = 0;
        while let Some(&block) = self.now.get(position) {
            position += 1;
            self.flags[block as usize] &= !DUE_NOW;
            if terrain.blocks[block as usize].unreached != 0 {
                self.visit(terrain, block as usize);
            }
        }
        self.now.clear();
    }

    #[inline(always)]
    fn wake_now(&mut self, block: usize) {
        if self.flags[block] & DUE_NOW == 0 {
            self.flags[block] |= DUE_NOW;
            self.now.push(block as u32);
        }
    }

    #[inline(always)]
    fn wake_next(&mut self, block: usize) {
        if self.flags[block] & DUE_NEXT == 0 {
            self.flags[block] |= DUE_NEXT;
            self.next.push(block as u32);
        }
    }

    /// Floods one block as far as this level allows, and wakes the blocks that it spills into.
    #[inline(always)]
    fn visit(&mut self, terrain: &mut Terrain, index: usize) {
        let layout = terrain.layout;
        if self.flags[index] & NEAR_CEILING != 0 {
            let (headroom, highest) = terrain.headroom(index, terrain.blocks[index].unreached);
            if headroom == self.level {
 terrain.blocks[index].roots |= highest;
 terrain.cargo[index].ceiling |= highest;
}
        }
        let block = terrain.blocks[index];
        let around = SIDES.map(|side| &terrain.blocks[layout.next_block(index, side)]);
        let flowing = [
            block.flowing[0],
            layout.beside(block.flowing[0], around[WEST].flowing[0], WEST),
            block.flowing[1],
            layout.beside(block.flowing[1], around[NORTH].flowing[1], NORTH),
        ];
        let lifted = plus(block.low, block.unreached, self.level);
        let step_below = plus(lifted, u64::MAX, terrain.step.wrapping_neg());
        let step_above = plus(block.low, u64::MAX, terrain.step);

        let (mut downhill, mut free, mut spills, mut beside_reached) = ([0; 4], [0; 4], [0; 4], [0; 4]);
        for side in SIDES {
            let other = around[side];
            let low = [0, 1, 2].map(|plane| layout.beside(lifted[plane], other.low[plane], side));
            downhill[side] = same(step_below, low);
            free[side] = downhill[side] | flowing[side];
            spills[side] = same(step_above, low) | flowing[side];
            beside_reached[side] =
                layout.beside(block.real ^ block.unreached, other.real ^ other.unreached, side);
        }
        let beside_unreached = SIDES.map(|side| layout.beside_outer(around[side].unreached, side));

        let mut rest = block.unreached & !block.roots;
        let mut ways = [0; 4];
        let mut front = block.unreached & block.roots;
        let mut touching = beside_reached;
        loop {
            for side in SIDES {
                let joined = touching[side] & free[side] & rest;
                ways[side] |= joined;
                front |= joined;
            }
            rest &= !front;
            if front == 0 {
                break;
            }
            touching = SIDES.map(|side| layout.beside_inner(front, side));
            front = 0;
        }

        if rest != 0 {
            self.wake_next(index);
        }
        let reached = block.unreached ^ rest;
        if reached == 0 {
            return;
        }
        terrain.blocks[index].unreached = rest;
        if self.level > 0 {
            terrain.lift(index, reached, self.level);
        }
        let cargo = &mut terrain.cargo[index];
        let unlimited = SIDES.iter().fold(0, |all, &side| all | ways[side] & downhill[side]);
        let [east, west, south, _] = SIDES.map(|side| ways[side] & (downhill[side] | !unlimited));
        let vertical = reached & !(east | west);
        cargo.way[0] |= west & !east | vertical & !south;
        cargo.way[1] |= vertical;
        cargo.downhill |= unlimited;
        // Cells at the ceiling from the start were never counted as waiting.
        let uncounted = if self.level == 0 { block.roots } else { 0 };
        self.waiting -= (cargo.excess & reached & !uncounted).count_ones() as usize;
        self.visits.push((index as u32, reached));
        for side in SIDES {
            let touched = reached & beside_unreached[side];
            if touched & spills[side] != 0 {
                self.wake_now(layout.next_block(index, side));
            } else if touched != 0 {
                self.wake_next(layout.next_block(index, side));
            }
        }
    }
}
