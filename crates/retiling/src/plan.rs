//! A solution as a flow of magenta between neighbours, and the moves that carry it out.

use std::io::Write;

use solver_judge::Error;

use crate::case::Case;

/// The magenta tiles that cross from each cell to the right, and downwards. Less than 0 is back.
#[derive(Clone)]
pub struct Plan {
    pub flows: [Vec<i32>; 2],
}

/// The edge from `first` to the next cell along an axis.
#[derive(Clone, Copy)]
struct Edge {
    first: usize,
    axis: usize,
}

impl Plan {
    /// Each pair's tile goes along its row and then along its column.
    pub fn of_pairs(case: &Case, pairs: impl Iterator<Item = [[usize; 2]; 2]>) -> Self {
        let [mut right, mut down] = [(); 2].map(|()| vec![0; case.floor.len()]);
        for [[row, column], [to_row, to_column]] in pairs {
            for at in column.min(to_column)..column.max(to_column) {
                right[row * case.columns + at] += to_column.cmp(&column) as i32;
            }
            for at in row.min(to_row)..row.max(to_row) {
                down[at * case.columns + to_column] += to_row.cmp(&row) as i32;
            }
        }
        Self { flows: [right, down] }
    }

    /// The edges at a cell that still carry something: each with the cell that magenta leaves and
    /// the one that it enters. The flow off the right end of a row is 0, so nothing wraps around.
    fn crossings(&self, case: &Case, cell: usize) -> impl Iterator<Item = (Edge, usize, usize)> {
        [1, case.columns].into_iter().enumerate().flat_map(move |(axis, stride)| {
            [Some(cell), cell.checked_sub(stride)].into_iter().flatten().filter_map(move |first| {
                let edge = Edge { first, axis };
                let second = first + stride;
                match self.flows[axis][first] {
                    0 => None,
                    1.. => Some((edge, first, second)),
                    _ => Some((edge, second, first)),
                }
            })
        })
    }

    fn use_up(&mut self, Edge { first, axis }: Edge) {
        self.flows[axis][first] -= self.flows[axis][first].signum();
    }

    /// The magenta that the flows take out of a cell, less what they bring.
    fn outflow(&self, case: &Case, cell: usize) -> i32 {
        let signed = |(edge, from, _): (Edge, usize, usize)| {
            self.flows[edge.axis][edge.first].abs() * if from == cell { 1 } else { -1 }
        };
        self.crossings(case, cell).map(signed).sum()
    }

    /// The wrong tiles that no flow mends.
    pub fn flips(&self, case: &Case) -> impl Iterator<Item = usize> {
        (0..case.floor.len())
            .filter(|&cell| case.floor[cell] != case.target[cell] && self.outflow(case, cell) == 0)
    }

    /// The flow split into one path of cells for each magenta tile that leaves.
    pub fn paths(&self, case: &Case) -> Vec<Vec<usize>> {
        let mut rest = self.clone();
        let mut paths = Vec::new();
        for start in (0..case.floor.len()).filter(|&cell| self.outflow(case, cell) > 0) {
            let mut path = vec![start];
            let mut cell = start;
            loop {
                let onward = rest.crossings(case, cell).find(|&(_, from, _)| from == cell);
                let Some((edge, _, next)) = onward else { break };
                let arrived = rest.outflow(case, next) < 0;
                rest.use_up(edge);
                path.push(next);
                cell = next;
                if arrived {
                    break;
                }
            }
            paths.push(path);
        }
        paths
    }

    /// Flips first, and then swaps wherever the flow leads from a magenta tile onto a green one.
    /// Until the target is reached there is such a place, since the flow leads from every spare
    /// magenta tile to a cell that lacks one.
    pub fn write_moves(&self, case: &Case, cost: u64, out: &mut dyn Write) -> Result<(), Error> {
        let named = |cell| case.place(cell).map(|place| place + 1);
        let mut floor = case.floor.clone();
        let mut paid = 0;
        for cell in self.flips(case) {
            let [row, column] = named(cell);
            writeln!(out, "flip {row} {column}")?;
            floor[cell] ^= true;
            paid += u64::from(case.flip);
        }
        let mut rest = self.clone();
        let mut changed = Vec::new();
        for start in 0..floor.len() {
            changed.push(start);
            while let Some(cell) = changed.pop() {
                let ready =
                    rest.crossings(case, cell).find(|&(_, from, to)| floor[from] && !floor[to]);
                let Some((edge, from, to)) = ready else { continue };
                let ([row, column], [to_row, to_column]) = (named(from), named(to));
                writeln!(out, "swap {row} {column} {to_row} {to_column}")?;
                floor.swap(from, to);
                rest.use_up(edge);
                paid += u64::from(case.swap);
                changed.extend([from, to]);
            }
        }
        if floor != case.target || paid != cost {
            return Err(Error::fault("the moves do not reach the target at the stated cost"));
        }
        Ok(())
    }
}
