//! Hierholzer's method, arranged to read the edges in order instead of chasing adjacency lists.
//!
//! Source: C. Hierholzer, "Ueber die Möglichkeit, einen Linienzug ohne Wiederholung und ohne
//! Unterbrechung zu umfahren", Mathematische Annalen 6 (1873).
//!
//! The textbook form uses a stack and adjacency lists, which is harder on the cache.
//!
//! Invariant: the edge ends, or *halves*, are paired up at every node, which splits the edges into
//! trails: one that arrives by a half leaves by its partner. The halves left loose end as few open
//! trails as are possible. Each closed trail is spliced into another wherever the two share a node.
//!
//! ```text
//!  a ──╮ ╭── c        a ──╮ ╭── c
//!      ( )      ⇒          ╳          the passes a–b and c–d become a–d and c–b
//!  b ──╯ ╰── d        b ──╯ ╰── d
//! ```

use std::hint::select_unpredictable;

use super::stretches::NONE;
use super::trails::Trails;
use crate::prefetch::prefetch;

const BATCH: usize = 64;

/// A half and its node.
pub type End = (u32, u32);

pub struct Pairing {
    pub edges: usize,
    pub open_trails: usize,
    /// If there is just one open trail, its two loose halves, the start first.
    pub ends: Vec<End>,
    directed: bool,
    nodes: usize,
    partner: Vec<u32>,
}

impl Pairing {
    pub fn new(
        nodes: usize,
        edge_bound: usize,
        directed: bool,
        mut edges: impl Iterator<Item = [End; 2]>,
    ) -> Self {
        let mut partner = vec![NONE; 2 * edge_bound];
        let mut waiting = vec![NONE; nodes];
        let (mut count, mut pairs) = (0, 0);
        let mut batch = Vec::new();
        while next_batch(&mut edges, &mut batch, &waiting) {
            count += batch.len();
            for &(half, node) in batch.as_flattened() {
                let waiting = &mut waiting[node as usize];
                pairs += usize::from(pair_or_wait(half, waiting, &mut partner, directed));
            }
        }
        let open_trails = count - pairs;
        let mut ends = Vec::new();
        if open_trails == 1 {
            ends.extend(waiting.iter().copied().zip(0..).filter(|&(half, _)| half != NONE));
            ends.sort_unstable_by_key(|&(half, _): &End| (directed && half % 2 == 1, half));
        }
        for mut top in waiting {
            while top != NONE {
                top = std::mem::replace(&mut partner[top as usize], NONE);
            }
        }
        Self { edges: count, open_trails, ends, directed, nodes, partner }
    }

    /// Merges closed trails into others until each that is left is a whole part of the graph, and
    /// returns a first half for every trail.
    pub fn splice<I: Iterator<Item = [End; 2]>>(&mut self, edges: impl Fn() -> I) -> Vec<End> {
        let mut trails = Trails::new(&self.partner, edges().map(|[(half, _), _]| half));
        let may_splice = |trails: &Trails, open| trails.closed() > 0 && trails.closed() + open > 1;
        let mut anchors = vec![NONE; self.nodes];
        let mut unread = edges();
        let mut batch = Vec::new();
        let mut earlier = Vec::new();
        while may_splice(&trails, self.open_trails) && next_batch(&mut unread, &mut batch, &anchors)
        {
            earlier.clear();
            earlier.extend(batch.as_flattened().iter().map(|&(half, node)| {
                let anchor = std::mem::replace(&mut anchors[node as usize], half);
                trails.prefetch(anchor);
                anchor
            }));
            for (&(half, node), &anchor) in batch.as_flattened().iter().zip(&earlier) {
                if anchor != NONE && trails.merge_if_one_is_closed(anchor, half) {
                    self.swap_partners(node, anchor, half);
                }
            }
        }
        drop(anchors);
        self.starts(trails, edges().flatten())
    }

    fn swap_partners(&mut self, node: u32, first: u32, second: u32) {
        let [a_in, a_out] = self.pass(first);
        let [b_in, b_out] = self.pass(second);
        self.link(a_in, b_out);
        self.link(b_in, a_out);
        for (end, _) in self.ends.iter_mut().filter(|end| end.1 == node) {
            let loose = |&half: &u32| self.partner.get(half as usize) == Some(&NONE);
            *end = [a_in, a_out, b_in, b_out].into_iter().find(loose).unwrap_or(*end);
        }
    }

    #[inline]
    fn link(&mut self, a: u32, b: u32) {
        for (half, partner) in [(a, b), (b, a)] {
            if half != NONE {
                self.partner[half as usize] = partner;
            }
        }
    }

    /// A half and its partner, the arriving one first.
    #[inline]
    fn pass(&self, half: u32) -> [u32; 2] {
        let partner = self.partner[half as usize];
        select_unpredictable(half % 2 == 1, [half, partner], [partner, half])
    }

    pub fn is_loose(&self, half: u32) -> bool {
        self.partner[half as usize] == NONE
    }

    pub fn can_begin(&self, half: u32) -> bool {
        !self.directed || half.is_multiple_of(2)
    }

    fn starts(&self, mut trails: Trails, mut halves: impl Iterator<Item = End>) -> Vec<End> {
        let count = self.open_trails + trails.closed();
        if count == 1 {
            return Vec::from_iter(self.ends.first().copied().or_else(|| halves.next()));
        }
        let mut starts = Vec::with_capacity(count);
        for (half, node) in halves {
            if self.can_begin(half) && trails.claim(half, self.is_loose(half)) {
                starts.push((half, node));
            }
        }
        starts
    }

    /// Each half's partner, with the trail cut open in front of `first` if it is closed.
    pub fn into_open_trail(mut self, first: u32) -> Vec<u32> {
        let last = std::mem::replace(&mut self.partner[first as usize], NONE);
        self.link(last, NONE);
        self.partner
    }

    /// The half by which the trail from `first` enters each of its edges.
    pub fn walk(&self, first: u32) -> impl Iterator<Item = u32> {
        super::stretches::walk(&self.partner, first)
    }
}

/// Reads the next edges, if there are any, and asks for their nodes' entries so that the waits
/// overlap.
#[inline]
fn next_batch(
    edges: &mut impl Iterator<Item = [End; 2]>,
    batch: &mut Vec<[End; 2]>,
    by_node: &[u32],
) -> bool {
    batch.clear();
    batch.extend(edges.take(BATCH));
    batch.as_flattened().iter().for_each(|&(_, node)| prefetch(by_node, node as usize));
    !batch.is_empty()
}

/// Pairs a half with one that waits at its node, or leaves it to wait, and says which. That is as
/// hard to predict as a coin, so it is not a branch.
#[inline]
fn pair_or_wait(half: u32, waiting: &mut u32, partner: &mut [u32], directed: bool) -> bool {
    // In a directed graph, halves that point the same way wait in a stack.
    let paired = (*waiting != NONE) & (!directed | (*waiting % 2 != half % 2));
    let other = &mut partner[select_unpredictable(paired, *waiting, half) as usize];
    let beneath = if directed { *other } else { NONE };
    *other = half;
    partner[half as usize] = *waiting;
    *waiting = select_unpredictable(paired, beneath, half);
    paired
}
