//! The residual network. An arc that is empty or full is listed only at the end that it can leave,
//! so a search looks at no saturated arc.

use crate::groups::Counts;
use crate::number::Number;
use crate::prefetch::prefetch;

/// One direction of an arc.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Half {
    pub head: u32,
    /// Twice the arc's index, and one more for the backward half.
    pub id: u32,
}

impl Half {
    pub fn arc(self) -> usize {
        self.id as usize / 2
    }

    pub fn is_backward(self) -> bool {
        self.id % 2 == 1
    }

    /// The other direction, given the node that this one leaves.
    pub fn twin(self, tail: usize) -> Self {
        Self { head: tail as u32, id: self.id ^ 1 }
    }
}

/// A node's halves are `first..end`, with space after them for every other arc that touches it.
#[derive(Clone, Copy)]
struct List {
    first: u32,
    /// No half before this one is admissible.
    current: u32,
    end: u32,
}

pub struct Residual<N: Number> {
    /// Negative for a deficit.
    pub excess: Vec<N>,
    /// One that is beyond `N` counts as `N::MAX`, which must then be more than all the excess.
    pub capacities: Vec<N::Wide>,
    /// Whether arcs `2 * i` and `2 * i + 1` share capacity `i`, as an undirected edge's two do.
    pub are_paired: bool,
    lists: Vec<List>,
    halves: Vec<Half>,
}

impl<N: Number> Residual<N> {
    /// Has space for the arcs whose ends were counted, and leaves `excess` and `capacities` to the
    /// caller. The indices must be under 2³¹.
    pub fn new(degrees: Counts) -> Self {
        let (places, halves) = degrees.into_places();
        let list = |&first: &u32| List { first, current: first, end: first };
        let lists = places.first()[1..].iter().map(list).collect();
        let halves = vec![Half::default(); halves];
        Self { excess: Vec::new(), capacities: Vec::new(), are_paired: false, lists, halves }
    }

    /// Leaves out the loops, and the arcs that can carry nothing.
    pub fn from_arcs(excess: Vec<N>, arcs: impl Iterator<Item = ([usize; 2], N)> + Clone) -> Self {
        let arcs = arcs.filter(|&([tail, head], capacity)| tail != head && capacity > N::ZERO);
        let mut degrees = Counts::new(excess.len());
        let mut capacities = Vec::new();
        arcs.clone().for_each(|(ends, capacity)| {
            ends.into_iter().for_each(|node| degrees.add(node));
            capacities.push(N::Wide::narrow(capacity.into()));
        });
        let mut residual = Self { excess, capacities, ..Self::new(degrees) };
        arcs.enumerate().for_each(|(arc, (ends, _))| residual.add_arc(arc, ends));
        residual
    }

    /// The arc is empty. It must not be a loop, nor have a capacity of 0.
    pub fn add_arc(&mut self, arc: usize, [tail, head]: [usize; 2]) {
        self.insert(tail, Half { head: head as u32, id: 2 * arc as u32 });
    }

    pub(super) fn capacity(&self, half: Half) -> N {
        let capacity = self.capacities[half.arc() >> u32::from(self.are_paired)];
        N::narrow(capacity.min(N::Wide::narrow(N::MAX.into())).into())
    }

    pub(super) fn insert(&mut self, tail: usize, half: Half) {
        let list = &mut self.lists[tail];
        self.halves[list.end as usize] = half;
        list.end += 1;
    }

    pub(super) fn leaving(&self, node: usize) -> &[Half] {
        let List { first, end, .. } = self.lists[node];
        &self.halves[first as usize..end as usize]
    }

    /// Removes the node's next half to an admissible head.
    pub(super) fn take(
        &mut self,
        node: usize,
        is_admissible: impl Fn(usize) -> bool,
    ) -> Option<Half> {
        let list = &mut self.lists[node];
        let rest = &mut self.halves[list.current as usize..list.end as usize];
        let Some(found) = rest.iter().position(|half| is_admissible(half.head as usize)) else {
            list.current = list.end;
            return None;
        };
        let half = rest[found];
        rest[found] = rest[rest.len() - 1];
        (list.current, list.end) = (list.current + found as u32, list.end - 1);
        Some(half)
    }

