//! Transport round walls and over oblong cells, by successive shortest paths on the planar dual.
//!
//! Each edge between two open cells has a length w, a flow, and a *drop* of potential. The drops are
//! a flow of their own, between the faces, and the optimum is where that flow is balanced.
//!
//! Source: the same network unwraps phase in M. Costantini, "A novel phase unwrapping method based
//! on network programming", IEEE Transactions on Geoscience and Remote Sensing 36 (1998).
//!
//! Invariant: the flow evens out every cell, `|drop| <= w`, and `drop * flow = w * |flow|`. A face's
//! *excess* is the sum of the drops round it. Once no face has any, the drops are the differences of
//! potentials, which prove the flow optimal.
//!
//! Each of the [`basins`] becomes a [`plane`] graph. Its solution starts from that of a [`coarse`]
//! copy, and [`search`] then balances the faces of its [`dual`].

mod basins;
mod coarse;
mod dual;
mod plane;
mod search;
mod types;
mod verify;

pub use types::Terrain;
pub use verify::verify_terrain_transport;

use self::basins::Basins;
use self::coarse::Contraction;
use self::dual::Dual;
use self::plane::{Load, PlaneGraph};
use self::search::Search;
use super::passes::balance_nearest_first;
use super::size::{GridError, count_rows, spare_and_lacking};
use super::transport::Transport;
use crate::control::checkpoint;
use crate::number::total_size;

/// Evens out a grid at least cost, by steps that go round walls and may cost more along one axis.
///
/// `surplus` is what each cell has less what it needs, and nothing is made or destroyed. The lowest
/// potential in each *basin*, a connected set of open cells, is 0. `progress` is called now and then
/// with the size of the graph being solved, and the number of its faces that are out of balance.
///
/// # Complexity
///
/// It typically takes O(n log n) time on n cells, on one thread, and about 200 bytes a cell. Noisy
/// masses take longer if the costs of the two steps have no simple ratio.
///
/// # Errors
///
/// The grid has the limits of [`mass_transport`](super::mass_transport), a step must cost at least 1,
/// and a straight way across at most 2⁶¹. Each basin must have as much as it needs, and each wall
/// nothing. A winding way may [overflow](GridError::Overflow). The solve may be
/// [cancelled](crate::Control).
///
/// # Example
///
/// ```
/// use solver_graph::grid::{Terrain, terrain_transport, verify_terrain_transport};
///
/// let surplus = [1, 0, -1, 0, 0, 0];
/// let walls = [false, true, false, false, false, false];
/// let terrain = Terrain::new(3).walls(&walls).steps(2, 5);
/// let plan = terrain_transport(&surplus, terrain, |_, _| ())?;
/// assert_eq!(plan.cost, 5 + 2 + 2 + 5); // down, twice to the right, and up
/// verify_terrain_transport(&surplus, terrain, &plan)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn terrain_transport(
    surplus: &[i64],
    terrain: Terrain,
    mut progress: impl FnMut(usize, usize),
) -> Result<Transport<i64>, GridError> {
    solve(surplus, terrain, &mut progress)
}

fn solve(
    surplus: &[i64],
    terrain: Terrain,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Transport<i64>, GridError> {
    let rows = count_rows(surplus.len(), terrain.columns)?;
    terrain.ensure_fit(rows)?;
    spare_and_lacking(surplus)?;
    let basins = Basins::find(surplus, terrain)?;
    let lengths = terrain.steps.map(|step| step as i64);

    let [mut flows, mut drops] = [[(); 2]; 2].map(|axes| axes.map(|()| vec![0; surplus.len()]));
    for cells in basins.with_mass(surplus) {
        let loads = solve_level(PlaneGraph::of(&basins, cells, surplus), lengths, progress)?;
        for ((cell, axis), load) in basins.edges(cells).zip(loads) {
            flows[axis][cell] = load.flow;
            drops[axis][cell] = load.drop;
        }
    }
    let potentials = basins.potentials(&drops).ok_or(GridError::Overflow)?;
    // No unit goes further than the potentials fall, so this is under 2¹²³.
    let cost = (0..2).map(|axis| total_size(&flows[axis]) * lengths[axis] as u128).sum();
    let [right, down] = flows;
    Ok(Transport { cost, right, down, potentials })
}

/// The recursion is as deep as the logarithm of the side.
fn solve_level(
    graph: PlaneGraph,
    lengths: [i64; 2],
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Vec<Load>, GridError> {
    if graph.edges.is_empty() {
        return Ok(Vec::new());
    }
    checkpoint()?;
    let (contraction, coarse) = Contraction::of(&graph);
    let coarse_loads = solve_level(coarse, lengths, progress)?;
    checkpoint()?;
    let loads = contraction.refine(&graph, &coarse_loads, lengths);

    let nodes = graph.surplus.len();
    let mut dual = Dual::new(graph, loads, lengths);
    let mut search = Search::default();
    balance_nearest_first(
        dual.unsettled(),
        |face, sight| search.balance(&mut dual, face, sight),
        |unbalanced| progress(nodes, unbalanced),
    )?;
    Ok(dual.into_loads())
}
