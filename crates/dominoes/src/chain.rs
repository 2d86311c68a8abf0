//! Finds the chain as an Euler trail, checks it, and writes it out.

use std::fmt;
use std::io::{self, Write};

use solver_graph::euler::{
    EulerError, euler_trail, fewest_trails, verify_fewest_trails, verify_refusal,
};
use solver_judge::{Error, ensure_memory};

use crate::domino::{Domino, FEWEST_BYTES, PROOF_BYTES};
use crate::graph::FaceGraph;
use crate::laid::{Chain, unturn_doubles, write_as_laid};
use crate::lines;
use crate::longest::Longest;
use crate::proof::Proof;
use crate::verify::{replay, verify_numbering};

/// A cause names no more faces than this.
const MOST_LISTED: usize = 100;

pub enum Outcome {
    Chain(Chain),
    /// Why no chain uses every domino.
    Refused(Obstacle),
    /// Every such cause, with the fewest chains that do.
    Split(Vec<Obstacle>, Vec<Chain>),
    Longest(Longest),
}

pub enum Obstacle {
    OddFaces(Vec<u32>),
    /// One face from each group.
    Groups(Vec<u32>),
}

impl Outcome {
    pub fn find(dominoes: &[Domino], wants_fewest: bool, threads: usize) -> Result<Self, Error> {
        let graph = FaceGraph::new(dominoes);
        let refusal = match euler_trail(&graph, None) {
            Ok(mut chain) => {
                unturn_doubles(dominoes, std::slice::from_mut(&mut chain));
                return replay(dominoes, &chain, threads).map(|()| Self::Chain(chain));
            }
            Err(refusal) => refusal,
        };
        verify_numbering(dominoes, &graph)?;
        verify_refusal(&graph, &refusal).map_err(Error::fault)?;
        let faces = |nodes: Vec<u32>| nodes.into_iter().map(|node| graph.face(node)).collect();
        let obstacle = match refusal {
            EulerError::Unbalanced { nodes } => Obstacle::OddFaces(faces(nodes)),
            EulerError::Disconnected { nodes } => Obstacle::Groups(faces(nodes)),
            other => return Err(Error::fault(other)),
        };
        if !wants_fewest {
            return Ok(Self::Refused(obstacle));
        }
        ensure_memory(dominoes.len() as u64 * FEWEST_BYTES)?;
        let other = obstacle.other(dominoes)?;
        let mut chains = fewest_trails(&graph).map_err(Error::fault)?;
        verify_fewest_trails(&graph, &chains).map_err(Error::fault)?;
        unturn_doubles(dominoes, &mut chains);
        Ok(Self::Split([obstacle].into_iter().chain(other).collect(), chains))
    }

    pub fn obstacle(&self) -> Option<&Obstacle> {
        self.obstacles().first()
    }

    pub fn obstacles(&self) -> &[Obstacle] {
        match self {
            Self::Chain(_) | Self::Longest(_) => &[],
            Self::Refused(obstacle) => std::slice::from_ref(obstacle),
            Self::Split(obstacles, _) => obstacles,
        }
    }

    pub fn chains(&self) -> &[Chain] {
        match self {
            Self::Chain(chain) | Self::Longest(Longest { chain, .. }) => {
                std::slice::from_ref(chain)
            }
            Self::Refused(_) => &[],
            Self::Split(_, chains) => chains,
        }
    }

    pub fn write_answer(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Chain(chain) => lines::write(chain, out),
            Self::Longest(longest) => longest.write_answer(out),
            Self::Refused(_) | Self::Split(..) => writeln!(out, "No solution"),
        }
    }

    pub fn explain(&self, dominoes: &[Domino], out: &mut dyn Write) -> io::Result<()> {
        if let Self::Longest(longest) = self {
            return longest.explain(dominoes, out);
        }
        for obstacle in self.obstacles() {
            writeln!(out, "{obstacle}")?;
        }
        self.chains().iter().try_for_each(|chain| write_as_laid(dominoes, chain, out))
    }
}

impl Obstacle {
    /// The cause of the other kind, if the set has both.
    pub fn other(&self, dominoes: &[Domino]) -> Result<Option<Self>, Error> {
        ensure_memory(dominoes.len() as u64 * PROOF_BYTES)?;
        let proof = Proof::find(dominoes);
        Ok(match self {
            Self::OddFaces(_) => {
                let least: Vec<u32> = proof.groups().map(|group| group[0].number).collect();
                (least.len() > 1).then_some(Self::Groups(least))
            }
            Self::Groups(_) => Some(proof.odd()).filter(|odd| odd.len() > 2).map(Self::OddFaces),
        })
    }
}

/// A precision is the most faces to list.
impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::OddFaces(faces) | Self::Groups(faces)) = self;
        match self {
            Self::OddFaces(_) => {
                write!(out, "{} faces occur an odd number of times:", faces.len())?
            }
            Self::Groups(_) => {
                write!(out, "{} groups never meet, those with the faces:", faces.len())?
            }
        }
        let shown = out.precision().unwrap_or(MOST_LISTED);
        faces.iter().take(shown).try_for_each(|face| write!(out, " {face}"))?;
        out.write_str(if faces.len() > shown { " …" } else { "" })
    }
}
