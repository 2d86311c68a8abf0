//! Which trail each edge is on, as disjoint sets that merge when trails are spliced.

use super::stretches::{NONE, SPACING, Visitor, count_splitters, walk, walk_all};
use crate::prefetch::prefetch;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Open,
    Closed,
    /// Its start has been chosen.
    Claimed,
}

pub struct Trails {
    /// Each edge's set. The first sets are the splitters'.
    sets: Vec<u32>,
    leaders: Vec<u32>,
    /// Only a leader's is kept up.
    kinds: Vec<Kind>,
    closed: usize,
}

impl Visitor for Trails {
    #[inline]
    fn pass(&mut self, _: usize, origin: u32, half: u32) {
        self.sets[half as usize / 2] = origin / 2 / SPACING;
    }

    fn end(&mut self, _: usize, origin: u32, next: u32) {
        let own = self.leader(origin);
        let other = if next == NONE { own } else { self.leader(next) };
        if next == NONE || self.kinds[own] == Kind::Open {
            self.kinds[other] = Kind::Open;
        }
        self.leaders[own] = other as u32;
    }
}

impl Trails {
    /// `halves` has one half of every edge.
    pub fn new(partner: &[u32], halves: impl Iterator<Item = u32>) -> Self {
        let mut sets = vec![NONE; partner.len() / 2];
        let splitters = count_splitters(partner);
        (0..)
            .zip(sets.iter_mut().step_by(SPACING as usize))
            .for_each(|(number, set)| *set = number);
        let leaders = (0..splitters as u32).collect();
        let kinds = vec![Kind::Closed; splitters];
        let mut trails = Self { sets, leaders, kinds, closed: 0 };
        walk_all(partner, &mut trails);
        for half in halves {
            if trails.sets[half as usize / 2] == NONE {
                trails.add_trail_without_splitter(partner, half);
            }
        }
        let leading = (0..).zip(&trails.leaders).map(|(set, &leader)| set == leader);
        trails.closed = leading
            .zip(&trails.kinds)
            .filter(|&(leads, &kind)| leads && kind == Kind::Closed)
            .count();
        trails
    }

    fn add_trail_without_splitter(&mut self, partner: &[u32], half: u32) {
        let set = self.leaders.len() as u32;
        let mut mark =
            |first| walk(partner, first).inspect(|&half| self.sets[half as usize / 2] = set).last();
        let is_open = mark(half).is_some_and(|last| partner[last as usize ^ 1] == NONE);
        if is_open {
            mark(half ^ 1);
        }
        self.leaders.push(set);
        self.kinds.push(if is_open { Kind::Open } else { Kind::Closed });
    }

    pub fn closed(&self) -> usize {
        self.closed
    }

    #[inline]
    pub fn prefetch(&self, half: u32) {
        prefetch(&self.sets, half as usize / 2);
    }

    #[inline]
    fn leader(&mut self, half: u32) -> usize {
        // One step is nearly always enough, and is cheaper than a guess at whether it is needed.
        let own = self.sets[half as usize / 2] as usize;
        let mut set = self.leaders[own] as usize;
        while self.leaders[set] as usize != set {
            self.leaders[set] = self.leaders[self.leaders[set] as usize];
            set = self.leaders[set] as usize;
            self.leaders[own] = set as u32;
        }
        set
    }

    /// Merges the trails of two halves if they differ and one is closed, and says whether it did.
    #[inline(always)]
    pub fn merge_if_one_is_closed(&mut self, first: u32, second: u32) -> bool {
        let a = self.leader(first);
        let b = self.leader(second);
        if a == b || self.kinds[a] == Kind::Open && self.kinds[b] == Kind::Open {
            return false;
        }
        let (absorbed, kept) = if self.kinds[b] == Kind::Closed { (b, a) } else { (a, b) };
        self.leaders[absorbed] = kept as u32;
        self.closed -= 1;
        true
    }

    /// Whether the half's trail can start there and has no start yet. It then has.
    pub fn claim(&mut self, half: u32, is_loose: bool) -> bool {
        let trail = self.leader(half);
        let may_start = self.kinds[trail] == if is_loose { Kind::Open } else { Kind::Closed };
        if may_start {
            self.kinds[trail] = Kind::Claimed;
        }
        may_start
    }
}
