//! Why no layout is better: the plainest argument that is enough for this board.

use std::io::{self, Write};

use solver_graph::grid::DominoMatching;
use solver_judge::Error;

use crate::board::{Board, Map, Square};
use crate::layout::Counts;

const ABOUT_RUNS: &str = "\
A run is an unbroken stretch of free cells in a column. Vertical dominoes cannot fill an odd one.";
const ABOUT_POTENTIALS: &str = "\
Each free cell has a number below. Put a domino anywhere, and add the two numbers under it.
The sum is at most 0 if the domino is vertical, and at most 2 if it is horizontal.";

pub struct Proof {
    pub free: u64,
    pub size: Size,
    pub direction: Direction,
}

/// Why no more whole dominoes fit.
pub enum Size {
    /// A domino covers one cell of each colour of a chessboard.
    Colours {
        /// The free cells that have the colour of the top left corner.
        dark: u64,
        /// The other free cells.
        light: u64,
    },
    /// A vertex cover: cells, of which every place for a domino has one.
    Cover {
        /// Whether each cell is one of them.
        cells: Vec<bool>,
        /// How many they are.
        count: u64,
    },
}

/// Why no fewer of them are horizontal.
pub enum Direction {
    /// None is.
    AllVertical,
    /// So many runs down a column have an odd length.
    OddRuns(u64),
    /// The two under a domino add up to at most 0 if it is vertical, and 2 if it is horizontal.
    Potentials {
        /// One for each cell.
        cells: Vec<i32>,
        /// That of the free cells.
        sum: i64,
        /// The sum of as many of the largest as there are halves.
        largest: i64,
    },
}

/// The first row and the length of each run of a column that has an odd length.
pub fn odd_runs(map: &Map, column: usize) -> Vec<[usize; 2]> {
    let cells = map.free.iter().skip(column).step_by(map.columns).chain([&false]);
    let mut runs = Vec::new();
    let mut top = 0;
    for (row, _) in cells.enumerate().filter(|&(_, &free)| !free) {
        runs.extend(((row - top) % 2 == 1).then_some([top, row - top]));
        top = row + 1;
    }
    runs
}

/// The dark cells, the light cells and the odd runs.
fn tally(board: &Board) -> [u64; 3] {
    match board {
        &Board::Square(Square { side, row, column }) => {
            let cells = side * side;
            let on_light = (row + column) % 2;
            let runs = (side - 1) * (side % 2) + (row - 1) % 2 + (side - row) % 2;
            [cells.div_ceil(2) - (1 - on_light), cells / 2 - on_light, runs]
        }
        Board::Map(map) => {
            let free = || (0..map.free.len()).filter(|&cell| map.free[cell]);
            let dark = free().filter(|&cell| map.is_dark(cell)).count();
            let runs = (0..map.columns).map(|column| odd_runs(map, column).len()).sum();
            [dark, free().count() - dark, runs].map(|count| count as u64)
        }
    }
}

impl Proof {
    /// Asks for the verified `duals` only if counting is not enough.
    pub fn find(
        board: &Board,
        counts: Counts,
        duals: impl FnOnce() -> Result<DominoMatching, Error>,
    ) -> Result<Self, Error> {
        let [dark, light, runs] = tally(board);
        let size = Size::Colours { dark, light };
        let direction = Direction::AllVertical;
        let mut proof = Self { free: dark + light, size, direction };
        let dominoes = counts.vertical + counts.horizontal;
        if counts.horizontal > 0 {
            proof.direction = Direction::OddRuns(runs);
        }
        if proof.bound() == counts {
            return Ok(proof);
        }
        let DominoMatching { cover, potentials, .. } = duals()?;
        if proof.most_dominoes() != dominoes {
            let count = cover.iter().filter(|&&chosen| chosen).count() as u64;
            proof.size = Size::Cover { cells: cover, count };
        }
        if proof.least_horizontal() != counts.horizontal {
            proof.direction = Direction::of(&board.map(), potentials, proof.halves() as usize);
        }
        let short = || Error::fault("the proof falls short of the answer");
        (proof.bound() == counts).then_some(proof).ok_or_else(short)
    }

    pub fn most_dominoes(&self) -> u64 {
        match self.size {
            Size::Colours { dark, light } => dark.min(light),
            Size::Cover { count, .. } => count,
        }
    }

    pub fn halves(&self) -> u64 {
        self.free - 2 * self.most_dominoes()
    }

    fn least_horizontal(&self) -> u64 {
        match self.direction {
            Direction::AllVertical => 0,
            Direction::OddRuns(runs) => runs.saturating_sub(self.halves()) / 2,
            Direction::Potentials { sum, largest, .. } => (sum - largest).max(0) as u64 / 2,
        }
    }

