//! The Hungarian method on a short list of pairs, from any feasible duals.
//!
//! Source: N. Tomizawa, "On some techniques useful for solution of transportation network
//! problems", Networks 1 (1971), for its shortest augmenting paths.
//!
//! Invariant: `dual[row] + dual[column] <= cost` for each listed pair, with equality if it is chosen,
//! and `dual <= ceiling`, which is the side's cost of staying alone. The result is optimal once all
//! that are alone are at the ceiling. A search from one that is not never undoes that for another,
//! so the rows are settled first, and then the columns.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::control::{Cancelled, checkpoint};
use crate::groups::Counts;

const FREE: u32 = u32::MAX;
/// No cost is larger in size than this.
pub const LARGEST_COST: u64 = 1 << 59;
/// The method gives up if a distance or a dual grows beyond this. No sum has more than five of them
/// and two costs.
const LARGEST_DUAL: i64 = 1 << 60;

/// For each row, some columns with their costs; or the other way round.
pub struct SparseCosts {
    /// There are fewer than 2³² pairs.
    first: Vec<u32>,
    pub pairs: Vec<(u32, i64)>,
}

impl SparseCosts {
    pub fn new() -> Self {
        Self { first: vec![0], pairs: Vec::new() }
    }

    pub fn end_row(&mut self) {
        self.first.push(self.pairs.len() as u32);
    }

    fn of(&self, row: usize) -> &[(u32, i64)] {
        &self.pairs[self.first[row] as usize..self.first[row + 1] as usize]
    }

    fn transposed(&self, columns: usize) -> Self {
        let mut degrees = Counts::new(columns);
        self.pairs.iter().for_each(|&(column, _)| degrees.add(column as usize));
        let (mut places, _) = degrees.into_places();
        let mut pairs = self.pairs.clone();
        for row in 0..self.first.len() - 1 {
            for &(column, cost) in self.of(row) {
                pairs[places.take(column as usize) as usize] = (row as u32, cost);
            }
        }
        Self { first: places.first().to_vec(), pairs }
    }
}

/// The rows, or the columns.
struct Side {
    duals: Vec<i64>,
    mates: Vec<u32>,
    ceiling: Option<i64>,
}

impl Side {
    fn is_settled(&self, node: usize) -> bool {
        self.mates[node] != FREE || Some(self.duals[node]) == self.ceiling
    }
}

/// Each row's column, and the duals of the rows and of the columns.
pub struct Solution {
    pub columns: Vec<Option<usize>>,
    pub duals: [Vec<i128>; 2],
}

/// Why the method stopped short.
pub enum Stop {
    /// The listed pairs leave some row with no column.
    Unplaceable,
    OverBudget,
    Overflow,
    Cancelled,
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// There are no fewer columns than rows, and no column's dual is positive. With a `plateau`, any
/// row may take any column at that cost, and no listed pair costs more. `hints` are columns for the
/// rows to try first. The searches of each side may read `budget` pairs.
pub fn solve(
    list: &SparseCosts,
    column_duals: Vec<i64>,
    plateau: Option<i64>,
    hints: &[Option<usize>],
    budget: usize,
) -> Result<Solution, Stop> {
    let (row_count, column_count) = (list.first.len() - 1, column_duals.len());
    let mut rows = Side { duals: Vec::new(), mates: vec![FREE; row_count], ceiling: plateau };
    let mut columns =
        Side { duals: column_duals, mates: vec![FREE; column_count], ceiling: Some(0) };
    for row in 0..row_count {
        let reduced = |&(column, cost): &(u32, i64)| cost - columns.duals[column as usize];
        let dual =
            list.of(row).iter().map(reduced).chain(plateau).min().ok_or(Stop::Unplaceable)?;
        rows.duals.push(dual);
        if let Some(&Some(hint)) = hints.get(row)
            && let Ok(place) = list.of(row).binary_search_by_key(&hint, |pair| pair.0 as usize)
            && reduced(&list.of(row)[place]) == dual
        {
            (rows.mates[row], columns.mates[hint]) = (hint as u32, row as u32);
        }
    }
    settle(list, &mut rows, &mut columns, budget)?;
    if !(0..column_count).all(|column| columns.is_settled(column)) {
        settle(&list.transposed(column_count), &mut columns, &mut rows, budget)?;
    }
    let mut spare = (0..column_count).filter(|&column| columns.mates[column] == FREE);
    let chosen = |&mate: &u32| if mate == FREE { spare.next() } else { Some(mate as usize) };
    let chosen = rows.mates.iter().map(chosen).collect();
    let duals =
        [rows.duals, columns.duals].map(|duals| duals.into_iter().map(i128::from).collect());
    Ok(Solution { columns: chosen, duals })
}

/// Settles every node of the `own` side.
fn settle(list: &SparseCosts, own: &mut Side, other: &mut Side, budget: usize) -> Result<(), Stop> {
    let reached = vec![(i64::MAX, FREE); other.duals.len()];
    let mut search =
        Search { list, own, other, reached, seen: Vec::new(), queue: BinaryHeap::new(), budget };
    for start in 0..search.own.duals.len() {
        if !search.own.is_settled(start) {
            checkpoint()?;
            let (length, end) = search.find_end(start)?;
            if search.augment(start, length, end) > LARGEST_DUAL {
                return Err(Stop::Overflow);
            }
        }
    }
    Ok(())
}

struct Search<'a> {
    list: &'a SparseCosts,
    own: &'a mut Side,
    other: &'a mut Side,
    /// For each node of the other side: its distance in this search, and the node that gave it.
    reached: Vec<(i64, u32)>,
    seen: Vec<u32>,
    queue: BinaryHeap<Reverse<(i64, u32)>>,
    budget: usize,
}

