//! What xarray and pandas say about an array's axes. It goes by their attributes, so that neither
//! library need be installed.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::model::{Axis, Labels, Layout};

type Given<'py> = Bound<'py, PyAny>;

/// The name and the index of each axis. Either may be `None`.
pub fn indexes<'py>(given: &Given<'py>) -> PyResult<Vec<[Given<'py>; 2]>> {
    // A DataFrame's columns are attributes too, so the class is asked.
    let class = given.get_type();
    let named = |side| Ok([given.getattr(side)?.getattr("name")?, given.getattr(side)?]);
    if class.hasattr("dims")? {
        let indexes = given.getattr_opt("indexes")?;
        let with_index = |name: Given<'py>| {
            let index = indexes.as_ref().and_then(|indexes| indexes.get_item(&name).ok());
            [name, index.unwrap_or_else(|| given.py().None().into_bound(given.py()))]
        };
        given.getattr("dims")?.try_iter()?.map(|name| name.map(with_index)).collect()
    } else if class.hasattr("index")? && class.hasattr("columns")? {
        ["index", "columns"].into_iter().map(named).collect()
    } else if class.hasattr("index")? && class.hasattr("to_frame")? {
        Ok(vec![named("index")?])
    } else {
        Ok(Vec::new())
    }
}

pub fn layout<'py>(given: &Given<'py>) -> PyResult<Layout> {
    let mut layout = Layout::default();
    let coordinate =
        |name: &Given<'py>| given.getattr("coords").and_then(|all| all.get_item(name)).ok();
    // rioxarray calls the axes x and y, and keeps the reference system in this coordinate.
    let system = coordinate(&"spatial_ref".into_pyobject(given.py())?.into_any());
    let said = |owner: &Option<Given>, key| {
        owner.as_ref().and_then(|owner| attribute(owner, key)).map(|value| value.to_string())
    };
    let is_in_degrees =
        said(&system, "grid_mapping_name").is_some_and(|name| name == "latitude_longitude");
    layout.system[2] = said(&system, "projected_crs_name").or(said(&system, "geographic_crs_name"));
    for [name, index] in indexes(given)? {
        let unit = said(&coordinate(&name), "units").unwrap_or_default();
        let name = match &*name.to_string() {
            _ if name.is_none() => None,
            own if unit == "degrees_north" || is_in_degrees && own == "y" => {
                Some("latitude".into())
            }
            own if unit == "degrees_east" || is_in_degrees && own == "x" => {
                Some("longitude".into())
            }
            own => Some(own.into()),
        };
        layout.axes.push(Axis {
            name,
            labels: if index.is_none() { Labels::None } else { labels(&index)? },
        });
    }
    Ok(layout)
}

/// One of the `attrs` in which xarray keeps what a file said.
pub fn attribute<'py>(given: &Given<'py>, key: &str) -> Option<Given<'py>> {
    given.getattr("attrs").ok()?.cast::<PyDict>().ok()?.get_item(key).ok()?
}

fn labels(index: &Given) -> PyResult<Labels> {
    let array = index.py().import("numpy")?.call_method1("asarray", (index,))?;
    if "iuf".contains(&array.getattr("dtype")?.getattr("kind")?.to_string()) {
        return Ok(Labels::Numbers(array.call_method0("tolist")?.extract()?));
    }
    index
        .try_iter()?
        .map(|label| Ok(label?.to_string()))
        .collect::<PyResult<_>>()
        .map(Labels::Words)
}
