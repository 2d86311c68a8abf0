//! A hand as a small multigraph, with sets of faces as bits.

use super::goal::{FACES, Goal};
use crate::domino::Domino;

/// For each face, a set of other faces.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pairs([u32; FACES]);

pub fn each(mut faces: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let face = (faces != 0).then(|| faces.trailing_zeros() as usize)?;
        faces &= faces - 1;
        Some(face)
    })
}

impl Pairs {
    pub fn of(&self, face: usize) -> u32 {
        self.0[face]
    }

    pub fn has(&self, a: usize, b: usize) -> bool {
        self.0[a] >> b & 1 == 1
    }

    pub fn toggle(&mut self, a: usize, b: usize) {
        self.0[a] ^= 1 << b;
        self.0[b] ^= 1 << a;
    }

    /// The connected groups among these faces.
    pub fn groups(self, mut faces: u32) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let mut group = 0;
            let mut fresh = 1 << each(faces).next()?;
            while fresh != 0 {
                group |= fresh;
                fresh = each(fresh).fold(0, |next, face| next | self.0[face]) & faces & !group;
            }
            faces &= !group;
            Some(group)
        })
    }
}

#[derive(Clone)]
pub struct Hand {
    pub start: Option<usize>,
    /// A domino that is set aside to end the chain, as it will lie.
    pub last: Option<[usize; 2]>,
    /// How many dominoes show each two faces, and the value of one.
    pub counts: [[i64; FACES]; FACES],
    pub values: [[i64; FACES]; FACES],
    /// The pairs of different faces that some domino shows.
    pub pairs: Pairs,
}

impl Hand {
    pub fn new(dominoes: &[Domino], goal: Goal) -> Self {
        let mut counts = [[0; FACES]; FACES];
        let mut pairs = Pairs::default();
        for [a, b] in dominoes.iter().map(|domino| domino.map(|face| face as usize)) {
            if counts[a][b] == 0 && a != b {
                pairs.toggle(a, b);
            }
            counts[a][b] += 1;
            counts[b][a] = counts[a][b];
        }
        let row = |a| std::array::from_fn(|b| goal.value([a as u32, b as u32]));
        let start = goal.start.map(|face| face as usize);
        Self { start, last: None, counts, values: std::array::from_fn(row), pairs }
    }

    /// A hand for each way to end on a domino that is not a double.
    pub fn covered_endings(&self) -> Vec<Self> {
        let mut hands = Vec::new();
        for a in 0..FACES {
            for b in each(self.pairs.of(a)) {
                let mut hand = Self { last: Some([a, b]), ..self.clone() };
                hand.counts[a][b] -= 1;
                hand.counts[b][a] -= 1;
                if hand.counts[a][b] == 0 {
                    hand.pairs.toggle(a, b);
                }
                hands.push(hand);
            }
        }
        hands
    }

    /// The faces that the chain must begin with and, before any last domino, end with.
    pub fn ends(&self) -> [Option<usize>; 2] {
        [self.start, self.last.map(|[face, _]| face)]
    }
}
