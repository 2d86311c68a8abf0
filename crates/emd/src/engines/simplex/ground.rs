//! What the simplex needs of a problem, and the whole numbers that it works in.

use solver_graph::Control;

use crate::error::Error;

/// The bits of a side's total mass.
pub const MASS_BITS: u32 = 92;
/// A unit of mass is 2³² ε, which is more than twice what all the points have together.
const EPSILON_BITS: u32 = 32;
/// Costs are rounded to this many bits. The first leaves room for the potentials of a usual tree,
/// and the second for those of every tree on 2²¹ nodes.
const COST_BITS: [u32; 2] = [56, 39];

/// A mass, perturbed to break ties: every original point has an extra supply of ε, which the root
/// takes. That is A. Charnes's method ("Optimality and degeneracy in linear programming", Econometrica
/// 20, 1952), and it leaves the optimum as it is.
pub type Amount = i128;

/// What a source (side 0) sends or a sink receives, where it stands for `count` original points.
pub fn perturbed(side: usize, mass: i128, count: u32) -> Amount {
    (mass << EPSILON_BITS) + Amount::from(count) * [1, -1][side]
}

pub fn mass_of(amount: Amount) -> i128 {
    (amount + (1 << (EPSILON_BITS - 1))) >> EPSILON_BITS
}

/// The nodes are the sources, then the sinks, then a root that may take or give mass.
#[derive(Clone, Copy, Default)]
pub struct Arc {
    pub tail: u32,
    pub head: u32,
    pub cost: i64,
}

#[derive(Debug, PartialEq)]
pub enum Stop {
    Cancelled,
    Overflow,
}

/// No cost or price is beyond ±1.
pub trait Ground: Sync {
    /// Nodes that are near in the tree are near in space, so a slide finds bypasses among them.
    const HAS_NEIGHBOURS: bool;

    fn cost(&self, source: usize, sink: usize) -> f64;

    /// Of destroying mass at a source (side 0), or making it at a sink. All have one, or none.
    fn price(&self, side: usize, point: usize) -> Option<f64>;

    /// Some of each point's best arcs, with the very best. `arc` makes one of a source and a sink.
    fn search(
        &self,
        query: &Query,
        arc: impl Fn([usize; 2]) -> Arc + Sync,
    ) -> Result<Vec<Arc>, Error>;

    /// Ways to part the sources into patches of neighbours, which are solved in turn before the whole.
    fn partitions(&self) -> Vec<Vec<Vec<u32>>> {
        Vec::new()
    }

    fn control(&self) -> &Control;

    /// Gets the number of points, and of the arcs that a search found to improve their plan.
    fn report(&self, points: usize, arcs: usize);
}

pub struct Query<'a> {
    pub round: usize,
    /// In the first round they are only estimates.
    pub potentials: &'a [Vec<f64>; 2],
    /// Only arcs with a lower reduced cost are wanted.
    pub slack: Option<f64>,
    /// An arc that saves less may be missed.
    pub margin: f64,
}

/// `solve` gets the simplex's units in a cost of 1, and gets fewer if its potentials overflow.
pub fn with_enough_room<T>(solve: impl Fn(f64) -> Result<T, Stop>) -> Result<T, Error> {
    for bits in COST_BITS {
        match solve((1u64 << bits) as f64) {
            Ok(solution) => return Ok(solution),
            Err(Stop::Cancelled) => return Err(Error::Interrupted),
            Err(Stop::Overflow) => {}
        }
    }
    Err(Error::fault("the potentials overflowed"))
}
