//! Dijkstra's search from a face that has too many arcs leaving it, to the nearest that has too few
//! or to the rim. From a face that has too few, it runs against the arcs.
//!
//! Circulations round the faces that it has passed then shorten its path to 0, and the path is
//! reversed. About half of all arcs have length 0, so it floods along those without the heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::faces::{ARCS, Faces, RIM};
use crate::grid::side::{Side, opposite};

/// A reached face has this in its state, and two bits for the side on which its parent lies.
const REACHED: u8 = 64;
const PARENT_SHIFT: u32 = 4;

/// A face times 4, plus one of its sides. There are at most about 2²⁷ faces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u32);

impl Entry {
    fn face(self) -> usize {
        self.0 as usize / 4
    }

    fn side(self) -> Side {
        self.0 as usize % 4
    }
}

#[derive(Default)]
pub struct Search {
    /// In order of distance.
    reached: Vec<u32>,
    /// Each distance, and how many faces are at most that far. The latest is not yet here.
    floods: Vec<(u64, usize)>,
    /// The longer arcs that this flood has met. It reaches most of their faces by another way.
    deferred: Vec<Entry>,
    heap: BinaryHeap<Reverse<(u64, Entry)>>,
}

impl Search {
    /// Says whether it has balanced the face, with no search scanning over `sight` others. `None` is an
    /// overflow.
    pub fn balance(&mut self, faces: &mut Faces, start: usize, sight: usize) -> Option<bool> {
        while !faces.is_balanced(start) {
            let is_backward = (faces.state[start] & ARCS).count_ones() < 2;
            let (length, end) = self.find_end(faces, start, ARCS * u8::from(is_backward), sight)?;
            self.shorten(faces, length, if is_backward { -1 } else { 1 })?;
            let Some(end) = end else { return Some(false) };
            let mut face = end.face();
            let mut side = end.side();
            while face != start {
                faces.reverse(face, side);
                face = faces.next(face, side);
                side = usize::from(faces.state[face] >> PARENT_SHIFT & 3);
            }
        }
        Some(true)
    }

    /// How far it went, and the end if that is in sight. `invert` turns every arc round.
    fn find_end(
        &mut self,
        faces: &mut Faces,
        start: usize,
        invert: u8,
        sight: usize,
    ) -> Option<(u64, Option<Entry>)> {
        self.reached.clear();
        self.floods.clear();
        self.deferred.clear();
        self.heap.clear();
        self.reached.push(start as u32);
        faces.state[start] |= REACHED;
        let mut distance = 0;
        for scanned in 0..sight {
            if scanned == self.reached.len() {
                self.floods.push((distance, scanned));
                let nearest;
                (distance, nearest) = self.pop_nearest(faces, distance)?;
                if self.reach(faces, nearest, invert) {
                    return Some((distance, Some(nearest)));
                }
            }
            let face = self.reached[scanned] as usize;
            let mut arcs = (faces.state[face] ^ invert) & ARCS;
            while arcs != 0 {
                let side = arcs.trailing_zeros() as Side;
                arcs &= arcs - 1;
                let entry = Entry((4 * faces.next(face, side) + opposite(side)) as u32);
                if faces.state[entry.face()] & REACHED != 0 {
                    continue;
                } else if faces.length(face, side) > 0 {
                    self.deferred.push(entry);
                } else if self.reach(faces, entry, invert) {
                    return Some((distance, Some(entry)));
                }
            }
        }
        Some((distance, None))
    }

    /// Says whether the face ends the search.
    #[inline]
    fn reach(&mut self, faces: &mut Faces, entry: Entry, invert: u8) -> bool {
        let state = &mut faces.state[entry.face()];
        let arcs = (*state ^ invert) & ARCS;
        let is_end = *state & RIM != 0 || arcs & arcs.wrapping_sub(1) == 0;
        if !is_end {
            *state = *state & ARCS | REACHED | (entry.side() as u8) << PARENT_SHIFT;
            self.reached.push(entry.face() as u32);
        }
        is_end
    }

    /// The nearest face beyond a flood at that distance.
    fn pop_nearest(&mut self, faces: &Faces, distance: u64) -> Option<(u64, Entry)> {
        let is_new = |entry: &Entry| faces.state[entry.face()] & REACHED == 0;
        for entry in self.deferred.drain(..).filter(is_new) {
            let further = distance.checked_add(faces.length(entry.face(), entry.side()))?;
            self.heap.push(Reverse((further, entry)));
        }
        let mut nearest = std::iter::from_fn(|| self.heap.pop().map(|Reverse(next)| next));
        Some(
            nearest.find(|(_, entry)| is_new(entry)).expect("more arcs leave the faces than enter"),
        )
    }

    /// Sends round each reached face as much as it is nearer than `length`, and unmarks it.
    fn shorten(&self, faces: &mut Faces, length: u64, sign: i64) -> Option<()> {
        let mut done = 0;
        for &(distance, count) in &self.floods {
            let units = sign * i64::try_from(length - distance).ok()?;
            for &face in &self.reached[done..count] {
                faces.circulate(face as usize, units)?;
            }
            done = count;
        }
        self.reached.iter().for_each(|&face| faces.state[face as usize] &= !REACHED);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::side::{DOWN, LEFT, RIGHT};

    #[test]
    fn an_overflow_is_noticed() {
        for (entering, outcome) in [(i64::MAX - 2, Some(true)), (i64::MAX - 1, None)] {
            let mut faces = Faces::new([2, 2]);
            let [middle, left, above] = [faces.at(1, 1), faces.at(1, 0), faces.at(0, 1)];
            faces.state[middle] = 1 << RIGHT | 1 << LEFT | 1 << DOWN;
            (faces.flow[middle], faces.flow[left][0], faces.flow[above][1]) =
                ([2, 3], -4, entering);
            assert_eq!(Search::default().balance(&mut faces, middle, 9), outcome);
        }
    }
}
