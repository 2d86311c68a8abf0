//! The nodes' labels, and for each label the roots that have an excess.

use super::forest::NONE;

/// The label of a node that can reach no deficit.
pub const CUT_OFF: u32 = u32::MAX;

/// A wave of all the roots would cross the whole network, and so would each of the waves that it
/// leaves behind. Small ones finish with a part of an image while that is in the cache.
const ROOTS_PER_WAVE: usize = 256;
/// One turn in this many goes to a lowest root. Otherwise the last units wait beside the deficits,
/// where they keep a global relabel from cutting anything off, while the excess that has nowhere to
/// go climbs through the whole network. That takes up to three times as long on a social network.
const TURNS_PER_LOWEST: usize = 64;

#[derive(Clone, Copy)]
struct Level {
    /// How many nodes have this label.
    count: u32,
    /// The root that came last. Taking it first keeps the work in the cache.
    latest: u32,
}

const EMPTY: Level = Level { count: 0, latest: NONE };

pub struct Labels {
    pub of: Vec<u32>,
    levels: Vec<Level>,
    /// The root that came to its level before each.
    earlier: Vec<u32>,
    /// No level above this one has a root.
    highest: usize,
    /// Nor has any below this one, except 0.
    lowest: usize,
    turns: usize,
}

impl Labels {
    /// All are 0.
    pub fn new(nodes: usize) -> Self {
        let levels = vec![Level { count: nodes as u32, ..EMPTY }];
        let (of, earlier) = (vec![0; nodes], vec![0; nodes]);
        Self { of, levels, earlier, highest: 0, lowest: 1, turns: 0 }
    }

    /// Takes in new values in `of`, and forgets the roots.
    pub fn recount(&mut self) {
        let labels = self.of.iter().filter(|&&label| label != CUT_OFF).map(|&label| label as usize);
        (self.levels, self.highest) = (vec![EMPTY; labels.clone().max().unwrap_or(0) + 1], 0);
        labels.for_each(|label| self.levels[label].count += 1);
    }

    /// Takes in that so many nodes have gone from `label` to the next in `of`.
    #[inline]
    pub fn count_raised(&mut self, label: u32, nodes: u32) {
        let label = label as usize;
        if label + 1 == self.levels.len() {
            self.levels.push(EMPTY);
        }
        self.levels[label].count -= nodes;
        self.levels[label + 1].count += nodes;
    }

    #[inline]
    pub fn cut_off(&mut self, node: usize) {
        self.levels[self.of[node] as usize].count -= 1;
        self.of[node] = CUT_OFF;
    }

    /// Whether no node has the label below this node's, which must not be 0.
    #[inline]
    pub fn is_above_gap(&self, node: usize) -> bool {
        self.levels[self.of[node] as usize - 1].count == 0
    }

    /// Passes over a root that is cut off.
    #[inline]
    pub fn enqueue(&mut self, root: usize) {
        let label = self.of[root] as usize;
        if let Some(level) = self.levels.get_mut(label) {
            self.earlier[root] = std::mem::replace(&mut level.latest, root as u32);
            self.highest = self.highest.max(label);
            self.lowest = if label == 0 { self.lowest } else { self.lowest.min(label) };
        }
    }

    /// Removes a root whose label is not 0: nearly always one with the highest.
    #[inline]
    pub fn next_root(&mut self) -> Option<usize> {
        self.turns = (self.turns + 1) % TURNS_PER_LOWEST;
        if self.turns == 0 && self.lowest < self.highest {
            match self.dequeue(self.lowest) {
                None => self.lowest += 1,
                root => return root,
            }
        }
        while self.highest > 0 {
            if let Some(root) = self.dequeue(self.highest) {
                return Some(root);
            }
            self.highest -= 1;
        }
        None
    }

    /// Raises the latest roots at 0, and says whether there were any. No other node of their trees
    /// is at 0. Raising them together spreads the excess breadth first, so that it gathers.
    pub fn start_wave(&mut self) -> bool {
        let has_roots = self.levels[0].latest != NONE;
        for _ in 0..ROOTS_PER_WAVE {
            let Some(root) = self.dequeue(0) else { break };
            self.of[root] = 1;
            self.count_raised(0, 1);
            self.enqueue(root);
        }
        has_roots
    }

    #[inline]
    fn dequeue(&mut self, label: usize) -> Option<usize> {
        let latest = &mut self.levels[label].latest;
        let root = *latest as usize;
        *latest = *self.earlier.get(root)?;
        Some(root)
    }
}
