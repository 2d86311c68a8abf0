//! The edges of one block, sorted into kinds, and the breadth-first search across them.

use super::band::Band;
use super::bit_planes::{plus, same};
use super::layout::Shape;
use crate::grid::side::{SIDES, axis, faces_back};
use crate::number::Number;

/// For each side, the cells of a block whose edge on that side is of each kind.
#[derive(Default)]
pub struct Edges {
    pub tight: [u64; 4],
    admissible: [u64; 4],
    to_reached: [u64; 4],
    /// These two hold only edges to the next block.
    pub to_unreached: [u64; 4],
    pub admissible_inward: [u64; 4],
}

impl Edges {
    #[inline(always)]
    pub fn around<M: Number>(band: &Band<M>, shape: Shape, index: usize, level: u32) -> Self {
        let block = &band.blocks()[index];
        let unreached = &*band.unreached;
        let raised = plus(block.low, unreached[index], level);
        let one_step_below = plus(raised, u64::MAX, band.step().wrapping_neg());
        let one_step_above = plus(block.low, u64::MAX, band.step());
        let mut edges = Self::default();
        for side in SIDES {
            let next = band.layout().next_block(index, side);
            let other = &band.blocks()[next];
            let own = block.flowing[axis(side)];
            let flowing = if faces_back(side) {
                shape.beside(own, other.flowing[axis(side)], side)
            } else {
                own
            };
            let mut low = raised;
            for (plane, outer) in low.iter_mut().zip(other.low) {
                *plane = shape.beside(*plane, outer, side);
            }
            edges.tight[side] = same(one_step_below, low);
            edges.admissible[side] = edges.tight[side] | flowing;
            edges.admissible_inward[side] = same(one_step_above, low) | flowing;
            edges.to_reached[side] =
                shape.beside(block.real ^ unreached[index], other.real ^ unreached[next], side);
            edges.to_unreached[side] = shape.beside_outer(unreached[next], side);
        }
        edges
    }

    /// Searches breadth-first within the block. Gives the cells still unreached, and for each side
    /// the cells that were reached from there.
    #[inline(always)]
    pub fn spread(&self, shape: Shape, unreached: u64, roots: u64) -> (u64, [u64; 4]) {
        let mut rest = unreached & !roots;
        let mut front = unreached & roots;
        let mut entered = [0; 4];
        let mut touching = self.to_reached;
        loop {
            for side in SIDES {
                let joined = touching[side] & self.admissible[side] & rest;
                entered[side] |= joined;
                front |= joined;
            }
            if front == 0 {
                return (rest, entered);
            }
            rest &= !front;
            for side in SIDES {
                touching[side] = shape.beside_inner(front, side);
            }
            front = 0;
        }
    }
}
