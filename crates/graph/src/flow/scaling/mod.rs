//! Cost scaling by push and relabel.
//!
//! Source: A. V. Goldberg and R. E. Tarjan, "Finding minimum-cost circulations by successive
//! approximation", Mathematics of Operations Research 15 (1990). The partial augmentations and the
//! global price updates are as in Z. Király and P. Kovács, "Efficient implementations of
//! minimum-cost flow algorithms" (2012), arXiv:1207.6381.
//!
//! Invariant: the flow is ε-optimal, that is, no residual arc has a reduced cost below -ε. Each
//! phase divides ε, and [`refine`] restores that. Costs are multiplied by n + 1, so ε = 1 is optimal.

mod basis;
mod prices;
mod refine;
mod state;

use super::network::{Basis, Magnitudes, Network, Solution, Stop};
use crate::number::Number;
use state::Scaling;

/// Each phase divides ε by two to this power.
const PHASE_BITS: u32 = 4;

/// Is offered a nearly optimal flow. If it is `OverBudget`, the phases go on.
pub type Finisher<'a> = Option<&'a dyn Fn(Basis) -> Result<Solution, Stop>>;

/// Solves in the narrowest numbers that will do.
pub fn solve(
    network: &Network,
    magnitudes: Magnitudes,
    finisher: Finisher,
) -> Result<Solution, Stop> {
    let Magnitudes { largest_cost, largest_capacity, flow_bound } = magnitudes;
    // A path costs less than P = scale² (C + 1) once it is scaled. Prices are stopped at a quarter
    // of the range, and pass that by less than P. So a reduced cost, or one added to a distance,
    // stays under half the range and 4 P, which fits if 8 P does.
    let scale = network.supplies.len() as i128 + 1;
    let price = (8 * scale * scale).checked_mul(largest_cost + 1).ok_or(Stop::Overflow)?;
    // A node's excess is at most its supply, all capacities, and the bound for each uncapped arc.
    let excess =
        flow_bound.checked_mul(network.uncapped.len() as i128 + 1).ok_or(Stop::Overflow)?;
    let capacity = if network.uncapped.is_empty() { largest_capacity } else { flow_bound };
    let narrow = match (i64::holds(price.max(excess)), i32::holds(capacity.max(largest_cost))) {
        (true, true) => run(Scaling::<i64, i32>::new(network, magnitudes), finisher),
        (true, false) => run(Scaling::<i64, i64>::new(network, magnitudes), finisher),
        (false, _) => Err(Stop::Overflow),
    };
    match narrow {
        Err(Stop::Overflow) => run(Scaling::<i128, i128>::new(network, magnitudes), finisher),
        finished => finished,
    }
}

fn run<N: Number, S: Number>(
    mut scaling: Scaling<N, S>,
    finisher: Finisher,
) -> Result<Solution, Stop> {
    let (nodes, arcs) = (scaling.prices.len(), scaling.adjacency.halves.len());
    // Each arc in doubt costs about a pivot. If most of them are, ε is still too coarse to tell.
    let mut most_in_doubt = (nodes + nodes / 4).min(arcs.saturating_sub(nodes) / 2);
    let potentials = loop {
        scaling.epsilon = N::ONE.max(scaling.epsilon >> PHASE_BITS);
        scaling.refine()?;
        if scaling.epsilon == N::ONE {
            break scaling.exact_potentials();
        }
        if scaling.epsilon < scaling.scale
            && let Some(potentials) = scaling.refine_prices()
        {
            break potentials;
        }
        if let Some(finish) = finisher
            && let in_doubt = scaling.count_nearly_tight().saturating_sub(nodes)
            && in_doubt <= most_in_doubt
        {
            match finish(scaling.basis()) {
                Err(Stop::OverBudget) => most_in_doubt = in_doubt / 2,
                finished => return finished,
            }
        }
    };
    Ok(Solution { flows: scaling.flows(), potentials })
}
