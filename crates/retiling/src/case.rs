//! One floor and its target, read and written.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use solver_judge::{Error, Scanner, quoted};

pub const MOST_CELLS: u64 = 25_000_000;
const MOST_CELLS_IN_ALL: u64 = 2_000_000_000;
pub const OUR_LIMITS: Limits =
    Limits { cases: 0..=1_000_000, side: 1..=MOST_CELLS, price: 0..=1_000_000_000 };
pub const CONTEST_SIDE: u32 = 10;
pub const CONTEST_CASES: usize = 100;
pub const CONTEST_PRICE: u32 = 1_000_000;
pub const CONTEST_LIMITS: Limits = Limits {
    cases: 1..=CONTEST_CASES as u64,
    side: 1..=CONTEST_SIDE as u64,
    price: 1..=CONTEST_PRICE as u64,
};
/// The memory that a case takes besides its tiles.
const CASE_BYTES: u64 = 200;

pub struct Limits {
    pub cases: RangeInclusive<u64>,
    pub side: RangeInclusive<u64>,
    pub price: RangeInclusive<u64>,
}

/// Tiles are listed row by row, and `true` is magenta.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pub columns: usize,
    pub flip: u32,
    pub swap: u32,
    pub floor: Vec<bool>,
    pub target: Vec<bool>,
}

pub fn read_all(text: &mut Scanner, limits: &Limits) -> Result<Vec<Case>, Error> {
    let is_number = |word: &&[u8]| word.iter().all(u8::is_ascii_digit);
    let opens_like_a_case = text.peek_line().take_while(is_number).count() == 4;
    let promised = text.number("the number of cases T", limits.cases.clone())?;
    let first_line = text.line();
    let mut cases = Vec::new();
    let mut cells = 0;
    while (cases.len() as u64) < promised && text.peek().is_some() {
        let number = cases.len() + 1;
        let cases_left = promised - cases.len() as u64;
        let heading = Heading::read(text, limits, &mut cells).map_err(|error| {
            if number == 1 && opens_like_a_case { missing_count(first_line) } else { error }
        })?;
        let Heading { rows, columns, .. } = heading;
        // The cases still to come are taken to be like this one.
        let case_bytes = 2 * rows * columns + CASE_BYTES;
        let short = |_| Error::memory((cases_left * case_bytes).min(2 * MOST_CELLS_IN_ALL));
        let mut tiles = [Vec::new(), Vec::new()];
        for tiles in &mut tiles {
            tiles.try_reserve_exact((rows * columns) as usize).map_err(short)?;
        }
        cases.try_reserve(1).map_err(short)?;
        cases.push(Case::read(text, heading, tiles, number, cases_left == 1)?);
    }
    if text.has_more() && !at_number(text) {
        return Err(text.unexpected("nothing after the last case"));
    }
    if (cases.len() as u64) < promised || text.has_more() {
        let found = text.count_on(cases.len() as u64, |text| {
            let begins_a_case = at_number(text);
            while at_number(text) && !text.word().is_empty() && !text.at_line_end() {}
            text.count_on(0, skip_row);
            begins_a_case
        });
        return Err(text.error(format_args!("{promised} cases"), found));
    }
    Ok(cases)
}

fn at_number(text: &mut Scanner) -> bool {
    text.peek().is_some_and(|byte| byte.is_ascii_digit())
}

fn is_tile(byte: u8) -> bool {
    (byte | 0x20 == b'm') | (byte | 0x20 == b'g')
}

fn skip_row(text: &mut Scanner) -> bool {
    text.peek().is_some_and(is_tile) && !text.word().is_empty()
}

fn missing_count(line: u64) -> Error {
    Error::Input {
        line,
        expected: "the number of cases T before `R C F S`".into(),
        found: "four numbers, so T is missing; for one case, add a first line `1`".into(),
    }
}

/// A case's first line.
#[derive(Clone, Copy)]
struct Heading {
    rows: u64,
    columns: u64,
    flip: u32,
    swap: u32,
}

