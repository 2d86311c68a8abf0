//! What the page needs of each problem.

use solver_judge::Error;

use crate::action::{Edit, Part};
use crate::view::{Overlay, Scene};

/// One input, with an attempt at it.
pub trait Puzzle {
    /// In the contest's form, as it is or after an edit.
    fn input(&self, edit: Option<Edit>) -> String;

    fn attempt(&self) -> String;

    fn resume(&mut self, attempt: &str) -> Result<(), Error>;

    /// The error says why a move is illegal.
    fn tap(&mut self, part: Part) -> Result<(), Error>;

    /// Follows the hint, and returns its sentence.
    fn step(&mut self) -> Result<Option<String>, Error>;

    /// Takes up a random best attempt.
    fn shuffle(&mut self, _seed: u64) -> Result<(), Error> {
        Ok(())
    }

    fn scene(&self, overlay: Overlay) -> Result<Scene, Error>;
}

/// A puzzle for each case of an input.
pub type Cases = Result<Vec<Box<dyn Puzzle>>, Error>;

/// With a capital letter and a full stop.
pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
