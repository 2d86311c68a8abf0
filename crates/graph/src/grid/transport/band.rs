//! Some rows of blocks of a state and of its round's tree, with the row above and the row
//! below.
//!
//! Bands that share no row can be worked on at once. Each numbers its blocks from 0.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::bit_planes::{self, LOW_PLANES, Low};
use super::layout::{Cell, Layout};
use super::tree::Parents;
use crate::grid::side::{Side, axis, faces_back};
use crate::number::Number;
use crate::prefetch::prefetch;

/// The sets of one block's cells, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Block {
    /// The cells that are on the grid.
    pub real: u64,
    pub excess: u64,
    pub deficit: u64,
    pub low: Low,
    /// Cells with flow, in either direction, on the edge to their right and on that below them.
    pub flowing: [u64; 2],
}

/// The potentials that a state may have.
#[derive(Clone, Copy)]
pub struct PotentialLimits {
    /// The most by which neighbours' potentials differ.
    pub step: u32,
    pub ceiling: u32,
}

/// From a cell to a neighbour.
#[derive(Clone, Copy)]
pub struct Arc {
    pub from: Cell,
    pub to: Cell,
    pub side: u8,
    /// Whether it falls by a full step, so that any amount may take it. Others only cancel flow.
    pub tight: bool,
}

/// The fields are those of the state and the tree.
pub struct Band<'a, M> {
    pub layout: Layout,
    pub limits: PotentialLimits,
    pub sign: M,
    pub blocks: &'a mut [Block],
    pub balance: &'a mut [M],
    pub flow: &'a mut [[M; 2]],
    pub clearance: &'a mut [[u32; 2]],
    pub planes: &'a mut [u64],
    pub depth: usize,
    pub unreached: &'a mut [u64],
    pub parents: &'a mut [Parents],
}

/// Cuts stretches off a slice, from its start to its end.
fn cutter<'a, T>(mut rest: &'a mut [T], each: usize) -> impl FnMut(&Range<usize>) -> &'a mut [T] {
    let mut gone = 0;
    move |span| {
        let (part, after) = std::mem::take(&mut rest).split_at_mut((span.end - gone) * each);
        let part = &mut part[(span.start - gone) * each..];
        (rest, gone) = (after, span.end);
        part
    }
}

