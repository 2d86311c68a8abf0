//! The primal network simplex method.
//!
//! A spanning [`tree`] carries all flow that is not at a bound, and fixes the potentials. A pivot
//! brings in an arc that [`pricing`] finds wrongly priced, sends flow around the cycle that it
//! closes, and drops an arc that blocks it. At first every node hangs from an extra root, by an
//! artificial arc that is dearer than any real path.

mod pricing;
mod tree;

use super::network::{Extent, Network, Solution, Stop};
use crate::number::Number;
use pricing::Pricing;
use tree::{ARTIFICIAL, Link, Tree};

/// The tree is renumbered after this many steps for each candidate arc, to pay for the pass.
const STEPS_PER_RENUMBERING: u64 = 10;

/// Gives up after about `patience` steps.
pub fn solve(network: &Network, extent: Extent, patience: u64) -> Result<Solution, Stop> {
    let dear = (network.supplies.len() as i128 + 1) * (extent.largest_cost + 1);
    // Potentials differ by at most three artificial costs, and flows stay within `ample`.
    if i64::holds(8 * dear.max(extent.ample)) {
        run::<i64>(network, extent.ample as i64, dear as i64, patience)
    } else {
        run::<i128>(network, extent.ample, dear, patience)
    }
}

fn run<N: Number>(network: &Network, ample: N, dear: N, patience: u64) -> Result<Solution, Stop> {
    let mut tree = Tree::star(&network.supplies, ample, dear);
    let mut pricing = Pricing::new(network, &tree, ample);
    let period = STEPS_PER_RENUMBERING * (pricing.origins.len() + network.supplies.len()) as u64;
    let mut next_renumbering = period / 4;
    while let Some(entering) = pricing.next_entering(&tree) {
        pivot(&mut tree, &mut pricing, entering);
        if tree.steps > next_renumbering {
            pricing.renumber(&tree.renumber());
            next_renumbering = tree.steps + period;
        }
        if tree.steps + pricing.steps > patience {
            return Err(Stop::OutOfPatience);
        }
    }
    let mut flows: Vec<_> = pricing.saturated().collect();
    for link in tree.links() {
        if link.arc != ARTIFICIAL {
            flows.push((pricing.origins[link.arc as usize], link.flow().into()));
        } else if link.flow() != N::ZERO {
            return Err(Stop::Infeasible);
        }
    }
    let potentials = tree.original_potentials();
    let (&root, nodes) = potentials.split_last().expect("the tree has a root");
    Ok(Solution { flows, potentials: nodes.iter().map(|&own| (own - root).into()).collect() })
}

#[inline(always)]
fn pivot<N: Number>(tree: &mut Tree<N>, pricing: &mut Pricing<N>, entering: usize) {
    let (from, to, reduced_cost) = pricing.residual(entering, &tree.potentials);
    let capacity = pricing.capacities[entering];
    let cycle = tree.find_cycle(from, to, capacity);
    if cycle.units > N::ZERO {
        tree.send(from, to, &cycle);
    }
    let Some((blocker, on_from_side)) = cycle.blocker else {
        return pricing.set_full(entering, !pricing.is_full(entering));
    };
    let leaving = tree.link(blocker);
    if leaving.arc != ARTIFICIAL {
        pricing.set_full(leaving.arc as usize, leaving.flow() != N::ZERO);
    }
    let link = Link {
        arc: entering as u32,
        points_up: !pricing.is_full(entering),
        room_up: capacity - cycle.units,
        room_down: cycle.units,
    };
    // While it is in the tree, its flow is counted there.
    pricing.set_full(entering, false);
    if on_from_side {
        tree.regraft(blocker, from, to, link, cycle.apex, -reduced_cost);
    } else {
        tree.regraft(blocker, to, from, link.reversed(), cycle.apex, reduced_cost);
    }
}
