//! The spanning tree, with its nodes threaded in preorder so that a subtree is one stretch.
//!
//! The tree stays strongly feasible: every node can send some flow up to the root. That rules out
//! cycling, and [`Tree::find_cycle`] breaks ties so as to keep it.

use std::hint::select_unpredictable;

use crate::number::Number;

pub const ARTIFICIAL: u32 = u32::MAX;

/// The arc between a node and its parent.
#[derive(Clone, Copy)]
pub struct Link<N> {
    pub arc: u32,
    pub points_up: bool,
    /// The residual capacities towards the root and away from it.
    pub residual_up: N,
    pub residual_down: N,
}

impl<N: Number> Link<N> {
    pub fn flow(&self) -> N {
        if self.points_up { self.residual_down } else { self.residual_up }
    }

    pub fn reversed(self) -> Self {
        Self {
            points_up: !self.points_up,
            residual_up: self.residual_down,
            residual_down: self.residual_up,
            ..self
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// Its step in the last climb that passed it.
    step: u32,
}

pub struct Cycle<N> {
    /// How many links lead up to the apex, from each end of the entering arc.
    lengths: [usize; 2],
    pub units: N,
    /// The node below the link that leaves, and whether it is above the entering arc's start.
    /// `None` if the entering arc blocks itself.
    pub leaving_node: Option<(usize, bool)>,
}

pub struct Tree<N> {
    /// The root's comes last.
    pub potentials: Vec<N>,
    /// The tree's present number for each node of the network, and for the root.
    pub numbers: Vec<u32>,
    pub work: u64,
    nodes: Vec<Node>,
    links: Vec<Link<N>>,
    /// The nodes at each step of the last climb, from each end of the entering arc.
    climbed: Vec<[u32; 2]>,
    next: Vec<u32>,
    previous: Vec<u32>,
    /// The end of each node's subtree in the thread.
    last: Vec<u32>,
    stretches: Vec<[u32; 2]>,
}

impl<N: Number> Tree<N> {
    pub fn star(supplies: &[i128], flow_bound: N, artificial_cost: N) -> Self {
        let root = supplies.len() as u32;
        let hang = |supply: i128| {
            let units = N::narrow(supply.abs());
            let link = Link {
                arc: ARTIFICIAL,
                points_up: true,
                residual_up: flow_bound + flow_bound,
                residual_down: units,
            };
            if supply < 0 { link.reversed() } else { link }
        };
        let with_root = || supplies.iter().copied().chain([0]);
        let mut tree = Self {
            potentials: with_root()
                .map(|supply| if supply < 0 { artificial_cost } else { N::ZERO })
                .collect(),
            numbers: (0..=root).collect(),
            work: 0,
            nodes: vec![Node { parent: root, step: 0 }; root as usize + 1],
            links: with_root().map(hang).collect(),
            climbed: vec![[0; 2]; root as usize + 1],
            next: Vec::new(),
            previous: Vec::new(),
            last: Vec::new(),
            stretches: Vec::new(),
        };
        tree.thread_in_order();
        tree
    }

    /// Hangs a leaf of the root from `parent`, with a potential `difference` above that one's. The
    /// ends of the subtrees are out of date until the tree is renumbered.
    pub fn move_leaf(&mut self, leaf: usize, parent: usize, link: Link<N>, difference: N) {
        self.thread(self.previous[leaf], self.next[leaf]);
        self.thread(leaf as u32, self.next[parent]);
        self.thread(parent as u32, leaf as u32);
        (self.nodes[leaf].parent, self.links[leaf]) = (parent as u32, link);
        self.potentials[leaf] = self.potentials[parent] + difference;
    }

    pub fn original_potentials(&self) -> Vec<N> {
        self.numbers.iter().map(|&node| self.potentials[node as usize]).collect()
    }

    /// Numbers the nodes in thread order, so that a subtree lies together in memory, and returns
    /// each old number's new one.
    pub fn renumber(&mut self) -> Vec<u32> {
        let root = self.nodes.len() - 1;
        let thread =
            std::iter::successors(Some(self.next[root]), |&node| Some(self.next[node as usize]));
        let order: Vec<usize> = thread.take(root + 1).map(|node| node as usize).collect();
        let mut new = vec![0; root + 1];
        (0..).zip(&order).for_each(|(number, &old)| new[old] = number);
        let moved = |&old: &usize| Node { parent: new[self.nodes[old].parent as usize], step: 0 };
        self.nodes = order.iter().map(moved).collect();
        self.links = order.iter().map(|&old| self.links[old]).collect();
        self.potentials = order.iter().map(|&old| self.potentials[old]).collect();
        self.numbers.iter_mut().for_each(|number| *number = new[*number as usize]);
        self.thread_in_order();
        new
    }

    fn thread_in_order(&mut self) {
        let root = self.nodes.len() as u32 - 1;
        self.next = (1..=root).chain([0]).collect();
        self.previous = [root].into_iter().chain(0..root).collect();
        self.last = (0..=root).collect();
        for node in (0..root as usize).rev() {
            let parent = self.nodes[node].parent as usize;
            self.last[parent] = self.last[parent].max(self.last[node]);
        }
        self.last[root as usize] = root.saturating_sub(1);
    }

    pub fn link(&self, node: usize) -> Link<N> {
        self.links[node]
    }

    pub fn links(&self) -> impl Iterator<Item = Link<N>> {
        self.links[..self.links.len() - 1].iter().copied()
    }

    /// Finds how much can go from `from` to `to` over a new arc and back through the tree. Of the
    /// arcs that block it, the last one met on the way round from the apex leaves.
    pub fn find_cycle(&mut self, from: usize, to: usize, capacity: N) -> Cycle<N> {
        let lengths = self.climb([from as u32, to as u32]);
        self.work += (lengths[0] + lengths[1]) as u64;
        let (mut down, mut up) = ((N::MAX, 0), (N::MAX, 0));
        for node in self.climbed[..lengths[0]].iter().map(|ends| ends[0] as usize) {
            let residual = self.links[node].residual_down;
            down = select_unpredictable(residual < down.0, (residual, node), down);
        }
        for node in self.climbed[..lengths[1]].iter().map(|ends| ends[1] as usize) {
            let residual = self.links[node].residual_up;
            up = select_unpredictable(residual <= up.0, (residual, node), up);
        }
        let units = capacity.min(down.0).min(up.0);
        let leaving_node = if up.0 == units {
            Some((up.1, false))
        } else {
            (capacity > units).then_some((down.1, true))
        };
        Cycle { lengths, units, leaving_node }
    }

    /// Climbs from both ends in step, until one comes where the other has been, and returns their
    /// distances from there. The two waits on memory overlap, and no branch chooses between them.
    fn climb(&mut self, mut ends: [u32; 2]) -> [usize; 2] {
        let nodes = &mut self.nodes[..];
        let climbed = &mut self.climbed[..];
        let mut step = 0;
        loop {
            climbed[step] = ends;
            for side in 0..2 {
                let node = &mut nodes[ends[side] as usize];
                let earlier = node.step as usize;
                if (earlier <= step) & (climbed[earlier][1 - side] == ends[side]) {
                    // The other end may have waited at the root, which is its own parent.
                    let waits = climbed[..earlier]
                        .iter()
                        .rev()
                        .take_while(|other| other[1 - side] == ends[side]);
                    let arrival = earlier - waits.count();
                    return if side == 0 { [step, arrival] } else { [arrival, step] };
                }
                (node.step, ends[side]) = (step as u32, node.parent);
            }
            step += 1;
        }
    }

    /// Sends the units round the cycle that was last found.
    pub fn send(&mut self, cycle: &Cycle<N>) {
        for (side, upward) in [(0, -cycle.units), (1, cycle.units)] {
            for ends in &self.climbed[..cycle.lengths[side]] {
                let link = &mut self.links[ends[side] as usize];
                link.residual_up -= upward;
                link.residual_down += upward;
            }
        }
    }

    /// Cuts off the subtree of `old_top`, hangs it from `parent` by its node `top`, and adds
    /// `shift` to its potentials. The *stem* is the path from `top` up to `old_top`.
    ///
    /// ```text
    ///         apex                    apex
    ///        /    \                  /    \
    ///   old_top   parent     ⇒      ·     parent
    ///      |                                |
    ///     top                              top
    ///                                       |
    ///                                    old_top
    /// ```
    pub fn regraft(&mut self, old_top: usize, top: usize, parent: usize, link: Link<N>, shift: N) {
        self.list_stretches(top, old_top);
        self.detach(old_top);
        let end = self.attach_stretches(parent);
        self.reverse_stem(top, old_top, (parent as u32, link), end);
        self.shift_potentials(top, end as usize, shift);
    }

    /// Takes a subtree out of the thread.
    fn detach(&mut self, top: usize) {
        let before = self.previous[top];
        let end = self.last[top];
        self.thread(before, self.next[end as usize]);
        self.move_end(self.nodes[top].parent as usize, end, before);
    }

    /// Threads the listed stretches in as the first subtree of `parent`, and returns its end.
    fn attach_stretches(&mut self, parent: usize) -> u32 {
        let after = self.next[parent];
        let mut end = parent as u32;
        for index in 0..self.stretches.len() {
            let [first, last] = self.stretches[index];
            self.thread(end, first);
            end = last;
        }
        self.thread(end, after);
        self.move_end(parent, parent as u32, end);
        end
    }

    /// Gives `top` the parent and the link of `hung`, and makes each node of the stem the child of
    /// its former child.
    fn reverse_stem(&mut self, top: usize, old_top: usize, mut hung: (u32, Link<N>), end: u32) {
        let mut node = top;
        loop {
            let old_parent = std::mem::replace(&mut self.nodes[node].parent, hung.0);
            let old_link = std::mem::replace(&mut self.links[node], hung.1);
            self.last[node] = end;
            if node == old_top {
                return;
            }
            hung = (node as u32, old_link.reversed());
            node = old_parent as usize;
        }
    }

    /// Lists the stretches of the old thread that, end to end, give the preorder from `top`.
    fn list_stretches(&mut self, top: usize, old_top: usize) {
        self.stretches.clear();
        self.stretches.push([top as u32, self.last[top]]);
        let mut child = top;
        while child != old_top {
            let node = self.nodes[child].parent as usize;
            self.stretches.push([node as u32, self.previous[child]]);
            if self.last[child] != self.last[node] {
                self.stretches.push([self.next[self.last[child] as usize], self.last[node]]);
            }
            child = node;
        }
    }

    fn thread(&mut self, first: u32, second: u32) {
        self.next[first as usize] = second;
        self.previous[second as usize] = first;
    }

    /// The root is its own parent, so this stops there at the latest.
    fn move_end(&mut self, mut node: usize, old_end: u32, new_end: u32) {
        while self.last[node] == old_end && old_end != new_end {
            self.work += 1;
            self.last[node] = new_end;
            node = self.nodes[node].parent as usize;
        }
    }

    /// Walks in from both ends at once, since each walk waits on memory at every step.
    fn shift_potentials(&mut self, mut first: usize, mut last: usize, shift: N) {
        let potentials = &mut self.potentials[..];
        let mut pairs = 1;
        while first != last {
            potentials[first] += shift;
            first = self.next[first] as usize;
            if first == last {
                break;
            }
            potentials[last] += shift;
            (last, pairs) = (self.previous[last] as usize, pairs + 1);
        }
        potentials[last] += shift;
        self.work += 2 * pairs;
    }
}

#[cfg(test)]
mod tests;
