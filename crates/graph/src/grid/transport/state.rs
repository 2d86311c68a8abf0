//! What lasts from round to round: a potential and an excess for each cell, and a flow for each
//! edge.

use multiversion::multiversion;

use super::band::{Band, Block, PotentialLimits};
use super::bit_planes::{self, LOW_PLANES};
use super::layout::{BLOCKS_IN_A_JOB, Cell, Layout, bits};
use super::tree::Tree;
use crate::number::{Number, total_size};
use crate::workers::Workers;

/// Amounts of mass are counted in `M`.
pub struct State<M> {
    layout: Layout,
    limits: PotentialLimits,
    /// 1, or -1 while the state is reversed. The blocks are reversed with it; `balance`,
    /// `flow` and `planes` stay as given.
    sign: M,
    blocks: Vec<Block>,
    balance: Vec<M>,
    /// Rightward and downward.
    flow: Vec<[M; 2]>,
    /// For each block, at most how far it is from the ceiling and from 0, as they now lie.
    clearance: Vec<[u32; 2]>,
    /// All bits of the potentials, `depth` planes to a block.
    planes: Vec<u64>,
    depth: usize,
}

/// A flow, and what it leaves over in each cell. Both are by [`Layout::slot`].
pub struct Start<M> {
    pub balance: Vec<M>,
    pub flow: Vec<[M; 2]>,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn fill_block<M: Number>(
    potentials: &[i32; 64],
    balance: &[M; 64],
    flow: &[[M; 2]; 64],
    real: u64,
    planes: &mut [u64],
) -> Block {
    bit_planes::pack(potentials, planes);
    Block {
        real,
        excess: bit_planes::select(balance, |units| units > M::ZERO),
        deficit: bit_planes::select(balance, |units| units < M::ZERO),
        low: std::array::from_fn(|plane| planes[plane]),
        flowing: [
            bit_planes::select(flow, |[right, _]| right != M::ZERO),
            bit_planes::select(flow, |[_, down]| down != M::ZERO),
        ],
    }
}

impl<M: Number> State<M> {
    /// `potentials` gives each block's. The flow must run only down their full steps.
    pub fn new(
        layout: Layout,
        limits: PotentialLimits,
        Start { balance, flow }: Start<M>,
        potentials: impl Fn(usize) -> [i32; 64] + Sync,
        workers: &Workers,
    ) -> Self {
        let depth = LOW_PLANES.max((u32::BITS - limits.ceiling.leading_zeros()) as usize);
        let mut blocks = vec![Block::default(); layout.block_count()];
        let mut planes = vec![0; blocks.len() * depth];
        let first = layout.real_blocks().start;
        let parts = blocks[layout.real_blocks()].chunks_mut(BLOCKS_IN_A_JOB);
        let parts = parts.zip(planes[first * depth..].chunks_mut(BLOCKS_IN_A_JOB * depth));
        workers.for_each(
            (first..).step_by(BLOCKS_IN_A_JOB).zip(parts),
            |(start, (blocks, planes))| {
                for (index, (block, planes)) in
                    (start..).zip(blocks.iter_mut().zip(planes.chunks_mut(depth)))
                {
                    let balance = &balance.as_chunks().0[index - first];
                    let flow = &flow.as_chunks().0[index - first];
                    *block = fill_block(
                        &potentials(index),
                        balance,
                        flow,
                        layout.real_cells(index),
                        planes,
                    );
                }
            },
        );
        let clearance = vec![[0; 2]; blocks.len()];
        Self { layout, limits, sign: M::ONE, blocks, balance, flow, clearance, planes, depth }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Reverses the state, which leaves the same problem. The caller must then reverse each
    /// block.
    pub fn reversed<'a>(&'a mut self, tree: &'a mut Tree) -> Band<'a, M> {
        self.sign = -self.sign;
        Band {
            layout: self.layout,
            limits: self.limits,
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

    fn planes(&self, block: usize) -> &[u64] {
        &self.planes[block * self.depth..][..self.depth]
    }

    /// The units left over and the units missing.
    pub fn leftovers(&self) -> [u64; 2] {
        let mut totals = [0; 2];
        self.for_each_leftover(|_, units| {
            totals[usize::from(units < M::ZERO)] += units.into().unsigned_abs() as u64;
        });
        totals
    }

    /// Calls `visit` with the row and the column, and the amount, of every cell that is out of balance.
    pub fn for_each_leftover(&self, mut visit: impl FnMut([usize; 2], M)) {
        for block in self.layout.real_blocks() {
            let [top, left] = self.layout.corner(block);
            for bit in bits(self.blocks[block].excess | self.blocks[block].deficit) {
                let [row, column] = self.layout.shape.place(bit);
                let units = self.balance[self.layout.slot_of(Cell::new(block, bit))];
                visit([top + row, left + column], units);
            }
        }
    }

    /// The steps of all units together.
    pub fn total_flow(&self) -> u128 {
        total_size(self.flow.as_flattened())
    }

    pub fn potentials_by_row<T: Number>(
        &self,
        workers: &Workers,
        convert: impl Fn(i32) -> T + Sync,
    ) -> Vec<T> {
        self.layout.by_row(workers, |block| bit_planes::unpack(self.planes(block)).map(&convert))
    }

    /// Calls `visit` with the row and the column, the axis and the amount of every flow that is not
    /// 0.
    pub fn for_each_flow(&self, mut visit: impl FnMut([usize; 2], usize, M)) {
        for block in self.layout.real_blocks() {
            let [top, left] = self.layout.corner(block);
            for axis in 0..2 {
                for bit in bits(self.blocks[block].flowing[axis]) {
                    let [row, column] = self.layout.shape.place(bit);
                    visit(
                        [top + row, left + column],
                        axis,
                        self.flow[self.layout.slot_of(Cell::new(block, bit))][axis],
                    );
                }
            }
        }
    }

    /// Leaves only the potentials, so that the result needs little more memory than the rounds did.
    pub fn take_flows_by_row(&mut self, workers: &Workers) -> [Vec<M>; 2] {
        (self.balance, self.blocks) = Default::default();
        let flow = std::mem::take(&mut self.flow);
        let first = self.layout.real_blocks().start;
        [0, 1].map(|axis| {
            self.layout.by_row(workers, |block| {
                let flows = &flow.as_chunks::<64>().0[block - first];
                std::array::from_fn(|bit| flows[bit][axis])
            })
        })
    }
}
