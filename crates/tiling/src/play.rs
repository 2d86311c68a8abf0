//! A layout that is changed one domino at a time. Cells count from 0, row by row.

use solver_graph::grid::DominoMatching;
use solver_judge::{Error, Request, Scanner};

pub use crate::layout::Counts;
pub use crate::proof::{Direction, Size};

use crate::board::{Board, Map};
use crate::layout::{HALF, Layout};
use crate::proof::{Proof, odd_runs};
use crate::{Input, count, methods, review};

/// A board, its best counts, and an attempt.
pub struct Game {
    board: Board,
    map: Map,
    layout: Layout,
    duals: DominoMatching,
    best: Counts,
    proof: Proof,
}

/// One improvement, along an alternating path or cycle.
pub struct Hint {
    /// What to do, as the rest of a sentence.
    pub idea: String,
    /// The first two get a domino, and so on in pairs, in place of the dominoes between those pairs.
    pub cells: Vec<usize>,
    /// Whether a domino from the last cell to the first is lifted too.
    pub is_cycle: bool,
}

impl Game {
    /// With nothing laid.
    ///
    /// # Errors
    ///
    /// The board has more than `most_side` rows or columns.
    pub fn new(Input(board): Input, most_side: u64) -> Result<Self, Error> {
        let [rows, columns] = board.size();
        if rows.max(columns) > most_side {
            return Err(Error::Usage(format!(
                "a game takes boards of up to {most_side}×{most_side}, and this one is {rows}×{columns}"
            )));
        }
        let map = board.map().into_owned();
        let duals = methods::by_grid(&board, &Request::new("grid"))?;
        let best = methods::counts_of(&map, &duals);
        let proof = Proof::find(&board, best, || Ok(duals.clone()))?;
        Ok(Self { layout: Layout::bare(&map), board, map, duals, best, proof })
    }

    /// The cells in a row.
    pub fn columns(&self) -> usize {
        self.map.columns
    }

    /// For each cell, whether it is to be covered.
    pub fn free(&self) -> &[bool] {
        &self.map.free
    }

    /// A cell's side of the bipartite graph.
    pub fn is_dark(&self, cell: usize) -> bool {
        self.map.is_dark(cell)
    }

    /// The edges of that graph: each place for a domino, by its two cells in order, and whether it is vertical.
    pub fn places(&self) -> impl Iterator<Item = ([usize; 2], bool)> {
        let places = (0..self.map.free.len()).flat_map(|cell| {
            let [_, below, _, right] = self.map.neighbours(cell);
            [below.map(|next| ([cell, next], true)), right.map(|next| ([cell, next], false))]
        });
        places.flatten().filter(|(cells, _)| cells.iter().all(|&cell| self.map.free[cell]))
    }

    /// The other cell under the domino on this one.
    pub fn partner(&self, cell: usize) -> Option<usize> {
        self.layout.partner(cell)
    }

    /// Those of the attempt, and those of a best layout.
    pub fn counts(&self) -> [Counts; 2] {
        [self.layout.counts(), self.best]
    }

    /// The layout, as `review` reads it.
    pub fn attempt(&self) -> String {
        let rows = self.layout.cells.chunks(self.map.columns).map(String::from_utf8_lossy);
        Vec::from_iter(rows).join("\n")
    }

    /// Takes up an attempt in any form that `review` reads.
    ///
    /// # Errors
    ///
    /// It cannot be read, or is illegal.
    pub fn resume(&mut self, attempt: &str) -> Result<(), Error> {
        self.layout = Scanner::over(attempt, |text| review::legal_layout(&self.map, text))?;
        Ok(())
    }

    /// Lays a domino on two cells.
    ///
    /// # Errors
    ///
    /// Why it cannot lie there.
    pub fn lay(&mut self, cells: [usize; 2]) -> Result<(), Error> {
        let places = cells.map(|cell| [cell / self.map.columns + 1, cell % self.map.columns + 1]);
        review::lay(&self.map, places, &mut self.layout).map_err(|(_, cause)| {
            let [one, other] = cells.map(|cell| self.map.name(cell));
            Error::Usage(format!("the domino {one}-{other} {cause}"))
        })
    }

    /// Lifts the domino on a cell, and says whether there was one.
    pub fn lift(&mut self, cell: usize) -> bool {
        let partner = self.layout.partner(cell);
        partner
            .inspect(|&other| [cell, other].iter().for_each(|&end| self.layout.cells[end] = HALF));
        partner.is_some()
    }

    /// There is none for a best layout.
    ///
    /// # Errors
    ///
    /// Only a fault in the solver.
    pub fn hint(&self) -> Result<Option<Hint>, Error> {
        let found = review::improve(&self.map, &self.layout, &self.duals)?;
        Ok(found.map(|(change, _)| Hint {
            idea: change.idea(&self.map),
            cells: change.cells,
            is_cycle: change.is_cycle,
        }))
    }

    /// Follows the hint, with its errors.
    pub fn step(&mut self) -> Result<(), Error> {
        if let Some((_, better)) = review::improve(&self.map, &self.layout, &self.duals)? {
            self.layout = better;
        }
        Ok(())
    }

    /// The number of best layouts, in decimal.
    ///
    /// # Errors
    ///
    /// Counting them takes more than `most_profiles` steps.
    pub fn count(&self, most_profiles: usize) -> Result<String, Error> {
        Ok(count::best_layouts(&self.board, &self.duals, None, most_profiles)?.0)
    }

    /// Takes up a uniformly random best layout, with the errors of [`count`](Self::count).
    pub fn shuffle(&mut self, seed: u64, most_profiles: usize) -> Result<(), Error> {
        let (_, sample) = count::best_layouts(&self.board, &self.duals, Some(seed), most_profiles)?;
        let best = sample.filter(|layout| layout.counts() == self.best);
        self.layout = best.ok_or_else(|| Error::fault("the sample is not a best layout"))?;
        Ok(())
    }

    /// Why no more whole dominoes fit, and why no fewer of them are horizontal.
    pub fn proof(&self) -> (&Size, &Direction) {
        (&self.proof.size, &self.proof.direction)
    }

    /// The fewest cells that are left for halves.
    pub fn halves(&self) -> u64 {
        self.proof.halves()
    }

    /// The sum that gives the fewest horizontal dominoes, unless all can be vertical.
    pub fn horizontal_sum(&self) -> Option<String> {
        self.proof.horizontal_sum()
    }

    /// The top cell and the length of each unbroken run down a column that has an odd length.
    pub fn odd_runs(&self) -> impl Iterator<Item = [usize; 2]> {
        let columns = self.map.columns;
        (0..columns).flat_map(move |column| {
            let runs = odd_runs(&self.map, column).into_iter();
            runs.map(move |[row, length]| [row * columns + column, length])
        })
    }
}
