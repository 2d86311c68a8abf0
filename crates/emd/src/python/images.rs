//! Images from arrays, labelled arrays and Pillow's pictures.

use pyo3::prelude::*;

use super::arrays::numbers;
use super::axes;
use crate::error::bad;
use crate::model::ink::{self, Pixel};
use crate::model::{Array, CELLS};
use crate::{Image, Ink, Settings, Walls};

pub fn walls(given: &Bound<PyAny>) -> PyResult<Walls> {
    Ok(Walls::new(grid("walls", given, true)?))
}

pub fn image(name: &str, given: &Bound<PyAny>, settings: Settings) -> PyResult<Image> {
    let array = grid(name, given, settings.walls.is_some() || settings.no_data.is_some())?;
    let white = match mode(given)?.as_deref() {
        Some("1") => 1.0,
        Some("L") => 255.0,
        Some("I;16" | "I;16B" | "I;16L") => 65535.0,
        _ if settings.ink == Some(Ink::Dark) => return Err(ink::no_shades(name).into()),
        _ => return Ok(Image::from_array(array, settings)?),
    };
    let size = array.size().map(|side| side as u32);
    let pixel = |row, column| {
        let light = array.real((row * size[1] + column) as usize);
        Pixel::Shade { light, dark: white - light }
    };
    Ok(Image::from_array(ink::masses(name, size, settings, false, pixel)?, settings)?)
}

pub fn images(name: &str, given: &Bound<PyAny>, settings: Settings) -> PyResult<Vec<Image>> {
    given
        .try_iter()?
        .enumerate()
        .map(|(index, one)| image(&format!("{name}[{index}]"), &one?, settings))
        .collect()
}

/// That of a Pillow picture.
fn mode(given: &Bound<PyAny>) -> PyResult<Option<String>> {
    if given.get_type().hasattr("getpixel")? { given.getattr("mode")?.extract() } else { Ok(None) }
}

/// If gaps are allowed, a cell that is masked or has the fill value is NaN.
fn grid(name: &str, given: &Bound<PyAny>, allows_gaps: bool) -> PyResult<Array> {
    if given.is_exact_instance_of::<numpy::PyUntypedArray>() {
        return numbers(name, given, CELLS, allows_gaps);
    }
    if let Some(mode) = mode(given)?
        .filter(|mode| !["1", "L", "I", "F"].contains(&mode.split(';').next().unwrap_or_default()))
    {
        let cause = format!(
            "it is a picture in the mode {mode}, with colours, a palette or transparency; make it grey with `.convert(\"L\")`"
        );
        return Err(bad(name, cause).into());
    }
    let said = |key| axes::attribute(given, key).and_then(|value| value.extract::<f64>().ok());
    if said("add_offset").is_some_and(|offset| offset != 0.0)
        || said("scale_factor").is_some_and(|scale| scale != 1.0)
    {
        return Err(bad(
            name,
            "it has an add_offset or a scale_factor; open it with mask_and_scale=True",
        )
        .into());
    }
    let mut filled = given.clone();
    for key in ["_FillValue", "missing_value"]
        .into_iter()
        .filter(|key| said(key).is_some_and(|fill| fill != 0.0))
    {
        let masks = given.py().import("numpy.ma")?;
        filled = masks
            .call_method1("masked_where", (given.call_method1("__eq__", (said(key),))?, filled))?;
    }
    Ok(Array { layout: axes::layout(given)?, ..numbers(name, &filled, CELLS, allows_gaps)? })
}
