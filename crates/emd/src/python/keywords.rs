//! The keywords that all the functions share.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::{Metric, Settings, Walls};

/// It owns what [`Settings`] borrows.
pub struct Keywords {
    pub metric: Metric,
    pub keep_mass: bool,
    pub price: Option<f64>,
    pub spacing: Vec<f64>,
    pub walls: Option<Walls>,
}

impl Keywords {
    pub fn new(metric: &str, keep_mass: bool, price: Option<f64>) -> PyResult<Self> {
        let unknown = || {
            PyValueError::new_err(format!(
                "expected a metric among {:?}, found {metric:?}",
                Metric::NAMES
            ))
        };
        let metric = Metric::named(metric).ok_or_else(unknown)?;
        Ok(Self { metric, keep_mass, price, spacing: Vec::new(), walls: None })
    }

    pub fn settings(&self) -> Settings<'_> {
        let Self { metric, keep_mass, price, ref spacing, ref walls } = *self;
        Settings {
            metric: Some(metric),
            keep_mass,
            price,
            spacing,
            walls: walls.as_ref(),
            progress: None,
        }
    }
}
