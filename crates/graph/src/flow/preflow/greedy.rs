//! A greedy start for push and relabel, which needs no labels.

use super::residual::Residual;
use crate::number::Number;

/// Each excess goes to the deficits beside it, and on from one that it overfills. That happens once to
/// a node, so the time is linear and no flow goes round a cycle. Says whether any excess is left.
pub fn fill_neighbours<N: Number, S: Number>(residual: &mut Residual<N, S>) -> bool {
    let (mut overfull, mut any_left) = (Vec::new(), false);
    for start in 0..residual.excess.len() {
        let mut next = (residual.excess[start] > N::ZERO).then_some(start);
        while let Some(node) = next {
            for index in residual.leaving(node) {
                let half = residual.halves[index];
                let units = residual.excess[node].min(N::narrow(half.room.into()));
                if (units > N::ZERO) & (residual.excess[half.head as usize] < N::ZERO) {
                    residual.push(node, index, S::narrow(units.into()));
                    if residual.excess[half.head as usize] > N::ZERO {
                        overfull.push(half.head as usize);
                    }
                }
            }
            any_left |= residual.excess[node] > N::ZERO;
            next = overfull.pop();
        }
    }
    any_left
}
