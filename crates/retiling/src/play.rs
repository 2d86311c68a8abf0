//! Moves that are made one at a time. Cells count from 0, row by row, and `true` is magenta.

use solver_graph::Control;
use solver_judge::{Error, Scanner};

use crate::Input;
use crate::case::Case;
use crate::methods::{self, Answer};
use crate::picture::bill;
use crate::plan::Plan;
use crate::proof::Proof;
use crate::review::attempt::{Attempt, Move, cost, tally};
use crate::review::improve::{Change, Kind, least_cost};
use crate::review::trips::Replay;
use crate::review::words::idea;
use crate::trip::Trip;

/// One case, its least cost, and an attempt.
pub struct Game {
    case: Case,
    moves: Vec<Move>,
    replay: Replay,
    least: u64,
    best: Plan,
    proof: Proof,
}

/// The way of one unit of magenta, which several tiles may carry in relay.
#[derive(Clone, PartialEq, Eq)]
pub struct Route {
    /// A flip alone has one.
    pub cells: Vec<usize>,
    /// Whether a flip makes it at the first cell, and whether one destroys it at the last.
    pub flips: [bool; 2],
    /// Of its swaps and flips.
    pub cost: u64,
}

/// One improvement, or a way on to the target.
pub struct Hint {
    /// What to do, as the rest of a sentence.
    pub idea: &'static str,
    /// The attempt's routes that go.
    pub dropped: Vec<Route>,
    /// Those that come.
    pub added: Vec<Route>,
    /// The cells of a swap that does nothing, and goes.
    pub idle_swap: Option<[usize; 2]>,
    /// The cost of all the moves afterwards.
    pub cost: u64,
}

impl Game {
    /// A game for each case, with no moves made.
    ///
    /// # Errors
    ///
    /// There is no case, there are more than `most_cases`, or one has more than `most_side` rows or columns.
    pub fn all(
        Input(cases): Input,
        most_cases: usize,
        most_side: usize,
    ) -> Result<Vec<Self>, Error> {
        let side = cases.iter().map(|case| case.rows().max(case.columns)).max().unwrap_or(0);
        if !(1..=most_cases).contains(&cases.len()) || side > most_side {
            return Err(Error::Usage(format!(
                "a game takes 1 to {most_cases} cases of up to {most_side} a side, and this input has {} and {side}",
                cases.len()
            )));
        }
        cases.into_iter().map(Self::new).collect()
    }

    fn new(case: Case) -> Result<Self, Error> {
        let Answer { cost, plan, heights } = methods::by_grid(&case, &Control::new(), |_, _| ())?;
        Ok(Self {
            moves: Vec::new(),
            replay: Replay::of(&case, &[]),
            least: cost,
            best: plan.ok_or_else(|| Error::fault("the grid method gave no moves"))?,
            proof: Proof::new(&case, heights.unwrap_or_default(), cost)?,
            case,
        })
    }

    /// The cells in a row.
    pub fn columns(&self) -> usize {
        self.case.columns
    }

    /// Of a flip and of a swap.
    pub fn prices(&self) -> [u32; 2] {
        [self.case.flip, self.case.swap]
    }

    /// The tiles at the start, now and in the target.
    pub fn floors(&self) -> [&[bool]; 3] {
        [&self.case.floor, &self.replay.floor, &self.case.target]
    }

    /// The least that it costs to mend a wrong tile of each colour together.
    pub fn pair_cost(&self, cells: [usize; 2]) -> u64 {
        least_cost(&self.case, cells.map(Some))
    }

    /// That of the attempt, and the least that reaches the target.
    pub fn costs(&self) -> [u64; 2] {
        [cost(&self.case, &self.moves), self.least]
    }

    /// The attempt's cost as a sum, such as `1 flip × 5 + 2 swaps × 2`.
    pub fn bill(&self) -> String {
        let [flips, swaps] = tally(&self.moves);
        bill(&self.case, flips, swaps)
    }

