//! One step of dynamic programming over a broken profile.
//!
//! Cells are filled a line at a time. A *profile* has a bit for each of the next `width` cells,
//! lowest first, which is set if an earlier domino covers that cell. A *layer* holds the number of
//! ways to reach each profile. It lists only those that can be reached, and keeps them in order, so
//! the profiles that merge in a step are neighbours and nothing is searched for.

use solver_judge::Error;
use solver_judge::random::Random;

use super::digits::{BASE, add, is_less, random_below};

/// What fills a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    /// The second end of an earlier domino.
    Covered,
    /// A half, or nothing on a blocked cell.
    Single,
    /// A domino that also covers the next cell of the line.
    InLine,
    /// A domino that also covers a cell of the next line.
    ToNextLine,
}

const PIECES: [Piece; 4] = [Piece::Covered, Piece::Single, Piece::InLine, Piece::ToNextLine];

/// Whether a cell allows each [`Piece`].
pub type Allowed = [bool; 4];

pub struct Layer {
    width: usize,
    profiles: Vec<u32>,
    /// Each profile's count, in `digits` digits.
    counts: Vec<u64>,
    digits: usize,
    /// Whether a sum of three counts might need another digit.
    is_nearly_full: bool,
}

impl Layer {
    pub fn first(width: usize) -> Self {
        Self { width, profiles: vec![0], counts: vec![1], digits: 1, is_nearly_full: false }
    }

    pub fn size(&self) -> usize {
        self.profiles.len()
    }

    pub fn count(&self, profile: u32) -> Option<&[u64]> {
        self.profiles.binary_search(&profile).ok().map(|index| self.count_at(index))
    }

    #[inline]
    fn count_at(&self, index: usize) -> &[u64] {
        &self.counts[index * self.digits..][..self.digits]
    }

    /// The profile that follows if `piece` fills the next cell.
    #[inline]
    fn after(&self, profile: u32, piece: Piece, allowed: Allowed) -> Option<u32> {
        let (fits, covers) = match piece {
            Piece::Covered => (profile & 1 == 1, 0),
            Piece::Single => (profile & 1 == 0, 0),
            Piece::InLine => (profile & 3 == 0, 1),
            Piece::ToNextLine => (profile & 1 == 0, 1 << (self.width - 1)),
        };
        (fits && allowed[piece as usize]).then_some(profile >> 1 | covers)
    }

    /// The layer after one more cell.
    pub fn step(&self, allowed: Allowed) -> Result<Self, Error> {
        let digits = self.digits + usize::from(self.is_nearly_full);
        let (mut profiles, mut counts) = (Vec::new(), Vec::new());
        let most = (3 * self.profiles.len()).min(1 << self.width);
        let reserved =
            profiles.try_reserve_exact(most).and(counts.try_reserve_exact(most * digits));
        reserved.map_err(|_| Error::memory((most * (4 + 8 * digits)) as u64))?;
        let mut next = Self { profiles, counts, digits, is_nearly_full: false, ..*self };
        // In this order, no profile is reached after a greater one, except by the line's own
        // domino, which therefore waits for the profile that follows it.
        let mut waiting = None;
        for (index, &profile) in self.profiles.iter().enumerate() {
            if let Some((reached, from)) = waiting.take_if(|(reached, _)| *reached <= profile >> 1)
            {
                next.include(reached, self.count_at(from));
            }
            let piece = if profile & 1 == 1 { Piece::Covered } else { Piece::Single };
            if let Some(reached) = self.after(profile, piece, allowed) {
                next.include(reached, self.count_at(index));
            }
            if let Some(reached) = self.after(profile, Piece::InLine, allowed) {
                waiting = Some((reached, index));
            }
        }
        if let Some((reached, from)) = waiting {
            next.include(reached, self.count_at(from));
        }
        for (index, &profile) in self.profiles.iter().enumerate() {
            if let Some(reached) = self.after(profile, Piece::ToNextLine, allowed) {
                next.include(reached, self.count_at(index));
            }
        }
        Ok(next)
    }

    /// Adds more ways to reach a profile, which is no less than any so far.
    #[inline]
    fn include(&mut self, profile: u32, ways: &[u64]) {
        if self.profiles.last() == Some(&profile) {
            let start = self.counts.len() - self.digits;
            add(&mut self.counts[start..], ways);
        } else {
            self.profiles.push(profile);
            self.counts.extend_from_slice(ways);
            if ways.len() < self.digits {
                self.counts.push(0);
            }
        }
        self.is_nearly_full |= self.counts[self.counts.len() - 1] >= BASE / 4;
    }

    /// Gives back the memory that a step reserved and did not use.
    pub fn shrunk(mut self) -> Self {
        self.profiles.shrink_to_fit();
        self.counts.shrink_to_fit();
        self
    }

    /// Undoes the step from this layer to `next`. Of the profiles and pieces that lead to `reached`,
    /// it picks one in proportion to its count.
    pub fn step_back(
        &self,
        allowed: Allowed,
        next: &Self,
        reached: u32,
        random: &mut Random,
    ) -> Option<(u32, Piece)> {
        let drawn = random_below(next.count(reached)?, random);
        let mut passed = vec![0; next.digits];
        let least = (reached & !(1 << (self.width - 1))) << 1 & !3;
        for profile in least..least + 4 {
            let Some(ways) = self.count(profile) else { continue };
            for piece in PIECES {
                if self.after(profile, piece, allowed) == Some(reached) {
                    add(&mut passed, ways);
                    if is_less(&drawn, &passed) {
                        return Some((profile, piece));
                    }
                }
            }
        }
        None
    }
}
