//! The compiled part of the Python package. Its types are in `python/solver_emd/_native.pyi`.

#![allow(clippy::too_many_arguments, reason = "they are Python's keywords")]

mod arrays;
mod axes;
mod error;
mod keywords;
mod results;
mod waiting;

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use self::arrays::Reader;
use self::keywords::Keywords;
use crate::plan::decompose;
use crate::{Image, Points, Side};

type Given<'a, 'py> = &'a Bound<'py, PyAny>;

fn read_images(
    [a, b]: [Given; 2],
    keywords: Keywords,
    spacing: Option<Given>,
    walls: Option<Given>,
) -> PyResult<([Image; 2], Keywords)> {
    let mut reader = Reader::new(walls)?;
    let images = [reader.image("a", a)?, reader.image("b", b)?];
    Ok((images, Keywords { spacing: arrays::spacing(spacing)?, walls: reader.walls, ..keywords }))
}

/// With how many numbers they have.
fn read_points([x, y]: [Given; 2], [a, b]: [Option<Given>; 2]) -> PyResult<([Points; 2], usize)> {
    let axes = &mut axes::Axes::default();
    let sides = [arrays::points(["x", "a"], x, a, axes)?, arrays::points(["y", "b"], y, b, axes)?];
    let size = sides.iter().map(|side| side.coordinates().len() + side.count()).sum();
    Ok((sides, size))
}

/// The least cost of moving the image `a` onto the image `b`. They have 1, 2 or 3 dimensions.
///
/// Each is first scaled to a total of 1, unless `keep_mass`. A `price` lets mass be made or destroyed
/// at that much a unit, so that with `keep_mass` the totals may differ. `spacing` is a cell's size
/// along each axis, or one number for all. Cells that are not zero in `walls` hold no mass, and nothing
/// passes through them. The result is an `int` if it is known to be exactly that.
#[pyfunction]
#[pyo3(signature = (a, b, *, metric = "cityblock", keep_mass = false, price = None, spacing = None, walls = None, threads = None))]
fn distance(
    a: Given,
    b: Given,
    metric: &str,
    keep_mass: bool,
    price: Option<f64>,
    spacing: Option<Given>,
    walls: Option<Given>,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let ([from, to], keywords) =
        read_images([a, b], Keywords::new(metric, keep_mass, price)?, spacing, walls)?;
    let size = 2 * from.cells();
    results::number(
        a.py(),
        waiting::run(a.py(), size, threads, move || {
            crate::distance(&from, &to, keywords.settings())
        })?,
    )
}

/// As `distance`, but returns the whole `Plan`.
#[pyfunction]
#[pyo3(signature = (a, b, *, metric = "cityblock", keep_mass = false, price = None, spacing = None, walls = None, threads = None))]
fn transport(
    a: Given,
    b: Given,
    metric: &str,
    keep_mass: bool,
    price: Option<f64>,
    spacing: Option<Given>,
    walls: Option<Given>,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let (images, keywords) =
        read_images([a, b], Keywords::new(metric, keep_mass, price)?, spacing, walls)?;
    let (plan, images, keywords) =
        waiting::run(a.py(), 2 * images[0].cells(), threads, move || {
            Ok((crate::transport(&images[0], &images[1], keywords.settings())?, images, keywords))
        })?;
    results::plan(a.py(), &plan, &images, keywords.settings())
}

