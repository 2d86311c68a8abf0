//! Why there is no answer, and which setting would give one.

use std::fmt::Display;
use std::io;

use solver_graph::Control;
use solver_support::OutOfMemory;

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong or ambiguous, or its distance cannot be proved.
    #[error("{}", self.spelled(Remedy::in_rust))]
    Refused {
        /// What is the matter with it.
        cause: String,
        /// Any one of these settles it.
        remedies: Vec<Remedy>,
    },
    /// A file could not be read.
    #[error("{name}: {cause}")]
    File {
        /// Its path.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The system will not give the memory that the input needs.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// A `solver_graph::Control` cancelled the solve.
    #[error("interrupted")]
    Interrupted,
    /// A plan did not pass its proof.
    #[error("a fault in the solver, so there is no answer: {0}")]
    Fault(String),
}

/// A setting that settles a refusal.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Remedy {
    /// Its name, such as `price`.
    pub setting: &'static str,
    /// What to set it to.
    pub value: Value,
    /// What that does, such as `to let mass be made or destroyed`.
    pub effect: String,
}

/// What a [`Remedy`] sets.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// The user has to choose it. This word stands for it, such as `FILE`.
    Chosen(&'static str),
    /// One of the setting's names.
    Name(&'static str),
    /// These numbers.
    Numbers(Vec<f64>),
    /// These columns, each by its name, its number or a range of numbers such as `2-9`.
    Columns(Vec<String>),
    /// True.
    On,
}

impl Remedy {
    fn in_rust(&self) -> String {
        let value = match &self.value {
            Value::Chosen(_) => String::new(),
            Value::Name(name) => format!(" to {name}"),
            Value::Numbers(numbers) => format!(" to {numbers:?}"),
            Value::Columns(columns) => format!(" to {columns:?}"),
            Value::On => " to true".into(),
        };
        format!("set `{}`{value}", self.setting)
    }
}

impl Error {
    /// The message, with each remedy in the words of another interface, such as `add --price F`.
    pub fn spelled(&self, spell: impl Fn(&Remedy) -> String) -> String {
        let Self::Refused { cause, remedies } = self else { return self.to_string() };
        let joints = std::iter::once("; ").chain(std::iter::repeat(", or "));
        joints.zip(remedies).fold(cause.clone(), |message, (joint, remedy)| {
            format!("{message}{joint}{} {}", spell(remedy), remedy.effect)
        })
    }

    /// Adds a remedy to a refusal.
    pub(crate) fn or(mut self, setting: &'static str, value: Value, effect: impl Display) -> Self {
        if let Self::Refused { remedies, .. } = &mut self {
            remedies.push(Remedy { setting, value, effect: effect.to_string() });
        }
        self
    }

    pub(crate) fn or_a_price(self) -> Self {
        self.or("price", Value::Chosen("F"), "to let mass be made or destroyed")
    }

    pub(crate) fn or_no_data(self) -> Self {
        self.or("no_data", Value::Name("empty"), "if they hold nothing").or(
            "no_data",
            Value::Name("walls"),
            "if nothing crosses them",
        )
    }

    pub(crate) fn fault(cause: impl Display) -> Self {
        Self::Fault(cause.to_string())
    }

    pub(crate) fn file(name: &str) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { name: name.into(), cause }
    }
}

pub fn refusal(cause: impl Display) -> Error {
    Error::Refused { cause: cause.to_string(), remedies: Vec::new() }
}

/// The refusal of one file or array.
pub fn bad(name: &str, cause: impl Display) -> Error {
    refusal(format_args!("{}: {cause}", name.escape_debug()))
}

/// Ends a solve that was cancelled.
#[inline]
pub fn checkpoint(control: &Control) -> Result<(), Error> {
    if control.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
}

/// A condition of a proof.
#[inline]
pub fn ensure(holds: bool, otherwise: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::fault(otherwise)) }
}
