//! The two forms of a board, read and written.

use std::borrow::Cow;
use std::io::{self, Write};

use solver_judge::{Error, Scanner, quoted};

pub const MOST_SIDE: u64 = 1_000_000_000;
pub const MOST_CELLS: u64 = 25_000_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Board {
    Square(Square),
    Map(Map),
}

/// The contest's board, with one blocked cell. Rows and columns count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Square {
    pub side: u64,
    pub row: u64,
    pub column: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    pub columns: usize,
    pub free: Vec<bool>,
    /// Whether it came with its size, which is then written back too.
    pub has_header: bool,
}

impl Board {
    pub fn read(text: &mut Scanner) -> Result<Self, Error> {
        let at_map = |text: &mut Scanner| matches!(text.peek(), Some(b'.' | b'#'));
        if at_map(text) {
            return Map::read(text, None).map(Self::Map);
        }
        let side = text.number("a map of `.` and `#`, or `N r c` with N", 1..=MOST_SIDE)?;
        // Only what follows the second number tells a blocked row from a count of columns.
        let second = text.number("the blocked row, or a map's columns,", 0..=MOST_SIDE)?;
        let bad_row = text
            .error(format_args!("the blocked row from 1 to {side}"), format_args!("`{second}`"));
        if at_map(text) {
            if !(1..=MOST_CELLS).contains(&(side * second)) {
                return Err(text.error(
                    format_args!("a map of 1 to {MOST_CELLS} cells"),
                    format_args!("{side}×{second}"),
                ));
            }
            return Map::read(text, Some([side as usize, second as usize])).map(Self::Map);
        }
        if text.peek().is_none_or(|byte| byte.is_ascii_alphabetic()) {
            return Err(text.unexpected(format_args!(
                "the blocked column, or a map of {side} rows in `.` and `#`"
            )));
        }
        if !(1..=side).contains(&second) {
            return Err(bad_row);
        }
        let column = text.number("the blocked column", 1..=side)?;
        text.end("nothing after `N r c`")?;
        Ok(Self::Square(Square { side, row: second, column }))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Square(Square { side, row, column }) => writeln!(out, "{side} {row} {column}"),
            Self::Map(map) => map.write(out),
        }
    }

    /// Rows and columns.
    pub fn size(&self) -> [u64; 2] {
        match self {
            Self::Square(square) => [square.side; 2],
            Self::Map(map) => [(map.free.len() / map.columns) as u64, map.columns as u64],
        }
    }

    /// The caller has checked the size.
    pub fn map(&self) -> Cow<'_, Map> {
        match *self {
            Self::Map(ref map) => Cow::Borrowed(map),
            Self::Square(Square { side, row, column }) => {
                let mut free = vec![true; (side * side) as usize];
                free[((row - 1) * side + column - 1) as usize] = false;
                Cow::Owned(Map { columns: side as usize, free, has_header: false })
            }
        }
    }
}

impl Map {
    fn read(text: &mut Scanner, header: Option<[usize; 2]>) -> Result<Self, Error> {
        let (mut free, mut rows) = (Vec::new(), 0);
        let mut columns = header.map(|[_, columns]| columns);
        while header.is_none_or(|[promised, _]| rows < promised) && text.peek().is_some() {
            let row = text.word();
            let (length, wanted) = (row.len(), *columns.get_or_insert(row.len()));
            rows += 1;
            if !row.iter().fold(true, |valid, &cell| valid & ((cell == b'.') | (cell == b'#'))) {
                let place = row.iter().take_while(|cell| b".#".contains(cell)).count();
                let found = format!("{} in column {}", quoted(&row[place..]), place + 1);
                return Err(text.error("only `.` and `#` in a map", found));
            }
            if (free.len() + length) as u64 > MOST_CELLS {
                return Err(text.error(format_args!("a map of at most {MOST_CELLS} cells"), "more"));
            }
            free.extend(row.iter().map(|&cell| cell == b'.'));
            if !text.at_line_end() {
                return Err(text
                    .unexpected("one row of the map on each line, with no blank or title in it"));
            }
            if length != wanted {
                return Err(text.error(format_args!("{wanted} columns in row {rows}"), length));
            }
        }
        if let Some([promised, _]) = header {
            if text.has_more() && !matches!(text.peek(), Some(b'.' | b'#')) {
                return Err(text.unexpected("nothing after the map"));
            }
            if rows < promised || text.has_more() {
                let found = text.count_on(rows as u64, |text| !text.word().is_empty());
                return Err(text.error(format_args!("{promised} rows"), found));
            }
        }
        Ok(Self { columns: free.len() / rows, free, has_header: header.is_some() })
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.has_header {
            writeln!(out, "{} {}", self.free.len() / self.columns, self.columns)?;
        }
        self.free.chunks(self.columns).try_for_each(|row| {
            let cells = row.iter().map(|&free| if free { b'.' } else { b'#' });
            out.write_all(&cells.chain(*b"\n").collect::<Vec<_>>())
        })
    }
}
