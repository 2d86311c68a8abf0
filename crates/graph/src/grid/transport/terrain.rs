//! The solver's state: a height and an excess for each cell, and a flow for each edge.

use super::heights::{self, LOW_PLANES, Low};
use super::layout::{Cell, Layout, bits};

/// The sets of one block's cells that the search reads.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Block {
    pub real: u64,
    /// Not yet reached in this round.
    pub unreached: u64,
    /// Where this round's ways end: deficits, and cells at the ceiling.
    pub roots: u64,
    /// A copy of the first planes, to keep a neighbour's data in one cache line.
    pub low: Low,
    /// Cells with flow, in either direction, on the edge to their east and on that to their south.
    pub flowing: [u64; 2],
}

/// The sets of one block's cells that the push reads.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Cargo {
    pub excess: u64,
    pub deficit: u64,
    /// Two planes of the side on which each cell's way to its root begins.
    pub way: [u64; 2],
    /// Cells whose way begins downhill, where any amount may go. The others only cancel flow.
    pub downhill: u64,
    /// Roots that are at the ceiling, where excess may stay.
    pub ceiling: u64,
    /// Cells whose way is known to lead nowhere any more.
    pub cut_off: u64,
    /// Cells that the current detour has looked at.
    pub seen: u64,
}

pub struct Terrain {
    pub layout: Layout,
    /// The most by which neighbours' heights differ: 1, or 2 if the ceiling is a half step.
    pub step: u32,
    /// The greatest height allowed, as the terrain now lies.
    pub ceiling: u32,
    /// 1, or -1 while the terrain is upside down. It applies to `balance` and `flow`.
    pub sign: i32,
    pub blocks: Vec<Block>,
    pub cargo: Vec<Cargo>,
    pub balance: Vec<i32>,
    /// Eastward and southward.
    pub flow: Vec<[i32; 2]>,
    upright_ceiling: u32,
    depth: usize,
    planes: Vec<u64>,
}

/// A state in plain arrays, row by row.
pub struct Start {
    pub heights: Vec<i32>,
    pub balance: Vec<i32>,
}

impl Terrain {
    /// A terrain with no flow yet.
    pub fn new(layout: Layout, step: u32, ceiling: u32, start: Start) -> Self {
        let depth = LOW_PLANES.max((u32::BITS - ceiling.leading_zeros()) as usize);
        let mut blocks = vec![Block::default(); layout.block_count()];
        layout.for_each_stretch(|block, bit, cells| {
            blocks[block].real |= ((1 << cells.len()) - 1) << bit;
        });
        let mut planes = vec![0; blocks.len() * depth];
        let mut slots = vec![0; layout.real_blocks().len() * 64];
        let scatter = |values: Vec<i32>, slots: &mut [i32]| {
            layout.for_each_stretch(|block, bit, cells| {
                let slots = &mut slots[layout.first_slot(block) + bit..];
                slots.iter_mut().zip(&values[cells]).for_each(|(slot, &value)| *slot = value);
            });
        };
        scatter(start.heights, &mut slots);
        for (block, heights) in layout.real_blocks().zip(slots.as_chunks().0) {
            let planes = &mut planes[block * depth..][..depth];
            heights::pack(heights, planes);
            blocks[block].low.copy_from_slice(&planes[..LOW_PLANES]);
        }
        scatter(start.balance, &mut slots);
        Self {
            layout,
            step,
            ceiling,
            sign: 1,
            cargo: vec![Cargo::default(); blocks.len()],
            blocks,
            flow: vec![[0; 2]; slots.len()],
            balance: slots,
            upright_ceiling: ceiling,
            depth,
            planes,
        }
    }

    /// Brings the bit sets into line with `balance` and `flow`.
    pub fn index(&mut self) {
        let cells = self.balance.as_chunks().0.iter().zip(self.flow.as_chunks::<64>().0);
        for (block, (balance, flow)) in self.layout.real_blocks().zip(cells) {
            self.cargo[block].excess = heights::select(balance, |units| units > 0);
            self.cargo[block].deficit = heights::select(balance, |units| units < 0);
            self.blocks[block].flowing =
                [0, 1].map(|axis| heights::select(&flow.map(|both| both[axis]), |units| units != 0));
        }
    }

    #[inline(always)]
    fn planes(&self, block: usize) -> &[u64] {
        &self.planes[block * self.depth..][..self.depth]
    }

    #[inline(always)]
    pub fn low_height(&self, cell: Cell) -> u32 {
        let low = self.blocks[cell.block()].low;
        low.iter().rfold(0, |height, &plane| height << 1 | u32::from(cell.is_in(plane)))
    }

    /// How far the highest of `cells` are below the ceiling, and which they are.
    #[inline(always)]
    pub fn headroom(&self, block: usize, cells: u64) -> (u32, u64) {
        let (height, highest) = heights::highest(self.planes(block), cells);
        (self.ceiling - height, highest)
    }

    #[inline(always)]
    pub fn lift(&mut self, block: usize, cells: u64, amount: u32) {
        let planes = &mut self.planes[block * self.depth..][..self.depth];
        heights::add(planes, cells, amount);
        self.blocks[block].low.copy_from_slice(&planes[..LOW_PLANES]);
    }

    /// Complements the heights and swaps excess with deficit, which leaves the same problem.
    pub fn turn_over(&mut self) {
        self.sign = -self.sign;
        self.ceiling = if self.sign < 0 { (1 << self.depth) - 1 } else { self.upright_ceiling };
        self.planes.iter_mut().for_each(|plane| *plane = !*plane);
        for (block, cargo) in self.blocks.iter_mut().zip(&mut self.cargo) {
            block.low = block.low.map(|plane| !plane);
            std::mem::swap(&mut cargo.excess, &mut cargo.deficit);
        }
    }

    /// The units left over and the units missing.
    pub fn leftovers(&self) -> [u64; 2] {
        let mut totals = [0; 2];
        for block in self.layout.real_blocks() {
            for bit in bits(self.cargo[block].excess | self.cargo[block].deficit) {
                let units = self.balance[self.layout.first_slot(block) + bit];
                totals[usize::from(units < 0)] += u64::from(units.unsigned_abs());
            }
        }
        totals
    }

    pub fn heights_by_row<T>(&self, convert: impl Fn(i32) -> T) -> Vec<T> {
        let mut all = Vec::with_capacity(self.layout.rows * self.layout.columns);
        self.layout.for_each_stretch(|block, bit, cells| {
            for done in (0..cells.len()).step_by(8) {
                let eight = heights::unpack_eight(self.planes(block), bit + done);
                all.extend(eight.into_iter().take(cells.len() - done).map(&convert));
            }
        });
        all
    }

    pub fn flows_by_row(&self) -> [Vec<i32>; 2] {
        [0, 1].map(|axis| {
            let mut all = Vec::with_capacity(self.layout.rows * self.layout.columns);
            self.layout.for_each_stretch(|block, bit, cells| {
                let flows = &self.flow[self.layout.first_slot(block) + bit..][..cells.len()];
                all.extend(flows.iter().map(|both| both[axis]));
            });
            all
        })
    }
}
