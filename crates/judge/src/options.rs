//! The values of a problem's own options.

/// What was given for the options that a problem adds to its command line. With no command line, none was.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options(#[cfg(feature = "cli")] pub(crate) clap::ArgMatches);

impl Options {
    /// The value of the option with this identifier. `T` is the type of its value parser.
    pub fn get<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Option<&T> {
        self.get_all(id).first().copied()
    }

    /// Every value of an option that may be repeated.
    #[cfg_attr(not(feature = "cli"), expect(unused_variables))]
    pub fn get_all<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Vec<&T> {
        #[cfg(feature = "cli")]
        if self.0.try_contains_id(id).is_ok() {
            return self.0.get_many(id).into_iter().flatten().collect();
        }
        Vec::new()
    }

    /// Whether the flag with this identifier was given.
    pub fn flag(&self, id: &str) -> bool {
        self.get(id) == Some(&true)
    }
}
