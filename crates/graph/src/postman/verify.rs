//! Checks routes and refusals against the graph itself, with nothing from the solver but its
//! result.

use petgraph::unionfind::UnionFind;
use petgraph::visit::{EdgeIndexable, EdgeRef, NodeIndexable};

use super::types::{Route, RouteError};
use crate::euler::replay::{Replay, ends as ends_of};
use crate::euler::{EulerError, TrailGraph, verify_refusal};
use crate::flow::Bottleneck;
use crate::lookup::indices;
use crate::proof::{ProofError, require};

/// Proves that `route` covers every edge between those ends at its stated length, and that none is
/// shorter.
///
/// The route's `heights` are node potentials. In a directed graph, an edge's reduced length is its
/// length less the rise in potential along it. Any route is at least as long as all the reduced
/// lengths and the rise in potential from its start to its end.
///
/// In an undirected graph the bound is a packing of T-cuts, by moats. T is the set of nodes of odd
/// degree, with the route's ends counted. A moat grows from each node, starting at the time of its
/// potential, and moats merge where they meet on an edge. While one holds an odd number of T's
/// nodes, any route must walk twice along an edge that leaves it, so its width adds to the bound.
///
/// Takes O(n + m log m + s) time for s steps. See [`postman_route`](super::postman_route) for an
/// example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_postman_route<G: TrailGraph>(
    graph: G,
    ends: Option<[G::NodeId; 2]>,
    mut length: impl FnMut(G::EdgeRef) -> i64,
    route: &Route<G::EdgeId>,
) -> Result<(), ProofError> {
    let Route { length: stated, steps, heights } = route;
    require!(heights.len() == graph.node_bound(), "the heights are for a graph of another size");
    let mut replay = Replay::with_repeats(graph);
    let span = replay.walk(steps)?.map(|span| span.map(|node| node as usize));
    let walked = span.map(|span| span.map(|node| NodeIndexable::from_index(&graph, node)));
    let has_right_ends = match (walked, ends) {
        (Some(walked), Some(ends)) => walked == ends,
        (walked, ends) => walked.or(ends).is_none_or(|[start, end]| start == end),
    };
    require!(has_right_ends, "the route has the wrong ends");

    let mut total = 0i128;
    let mut edges = Vec::new();
    for edge in graph.edge_references() {
        let index = EdgeIndexable::to_index(&graph, edge.id());
        let length = i128::from(length(edge));
        let [from, to] = ends_of(graph, edge).map(|node| node as usize);
        require!(replay.uses()[index] > 0, "edge {index} is not covered");
        require!(length >= 0, "edge {index} has a negative length");
        let climb = heights[to].saturating_sub(heights[from]);
        require!(
            climb <= length && (graph.is_directed() || climb >= -length),
            "edge {index} climbs by more than its length"
        );
        total += length * replay.uses()[index] as i128;
        edges.push(([from, to], length));
    }
    require!(total == *stated, "the route's length is {total}, not {stated}");
    let Some(span) = span else { return Ok(()) };
    let bound = if graph.is_directed() { by_reduced_lengths } else { by_moats };
    require!(
        bound(&edges, span, heights) == Some(total),
        "the heights leave room for a shorter route"
    );
    Ok(())
}

/// `None` is an overflow.
fn by_reduced_lengths(
    edges: &[([usize; 2], i128)],
    span: [usize; 2],
    heights: &[i128],
) -> Option<i128> {
    let climb = |[from, to]: [usize; 2]| heights[to].checked_sub(heights[from]);
    edges.iter().try_fold(climb(span)?, |sum, &(ends, length)| {
        sum.checked_add(length.checked_sub(climb(ends)?)?)
    })
}

/// An odd moat begins at each odd node, and two end where they meet. That is Kruskal's order.
fn by_moats(edges: &[([usize; 2], i128)], span: [usize; 2], heights: &[i128]) -> Option<i128> {
    // The edges are connected and no steeper than 1, so no two of these differ by 2⁹⁵.
    let height = |node: usize| heights[node] - heights[span[0]];
    let mut is_odd = vec![false; heights.len()];
    edges.iter().flat_map(|&(ends, _)| ends).chain(span).for_each(|node| is_odd[node] ^= true);
    let mut bound: i128 = edges.iter().map(|&(_, length)| length).sum();
    for node in (0..heights.len()).filter(|&node| is_odd[node]) {
        bound = bound.checked_sub(height(node))?;
    }
    let twice_the_time =
        |&([a, b], length): &([usize; 2], i128)| (height(a) + height(b) + length, a, b);
    let mut meetings: Vec<_> = edges.iter().map(twice_the_time).collect();
    meetings.sort_unstable();
    let mut moats = UnionFind::<usize>::new(heights.len());
    for (twice_the_time, a, b) in meetings {
        let were_odd = [a, b].map(|node| is_odd[moats.find_mut(node)]);
        if moats.union(a, b) {
            is_odd[moats.find_mut(a)] = were_odd[0] != were_odd[1];
            bound = bound.checked_add(if were_odd == [true; 2] { twice_the_time } else { 0 })?;
        }
    }
    Some(bound)
}

