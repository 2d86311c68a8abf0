//! Shrinks a maximum flow problem by removing its leaves, as Karp and Sipser do for a matching. That
//! takes away dead-end streets, and all of a timeline or a radial network, with no adjacency lists.
//!
//! A leaf has only one edge over which to shed its excess or fill its deficit. So it hands its
//! parent as much of either as that edge holds. Once the rest is solved, each leaf takes back what
//! its parent could not use.

use std::mem::take;

use crate::number::Number;

/// A maximum flow between the nodes that are not terminals.
pub struct InnerFlow<N> {
    /// An edge that is not solved yet has its negated capacity here.
    pub flows: Vec<i64>,
    /// What is left of each excess and deficit, which is never more than there was.
    pub excess: Vec<N>,
    /// The nodes that an excess can reach.
    pub reached: Vec<bool>,
}

/// Of a node's edges only the number and the exclusive or are kept, which name a leaf's one edge.
#[derive(Clone, Copy, Default)]
struct Edges {
    degree: u32,
    neighbour: u32,
    /// Twice the edge's index, and one more at its target.
    end: u32,
}

/// `N::MAX` must be more than all the excess, and than all the deficit.
pub struct Leaves<N> {
    nodes: Vec<Edges>,
    two_way: bool,
    /// In the order of their removal, each with the excess that it had then.
    removed: Vec<(u32, N)>,
}

impl<N: Number> Leaves<N> {
    pub fn new(nodes: usize, two_way: bool) -> Self {
        Self { nodes: vec![Edges::default(); nodes], two_way, removed: Vec::with_capacity(nodes) }
    }

    /// It must not be a loop.
    #[inline]
    pub fn add_edge(&mut self, edge: usize, [from, to]: [usize; 2]) {
        self.toggle(from, to, 2 * edge as u32).degree += 1;
        self.toggle(to, from, 2 * edge as u32 + 1).degree += 1;
    }

    /// Removes leaves until there are none, and negates their edges' capacities.
    pub fn remove(&mut self, capacities: &mut [i64], excess: &mut [N]) {
        for mut node in 0..excess.len() {
            while let Edges { degree: 1, neighbour, end } = self.nodes[node] {
                let parent = neighbour as usize;
                let own = take(&mut excess[node]);
                let capacity = &mut capacities[end as usize / 2];
                let [least, most] = self.bounds(end, *capacity);
                excess[parent] += own.clamp(least, most);
                *capacity = -*capacity;
                self.nodes[node].degree = 0;
                self.toggle(parent, node, end ^ 1).degree -= 1;
                self.removed.push((node as u32, own));
                node = parent;
            }
        }
    }

    pub fn has_edges(&self) -> bool {
        self.nodes.iter().any(|edges| edges.degree > 0)
    }

    /// Extends a flow on the rest of the network to the leaves.
    pub fn restore(&self, InnerFlow { flows, excess, reached }: &mut InnerFlow<N>) {
        for (node, own) in self.removed.iter().rev().map(|&(node, own)| (node as usize, own)) {
            let Edges { neighbour, end, .. } = self.nodes[node];
            let parent = neighbour as usize;
            let flow = &mut flows[end as usize / 2];
            let [least, most] = self.bounds(end, -*flow);
            let handed = own.clamp(least, most);
            let unused = excess[parent].clamp(handed.min(N::ZERO), handed.max(N::ZERO));
            let sent = handed - unused;
            excess[parent] -= unused;
            excess[node] = own - sent;
            reached[node] = (own > sent) | reached[parent] & (sent > least);
            *flow = (if end.is_multiple_of(2) { sent } else { -sent }).into() as i64;
        }
    }

    #[inline]
    fn toggle(&mut self, node: usize, neighbour: usize, end: u32) -> &mut Edges {
        let edges = &mut self.nodes[node];
        edges.neighbour ^= neighbour as u32;
        edges.end ^= end;
        edges
    }

    /// The least and the most that a node can send by its end of an edge.
    fn bounds(&self, end: u32, capacity: i64) -> [N; 2] {
        let along = N::narrow(i128::from(capacity).min(N::MAX.into()));
        let against = if self.two_way { along } else { N::ZERO };
        if end.is_multiple_of(2) { [-against, along] } else { [-along, against] }
    }
}
