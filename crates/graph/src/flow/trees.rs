//! Maximum flow where the edges form a forest, as along a timeline or in a radial supply network.
//! It takes linear time, and needs no adjacency lists.
//!
//! A leaf has only one edge over which to shed its excess or fill its deficit. So it hands its
//! parent as much of either as that edge holds, and is removed. Then, from the roots down, each node
//! takes back what its parent could not use.

use crate::number::Number;

/// Of a node's edges only the number and the exclusive or are kept, which name a leaf's one edge.
#[derive(Clone, Copy, Default)]
struct Edges {
    degree: u32,
    neighbour: u32,
    /// Twice the edge's index, and one more at its target.
    end: u32,
}

pub struct Trees {
    nodes: Vec<Edges>,
    two_way: bool,
}

impl Trees {
    pub fn new(nodes: usize, two_way: bool) -> Self {
        Self { nodes: vec![Edges::default(); nodes], two_way }
    }

    /// It must not be a loop.
    #[inline]
    pub fn add_edge(&mut self, edge: usize, [from, to]: [usize; 2]) {
        self.toggle(from, to, 2 * edge as u32).degree += 1;
        self.toggle(to, from, 2 * edge as u32 + 1).degree += 1;
    }

    #[inline]
    fn toggle(&mut self, node: usize, neighbour: usize, end: u32) -> &mut Edges {
        let edges = &mut self.nodes[node];
        edges.neighbour ^= neighbour as u32;
        edges.end ^= end;
        edges
    }

    /// Replaces each edge's capacity by its flow, leaves excess and deficit only where they were at
    /// first, and returns the nodes that an excess can reach. If the edges have a cycle, whatever
    /// their directions, it returns `None` and leaves the capacities as they were.
    pub fn solve<N: Number>(
        mut self,
        capacities: &mut [i64],
        excess: &mut [N],
    ) -> Option<Vec<bool>> {
        let mut leaves_first = Vec::with_capacity(excess.len());
        for mut node in 0..excess.len() {
            while let Edges { degree: 1, neighbour, end } = self.nodes[node] {
                let [down, up] = self.bounds(end, capacities);
                excess[neighbour as usize] += excess[node].clamp(down, up);
                self.nodes[node].degree = 0;
                self.toggle(neighbour as usize, node, end ^ 1).degree -= 1;
                leaves_first.push(node as u32);
                node = neighbour as usize;
            }
        }
        if self.nodes.iter().any(|edges| edges.degree > 0) {
            return None;
        }
        let mut reached: Vec<bool> = excess.iter().map(|&units| units > N::ZERO).collect();
        for node in leaves_first.into_iter().rev().map(|node| node as usize) {
            let Edges { neighbour, end, .. } = self.nodes[node];
            let (parent, [down, up]) = (neighbour as usize, self.bounds(end, capacities));
            let handed = excess[node].clamp(down, up);
            let unused = excess[parent].clamp(handed.min(N::ZERO), handed.max(N::ZERO));
            let sent = handed - unused;
            excess[parent] -= unused;
            excess[node] -= sent;
            reached[node] = (excess[node] > N::ZERO) | reached[parent] & (sent > down);
            capacities[end as usize / 2] = (if end % 2 == 0 { sent } else { -sent }).into() as i64;
        }
        Some(reached)
    }

    /// The least and the most that a node can send by its end of an edge. `N::MAX` must be more
    /// than all the excess, and than all the deficit.
    fn bounds<N: Number>(&self, end: u32, capacities: &[i64]) -> [N; 2] {
        let along = N::narrow(i128::from(capacities[end as usize / 2]).min(N::MAX.into()));
        let against = if self.two_way { along } else { N::ZERO };
        if end % 2 == 0 { [-against, along] } else { [-along, against] }
    }
}
