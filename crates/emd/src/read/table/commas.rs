//! Reads numbers with decimal points or decimal commas, and notices commas that may part thousands.

use std::collections::BTreeMap;

use solver_support::quoted;

use crate::model::Kind;
use crate::number::Number;

pub struct Commas {
    delimiter: u8,
    has_points: bool,
    /// Some comma cannot part thousands.
    has_decimal_commas: bool,
    /// For each column, the row and the text of its first number with a comma.
    firsts: BTreeMap<usize, (usize, String)>,
}

impl Commas {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, has_points: false, has_decimal_commas: false, firsts: BTreeMap::new() }
    }

    #[inline]
    pub fn parse(
        &mut self,
        text: &[u8],
        [row, column]: [usize; 2],
        columns: usize,
    ) -> Option<Number> {
        // One column of numbers with decimal commas would pass for two.
        if self.delimiter == b','
            && [column, columns] == [1, 2]
            && matches!(text, [b'0', b'0'..=b'9', ..])
        {
            return None;
        }
        if let Some(number) = Number::parse(text) {
            self.has_points = self.has_points || text.contains(&b'.');
            return Some(number);
        }
        let ungrouped = self.ungrouped(text);
        let text = ungrouped.as_deref().unwrap_or(text);
        let Some(comma) = text.iter().position(|&byte| byte == b',') else {
            return Number::parse(text).inspect(|_| self.has_points |= text.contains(&b'.'));
        };
        let number = Number::parse(&[&text[..comma], b".", &text[comma + 1..]].concat())?;
        let whole = &text[text.iter().position(u8::is_ascii_digit)?.min(comma)..comma];
        self.has_decimal_commas |=
            !matches!(whole, [b'1'..=b'9', ..]) || whole.len() > 3 || text.len() - comma != 4;
        self.firsts.entry(column).or_insert_with(|| (row, quoted(text)));
        Some(number)
    }

    /// Without the marks between its thousands, where those cannot be decimal ones.
    fn ungrouped(&self, text: &[u8]) -> Option<Vec<u8>> {
        let mark = *text.iter().skip(1).find(|byte| b",. '".contains(byte))?;
        let end = text
            .iter()
            .position(|&byte| byte != mark && b",.".contains(&byte))
            .unwrap_or(text.len());
        let groups = Vec::from_iter(text[..end].split(|&byte| byte == mark));
        let is_clear = match mark {
            b',' | b'.' => groups.len() > 2 || end < text.len(),
            _ => self.delimiter != b',',
        };
        let are_threes = groups[0].iter().filter(|byte| byte.is_ascii_digit()).count() <= 3
            && groups[1..].iter().all(|group| group.len() == 3);
        (is_clear && are_threes).then(|| [&groups.concat(), &text[end..]].concat())
    }

    /// The row and the column of each number whose comma is in doubt, and what to say of it.
    pub fn doubts(&self) -> impl Iterator<Item = ([usize; 2], String)> {
        let doubt = "whose comma may be a decimal one or part thousands; write it with a point, or with none";
        let firsts = self.firsts.iter().filter(|_| self.has_points || !self.has_decimal_commas);
        firsts.map(move |(&column, (row, text))| ([*row, column], format!("{text}, {doubt}")))
    }
}

/// What to say of a cell that is no number.
pub fn unreadable(text: &[u8]) -> String {
    match Kind::of(text) {
        _ if text.is_empty() => "an empty cell".into(),
        Kind::Number | Kind::Garbled
            if text.iter().all(|byte| b"0123456789+-eE,. ".contains(byte)) =>
        {
            quoted(text) + " (decimal commas need semicolons between the cells)"
        }
        _ => quoted(text),
    }
}
