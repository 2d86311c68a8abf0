//! Steps on any grid, as a general minimum-cost flow with an edge each way between open cells that
//! share a side. With a price, a hub takes or gives any amount at each cell.

use solver_graph::flow::{FlowEdge, FlowError, min_cost_flow, verify_min_cost_flow};
use solver_graph::petgraph::graph::{DiGraph, EdgeReference, NodeIndex};

use super::types::{CellFlow, Cells};
use crate::error::Error;
use crate::model::Array;

/// For the graph, the solver's copies of it and the result.
const EDGE_BYTES: u64 = 160;

pub fn bytes(grid: &Array) -> u64 {
    EDGE_BYTES * (2 * (grid.shape().len() + 1) * grid.cells()) as u64
}

pub fn solve(
    Cells { grid, settings, basins, surplus, steps, price }: &Cells,
) -> Result<CellFlow, Error> {
    let hub = surplus.len();
    settings.say(format_args!("solving a flow among {hub} cells"));
    let is_open = |cell: usize| !settings.blocks(cell);
    let open = (0..hub).filter(|&cell| is_open(cell));
    let sides = open.clone().flat_map(|cell| {
        let later = grid.neighbours(cell).filter(move |&(next, _)| next > cell && is_open(next));
        later.map(move |(next, axis)| (cell, next, axis))
    });

    let mut graph = DiGraph::<i64, i64>::with_capacity(hub + 1, 2 * steps.len() * hub);
    surplus.iter().chain([&-surplus.iter().sum::<i64>()]).for_each(|&own| _ = graph.add_node(own));
    let spokes = price.iter().flat_map(|&price| open.clone().map(move |cell| (cell, hub, price)));
    for (a, b, cost) in
        sides.clone().map(|(cell, next, axis)| (cell, next, steps[axis])).chain(spokes)
    {
        graph.extend_with_edges([(a, b), (b, a)].map(|(a, b)| (a as u32, b as u32, cost as i64)));
    }
    let supply = |node: NodeIndex| graph[node];
    let terms = |edge: EdgeReference<i64>| FlowEdge::uncapped(*edge.weight());
    let best = min_cost_flow(&graph, supply, terms).map_err(|error| match error {
        FlowError::Cancelled => Error::Interrupted,
        other => Error::fault(other),
    })?;
    verify_min_cost_flow(&graph, supply, terms, &best).map_err(Error::fault)?;

    let mut net = best.flows.chunks(2).map(|both| both[0] - both[1]);
    let mut along = vec![vec![0; hub]; steps.len()];
    for ((cell, _, axis), amount) in sides.zip(&mut net) {
        along[steps.len() - 1 - axis][cell] = amount;
    }
    let unmatched = net.map(|amount| u128::from(amount.unsigned_abs())).sum();
    let mut potentials = vec![0.0; hub];
    for basin in *basins {
        // The solver's potentials rise along the flow, and ours fall.
        let own = |&cell: &u32| best.potentials[cell as usize];
        let base =
            basin.iter().map(own).max().filter(|_| price.is_none()).unwrap_or(best.potentials[hub]);
        basin.iter().for_each(|cell| potentials[*cell as usize] = (base - own(cell)) as f64);
    }
    Ok(CellFlow { along, unmatched, potentials })
}
