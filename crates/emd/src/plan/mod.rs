//! The one result: a distance, the moves or the flow that cost that much, and the proof.

mod cost;
mod flow;
mod forest;
mod moves;
mod unit;

pub use cost::{Cost, Doubt};
pub use flow::Flow;
#[cfg(feature = "python")]
pub use flow::decompose;
pub use moves::{Move, Moves, Transfer};
pub use unit::Unit;

use crate::error::Error;
use crate::metric::Metric;
use crate::model::Walls;
use crate::number::Number;

/// A verified cheapest way to move one side onto the other.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Plan {
    /// The cost of a move that it was solved for.
    pub metric: Metric,
    /// What it costs.
    pub distance: Number,
    /// The distance is within this of the truth.
    pub error_bound: f64,
    /// Those that it goes round, with any cells that have no data and count as walls.
    pub walls: Option<Walls>,
    pub(crate) potentials: Vec<Vec<f64>>,
    pub(crate) routes: Routes,
}

#[derive(Debug, Clone)]
pub enum Routes {
    Flow(Flow),
    Moves(Moves),
}

/// A plan whose cost has not yet been rounded to a distance.
pub struct Draft {
    pub cost: Cost,
    pub doubt: Doubt,
    pub potentials: Vec<Vec<f64>>,
    pub routes: Routes,
}

impl Plan {
    /// The proof: a list `u` for the first side, and a list `v` for the second.
    ///
    /// `u[i] + v[j] <= cost(i, j)`, none is over the price, and their products with the masses add up
    /// to the distance. Between images by any metric but the squared one, `v = -u` and only `u` is here.
    pub fn potentials(&self) -> &[Vec<f64>] {
        &self.potentials
    }

    /// What moves between neighbouring cells, for images by city blocks.
    pub fn flow(&self) -> Option<&Flow> {
        if let Routes::Flow(flow) = &self.routes { Some(flow) } else { None }
    }

    /// Who goes where, in order, with the mass that stays in place. There are fewer moves than both
    /// sides have cells or points. With a price, any mass that they leave out is destroyed or made.
    ///
    /// # Errors
    ///
    /// A flow has to be split into moves, which may be cancelled or need too much memory.
    pub fn moves(&self) -> Result<Vec<Move>, Error> {
        match &self.routes {
            Routes::Flow(flow) => flow.moves(),
            Routes::Moves(moves) => Ok(moves.list()),
        }
    }
}
