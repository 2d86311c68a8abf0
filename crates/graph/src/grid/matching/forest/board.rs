//! Each cell's potential, its domino and its place in the forest.

use crate::grid::matching::frame::Frame;
use crate::grid::matching::types::{DominoMatching, Partner};
use crate::grid::side::{DOWN, Side, UP, is_horizontal};

/// The partner or parent of a cell that has none.
pub const NOWHERE: Side = 4;

/// How fast a cell's potential rises with time, which also says where it stands in the forest.
pub type Rate = i8;
pub const OUTER: Rate = 1;
pub const UNREACHED: Rate = 0;
pub const INNER: Rate = -1;
pub const BLOCKED: Rate = -2;

#[derive(Clone, Copy)]
pub struct Cell {
    /// The potential, as it would have been at time 0 at the present rate.
    base: i32,
    pub rate: Rate,
    partner: u8,
    /// Only an inner cell has one.
    parent: u8,
}

impl Cell {
    const fn alone(rate: Rate) -> Self {
        Self { base: 0, rate, partner: NOWHERE as u8, parent: NOWHERE as u8 }
    }

    pub fn partner(self) -> Side {
        self.partner.into()
    }

    pub fn set_partner(&mut self, side: Side) {
        self.partner = side as u8;
    }

    pub fn parent(self) -> Side {
        self.parent.into()
    }

    pub fn set_parent(&mut self, side: Side) {
        self.parent = side as u8;
    }

    /// How fast the slack between two neighbours shrinks: 2 between outer cells, 1 between an outer
    /// cell and an unreached one, and otherwise not at all.
    pub fn closing_rate(self, other: Self) -> Rate {
        self.rate + other.rate
    }

    /// When the slack from this outer cell runs out. Between two outer cells it is even.
    pub fn time_until_tight(self, other: Self, side: Side, now: i32) -> i32 {
        self.slack(other, side, now) >> u32::from(other.rate == OUTER)
    }

    /// Keeps the potential as it is `now`.
    pub fn set_rate(&mut self, rate: Rate, now: i32) {
        self.base += i32::from(self.rate - rate) * now;
        self.rate = rate;
    }

    fn potential(self, now: i32) -> i32 {
        self.base + i32::from(self.rate) * now
    }

    /// By how much the price of a domino to the `other` cell, on that side, exceeds their
    /// potentials. Prices are in halves, so a horizontal domino costs 2.
    pub fn slack(self, other: Self, side: Side, now: i32) -> i32 {
        2 * i32::from(is_horizontal(side)) - self.potential(now) - other.potential(now)
    }
}

pub struct Board {
    pub cells: Vec<Cell>,
    frame: Frame,
}

impl Board {
    pub fn new(free: &[bool], frame: Frame) -> Self {
        let mut cells = vec![Cell::alone(BLOCKED); frame.len()];
        frame.for_each_cell(|given, own| {
            cells[own] = Cell::alone(if free[given] { UNREACHED } else { BLOCKED })
        });
        Self { cells, frame }
    }

    /// Stacks vertical dominoes down every column, which costs nothing and so is optimal for its
    /// size. Returns the cells left over, as roots.
    pub fn stack_columns(&mut self) -> Vec<u32> {
        let mut roots = Vec::new();
        let mut cell = 0;
        while cell < self.cells.len() {
            if self.cells[cell].rate == UNREACHED {
                if self.cells[cell + 1].rate == UNREACHED {
                    self.cells[cell].set_partner(DOWN);
                    self.cells[cell + 1].set_partner(UP);
                } else {
                    self.cells[cell].rate = OUTER;
                    roots.push(cell as u32);
                }
                cell += 1;
            }
            cell += 1;
        }
        roots
    }

    pub fn next(&self, cell: usize, side: Side) -> usize {
        self.frame.next(cell, side)
    }

    /// Asks for the memory around a cell that will soon be worked on, if there is one.
    pub fn prefetch(&self, cell: Option<u32>) {
        cell.into_iter().for_each(|cell| self.frame.prefetch_around(&self.cells, cell as usize));
    }

    /// The forest has stopped growing, so the inner cells and one colour of the unreached ones
    /// touch every place for a domino.
    pub fn into_layout(self, now: i32) -> DominoMatching {
        let (rows, columns) = (self.frame.rows, self.frame.columns);
        let mut partners = vec![None; rows * columns];
        let mut cover = vec![false; rows * columns];
        let mut potentials = vec![0; rows * columns];
        self.frame.for_each_cell(|given, own| {
            let cell = self.cells[own];
            partners[given] = Partner::on(cell.partner());
            cover[given] = (cell.rate == INNER) | (cell.rate == UNREACHED) & (own % 2 == 0);
            potentials[given] = cell.potential(now) * i32::from(cell.rate != BLOCKED);
        });
        DominoMatching::new(partners, cover, potentials)
    }
}
