//! Transport between small clouds with costs and masses of 120 bits, for those whose answer lies in
//! digits that the multiscale engine does not have.
//!
//! Source: successive shortest paths on reduced costs, as in N. Tomizawa, "On some techniques useful
//! for solution of transportation network problems", Networks 1 (1971). With a price, each side has
//! one more point, which makes or destroys whatever the other side wants.
//!
//! Invariant: `cost(i, j) - u[i] - v[j] >= 0`, with equality wherever mass moves.

use solver_support::ensure_memory;

use super::multiscale::{Cloud, Context};
use super::types::Solution;
use crate::error::Error;
use crate::number::Sum;

/// The bits of a side's total mass.
pub const MASS_BITS: u32 = 124;
/// It takes some minutes on this many.
pub const MOST_PAIRS: usize = 1 << 22;
/// The units in a cost of 1.
const SCALE: f64 = (1u128 << 122) as f64;

struct Search {
    /// Row by row, with a row for each source.
    costs: Vec<i128>,
    /// What each source has left, and what each sink still needs.
    left: [Vec<i128>; 2],
    u: Vec<i128>,
    v: Vec<i128>,
    /// For each sink, the sources that send to it, and how much.
    arrivals: Vec<Vec<(usize, i128)>>,
}

pub fn solve([sources, sinks]: &[Cloud; 2], context: &Context) -> Result<Solution, Error> {
    let mut left = [sources.masses.clone(), sinks.masses.clone()];
    if context.price.is_some() {
        left[0].push(sinks.masses.iter().sum());
        left[1].push(sources.masses.iter().sum());
    }
    let [rows, columns] = left.each_ref().map(Vec::len);
    ensure_memory(16 * (rows * columns) as u64)?;
    let cost = |row, column| match (row < sources.len(), column < sinks.len()) {
        (true, true) => context.cost(sources.point(row), sinks.point(column)),
        (false, false) => 0.0,
        _ => context.price.unwrap_or(0.0),
    };
    let costs = (0..rows * columns)
        .map(|pair| (cost(pair / columns, pair % columns) * SCALE) as i128)
        .collect();
    let mut search = Search {
        costs,
        left,
        u: vec![0; rows],
        v: vec![0; columns],
        arrivals: vec![Vec::new(); columns],
    };
    for start in 0..rows {
        while search.left[0][start] > 0 {
            context.checkpoint()?;
            search.augment(start);
        }
    }

    let mut transfers = Vec::new();
    for (sink, arrivals) in (0..).zip(&search.arrivals[..sinks.len()]) {
        let real = arrivals.iter().filter(|&&(source, _)| source < sources.len());
        transfers.extend(real.map(|&(source, amount)| ([source as u32, sink], amount)));
    }
    let real = |own: &[i128], extra: Option<&i128>| {
        let split = |whole: i128| Sum {
            rounded: whole as f64 / SCALE,
            lost: (whole - whole as f64 as i128) as f64 / SCALE,
        };
        own.iter().map(|own| split(own + extra.unwrap_or(&0))).collect()
    };
    let u = real(&search.u[..sources.len()], search.v.get(sinks.len()));
    let v = real(&search.v[..sinks.len()], search.u.get(sources.len()));
    Ok(Solution { transfers, potentials: [u, v] })
}

impl Search {
    /// Sends mass from a source along the shortest augmenting path to a sink that needs some.
    fn augment(&mut self, start: usize) {
        let (end, senders, receivers) = self.shortest_path(start);
        let path = || {
            let before =
                |&(source, _): &(usize, usize)| receivers[source].map(|sink| (senders[sink], sink));
            std::iter::successors(Some((senders[end], end)), before)
        };
        let undone = path().filter_map(|(source, _)| Some((source, receivers[source]?)));
        let sent = |(source, sink): (usize, usize)| {
            self.arrivals[sink].iter().find(|arrival| arrival.0 == source)
        };
        let most = self.left[0][start].min(self.left[1][end]);
        let amount =
            undone.clone().filter_map(sent).fold(most, |most, arrival| most.min(arrival.1));
        undone.for_each(|pair| self.send(pair, -amount));
        path().for_each(|pair| self.send(pair, amount));
    }

    fn send(&mut self, (source, sink): (usize, usize), amount: i128) {
        self.left[0][source] -= amount;
        self.left[1][sink] -= amount;
        let arrivals = &mut self.arrivals[sink];
        let place = arrivals.iter().position(|arrival| arrival.0 == source);
        let total = amount + place.map_or(0, |place| arrivals.swap_remove(place).1);
        arrivals.extend((total > 0).then_some((source, total)));
    }

    /// Dijkstra's method, after which the path is tight. Returns its last sink, the source before
    /// each sink, and the sink before each source but the first.
    fn shortest_path(&mut self, start: usize) -> (usize, Vec<usize>, Vec<Option<usize>>) {
        let columns = self.v.len();
        let mut distances = vec![i128::MAX; columns];
        let mut senders = vec![start; columns];
        let mut receivers = vec![None; self.u.len()];
        let mut waiting = Vec::from_iter(0..columns);
        let mut reached = vec![(start, 0)];
        let mut scanned = 0;
        let end = loop {
            for &(source, distance) in &reached[scanned..] {
                for &sink in &waiting {
                    let through = distance + self.costs[source * columns + sink]
                        - self.u[source]
                        - self.v[sink];
                    if through < distances[sink] {
                        distances[sink] = through;
                        senders[sink] = source;
                    }
                }
            }
            scanned = reached.len();
            let rank =
                |&place: &usize| (distances[waiting[place]], self.left[1][waiting[place]] == 0);
            let sink = waiting
                .swap_remove((0..waiting.len()).min_by_key(rank).expect("some sink needs mass"));
            if self.left[1][sink] > 0 {
                break sink;
            }
            for &(source, _) in &self.arrivals[sink] {
                if source != start && receivers[source].is_none() {
                    receivers[source] = Some(sink);
                    reached.push((source, distances[sink]));
                }
            }
        };
        reached
            .into_iter()
            .for_each(|(source, distance)| self.u[source] += distances[end] - distance);
        self.v
            .iter_mut()
            .zip(&distances)
            .for_each(|(own, &distance)| *own -= (distances[end] - distance).max(0));
        (end, senders, receivers)
    }
}
