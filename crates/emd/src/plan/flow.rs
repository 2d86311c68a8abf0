//! A flow between neighbouring cells, and the moves from cell to cell that it is made of.

use solver_graph::Control;
use solver_support::ensure_memory;

use super::forest::Forest;
use super::moves::Move;
use super::unit::Unit;
use crate::error::{Error, checkpoint};
use crate::number::Number;

/// The memory for each cell while a flow is split into moves.
const SPLITTING_BYTES: u64 = 128;

/// What moves between neighbouring cells.
#[derive(Debug, Clone)]
pub struct Flow {
    pub(crate) along: Vec<Vec<i64>>,
    pub(crate) unit: Unit,
    /// For each axis, how far apart its neighbours are in the list of cells.
    pub(crate) strides: Vec<usize>,
    /// The mass that both images have in each cell.
    pub(crate) stays: Vec<f64>,
}

impl Flow {
    /// For each axis from the last to the first, the amount that moves from each cell to the next
    /// along it. So the first list moves to the right, and a negative amount to the left.
    pub fn amounts(&self) -> &[Vec<i64>] {
        &self.along
    }

    /// The mass that an amount stands for.
    pub fn mass(&self, amount: i64) -> Number {
        match self.unit {
            Unit::One => Number::whole(amount),
            unit => Number::Real(unit.mass(amount as f64)),
        }
    }

    pub(super) fn moves(&self) -> Result<Vec<Move>, Error> {
        let mut moves = decompose(&self.along, &self.strides)?;
        moves.iter_mut().for_each(|step| step.mass = self.unit.mass(step.mass));
        let stays = self.stays.iter().enumerate().filter(|&(_, &mass)| mass > 0.0);
        moves.extend(stays.map(|(cell, &mass)| Move { from: cell, to: cell, mass }));
        moves.sort_unstable_by_key(|step| (step.from, step.to));
        Ok(moves)
    }
}

/// Splits a cheapest flow into fewer moves than there are cells that send or receive. Their masses
/// are in amounts. The time is about their total length.
pub fn decompose(along: &[Vec<i64>], strides: &[usize]) -> Result<Vec<Move>, Error> {
    let cells = along[0].len();
    ensure_memory(SPLITTING_BYTES * cells as u64)?;
    let control = Control::current();
    let mut surplus = vec![0; cells];
    let mut forest = Forest::new(cells);
    for cell in 0..cells {
        checkpoint(&control)?;
        for (flows, stride) in
            along.iter().zip(strides.iter().rev()).filter(|(flows, _)| flows[cell] != 0)
        {
            surplus[cell] += flows[cell];
            surplus[cell + stride] -= flows[cell];
            forest.add([cell, cell + stride], flows[cell]);
        }
    }
    // Each path empties a cell or an arc, and in a forest an empty arc parts the cells.
    let mut exits = forest.into_exits();
    let mut moves = Vec::new();
    let mut path = Vec::new();
    for start in 0..cells {
        while surplus[start] > 0 {
            checkpoint(&control)?;
            let mut end = start;
            let mut amount = surplus[start];
            while let Some(&(next, flow)) = exits[end].last().filter(|_| surplus[end] >= 0) {
                path.push(end);
                end = next;
                amount = amount.min(flow);
            }
            amount = amount.min(-surplus[end]);
            for cell in path.drain(..) {
                exits[cell].pop_if(|(_, flow)| {
                    *flow -= amount;
                    *flow == 0
                });
            }
            surplus[start] -= amount;
            surplus[end] += amount;
            moves.push(Move { from: start, to: end, mass: amount as f64 });
        }
    }
    Ok(moves)
}
