//! Copies NumPy's arrays, so that they are free to change while the lock is released.

use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

use crate::error::bad;
use crate::model::{Builder, Limit};
use crate::{Array, Number, Value};

/// If masks are allowed, a masked cell is NaN.
pub fn numbers(
    name: &str,
    given: &Bound<PyAny>,
    limit: Limit,
    allows_masks: bool,
) -> PyResult<Array> {
    // The calls below would take longer than solving a tiny pair.
    if given.is_exact_instance_of::<PyUntypedArray>()
        && let Some(image) = copy(name, given, limit)
    {
        return image;
    }
    let numpy = given.py().import("numpy")?;
    let is_masked = |given: &Bound<PyAny>| {
        numpy.getattr("ma")?.call_method1("is_masked", (given,))?.is_truthy()
    };
    let mut array = numpy.call_method1("asanyarray", (given,))?;
    limit.ensure(name, &array.getattr("shape")?.extract::<Vec<u64>>()?)?;
    let kind = array.getattr("dtype")?;
    let mut plain = match kind.getattr("kind")?.extract()? {
        'b' | 'u' => "uint64",
        'i' => "int64",
        'f' => "float64",
        _ => {
            return Err(PyErr::from(bad(
                name,
                format_args!("expected real numbers, found the type {kind}"),
            )));
        }
    };
    if allows_masks && is_masked(&array)? {
        plain = "float64";
        array = array.call_method1("astype", (plain,))?.call_method1("filled", (f64::NAN,))?;
    }
    // NumPy drops the masks of rows when it joins them.
    let mut parts = vec![if given.hasattr("__array__")? { array.clone() } else { given.clone() }];
    while let Some(part) = parts.pop() {
        if !part.hasattr("__array__")? {
            // Trying to iterate over each plain number would raise an exception for every cell.
            let items = part.try_iter().into_iter().flatten().map_while(Result::ok);
            parts.extend(items.filter(|item| {
                !item.is_instance_of::<PyFloat>() && !item.is_instance_of::<PyInt>()
            }));
        } else if is_masked(&numpy.call_method1("asanyarray", (part,))?)? {
            let error = bad(name, "some of its cells are masked or have the fill value");
            return Err(error
                .or("walls", Value::Chosen(""), "to mark them as land")
                .or_no_data()
                .into());
        }
    }
    // In C's order, aligned, and in the machine's byte order.
    let array = numpy.call_method1("require", (array, plain, "CAE"))?;
    copy(name, &array, limit)
        .unwrap_or_else(|| Err(PyErr::from(bad(name, "NumPy did not give a plain array for it"))))
}

/// `None` unless it is a plain array of a usual type.
fn copy(name: &str, array: &Bound<PyAny>, limit: Limit) -> Option<PyResult<Array>> {
    fn of<T: Element + Copy>(
        name: &str,
        array: &Bound<PyAny>,
        limit: Limit,
        number: impl Fn(T) -> Number,
    ) -> Option<PyResult<Array>> {
        let array = array
            .cast::<PyArrayDyn<T>>()
            .ok()
            .filter(|array| array.is_c_contiguous())?
            .try_readonly()
            .ok()?;
        let shape = Vec::from_iter(array.shape().iter().map(|&side| side as u64));
        let numbers = array.as_slice().ok()?.iter().copied().map(number);
        Some(
            limit
                .ensure(name, &shape)
                .and_then(|_| Builder::collect(name, &shape, numbers))
                .map_err(PyErr::from),
        )
    }
    of(name, array, limit, Number::of_real)
        .or_else(|| of(name, array, limit, Number::whole::<i64>))
        .or_else(|| of(name, array, limit, Number::whole::<u8>))
        .or_else(|| of(name, array, limit, |real: f32| Number::of_real(real.into())))
        .or_else(|| of(name, array, limit, Number::whole::<i32>))
        .or_else(|| of(name, array, limit, Number::whole::<u64>))
}