    /// Once a node's label has risen, any of its halves may be admissible.
    pub(super) fn rewind(&mut self, node: usize) {
        self.lists[node].current = self.lists[node].first;
    }

    /// Lends `search` the halves that enter each node, with the `unlisted` ones, and then rewinds
    /// every node. They are kept in the lists' spare space, up to `current`.
    pub(super) fn with_entering(
        &mut self,
        unlisted: impl Iterator<Item = (usize, Half)>,
        search: impl FnOnce(Entering),
    ) {
        self.lists.iter_mut().for_each(|list| list.current = list.end);
        let enter = |this: &mut Self, tail: usize, half: Half| {
            let list = &mut this.lists[half.head as usize];
            this.halves[list.current as usize] = half.twin(tail);
            list.current += 1;
        };
        unlisted.for_each(|(tail, half)| enter(self, tail, half));
        for tail in 0..self.lists.len() {
            for index in self.lists[tail].first..self.lists[tail].end {
                enter(self, tail, self.halves[index as usize]);
            }
        }
        search(Entering { lists: &self.lists, halves: &self.halves });
        self.lists.iter_mut().for_each(|list| list.current = list.first);
    }

    /// The nodes that an excess can reach.
    pub fn reachable(&self) -> Vec<bool> {
        let mut reached: Vec<bool> = self.excess.iter().map(|&units| units > N::ZERO).collect();
        let mut queue: Vec<u32> =
            (0..).zip(&reached).filter_map(|(node, &is)| is.then_some(node)).collect();
        let mut done = 0;
        let mut end = queue.len();
        queue.resize(if end == 0 { 0 } else { reached.len() + 1 }, 0);
        while done < end {
            done += 1;
            look_ahead(&self.lists, &self.halves, &queue[done..end], |list| list.first);
            for half in self.leaving(queue[done - 1] as usize) {
                queue[end] = half.head;
                end += usize::from(!std::mem::replace(&mut reached[half.head as usize], true));
            }
        }
        reached
    }

    /// Packs the backward halves, and frees the lists. Node `v`'s are then `first[v]..first[v + 1]`.
    pub(super) fn take_backward(&mut self) -> (Vec<u32>, Vec<Half>) {
        let mut halves = std::mem::take(&mut self.halves);
        let mut kept = 0;
        let mut first = Vec::with_capacity(self.lists.len() + 1);
        for list in std::mem::take(&mut self.lists) {
            first.push(kept as u32);
            for index in list.first as usize..list.end as usize {
                let half = halves[index];
                halves[kept] = half;
                kept += usize::from(half.is_backward());
            }
        }
        first.push(kept as u32);
        halves.truncate(kept);
        (first, halves)
    }
}

/// The twins of the halves that enter each node.
pub struct Entering<'a> {
    lists: &'a [List],
    halves: &'a [Half],
}

impl Entering<'_> {
    #[inline]
    pub fn of(&self, node: usize) -> &[Half] {
        let List { current, end, .. } = self.lists[node];
        &self.halves[end as usize..current as usize]
    }

    #[inline]
    pub fn look_ahead(&self, queue: &[u32]) {
        look_ahead(self.lists, self.halves, queue, |list| list.end);
    }
}

/// Asks for the memory of the nodes that a breadth-first search will soon take from its queue.
fn look_ahead(lists: &[List], halves: &[Half], queue: &[u32], start: impl Fn(List) -> u32) {
    if let Some(&later) = queue.get(16) {
        prefetch(lists, later as usize);
    }
    if let Some(&soon) = queue.get(8) {
        let start = start(lists[soon as usize]) as usize;
        [0, 7].into_iter().for_each(|offset| prefetch(halves, start + offset));
    }
}
