//! The choice between the two minimum-cost flow engines.

use super::network::{Failure, Magnitudes, Network, Solution, Stop};
use super::{feasibility, scaling, simplex};

/// Simplex may look at this many arcs or nodes for each that cost scaling is forecast to look at.
/// Its looks are about four times as quick, so it gets most of the time that scaling would take.
const LEAD: u64 = 3;

/// The algorithm that solves a flow. All give the same cost, though not always the same flow.
///
/// Below, there are n nodes and m edges, C is the largest cost and U the largest capacity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Engine {
    /// Network simplex goes first, for nearly as long as cost scaling is forecast to take, and goes
    /// on whenever that forecast grows. If scaling is the first to make the flow nearly optimal,
    /// simplex finishes from that flow. So this seldom takes over twice the time of the better
    /// engine.
    #[default]
    Auto,
    /// Network simplex: at most O(n m C U) pivots of O(m) time, and usually a few for each node.
    /// The fastest on most networks, but it can take quadratic time on long, thin ones.
    NetworkSimplex,
    /// Cost scaling by push and relabel, in O(n² m log(n C)) time. The faster on large grids.
    /// Costs far above the rest, and nodes with very many edges, slow it greatly.
    /// It may be out of range if n² C passes 2¹²¹.
    CostScaling,
}

impl Engine {
    pub(crate) fn solve(self, network: &Network) -> Result<Solution, Failure> {
        let magnitudes = network.magnitudes();
        let outcome = match self {
            Self::NetworkSimplex => simplex::start(network, magnitudes, None).finish(),
            Self::CostScaling => scaling::solve(network, magnitudes),
            Self::Auto => race(network, magnitudes),
        };
        let solution = match outcome {
            Ok(solution) => solution,
            Err(Stop::Infeasible) => {
                let [overfull, _] = feasibility::stuck_sets(network)?;
                return Err(Failure::Infeasible(overfull));
            }
            Err(Stop::Overtaken | Stop::Overflow) => return Err(Failure::OutOfRange),
            Err(Stop::Cancelled) => return Err(Failure::Cancelled),
        };
        // If an optimum exists, one leaves residual capacity on every uncapped arc, and all optimal
        // potentials must agree with that one.
        let wants_more =
            |&arc: &u32| network.arcs[arc as usize].reduced_cost(&solution.potentials) < 0;
        if network.uncapped.iter().any(wants_more) { Err(Failure::Unbounded) } else { Ok(solution) }
    }
}

