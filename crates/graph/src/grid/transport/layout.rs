//! Cuts a grid into blocks of 64 cells, so that a set of cells in a block is one machine word.
//!
//! Blocks are 8×8 unless the grid is thin. Each row of blocks ends in at least one unused column,
//! and there is an unused row of blocks above and below, so every real block has four neighbours.

use std::ops::Range;

use crate::grid::side::{DOWN, LEFT, RIGHT, Side};
use crate::number::Number;
use crate::workers::Workers;

/// A pass over the whole grid is shared out in parts of about this size.
pub const BLOCKS_IN_A_JOB: usize = 1024;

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
    #[inline]
    pub fn new(block: usize, bit: usize) -> Self {
        Self((block * 64 + bit) as u32)
    }

    #[inline]
    pub fn block(self) -> usize {
        self.0 as usize / 64
    }

    #[inline]
    pub fn bit(self) -> usize {
        self.0 as usize % 64
    }

    /// The set with this cell put in, or taken out.
    #[inline]
    pub fn with_membership(self, set: u64, is_member: bool) -> u64 {
        set & !self.mask() | u64::from(is_member) << self.bit()
    }

    #[inline]
    pub fn mask(self) -> u64 {
        1 << (self.0 % 64)
    }

    #[inline]
    pub fn is_in(self, set: u64) -> bool {
        set >> (self.0 % 64) & 1 == 1
    }
}

/// How a block's cells are arranged in its word: row by row, from the lowest bit.
#[derive(Clone, Copy)]
pub struct Shape {
    width: usize,
    /// The cells that lie along each side.
    rim: [u64; 4],
}

impl Shape {
    const fn new(width: usize) -> Self {
        let top = u64::MAX >> (64 - width);
        let left = u64::MAX / top;
        Self { width, rim: [left << (width - 1), left, top << (64 - width), top] }
    }

    /// A block's rows and columns.
    #[inline]
    pub fn size(&self) -> [usize; 2] {
        [64 >> self.width.trailing_zeros(), self.width]
    }

    /// A bit's row and column in its block.
    #[inline]
    pub fn place(&self, bit: usize) -> [usize; 2] {
        [bit >> self.width.trailing_zeros(), bit & (self.width - 1)]
    }

    /// The cells whose neighbour on that side is in `set`, a set in the same block.
    #[inline]
    pub fn beside_inner(&self, set: u64, side: Side) -> u64 {
        match side {
            RIGHT => set >> 1 & !self.rim[RIGHT],
            LEFT => set << 1 & !self.rim[LEFT],
            DOWN => set.unbounded_shr(self.width as u32),
            _ => set.unbounded_shl(self.width as u32),
        }
    }

    /// The cells whose neighbour on that side is in `set`, a set in the next block that way.
    #[inline]
    pub fn beside_outer(&self, set: u64, side: Side) -> u64 {
        match side {
            RIGHT => set << (self.width - 1) & self.rim[RIGHT],
            LEFT => set >> (self.width - 1) & self.rim[LEFT],
            DOWN => set << (64 - self.width),
            _ => set >> (64 - self.width),
        }
    }

    #[inline]
    pub fn beside(&self, inner: u64, outer: u64, side: Side) -> u64 {
        self.beside_inner(inner, side) | self.beside_outer(outer, side)
    }
}

