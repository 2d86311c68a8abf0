//! Sets up the tree and the working arcs from another engine's flow.

use super::pricing::Pricing;
use super::tree::{Link, Tree};
use crate::flow::network::{Basis, Network};
use crate::number::Number;

/// The forest's roots hang by empty artificial arcs that lead up, so no flow can ever use them.
pub fn from<N: Number>(
    basis: Basis,
    network: &Network,
    flow_bound: N,
) -> (Tree<N>, Pricing<'_, N>) {
    let mut tree = Tree::star(&vec![0; network.supplies.len()], flow_bound, N::ZERO);
    let mut pricing = Pricing::new(network, &tree, flow_bound);
    pricing.admit_listed(&tree, basis.arcs.iter().map(|&(arc, _)| arc));
    let mut working = vec![0; network.arcs.len()];
    (0..).zip(&pricing.origins).for_each(|(index, &arc)| working[arc as usize] = index);
    let mut flows = vec![N::ZERO; pricing.origins.len()];
    for (arc, units) in basis.arcs {
        flows[working[arc as usize] as usize] = N::narrow(units);
    }
    for (node, arc) in basis.branches {
        let Some(arc) = arc else { continue };
        let index = working[arc as usize];
        let arc = network.arcs[arc as usize];
        let flow = std::mem::replace(&mut flows[index as usize], N::ZERO);
        let residual_up = pricing.capacities[index as usize] - flow;
        let link = Link { arc: index, points_up: true, residual_up, residual_down: flow };
        let cost = N::narrow(arc.cost.into());
        match arc.tail == node {
            true => tree.move_leaf(node as usize, arc.head as usize, link, -cost),
            false => tree.move_leaf(node as usize, arc.tail as usize, link.reversed(), cost),
        }
    }
    for (index, flow) in flows.into_iter().enumerate().filter(|&(_, flow)| flow > N::ZERO) {
        pricing.fill(index, flow);
    }
    pricing.renumber(&tree.renumber());
    (tree, pricing)
}
