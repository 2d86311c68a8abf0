//! Moves in straight lines.

use super::unit::Unit;
use crate::number::{Sum, real};

/// Mass that goes from a cell or point of one side to one of the other. They count from 0.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The one that it leaves.
    pub from: usize,
    /// The one that it reaches.
    pub to: usize,
    /// How much moves. It is a share of 1 unless the masses are kept.
    pub mass: f64,
}

/// A point of each side, and the amount that moves between them.
pub type Transfer = ([u32; 2], i128);

/// A plan between points, in the exact form that is verified.
#[derive(Debug, Clone)]
pub struct Moves {
    pub transfers: Vec<Transfer>,
    /// What is destroyed at each source, and made at each sink.
    pub unmatched: [Vec<i128>; 2],
    pub unit: Unit,
    /// They have twice a double's digits, since a small cost may be the sum of two huge potentials.
    pub potentials: [Vec<Sum>; 2],
}

impl Moves {
    /// Nothing has moved yet, and no point has a potential.
    pub fn none(unmatched: [Vec<i128>; 2], unit: Unit) -> Self {
        Self { transfers: Vec::new(), unmatched, unit, potentials: Default::default() }
    }

    #[inline]
    pub fn add(&mut self, (ends, amount): Transfer) {
        (0..2).for_each(|side| self.unmatched[side][ends[side] as usize] -= amount);
        self.transfers.push((ends, amount));
    }

    /// Leaves in place what both sides have at these points, which lie alike in both.
    pub fn leave_shared_mass(&mut self, points: impl Iterator<Item = u32>) {
        for point in points {
            let [has, needs] = self.unmatched.each_ref().map(|side| side[point as usize]);
            if has.min(needs) > 0 {
                self.add(([point; 2], has.min(needs)));
            }
        }
    }

    /// As [`renumber`] does. The other points have no mass.
    pub fn renumber(&mut self, numbers: [&[u32]; 2], counts: [usize; 2]) {
        renumber(&mut self.transfers, &mut self.potentials, numbers, counts);
        self.unmatched = [0, 1]
            .map(|side| scattered(&self.unmatched[side], numbers[side], vec![0; counts[side]]));
    }

    pub fn list(&self) -> Vec<Move> {
        let listed = |&([from, to], amount): &Transfer| Move {
            from: from as usize,
            to: to as usize,
            mass: self.unit.mass(real(amount)),
        };
        let mut moves = Vec::from_iter(self.transfers.iter().map(listed));
        moves.sort_unstable_by_key(|step| (step.from, step.to));
        moves
    }
}

/// Point k of a side becomes point `numbers[side][k]` of so many. The others get a potential of NaN.
pub fn renumber(
    transfers: &mut [Transfer],
    potentials: &mut [Vec<Sum>; 2],
    numbers: [&[u32]; 2],
    counts: [usize; 2],
) {
    for (ends, _) in transfers {
        *ends = [0, 1].map(|side| numbers[side][ends[side] as usize]);
    }
    for (side, known) in potentials.iter_mut().enumerate() {
        *known = scattered(known, numbers[side], vec![Sum::from(f64::NAN); counts[side]]);
    }
}

/// Puts each value at its place among the `others`.
fn scattered<T: Copy>(values: &[T], places: &[u32], mut others: Vec<T>) -> Vec<T> {
    places.iter().zip(values).for_each(|(&place, &value)| others[place as usize] = value);
    others
}
