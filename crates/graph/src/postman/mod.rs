//! The shortest route that covers every edge: the postman's problem, or route inspection.
//!
//! The graph may be directed or not, with loops and parallel edges. Nodes without edges do not
//! matter. Lengths are any `i64` from 0 up.

mod directed;
mod streets;
mod types;
mod undirected;
mod verify;

pub use types::{Route, RouteError};
pub use verify::{verify_postman_bottleneck, verify_postman_refusal, verify_postman_route};

use petgraph::graph::{Graph, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::{EdgeRef, GraphBase, NodeIndexable};
use petgraph::{Directed, EdgeType, Undirected};

use crate::euler::{Step, TrailGraph, euler_trail};
use crate::flow::network::MAX_ITEMS;
use crate::flow::{Bottleneck, FlowError};
use streets::{Plan, Street, Streets};

/// An undirected edge becomes up to 3 nodes and 9 edges of the matching.
const MOST_ITEMS: usize = MAX_ITEMS / 16;

type Outcome<T, G> = Result<T, RouteError<<G as GraphBase>::NodeId, <G as GraphBase>::EdgeId>>;

/// Finds the shortest route that walks every edge at least once, from `ends[0]` to `ends[1]`. They
/// may be the same node. With `None`, the route is closed and starts anywhere.
///
/// On an undirected graph this takes one [weighted matching](crate::blossom) on O(m) nodes and
/// edges, and gives at most 2m steps. On a directed graph it takes one [`min_cost_flow`], and may
/// give up to n m steps, at about 50 bytes each while they are put in order.
///
/// [`min_cost_flow`]: crate::flow::min_cost_flow
///
/// # Errors
///
/// Any [`RouteError`]. Only a directed graph can be `Trapped`. That set may be nearly the whole
/// graph, and [`postman_bottleneck`] then gives the few nodes on the other side.
///
/// # Example
///
/// ```
/// use petgraph::graphmap::{DiGraphMap, UnGraphMap};
/// use petgraph::visit::EdgeRef;
/// use solver_graph::euler::trail_nodes;
/// use solver_graph::postman::*;
///
/// let streets = [('a', 'b', 3), ('b', 'c', 1), ('b', 'd', 2)];
/// let (town, ends) = (UnGraphMap::<char, i64>::from_edges(streets), Some(['a', 'd']));
/// let route = postman_route(&town, ends, |street| *street.weight())?;
/// assert_eq!((route.length, trail_nodes(&town, &route.steps)), (7, vec!['a', 'b', 'c', 'b', 'd']));
/// verify_postman_route(&town, ends, |street| *street.weight(), &route)?;
///
/// let one_way = DiGraphMap::<char, i64>::from_edges(streets);
/// let refusal = postman_route(&one_way, ends, |street| *street.weight()).unwrap_err();
/// assert!(matches!(&refusal, RouteError::Trapped { nodes } if nodes.contains(&'c')));
/// verify_postman_refusal(&one_way, ends, &refusal)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn postman_route<G: TrailGraph>(
    graph: G,
    ends: Option<[G::NodeId; 2]>,
    length: impl FnMut(G::EdgeRef) -> i64,
) -> Outcome<Route<G::EdgeId>, G> {
    let Some(problem) = read_streets(graph, ends, length)? else {
        return Ok(Route::new(0, Vec::new(), vec![0; graph.node_bound()]));
    };
    let Plan { walks, potentials } = if graph.is_directed() {
        directed::plan(&problem).map_err(|error| explain(graph, error))?
    } else {
        undirected::plan(&problem).map_err(|_| RouteError::Cancelled)?
    };
    if walks.iter().copied().map(i128::from).sum::<i128>() >= MAX_ITEMS as i128 {
        return Err(RouteError::TooLarge);
    }
    let order = if graph.is_directed() { order::<Directed> } else { order::<Undirected> };
    let steps = order(&problem, &walks);
    let length = steps.iter().map(|step| i128::from(problem.streets[step.edge].length)).sum();
    let edges: Vec<G::EdgeId> = graph.edge_references().map(|edge| edge.id()).collect();
    let steps = steps.into_iter().map(|step| Step::new(edges[step.edge], step.reversed)).collect();
    Ok(Route::new(length, steps, potentials))
}

