//! The two forms of a board, read and written.

use std::borrow::Cow;
use std::io::{self, Write};

use solver_judge::{Error, Scanner, quoted};

pub const MOST_SIDE: u64 = 1_000_000_000;
pub const MOST_CELLS: u64 = 25_000_000;
const LONGEST_NUMBER: usize = 20;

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

/// The start of a word that was read as a number.
struct Word {
    letters: Vec<u8>,
    ends_line: bool,
}

fn at_map(text: &mut Scanner) -> bool {
    matches!(text.peek(), Some(b'.' | b'#'))
}

/// Whether the words are rows of a map in 0 and 1. Three such rows can also read as `N r c`, and
/// are left as that only if they are round or short numbers, such as 100 or 11.
fn is_map_in_digits(words: &[Word], reads_as_numbers: bool) -> bool {
    let Some(Word { letters: last, .. }) = words.last() else { return false };
    let is_row = |word: &Word| {
        let is_binary = word.letters.iter().all(|letter| b"01".contains(letter));
        is_binary && word.ends_line && word.letters.len() == last.len() && last.len() > 1
    };
    if !reads_as_numbers {
        let under_header = matches!(words, [rows, columns, row]
            if !rows.ends_line && columns.ends_line && is_row(row));
        return under_header || words.iter().all(is_row);
    }
    let is_number = |Word { letters, .. }: &Word| {
        letters[0] == b'1' && (letters.len() == 2 || !letters[1..].contains(&b'1'))
    };
    words.len() == 3 && words.iter().all(is_row) && !words.iter().all(is_number)
}

impl Board {
    pub fn read(text: &mut Scanner) -> Result<Self, Error> {
        if at_map(text) {
            return Map::read(text, None).map(Self::Map);
        }
        let mut words = Vec::new();
        let board = Self::read_numbered(text, &mut words);
        if is_map_in_digits(&words, board.is_ok()) {
            let expected = "`N r c` on one line, or a map in `.` (free) and `#` (blocked)";
            return Err(text.error(expected, "rows of the digits 0 and 1"));
        }
        board
    }

    /// Reads either form that begins with a number, and keeps the first few words.
    fn read_numbered(text: &mut Scanner, words: &mut Vec<Word>) -> Result<Self, Error> {
        let mut number = |text: &mut Scanner, what, range| {
            let letters = text.peek_word().iter().copied().take(LONGEST_NUMBER).collect();
            let number = text.number(what, range);
            words.push(Word { letters, ends_line: text.at_line_end() });
            number
        };
        let side = number(text, "a map of `.` and `#`, or `N r c` with N", 1..=MOST_SIDE)?;
        // Only what follows the second number tells a blocked row from a count of columns.
        let second = number(text, "the blocked row, or a map's columns,", 0..=MOST_SIDE)?;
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
        let column = number(text, "the blocked column", 1..=side);
        if !(1..=side).contains(&second) {
            return Err(bad_row);
        }
        let square = Square { side, row: second, column: column? };
        text.end("nothing after `N r c` (a map is drawn in `.` and `#`)")?;
        Ok(Self::Square(square))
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
            Self::Map(map) => [map.rows() as u64, map.columns as u64],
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
    /// Its colour on a chessboard whose top left corner is dark.
    pub fn is_dark(&self, cell: usize) -> bool {
        (cell / self.columns + cell % self.columns).is_multiple_of(2)
    }

    /// A cell as `(row,column)`, from 1.
    pub fn name(&self, cell: usize) -> String {
        format!("({},{})", cell / self.columns + 1, cell % self.columns + 1)
    }

    pub fn rows(&self) -> usize {
        self.free.len() / self.columns
    }

    /// The cells above, below, left and right of one, where the board has them.
    pub fn neighbours(&self, cell: usize) -> [Option<usize>; 4] {
        let (columns, column) = (self.columns, cell % self.columns);
        [
            cell.checked_sub(columns),
            (cell + columns < self.free.len()).then_some(cell + columns),
            (column > 0).then(|| cell - 1),
            (column + 1 < columns).then_some(cell + 1),
        ]
    }

    /// What a domino on two neighbours costs beyond their potentials, in the potentials' units.
    pub fn slack(&self, potentials: &[i32], one: usize, other: usize) -> i64 {
        let cost = if one.abs_diff(other) == self.columns { 0 } else { 2 };
        cost - i64::from(potentials[one]) - i64::from(potentials[other])
    }

    fn read(text: &mut Scanner, header: Option<[usize; 2]>) -> Result<Self, Error> {
        let mut free = Vec::new();
        let mut rows = 0;
        let mut columns = header.map(|[_, columns]| columns);
        let first_indent = text.indent();
        while header.is_none_or(|[promised, _]| rows < promised) && text.peek().is_some() {
            // Without a stated width, an indent may stand for cells that are not there.
            let indent = text.indent();
            if header.is_none() && indent != first_indent {
                text.word();
                let expected = format!("an indent of {first_indent}, as in the first row");
                let found = format!("{indent} (draw cells outside the board as `#`)");
                return Err(text.error(expected, found));
            }
            let row = text.row(MOST_CELLS as usize + 1);
            let length = row.len();
            let wanted = *columns.get_or_insert(row.len());
            rows += 1;
            if !row.iter().fold(true, |valid, &cell| valid & ((cell == b'.') | (cell == b'#'))) {
                let place = row.iter().take_while(|cell| b".#".contains(cell)).count();
                let found = format!("{} in column {}", quoted(&row[place..]), place + 1);
                return Err(text.error("only `.` and `#` in a map", found));
            }
            if (free.len() + length) as u64 > MOST_CELLS {
                return Err(text.error(format_args!("a map of at most {MOST_CELLS} cells"), "more"));
            }
            free.try_reserve(length)
                .map_err(|_| Error::memory(2 * (free.len() + length) as u64))?;
            free.extend(row.iter().map(|&cell| cell == b'.'));
            if !text.at_line_end() {
                return Err(text
                    .unexpected("one row of the map on each line, with no title, and blanks between all of its cells or none"));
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
            writeln!(out, "{} {}", self.rows(), self.columns)?;
        }
        self.free.chunks(self.columns).try_for_each(|row| {
            let cells = row.iter().map(|&free| if free { b'.' } else { b'#' });
            out.write_all(&cells.chain(*b"\n").collect::<Vec<_>>())
        })
    }
}