impl Layout {
    pub fn new(rows: usize, columns: usize) -> Self {
        // Square blocks would take two to five times the time and the memory on a thin grid.
        let width = match (rows, columns) {
            (..=1, 33..) => 64,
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
        let real = self.real_blocks();
        let all = own.start - self.across..own.end + self.across;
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

    /// The row and the column of a real block's first cell.
    #[inline]
    pub fn corner(&self, block: usize) -> [usize; 2] {
        let [height, width] = self.shape.size();
        let block = block as u32;
        let across = self.across as u32;
        [(block / across - 1) as usize * height, (block % across) as usize * width]
    }

    /// The cells of a real block that are on the grid.
    #[inline]
    pub fn real_cells(&self, block: usize) -> u64 {
        let [height, width] = self.shape.size();
        let [top, left] = self.corner(block);
        let (rows, columns) = (height.min(self.rows - top), width.min(self.columns - left));
        (self.shape.rim[LEFT] * u64::MAX.unbounded_shr(64 - columns as u32))
            & (u64::MAX >> (64 - rows * width))
    }

    /// Moves values that are given row by row into their slots.
    pub fn by_slot<M: Number>(&self, values: Vec<M>, workers: &Workers) -> Vec<M> {
        let mut slots = vec![M::ZERO; self.real_blocks().len() * 64];
        let ([height, width], rows) = (self.shape.size(), self.rows_in_a_job());
        let jobs =
            slots.chunks_mut(rows * self.across * width).zip(values.chunks(rows * self.columns));
        workers.for_each(jobs, |(slots, values)| {
            for (row, values) in values.chunks(self.columns).enumerate() {
                let first = row / height * self.across * 64 + row % height * width;
                for (slots, values) in slots[first..].chunks_mut(64).zip(values.chunks(width)) {
                    slots[..values.len()].copy_from_slice(values);
                }
            }
        });
        slots
    }

    /// The values of all cells row by row, where `of_block` gives those of a block.
    pub fn by_row<T: Number>(
        &self,
        workers: &Workers,
        of_block: impl Fn(usize) -> [T; 64] + Sync,
    ) -> Vec<T> {
        let mut all = vec![T::ZERO; self.rows * self.columns];
        let ([height, width], rows) = (self.shape.size(), self.rows_in_a_job());
        workers.for_each(all.chunks_mut(rows * self.columns).enumerate(), |(job, cells)| {
            let firsts = ((job * rows / height + 1) * self.across..).step_by(self.across);
            for (first, cells) in firsts.zip(cells.chunks_mut(height * self.columns)) {
                for (block, left) in (first..).zip((0..self.columns).step_by(width)) {
                    let values = of_block(block);
                    let kept = width.min(self.columns - left);
                    for (values, row) in values.chunks(width).zip(cells.chunks_mut(self.columns)) {
                        row[left..][..kept].copy_from_slice(&values[..kept]);
                    }
                }
            }
        });
        all
    }

    /// A whole number of rows of blocks.
    fn rows_in_a_job(&self) -> usize {
        BLOCKS_IN_A_JOB.div_ceil(self.across) * self.shape.size()[0]
    }

    /// A cell's place in the per-cell arrays, which go block by block and leave out the unused
    /// rows.
    #[inline]
    pub fn slot(&self, row: usize, column: usize) -> usize {
        let log_width = self.shape.width.trailing_zeros();
        let log_height = 6 - self.shape.width.trailing_zeros();
        let block = (row >> log_height) * self.across + (column >> log_width);
        block * 64 + (row << log_width) % 64 + (column & (self.shape.width - 1))
    }

    #[inline]
    pub fn next_block(&self, block: usize, side: Side) -> usize {
        [block + 1, block.wrapping_sub(1), block + self.across, block.wrapping_sub(self.across)]
            [side]
    }

    #[inline]
    pub fn next_cell(&self, cell: Cell, side: Side) -> Cell {
        let jump = self.jumps[side % 4][usize::from(cell.is_in(self.shape.rim[side % 4]))];
        Cell(cell.0.wrapping_add_signed(jump))
    }

    #[inline]
    pub fn slot_of(&self, cell: Cell) -> usize {
        cell.0 as usize - self.first_slot
    }
}

/// The positions of a word's set bits, lowest first.
#[inline]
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
        for (rows, columns) in
            [(1, 70), (1, 128), (2, 64), (4, 33), (70, 1), (40, 3), (16, 16), (19, 21), (300, 299)]
        {
            let layout = Layout::new(rows, columns);
            let workers = &Workers::default();
            let numbers = layout
                .by_row(workers, |block| std::array::from_fn(|bit| (block * 64 + bit) as i32));
            let cells: Vec<Cell> = numbers.iter().map(|&number| Cell(number as u32)).collect();
            let slots = layout.by_slot(numbers, workers);
            assert!(cells.iter().all(|&cell| slots[layout.slot_of(cell)] == cell.0 as i32));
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
