//! Replays trails and checks refusals by Euler's theorem, with nothing from the solver.

use petgraph::unionfind::UnionFind;
use petgraph::visit::NodeIndexable;

use super::replay::{Replay, ends};
use super::types::{EulerError, Step, TrailGraph};
use crate::lookup::indices;
use crate::proof::{ProofError, require};

const NO_EDGES: u32 = u32::MAX;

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
    require_small(graph)?;
    let mut replay = Replay::new(graph);
    for trail in trails {
        replay.walk(trail)?;
    }
    replay.finish()?;
    let parts = parts(graph);
    let mut ends_in_part = vec![None; parts.len()];
    for (part, balance) in parts.into_iter().zip(balances(graph)) {
        if part != NO_EDGES {
            *ends_in_part[part as usize].get_or_insert(0) += balance.unsigned_abs();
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
    let node_id = |index| NodeIndexable::from_index(&graph, index);
    let balances = balances(graph);
    let loose_ends: u64 = balances.iter().map(|balance| u64::from(balance.unsigned_abs())).sum();
    let with_balance = |wanted: fn(i32) -> bool| {
        (0..balances.len())
            .zip(&balances)
            .filter(move |(_, balance)| wanted(**balance))
            .map(|(node, _)| node_id(node))
    };
    let has_trail = || loose_ends <= 2 && count_parts(&parts(graph)) == 1;
    let may_start = |start| with_balance(|balance| balance == 1).any(|node| node == start);
    let holds = match *refusal {
        EulerError::Unbalanced { ref nodes } => {
            loose_ends > 2 && with_balance(|balance| balance != 0).eq(nodes.iter().copied())
        }
        EulerError::Disconnected { ref nodes } => {
            drop(balances);
            nodes.len() > 1 && names_each_part(graph, nodes)?
        }
        EulerError::NotClosed { ends: [start, end] } => {
            let may_end = with_balance(|balance| balance != 0).any(|node| node == end);
            has_trail() && start != end && may_start(start) && may_end
        }
        EulerError::WrongStart { start } => {
            let is_at_start =
                |edge| ends(graph, edge).iter().any(|&end| node_id(end as usize) == start);
            let is_stranded = || !graph.edge_references().any(is_at_start);
            has_trail() && if loose_ends == 0 { is_stranded() } else { !may_start(start) }
        }
        EulerError::TooLarge => false,
    };
    require!(holds, "it is not so that {refusal}");
    Ok(())
}

fn names_each_part<G: TrailGraph>(graph: G, nodes: &[G::NodeId]) -> Result<bool, ProofError> {
    let parts = parts(graph);
    let with_edges = (0..parts.len()).filter(|&node| parts[node] != NO_EDGES);
    let present = with_edges.map(|node| NodeIndexable::from_index(&graph, node));
    let mut named = vec![false; parts.len()];
    for node in indices(graph, nodes, present, NodeIndexable::to_index)? {
        if std::mem::replace(&mut named[parts[node] as usize], true) {
            return Ok(false);
        }
    }
    Ok(nodes.len() == count_parts(&parts))
}

fn require_small<G: TrailGraph>(graph: G) -> Result<(), ProofError> {
    require!(
        graph.node_bound().max(graph.edge_bound()) < i32::MAX as usize,
        "the graph is too large"
    );
    Ok(())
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

/// For each node, the node that stands for its connected part.
fn parts<G: TrailGraph>(graph: G) -> Vec<u32> {
    let mut sets = UnionFind::new(graph.node_bound());
    let mut has_edges = vec![false; graph.node_bound()];
    for [from, to] in graph.edge_references().map(|edge| ends(graph, edge)) {
        sets.union(from, to);
        (has_edges[from as usize], has_edges[to as usize]) = (true, true);
    }
    let labels = sets.into_labeling().into_iter().zip(has_edges);
    labels.map(|(part, has_edges)| if has_edges { part } else { NO_EDGES }).collect()
}

fn count_parts(parts: &[u32]) -> usize {
    (0..).zip(parts).filter(|(node, part)| node == *part).count()
}

fn replay_whole<G: TrailGraph>(
    graph: G,
    start: Option<G::NodeId>,
    trail: &[Step<G::EdgeId>],
) -> Result<Option<[u32; 2]>, ProofError> {
    require_small(graph)?;
    let mut replay = Replay::new(graph);
    let ends = replay.walk(trail)?;
    replay.finish()?;
    if let (Some(start), Some([first, _])) = (start, ends) {
        require!(
            NodeIndexable::from_index(&graph, first as usize) == start,
            "the trail starts elsewhere"
        );
    }
    Ok(ends)
}
