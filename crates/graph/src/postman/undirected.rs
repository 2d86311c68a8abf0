//! Two-way streets: a cheapest perfect matching on the streets' ends, which are called *ports*.
//!
//! A shortest route walks each street once or twice, and passes each node an even number of times
//! (Edmonds and Johnson, 1973). So at each node, the streets that are walked once pair up. A
//! street's two ports are joined at its length, which means walking it twice, and the ports of a
//! node are joined for nothing. An end of the route is one more port. No distances are needed.
//!
//! ```text
//!       │                 o
//!       │               ╱ │ ╲
//!   ────┼────     ──── o ─┼─ o ────
//!       │               ╲ │ ╱
//!       │                 o
//! ```
//!
//! The potentials come from one spare port, too expensive to be matched. Its tree spreads over the
//! whole graph, and leaves each port's dual at what the matching would cost without that port. That
//! is the route's cost if it had to end there, which by Sebő (1990) is a proof.

use std::collections::VecDeque;

use super::streets::{Plan, Streets};
use crate::blossom;
use crate::control::Cancelled;

/// A busier node is split into a tree of junctions, joined by streets of no length.
const MOST_PORTS: usize = 6;

/// Street `s` has the ports `2s` and `2s + 1`.
struct Ports {
    /// Each port's node.
    nodes: Vec<u32>,
    free_pairs: Vec<[u32; 2]>,
}

impl Ports {
    fn new(Streets { streets, ends, .. }: &Streets) -> Self {
        let nodes: Vec<u32> =
            streets.iter().map(|street| street.ends).chain(*ends).flatten().collect();
        let mut by_node: Vec<(u32, u32)> = nodes.iter().copied().zip(0..).collect();
        by_node.sort_unstable();
        let mut ports = Self { nodes, free_pairs: Vec::new() };
        let mut waiting = VecDeque::new();
        for group in by_node.chunk_by(|a, b| a.0 == b.0) {
            waiting.extend(group.iter().map(|&(_, port)| port));
            while waiting.len() > MOST_PORTS {
                let link = [0, 1].map(|side| ports.nodes.len() as u32 + side);
                ports.nodes.extend([group[0].0; 2]);
                ports.free_pairs.push(link);
                ports.add_junction(waiting.drain(..MOST_PORTS - 1).chain([link[0]]));
                waiting.push_back(link[1]);
            }
            ports.add_junction(waiting.drain(..));
        }
        ports
    }

    fn add_junction(&mut self, ports: impl Iterator<Item = u32>) {
        let mut earlier = [0; MOST_PORTS];
        for (count, port) in ports.enumerate() {
            self.free_pairs.extend(earlier[..count].iter().map(|&other| [other, port]));
            earlier[count] = port;
        }
    }
}

pub fn plan(problem: &Streets) -> Result<Plan, Cancelled> {
    let Ports { nodes, free_pairs } = Ports::new(problem);
    let lengths = || problem.streets.iter().map(|street| i128::from(street.length));
    // The spare port costs more than any matching, and its tree has time to spread before it stops.
    let spare = nodes.len() as u32;
    let surcharge = lengths().sum::<i128>() + 1;
    let bonus = 16 * surcharge;
    let beside_first = free_pairs.iter().filter(|pair| pair[0] == 0).map(|pair| pair[1]);
    let spare_pairs: Vec<_> = beside_first.chain([0]).map(|port| [port, spare]).collect();
    let gains = || {
        let twice =
            (0..).zip(lengths()).map(|(street, length)| ([2 * street, 2 * street + 1], length));
        let free = free_pairs.iter().map(|&pair| (pair, 0));
        let costly = spare_pairs.iter().map(|&pair| (pair, surcharge));
        free.chain(twice).chain(costly).map(|(pair, cost)| (pair, bonus - cost))
    };
    let (mates, duals) = blossom::solve(nodes.len() + 1, bonus, gains)?;

    let mut potentials = vec![None; problem.nodes];
    potentials[nodes[0] as usize] = Some(duals.nodes[spare as usize] / 2 + surcharge);
    for (&node, dual) in nodes.iter().zip(&duals.nodes) {
        let potential = potentials[node as usize].get_or_insert(dual / 2);
        *potential = (dual / 2).min(*potential);
    }
    // A loop's two ports may be mates within their junction.
    let walks = |street: usize| {
        let is_twice = mates[2 * street] == Some(2 * street as u32 + 1);
        1 + i64::from(is_twice && nodes[2 * street] != nodes[2 * street + 1])
    };
    Ok(Plan {
        walks: (0..problem.streets.len()).map(walks).collect(),
        potentials: potentials
            .into_iter()
            .map(|potential| potential.map_or(0, |potential| potential - surcharge))
            .collect(),
    })
}
