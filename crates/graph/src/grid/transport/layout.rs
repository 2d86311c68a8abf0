//! Cuts a grid into blocks of 64 cells, so that a set of cells in a block is one machine word.
//!
//! Blocks are 8×8 unless the grid is thin. Each row of blocks ends in at least one unused column,
//! and there is an unused row of blocks above and below, so every real block has four neighbours.

use std::ops::Range;

use crate::grid::side::{DOWN, LEFT, RIGHT, Side};
use crate::number::Number;

#[derive(Clone, Copy)]
pub struct Layout {
    pub rows: usize,
    pub columns: usize,
    pub shape: Shape,
    across: usize,
    /// The cells before this have no slots.
    first_slot: usize,
    /// From a cell to the next on each side: within a block, and across its rim.
    jumps: [[i32; 2]; 4],
}

/// A block's number times 64, plus a bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    #[inline(always)]
    pub fn new(block: usize, bit: usize) -> Self {
        Self((block * 64 + bit) as u32)
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        self.0 as usize / 64
    }

    #[inline(always)]
    pub fn bit(self) -> usize {
        self.0 as usize % 64
    }

    /// The set with this cell put in, or taken out.
    #[inline(always)]
    pub fn with_membership(self, set: u64, is_member: bool) -> u64 {
        set & !self.mask() | u64::from(is_member) << self.bit()
    }

    #[inline(always)]
    pub fn mask(self) -> u64 {
        1 << (self.0 % 64)
    }

    #[inline(always)]
    pub fn is_in(self, set: u64) -> bool {
        set >> (self.0 % 64) & 1 == 1
    }
}

/// How a block's cells are arranged in its word: row by row, from the lowest bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    /// The cells that lie along each side.
    rim: [u64; 4],
}

impl Shape {
    pub const SQUARE: Self = Self::new(8);

    const fn new(width: usize) -> Self {
        let top = (1 << width) - 1;
        let left = u64::MAX / top;
        Self { width, rim: [left << (width - 1), left, top << (64 - width), top] }
    }

    /// The cells whose neighbour on that side is in `set`, a set in the same block.
    #[inline(always)]
    pub fn beside_inner(&self, set: u64, side: Side) -> u64 {
        match side {
            RIGHT => set >> 1 & !self.rim[RIGHT],
            LEFT => set << 1 & !self.rim[LEFT],
            DOWN => set >> self.width,
            _ => set << self.width,
        }
    }

    /// The cells whose neighbour on that side is in `set`, a set in the next block that way.
    #[inline(always)]
    pub fn beside_outer(&self, set: u64, side: Side) -> u64 {
        match side {
            RIGHT => set << (self.width - 1) & self.rim[RIGHT],
            LEFT => set >> (self.width - 1) & self.rim[LEFT],
            DOWN => set << (64 - self.width),
            _ => set >> (64 - self.width),
        }
    }

    #[inline(always)]
    pub fn beside(&self, inner: u64, outer: u64, side: Side) -> u64 {
        self.beside_inner(inner, side) | self.beside_outer(outer, side)
    }
}

impl Layout {
    pub fn new(rows: usize, columns: usize) -> Self {
        let width = match (rows, columns) {
            (..=2, 17..) => 32,
            (..=4, 9..) => 16,
            (17.., ..=1) => 2,
            (9.., ..=3) => 4,
            _ => 8,
        };
        let across = columns / width + 1;
        let right = [1, 65 - width as i32];
        let down = [width as i32, (across * 64 + width - 64) as i32];
        let jumps = [right, right.map(|jump| -jump), down, down.map(|jump| -jump)];
        Self { rows, columns, shape: Shape::new(width), across, first_slot: across * 64, jumps }
    }

    /// For some whole rows of blocks: a layout of their own, their blocks with the rows above and
    /// below, and those again as they are numbered among the slots.
    pub fn band(&self, own: Range<usize>) -> (Self, Range<usize>, Range<usize>) {
        let (real, all) = (self.real_blocks(), own.start - self.across..own.end + self.across);
        let slotted = all.start.max(real.start) - real.start..all.end.min(real.end) - real.start;
        let rows = own.len() / self.across * (64 / self.shape.width);
        let first_slot = if own.start == real.start { self.first_slot } else { 0 };
        (Self { rows, first_slot, ..*self }, all, slotted)
    }

    /// The blocks in a row of them.
    pub fn across(&self) -> usize {
        self.across
    }

