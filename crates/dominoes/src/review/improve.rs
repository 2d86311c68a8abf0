//! One step of Hierholzer's method, taken from whatever chains are on the table.
//!
//! Each step lays more dominoes, or the same ones in fewer chains. When none is left to take, every
//! domino is laid, no two chains share an end and no ring touches another chain, so the chains are
//! the fewest.

use std::collections::{BTreeMap, VecDeque};

use solver_graph::euler::Step;
use solver_judge::Error;

use super::set::Set;
use crate::domino::Domino;
use crate::laid::{Chain, not_laid, turned_round};
use crate::longest::{Goal, Longest};
use crate::proof::Proof;

pub struct Change {
    pub chains: Vec<Chain>,
    pub words: String,
    /// The dominoes that it lays, moves or takes back.
    pub moved: Chain,
}

pub struct Position<'a> {
    set: Set<'a>,
    chains: &'a [Chain],
    unused: Chain,
    /// For each face, the unused dominoes that have it, laid with it on the left.
    onward: BTreeMap<u32, Chain>,
}

impl<'a> Position<'a> {
    pub fn new(set: Set<'a>, chains: &'a [Chain]) -> Self {
        let unused = not_laid(set.dominoes, chains);
        let mut onward = BTreeMap::<u32, Chain>::new();
        for &step in &unused {
            let [left, right] = set.faces(step);
            for face in [left].into_iter().chain((left != right).then_some(right)) {
                onward.entry(face).or_default().extend(set.laid_from(step.edge, face));
            }
        }
        Self { set, chains, unused, onward }
    }

    /// There is one unless the chains are as good as the `best`.
    pub fn improve(&self, best: &[Chain]) -> Result<Option<Change>, Error> {
        if let Some(goal) = self.set.goal
            && let Some(change) = self.go_on(goal, &best.concat())?
        {
            return Ok(Some(change));
        }
        let each = |step: fn(&Self, usize) -> Option<Change>| {
            (0..self.chains.len()).find_map(|index| step(self, index))
        };
        let steps = [Self::join, Self::extend, Self::splice_unused, Self::open_ring];
        match (steps.into_iter().find_map(each), self.set.goal) {
            (Some(change), _) => Ok(Some(change)),
            (None, None) => Ok(self.begin()),
            (None, Some(goal)) => self.take_back(goal),
        }
    }

    fn onward(&self, face: u32) -> &[Step<u32>] {
        self.onward.get(&face).map_or(&[], Vec::as_slice)
    }

    fn name(&self, index: usize) -> String {
        if self.chains.len() == 1 { "the chain".into() } else { format!("chain {}", index + 1) }
    }

    /// Puts these parts in place of a chain, if the rules allow the result.
    fn replace(
        &self,
        index: usize,
        parts: &[&[Step<u32>]],
        moved: &[Step<u32>],
        words: String,
    ) -> Option<Change> {
        let mut chains = self.chains.to_vec();
        chains[index] = parts.concat();
        self.set.allows(&chains[index]).then(|| Change { chains, words, moved: moved.into() })
    }

    /// Takes in another chain: at an end that they share, or anywhere if it is a ring.
    fn join(&self, index: usize) -> Option<Change> {
        let set = self.set;
        let chain = &self.chains[index];
        let joints = set.joints(chain);
        for (other, taken) in self.chains.iter().enumerate().filter(|&(other, _)| other != index) {
            let own = set.joints(taken);
            let is_ring = set.ends(taken)[0] == set.ends(taken)[1];
            let is_end =
                |place: usize, chain: &Chain| is_ring || place == 0 || place == chain.len();
            for (place, &face) in
                joints.iter().enumerate().filter(|&(place, _)| is_end(place, chain))
            {
                let Some(cut) = (0..own.len()).find(|&cut| own[cut] == face && is_end(cut, taken))
                else {
                    continue;
                };
                let name = self.name(index);
                let other_name = self.name(other);
                let (piece, words) = if is_ring {
                    let words =
                        format!("{other_name} is a ring, so splice it into {name} at a {face}");
                    ([&taken[cut..], &taken[..cut]].concat(), words)
                } else {
                    let must_turn = (place == 0) == (cut == 0);
                    let piece =
                        if must_turn { turned_round(set.dominoes, taken) } else { taken.clone() };
                    (piece, format!("join {name} and {other_name}, which both end in {face}"))
                };
                let mut change =
                    self.replace(index, &[&chain[..place], &piece, &chain[place..]], taken, words)?;
                change.chains.remove(other);
                return Some(change);
            }
        }
        None
    }

    fn added(&self, index: usize, side: &str, face: u32, piece: &[Step<u32>]) -> String {
        let piece = self.set.spelled(piece);
        format!("{} ends in {face} on the {side}, so add {piece} there", self.name(index))
    }

    fn extend(&self, index: usize) -> Option<Change> {
        let set = self.set;
        let chain = &self.chains[index];
        let words = |side, face, piece: &[Step<u32>]| self.added(index, side, face, piece);
        let [left, right] = set.ends(chain);
        let append =
            |&step| self.replace(index, &[chain, &[step]], &[step], words("right", right, &[step]));
        let prepend = |&step| {
            let piece = turned_round(set.dominoes, &[step]);
            self.replace(index, &[&piece, chain], &piece, words("left", left, &piece))
        };
        self.onward(right)
            .iter()
            .find_map(append)
            .or_else(|| self.onward(left).iter().find_map(prepend))
    }

