//! The values of a problem's own options.

use clap::ArgMatches;

/// What was given for the options that [`Problem::options`](crate::Problem::options) adds.
#[derive(Debug, Clone, Default)]
pub struct Options(pub(crate) ArgMatches);

impl Options {
    /// The value of the option with this identifier. `T` is the type of its value parser.
    pub fn get<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Option<&T> {
        self.0.try_contains_id(id).ok().and_then(|_| self.0.get_one(id))
    }

    /// Every value of an option that may be repeated.
    pub fn get_all<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Vec<&T> {
        self.0
            .try_contains_id(id)
            .ok()
            .and_then(|_| self.0.get_many(id))
            .into_iter()
            .flatten()
            .collect()
    }

    /// Whether the flag with this identifier was given.
    pub fn flag(&self, id: &str) -> bool {
        self.get(id) == Some(&true)
    }
}
