#![doc = include_str!("../README.md")]
#![doc = include_str!("../docs/rust.md")]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "some helpers serve only the program")
)]

#[cfg(feature = "cli")]
mod command;
mod engines;
mod error;
mod globe;
mod metric;
mod model;
mod number;
mod plan;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "files")]
mod read;
mod settings;
mod solve;
mod verify;

#[cfg(feature = "cli")]
pub use command::{Emd, Input, Solution};
pub use error::{Error, Remedy, Value};
pub use metric::Metric;
pub use model::{Array, Costs, Image, Points, Side, Walls};
pub use number::Number;
pub use plan::{Flow, Move, Plan};
pub use settings::{Ink, NoData, Progress, Settings};
pub use solve::{
    distance, marginal_potentials, matrix_distance, matrix_transport, pairwise, points_transport,
    transport,
};
pub use verify::verify_points_transport;
