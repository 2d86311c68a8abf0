//! Roots a spanning tree that is given as a list of edges.

pub struct Rooted {
    /// The last node is the root, and its own parent.
    pub parents: Vec<u32>,
    /// The Euler tour: 2v is the step down to the node v, and 2v + 1 the step back up.
    pub tour: Vec<u32>,
}

impl Rooted {
    /// Peels off the leaves. The exclusive or of a leaf's remaining neighbours is its parent.
    pub fn new(edges: impl ExactSizeIterator<Item = [u32; 2]>) -> Self {
        let root = edges.len();
        let mut degrees = vec![0u32; root + 1];
        let mut parents = vec![0; root + 1];
        for [node, other] in edges.flat_map(|[a, b]| [[a, b], [b, a]]) {
            degrees[node as usize] += 1;
            parents[node as usize] ^= other;
        }
        let mut peeled = Vec::with_capacity(root);
        let mut lengths = vec![2; root + 1];
        for mut node in 0..root {
            while node != root && degrees[node] == 1 {
                let parent = parents[node] as usize;
                (degrees[node], degrees[parent]) = (0, degrees[parent] - 1);
                parents[parent] ^= node as u32;
                lengths[parent] += lengths[node];
                peeled.push(node);
                node = parent;
            }
        }
        debug_assert_eq!(peeled.len(), root, "the edges make a tree");
        parents[root] = root as u32;

        let mut tour = vec![0; 2 * root + 2];
        let mut next_free = vec![0; root + 1];
        for node in peeled.into_iter().chain([root]).rev() {
            let start = next_free[parents[node] as usize];
            next_free[parents[node] as usize] += lengths[node];
            next_free[node] = start + 1;
            (tour[start], tour[start + lengths[node] - 1]) = (2 * node as u32, 2 * node as u32 + 1);
        }
        Self { parents, tour }
    }

    /// Each node but the root, with its parent, in preorder.
    pub fn downwards(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let nodes = self.tour[1..].iter().filter(|&&step| step % 2 == 0);
        nodes.map(|&step| (step as usize / 2, self.parents[step as usize / 2] as usize))
    }
}
