//! Why a set takes as many chains as it does: each group's faces, and how often each occurs.

use std::io::{self, Write};

use petgraph::unionfind::UnionFind;
use petgraph::visit::{EdgeRef, IntoEdgeReferences, NodeIndexable};

use crate::domino::Domino;
use crate::graph::FaceGraph;

pub const PREAMBLE: &str = "\
A face is the number on half a domino, and its degree is how many halves show it.
Inside a chain equal faces touch in pairs, so a face of odd degree must be the end of a chain.
A group is all the dominoes that are linked through shared faces. A chain stays in one group.
Each chain has two ends, so a group needs a chain for every two odd faces, and at least one.";

#[derive(Clone, Copy)]
pub struct Face {
    /// The least face of its group.
    group: u32,
    pub number: u32,
    pub degree: u32,
}

/// The faces in use, group by group.
pub struct Proof(Vec<Face>);

fn odd_faces(group: &[Face]) -> usize {
    group.iter().filter(|face| face.degree % 2 == 1).count()
}

/// Each odd face ends a chain, and a chain has two ends.
fn chains_for(group: &[Face]) -> usize {
    (odd_faces(group) / 2).max(1)
}

pub fn heading(number: usize, group: &[Face]) -> String {
    format!("Group {number}: odd faces {}, chains needed {}", odd_faces(group), chains_for(group))
}

impl Proof {
    pub fn find(dominoes: &[Domino]) -> Self {
        let graph = &FaceGraph::new(dominoes);
        let mut groups = UnionFind::<u32>::new(graph.node_bound());
        let mut degrees = vec![0; graph.node_bound()];
        for edge in graph.edge_references() {
            groups.union(edge.source(), edge.target());
            degrees[edge.source() as usize] += 1;
            degrees[edge.target() as usize] += 1;
        }
        let mut least = vec![None; degrees.len()];
        let mut faces = Vec::new();
        for (node, degree) in (0..).zip(degrees).filter(|&(_, degree)| degree > 0) {
            let number = graph.face(node);
            let group = *least[groups.find_mut(node) as usize].get_or_insert(number);
            faces.push(Face { group, number, degree });
        }
        faces.sort_unstable_by_key(|face| (face.group, face.number));
        Self(faces)
    }

    pub fn groups(&self) -> impl Iterator<Item = &[Face]> {
        self.0.chunk_by(|face, next| face.group == next.group)
    }

    /// The faces of odd degree, in order.
    pub fn odd(&self) -> Vec<u32> {
        let mut odd = Vec::from_iter(
            self.0.iter().filter(|face| face.degree % 2 == 1).map(|face| face.number),
        );
        odd.sort_unstable();
        odd
    }

    pub fn chains(&self) -> usize {
        self.groups().map(chains_for).sum()
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{PREAMBLE}")?;
        for (number, group) in (1..).zip(self.groups()) {
            writeln!(out, "{}", heading(number, group))?;
            for Face { number, degree, .. } in group {
                let odd = if degree % 2 == 1 { ", odd" } else { "" };
                writeln!(out, "  face {number}: degree {degree}{odd}")?;
            }
        }
        writeln!(out, "Chains needed in all: {}.", self.chains())
    }
}
