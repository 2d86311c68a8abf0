//! All that the matching engines see: each row's edges, side by side.

use crate::prefetch::prefetch;

/// The mate of a row or a column that has none.
pub const FREE: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub row: u32,
    pub column: u32,
    pub cost: i64,
}

pub struct Adjacency {
    pub columns: usize,
    /// Row `r`'s entries are `first[r]..first[r + 1]`.
    first: Vec<u32>,
    /// Each entry's column, and its place in the list of edges.
    pub heads: Vec<u32>,
    pub edges: Vec<u32>,
}

impl Adjacency {
    pub fn new([rows, columns]: [usize; 2], edges: &[Edge]) -> Self {
        let mut first = vec![0u32; rows + 2];
        edges.iter().for_each(|edge| first[edge.row as usize + 2] += 1);
        (1..first.len()).for_each(|row| first[row] += first[row - 1]);
        let (mut heads, mut places) = (vec![0; edges.len()], vec![0; edges.len()]);
        for (place, edge) in (0..).zip(edges) {
            let entry = &mut first[edge.row as usize + 1];
            (heads[*entry as usize], places[*entry as usize]) = (edge.column, place);
            *entry += 1;
        }
        first.pop();
        Self { columns, first, heads, edges: places }
    }

    pub fn rows(&self) -> usize {
        self.first.len() - 1
    }

    /// Asks for the memory of the rows that will soon leave a queue, and returns one's entries.
    #[inline(always)]
    pub fn look_ahead(&self, queue: &[u32]) -> Option<std::ops::Range<usize>> {
        if let Some(&later) = queue.get(16) {
            prefetch(&self.first, later as usize);
        }
        let entries = self.entries(*queue.get(6)?);
        prefetch(&self.heads, entries.start);
        prefetch(&self.heads, entries.end);
        Some(entries)
    }

    #[inline(always)]
    pub fn entries(&self, row: u32) -> std::ops::Range<usize> {
        self.first[row as usize] as usize..self.first[row as usize + 1] as usize
    }
}
