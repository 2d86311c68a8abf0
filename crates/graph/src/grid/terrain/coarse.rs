//! From a plane graph to one of half the side, and from that one's solution back to a start.
//!
//! A coarse node is a connected part of a square of 2×2 places, so thin walls survive. A spanning tree
//! of the part is contracted. Its other edges, and all but one of any parallel edges, are deleted, which
//! merges the faces beside them.
//!
//! The coarse flow has no cycle, so at most the whole mass passes through a part, and no edge starts with
//! more than twice that.

use petgraph::unionfind::UnionFind;

use super::plane::{Edge, Load, NONE, PlaneGraph};

/// What becomes of an edge.
#[derive(Clone, Copy)]
enum Fate {
    Contracted,
    Deleted,
    /// It is this coarse edge, or parallel to it.
    Joins(u32),
}

pub struct Contraction {
    /// The coarse node of each node.
    parts: Vec<u32>,
    part_count: usize,
    fates: Vec<Fate>,
    /// How many edges join each coarse edge.
    widths: Vec<u32>,
}

impl Contraction {
    pub fn of(fine: &PlaneGraph) -> (Self, PlaneGraph) {
        let square = |node: u32| fine.places[node as usize].map(|at| at / 2);
        let mut parts = UnionFind::new(fine.places.len());
        let fate = |&Edge { ends: [tail, head], .. }: &Edge| match square(tail) == square(head) {
            true if parts.union(tail, head) => Fate::Contracted,
            true => Fate::Deleted,
            false => Fate::Joins(NONE),
        };
        let mut fates = Vec::from_iter(fine.edges.iter().map(fate));
        let (parts, part_count) = numbered(parts);
        let mut places = vec![[0; 2]; part_count];
        let mut surplus = vec![0; part_count];
        for (node, &part) in (0..).zip(&parts) {
            places[part as usize] = square(node);
            surplus[part as usize] += fine.surplus[node as usize];
        }

        let mut faces = UnionFind::new(fine.faces);
        let mut edges: Vec<Edge> = Vec::new();
        let mut widths = Vec::new();
        // Each part's latest coarse edge, and for each of those the one before it.
        let mut latest = vec![NONE; part_count];
        let mut earlier = Vec::new();
        for (edge, fate) in fine.edges.iter().zip(&mut fates) {
            let is_deleted = match fate {
                Fate::Contracted => false,
                Fate::Deleted => true,
                Fate::Joins(number) => {
                    let ends = edge.ends.map(|end| parts[end as usize]);
                    *number = latest[ends[0] as usize];
                    while *number != NONE && edges[*number as usize].ends != ends {
                        *number = earlier[*number as usize];
                    }
                    if *number == NONE {
                        *number = edges.len() as u32;
                        earlier.push(std::mem::replace(&mut latest[ends[0] as usize], *number));
                        edges.push(Edge { ends, ..*edge });
                        widths.push(0);
                    }
                    widths[*number as usize] += 1;
                    widths[*number as usize] > 1
                }
            };
            if is_deleted {
                faces.union(edge.faces[0], edge.faces[1]);
            }
        }
        let (merged, faces) = numbered(faces);
        edges.iter_mut().for_each(|edge| edge.faces = edge.faces.map(|face| merged[face as usize]));
        (Self { parts, part_count, fates, widths }, PlaneGraph { places, surplus, edges, faces })
    }

    /// Loads that even out every node. An edge with no flow has the drop of a coarse one beside it.
    pub fn refine(mut self, fine: &PlaneGraph, coarse: &[Load], lengths: [i64; 2]) -> Vec<Load> {
        let mut loads = vec![Load::default(); fine.edges.len()];
        let mut left_over = fine.surplus.clone();
        let mut unshared = Vec::from_iter(coarse.iter().map(|load| load.flow));
        let mut slopes = vec![[0; 2]; self.part_count];
        for ((edge, fate), load) in fine.edges.iter().zip(&self.fates).zip(&mut loads) {
            let &Fate::Joins(number) = fate else { continue };
            let number = number as usize;
            load.flow = unshared[number] / i64::from(self.widths[number]);
            load.drop = coarse[number].drop;
            unshared[number] -= load.flow;
            self.widths[number] -= 1;
            for (end, gain) in edge.ends.into_iter().zip([-load.flow, load.flow]) {
                left_over[end as usize] += gain;
                slopes[self.parts[end as usize] as usize][usize::from(edge.axis)] = load.drop;
            }
        }
        self.even_out(fine, left_over, &mut loads);
        for ((edge, fate), load) in fine.edges.iter().zip(&self.fates).zip(&mut loads) {
            let axis = usize::from(edge.axis);
            if load.flow != 0 {
                load.drop = load.flow.signum() * lengths[axis];
            } else if !matches!(fate, Fate::Joins(_)) {
                load.drop = slopes[self.parts[edge.ends[0] as usize] as usize][axis];
            }
        }
        loads
    }

    /// Removes the leaves of the contracted trees, each of which passes on what it has left over.
    fn even_out(&self, fine: &PlaneGraph, mut left_over: Vec<i64>, loads: &mut [Load]) {
        // A node's degree, and the XOR of its edges' numbers: at a leaf, its one edge.
        let mut links = vec![(0u32, 0u32); left_over.len()];
        for (number, (edge, fate)) in (0..).zip(fine.edges.iter().zip(&self.fates)) {
            if let Fate::Contracted = fate {
                for end in edge.ends {
                    links[end as usize].0 += 1;
                    links[end as usize].1 ^= number;
                }
            }
        }
        for mut leaf in 0..links.len() {
            while let (1, number) = links[leaf] {
                let [tail, head] = fine.edges[number as usize].ends.map(|end| end as usize);
                let next = tail ^ head ^ leaf;
                loads[number as usize].flow = if leaf == tail { 1 } else { -1 } * left_over[leaf];
                left_over[next] += left_over[leaf];
                links[leaf].0 = 0;
                links[next] = (links[next].0 - 1, links[next].1 ^ number);
                leaf = next;
            }
        }
    }
}

/// The set of each member, numbered in the order of their first members, and how many there are.
fn numbered(sets: UnionFind<u32>) -> (Vec<u32>, usize) {
    let mut labels = sets.into_labeling();
    let mut numbers = vec![NONE; labels.len()];
    let mut count = 0;
    for label in &mut labels {
        let number = &mut numbers[*label as usize];
        if *number == NONE {
            *number = count;
            count += 1;
        }
        *label = *number;
    }
    (labels, count as usize)
}
