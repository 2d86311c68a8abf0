//! Dijkstra's search from a face with an excess to the nearest that have a deficit, or absorb it. From
//! a face with a deficit, it runs against the arcs.
//!
//! It pushes what it can to each that it finds, and goes on until its tree breaks. Circulations round the
//! faces that it has passed then shorten the tree's arcs to 0. Many arcs have length 0 already, so it
//! floods along those without the heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::dual::{Arc, Dual};

/// An arc into a face, from the reached face that has this place in the search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    face: u32,
    /// The dart whose drop a push lowers.
    dart: u32,
    parent: u32,
}

#[derive(Default)]
pub struct Search {
    sight: usize,
    is_backward: bool,
    /// In order of distance. The first is the start.
    reached: Vec<Entry>,
    /// Each distance, and how many faces are at most that far. The latest is not yet here.
    floods: Vec<(u64, usize)>,
    /// The longer arcs that this flood has met. It reaches most of their faces by another way.
    deferred: Vec<(u64, Entry)>,
    heap: BinaryHeap<Reverse<(u64, Entry)>>,
}

impl Search {
    /// Says whether it has balanced the face, with no search scanning over `sight` others. `None` is an
    /// overflow.
    pub fn balance(&mut self, dual: &mut Dual, start: u32, sight: usize) -> Option<bool> {
        if dual.absorbs(start as usize, sight) {
            return Some(false);
        }
        self.sight = sight;
        while dual.faces[start as usize].excess != 0 {
            let (distance, is_out_of_sight) = self.grow(dual, start)?;
            self.shorten(dual, distance)?;
            if is_out_of_sight {
                return Some(false);
            }
        }
        Some(true)
    }

    /// How far it went, and whether it ran out of sight.
    fn grow(&mut self, dual: &mut Dual, start: u32) -> Option<(u64, bool)> {
        self.is_backward = dual.faces[start as usize].excess < 0;
        self.reached.clear();
        self.floods.clear();
        self.deferred.clear();
        self.heap.clear();
        self.reached.push(Entry { face: start, dart: 0, parent: 0 });
        dual.faces[start as usize].is_reached = true;
        let mut distance = 0;
        for scanned in 0..self.sight {
            while scanned == self.reached.len() {
                self.floods.push((distance, scanned));
                let nearest;
                (distance, nearest) = self.pop_nearest(dual, distance)?;
                if self.reach(dual, nearest) {
                    return Some((distance, false));
                }
            }
            if let Some(soon) = self.reached.get(scanned + 4).filter(|_| scanned > 64) {
                dual.prefetch_around(soon.face as usize);
            }
            let face = self.reached[scanned].face as usize;
            for place in dual.arcs_of(face) {
                let arc @ Arc { to, dart } = dual.arcs[place];
                let dart = dart ^ u32::from(self.is_backward);
                if dual.rooms[dart as usize] == 0 || dual.faces[to as usize].is_reached {
                    continue;
                }
                let entry = Entry { face: to, dart, parent: scanned as u32 };
                let length = dual.flow(face, arc).unsigned_abs();
                if length > 0 {
                    self.deferred.push((length, entry));
                } else if self.reach(dual, entry) {
                    return Some((distance, false));
                }
            }
        }
        Some((distance, true))
    }

    /// Says whether the face ends the search.
    #[inline]
    fn reach(&mut self, dual: &mut Dual, entry: Entry) -> bool {
        let face = entry.face as usize;
        let excess = dual.faces[face].excess;
        let absorbs = dual.absorbs(face, self.sight);
        if absorbs || excess != 0 && (excess > 0) == self.is_backward {
            if self.augment(dual, entry, if absorbs { u128::MAX } else { excess.unsigned_abs() }) {
                return true;
            } else if dual.rooms[entry.dart as usize] == 0 {
                return false;
            }
        }
        dual.faces[face].is_reached = true;
        dual.prefetch_arcs(face);
        self.reached.push(entry);
        false
    }

    /// Pushes along the path to a face that takes at most `wanted`. Says whether that balanced the start,
    /// or filled an arc of the tree.
    fn augment(&self, dual: &mut Dual, end: Entry, wanted: u128) -> bool {
        let start = self.reached[0].face as usize;
        let parent =
            |entry: &Entry| (entry.parent > 0).then(|| self.reached[entry.parent as usize]);
        let tree_darts =
            std::iter::successors(parent(&end), parent).map(|entry| entry.dart as usize);
        let spare = u64::try_from(dual.faces[start].excess.unsigned_abs()).unwrap_or(u64::MAX);
        let limit = tree_darts.clone().map(|dart| dual.rooms[dart]).fold(spare, u64::min);

        let units = wanted.min(limit.min(dual.rooms[end.dart as usize]).into()) as u64;
        let moved = if self.is_backward { -i128::from(units) } else { units.into() };
        dual.faces[start].excess -= moved;
        dual.faces[end.face as usize].excess += moved;
        for dart in tree_darts.chain([end.dart as usize]) {
            dual.rooms[dart] -= units;
            dual.rooms[dart ^ 1] += units;
        }
        units == limit
    }

    /// The nearest face beyond a flood at that distance.
    fn pop_nearest(&mut self, dual: &Dual, distance: u64) -> Option<(u64, Entry)> {
        let is_new = |(_, entry): &(u64, Entry)| !dual.faces[entry.face as usize].is_reached;
        for (length, entry) in self.deferred.drain(..).filter(is_new) {
            self.heap.push(Reverse((distance.checked_add(length)?, entry)));
        }
        let mut nearest = std::iter::from_fn(|| self.heap.pop().map(|Reverse(next)| next));
        Some(nearest.find(is_new).expect("drops of 0 are allowed, and balance every face"))
    }

    /// Sends round each reached face as much as it is nearer than `length`, and unmarks it.
    fn shorten(&self, dual: &mut Dual, length: u64) -> Option<()> {
        let sign = if self.is_backward { -1 } else { 1 };
        let mut done = 0;
        for &(distance, count) in &self.floods {
            let units = sign * i64::try_from(length - distance).ok()?;
            for entry in &self.reached[done..count] {
                dual.circulate(entry.face as usize, units)?;
            }
            done = count;
        }
        self.reached.iter().for_each(|entry| dual.faces[entry.face as usize].is_reached = false);
        Some(())
    }
}
