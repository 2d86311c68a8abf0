//! Replays trails and checks refusals by Euler's theorem, with nothing from the solver.

use petgraph::unionfind::UnionFind;
use petgraph::visit::{EdgeIndexable, EdgeRef, NodeIndexable};

use super::{EulerError, Step, TrailGraph};
use crate::proof::{ProofError, require};

const ABSENT: [u32; 2] = [u32::MAX; 2];

/// Proves that `trail` joins up and uses every edge once, from `start` if that is given.
///
/// Takes O(m) time. See [`euler_trail`](super::euler_trail) for an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_euler_trail<G: TrailGraph>(
    graph: G,
    start: Option<G::NodeId>,
    trail: &[Step<G::EdgeId>],
) -> Result<(), ProofError> {
    replay_whole(graph, start, trail).map(drop)
}

/// [`verify_euler_trail`], and also that the trail ends where it began.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_euler_circuit<G: TrailGraph>(
    graph: G,
    start: Option<G::NodeId>,
    circuit: &[Step<G::EdgeId>],
) -> Result<(), ProofError> {
    let ends = replay_whole(graph, start, circuit)?;
    require!(ends.is_none_or(|[first, last]| first == last), "the trail is not closed");
    Ok(())
}

/// Proves that `trails` use every edge once, and that no fewer could.
///
/// Takes about O(n + m) time. See [`fewest_trails`](super::fewest_trails) for an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_fewest_trails<G: TrailGraph>(
    graph: G,
    trails: &[Vec<Step<G::EdgeId>>],
) -> Result<(), ProofError> {
    let mut unused = edge_ends(graph)?;
    for trail in trails {
        replay(graph, &mut unused, trail)?;
    }
    require_all_used(unused)?;
    let (balances, mut parts) = (balances(graph), parts(graph));
    let mut ends_in_part = vec![None; balances.len()];
    for edge in graph.edge_references() {
        ends_in_part[parts.find_mut(ends(graph, edge)[0]) as usize] = Some(0);
    }
    for (node, balance) in (0..).zip(balances) {
        if let Some(ends) = &mut ends_in_part[parts.find_mut(node) as usize] {
            *ends += balance.unsigned_abs();
        }
    }
    let needed: usize =
        ends_in_part.into_iter().flatten().map(|ends| (ends as usize / 2).max(1)).sum();
    require!(trails.len() == needed, "{needed} trails are enough, not {}", trails.len());
    Ok(())
}

/// Proves that what `refusal` says is true, and so that the trail which was asked for cannot exist.
///
/// Takes about O(n + m) time. See [`euler_trail`](super::euler_trail) for an example.
///
/// # Errors
///
/// It is not true, or it is [`EulerError::TooLarge`], which proves nothing.
pub fn verify_refusal<G: TrailGraph>(
    graph: G,
    refusal: &EulerError<G::NodeId>,
) -> Result<(), ProofError> {
    require_small(graph)?;
    let index = |node: &G::NodeId| NodeIndexable::to_index(&graph, *node);
    let balances = balances(graph);
    let loose_ends: u64 = balances.iter().map(|balance| u64::from(balance.unsigned_abs())).sum();
    let holds = match refusal {
        EulerError::Unbalanced { nodes } => {
            let unbalanced = (0..balances.len()).filter(|&node| balances[node] != 0);
            loose_ends > 2 && nodes.iter().map(index).eq(unbalanced)
        }
        EulerError::Disconnected { nodes } => {
            let (mut parts, mut unnamed) = (parts(graph), vec![false; balances.len()]);
            for edge in graph.edge_references() {
                unnamed[parts.find_mut(ends(graph, edge)[0]) as usize] = true;
            }
            let mut names_a_part = |node| {
                let part =
                    u32::try_from(index(node)).ok().and_then(|node| parts.try_find_mut(node));
                part.is_some_and(|part| std::mem::take(&mut unnamed[part as usize]))
            };
            nodes.len() > 1 && nodes.iter().all(&mut names_a_part) && !unnamed.contains(&true)
        }
        EulerError::NotClosed { ends } => {
            ends.iter().all(|node| balances.get(index(node)).is_some_and(|&balance| balance != 0))
        }
        EulerError::WrongStart { start } => {
            let mut leaving = graph.edge_references().map(|edge| [edge.source(), edge.target()]);
            let stranded = !leaving.any(|ends| ends.contains(start));
            graph.edge_references().next().is_some()
                && (stranded || loose_ends > 0 && balances[index(start)] != 1)
        }
        EulerError::TooLarge => false,
    };
    require!(holds, "it is not so that {refusal}");
    Ok(())
}

