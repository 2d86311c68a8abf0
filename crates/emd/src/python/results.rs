//! Builds the plans, whose classes are in `python/solver_emd/_plans.py`.

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::number::Sum;
use crate::{Error, Image, Metric, Move, Number, Plan, Settings, marginal_potentials, transport};

pub fn number(py: Python, number: Number) -> PyResult<Py<PyAny>> {
    match number {
        Number::Whole(whole) => whole.into_py_any(py),
        Number::Real(real) => real.into_py_any(py),
    }
}

pub fn array<T: Element>(py: Python, shape: &[&[usize]], values: Vec<T>) -> PyResult<Py<PyAny>> {
    PyArray1::from_vec(py, values).reshape(shape.concat())?.into_py_any(py)
}

pub fn coupling(py: Python, moves: &[Move]) -> PyResult<Py<PyAny>> {
    let ends = |end: fn(&Move) -> usize| {
        PyArray1::from_iter(py, moves.iter().map(|step| end(step) as i64))
    };
    (
        ends(|step| step.from),
        ends(|step| step.to),
        PyArray1::from_iter(py, moves.iter().map(|step| step.mass)),
    )
        .into_py_any(py)
}

/// A plan between points comes with the gradient at each side's, and their dimensions.
pub fn points_plan(
    py: Python,
    plan: &Plan,
    gradient: Option<([Vec<f64>; 2], usize)>,
) -> PyResult<Py<PyAny>> {
    let [from, to] = [0, 1].map(|side| PyArray1::from_slice(py, &plan.potentials()[side]));
    let gradient = gradient.map(|(sides, dimensions)| {
        let [x, y] = sides.map(|side| array(py, &[&[side.len() / dimensions, dimensions]], side));
        PyResult::Ok((x?, y?))
    });
    let fields = (
        plan.metric.map_or("matrix", Metric::name),
        number(py, plan.distance)?,
        plan.error_bound,
        coupling(py, &plan.moves()?)?,
        (from, to),
        gradient.transpose()?,
    );
    Ok(py.import("solver_emd")?.call_method1("PointsPlan", fields)?.unbind())
}

/// A plan between images, with what its class needs to know of them.
pub struct ImagePlan {
    plan: Plan,
    images: [Image; 2],
    keep_mass: bool,
    price: Option<f64>,
    spacing: Vec<f64>,
    /// For a map, whose coordinates the class does not keep.
    marginal: Option<[Vec<f64>; 2]>,
}

impl ImagePlan {
    pub fn new(images: [Image; 2], settings: Settings) -> Result<Self, Error> {
        let plan = transport(&images[0], &images[1], settings)?;
        let marginal = (plan.metric == Some(Metric::GreatCircle)).then(|| {
            let u = &plan.potentials()[0];
            marginal_potentials(
                images.each_ref(),
                [u, &Vec::from_iter(u.iter().map(|own| -own))],
                settings,
            )
        });
        let [a, b] = images.map(|image| {
            Image::from_array(image.into(), Settings { walls: plan.walls.as_ref(), ..settings })
        });
        let images = [a?, b?];
        let spacing = settings.cell_size(images[0].shape().len());
        Ok(Self {
            plan,
            images,
            keep_mass: settings.keep_mass,
            price: settings.price,
            spacing,
            marginal: marginal.transpose()?,
        })
    }

    pub fn into_python(self, py: Python) -> PyResult<Py<PyAny>> {
        let Self { plan, images, keep_mass, price, spacing, marginal } = self;
        let shape = images[0].shape();
        let layers: &[usize] = if plan.potentials().len() > 1 { &[2] } else { &[] };
        let masses = images.iter().flat_map(|image| image.scaled(keep_mass));
        let [from, to] = images.each_ref().map(|image| image.scaled(true).sum::<Sum>().total());
        let walls = plan.walls.as_ref().map(|walls| {
            array(py, &[shape], (0..images[0].cells()).map(|cell| walls.blocks(cell)).collect())
        });
        let fields = PyDict::new(py);
        fields.set_item("metric", plan.metric.map_or("matrix", Metric::name))?;
        fields.set_item("distance", number(py, plan.distance)?)?;
        fields.set_item("error_bound", plan.error_bound)?;
        fields.set_item("potential", array(py, &[layers, shape], plan.potentials().concat())?)?;
        fields.set_item("_masses", array(py, &[&[2], shape], masses.collect())?)?;
        fields.set_item("_totals", (!keep_mass).then_some((from, to)))?;
        fields.set_item("_spacing", spacing)?;
        fields.set_item("_has_walls", walls.is_some())?;
        fields.set_item("_ground", (price, walls.transpose()?))?;
        fields.set_item(
            "_marginal",
            marginal.map(|both| array(py, &[&[2], shape], both.concat())).transpose()?,
        )?;
        if let Some(flow) = plan.flow() {
            fields.set_item(
                "_amounts",
                array(py, &[&[shape.len()], shape], flow.amounts().concat())?,
            )?;
            fields.set_item("_unit", <(f64, f64)>::from(flow.unit.divisor_and_factor()))?;
        } else {
            fields.set_item("_moves", coupling(py, &plan.moves()?)?)?;
        }
        Ok(py.import("solver_emd")?.call_method("Plan", (), Some(&fields))?.unbind())
    }
}
