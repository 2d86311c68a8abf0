//! The questions about a network that ignore cost: how much can pass, and if not enough, why not.

use super::network::{Failure, MAX_ITEMS, Network, StuckSet};
use super::pseudoflow::{Residual, maximum_preflow};
use crate::control::Cancelled;
use crate::number::Number;

pub struct Cut {
    pub value: i128,
    pub source_side: Vec<bool>,
}

/// The numbers that stand in for infinity.
struct Bounds {
    /// No cut that is finite comes near this.
    no_cap: i128,
    /// More than any node can be sent.
    infinite: i128,
}

impl Bounds {
    fn of(network: &Network) -> Self {
        let no_cap = 4 * network.magnitudes().flow_bound;
        let demand: i128 = network.supplies.iter().map(|&units| (-units).max(0)).sum();
        Self { no_cap, infinite: no_cap * (network.uncapped.len() as i128 + 1) + demand }
    }

    fn fit_i64(&self) -> bool {
        i64::holds(2 * self.infinite)
    }

    fn residual<N: Number>(&self, network: &Network) -> Residual<N> {
        let capacities = network.capacities::<N>(self.no_cap);
        let ends = network.arcs.iter().map(|arc| [arc.tail as usize, arc.head as usize]);
        let excess = network.supplies.iter().map(|&units| N::narrow(units)).collect();
        Residual::from_arcs(excess, ends.zip(capacities.iter().copied()))
    }
}

/// The nodes that the supply which cannot be placed can reach, and the nodes that can reach the
/// demand which cannot be met.
pub fn stuck_sets(network: &Network) -> Result<[StuckSet; 2], Cancelled> {
    let bounds = Bounds::of(network);
    match bounds.fit_i64() {
        true => both_stuck_sets(bounds.residual::<i64>(network)),
        false => both_stuck_sets(bounds.residual::<i128>(network)),
    }
}

fn both_stuck_sets<N: Number>(residual: Residual<N>) -> Result<[StuckSet; 2], Cancelled> {
    let preflow = maximum_preflow(residual)?;
    let [excess, deficit] = [i128::max, i128::min]
        .map(|part| preflow.excess().iter().map(|&units| part(units.into(), 0)).sum());
    Ok([
        StuckSet { inside: preflow.reachable(), excess },
        StuckSet { inside: preflow.reversed().reachable(), excess: deficit },
    ])
}

/// Sets the supplies of the source and the sink to the most that can pass between them.
pub fn supply_most(network: &mut Network, terminals: [usize; 2]) -> Result<Cut, Failure> {
    let [source, sink] = terminals;
    let bounds = Bounds::of(network);
    let (sent, source_side) = match bounds.fit_i64() {
        true => send_most(bounds.residual::<i64>(network), terminals, bounds.infinite)?,
        false => send_most(bounds.residual::<i128>(network), terminals, bounds.infinite)?,
    };
    let leaves_cut = |&arc: &u32| {
        let arc = network.arcs[arc as usize];
        source_side[arc.tail as usize] && !source_side[arc.head as usize]
    };
    if network.uncapped.iter().any(leaves_cut) {
        return Err(Failure::Unbounded);
    }
    let value = sent + network.supplies[sink];
    network.supplies[source] += value;
    network.supplies[sink] -= value;
    Ok(Cut { value, source_side })
}

/// The net flow into the sink, and the source's side of the cut.
fn send_most<N: Number>(
    mut residual: Residual<N>,
    [source, sink]: [usize; 2],
    infinite: i128,
) -> Result<(i128, Vec<bool>), Failure> {
    let mut arrived = 0;
    // Lower bounds leave some nodes with too much, and others with too little. The terminals take
    // in the excess, and then, with the network reversed, the deficit.
    if residual.excess.iter().any(|&units| units != N::ZERO) {
        // Each reversal makes two arcs of every arc in the forest.
        if residual.capacities.len() + 2 * residual.excess.len() >= 2 * MAX_ITEMS {
            return Err(Failure::OutOfRange);
        }
        for sign in [1, -1] {
            [source, sink].into_iter().for_each(|end| residual.excess[end] = N::narrow(-infinite));
            let preflow = maximum_preflow(residual)?;
            let excess = preflow.excess();
            arrived += sign * (excess[sink].into() + infinite);
            let excess: i128 = excess.iter().map(|&units| units.into().max(0)).sum();
            if excess > 0 {
                let inside = preflow.reachable().into_iter().map(|is| is == (sign > 0)).collect();
                return Err(Failure::Infeasible(StuckSet { inside, excess }));
            }
            residual = preflow.reversed();
        }
    }
    (residual.excess[source], residual.excess[sink]) = (N::narrow(infinite), N::narrow(-infinite));
    let preflow = maximum_preflow(residual)?;
    arrived += preflow.excess()[sink].into() + infinite;
    Ok((arrived, preflow.reachable()))
}
