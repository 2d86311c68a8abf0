//! Finds the chain as an Euler trail, checks it, and writes it out.

use std::fmt;
use std::io::{self, Write};

use solver_graph::euler::{
    EulerError, Step, euler_trail, fewest_trails, verify_euler_trail, verify_fewest_trails,
    verify_refusal,
};
use solver_judge::Error;

use crate::Domino;
use crate::graph::FaceGraph;

pub struct Chains {
    /// Why one chain cannot use every domino, if it cannot.
    pub obstacle: Option<Obstacle>,
    /// The one chain; or else the fewest, if those were asked for.
    pub chains: Vec<Vec<Step<u32>>>,
}

pub enum Obstacle {
    OddFaces(Vec<u32>),
    /// One face from each group.
    Groups(Vec<u32>),
}

/// A domino's faces from left to right, as it lies in the chain.
pub fn as_laid(dominoes: &[Domino], index: u32, turned: bool) -> Domino {
    let [left, right] = dominoes[index as usize];
    if turned { [right, left] } else { [left, right] }
}

impl Chains {
    pub fn find(dominoes: &[Domino], wants_fewest: bool) -> Result<Self, Error> {
        let graph = FaceGraph::new(dominoes);
        let refusal = match euler_trail(&graph, None) {
            Ok(chain) => {
                verify_euler_trail(&graph, None, &chain).map_err(Error::fault)?;
                return Ok(Self { obstacle: None, chains: vec![chain] });
            }
            Err(refusal) => refusal,
        };
        verify_refusal(&graph, &refusal).map_err(Error::fault)?;
        let faces = |nodes: Vec<u32>| nodes.into_iter().map(|node| graph.face(node)).collect();
        let obstacle = match refusal {
            EulerError::Unbalanced { nodes } => Obstacle::OddFaces(faces(nodes)),
            EulerError::Disconnected { nodes } => Obstacle::Groups(faces(nodes)),
            other => return Err(Error::fault(other)),
        };
        let mut chains = Vec::new();
        if wants_fewest {
            chains = fewest_trails(&graph).map_err(Error::fault)?;
            verify_fewest_trails(&graph, &chains).map_err(Error::fault)?;
        }
        Ok(Self { obstacle: Some(obstacle), chains })
    }

    pub fn write_answer(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.obstacle.is_some() {
            return writeln!(out, "No solution");
        }
        let (mut digits, mut text) = (itoa::Buffer::new(), Vec::new());
        self.chains[0].chunks(1 << 13).try_for_each(|steps| {
            text.clear();
            for step in steps {
                text.extend_from_slice(digits.format(step.edge + 1).as_bytes());
                text.extend_from_slice(&[b' ', b"+-"[usize::from(step.reversed)], b'\n']);
            }
            out.write_all(&text)
        })
    }

    pub fn explain(&self, dominoes: &[Domino], out: &mut dyn Write) -> io::Result<()> {
        if let Some(obstacle) = &self.obstacle {
            writeln!(out, "{obstacle}")?;
        }
        for chain in &self.chains {
            for step in chain {
                let [left, right] = as_laid(dominoes, step.edge, step.reversed);
                write!(out, "[{left}|{right}]")?;
            }
            writeln!(out)?;
        }
        Ok(())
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
        let shown = out.precision().unwrap_or(usize::MAX);
        faces.iter().take(shown).try_for_each(|face| write!(out, " {face}"))?;
        out.write_str(if faces.len() > shown { " …" } else { "" })
    }
}
