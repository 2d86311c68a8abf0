//! The keywords of the functions.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::{arrays, images};
use crate::model::CELLS;
use crate::{Ink, Metric, NoData, Settings, Walls};

/// It owns what [`Settings`] borrows.
#[derive(Default)]
pub struct Keywords {
    metric: Option<Metric>,
    keep_mass: Option<bool>,
    price: Option<f64>,
    spacing: Vec<f64>,
    walls: Option<Walls>,
    no_data: Option<NoData>,
    ink: Option<Ink>,
    columns: Vec<String>,
    mass: Option<String>,
    pub threads: Option<usize>,
}

/// The keywords that only some functions take.
pub const FOR_IMAGES: &[&str] = &["metric", "spacing", "walls", "no_data", "ink"];
pub const FOR_POINTS: &[&str] = &["metric", "columns", "mass"];

impl Keywords {
    pub fn new(given: Option<&Bound<PyDict>>, own: &[&str]) -> PyResult<Self> {
        let mut keywords = Self::default();
        for (name, value) in given.into_iter().flatten() {
            let name = name.to_string();
            if !own.contains(&&*name) && !["keep_mass", "price", "threads"].contains(&&*name) {
                return Err(PyTypeError::new_err(format!(
                    "got an unexpected keyword argument {name:?}"
                )));
            }
            if !value.is_none() {
                keywords.set(&name, &value)?;
            }
        }
        Ok(keywords)
    }

    fn set(&mut self, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
        let choice = |choices: &[&str]| {
            let found = choices.iter().position(|&choice| value.eq(choice).unwrap_or(false));
            found.ok_or_else(|| {
                PyValueError::new_err(format!(
                    "expected {name} to be among {choices:?}, found {value:?}"
                ))
            })
        };
        match name {
            "metric" => self.metric = Metric::named(Metric::NAMES[choice(&Metric::NAMES)?]),
            "no_data" => {
                self.no_data = Some([NoData::Empty, NoData::Walls][choice(&["empty", "walls"])?])
            }
            "ink" => self.ink = Some([Ink::Light, Ink::Dark][choice(&["light", "dark"])?]),
            "keep_mass" => self.keep_mass = Some(value.extract()?),
            "price" => self.price = Some(value.extract()?),
            "walls" => self.walls = Some(images::walls(value)?),
            "mass" => self.mass = Some(value.to_string()),
            "columns" if value.is_instance_of::<PyString>() => {
                self.columns = vec![value.to_string()]
            }
            "columns" => {
                self.columns = value
                    .try_iter()?
                    .map(|column| Ok(column?.to_string()))
                    .collect::<PyResult<_>>()?
            }
            "spacing" => {
                let sizes = arrays::numbers(
                    name,
                    &value.py().import("numpy")?.call_method1("ravel", (value,))?,
                    CELLS,
                    false,
                )?;
                self.spacing = sizes.scaled(true).collect();
            }
            _ => match value.extract::<i64>()? {
                threads @ 1.. => self.threads = Some(threads as usize),
                other => {
                    return Err(PyValueError::new_err(format!(
                        "expected at least 1 thread, found {other}"
                    )));
                }
            },
        }
        Ok(())
    }

    pub fn settings(&self) -> Settings<'_> {
        Settings {
            metric: self.metric,
            keep_mass: self.keep_mass == Some(true),
            scale: self.keep_mass == Some(false),
            price: self.price,
            spacing: &self.spacing,
            walls: self.walls.as_ref(),
            no_data: self.no_data,
            ink: self.ink,
            columns: &self.columns,
            mass: self.mass.as_deref(),
            ..Settings::default()
        }
    }
}
