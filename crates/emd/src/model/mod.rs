//! What is compared: two images, or two sets of points.

mod array;
mod builder;
pub mod columns;
mod cost_table;
mod costs;
mod image;
pub mod ink;
mod layout;
pub mod names;
mod points;
mod table;
mod walls;

pub use array::{Array, Values};
pub use builder::{Builder, CELLS, COORDINATES, COSTS, Limit};
pub use cost_table::CostTable;
pub use costs::{Costs, Ground};
pub use image::Image;
pub use layout::{Axis, Labels, Layout};
pub use points::Points;
pub use table::{Column, Kind, Table};
pub use walls::Walls;

/// Either side of a transport. A reference to an [`Image`] or to [`Points`] turns into one.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Side<'a> {
    /// Masses on a grid.
    Image(&'a Image),
    /// Masses at any places.
    Points(&'a Points),
}

impl<'a> Side<'a> {
    /// What errors call it.
    pub fn name(self) -> &'a str {
        self.masses().name()
    }

    /// Those of its cells or points.
    pub fn masses(self) -> &'a Array {
        match self {
            Self::Image(image) => image,
            Self::Points(points) => points.masses(),
        }
    }
}

impl<'a> From<&'a Image> for Side<'a> {
    fn from(image: &'a Image) -> Self {
        Self::Image(image)
    }
}

impl<'a> From<&'a Points> for Side<'a> {
    fn from(points: &'a Points) -> Self {
        Self::Points(points)
    }
}
