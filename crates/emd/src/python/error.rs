//! The library's errors, as Python's.

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::{Error, Remedy, Value};

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused { .. } => PyValueError::new_err(error.spelled(as_keyword)),
            Error::Memory(_) => PyMemoryError::new_err(error.to_string()),
            _ => PyRuntimeError::new_err(error.to_string()),
        }
    }
}

fn as_keyword(Remedy { setting, value, .. }: &Remedy) -> String {
    match value {
        Value::Chosen(_) => format!("pass {setting}=..."),
        Value::Name(name) => format!("pass {setting}={name:?}"),
        Value::On if *setting == "scale" => "pass keep_mass=False".into(),
        Value::On => format!("pass {setting}=True"),
        Value::Columns(columns) if *setting == "mass" => {
            format!("pass mass={}", column(&columns[0]))
        }
        Value::Columns(columns) => format!(
            "pass columns=[{}]",
            Vec::from_iter(columns.iter().map(|name| column(name))).join(", ")
        ),
        Value::Numbers(numbers) => format!(
            "pass {setting}=({})",
            Vec::from_iter(numbers.iter().map(f64::to_string)).join(", ")
        ),
    }
}

/// A number as it is, and a name as a string that Python reads back.
fn column(name: &str) -> String {
    name.parse::<u32>().map_or_else(
        |_| format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")),
        |number| number.to_string(),
    )
}