#[derive(Clone, Copy)]
enum End {
    /// A node of the other side that has no mate.
    Free(u32),
    /// A node of the own side whose dual reaches the ceiling, so that it may give up its mate.
    Released(usize),
}

impl Search<'_> {
    /// Dijkstra's search for the nearest end of an alternating path.
    fn find_end(&mut self, start: usize) -> Result<(i64, End), Stop> {
        let mut node = start;
        let mut distance = 0;
        let mut length = i64::MAX;
        let mut end = None;
        self.queue.clear();
        loop {
            self.budget =
                self.budget.checked_sub(self.list.of(node).len()).ok_or(Stop::OverBudget)?;
            if distance > LARGEST_DUAL {
                return Err(Stop::Overflow);
            }
            let base = distance - self.own.duals[node];
            if let Some(ceiling) = self.own.ceiling.filter(|ceiling| base + ceiling < length) {
                (length, end) = (base + ceiling, Some(End::Released(node)));
            }
            for &(next, cost) in self.list.of(node) {
                let further = base + cost - self.other.duals[next as usize];
                let known = &mut self.reached[next as usize];
                debug_assert!(further >= distance, "no listed pair has a negative slack");
                if further < known.0.min(length) {
                    self.seen.extend((known.0 == i64::MAX).then_some(next));
                    *known = (further, node as u32);
                    match self.other.mates[next as usize] {
                        FREE => (length, end) = (further, Some(End::Free(next))),
                        _ => self.queue.push(Reverse((further, next))),
                    }
                }
            }
            let mut nearest = std::iter::from_fn(|| self.queue.pop().map(|Reverse(entry)| entry))
                .take_while(|&(further, _)| further < length);
            match nearest.find(|&(further, next)| further == self.reached[next as usize].0) {
                Some((further, next)) => {
                    (distance, node) = (further, self.other.mates[next as usize] as usize)
                }
                None => return end.map(|end| (length, end)).ok_or(Stop::Unplaceable),
            }
        }
    }

    /// Returns the largest size among the duals that it changes.
    fn augment(&mut self, start: usize, length: i64, end: End) -> i64 {
        self.own.duals[start] += length;
        let mut largest = self.own.duals[start];
        for next in self.seen.drain(..).map(|next| next as usize) {
            let lead = length - std::mem::replace(&mut self.reached[next].0, i64::MAX);
            if lead > 0 {
                let mate = self.other.mates[next] as usize;
                self.other.duals[next] -= lead;
                self.own.duals[mate] += lead;
                largest = largest.max(self.own.duals[mate]).max(-self.other.duals[next]);
            }
        }
        let mut vacant = match end {
            End::Free(next) => next,
            End::Released(node) => std::mem::replace(&mut self.own.mates[node], FREE),
        };
        while vacant != FREE {
            let node = self.reached[vacant as usize].1;
            self.other.mates[vacant as usize] = node;
            vacant = std::mem::replace(&mut self.own.mates[node as usize], vacant);
        }
        largest
    }
}
