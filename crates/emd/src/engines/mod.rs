//! The engines, which work in whole numbers.
//!
//! [`grid`] and [`network`] turn [`Cells`] into a verified [`CellFlow`]. [`multiscale`] and [`wide`]
//! turn two [`Cloud`]s into a [`Solution`].

pub mod grid;
pub mod multiscale;
pub mod network;
mod types;
pub mod wide;

pub use multiscale::{Cloud, Context, Sphere, kd_order};
pub use types::{CellFlow, Cells, Solution};