    fn splice_unused(&self, index: usize) -> Option<Change> {
        let chain = &self.chains[index];
        let joints = self.set.joints(chain);
        for (place, &face) in
            joints.iter().enumerate().filter(|&(place, face)| !joints[..place].contains(face))
        {
            let splice = |&first: &Step<u32>| {
                let ring = self.ring(first)?;
                let noun = if ring.len() == 1 { "double" } else { "ring" };
                let name = self.name(index);
                let words = format!(
                    "splice the {noun} {} into {name} at its first {face}",
                    self.set.spelled(&ring)
                );
                self.replace(index, &[&chain[..place], &ring, &chain[place..]], &ring, words)
            };
            if let Some(change) = self.onward(face).iter().find_map(splice) {
                return Some(change);
            }
        }
        None
    }

    /// A shortest ring of unused dominoes that begins with this one, by breadth-first search.
    fn ring(&self, first: Step<u32>) -> Option<Chain> {
        let [home, next] = self.set.faces(first);
        let mut arrivals = BTreeMap::from([(next, first)]);
        let mut queue = VecDeque::from([next]);
        while !arrivals.contains_key(&home) {
            for &step in
                self.onward(queue.pop_front()?).iter().filter(|step| step.edge != first.edge)
            {
                let face = self.set.faces(step)[1];
                arrivals.entry(face).or_insert_with(|| {
                    queue.push_back(face);
                    step
                });
            }
        }
        let before =
            |&step: &Step<u32>| (step != first).then(|| arrivals[&self.set.faces(step)[0]]);
        let mut ring: Chain = std::iter::successors(Some(arrivals[&home]), before).collect();
        ring.reverse();
        Some(ring)
    }

    fn open_ring(&self, index: usize) -> Option<Change> {
        let chain = &self.chains[index];
        let name = self.name(index);
        let joints = self.set.joints(chain);
        if joints[0] != joints[chain.len()] {
            return None;
        }
        joints.iter().enumerate().find_map(|(place, &face)| {
            self.onward(face).iter().find_map(|&step| {
                let end = joints[0];
                let added = self.set.spelled(&[step]);
                let words = format!("{name} is stuck with {end} at both ends, so close it into a ring, open that at a {face} and add {added}");
                self.replace(index, &[&chain[place..], &chain[..place], &[step]], &[step], words)
            })
        })
    }

    /// Begins a chain, on a face that has to end one if there is such a face.
    fn begin(&self) -> Option<Change> {
        let unused: Vec<Domino> = self.unused.iter().map(|&step| self.set.faces(step)).collect();
        let (step, why) = match Proof::find(&unused).odd().first() {
            Some(&face) => (
                self.onward(face)[0],
                format!(", since {face} occurs an odd number of times and must end one"),
            ),
            None => (*self.unused.first()?, String::new()),
        };
        let which = if self.chains.is_empty() { "a" } else { "another" };
        let words = format!("begin {which} chain with {}{why}", self.set.spelled(&[step]));
        Some(Change { chains: [self.chains, &[vec![step]]].concat(), words, moved: vec![step] })
    }

    /// If a best chain begins as this one does, adds its next domino, and any that must cover it.
    fn go_on(&self, goal: Goal, best: &[Step<u32>]) -> Result<Option<Change>, Error> {
        let [chain] = self.chains else { return Ok(None) };
        let tail = self.best_tail(goal, chain, chain.len())?;
        if self.value(goal, chain) + self.value(goal, &tail) < self.value(goal, best) {
            return Ok(None);
        }
        Ok((1..=tail.len()).map(|length| &tail[..length]).find_map(|piece| {
            let end = self.set.ends(chain)[1];
            self.replace(0, &[chain, piece], piece, self.added(0, "right", end, piece))
        }))
    }

    fn value(&self, goal: Goal, steps: &[Step<u32>]) -> i64 {
        steps.iter().map(|&step| goal.value(self.set.faces(step))).sum()
    }

    /// The best way on from the chain's first `kept` dominoes, with all the others in hand.
    fn best_tail(&self, goal: Goal, chain: &[Step<u32>], kept: usize) -> Result<Chain, Error> {
        let hand = [&chain[kept..], &self.unused].concat();
        let faces = Vec::from_iter(hand.iter().map(|step| self.set.dominoes[step.edge as usize]));
        let start = if kept == 0 { goal.start } else { Some(self.set.ends(&chain[..kept])[1]) };
        let best = Longest::find(&faces, Goal { start, ..goal })?.chain;
        Ok(best
            .iter()
            .map(|step| Step::new(hand[step.edge as usize].edge, step.reversed))
            .collect())
    }

    /// Keeps as much of the chain's beginning as any better chain does, and goes on in the best way.
    fn take_back(&self, goal: Goal) -> Result<Option<Change>, Error> {
        let set = self.set;
        let chain = self.chains.first().map_or(&[][..], Vec::as_slice);
        // A better chain that keeps some dominoes also keeps fewer, so bisection finds the most.
        let mut open = 0..chain.len() + 1;
        let mut found = None;
        while !open.is_empty() {
            let kept = open.start.midpoint(open.end);
            let tail = self.best_tail(goal, chain, kept)?;
            if self.value(goal, &tail) > self.value(goal, &chain[kept..]) {
                (open.start, found) = (kept + 1, Some((kept, tail)));
            } else {
                open.end = kept;
            }
        }
        Ok(found.map(|(kept, tail)| {
            let taken = set.spelled(&chain[kept..]);
            let laid = set.spelled(&tail);
            let words = match kept {
                _ if chain.is_empty() => format!("lay {laid}"),
                _ if taken.is_empty() => format!("add {laid} on the right"),
                0 => format!("no better chain begins as yours does, so start again with {laid}"),
                _ => {
                    format!("this chain is a dead end, so take back {taken} and lay {laid} instead")
                }
            };
            let moved = [&chain[kept..], &tail].concat();
            Change { chains: vec![[&chain[..kept], &tail].concat()], words, moved }
        }))
    }
}
