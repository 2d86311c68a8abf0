//! The compiled part of the Python package. Its types are in `python/solver_emd/_native.pyi`.

mod arrays;
mod axes;
mod error;
mod images;
mod keywords;
mod points;
mod results;
mod waiting;

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use self::keywords::{FOR_IMAGES, FOR_POINTS, Keywords};
use crate::plan::decompose;
use crate::{Costs, Error, Image, Points, Settings, Side};

type Given<'a, 'py> = &'a Bound<'py, PyAny>;
type Dict<'a, 'py> = &'a Bound<'py, PyDict>;

fn with_images<T: Send + 'static>(
    [a, b]: [Given; 2],
    keywords: Option<Dict>,
    work: impl FnOnce([Image; 2], Settings) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let keywords = Keywords::new(keywords, FOR_IMAGES)?;
    let images =
        [images::image("a", a, keywords.settings())?, images::image("b", b, keywords.settings())?];
    waiting::run(a.py(), 2 * images[0].cells(), keywords.threads, move || {
        work(images, keywords.settings())
    })
}

fn with_points<T: Send + 'static>(
    places: [Given; 2],
    masses: [Option<Given>; 2],
    keywords: Option<Dict>,
    work: fn(&Points, &Points, Settings) -> Result<T, Error>,
) -> PyResult<T> {
    let keywords = Keywords::new(keywords, FOR_POINTS)?;
    let sides = points::pair(places, masses, keywords.settings())?;
    // Pairs of points cost more than their coordinates do.
    let size = sides.iter().map(|side| 2 * side.count() + side.coordinates().len() / 64).sum();
    waiting::run(places[0].py(), size, keywords.threads, move || {
        work(&sides[0], &sides[1], keywords.settings())
    })
}

/// The least cost of moving the image `a` onto the image `b`. They have 1, 2 or 3 dimensions.
///
/// `metric` is "cityblock" by default, or "euclidean", "sqeuclidean" or "greatcircle". Each image is
/// first scaled to a total of 1, unless `keep_mass`. A `price` lets mass be made or destroyed at that
/// much a unit, and if the totals differ it needs `keep_mass` to be True or False. `spacing` is a
/// cell's size along each axis, or one number for all. Cells that are not zero in `walls` hold no mass,
/// and nothing passes through them. `no_data` is "empty" or "walls", for cells that are NaN or masked.
/// `ink` is "light" or "dark", for Pillow's pictures. The result is an `int` if it is exactly that.
#[pyfunction]
#[pyo3(signature = (a, b, **keywords))]
#[pyo3(
    text_signature = "(a, b, *, metric=None, keep_mass=None, price=None, spacing=None, walls=None, no_data=None, ink=None, threads=None)"
)]
fn distance(a: Given, b: Given, keywords: Option<Dict>) -> PyResult<Py<PyAny>> {
    results::number(
        a.py(),
        with_images([a, b], keywords, |[a, b], settings| crate::distance(&a, &b, settings))?,
    )
}

/// As `distance`, but returns the whole `Plan`.
#[pyfunction]
#[pyo3(signature = (a, b, **keywords))]
#[pyo3(
    text_signature = "(a, b, *, metric=None, keep_mass=None, price=None, spacing=None, walls=None, no_data=None, ink=None, threads=None)"
)]
fn transport(a: Given, b: Given, keywords: Option<Dict>) -> PyResult<Py<PyAny>> {
    with_images([a, b], keywords, results::ImagePlan::new)?.into_python(a.py())
}

/// The table of `distance`s, with a row for each of `images` and a column for each of `others`. With
/// no `others`, the images are compared with each other. Pairs are shared among the threads.
#[pyfunction]
#[pyo3(signature = (images, others = None, **keywords))]
#[pyo3(
    text_signature = "(images, others=None, *, metric=None, keep_mass=None, price=None, spacing=None, walls=None, no_data=None, ink=None, threads=None)"
)]
fn pairwise(images: Given, others: Option<Given>, keywords: Option<Dict>) -> PyResult<Py<PyAny>> {
    let keywords = Keywords::new(keywords, FOR_IMAGES)?;
    let rows = images::images("images", images, keywords.settings())?;
    let columns =
        others.map(|others| images::images("others", others, keywords.settings())).transpose()?;
    table(images.py(), rows, columns, keywords)
}

fn table<T: Send + 'static>(
    py: Python,
    rows: Vec<T>,
    columns: Option<Vec<T>>,
    keywords: Keywords,
) -> PyResult<Py<PyAny>>
where
    for<'a> Side<'a>: From<&'a T>,
{
    let shape = [rows.len(), columns.as_ref().unwrap_or(&rows).len()];
    let table = waiting::run(py, usize::MAX, keywords.threads, move || {
        let columns =
            columns.as_ref().map(|columns| Vec::from_iter(columns.iter().map(Side::from)));
        crate::pairwise::<f64>(
            &Vec::from_iter(rows.iter().map(Side::from)),
            columns.as_deref(),
            keywords.settings(),
        )
    })?;
    results::array(py, &[&shape], table)
}

