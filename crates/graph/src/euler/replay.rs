//! Walks trails through a graph for the verifiers, and strikes off each edge.

use petgraph::visit::{EdgeIndexable, EdgeRef, NodeIndexable};

use super::types::{Step, TrailGraph};
use crate::lookup::Lookup;
use crate::proof::{ProofError, require};

/// The indices of an edge's source and target.
pub fn ends<G: TrailGraph>(graph: G, edge: G::EdgeRef) -> [u32; 2] {
    [edge.source(), edge.target()].map(|node| NodeIndexable::to_index(&graph, node) as u32)
}

pub struct Replay<G> {
    graph: G,
    /// The ends of each edge that is not yet used.
    unused: Vec<Option<[u32; 2]>>,
    /// How often each edge was walked. It is kept only if edges may repeat, and none is then struck
    /// off.
    uses: Vec<usize>,
    /// The edges at node `v` are `incident[first[v]..first[v + 1]]`.
    first: Vec<u32>,
    incident: Vec<u32>,
    lookup: Lookup,
}

impl<G: TrailGraph> Replay<G> {
    pub fn new(graph: G) -> Self {
        let mut unused = vec![None; graph.edge_bound()];
        let mut first = vec![0; graph.node_bound() + 1];
        for edge in graph.edge_references() {
            unused[EdgeIndexable::to_index(&graph, edge.id())] = Some(ends(graph, edge));
            ends(graph, edge).into_iter().for_each(|node| first[node as usize] += 1);
        }
        (1..first.len()).for_each(|node| first[node] += first[node - 1]);
        let mut incident = vec![0; first[graph.node_bound()] as usize];
        for (edge, ends) in (0..).zip(&unused) {
            for &node in ends.iter().flatten() {
                first[node as usize] -= 1;
                incident[first[node as usize] as usize] = edge;
            }
        }
        Self {
            graph,
            lookup: Lookup::among::<G>(unused.len()),
            unused,
            uses: Vec::new(),
            first,
            incident,
        }
    }

    pub fn with_repeats(graph: G) -> Self {
        Self { uses: vec![0; graph.edge_bound()], ..Self::new(graph) }
    }

    pub fn uses(&self) -> &[usize] {
        &self.uses
    }

    fn take(&mut self, edge: usize) -> Option<[u32; 2]> {
        let ends = self.unused.get_mut(edge)?;
        let Some(uses) = self.uses.get_mut(edge) else { return ends.take() };
        *uses += 1;
        *ends
    }

    /// Gives the trail's first and last node, if it has any.
    pub fn walk(&mut self, trail: &[Step<G::EdgeId>]) -> Result<Option<[u32; 2]>, ProofError> {
        let mut span: Option<[u32; 2]> = None;
        for (position, &Step { edge, reversed }) in trail.iter().enumerate() {
            let found = self.index_of(edge, span.map(|[_, last]| last as usize));
            let taken = found.and_then(|edge| Some((edge, self.take(edge)?)));
            let Some((edge, ends)) = taken else {
                let twice = if self.uses.is_empty() { "is used twice, or " } else { "" };
                let reason = format!("the edge of step {position} {twice}is not in the graph");
                return Err(ProofError::new(reason));
            };
            require!(!(self.graph.is_directed() && reversed), "edge {edge} is walked backwards");
            let (from, to) = (ends[usize::from(reversed)], ends[usize::from(!reversed)]);
            let [first, last] = span.unwrap_or([from; 2]);
            require!(last == from, "edge {edge} does not start where the one before it ends");
            span = Some([first, to]);
        }
        Ok(span)
    }

    /// Looks first among the edges at the node where the trail stands.
    fn index_of(&mut self, edge: G::EdgeId, node: Option<usize>) -> Option<usize> {
        let near =
            node.map_or(0..0, |node| self.first[node] as usize..self.first[node + 1] as usize);
        let indices = self.incident[near].iter().chain(&self.incident).map(|&edge| edge as usize);
        let candidates = indices.map(|index| EdgeIndexable::from_index(&self.graph, index));
        self.lookup.may_ask(edge, candidates).then(|| EdgeIndexable::to_index(&self.graph, edge))
    }

    pub fn finish(self) -> Result<(), ProofError> {
        match self.unused.iter().position(Option::is_some) {
            Some(edge) => Err(ProofError::new(format_args!("edge {edge} is not used"))),
            None => Ok(()),
        }
    }
}
