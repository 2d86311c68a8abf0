//! Hopcroft and Karp's maximum matching.
//!
//! Source: J. E. Hopcroft and R. M. Karp, "An n^5/2 algorithm for maximum matchings in bipartite
//! graphs", SIAM Journal on Computing 2 (1973).
//!
//! Invariant: after a phase, no shortest augmenting path is left. A phase here goes on to take
//! longer paths too, so that paths of many lengths do not need a phase each. They also go up one
//! level at each step, so no row's distance from the free rows ever falls, and the bound of O(√n)
//! phases holds.

use super::adjacency::{Adjacency, FREE};
use crate::control::{Cancelled, checkpoint};

const UNREACHED: u32 = u32::MAX;
/// The level of a row that this phase has used, or found to lead nowhere.
const SPENT: u32 = u32::MAX - 1;

pub struct Largest {
    /// Each row's entry, and each column's row.
    pub entry_of: Vec<u32>,
    pub row_of: Vec<u32>,
    levels: Vec<u32>,
}

impl Largest {
    pub fn new(graph: &Adjacency) -> Result<Self, Cancelled> {
        let rows = graph.rows();
        let mut matching = Self {
            entry_of: vec![FREE; rows],
            row_of: vec![FREE; graph.columns],
            levels: vec![UNREACHED; rows],
        };
        let (mut free, mut path): (Vec<u32>, _) = ((0..rows as u32).collect(), Vec::new());
        loop {
            checkpoint()?;
            free.retain(|&row| matching.entry_of[row as usize] == FREE);
            if !matching.assign_levels(graph, &free) {
                return Ok(matching);
            }
            free.iter().for_each(|&row| matching.augment(graph, row, &mut path));
        }
    }

    /// Whether an alternating path leads to the row from a free one. Those rows have more than
    /// their columns can take.
    pub fn is_crowded(&self, row: u32) -> bool {
        self.levels[row as usize] != UNREACHED
    }

    fn place(&mut self, graph: &Adjacency, row: u32, entry: usize) {
        self.entry_of[row as usize] = entry as u32;
        self.row_of[graph.heads[entry] as usize] = row;
    }

    /// Searches breadth-first from the free rows, and says whether it meets a free column.
    fn assign_levels(&mut self, graph: &Adjacency, free: &[u32]) -> bool {
        self.levels.fill(UNREACHED);
        free.iter().for_each(|&row| self.levels[row as usize] = 0);
        let mut queue = free.to_vec();
        let mut done = 0;
        let mut found = false;
        while let Some(&row) = queue.get(done) {
            done += 1;
            graph.look_ahead(&queue[done..]);
            for &column in &graph.heads[graph.entries(row)] {
                match self.row_of[column as usize] {
                    FREE => found = true,
                    next if self.levels[next as usize] == UNREACHED => {
                        self.levels[next as usize] = self.levels[row as usize] + 1;
                        queue.push(next);
                    }
                    _ => {}
                }
            }
        }
        found
    }

    /// Searches depth-first for a free column, one level further at each step.
    fn augment(&mut self, graph: &Adjacency, start: u32, path: &mut Vec<(u32, usize)>) {
        // Each row of the path, with the entry after the one that it left by.
        path.clear();
        let mut entered = Some(start);
        loop {
            if let Some(row) = entered.take() {
                self.levels[row as usize] = SPENT;
                if let Some(entry) = graph
                    .entries(row)
                    .find(|&entry| self.row_of[graph.heads[entry] as usize] == FREE)
                {
                    self.place(graph, row, entry);
                    return path.iter().for_each(|&(row, after)| self.place(graph, row, after - 1));
                }
                path.push((row, graph.entries(row).start));
            }
            let depth = path.len() as u32;
            let Some((row, after)) = path.last_mut() else { return };
            let next_row = |entry: usize| self.row_of[graph.heads[entry] as usize];
            match (*after..graph.entries(*row).end)
                .find(|&entry| self.levels[next_row(entry) as usize] == depth)
            {
                Some(entry) => (*after, entered) = (entry + 1, Some(next_row(entry))),
                None => _ = path.pop(),
            }
        }
    }
}