/// The table of `distance`s, with a row for each of `images` and a column for each of `others`. With
/// no `others`, the images are compared with each other. Pairs are shared among the threads.
#[pyfunction]
#[pyo3(signature = (images, others = None, *, metric = "cityblock", keep_mass = false, price = None, spacing = None, walls = None, threads = None))]
fn pairwise(
    images: Given,
    others: Option<Given>,
    metric: &str,
    keep_mass: bool,
    price: Option<f64>,
    spacing: Option<Given>,
    walls: Option<Given>,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let keywords = Keywords::new(metric, keep_mass, price)?;
    let mut reader = Reader::new(walls)?;
    let rows = reader.images("images", images)?;
    let columns = others.map(|others| reader.images("others", others)).transpose()?;
    let keywords = Keywords { spacing: arrays::spacing(spacing)?, walls: reader.walls, ..keywords };
    let shape = [rows.len(), columns.as_ref().unwrap_or(&rows).len()];
    let table = waiting::run(images.py(), usize::MAX, threads, move || {
        let [rows, columns] = [Some(&rows), columns.as_ref()]
            .map(|images| Some(Vec::from_iter(images?.iter().map(Side::from))));
        crate::pairwise::<f64>(&rows.unwrap_or_default(), columns.as_deref(), keywords.settings())
    })?;
    results::array(images.py(), &[&shape], table)
}

/// The least cost of moving the points `x`, with the masses `a`, onto the points `y`, with the masses `b`.
///
/// `x` and `y` have a row for each point. By default every point of a side weighs the same. The
/// keywords are as for `distance`.
#[pyfunction]
#[pyo3(signature = (x, y, a = None, b = None, *, metric = "euclidean", keep_mass = false, price = None, threads = None))]
fn points_distance(
    x: Given,
    y: Given,
    a: Option<Given>,
    b: Option<Given>,
    metric: &str,
    keep_mass: bool,
    price: Option<f64>,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let keywords = Keywords::new(metric, keep_mass, price)?;
    let ([from, to], size) = read_points([x, y], [a, b])?;
    results::number(
        x.py(),
        waiting::run(x.py(), size, threads, move || {
            crate::distance(&from, &to, keywords.settings())
        })?,
    )
}

/// As `points_distance`, but returns the whole `PointsPlan`.
#[pyfunction]
#[pyo3(signature = (x, y, a = None, b = None, *, metric = "euclidean", keep_mass = false, price = None, threads = None))]
fn points_transport(
    x: Given,
    y: Given,
    a: Option<Given>,
    b: Option<Given>,
    metric: &str,
    keep_mass: bool,
    price: Option<f64>,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let keywords = Keywords::new(metric, keep_mass, price)?;
    let ([from, to], size) = read_points([x, y], [a, b])?;
    results::points_plan(
        x.py(),
        &waiting::run(x.py(), size, threads, move || {
            crate::transport(&from, &to, keywords.settings())
        })?,
    )
}

/// For `Plan.coupling`: the moves of a flow that has a row of amounts for each axis.
#[pyfunction]
fn _decompose(
    py: Python,
    amounts: PyReadonlyArray2<i64>,
    strides: Vec<usize>,
) -> PyResult<Py<PyAny>> {
    let along = Vec::from_iter(amounts.as_array().rows().into_iter().map(|row| row.to_vec()));
    let size = along.iter().map(Vec::len).sum();
    results::coupling(py, &waiting::run(py, size, None, move || decompose(&along, &strides))?)
}

/// For `Plan.gradient`: both images' potentials, raised at their empty cells.
#[pyfunction]
fn _marginal_potentials(
    a: Given,
    b: Given,
    potentials: PyReadonlyArray2<f64>,
    metric: &str,
    price: Option<f64>,
    spacing: Option<Given>,
    walls: Option<Given>,
) -> PyResult<Py<PyAny>> {
    let ([from, to], keywords) =
        read_images([a, b], Keywords::new(metric, true, price)?, spacing, walls)?;
    let [u, v] = [0, 1].map(|side| potentials.as_array().row(side).to_vec());
    let shape = from.shape().to_vec();
    let raised = waiting::run(a.py(), 2 * u.len(), None, move || {
        crate::marginal_potentials([&from, &to], [&u, &v], keywords.settings())
    })?;
    results::array(a.py(), &[&[2], &shape], raised.concat())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        _decompose, _marginal_potentials, distance, pairwise, points_distance, points_transport,
        transport,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