    pub fn real_blocks(&self) -> Range<usize> {
        self.across..self.across * (self.rows.div_ceil(64 / self.shape.width) + 1)
    }

    pub fn block_count(&self) -> usize {
        self.real_blocks().end + self.across
    }

    /// The cells of a real block that are on the grid.
    pub fn real_cells(&self, block: usize) -> u64 {
        let (width, height) = (self.shape.width, 64 / self.shape.width);
        let columns = width.min(self.columns - block % self.across * width);
        let rows = height.min(self.rows - (block / self.across - 1) * height);
        (self.shape.rim[LEFT] * ((1 << columns) - 1)) & (u64::MAX >> (64 - rows * width))
    }

    /// Moves values that are given row by row into their slots.
    pub fn by_slot<M: Number>(&self, values: Vec<M>) -> Vec<M> {
        let mut slots = vec![M::ZERO; self.real_blocks().len() * 64];
        self.for_each_stretch(|block, bit, cells| {
            let slots = &mut slots[self.slot_of(Cell::new(block, bit))..];
            slots.iter_mut().zip(&values[cells]).for_each(|(slot, &value)| *slot = value);
        });
        slots
    }

    /// A cell's place in the per-cell arrays, which go block by block and leave out the unused rows.
    #[inline(always)]
    pub fn slot(&self, row: usize, column: usize) -> usize {
        let (log_width, log_height) =
            (self.shape.width.trailing_zeros(), 6 - self.shape.width.trailing_zeros());
        let block = (row >> log_height) * self.across + (column >> log_width);
        block * 64 + (row << log_width) % 64 + (column & (self.shape.width - 1))
    }

    #[inline(always)]
    pub fn next_block(&self, block: usize, side: Side) -> usize {
        [block + 1, block.wrapping_sub(1), block + self.across, block.wrapping_sub(self.across)]
            [side]
    }

    #[inline(always)]
    pub fn next_cell(&self, cell: Cell, side: Side) -> Cell {
        let jump = self.jumps[side % 4][usize::from(cell.is_in(self.shape.rim[side % 4]))];
        Cell(cell.0.wrapping_add_signed(jump))
    }

    #[inline(always)]
    pub fn slot_of(&self, cell: Cell) -> usize {
        cell.0 as usize - self.first_slot
    }

    /// Calls `visit(block, first bit, cells)` for each stretch of a row that lies in one block,
    /// in reading order.
    #[inline(always)]
    pub fn for_each_stretch(&self, mut visit: impl FnMut(usize, usize, Range<usize>)) {
        let height = 64 / self.shape.width;
        for row in 0..self.rows {
            let (first_block, bit) =
                ((row / height + 1) * self.across, row % height * self.shape.width);
            let (mut cell, end) = (row * self.columns, (row + 1) * self.columns);
            let mut block = first_block;
            while cell < end {
                visit(block, bit, cell..end.min(cell + self.shape.width));
                cell += self.shape.width;
                block += 1;
            }
        }
    }
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::side::{SIDES, opposite};

    /// The sizes reach every shape of block.
    #[test]
    fn words_and_jumps_agree_with_rows_and_columns() {
        for (rows, columns) in [(1, 70), (2, 64), (4, 33), (70, 1), (40, 3), (16, 16), (19, 21)] {
            let layout = Layout::new(rows, columns);
            let mut cells = Vec::new();
            layout.for_each_stretch(|block, bit, stretch| {
                cells.extend((bit..bit + stretch.len()).map(|bit| Cell::new(block, bit)));
            });
            let real = layout.real_blocks().map(|block| layout.real_cells(block).count_ones());
            assert_eq!(real.sum::<u32>() as usize, rows * columns);
            for (index, &cell) in cells.iter().enumerate() {
                let (row, column) = (index / columns, index % columns);
                assert_eq!(layout.slot_of(cell), layout.slot(row, column));
                assert!(cell.is_in(layout.real_cells(cell.block())));
                assert!(column + 1 == columns || layout.next_cell(cell, RIGHT) == cells[index + 1]);
                assert!(row + 1 == rows || layout.next_cell(cell, DOWN) == cells[index + columns]);
                for side in SIDES {
                    let next = layout.next_cell(cell, side);
                    assert!(layout.next_cell(next, opposite(side)) == cell);
                    let set_in = |block| if next.block() == block { next.mask() } else { 0 };
                    let outer = set_in(layout.next_block(cell.block(), side));
                    assert_eq!(layout.shape.beside(set_in(cell.block()), outer, side), cell.mask());
                }
            }
        }
    }
}