/// The least cost of moving the points `x`, with the masses `a`, onto the points `y`, with the masses `b`.
///
/// `x` and `y` have a row for each point, and the columns of DataFrames are matched by name. `columns`
/// picks the coordinates, and `mass` the masses, by name or by number from 0. By default every point of
/// a side weighs the same, and `metric` is "euclidean", or "greatcircle" for columns that are named
/// as latitude and longitude. `keep_mass`, `price` and `threads` are as for `distance`.
#[pyfunction]
#[pyo3(signature = (x, y, a = None, b = None, **keywords))]
#[pyo3(
    text_signature = "(x, y, a=None, b=None, *, metric=None, keep_mass=None, price=None, columns=None, mass=None, threads=None)"
)]
fn points_distance(
    x: Given,
    y: Given,
    a: Option<Given>,
    b: Option<Given>,
    keywords: Option<Dict>,
) -> PyResult<Py<PyAny>> {
    results::number(
        x.py(),
        with_points([x, y], [a, b], keywords, |x, y, settings| crate::distance(x, y, settings))?,
    )
}

/// As `points_distance`, but returns the whole `PointsPlan`.
#[pyfunction]
#[pyo3(signature = (x, y, a = None, b = None, **keywords))]
#[pyo3(
    text_signature = "(x, y, a=None, b=None, *, metric=None, keep_mass=None, price=None, columns=None, mass=None, threads=None)"
)]
fn points_transport(
    x: Given,
    y: Given,
    a: Option<Given>,
    b: Option<Given>,
    keywords: Option<Dict>,
) -> PyResult<Py<PyAny>> {
    let (plan, gradient, dimensions) = with_points([x, y], [a, b], keywords, |x, y, settings| {
        let plan = crate::transport(x, y, settings)?;
        let gradient = plan.gradient(x, y)?;
        Ok((plan, gradient, x.dimensions()))
    })?;
    results::points_plan(x.py(), &plan, Some((gradient, dimensions)))
}

/// The table of `points_distance`s, with a row for each of `clouds` and a column for each of `others`. With
/// no `others`, the clouds are compared with each other. Pairs are shared among the threads.
#[pyfunction]
#[pyo3(signature = (clouds, others = None, **keywords))]
#[pyo3(
    text_signature = "(clouds, others=None, *, metric=None, keep_mass=None, price=None, columns=None, mass=None, threads=None)"
)]
fn points_pairwise(
    clouds: Given,
    others: Option<Given>,
    keywords: Option<Dict>,
) -> PyResult<Py<PyAny>> {
    let keywords = Keywords::new(keywords, FOR_POINTS)?;
    let mut all = points::named("clouds", clouds)?;
    let count = all.len();
    all.extend(
        others.map(|others| points::named("others", others)).transpose()?.into_iter().flatten(),
    );
    let mut rows = points::clouds(&all, keywords.settings())?;
    let columns = others.map(|_| rows.split_off(count));
    table(clouds.py(), rows, columns, keywords)
}

type OfMatrix<T> = fn(&Costs, Option<&Image>, Option<&Image>, Settings) -> Result<T, Error>;

fn with_matrix<T: Send + 'static>(
    costs: Given,
    masses: [Option<Given>; 2],
    keywords: Option<Dict>,
    work: OfMatrix<T>,
) -> PyResult<T> {
    let keywords = Keywords::new(keywords, &[])?;
    let (matrix, [a, b]) = points::matrix(costs, masses)?;
    let size = matrix.array().cells() / 8;
    waiting::run(costs.py(), size, keywords.threads, move || {
        work(&matrix, a.as_ref(), b.as_ref(), keywords.settings())
    })
}

/// The least cost of moving the masses `a` onto the masses `b`, at `costs[i, j]` a unit from i to j.
///
/// A cost may be negative, and `inf` forbids its pair. By default every row weighs the same, and so does
/// every column. `keep_mass`, `price` and `threads` are as for `distance`.
#[pyfunction]
#[pyo3(signature = (costs, a = None, b = None, **keywords))]
#[pyo3(text_signature = "(costs, a=None, b=None, *, keep_mass=None, price=None, threads=None)")]
fn matrix_distance(
    costs: Given,
    a: Option<Given>,
    b: Option<Given>,
    keywords: Option<Dict>,
) -> PyResult<Py<PyAny>> {
    results::number(costs.py(), with_matrix(costs, [a, b], keywords, crate::matrix_distance)?)
}

/// As `matrix_distance`, but returns the whole `PointsPlan`.
#[pyfunction]
#[pyo3(signature = (costs, a = None, b = None, **keywords))]
#[pyo3(text_signature = "(costs, a=None, b=None, *, keep_mass=None, price=None, threads=None)")]
fn matrix_transport(
    costs: Given,
    a: Option<Given>,
    b: Option<Given>,
    keywords: Option<Dict>,
) -> PyResult<Py<PyAny>> {
    results::points_plan(
        costs.py(),
        &with_matrix(costs, [a, b], keywords, crate::matrix_transport)?,
        None,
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
#[pyo3(signature = (a, b, potentials, **keywords))]
fn _marginal_potentials(
    a: Given,
    b: Given,
    potentials: PyReadonlyArray2<f64>,
    keywords: Option<Dict>,
) -> PyResult<Py<PyAny>> {
    let [u, v] = [0, 1].map(|side| potentials.as_array().row(side).to_vec());
    let raised = with_images([a, b], keywords, move |[a, b], settings| {
        crate::marginal_potentials([&a, &b], [&u, &v], settings)
    })?;
    results::array(a.py(), &[potentials.as_array().shape()], raised.concat())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        _decompose, _marginal_potentials, distance, matrix_distance, matrix_transport, pairwise,
        points_distance, points_pairwise, points_transport, transport,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
