//! The residual network, with both halves of every arc.

use crate::groups::{Counts, Places};
use crate::number::Number;

/// One direction of an arc. The searches wait on memory, so its numbers are as narrow as will do.
#[derive(Clone, Copy, Default)]
pub struct Half<S> {
    pub head: u32,
    /// The index of the other direction.
    pub twin: u32,
    pub cost: S,
    /// The residual capacity.
    pub capacity: S,
    /// A copy of the twin's, which saves the backward searches a look at it.
    pub twin_capacity: S,
}

/// Excesses are counted in `N`, and capacities and costs in `S`.
pub struct Residual<N, S> {
    /// The halves are grouped by the node that they leave.
    pub places: Places,
    pub halves: Vec<Half<S>>,
    pub excess: Vec<N>,
}

impl<N: Number, S: Number> Residual<N, S> {
    /// Has no excess, and space for the arcs that were counted, all of which must then be added.
    pub fn with_degrees(degrees: Counts) -> Self {
        let (places, halves) = degrees.into_places();
        let excess = vec![N::ZERO; places.first().len() - 1];
        Self { places, halves: vec![Half::default(); halves], excess }
    }

    /// Returns its forward half and its backward one, whose costs are left for the caller to set.
    pub fn add_arc(
        &mut self,
        [tail, head]: [usize; 2],
        capacity: S,
        twin_capacity: S,
    ) -> [usize; 2] {
        let forth = self.places.take(tail);
        let back = self.places.take(head);
        let cost = S::ZERO;
        self.halves[forth as usize] =
            Half { head: head as u32, twin: back, cost, capacity, twin_capacity };
        self.halves[back as usize] = Half {
            head: tail as u32,
            twin: forth,
            cost,
            capacity: twin_capacity,
            twin_capacity: capacity,
        };
        [forth as usize, back as usize]
    }

    pub fn leaving(&self, node: usize) -> std::ops::Range<usize> {
        self.places.of(node)
    }

    pub fn push(&mut self, tail: usize, index: usize, units: S) {
        let half = &mut self.halves[index];
        half.capacity -= units;
        half.twin_capacity += units;
        let Half { head, twin, capacity, twin_capacity, .. } = *half;
        debug_assert!(
            capacity >= S::ZERO && twin_capacity >= S::ZERO,
            "a push stays within the capacity"
        );
        let twin = &mut self.halves[twin as usize];
        (twin.capacity, twin.twin_capacity) = (twin_capacity, capacity);
        self.excess[tail] -= N::narrow(units.into());
        self.excess[head as usize] += N::narrow(units.into());
    }
}
