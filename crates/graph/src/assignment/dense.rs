//! Jonker and Volgenant's method: shortest augmenting paths, after two reductions that place most
//! rows cheaply.
//!
//! Source: R. Jonker and A. Volgenant, "A shortest augmenting path algorithm for dense and sparse
//! linear assignment problems", Computing 38 (1987).
//!
//! Invariant: `cost[own] - dual[own] <= cost[any] - dual[any]` among a placed row's columns. The left
//! side is the row's own dual, so only the columns' are stored.

use super::scan::{lower_minima, relax, two_least};
use super::table::{Table, infinity};
use super::types::{Assignment, AssignmentError};
use crate::control::checkpoint;
use crate::number::Number;

const FREE: u32 = u32::MAX;
/// Augmenting row reduction can run for as long as the costs are large, so it is rationed.
const REDUCTIONS_PER_ROW: usize = 4;

struct Solver<'a, N> {
    table: &'a Table<N>,
    duals: Vec<N>,
    column_of: Vec<u32>,
    row_of: Vec<u32>,
    /// Twice a column's distance, plus 1 if it is taken, so that ties end the search early.
    keys: Vec<N>,
    /// What a column adds to its key: that 1, less twice its dual. Infinite once it is settled.
    offsets: Vec<N>,
    /// The row from which each column is best reached.
    predecessors: Vec<u32>,
    /// The columns that a search has settled: each with its distance and the row that reached it.
    settled: Vec<(usize, N, u32)>,
}

pub fn solve<N: Number>(table: &Table<N>) -> Result<Assignment, AssignmentError> {
    let Table { rows, columns, .. } = *table;
    let mut solver = Solver {
        table,
        duals: vec![N::ZERO; columns],
        column_of: vec![FREE; rows],
        row_of: vec![FREE; columns],
        keys: vec![N::MAX; columns],
        offsets: vec![N::ZERO; columns],
        predecessors: vec![0; columns],
        settled: Vec::new(),
    };
    // A column that may stay free has to keep a dual of 0.
    if rows == columns {
        solver.reduce_columns();
    }
    if columns > 1 {
        solver.reduce_rows();
    }
    (0..columns).for_each(|column| solver.reset_offset(column));
    for row in 0..rows {
        checkpoint().map_err(|_| AssignmentError::Cancelled)?;
        if solver.column_of[row] == FREE {
            solver.augment(row)?;
        }
    }
    let chosen = || solver.column_of.iter().map(|&column| column as usize).enumerate();
    Ok(Assignment {
        cost: chosen().map(|(row, column)| table.row(row)[column].into()).sum(),
        columns: chosen().map(|(_, column)| Some(column)).collect(),
        row_duals: chosen().map(|(row, column)| solver.reduced(row, column).into()).collect(),
        column_duals: solver.duals.iter().map(|&dual| dual.into()).collect(),
    })
}

impl<N: Number> Solver<'_, N> {
    fn reduced(&self, row: usize, column: usize) -> N {
        self.table.row(row)[column] - self.duals[column]
    }

    fn place(&mut self, row: u32, column: usize) {
        self.column_of[row as usize] = column as u32;
        self.row_of[column] = row;
    }

    fn reset_offset(&mut self, column: usize) {
        let taken = N::from((self.row_of[column] != FREE).into());
        self.offsets[column] = taken - self.duals[column] - self.duals[column];
    }

    /// Gives each column its least cost as a dual, and to that row if the row is still free. Where
    /// some columns cost more for every row, that is twenty times as fast.
    fn reduce_columns(&mut self) {
        self.duals.fill(N::MAX);
        for row in 0..self.table.rows {
            lower_minima(self.table.row(row), row as u32, &mut self.duals, &mut self.predecessors);
        }
        for column in 0..self.table.columns {
            if self.duals[column] >= infinity() {
                self.duals[column] = N::ZERO;
            } else if self.column_of[self.predecessors[column] as usize] == FREE {
                self.place(self.predecessors[column], column);
            }
        }
    }

    /// Augmenting row reduction: a free row takes its best column, and lowers that column's dual
    /// until its second best is as good. Random costs take 1.5 times as long without it.
    fn reduce_rows(&mut self) {
        let rows = 0..self.table.rows as u32;
        let mut free: std::collections::VecDeque<u32> =
            rows.filter(|&row| self.column_of[row as usize] == FREE).collect();
        for _ in 0..REDUCTIONS_PER_ROW * self.table.rows {
            let Some(row) = free.pop_front() else { return };
            let [(least, best), (next, second)] =
                two_least(self.table.row(row as usize), &self.duals);
            let is_allowed = |column: usize| self.table.row(row as usize)[column] < infinity();
            if !is_allowed(best) {
                continue;
            }
            // Forbidden pairs could drive a dual down without end.
            self.duals[best] =
                (self.duals[best] - (next - least)).max(-N::from(3) * self.table.largest);
            let column = if least == next && self.row_of[best] != FREE { second } else { best };
            // A tie is left to the search, which keeps the rows in order.
            if least == next && self.row_of[column] != FREE {
                continue;
            }
            let evicted = self.row_of[column];
            if evicted != FREE {
                self.column_of[evicted as usize] = FREE;
                free.push_back(evicted);
            }
            self.place(row, column);
        }
    }

    /// Dijkstra's search from a free row to the nearest free column.
    fn augment(&mut self, start: usize) -> Result<(), AssignmentError> {
        self.keys.fill(N::MAX);
        self.settled.clear();
        let mut row = start;
        let mut base = N::ZERO;
        let (end, length) = loop {
            let costs = self.table.row(row);
            let column = relax(
                costs,
                &self.offsets,
                base + base,
                row as u32,
                &mut self.keys,
                &mut self.predecessors,
            );
            let key = std::mem::replace(&mut self.keys[column], N::MAX);
            if key >= infinity() {
                let others = self.settled.iter().map(|&(column, ..)| self.row_of[column] as usize);
                let mut crowded: Vec<usize> = others.chain([start]).collect();
                crowded.sort_unstable();
                return Err(AssignmentError::Infeasible { crowded });
            }
            if self.row_of[column] == FREE {
                break (column, key / N::from(2));
            }
            let distance = (key - N::ONE) / N::from(2);
            self.settled.push((column, distance, self.predecessors[column]));
            self.offsets[column] = infinity::<N>() + infinity();
            row = self.row_of[column] as usize;
            base = distance - self.reduced(row, column);
        };
        for index in 0..self.settled.len() {
            let (column, distance, row) = self.settled[index];
            self.duals[column] -= length - distance;
            self.predecessors[column] = row;
            self.reset_offset(column);
        }
        let mut column = end as u32;
        while column != FREE {
            let row = self.predecessors[column as usize];
            let vacated = self.column_of[row as usize];
            self.place(row, column as usize);
            column = vacated;
        }
        self.reset_offset(end);
        Ok(())
    }
}
