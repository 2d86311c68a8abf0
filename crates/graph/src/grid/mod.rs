//! Solvers for problems on a rectangular grid, which they never turn into a list of edges.
//!
//! A grid is a slice of cells, row by row, and a number of columns.

mod lists;
mod matching;
mod passes;
mod side;
mod size;
mod terrain;
mod transport;

pub use matching::{DominoMatching, Partner, domino_matching, verify_domino_matching};
pub use size::{GridError, MAX_CELLS, MAX_MASS};
pub use terrain::{Terrain, terrain_transport, verify_terrain_transport};
pub use transport::{
    Prices, Transport, mass_transport, transport, verify_mass_transport, verify_transport,
};