/// Proves that there is no route between those ends, for the reason that `refusal` gives.
///
/// Takes O(n + m log m) time. See [`postman_route`](super::postman_route) for an example.
///
/// # Errors
///
/// The first condition that fails. Only `Disconnected`, `Trapped` and `IsolatedEnd` are proofs.
pub fn verify_postman_refusal<G: TrailGraph>(
    graph: G,
    ends: Option<[G::NodeId; 2]>,
    refusal: &RouteError<G::NodeId, G::EdgeId>,
) -> Result<(), ProofError> {
    let in_use = || graph.edge_references().flat_map(|edge| [edge.source(), edge.target()]);
    match refusal {
        RouteError::Disconnected { nodes } => {
            verify_refusal(graph, &EulerError::Disconnected { nodes: nodes.clone() })?;
        }
        &RouteError::IsolatedEnd { node } => {
            let Some(ends) = ends.filter(|ends| ends.contains(&node)) else {
                return Err(ProofError::new("that node is not an end"));
            };
            require!(in_use().all(|used| used != node), "that end is on an edge");
            require!(in_use().next().is_some() || ends[0] != ends[1], "the empty route will do");
        }
        RouteError::Trapped { nodes } => {
            let Crossings { leaving, excess, .. } = crossings(graph, ends, nodes)?;
            require!(leaving == 0, "an edge leads out of the set");
            require!(excess > 0, "the route need not leave the set");
        }
        _ => return Err(ProofError::new("that error does not show that there is no route")),
    }
    Ok(())
}

/// Proves that there is no route between those ends, because of the set that `cause` names.
///
/// Takes O(n + m log m) time. See [`postman_bottleneck`](super::postman_bottleneck) for an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_postman_bottleneck<G: TrailGraph>(
    graph: G,
    ends: Option<[G::NodeId; 2]>,
    cause: &Bottleneck<G::NodeId>,
) -> Result<(), ProofError> {
    let Crossings { entering, leaving, excess } = crossings(graph, ends, &cause.nodes)?;
    require!(excess == cause.excess, "the set's excess is {excess}, not {}", cause.excess);
    require!(excess != 0, "the route can leave the set as often as it enters");
    require!(excess < 0 || leaving == 0, "an edge leads out of the set");
    require!(excess > 0 || entering == 0, "an edge leads into the set");
    Ok(())
}

/// The edges into a set of nodes, and out of it.
struct Crossings {
    entering: i128,
    leaving: i128,
    /// The first less the second, where the route's start enters and its end leaves.
    excess: i128,
}

fn crossings<G: TrailGraph>(
    graph: G,
    ends: Option<[G::NodeId; 2]>,
    nodes: &[G::NodeId],
) -> Result<Crossings, ProofError> {
    require!(graph.is_directed(), "an undirected edge always leads back");
    let mut present: Vec<_> =
        graph.edge_references().flat_map(|edge| [edge.source(), edge.target()]).collect();
    present.sort_unstable_by_key(|&node| NodeIndexable::to_index(&graph, node));
    present.dedup();
    let mut is_inside = vec![false; graph.node_bound()];
    indices(graph, nodes, present.into_iter(), NodeIndexable::to_index)?
        .into_iter()
        .for_each(|node| is_inside[node] = true);
    let [starts, stops] = ends.map_or([0; 2], |ends| ends.map(|end| nodes.contains(&end).into()));
    let (mut entering, mut leaving) = (0, 0);
    for edge in graph.edge_references() {
        let [from, to] = ends_of(graph, edge).map(|node| is_inside[node as usize]);
        entering += i128::from(to && !from);
        leaving += i128::from(from && !to);
    }
    Ok(Crossings { entering, leaving, excess: entering + starts - leaving - stops })
}