    fn bound(&self) -> Counts {
        let horizontal = self.least_horizontal().min(self.most_dominoes());
        Counts::new(self.free, self.most_dominoes() - horizontal, horizontal)
    }

    /// The sum that gives the fewest horizontal dominoes.
    pub fn horizontal_sum(&self) -> Option<String> {
        let (from, less) = match self.direction {
            Direction::AllVertical => return None,
            Direction::OddRuns(runs) => (runs as i64, self.halves() as i64),
            Direction::Potentials { sum, largest, .. } => (sum, largest),
        };
        let sign = if less < 0 { '+' } else { '-' };
        Some(format!("({from} {sign} {}) / 2 = {}", less.abs(), self.least_horizontal()))
    }

    pub fn write(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        self.write_size(board, out)?;
        let free = self.free;
        let most = self.most_dominoes();
        let halves = self.halves();
        writeln!(out, "Whole dominoes: at most {most}.")?;
        let cuts = halves.div_ceil(2);
        writeln!(out, "Halves: at least {free} - 2 * {most} = {halves}. Cuts: at least {cuts}.")?;
        self.write_direction(board, out)?;
        let least = self.horizontal_sum();
        least.map_or(Ok(()), |sum| writeln!(out, "Horizontal dominoes: at least {sum}."))
    }

    fn write_size(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        match &self.size {
            Size::Colours { dark, light } => writeln!(
                out,
                "Free cells, as on a chessboard: {dark} dark and {light} light. A domino covers one of each."
            ),
            Size::Cover { cells, count } => {
                writeln!(
                    out,
                    "Cells marked x: {count}. Wherever a domino lies, it covers at least one of them."
                )?;
                write_grid(&board.map(), "", out, |cell| if cells[cell] { 'x' } else { '.' })
            }
        }
    }

    fn write_direction(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        match &self.direction {
            Direction::AllVertical => writeln!(out, "Every whole domino is already vertical."),
            Direction::OddRuns(runs) => {
                writeln!(out, "{ABOUT_RUNS}")?;
                match board {
                    Board::Square(Square { side, row, .. }) => write!(
                        out,
                        "Runs down the columns: {} of length {side}, one of {} and one of {}.",
                        side - 1,
                        row - 1,
                        side - row
                    )?,
                    Board::Map(map) => {
                        write!(out, "Runs of odd length down each column:")?;
                        (0..map.columns).try_for_each(|column| {
                            write!(out, " {}", odd_runs(map, column).len())
                        })?;
                    }
                }
                writeln!(
                    out,
                    "\nOdd runs: {runs}. Each needs a half, or one end of a horizontal domino."
                )
            }
            Direction::Potentials { cells, sum, largest } => {
                writeln!(out, "{ABOUT_POTENTIALS}")?;
                let map = board.map();
                write_grid(&map, " ", out, |cell| cells[cell])?;
                write!(out, "All the numbers add up to {sum}. ")?;
                match self.halves() {
                    0 => writeln!(out, "There are no halves, so halves cover {largest} of that.")?,
                    1 => writeln!(out, "The half covers at most the largest, which is {largest}.")?,
                    _ => writeln!(
                        out,
                        "Take the largest ones, as many as there are halves.\nThose add up to {largest}, so the halves cannot cover more than that."
                    )?,
                }
                writeln!(
                    out,
                    "Vertical dominoes add nothing, so horizontal ones must cover the rest."
                )
            }
        }
    }
}

impl Direction {
    fn of(map: &Map, cells: Vec<i32>, halves: usize) -> Self {
        let free = cells.iter().zip(&map.free).filter(|&(_, &free)| free);
        let mut sorted: Vec<i32> = free.map(|(&potential, _)| potential).collect();
        sorted.sort_unstable();
        let add = |potentials: &[i32]| potentials.iter().copied().map(i64::from).sum();
        Self::Potentials {
            cells,
            sum: add(&sorted),
            largest: add(&sorted[sorted.len() - halves..]),
        }
    }
}

/// Writes a mark for each free cell and `#` for each blocked one, in straight columns.
fn write_grid<M: ToString>(
    map: &Map,
    gap: &str,
    out: &mut dyn Write,
    mark: impl Fn(usize) -> M,
) -> io::Result<()> {
    let text = |cell: usize| if map.free[cell] { mark(cell).to_string() } else { "#".into() };
    let width = (0..map.free.len()).map(|cell| text(cell).len()).max().unwrap_or(1);
    (0..map.free.len()).try_for_each(|cell| {
        let end = if (cell + 1) % map.columns == 0 { "\n" } else { gap };
        write!(out, "{:>width$}{end}", text(cell))
    })
}
