//! Columns as a user writes them in a setting, and as a message names them.

use solver_support::quoted;

use crate::error::{Error, Value, bad};
use crate::model::names::key;
use crate::model::table::{Column, Table};

/// A message lists at most this many columns.
const MOST_LISTED: usize = 30;

#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub table: &'a Table,
    /// The number of the first column.
    pub base: usize,
}

impl Header<'_> {
    /// By its name, or else by its number. A range gives several.
    pub fn find(&self, wanted: &str) -> Result<Vec<usize>, Error> {
        let columns = &self.table.columns;
        let folded = wanted.trim().to_lowercase();
        // Only a bare `lat` or `latitude` stands for any latitude, since `end_lat` is not `start_lat`.
        let is_bare = folded.chars().all(char::is_alphabetic);
        let tests: [&dyn Fn(&str) -> bool; 3] =
            [&|name| name == wanted, &|name| name.to_lowercase() == folded, &|name| {
                is_bare && key(name) == key(&folded)
            }];
        for is_named in tests {
            match Vec::from_iter(
                (0..columns.len()).filter(|&at| columns[at].name.as_deref().is_some_and(is_named)),
            )[..]
            {
                [] => {}
                [at] => return Ok(vec![at]),
                _ => {
                    return Err(self.refuse(format_args!(
                        "several columns are named {}, so give its number",
                        quoted(wanted.as_bytes())
                    )));
                }
            }
        }
        let place = |number: &str| {
            number
                .trim()
                .parse::<usize>()
                .ok()?
                .checked_sub(self.base)
                .filter(|&at| at < columns.len())
        };
        let (first, last) = wanted.split_once('-').unwrap_or((wanted, wanted));
        match (place(first), place(last)) {
            (Some(first), Some(last)) if first <= last => Ok((first..=last).collect()),
            _ => Err(self.refuse(format_args!("it has no column {}", quoted(wanted.as_bytes())))),
        }
    }

    pub fn describe(&self, at: usize) -> String {
        let Column { name, .. } = &self.table.columns[at];
        name.as_ref().map_or_else(
            || format!("column {}", at + self.base),
            |name| format!("column {}", quoted(name.as_bytes())),
        )
    }

    pub fn list(&self, chosen: &[usize]) -> String {
        let listed =
            chosen.iter().take(MOST_LISTED).map(|&at| self.describe(at).replacen("column ", "", 1));
        Vec::from_iter(listed.chain((chosen.len() > MOST_LISTED).then(|| "…".into()))).join(", ")
    }

    /// With the header listed.
    pub fn refuse(&self, cause: impl std::fmt::Display) -> Error {
        let all = self.list(&Vec::from_iter(0..self.table.columns.len()));
        bad(self.table.numbers.name(), format_args!("{cause} (the columns are {all})"))
    }

    /// By their names, if those are few and each leads back to its column.
    pub fn spelled(&self, chosen: &[usize]) -> Value {
        let name = |&at: &usize| {
            let name = self.table.columns[at].name.clone()?;
            let is_plain = !name.starts_with('-')
                && !name.contains(|letter: char| letter == ',' || letter.is_control());
            (is_plain && chosen.len() <= MOST_LISTED && self.find(&name).ok()? == [at])
                .then_some(name)
        };
        chosen
            .iter()
            .map(name)
            .collect::<Option<_>>()
            .map_or_else(|| self.numbered(chosen), Value::Columns)
    }

    pub fn numbered(&self, chosen: &[usize]) -> Value {
        let spell = |run: &[usize]| match run {
            [first, _, _, .., last] => vec![format!("{}-{}", first + self.base, last + self.base)],
            _ => run.iter().map(|at| (at + self.base).to_string()).collect(),
        };
        Value::Columns(chosen.chunk_by(|a, b| a + 1 == *b).flat_map(spell).collect())
    }
}
