//! A table with a row for each point, and what each of its columns holds.

use solver_support::ensure_memory;

use super::array::Array;
use crate::error::{Error, bad};
use crate::number::Number;

const MISSING: [&str; 8] = ["", "NA", "N/A", "#N/A", "<NA>", "NULL", "None", "-"];

pub struct Table {
    /// NaN stands for each cell that is no number.
    pub numbers: Array,
    pub columns: Vec<Column>,
    /// Its first row is taken as data, but counts as the header of unnamed columns or of years does.
    pub may_open_with_header: bool,
}

#[derive(Clone, Default)]
pub struct Column {
    pub name: Option<String>,
    pub unit: Option<String>,
    pub has_row_names: bool,
    /// It counts the rows, and the other columns have decimals.
    pub is_a_count: bool,
    /// The first cell that is no number: its row from 0, and what was found.
    pub flaw: Option<(usize, String)>,
    /// How many of its cells are numbers or garbled ones, how many are words, and how many say `NA`.
    numbers: usize,
    words: usize,
    marks: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    /// Such as an empty cell, or `NA`.
    Missing,
    /// Such as `5 m`, `$12` or `1,234.5`.
    Garbled,
    Word,
}

impl Kind {
    pub fn of(text: &[u8]) -> Self {
        match Number::parse(text) {
            Some(Number::Real(real)) if real.is_nan() => return Self::Missing,
            Some(_) => return Self::Number,
            None if MISSING.iter().any(|mark| text.eq_ignore_ascii_case(mark.as_bytes())) => {
                return Self::Missing;
            }
            None => {}
        }
        let text = String::from_utf8_lossy(text);
        let core = text
            .trim_start_matches(|sign: char| !sign.is_alphanumeric())
            .trim_end_matches(|last: char| !last.is_ascii_digit());
        let suffix = text.rsplit(|digit: char| digit.is_ascii_digit()).next().unwrap_or_default();
        let is_figure = |letter: char| letter.is_ascii_digit() || ".,'_ °′\"".contains(letter);
        let is_garbled =
            !core.is_empty() && core.chars().all(is_figure) && suffix.trim().chars().count() <= 3;
        if is_garbled { Self::Garbled } else { Self::Word }
    }
}

impl Column {
    pub fn named(name: Option<String>) -> Self {
        let has_row_names =
            name.as_ref().is_some_and(|name| name.starts_with("Unnamed: 0") || name == "rownames");
        Self { name, has_row_names, ..Self::default() }
    }

    pub fn add_number(&mut self) {
        self.numbers += 1;
    }

    /// A cell that is no number.
    pub fn add_text(&mut self, row: usize, text: &[u8], found: impl FnOnce() -> String) {
        self.flaw.get_or_insert_with(|| (row, found()));
        match Kind::of(text) {
            Kind::Word => self.words += 1,
            Kind::Missing => self.marks += usize::from(!text.is_empty()),
            Kind::Number | Kind::Garbled => self.numbers += 1,
        }
    }

    /// Most of its cells are words, or all of them are empty.
    pub fn is_text(&self) -> bool {
        self.words > self.numbers || self.flaw.is_some() && self.numbers + self.marks == 0
    }
}

impl Table {
    /// With no names. An array of one axis is one column.
    pub fn of_array(numbers: Array) -> Result<Self, Error> {
        if numbers.shape.len() > 2 {
            return Err(bad(
                &numbers.name,
                format_args!("expected a row for each point, found the shape {:?}", numbers.shape),
            ));
        }
        let width = numbers.cells() / numbers.shape[0];
        ensure_memory((width * size_of::<Column>()) as u64)?;
        Ok(Self { numbers, columns: vec![Column::default(); width], may_open_with_header: false })
    }
}
