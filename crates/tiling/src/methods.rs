//! Chooses a method, runs it and checks its proof.

use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;
use solver_graph::flow::{FlowEdge, min_cost_max_flow, verify_min_cost_max_flow};
use solver_graph::grid::{DominoMatching, Partner, domino_matching, verify_domino_matching};
use solver_judge::{Error, Request, ensure_memory};

use crate::board::{Board, MOST_CELLS, Map};
use crate::formula;
use crate::layout::{Counts, Layout};
use crate::proof::Proof;
use crate::solution::Solution;

const MOST_FLOW_CELLS: u64 = 250_000;
/// The most memory that each method takes for a cell, in bytes.
const FORMULA_BYTES: u64 = 2;
const GRID_BYTES: u64 = 24;
const FLOW_BYTES: u64 = 640;

pub fn solve(board: &Board, request: &Request) -> Result<Solution, Error> {
    let wants_layout = request.explain || request.picture;
    let cells: u64 = board.size().iter().product();
    if wants_layout {
        limit(board, "a layout", MOST_CELLS, "leave out --explain for the counts alone")?;
    }
    let mut duals = None;
    let (counts, layout) = match (request.method, board) {
        ("auto" | "formula", &Board::Square(square)) => {
            let counts = formula::counts(square);
            ensure_memory(if wants_layout { cells * FORMULA_BYTES } else { 0 })?;
            let layout = wants_layout.then(|| formula::layout(square, &board.map()));
            if layout.as_ref().is_some_and(|layout| layout.counts() != counts) {
                return Err(Error::fault("the layout does not agree with the formula"));
            }
            (counts, layout)
        }
        ("formula", _) => {
            return Err(Error::Usage(
                "--method formula is only for `N r c`; use --method grid for a map".into(),
            ));
        }
        ("auto" | "grid", _) => {
            let best = duals.insert(by_grid(board, request)?);
            let map = board.map();
            (counts_of(&map, best), wants_layout.then(|| layout_of(&map, best)))
        }
        ("flow", _) => {
            let faster = if matches!(board, Board::Map(_)) {
                "use --method grid"
            } else {
                "use --method formula"
            };
            limit(board, "--method flow", MOST_FLOW_CELLS, faster)?;
            ensure_memory(cells * FLOW_BYTES)?;
            let layout = by_flow(&board.map())?;
            (layout.counts(), Some(layout))
        }
        (other, _) => return Err(Error::Usage(format!("there is no method `{other}`"))),
    };
    let duals = || duals.map_or_else(|| by_grid(board, request), Ok);
    let proof = request.proof.then(|| Proof::find(board, counts, duals)).transpose()?;
    Ok(Solution { counts, layout, proof, tally: None })
}

fn limit(board: &Board, what: &str, most: u64, advice: &str) -> Result<(), Error> {
    let cells: u64 = board.size().iter().product();
    let refusal = || {
        Error::Usage(format!(
            "{what} takes at most {most} cells, and this board has {cells}; {advice}"
        ))
    };
    (cells <= most).then_some(()).ok_or_else(refusal)
}

pub fn by_grid(board: &Board, request: &Request) -> Result<DominoMatching, Error> {
    limit(board, "--method grid", MOST_CELLS, "use --method formula")?;
    let [rows, columns] = board.size();
    ensure_memory((rows + 2) * (columns + 2) * GRID_BYTES)?;
    let report = |uncovered| {
        request.progress.say(format_args!("{uncovered} cells are not yet under a whole domino"))
    };
    let map = board.map();
    let best = domino_matching(&map.free, map.columns, report).map_err(Error::fault)?;
    verify_domino_matching(&map.free, map.columns, &best).map_err(Error::fault)?;
    Ok(best)
}

pub fn counts_of(map: &Map, best: &DominoMatching) -> Counts {
    let free = map.free.iter().filter(|&&free| free).count();
    Counts::new(free as u64, best.vertical as u64, best.horizontal as u64)
}

fn layout_of(map: &Map, best: &DominoMatching) -> Layout {
    let mut layout = Layout::bare(map);
    for (cell, partner) in best.partners.iter().enumerate() {
        match partner {
            Some(Partner::Down) => layout.lay_vertical(cell),
            Some(Partner::Right) => layout.lay_horizontal(cell),
            _ => {}
        }
    }
    layout
}

/// A unit of flow runs from the source to a black cell, to a white neighbour and on to the sink.
/// The middle step is a domino, and costs 1 if it is horizontal.
fn by_flow(map: &Map) -> Result<Layout, Error> {
    let Map { columns, ref free, .. } = *map;
    let mut graph = DiGraph::<(), i64>::new();
    let cells: Vec<NodeIndex> = free.iter().map(|_| graph.add_node(())).collect();
    let (source, sink) = (graph.add_node(()), graph.add_node(()));
    for cell in (0..free.len()).filter(|&cell| free[cell]) {
        let black = map.is_dark(cell);
        let mut join = |black_end, white_end, cost| graph.add_edge(black_end, white_end, cost);
        if black {
            join(source, cells[cell], 0)
        } else {
            join(cells[cell], sink, 0)
        };
        let right = (cell % columns + 1 < columns).then_some((cell + 1, 1));
        for (next, cost) in [(cell + columns, 0)].into_iter().chain(right) {
            if free.get(next) == Some(&true) {
                if black {
                    join(cells[cell], cells[next], cost)
                } else {
                    join(cells[next], cells[cell], cost)
                };
            }
        }
    }
    let terms = |edge: EdgeReference<i64>| FlowEdge::new(1, *edge.weight());
    let most = min_cost_max_flow(&graph, source, sink, terms).map_err(Error::fault)?;
    verify_min_cost_max_flow(&graph, source, sink, terms, &most).map_err(Error::fault)?;
    let mut layout = Layout::bare(map);
    for (edge, &units) in graph.edge_references().zip(&most.flow.flows) {
        if units == 1 && edge.source() != source && edge.target() != sink {
            let first = edge.source().min(edge.target()).index();
            if *edge.weight() == 0 {
                layout.lay_vertical(first)
            } else {
                layout.lay_horizontal(first)
            }
        }
    }
    Ok(layout)
}
