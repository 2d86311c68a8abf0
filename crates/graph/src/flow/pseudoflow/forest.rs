//! Rooted trees that can be cut and joined, with the residual capacities of their arcs.

use super::residual::Half;
use crate::number::Number;

pub const NONE: u32 = u32::MAX;

/// The arc between a node and its parent.
#[derive(Clone, Copy)]
pub struct Link<N> {
    /// It leads to the parent, or for a root to `NONE`.
    pub half: Half,
    /// The residual capacities towards the root and away from it.
    pub up: N,
    pub down: N,
}

impl<N: Number> Link<N> {
    /// The same arc as the parent would hang by it from `node`.
    pub fn reversed(self, node: usize) -> Self {
        Self { half: self.half.twin(node), up: self.down, down: self.up }
    }
}

/// Its children are in a ring, in which those that share its label come first.
#[derive(Clone, Copy)]
pub struct Node<N> {
    pub link: Link<N>,
    pub first_child: u32,
    pub next_sibling: u32,
    previous_sibling: u32,
}

pub struct Forest<N> {
    pub nodes: Vec<Node<N>>,
}

impl<N: Number> Forest<N> {
    /// Every node is a root.
    pub fn new(nodes: usize) -> Self {
        let link = Link { half: Half { head: NONE, id: 0 }, up: N::ZERO, down: N::ZERO };
        let root = Node { link, first_child: NONE, next_sibling: NONE, previous_sibling: NONE };
        Self { nodes: vec![root; nodes] }
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        let parent = self.nodes[node].link.half.head;
        (parent != NONE).then_some(parent as usize)
    }

    /// Each node that has a parent, with its link.
    pub fn links(&self) -> impl Iterator<Item = (usize, Link<N>)> {
        self.nodes
            .iter()
            .map(|node| node.link)
            .enumerate()
            .filter(|(_, link)| link.half.head != NONE)
    }

    /// Makes a root of a node that has a parent.
    #[inline(always)]
    pub fn cut(&mut self, node: usize) {
        let Node { link, next_sibling, previous_sibling, .. } = self.nodes[node];
        self.join(previous_sibling, next_sibling);
        let first = &mut self.nodes[link.half.head as usize].first_child;
        if *first as usize == node {
            *first = if next_sibling as usize == node { NONE } else { next_sibling };
        }
        self.nodes[node].link.half.head = NONE;
    }

    /// Makes a root the first or the last child of the node that `link` leads to.
    #[inline(always)]
    pub fn hang(&mut self, root: usize, link: Link<N>, is_first: bool) {
        let root = root as u32;
        let parent = link.half.head as usize;
        let first = self.nodes[parent].first_child;
        if first == NONE {
            self.join(root, root);
        } else {
            self.join(self.nodes[first as usize].previous_sibling, root);
            self.join(root, first);
        }
        if is_first || first == NONE {
            self.nodes[parent].first_child = root;
        }
        self.nodes[root as usize].link = link;
    }

    fn join(&mut self, previous: u32, next: u32) {
        self.nodes[previous as usize].next_sibling = next;
        self.nodes[next as usize].previous_sibling = previous;
    }

    /// Hangs a node's whole tree by `link` from a node with a lower label. This turns round the
    /// path to its old root, which all has one label.
    pub fn merge(&mut self, mut node: usize, mut link: Link<N>) {
        let mut shares_label = false;
        while let Some(parent) = self.parent(node) {
            let old = self.nodes[node].link;
            self.cut(node);
            self.hang(node, link, shares_label);
            (node, link, shares_label) = (parent, old.reversed(node), true);
        }
        self.hang(node, link, shares_label);
    }
}
