//! Cost scaling by push and relabel.
//!
//! Source: A. V. Goldberg and R. E. Tarjan, "Finding minimum-cost circulations by successive
//! approximation", Mathematics of Operations Research 15 (1990). The partial augmentations and the
//! global price updates are as in Z. Király and P. Kovács, "Efficient implementations of
//! minimum-cost flow algorithms" (2012), arXiv:1207.6381.
//!
//! Invariant: `cost + potential[from] - potential[to] >= -ε` on every residual arc. Each phase divides
//! ε, and [`refine`] restores that. Costs are multiplied by n + 1, so ε = 1 is optimal.

mod basis;
mod forecast;
mod prices;
mod refine;
mod residual;
mod state;

use super::network::{Basis, Magnitudes, Network, Solution, Stop};
use crate::number::Number;
use forecast::{Forecast, Listener, PHASE_BITS};
use state::Scaling;

/// Runs the phases until the flow is optimal.
pub fn solve(network: &Network, magnitudes: Magnitudes) -> Result<Solution, Stop> {
    run_until(network, magnitudes, &mut |_| Ok(()), |phases| {
        phases.optimal_potentials().map(|potentials| Solution { flows: phases.flows(), potentials })
    })
}

/// Runs the phases until network simplex can finish in few pivots, which is two to three times as
/// fast as running them all. The `listener` hears the first forecast before any of the work.
pub fn nearly_solve(
    network: &Network,
    magnitudes: Magnitudes,
    listener: Listener,
) -> Result<Basis, Stop> {
    run_until(network, magnitudes, listener, |phases| phases.basis_if_nearly_optimal())
}

/// Cost scaling, in numbers of any width.
trait Phases {
    /// Divides ε, and makes the flow ε-optimal again.
    fn refine(&mut self, forecast: &mut Forecast) -> Result<(), Stop>;
    /// Potentials that prove the flow optimal, if they are found quickly, and always at ε = 1.
    fn optimal_potentials(&self) -> Option<Vec<i128>>;
    /// A start for network simplex, if few arcs are still in doubt, and always at ε = 1.
    fn basis_if_nearly_optimal(&self) -> Option<Basis>;
    /// The arcs that carry something.
    fn flows(&self) -> Vec<(u32, i128)>;
}

impl<N: Number, S: Number> Phases for Scaling<N, S> {
    fn refine(&mut self, forecast: &mut Forecast) -> Result<(), Stop> {
        self.epsilon = N::ONE.max(self.epsilon >> PHASE_BITS);
        self.restore_optimality(forecast)
    }

    fn optimal_potentials(&self) -> Option<Vec<i128>> {
        if self.epsilon == N::ONE {
            return Some(self.exact_potentials());
        }
        (self.epsilon < self.scale).then(|| self.refine_prices())?
    }

    fn basis_if_nearly_optimal(&self) -> Option<Basis> {
        let nodes = self.prices.len();
        let arcs = self.halves_of.len();
        // Each arc in doubt costs about a pivot. If most of them are, ε is still too coarse to
        // tell.
        let most_in_doubt = (nodes + nodes / 4).min(arcs.saturating_sub(nodes) / 2);
        let in_doubt = self.count_nearly_tight().saturating_sub(nodes);
        (in_doubt <= most_in_doubt || self.optimal_potentials().is_some()).then(|| self.basis())
    }

    fn flows(&self) -> Vec<(u32, i128)> {
        let carried = |&[_, back]: &[u32; 2]| self.residual.halves[back as usize].capacity.into();
        let flows = (0..).zip(self.halves_of.iter().map(carried));
        flows.filter(|&(_, units)| units != 0).collect()
    }
}

/// Runs phases, in the narrowest numbers that will do, until one leaves a `result`.
fn run_until<T>(
    network: &Network,
    magnitudes: Magnitudes,
    listener: Listener,
    result: fn(&dyn Phases) -> Option<T>,
) -> Result<T, Stop> {
    let mut forecast = Forecast::new(network, magnitudes, listener);
    forecast.add(0)?;
    let mut work = |phases: &mut dyn Phases| loop {
        phases.refine(&mut forecast)?;
        forecast.end_phase();
        if let Some(result) = result(phases) {
            return Ok(result);
        }
    };
    let Magnitudes { largest_cost, largest_capacity, flow_bound } = magnitudes;
    // Prices are stopped at a quarter of the range. A relabel lowers one to a scaled cost and ε
    // below a neighbour's, and an update by at most an eighth of the range. So a reduced cost, or
    // one added to a distance, fits if 16 scaled costs do.
    let price = 16 * (network.supplies.len() as i128 + 1) * (largest_cost + 1);
    // A node's excess is at most its supply, all capacities, and the bound for each uncapped arc.
    let excess =
        flow_bound.checked_mul(network.uncapped.len() as i128 + 1).ok_or(Stop::Overflow)?;
    let capacity = if network.uncapped.is_empty() { largest_capacity } else { flow_bound };
    let narrow = match (i64::holds(price.max(excess)), i32::holds(capacity.max(largest_cost))) {
        (true, true) => work(&mut Scaling::<i64, i32>::new(network, magnitudes)),
        (true, false) => work(&mut Scaling::<i64, i64>::new(network, magnitudes)),
        (false, _) => Err(Stop::Overflow),
    };
    match narrow {
        Err(Stop::Overflow) => work(&mut Scaling::<i128, i128>::new(network, magnitudes)),
        finished => finished,
    }
}
