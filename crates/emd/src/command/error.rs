//! The library's errors, in the words of the command line.

use solver_judge::Error;

use crate::{Remedy, Value};

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Refused { .. } => Self::Usage(error.spelled(as_option)),
            crate::Error::File { name, cause } => Self::File { name, cause },
            crate::Error::Memory(cause) => Self::Memory(cause),
            crate::Error::Interrupted => Self::Interrupted,
            crate::Error::Fault(cause) => Self::Fault(cause),
        }
    }
}

fn as_option(Remedy { setting, value, .. }: &Remedy) -> String {
    let option = setting.replace('_', "-");
    match value {
        Value::Chosen(word) | Value::Name(word) => format!("use --{option} {word}"),
        Value::On => format!("use --{option}"),
        Value::Columns(columns) => {
            format!("use --{option} {}", shell_words::quote(&columns.join(",")))
        }
        Value::Numbers(numbers) => format!(
            "use --{option} {}",
            Vec::from_iter(numbers.iter().map(f64::to_string)).join(",")
        ),
    }
}
