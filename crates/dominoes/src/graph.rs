//! The dominoes as a petgraph multigraph: a node for each face and an edge for each domino.
//!
//! This is a view through petgraph's traits, because a `Graph` would copy each domino into up to
//! 32 more bytes.

use std::borrow::Cow;
use std::iter::Enumerate;

use petgraph::Undirected;
use petgraph::visit::{
    Data, EdgeIndexable, EdgeRef, GraphBase, GraphProp, IntoEdgeReferences, NodeIndexable,
};

use crate::domino::Domino;

/// Faces serve as nodes if they are at most this far past the number of dominoes. Renumbering them
/// takes 1.6 times as long.
const UNUSED_NODES: usize = 1000;

pub struct FaceGraph<'a> {
    /// Each domino's two nodes.
    ends: Cow<'a, [Domino]>,
    /// Each node's face, in order. Empty if the faces are small enough to be the nodes themselves.
    faces: Vec<u32>,
    nodes: usize,
}

impl<'a> FaceGraph<'a> {
    pub fn new(dominoes: &'a [Domino]) -> Self {
        let largest = dominoes.as_flattened().iter().copied().max().unwrap_or(0) as usize;
        if largest <= dominoes.len() + UNUSED_NODES {
            return Self { ends: dominoes.into(), faces: Vec::new(), nodes: largest + 1 };
        }
        let mut faces = dominoes.as_flattened().to_vec();
        faces.sort_unstable();
        faces.dedup();
        faces.shrink_to_fit();
        // A table on the top bits leaves the binary search a few faces in one cache line.
        let shift = (4 * (largest as u64 + 1) / faces.len() as u64).ilog2().min(31);
        let mut starts = vec![0u32; (largest >> shift) + 2];
        faces.iter().for_each(|face| starts[(face >> shift) as usize + 1] += 1);
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        let node = |face: u32| {
            let [start, end] = [0, 1].map(|side| starts[(face >> shift) as usize + side]);
            start
                + faces[start as usize..end as usize].partition_point(|&other| other < face) as u32
        };
        Self {
            ends: dominoes.iter().map(|domino| domino.map(node)).collect(),
            nodes: faces.len(),
            faces,
        }
    }

    pub fn face(&self, node: u32) -> u32 {
        self.faces.get(node as usize).copied().unwrap_or(node)
    }
}

#[derive(Clone, Copy)]
pub struct Edge(u32, Domino);

impl EdgeRef for Edge {
    type NodeId = u32;
    type EdgeId = u32;
    type Weight = ();

    fn source(&self) -> u32 {
        self.1[0]
    }
    fn target(&self) -> u32 {
        self.1[1]
    }
    fn weight(&self) -> &() {
        &()
    }
    fn id(&self) -> u32 {
        self.0
    }
}

pub struct Edges<'a>(Enumerate<std::slice::Iter<'a, Domino>>);

impl Iterator for Edges<'_> {
    type Item = Edge;

    #[inline]
    fn next(&mut self) -> Option<Edge> {
        self.0.next().map(|(index, &ends)| Edge(index as u32, ends))
    }
}

impl<'a> IntoEdgeReferences for &'a FaceGraph<'_> {
    type EdgeRef = Edge;
    type EdgeReferences = Edges<'a>;

    fn edge_references(self) -> Edges<'a> {
        Edges(self.ends.iter().enumerate())
    }
}

impl GraphBase for FaceGraph<'_> {
    type NodeId = u32;
    type EdgeId = u32;
}

impl Data for FaceGraph<'_> {
    type NodeWeight = ();
    type EdgeWeight = ();
}

impl GraphProp for FaceGraph<'_> {
    type EdgeType = Undirected;
}

impl NodeIndexable for FaceGraph<'_> {
    fn node_bound(&self) -> usize {
        self.nodes
    }
    fn to_index(&self, node: u32) -> usize {
        node as usize
    }
    fn from_index(&self, index: usize) -> u32 {
        index as u32
    }
}

impl EdgeIndexable for FaceGraph<'_> {
    fn edge_bound(&self) -> usize {
        self.ends.len()
    }
    fn to_index(&self, edge: u32) -> usize {
        edge as usize
    }
    fn from_index(&self, index: usize) -> u32 {
        index as u32
    }
}