/// Finds the smaller side of the cut that makes a route [`Trapped`](RouteError::Trapped): the nodes
/// that no edge leaves, or those that no edge enters. `None` if there is a route.
///
/// If the `excess` is positive, no edge leaves the nodes, and the route has to enter them or start
/// there that many times more than it may end there. If it is negative, no edge enters them, and
/// the route has to leave them or end there that many times more than it may start there. Takes the
/// time of a maximum flow.
///
/// # Errors
///
/// `Disconnected`, `IsolatedEnd`, `TooLarge` or `Cancelled`.
///
/// # Example
///
/// ```
/// use petgraph::graphmap::DiGraphMap;
/// use solver_graph::postman::{postman_bottleneck, verify_postman_bottleneck};
///
/// // One street leads from the depot to a ring road, and none leads back.
/// let streets = [("depot", "a"), ("a", "b"), ("b", "c"), ("c", "a")];
/// let town = DiGraphMap::<_, ()>::from_edges(streets);
/// let cause = postman_bottleneck(&town, None)?.unwrap();
/// assert_eq!((&cause.nodes[..], cause.excess), (&["depot"][..], -1));
/// verify_postman_bottleneck(&town, None, &cause)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn postman_bottleneck<G: TrailGraph>(
    graph: G,
    ends: Option<[G::NodeId; 2]>,
) -> Outcome<Option<Bottleneck<G::NodeId>>, G> {
    let Some(problem) = read_streets(graph, ends, |_| 0)?.filter(|_| graph.is_directed()) else {
        return Ok(None);
    };
    let cause = directed::bottleneck(&problem).map_err(|error| explain(graph, error))?;
    Ok(cause.map(|cause| Bottleneck::new(identifiers(graph, cause.nodes), cause.excess)))
}

fn identifiers<G: NodeIndexable>(graph: G, nodes: Vec<NodeIndex>) -> Vec<G::NodeId> {
    nodes.into_iter().map(|node| graph.from_index(node.index())).collect()
}

fn explain<G: NodeIndexable>(
    graph: G,
    error: FlowError<NodeIndex>,
) -> RouteError<G::NodeId, G::EdgeId> {
    match error {
        FlowError::Infeasible { cause } => {
            RouteError::Trapped { nodes: identifiers(graph, cause.nodes) }
        }
        FlowError::Cancelled => RouteError::Cancelled,
        _ => RouteError::TooLarge,
    }
}

/// `None` if the empty route will do.
fn read_streets<G: TrailGraph>(
    graph: G,
    ends: Option<[G::NodeId; 2]>,
    mut length: impl FnMut(G::EdgeRef) -> i64,
) -> Outcome<Option<Streets>, G> {
    let edges = graph.edge_references().count();
    if graph.node_bound().saturating_add(edges) >= MOST_ITEMS {
        return Err(RouteError::TooLarge);
    } else if edges == 0 && ends.is_none_or(|[start, end]| start == end) {
        return Ok(None);
    }
    let index = |node| NodeIndexable::to_index(&graph, node) as u32;
    let id = |node: u32| NodeIndexable::from_index(&graph, node as usize);
    let mut streets = Vec::new();
    let mut parts = UnionFind::new(graph.node_bound());
    for edge in graph.edge_references() {
        let street =
            Street { ends: [edge.source(), edge.target()].map(index), length: length(edge) };
        if street.length < 0 {
            return Err(RouteError::NegativeLength { edge: edge.id() });
        }
        parts.union(street.ends[0], street.ends[1]);
        streets.push(street);
    }
    let in_use = || streets.iter().flat_map(|street| street.ends);
    let find =
        |node| in_use().find(|&used| id(used) == node).ok_or(RouteError::IsolatedEnd { node });
    let ends = match ends {
        Some([start, end]) => Some([find(start)?, find(end)?]),
        None => None,
    };
    let mut roots: Vec<u32> = in_use().filter(|&node| parts.find_mut(node) == node).collect();
    roots.sort_unstable();
    roots.dedup();
    if roots.len() > 1 {
        return Err(RouteError::Disconnected { nodes: roots.into_iter().map(id).collect() });
    }
    Ok(Some(Streets { nodes: graph.node_bound(), streets, ends }))
}

/// An Euler trail through a copy of each street for each time that it is walked.
fn order<Direction: EdgeType>(problem: &Streets, walks: &[i64]) -> Vec<Step<usize>> {
    let copies =
        problem.streets.iter().zip(walks).zip(0u32..).flat_map(|((street, &walks), number)| {
            std::iter::repeat_n((street.ends[0], street.ends[1], number), walks as usize)
        });
    let copies = Graph::<(), u32, Direction>::from_edges(copies);
    let start = problem.ends.map(|[start, _]| start.into());
    let trail = euler_trail(&copies, start).expect("the walks are connected and in balance");
    trail.into_iter().map(|step| Step::new(copies[step.edge] as usize, step.reversed)).collect()
}