    /// How many tiles still differ from the target.
    pub fn wrong(&self) -> usize {
        self.replay.wrong.len()
    }

    /// Whether the attempt reaches the target at least cost.
    pub fn is_best(&self) -> bool {
        self.wrong() == 0 && self.costs()[0] == self.least
    }

    /// Where the attempt has taken magenta.
    pub fn routes(&self) -> Vec<Route> {
        self.replay.trips.iter().map(|trip| self.route(trip)).collect()
    }

    fn route(&self, trip: &Trip) -> Route {
        Route { cells: trip.cells.clone(), flips: trip.flips, cost: trip.cost(&self.case) }
    }

    /// The moves, as `review` reads them.
    pub fn attempt(&self) -> String {
        Vec::from_iter(self.moves.iter().map(|step| step.spelled(&self.case))).join("\n")
    }

    /// Takes up an attempt as `review` reads it.
    ///
    /// # Errors
    ///
    /// It cannot be read, or is illegal.
    pub fn resume(&mut self, attempt: &str) -> Result<(), Error> {
        let cases = std::slice::from_ref(&self.case);
        let mut attempt = Scanner::over(attempt, |text| Attempt::read(cases, text))?;
        if let Some(illegal) = attempt.first_illegal {
            return Err(Error::Usage(illegal.cause));
        }
        self.take_up(attempt.lists.remove(0).moves);
        Ok(())
    }

    fn take_up(&mut self, moves: Vec<Move>) {
        self.replay = Replay::of(&self.case, &moves);
        self.moves = moves;
    }

    /// Flips a tile, if both cells are one, or else swaps two.
    ///
    /// # Errors
    ///
    /// Why that is no move.
    pub fn make(&mut self, cells: [usize; 2]) -> Result<(), Error> {
        let places = cells.map(|cell| self.case.place(cell).map(|at| at as i128 + 1));
        let named = if cells[0] == cells[1] { &places[0] } else { places.as_flattened() };
        let step = Move::at(&self.case, named).map_err(|(_, cause)| {
            let [[row, column], [to_row, to_column]] = places;
            Error::Usage(format!("({row},{column}) with ({to_row},{to_column}) {cause}"))
        })?;
        self.take_up([&self.moves[..], &[step]].concat());
        Ok(())
    }

    /// There is none for best moves.
    ///
    /// # Errors
    ///
    /// Only a fault in the solver.
    pub fn hint(&self) -> Result<Option<Hint>, Error> {
        let Some((change, moves)) = self.improved()? else { return Ok(None) };
        let idle =
            if let Kind::IdleSwap(index) = change.kind { self.moves.get(index) } else { None };
        Ok(Some(Hint {
            idea: idea(&self.replay, &change),
            dropped: change
                .dropped
                .iter()
                .map(|&trip| self.route(&self.replay.trips[trip]))
                .collect(),
            added: change.added.iter().map(|trip| self.route(trip)).collect(),
            idle_swap: if let Some(&Move::Swap(one, other)) = idle {
                Some([one, other])
            } else {
                None
            },
            cost: cost(&self.case, &moves),
        }))
    }

    /// Follows the hint, with its errors.
    pub fn step(&mut self) -> Result<(), Error> {
        if let Some((_, moves)) = self.improved()? {
            self.take_up(moves);
        }
        Ok(())
    }

    fn improved(&self) -> Result<Option<(Change, Vec<Move>)>, Error> {
        (!self.is_best())
            .then(|| Change::checked(&self.case, &self.moves, &self.replay, &self.best))
            .transpose()
    }

    /// The proof: a height for each cell, within a flip's price of 0 and a swap's of its neighbours'.
    pub fn heights(&self) -> &[i64] {
        &self.proof.heights
    }

    /// The heights that magenta must leave, less those that it must reach, such as `7 - 2 = 5`.
    pub fn height_difference(&self) -> String {
        self.proof.difference()
    }
}