impl<M: Number> Band<'_, M> {
    /// Gives a function that cuts out the band around some whole rows of blocks. Each call must lie
    /// at least two rows below the last.
    pub fn cutter<'a>(&'a mut self) -> impl FnMut(Range<usize>) -> Band<'a, M> {
        let Self { layout, limits, sign, depth, .. } = *self;
        let mut blocks = cutter(self.blocks, 1);
        let mut clearance = cutter(self.clearance, 1);
        let mut unreached = cutter(self.unreached, 1);
        let mut parents = cutter(self.parents, 1);
        let mut balance = cutter(self.balance, 64);
        let mut flow = cutter(self.flow, 64);
        let mut planes = cutter(self.planes, depth);
        move |own| {
            let (layout, all, slotted) = layout.band(own);
            Band {
                layout,
                limits,
                sign,
                depth,
                blocks: blocks(&all),
                balance: balance(&slotted),
                flow: flow(&slotted),
                clearance: clearance(&all),
                planes: planes(&all),
                unreached: unreached(&all),
                parents: parents(&all),
            }
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn step(&self) -> u32 {
        self.limits.step
    }

    pub fn blocks(&self) -> &[Block] {
        self.blocks
    }

    fn planes(&self, block: usize) -> &[u64] {
        &self.planes[block * self.depth..][..self.depth]
    }

    pub fn prefetch_potentials(&self, block: usize) {
        prefetch(self.planes, block * self.depth);
        prefetch(self.planes, (block + 1) * self.depth - 1);
        prefetch(self.clearance, block);
    }

    pub fn prefetch_amounts(&self, cell: Cell) {
        prefetch(self.balance, self.layout.slot_of(cell));
        prefetch(self.flow, self.layout.slot_of(cell));
    }

    /// Inverts the potentials and swaps excess with deficit, to suit the state's new sign.
    pub fn reverse(&mut self, index: usize) {
        let block = &mut self.blocks[index];
        (block.excess, block.deficit) = (block.deficit, block.excess);
        block.low = block.low.map(|plane| !plane);
        self.clearance[index].reverse();
    }

    pub fn arc_to_parent(&self, from: Cell) -> Arc {
        let parents = &self.parents[from.block()];
        let side =
            u8::from(from.is_in(parents.side[0])) + 2 * u8::from(from.is_in(parents.side[1]));
        let to = self.layout.next_cell(from, side.into());
        Arc { from, to, side, tight: from.is_in(parents.tight) }
    }

    /// Whether the second cell is a full step below its neighbour, the first.
    pub fn is_tight(&self, from: Cell, to: Cell) -> bool {
        let low = |cell: Cell| bit_planes::of_cell(self.blocks[cell.block()].low, cell.bit());
        low(from) == (low(to) + self.limits.step) % (1 << LOW_PLANES)
    }

    /// How far the highest of `cells` are below the ceiling, and which they are.
    pub fn headroom(&self, block: usize, cells: u64) -> (u32, u64) {
        let (invert, ceiling) = if self.sign < M::ZERO {
            (u64::MAX, (1 << self.depth) - 1)
        } else {
            (0, self.limits.ceiling)
        };
        let (potential, highest) = bit_planes::highest(self.planes(block), invert, cells);
        (ceiling - potential, highest)
    }

    /// A lower bound on the block's headroom.
    pub fn clearance(&self, block: usize) -> u32 {
        self.clearance[block][0]
    }

    pub fn cells_at_ceiling(&mut self, block: usize) -> u64 {
        if self.clearance(block) > 0 {
            return 0;
        }
        let (headroom, highest) = self.headroom(block, self.blocks[block].real);
        self.clearance[block][0] = headroom;
        if headroom == 0 { highest } else { 0 }
    }

    #[inline(always)]
    pub fn raise(&mut self, block: usize, cells: u64, amount: u32) {
        let planes = &mut self.planes[block * self.depth..][..self.depth];
        bit_planes::add(planes, cells, amount.wrapping_mul(self.sign.into() as u32));
        bit_planes::add(&mut self.blocks[block].low, cells, amount);
        self.clearance[block][0] = self.clearance[block][0].saturating_sub(amount);
    }

    /// The cell that stores an arc's flow, its axis, and the sign of flow along the arc.
    fn edge(&self, arc: Arc) -> (Cell, usize, M) {
        let backward = faces_back(Side::from(arc.side));
        let owner = select_unpredictable(backward, arc.to, arc.from);
        (owner, axis(arc.side.into()), select_unpredictable(backward, -self.sign, self.sign))
    }

    /// Flow runs only on tight arcs, so an arc that is not one can cancel any that its edge has.
    pub fn is_admissible(&self, arc: Arc) -> bool {
        let (owner, axis, _) = self.edge(arc);
        arc.tight | owner.is_in(self.blocks[owner.block()].flowing[axis])
    }

    /// How many units can take the arc at a reduced cost of 0.
    fn capacity(&self, arc: Arc) -> M {
        let (owner, axis, direction) = self.edge(arc);
        let opposing = -direction * self.flow[self.layout.slot_of(owner)][axis];
        select_unpredictable(arc.tight, M::MAX, opposing)
    }

    /// Moves as many of the units as the arc takes, and leaves the rest as excess where they are.
    #[inline(always)]
    pub fn push(&mut self, arc: Arc, units: M) -> M {
        let moved = units.min(self.capacity(arc));
        debug_assert!(moved >= M::ZERO, "only tight arcs carry flow");
        let (owner, axis, direction) = self.edge(arc);
        let flow = &mut self.flow[self.layout.slot_of(owner)][axis];
        *flow += direction * moved;
        let flowing = &mut self.blocks[owner.block()].flowing[axis];
        *flowing = owner.with_membership(*flowing, *flow != M::ZERO);
        if moved < units {
            self.add_excess(arc.from, units - moved);
        }
        moved
    }

    pub fn excess(&self, cell: Cell) -> M {
        self.sign * self.balance[self.layout.slot_of(cell)]
    }

    pub fn take_excess(&mut self, cell: Cell) -> M {
        self.blocks[cell.block()].excess &= !cell.mask();
        self.sign * std::mem::replace(&mut self.balance[self.layout.slot_of(cell)], M::ZERO)
    }

    pub fn add_excess(&mut self, cell: Cell, units: M) {
        let balance = &mut self.balance[self.layout.slot_of(cell)];
        *balance += self.sign * units;
        let now = self.sign * *balance;
        let block = &mut self.blocks[cell.block()];
        block.excess = cell.with_membership(block.excess, now > M::ZERO);
        block.deficit = cell.with_membership(block.deficit, now < M::ZERO);
    }
}
