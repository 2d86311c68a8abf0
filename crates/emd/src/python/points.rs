//! Points and matrices from arrays, and from the DataFrames of pandas and polars.

use pyo3::prelude::*;
use pyo3::types::PySlice;
use solver_support::quoted;

use super::arrays::numbers;
use super::axes;
use crate::error::{bad, refusal};
use crate::model::{Array, Builder, CELLS, COORDINATES, COSTS, Column, Labels, Table, columns};
use crate::{Costs, Image, Number, Points, Settings};

type Given<'a, 'py> = &'a Bound<'py, PyAny>;

/// The points `x` with the masses `a`, and `y` with `b`.
pub fn pair(
    [x, y]: [Given; 2],
    [a, b]: [Option<Given>; 2],
    settings: Settings,
) -> PyResult<Vec<Points>> {
    if settings.mass.is_some() && (a.is_some() || b.is_some()) {
        return Err(refusal("the masses are given twice: by mass=, and as a or b").into());
    }
    let mut sides = clouds(&[("x".into(), x.clone()), ("y".into(), y.clone())], settings)?;
    for (side, (name, places, masses)) in sides.iter_mut().zip([("a", x, a), ("b", y, b)]) {
        let Some(masses) = masses else { continue };
        side.weigh(numbers(name, masses, CELLS, false)?)?;
        ensure_indexed_alike((name, masses), (side.masses().name(), places), 0)?;
    }
    Ok(sides)
}

/// The matrix, and the masses of its rows and of its columns.
pub fn matrix(costs: Given, [a, b]: [Option<Given>; 2]) -> PyResult<(Costs, [Option<Image>; 2])> {
    let matrix = Costs::from_array(numbers("costs", costs, COSTS, false)?)?;
    let masses = |name, axis, given: Given| {
        ensure_indexed_alike((name, given), ("costs", costs), axis)?;
        PyResult::Ok(Image::from_array(numbers(name, given, CELLS, false)?, Settings::default())?)
    };
    Ok((
        matrix,
        [a.map(|a| masses("a", 0, a)).transpose()?, b.map(|b| masses("b", 1, b)).transpose()?],
    ))
}

/// Masses go by position, so any index that they have must be that of their owner's axis.
fn ensure_indexed_alike(
    (name, masses): (&str, Given),
    (owner, places): (&str, Given),
    axis: usize,
) -> PyResult<()> {
    if !masses.is_exact_instance_of::<numpy::PyUntypedArray>()
        && let (Some([_, own]), Some([_, theirs])) =
            (axes::indexes(masses)?.first(), axes::indexes(places)?.get(axis))
        && !own.is_none()
        && !theirs.is_none()
        && !own.call_method1("equals", (theirs,))?.is_truthy()?
    {
        let labels = ["index", "columns"][axis];
        let fix = format!(
            "pass {name}.loc[{owner}.{labels}] to align them, or {name}.to_numpy() to go by position"
        );
        return Err(
            bad(name, format_args!("its index is not the {labels} of {owner}; {fix}")).into()
        );
    }
    Ok(())
}

/// Each item, as `name[k]`.
pub fn named<'py>(name: &str, given: Given<'_, 'py>) -> PyResult<Vec<(String, Bound<'py, PyAny>)>> {
    given
        .try_iter()?
        .enumerate()
        .map(|(index, one)| Ok((format!("{name}[{index}]"), one?)))
        .collect()
}

/// Each has a name for errors. Their columns are matched, and count from 0.
pub fn clouds(given: &[(String, Bound<PyAny>)], settings: Settings) -> PyResult<Vec<Points>> {
    let is_plain =
        |(_, given): &(String, Bound<PyAny>)| given.is_exact_instance_of::<numpy::PyUntypedArray>();
    if given.iter().all(is_plain) && settings.columns.is_empty() && settings.mass.is_none() {
        return given
            .iter()
            .map(|(name, given)| {
                Ok(Points::from_arrays(numbers(name, given, COORDINATES, false)?, None)?)
            })
            .collect();
    }
    let tables =
        given.iter().map(|(name, given)| table(name, given)).collect::<PyResult<Vec<_>>>()?;
    Ok(columns::points(&tables, settings, 0)?)
}

fn table(name: &str, given: Given) -> PyResult<Table> {
    if !given.get_type().hasattr("columns")? || given.get_type().hasattr("column_names")? {
        let mut table = Table::of_array(numbers(name, given, COORDINATES, false)?)?;
        if let [_, axis] = &axes::layout(given)?.axes[..] {
            let names = match &axis.labels {
                Labels::Words(words) => words.clone(),
                _ => axis.centres().iter().map(f64::to_string).collect(),
            };
            table.columns.iter_mut().zip(names).for_each(|(column, name)| column.name = Some(name));
        }
        return Ok(table);
    }
    let rows = given.len()?;
    let mut columns = Vec::new();
    let mut arrays = Vec::new();
    let by_place = given.getattr_opt("iloc")?.unwrap_or_else(|| given.clone());
    for (at, label) in given.getattr("columns")?.try_iter()?.enumerate() {
        let mut column = Column::named(Some(label?.to_string()));
        arrays.push(cells(
            name,
            &by_place.get_item((PySlice::full(given.py()), at))?,
            &mut column,
        )?);
        columns.push(column);
    }
    let numbers = (0..rows).flat_map(|row| arrays.iter().map(move |array| array.get(row)));
    let mut numbers = Builder::collect(name, &[rows as u64, columns.len() as u64], numbers)?;
    numbers.has_rounded |= arrays.iter().any(|array| array.has_rounded);
    Ok(Table { numbers, columns, may_open_with_header: false })
}

/// Those of one column, with NaN for any that is no number.
fn cells(name: &str, series: Given, column: &mut Column) -> PyResult<Array> {
    let array = series.py().import("numpy")?.call_method1("asarray", (series,))?;
    if "biuf".contains(&array.getattr("dtype")?.getattr("kind")?.to_string()) {
        return numbers(name, &array, CELLS, false);
    }
    let mut builder = Builder::new(name, 0)?;
    for (row, value) in array.try_iter()?.enumerate() {
        let text = value?.to_string();
        let number =
            Number::parse(text.trim().as_bytes()).filter(|number| !number.to_f64().is_nan());
        match number {
            Some(_) => column.add_number(),
            None => column.add_text(row, text.as_bytes(), || quoted(text.as_bytes())),
        }
        builder.push(number.unwrap_or(Number::Real(f64::NAN)))?;
    }
    Ok(builder.finish(vec![array.len()?])?)
}