impl Heading {
    /// Adds the case's cells to those of the file.
    fn read(text: &mut Scanner, limits: &Limits, cells_in_all: &mut u64) -> Result<Self, Error> {
        let rows = text.number("`R C F S` with R", limits.side.clone())?;
        let columns = text.number("`R C F S` with C", limits.side.clone())?;
        if rows * columns > MOST_CELLS {
            return Err(text.error(
                format_args!("at most {MOST_CELLS} cells in a case"),
                format_args!("{rows}×{columns}"),
            ));
        }
        *cells_in_all += rows * columns;
        if *cells_in_all > MOST_CELLS_IN_ALL {
            let expected = format!("at most {MOST_CELLS_IN_ALL} cells in all the cases together");
            return Err(text.error(expected, format_args!("{cells_in_all} so far")));
        }
        let flip = text.number("`R C F S` with F", limits.price.clone())? as u32;
        let swap = text.number("`R C F S` with S", limits.price.clone())? as u32;
        Ok(Self { rows, columns, flip, swap })
    }
}

impl Case {
    /// The longest move that is worth making, or one longer than any on the floor.
    pub fn reach(&self) -> u64 {
        let across = (self.rows() + self.columns) as u64;
        (2 * u64::from(self.flip))
            .checked_div(self.swap.into())
            .map_or(across, |reach| reach.min(across))
    }

    fn read(
        text: &mut Scanner,
        Heading { rows, columns, flip, swap }: Heading,
        [mut floor, mut target]: [Vec<bool>; 2],
        number: usize,
        is_last: bool,
    ) -> Result<Self, Error> {
        let mut found = 0;
        // After the first row, a number can only be the start of the next case.
        while found < 2 * rows && text.peek().is_some() && !(found > 0 && at_number(text)) {
            read_row(text, columns as usize, if found < rows { &mut floor } else { &mut target })?;
            found += 1;
        }
        if found < 2 * rows || (!is_last || text.has_more()) && text.peek().is_some_and(is_tile) {
            let found = text.count_on(found, skip_row);
            let expected = format!(
                "{} rows in case {number} ({rows} of the floor, then {rows} of the target)",
                2 * rows
            );
            return Err(text.error(expected, found));
        }
        Ok(Self { columns: columns as usize, flip, swap, floor, target })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} {} {} {}", self.rows(), self.columns, self.flip, self.swap)?;
        self.floor.chunks(self.columns).chain(self.target.chunks(self.columns)).try_for_each(
            |row| {
                let tiles = row.iter().map(|&magenta| if magenta { b'M' } else { b'G' });
                out.write_all(&tiles.chain(*b"\n").collect::<Vec<_>>())
            },
        )
    }

    pub fn rows(&self) -> usize {
        self.floor.len() / self.columns
    }

    /// A cell's row and column, from 0.
    pub fn place(&self, cell: usize) -> [usize; 2] {
        [cell / self.columns, cell % self.columns]
    }

    /// The fewest swaps that take a tile from one cell to the other.
    pub fn distance(&self, from: usize, to: usize) -> usize {
        let ([row, column], [to_row, to_column]) = (self.place(from), self.place(to));
        row.abs_diff(to_row) + column.abs_diff(to_column)
    }

    pub fn cost(&self, flips: usize, swaps: usize) -> u64 {
        flips as u64 * u64::from(self.flip) + swaps as u64 * u64::from(self.swap)
    }
}

fn read_row(text: &mut Scanner, columns: usize, tiles: &mut Vec<bool>) -> Result<(), Error> {
    // Spaced tiles are read to the end of their line, so that a row which is too long shows.
    let row = text.row(if columns == 1 { 1 } else { MOST_CELLS as usize });
    if !row.iter().fold(true, |valid, &byte| valid & is_tile(byte)) {
        let place = row.iter().take_while(|&&byte| is_tile(byte)).count();
        let found = format!("{} in column {}", quoted(&row[place..]), place + 1);
        return Err(text.error("a row of only `M` and `G`", found));
    }
    let length = row.len();
    if length != columns {
        let hint = if length < columns && !text.at_line_end() { " and then a blank" } else { "" };
        return Err(
            text.error(format_args!("{columns} columns in a row"), format_args!("{length}{hint}"))
        );
    }
    tiles.extend(row.iter().map(|&byte| byte | 0x20 == b'm'));
    Ok(())
}
