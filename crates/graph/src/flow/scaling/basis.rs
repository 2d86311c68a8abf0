//! Turns a nearly optimal flow into a start for network simplex.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::state::Scaling;
use crate::flow::network::Basis;
use crate::number::Number;

/// An arc is nearly tight if its reduced cost is within 2 to this power times ε.
const NEAR_BITS: u32 = 3;

impl<N: Number, S: Number> Scaling<N, S> {
    pub(super) fn count_nearly_tight(&self) -> usize {
        self.halves_of.iter().filter(|&&halves| self.is_nearly_tight(halves)).count()
    }

    fn is_nearly_tight(&self, halves: [u32; 2]) -> bool {
        let [forth, back] = halves.map(|half| &self.residual.halves[half as usize]);
        let cost = self.reduced_cost(back.head as usize, forth);
        cost.max(-cost) >> NEAR_BITS < self.epsilon
    }

    /// The forest is one of shortest paths, so that its potentials are close to the prices.
    pub(super) fn basis(&self) -> Basis {
        let mut arc_of = vec![0; self.residual.halves.len()];
        for (arc, halves) in (0..).zip(&self.halves_of) {
            halves.iter().for_each(|&half| arc_of[half as usize] = arc);
        }
        let branches = self.shortest_paths(&arc_of);
        let mut is_branch = vec![false; self.halves_of.len()];
        branches.iter().flat_map(|branch| branch.1).for_each(|arc| is_branch[arc as usize] = true);
        let if_wanted = |(arc, &[forth, back]): (u32, &[u32; 2])| {
            let flow = self.residual.halves[back as usize].capacity;
            let may_matter = self.is_nearly_tight([forth, back]) | is_branch[arc as usize];
            (may_matter | (flow > S::ZERO)).then(|| (arc, flow.into()))
        };
        Basis { arcs: (0..).zip(&self.halves_of).filter_map(if_wanted).collect(), branches }
    }

    /// Dijkstra's search, backwards from a root that every node can reach at no cost. Reduced costs
    /// count as 0 if they are negative, or if the arc has residual capacity both ways.
    fn shortest_paths(&self, arc_of: &[u32]) -> Vec<(u32, Option<u32>)> {
        let mut distances = self.prices.clone();
        let mut arcs = vec![None; self.prices.len()];
        let mut heap: BinaryHeap<_> = distances.iter().copied().zip(0u32..).map(Reverse).collect();
        let mut branches = Vec::with_capacity(arcs.len());
        while branches.len() < arcs.len()
            && let Some(Reverse((distance, node))) = heap.pop()
        {
            if distance > distances[node as usize] {
                continue;
            }
            let mut next = branches.len();
            branches.push((node, arcs[node as usize]));
            // Those at the same distance follow at once, in breadth-first order.
            while let Some(&(node, _)) = branches.get(next) {
                next += 1;
                for index in self.residual.leaving(node as usize) {
                    let half = &self.residual.halves[index];
                    let cost = -self.reduced_cost(node as usize, half);
                    let length = if half.capacity > S::ZERO { N::ZERO } else { cost.max(N::ZERO) };
                    if half.twin_capacity > S::ZERO
                        && distance + length < distances[half.head as usize]
                    {
                        distances[half.head as usize] = distance + length;
                        arcs[half.head as usize] = Some(arc_of[index]);
                        match length == N::ZERO {
                            true => branches.push((half.head, Some(arc_of[index]))),
                            false => heap.push(Reverse((distance + length, half.head))),
                        }
                    }
                }
            }
        }
        branches
    }
}
