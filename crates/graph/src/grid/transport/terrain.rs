//! What lasts from round to round: a height and an excess for each cell, and a flow for each edge.

use super::band::{Band, Block, Relief};
use super::heights::{self, LOW_PLANES};
use super::layout::{Cell, Layout, bits};
use super::tree::Tree;
use crate::number::Number;

/// Amounts of mass are counted in `M`.
pub struct Terrain<M> {
    layout: Layout,
    relief: Relief,
    /// 1, or -1 while the terrain is upside down. The blocks turn with it; `balance`, `flow` and
    /// `planes` stay upright.
    sign: M,
    blocks: Vec<Block>,
    balance: Vec<M>,
    /// Rightward and downward.
    flow: Vec<[M; 2]>,
    /// For each block, at most how far it is from the ceiling and from the floor, as they now lie.
    clearance: Vec<[u32; 2]>,
    /// The whole heights, `depth` planes to a block.
    planes: Vec<u64>,
    depth: usize,
}

/// Heights, and a flow that runs only down their full rises. All are by [`Layout::slot`].
pub struct Start<M> {
    pub heights: Vec<i32>,
    pub balance: Vec<M>,
    pub flow: Vec<[M; 2]>,
}

impl<M: Number> Terrain<M> {
    pub fn new(layout: Layout, relief: Relief, Start { heights, balance, flow }: Start<M>) -> Self {
        let depth = LOW_PLANES.max((u32::BITS - relief.ceiling.leading_zeros()) as usize);
        let mut blocks = vec![Block::default(); layout.block_count()];
        let mut planes = vec![0; blocks.len() * depth];
        let cells = balance.as_chunks().0.iter().zip(flow.as_chunks::<64>().0);
        for ((index, heights), (balance, flow)) in
            layout.real_blocks().zip(heights.as_chunks().0).zip(cells)
        {
            let planes = &mut planes[index * depth..][..depth];
            heights::pack(heights, planes);
            blocks[index] = Block {
                real: layout.real_cells(index),
                excess: heights::select(balance, |units| units > M::ZERO),
                deficit: heights::select(balance, |units| units < M::ZERO),
                low: std::array::from_fn(|plane| planes[plane]),
                flowing: [0, 1].map(|axis| heights::select(flow, |both| both[axis] != M::ZERO)),
            };
        }
        let clearance = vec![[0; 2]; blocks.len()];
        Self { layout, relief, sign: M::ONE, blocks, balance, flow, clearance, planes, depth }
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Turns the terrain over, which leaves the same problem. The caller must then turn each block.
    pub fn turned_over<'a>(&'a mut self, tree: &'a mut Tree) -> Band<'a, M> {
        self.sign = -self.sign;
        Band {
            layout: self.layout,
            relief: self.relief,
            sign: self.sign,
            blocks: &mut self.blocks,
            balance: &mut self.balance,
            flow: &mut self.flow,
            clearance: &mut self.clearance,
            planes: &mut self.planes,
            depth: self.depth,
            unreached: &mut tree.unreached,
            parents: &mut tree.parents,
        }
    }

    #[inline(always)]
    fn planes(&self, block: usize) -> &[u64] {
        &self.planes[block * self.depth..][..self.depth]
    }

    /// The units left over and the units missing.
    pub fn leftovers(&self) -> [u64; 2] {
        let mut totals = [0; 2];
        for index in self.layout.real_blocks() {
            for bit in bits(self.blocks[index].excess | self.blocks[index].deficit) {
                let units = self.balance[self.layout.slot_of(Cell::new(index, bit))];
                totals[usize::from(units < M::ZERO)] += units.into().unsigned_abs() as u64;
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

    /// The flows out of a cell, rightward and downward.
    pub fn flows_from(&self, row: usize, column: usize) -> [M; 2] {
        self.flow[self.layout.slot(row, column)]
    }

    /// Leaves only the heights, so that the result needs little more memory than the rounds did.
    pub fn take_flows_by_row(&mut self) -> [Vec<M>; 2] {
        (self.balance, self.blocks) = Default::default();
        let flow = std::mem::take(&mut self.flow);
        [0, 1].map(|axis| {
            let mut all = Vec::with_capacity(self.layout.rows * self.layout.columns);
            self.layout.for_each_stretch(|block, bit, cells| {
                let flows = &flow[self.layout.slot_of(Cell::new(block, bit))..][..cells.len()];
                all.extend(flows.iter().map(|both| both[axis]));
            });
            all
        })
    }
}