/// Neither size nor shape tells which engine will win, so each gets its share of the work.
fn race(network: &Network, magnitudes: Magnitudes) -> Result<Solution, Stop> {
    let mut rival = simplex::start(network, magnitudes, None);
    let mut keep_ahead = |forecast: u64| match rival.advance(forecast.saturating_mul(LEAD))? {
        true => Err(Stop::Overtaken),
        false => Ok(()),
    };
    match scaling::nearly_solve(network, magnitudes, &mut keep_ahead) {
        Ok(basis) => {
            drop(rival);
            simplex::start(network, magnitudes, Some(basis)).finish()
        }
        Err(Stop::Overtaken | Stop::Overflow) => rival.finish(),
        Err(other) => Err(other),
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::flow::network::Arc;

    /// Two-way streets on a square grid, whose top row supplies its bottom one.
    fn grid(side: u32) -> Network {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let nodes = side * side;
        let across = (0..nodes).filter(|node| node % side > 0).map(|node| [node - 1, node]);
        let streets = across.chain((side..nodes).map(|node| [node - side, node]));
        let arcs = streets.flat_map(|[a, b]| [[a, b], [b, a]]).map(|[tail, head]| {
            let cost = random.random_range(1..1000);
            let capacity = random.random_range(20..100);
            Arc { tail, head, cost, capacity }
        });
        let supply = |node| 20 * (i128::from(node < side) - i128::from(node >= nodes - side));
        let supplies = (0..nodes).map(supply).collect();
        Network { supplies, arcs: arcs.collect(), uncapped: Vec::new() }
    }

    fn forecasts(network: &Network) -> Vec<u64> {
        let mut all = Vec::new();
        let mut listen = |forecast| {
            all.push(forecast);
            Ok(())
        };
        scaling::nearly_solve(network, network.magnitudes(), &mut listen).unwrap();
        all
    }

    #[test]
    fn scaling_wins_on_a_grid() {
        let network = grid(100);
        let budget = LEAD * forecasts(&network).into_iter().max().unwrap();
        assert!(!simplex::start(&network, network.magnitudes(), None).advance(budget).unwrap());
        assert_optimal(&network, &race(&network, network.magnitudes()).unwrap());
    }

    #[test]
    fn a_penalty_lengthens_the_head_start_of_simplex() {
        let mut network = grid(10);
        let plain = forecasts(&network)[0];
        network.arcs.push(Arc { tail: 0, head: 99, cost: 1_000_000_000, capacity: 1 });
        assert!(forecasts(&network)[0] > 4 * plain);
    }

    #[test]
    fn simplex_goes_on_from_a_pause() {
        let network = random_network(&mut ChaCha8Rng::seed_from_u64(2), 60, 1000);
        let mut paused = simplex::start(&network, network.magnitudes(), None);
        assert!((0..).position(|budget| paused.advance(budget).unwrap()) > Some(1000));
        assert_optimal(&network, &paused.finish().unwrap());
    }

    /// Has loops, parallel arcs and negative costs. An expensive ring of uncapped arcs makes it
    /// feasible.
    fn random_network(random: &mut ChaCha8Rng, nodes: u32, costliest: i64) -> Network {
        let mut supplies: Vec<i128> = (0..nodes).map(|_| random.random_range(-9..=9)).collect();
        supplies[0] -= supplies.iter().sum::<i128>();
        let ring = |tail| Arc { tail, head: (tail + 1) % nodes, cost: costliest, capacity: 0 };
        let mut arcs: Vec<Arc> = (0..nodes).map(ring).collect();
        for _ in 0..nodes * random.random_range(1..6) {
            let [tail, head] = [(); 2].map(|()| random.random_range(0..nodes));
            let cost = random.random_range(-costliest / 3..=costliest);
            arcs.push(Arc { tail, head, cost, capacity: random.random_range(0..12) });
        }
        Network { supplies, arcs, uncapped: (0..nodes).collect() }
    }

    /// Feasibility and complementary slackness prove a flow optimal.
    fn assert_optimal(network: &Network, solution: &Solution) {
        let mut flows = vec![0; network.arcs.len()];
        let mut left = network.supplies.clone();
        solution.flows.iter().for_each(|&(arc, units)| flows[arc as usize] += units);
        for ((index, arc), units) in (0..).zip(&network.arcs).zip(flows) {
            let is_uncapped = network.uncapped.contains(&index);
            let capacity = if is_uncapped { i128::MAX } else { arc.capacity.into() };
            match arc.reduced_cost(&solution.potentials) {
                ..0 => assert_eq!(units, capacity),
                0 => assert!((0..=capacity).contains(&units)),
                _ => assert_eq!(units, 0),
            }
            left[arc.tail as usize] -= units;
            left[arc.head as usize] += units;
        }
        assert!(left.iter().all(|&units| units == 0));
    }

    #[test]
    fn simplex_finishes_what_scaling_began() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        for round in 0..3000 {
            let costliest = [3, 1000, 1 << 30, 1 << 52, 1 << 58][round as usize % 5];
            let network = random_network(random, 1 + round % 61, costliest);
            let magnitudes = network.magnitudes();
            let basis = scaling::nearly_solve(&network, magnitudes, &mut |_| Ok(())).unwrap();
            let solution = simplex::start(&network, magnitudes, Some(basis)).finish();
            assert_optimal(&network, &solution.unwrap());
        }
    }
}