fn require_small<G: TrailGraph>(graph: G) -> Result<(), ProofError> {
    require!(
        graph.node_bound().max(graph.edge_bound()) < i32::MAX as usize,
        "the graph is too large"
    );
    Ok(())
}

fn ends<G: TrailGraph>(graph: G, edge: G::EdgeRef) -> [u32; 2] {
    [edge.source(), edge.target()].map(|node| NodeIndexable::to_index(&graph, node) as u32)
}

fn edge_ends<G: TrailGraph>(graph: G) -> Result<Vec<[u32; 2]>, ProofError> {
    require_small(graph)?;
    let mut all = vec![ABSENT; graph.edge_bound()];
    for edge in graph.edge_references() {
        all[EdgeIndexable::to_index(&graph, edge.id())] = ends(graph, edge);
    }
    Ok(all)
}

/// Edges out less edges in, or the parity of the degree if the graph is undirected.
fn balances<G: TrailGraph>(graph: G) -> Vec<i32> {
    let mut balances = vec![0i32; graph.node_bound()];
    for [from, to] in graph.edge_references().map(|edge| ends(graph, edge)) {
        balances[from as usize] += 1;
        balances[to as usize] -= 1;
    }
    if !graph.is_directed() {
        balances.iter_mut().for_each(|balance| *balance &= 1);
    }
    balances
}

fn parts<G: TrailGraph>(graph: G) -> UnionFind<u32> {
    let mut parts = UnionFind::new(graph.node_bound());
    for [from, to] in graph.edge_references().map(|edge| ends(graph, edge)) {
        parts.union(from, to);
    }
    parts
}

fn require_all_used(unused: Vec<[u32; 2]>) -> Result<(), ProofError> {
    match unused.into_iter().position(|ends| ends != ABSENT) {
        Some(edge) => Err(ProofError::new(format_args!("edge {edge} is not used"))),
        None => Ok(()),
    }
}

fn replay_whole<G: TrailGraph>(
    graph: G,
    start: Option<G::NodeId>,
    trail: &[Step<G::EdgeId>],
) -> Result<Option<[u32; 2]>, ProofError> {
    let mut unused = edge_ends(graph)?;
    let ends = replay(graph, &mut unused, trail)?;
    require_all_used(unused)?;
    if let (Some(start), Some([first, _])) = (start, ends) {
        require!(
            NodeIndexable::from_index(&graph, first as usize) == start,
            "the trail starts elsewhere"
        );
    }
    Ok(ends)
}

/// Strikes the trail's edges from `unused`, and gives its first and last node if it has any.
fn replay<G: TrailGraph>(
    graph: G,
    unused: &mut [[u32; 2]],
    trail: &[Step<G::EdgeId>],
) -> Result<Option<[u32; 2]>, ProofError> {
    let mut span = None;
    for &Step { edge, reversed } in trail {
        let edge = EdgeIndexable::to_index(&graph, edge);
        let ends = unused.get_mut(edge).map_or(ABSENT, |ends| std::mem::replace(ends, ABSENT));
        require!(ends != ABSENT, "edge {edge} is used twice, or is not in the graph");
        require!(!(graph.is_directed() && reversed), "edge {edge} is walked backwards");
        let (from, to) = (ends[usize::from(reversed)], ends[usize::from(!reversed)]);
        let [first, last] = span.unwrap_or([from; 2]);
        require!(last == from, "edge {edge} does not start where the one before it ends");
        span = Some([first, to]);
    }
    Ok(span)
}
