//! Images are compared by position, so those from xarray or pandas must agree on their axes.

use pyo3::prelude::*;
use solver_support::quoted;

use crate::error::bad;

const MOST_AXES: usize = 3;
/// Numeric labels agree within this share of a step, as one array may have them in single precision.
const TOLERANCE: f64 = 0.01;

/// The name and the labels of each axis, each with the first image that had them.
#[derive(Default)]
pub struct Axes {
    names: [Option<(String, String)>; MOST_AXES],
    labels: [Option<(String, Vec<String>)>; MOST_AXES],
}

struct Axis {
    name: Option<String>,
    labels: Option<Vec<String>>,
}

impl Axes {
    /// Holds an image to those that came before.
    pub fn ensure_alike(&mut self, image: &str, given: &Bound<PyAny>) -> PyResult<()> {
        self.ensure_alike_from(0, image, given)
    }

    /// Two sets of points have rows of their own, but the same coordinates.
    pub fn ensure_columns_alike(&mut self, points: &str, given: &Bound<PyAny>) -> PyResult<()> {
        self.ensure_alike_from(1, points, given)
    }

    fn ensure_alike_from(
        &mut self,
        first: usize,
        image: &str,
        given: &Bound<PyAny>,
    ) -> PyResult<()> {
        let differs = |what: String, own: &str, other: &str, theirs: &str| {
            let [own, theirs] = [own, theirs].map(|text| quoted(text.as_bytes()));
            let fix = "align them, or compare by position with `.to_numpy()`";
            Err(PyErr::from(bad(
                image,
                format_args!("{what} is {own}, but {theirs} in {other}; {fix}"),
            )))
        };
        for (axis, Axis { name, labels }) in
            axes_of(given)?.into_iter().take(MOST_AXES).enumerate().skip(first)
        {
            if let Some(name) = name {
                let (other, theirs) = self.names[axis].get_or_insert((image.into(), name.clone()));
                if name != *theirs {
                    return differs(format!("the name of axis {axis}"), &name, other, theirs);
                }
            }
            if let Some(labels) = labels {
                let (other, theirs) =
                    self.labels[axis].get_or_insert_with(|| (image.into(), labels.clone()));
                if let Some(place) = first_difference(&labels, theirs) {
                    let what = format!("label {place} of axis {axis}");
                    return differs(what, &labels[place], other, &theirs[place]);
                }
            }
        }
        Ok(())
    }
}

/// Goes by their attributes, so that neither library need be installed.
fn axes_of(given: &Bound<PyAny>) -> PyResult<Vec<Axis>> {
    let text = |value: Bound<PyAny>| value.str().map(|text| text.to_string());
    let axis = |name: Bound<PyAny>, index: Bound<PyAny>| {
        let labels = || index.try_iter()?.map(|label| text(label?)).collect::<PyResult<_>>();
        Ok(Axis {
            name: (!name.is_none()).then(|| text(name)).transpose()?,
            labels: (!index.is_none()).then(labels).transpose()?,
        })
    };
    // A DataFrame's columns are attributes too, so the class is asked.
    let class = given.get_type();
    if class.hasattr("dims")? {
        let indexes = given.getattr_opt("indexes")?;
        let names = given.getattr("dims")?.try_iter()?;
        names
            .map(|name| {
                let name = name?;
                let index = indexes.as_ref().and_then(|indexes| indexes.get_item(&name).ok());
                axis(name, index.unwrap_or_else(|| given.py().None().into_bound(given.py())))
            })
            .collect()
    } else if class.hasattr("index")? && class.hasattr("columns")? {
        let named = |side| axis(given.getattr(side)?.getattr("name")?, given.getattr(side)?);
        ["index", "columns"].into_iter().map(named).collect()
    } else if class.hasattr("index")? && class.hasattr("to_frame")? {
        Ok(vec![axis(given.getattr("index")?.getattr("name")?, given.getattr("index")?)?])
    } else {
        Ok(Vec::new())
    }
}

/// Axes of two lengths are left to the check of shapes.
fn first_difference(own: &[String], theirs: &[String]) -> Option<usize> {
    let gap = |a: &str, b: &str| Some((a.parse::<f64>().ok()? - b.parse::<f64>().ok()?).abs());
    let steps = own.windows(2).filter_map(|pair| gap(&pair[0], &pair[1]));
    let slack = TOLERANCE * steps.reduce(f64::min).unwrap_or(0.0);
    let agree = |a: &str, b: &str| a == b || gap(a, b).is_some_and(|gap| gap <= slack);
    own.iter().zip(theirs).position(|(a, b)| !agree(a, b)).filter(|_| own.len() == theirs.len())
}
