//! Where a grid's cells lie, as far as its file or its array says.

use super::names::Role;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Layout {
    /// One for each axis, or none.
    pub axes: Vec<Axis>,
    /// The reference system by its code, by its projection, and by its parameters.
    pub system: [Option<String>; 3],
    /// For a map whose axes do not run north and east, its corners or its control points.
    pub anchors: Vec<f64>,
    pub is_geotiff: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Axis {
    pub name: Option<String>,
    pub labels: Labels,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Labels {
    #[default]
    None,
    /// The cells' centres.
    Numbers(Vec<f64>),
    #[cfg_attr(not(feature = "python"), allow(dead_code, reason = "no file has them"))]
    Words(Vec<String>),
}

impl Axis {
    pub fn centres(&self) -> &[f64] {
        if let Labels::Numbers(centres) = &self.labels { centres } else { &[] }
    }

    /// The mean step from one centre to the next, if there are two.
    pub fn step(&self) -> Option<f64> {
        let [first, .., last] = self.centres() else { return None };
        Some((last - first) / (self.centres().len() - 1) as f64)
    }
}

impl Layout {
    /// The axes of the latitudes and of the longitudes, if it has those.
    pub fn angles(&self) -> Option<[usize; 2]> {
        let axis = |role| {
            self.axes.iter().position(|axis| {
                axis.name.as_deref().map(Role::of) == Some(role) && !axis.centres().is_empty()
            })
        };
        Some([axis(Role::Latitude)?, axis(Role::Longitude)?])
    }
}
