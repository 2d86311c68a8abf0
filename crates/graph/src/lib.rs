#![doc = include_str!("../README.md")]

pub mod assignment;
pub mod blossom;
mod control;
pub mod dimacs;
pub mod euler;
pub mod flow;
pub mod grid;
mod groups;
mod lookup;
pub mod matching;
mod number;
pub mod postman;
mod prefetch;
mod proof;
mod workers;

pub use control::Control;
/// The petgraph that this crate is built on.
pub use petgraph;
pub use proof::ProofError;
