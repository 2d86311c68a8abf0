//! Chains that are built one domino at a time. Dominoes and chains count from 0.

use solver_graph::euler::Step;
use solver_judge::{Error, Scanner};

pub use crate::picture::pip_places;

use crate::Input;
use crate::chain::Outcome;
use crate::domino::Domino;
use crate::laid::{Chain, turned_round};
use crate::proof::{PREAMBLE, Proof, heading};
use crate::review::set::{Set, spelled};
use crate::review::{self, improved, is_as_good};

/// A set of dominoes, its fewest chains, and an attempt.
pub struct Game {
    dominoes: Vec<Domino>,
    /// None of them is empty.
    chains: Vec<Chain>,
    best: Outcome,
    proof: Proof,
}

/// A node of the multigraph.
pub struct Face {
    /// Its pips.
    pub number: u32,
    /// How many halves show it.
    pub degree: u32,
    /// Its connected component, from 1.
    pub group: usize,
}

/// One end of a chain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct End {
    /// Which chain.
    pub chain: usize,
    /// 0 is its left, and 1 its right.
    pub side: usize,
}

/// One step of Hierholzer's method.
pub struct Hint {
    /// What to do, as the rest of a sentence.
    pub idea: String,
    /// The dominoes that it lays or moves.
    pub moved: Vec<usize>,
}

impl Game {
    /// With nothing laid.
    ///
    /// # Errors
    ///
    /// The set has more dominoes, or more different faces, than these.
    pub fn new(
        Input(dominoes): Input,
        most_dominoes: usize,
        most_faces: usize,
    ) -> Result<Self, Error> {
        let proof = Proof::find(&dominoes);
        let faces = proof.groups().flatten().count();
        if dominoes.len() > most_dominoes || faces > most_faces {
            return Err(Error::Usage(format!(
                "a game takes up to {most_dominoes} dominoes with {most_faces} different faces, and this set has {} with {faces}",
                dominoes.len()
            )));
        }
        Ok(Self { best: Outcome::find(&dominoes, true, 1)?, dominoes, chains: Vec::new(), proof })
    }

    fn set(&self) -> Set<'_> {
        Set { dominoes: &self.dominoes, goal: None }
    }

    /// The faces of each, as given.
    pub fn dominoes(&self) -> &[[u32; 2]] {
        &self.dominoes
    }

    /// Those in use, group by group.
    pub fn faces(&self) -> Vec<Face> {
        let groups = (1..).zip(self.proof.groups());
        let faces = groups.flat_map(|(group, faces)| {
            faces.iter().map(move |face| Face { number: face.number, degree: face.degree, group })
        });
        faces.collect()
    }

    /// Each chain's dominoes, with their faces as they lie.
    pub fn chains(&self) -> Vec<Vec<(usize, [u32; 2])>> {
        let laid = |&step: &Step<u32>| (step.edge as usize, self.set().faces(step));
        self.chains.iter().map(|chain| chain.iter().map(laid).collect()).collect()
    }

    /// The face at an end, if there is such a chain.
    pub fn face_at(&self, End { chain, side }: End) -> Option<u32> {
        self.set().ends(self.chains.get(chain)?).get(side).copied()
    }

    /// That of the attempt and the best, such as `3 of 5 dominoes, in 1 chain`.
    pub fn scores(&self) -> [String; 2] {
        [&self.chains, self.best.chains()].map(|chains| self.set().score(chains))
    }

    /// Whether every domino is laid, in the fewest chains.
    pub fn is_best(&self) -> bool {
        is_as_good(self.set(), &self.chains, &self.best)
    }

    /// A chain on each line, as `review` reads them.
    pub fn attempt(&self) -> String {
        Vec::from_iter(self.chains.iter().map(|chain| self.set().spelled(chain))).join("\n")
    }

    /// Takes up an attempt with a chain on each line.
    ///
    /// # Errors
    ///
    /// It cannot be read, or is illegal.
    pub fn resume(&mut self, attempt: &str) -> Result<(), Error> {
        self.chains = Scanner::over(attempt, |text| review::chain_on_each_line(self.set(), text))?;
        Ok(())
    }

    /// Adds a domino of the set at an end, turned as it must be, or begins a chain with it.
    ///
    /// # Errors
    ///
    /// It is laid already, or does not fit.
    pub fn lay(&mut self, domino: usize, end: Option<End>) -> Result<(), Error> {
        let name = spelled(self.dominoes[domino]);
        if self.place_of(domino).is_some() {
            return Err(Error::Usage(format!("{name} is laid already")));
        }
        let Some((end, face)) = end.and_then(|end| Some((end, self.face_at(end)?))) else {
            self.chains.push(vec![Step::new(domino as u32, false)]);
            return Ok(());
        };
        let step = self.set().laid_from(domino as u32, face);
        let step = step
            .ok_or_else(|| Error::Usage(format!("{name} does not fit the {face} at that end")))?;
        self.attach(end, vec![step]);
        Ok(())
    }

    /// The piece begins with the face at that end.
    fn attach(&mut self, End { chain, side }: End, piece: Chain) {
        let chain = &mut self.chains[chain];
        if side == 0 {
            chain.splice(..0, turned_round(&self.dominoes, &piece));
        } else {
            chain.extend(piece);
        }
    }

    /// Joins two chains at these ends if they show the same face, and says whether it did.
    pub fn join(&mut self, kept: End, taken: End) -> bool {
        let fits = kept.chain != taken.chain
            && self.face_at(kept).is_some()
            && self.face_at(kept) == self.face_at(taken);
        if fits {
            let piece = self.chains[taken.chain].clone();
            self.attach(
                kept,
                if taken.side == 0 { piece } else { turned_round(&self.dominoes, &piece) },
            );
            self.chains.remove(taken.chain);
        }
        fits
    }

    /// Its chain and its place in that, if it is laid.
    pub fn place_of(&self, domino: usize) -> Option<[usize; 2]> {
        let place = |chain: &Chain| chain.iter().position(|step| step.edge as usize == domino);
        self.chains.iter().enumerate().find_map(|(number, chain)| Some([number, place(chain)?]))
    }

    /// Takes a domino back, which may part its chain in two.
    pub fn lift(&mut self, domino: usize) {
        if let Some([chain, place]) = self.place_of(domino) {
            let rest = self.chains[chain].split_off(place).split_off(1);
            self.chains.insert(chain + 1, rest);
            self.chains.retain(|chain| !chain.is_empty());
        }
    }

    /// There is none for a best attempt.
    ///
    /// # Errors
    ///
    /// Only a fault in the solver.
    pub fn hint(&self) -> Result<Option<Hint>, Error> {
        let change = (!self.is_best()).then(|| improved(self.set(), &self.chains, &self.best));
        Ok(change.transpose()?.map(|change| Hint {
            idea: change.words,
            moved: change.moved.iter().map(|step| step.edge as usize).collect(),
        }))
    }

    /// Follows the hint, with its errors.
    pub fn step(&mut self) -> Result<(), Error> {
        if !self.is_best() {
            self.chains = improved(self.set(), &self.chains, &self.best)?.chains;
        }
        Ok(())
    }

    /// The argument in paragraphs, as `--proof` gives it but for the list of degrees.
    pub fn proof(&self) -> [String; 2] {
        let groups =
            (1..).zip(self.proof.groups()).map(|(number, group)| heading(number, group) + ". ");
        let total = format!("Chains needed in all: {}.", self.proof.chains());
        [PREAMBLE.replace('\n', " "), groups.chain([total]).collect()]
    }
}
