//! Turns a maximum preflow into a flow, by sending the excess back the way that it came.

use super::residual::{Half, Residual};
use crate::flow::acyclic::{Carrier, cancel_cycles};
use crate::number::Number;

impl<S: Number> Carrier for Half<S> {
    type Units = S;

    #[inline(always)]
    fn to(&self) -> usize {
        self.head as usize
    }

    #[inline(always)]
    fn units(&mut self) -> &mut S {
        &mut self.room
    }
}

/// Leaves as each half's room the flow that comes in against it, with no cycle. Excess is left only
/// where it was at first.
///
/// `is_forward` has a bit for each half, unless every arc began with the same room both ways.
pub fn unwind<N: Number, S: Number>(residual: &mut Residual<N, S>, is_forward: Option<&[u64]>) {
    for (index, half) in residual.halves.iter_mut().enumerate() {
        half.room = match is_forward {
            Some(bits) => half.room * S::from((!bits[index / 64] >> (index % 64) & 1) as i32),
            None => S::ZERO.max((half.room - half.twin_room) >> 1),
        };
    }
    for node in cancel_cycles(residual.places.first(), &mut residual.halves)
        .into_iter()
        .map(|node| node as usize)
    {
        if residual.excess[node] > N::ZERO {
            for index in residual.leaving(node) {
                let half = &mut residual.halves[index];
                let units = residual.excess[node].min(N::narrow(half.room.into()));
                half.room -= S::narrow(units.into());
                residual.excess[node] -= units;
                residual.excess[half.head as usize] += units;
            }
        }
    }
}
