//! Dinic's maximum flow, for the questions that ignore cost: how much, and if not, why not.

use super::adjacency::Adjacency;
use super::network::{Failure, Network};

/// More than all finite capacities and supplies together, which stay under 2⁹⁶.
const ENDLESS_SUPPLY: i128 = 1 << 100;
const ENDLESS_ROOM: i128 = 1 << 110;
const UNREACHED: u32 = u32::MAX;

pub struct Cut {
    pub value: i128,
    pub source_side: Vec<bool>,
    /// What each arc carries in one maximum flow.
    pub flows: Vec<i128>,
}

/// For an infeasible network, the nodes that the supply which cannot be placed can reach.
pub fn overfull_set(network: &Network) -> Vec<bool> {
    let mut router = Router::new(network);
    router.route();
    router.reached()
}

/// Sets the supplies of `source` and `sink` to the most that can pass between them.
pub fn supply_most(network: &mut Network, source: usize, sink: usize) -> Result<Cut, Failure> {
    let mut router = Router::new(network);
    let mut sent = 0;
    // The terminals first take in what lower bounds leave over, then make up what they leave short.
    for [at_source, at_sink] in [[-1, -1], [1, 1], [1, -1]] {
        router.excess[source] = at_source * ENDLESS_SUPPLY;
        router.excess[sink] = at_sink * ENDLESS_SUPPLY;
        router.route();
        sent += at_source * ENDLESS_SUPPLY - router.excess[source];
        if router.excess[source] == 0 {
            return Err(Failure::Unbounded);
        }
        let stuck = |(node, units): (usize, &i128)| {
            node != source && node != sink && units.signum() == -at_source
        };
        if router.excess.iter().enumerate().any(stuck) {
            return Err(Failure::Infeasible(router.reached()));
        }
    }
    let value = sent - network.supplies[source];
    network.supplies[source] += value;
    network.supplies[sink] -= value;
    let flows =
        router.adjacency.halves.iter().map(|&[_, back]| router.room[back as usize]).collect();
    Ok(Cut { value, source_side: router.reached(), flows })
}

struct Router {
    adjacency: Adjacency,
    /// Each half's head and twin.
    links: Vec<[u32; 2]>,
    room: Vec<i128>,
    excess: Vec<i128>,
    level: Vec<u32>,
}

impl Router {
    fn new(network: &Network) -> Self {
        let adjacency = Adjacency::new(network);
        let mut links = vec![[0; 2]; 2 * network.arcs.len()];
        let mut room = vec![0; links.len()];
        let arcs = network.arcs.iter().zip(network.capacities::<i128>(ENDLESS_ROOM));
        for ((arc, capacity), &[forth, back]) in arcs.zip(&adjacency.halves) {
            links[forth as usize] = [arc.head, back];
            links[back as usize] = [arc.tail, forth];
            room[forth as usize] = capacity;
        }
        let level = vec![UNREACHED; network.supplies.len()];
        Self { adjacency, links, room, excess: network.supplies.clone(), level }
    }

    /// Moves excess to deficits until none can reach one.
    fn route(&mut self) {
        let (mut order, mut path) = (Vec::new(), Vec::new());
        while let Some(sources) = self.assign_levels(&mut order) {
            let mut next_half = self.adjacency.first.clone();
            for &source in &order[..sources] {
                self.drain(source as usize, &mut next_half, &mut path);
            }
        }
    }

    /// Searches breadth-first from all excess. If that finds a deficit, says how many of `order`
    /// are its starting points.
    fn assign_levels(&mut self, order: &mut Vec<u32>) -> Option<usize> {
        order.clear();
        for (node, level) in self.level.iter_mut().enumerate() {
            *level = if self.excess[node] > 0 { 0 } else { UNREACHED };
            order.extend((*level == 0).then_some(node as u32));
        }
        let (sources, mut found, mut done) = (order.len(), false, 0);
        while let Some(node) = order.get(done).map(|&node| node as usize) {
            done += 1;
            found |= self.excess[node] < 0;
            for half in self.adjacency.leaving(node) {
                let head = self.links[half][0];
                if self.room[half] > 0 && self.level[head as usize] == UNREACHED {
                    self.level[head as usize] = self.level[node] + 1;
                    order.push(head);
                }
            }
        }
        found.then_some(sources)
    }

    /// Sends the source's excess up the levels for as long as it finds deficits.
    fn drain(&mut self, source: usize, next_half: &mut [u32], path: &mut Vec<usize>) {
        path.clear();
        while self.excess[source] > 0 {
            let node = path.last().map_or(source, |&half| self.links[half][0] as usize);
            if self.excess[node] < 0 {
                let wanted = self.excess[source].min(-self.excess[node]);
                let units = path.iter().fold(wanted, |units, &half| units.min(self.room[half]));
                for &half in path.iter() {
                    self.room[half] -= units;
                    self.room[self.links[half][1] as usize] += units;
                }
                self.excess[source] -= units;
                self.excess[node] += units;
                path.truncate(path.iter().take_while(|&&half| self.room[half] > 0).count());
                continue;
            }
            let end = self.adjacency.leaving(node).end;
            let onward = (next_half[node] as usize..end).find(|&half| {
                self.room[half] > 0
                    && self.level[self.links[half][0] as usize] == self.level[node] + 1
            });
            if let Some(half) = onward {
                next_half[node] = half as u32;
                path.push(half);
            } else {
                self.level[node] = UNREACHED;
                if path.pop().is_none() {
                    return;
                }
            }
        }
    }

    fn reached(&self) -> Vec<bool> {
        self.level.iter().map(|&level| level != UNREACHED).collect()
    }
}
