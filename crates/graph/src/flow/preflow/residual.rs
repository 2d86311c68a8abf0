//! The residual network of a flow problem that ignores cost.

use crate::flow::network::Network;
use crate::groups::{Counts, Places};
use crate::number::Number;
use crate::prefetch::prefetch;

/// One direction of an arc.
#[derive(Clone, Copy)]
pub struct Half<S> {
    pub head: u32,
    pub twin: u32,
    /// The residual capacity.
    pub room: S,
    /// A copy of the twin's, which saves the backward searches a look at it.
    pub twin_room: S,
}

/// Excesses are counted in `N`, and capacities in `S`.
pub struct Residual<N, S> {
    /// The halves are grouped by the node that they leave.
    pub places: Places,
    pub halves: Vec<Half<S>>,
    pub excess: Vec<N>,
}

impl<N: Number, S: Number> Residual<N, S> {
    /// Has no excess, and room for the arcs that were counted, all of which must then be added.
    pub fn with_room(degrees: Counts) -> Self {
        let (places, halves) = degrees.into_places();
        let blank = Half { head: 0, twin: 0, room: S::ZERO, twin_room: S::ZERO };
        Self {
            excess: vec![N::ZERO; places.first().len() - 1],
            places,
            halves: vec![blank; halves],
        }
    }

    /// Returns its forward half and its backward one. It must not be a loop, which would only lead a
    /// node's label to chase itself.
    #[inline(always)]
    pub fn add_arc(&mut self, [tail, head]: [usize; 2], room: S, twin_room: S) -> [usize; 2] {
        let (forth, back) = (self.places.take(tail), self.places.take(head));
        self.halves[forth as usize] = Half { head: head as u32, twin: back, room, twin_room };
        self.halves[back as usize] =
            Half { head: tail as u32, twin: forth, room: twin_room, twin_room: room };
        [forth as usize, back as usize]
    }

    pub fn new(network: &Network, no_cap: i128) -> Self {
        let arcs = || {
            let ends = network.arcs.iter().map(|arc| [arc.tail as usize, arc.head as usize]);
            ends.enumerate().filter(|(_, [tail, head])| tail != head)
        };
        let mut degrees = Counts::new(network.supplies.len());
        arcs().flat_map(|(_, ends)| ends).for_each(|node| degrees.add(node));
        let (mut residual, capacities) = (Self::with_room(degrees), network.capacities(no_cap));
        arcs().for_each(|(arc, ends)| _ = residual.add_arc(ends, capacities[arc], S::ZERO));
        residual
            .excess
            .iter_mut()
            .zip(&network.supplies)
            .for_each(|(excess, &units)| *excess = N::narrow(units));
        residual
    }

    #[inline(always)]
    pub fn leaving(&self, node: usize) -> std::ops::Range<usize> {
        self.places.of(node)
    }

    #[inline(always)]
    pub fn push(&mut self, tail: usize, index: usize, units: S) {
        let half = &mut self.halves[index];
        half.room -= units;
        half.twin_room += units;
        let Half { head, twin, room, twin_room } = *half;
        let twin = &mut self.halves[twin as usize];
        (twin.room, twin.twin_room) = (twin_room, room);
        self.excess[tail] -= N::narrow(units.into());
        self.excess[head as usize] += N::narrow(units.into());
    }

    /// Turns every arc round, and swaps excess with deficit.
    pub fn reverse(&mut self) {
        self.halves
            .iter_mut()
            .for_each(|half| (half.room, half.twin_room) = (half.twin_room, half.room));
        self.excess.iter_mut().for_each(|units| *units = -*units);
    }

    /// Asks for the memory of the nodes that a breadth-first search will soon take from its queue.
    #[inline(always)]
    pub fn look_ahead(&self, queue: &[u32]) {
        if let Some(&later) = queue.get(16) {
            prefetch(self.places.first(), later as usize);
        }
        if let Some(&soon) = queue.get(8) {
            let leaving = self.leaving(soon as usize);
            [0, 4, 8, 12]
                .into_iter()
                .for_each(|offset| prefetch(&self.halves, leaving.end.min(leaving.start + offset)));
        }
    }

    /// The nodes that an excess, or `also`, can reach.
    pub fn reachable(&self, also: Option<usize>) -> Vec<bool> {
        let mut reached: Vec<bool> = self.excess.iter().map(|&units| units > N::ZERO).collect();
        also.into_iter().for_each(|node| reached[node] = true);
        let mut queue: Vec<u32> =
            (0..).zip(&reached).filter_map(|(node, &is)| is.then_some(node)).collect();
        let (mut done, mut end) = (0, queue.len());
        queue.resize(if end == 0 { 0 } else { reached.len() + 1 }, 0);
        while done < end {
            done += 1;
            self.look_ahead(&queue[done..end]);
            for half in &self.halves[self.leaving(queue[done - 1] as usize)] {
                let is_new = (half.room > S::ZERO) & !reached[half.head as usize];
                reached[half.head as usize] |= is_new;
                queue[end] = half.head;
                end += usize::from(is_new);
            }
        }
        reached
    }
}
