//! Checks weighted matchings against the graph itself, with nothing from the solver but its result.

use petgraph::visit::{EdgeRef, IntoEdgeReferences, NodeIndexable};

use super::types::{Blossom, Duals, WeightedMatching};
use crate::proof::{ProofError, require};

/// With a larger bonus the gains could overflow. The solver needs less than 2⁹⁴.
const MOST_BONUS: i128 = 1 << 95;

/// Proves that `best` is a matching of its stated weight, and that none is heavier.
///
/// Takes O(n + m log n) time. See [`max_weight_matching`](super::max_weight_matching) for an
/// example.
///
/// # Errors
///
/// The first condition that fails. The edges must be in the order of `edge_references`.
pub fn verify_max_weight_matching<G: IntoEdgeReferences + NodeIndexable>(
    graph: G,
    weight: impl FnMut(G::EdgeRef) -> i64,
    best: &WeightedMatching<G::EdgeId>,
) -> Result<(), ProofError> {
    require!(best.duals.bonus == 0, "the heaviest matching has no bonus");
    verify_gain(graph, weight, |weight| weight, best)
}

/// Proves that `best` is a matching of its stated weight, that none is larger, and that none as
/// large is lighter.
///
/// Takes O(n + m log n) time. See
/// [`min_weight_maximum_matching`](super::min_weight_maximum_matching) for an example.
///
/// # Errors
///
/// The first condition that fails. The edges must be in the order of `edge_references`.
pub fn verify_min_weight_maximum_matching<G: IntoEdgeReferences + NodeIndexable>(
    graph: G,
    mut weight: impl FnMut(G::EdgeRef) -> i64,
    best: &WeightedMatching<G::EdgeId>,
) -> Result<(), ProofError> {
    let bonus = best.duals.bonus;
    let mut heaviest = None;
    require!((-MOST_BONUS..=MOST_BONUS).contains(&bonus), "the bonus is out of range");
    let noted = |edge| {
        let weight = weight(edge);
        heaviest = heaviest.max(Some(weight));
        weight
    };
    verify_gain(graph, noted, |weight| bonus - weight, best)?;
    let size = best.edges.len();
    let is_enough = |heaviest| bonus > (size as i128 + 1) * i128::from(heaviest) - best.weight;
    require!(
        size == graph.node_bound() / 2 || heaviest.is_none_or(is_enough),
        "the bonus is too small to rule out a larger matching"
    );
    Ok(())
}

/// Proves that no matching gains more.
fn verify_gain<G: IntoEdgeReferences + NodeIndexable>(
    graph: G,
    mut weight: impl FnMut(G::EdgeRef) -> i64,
    gain: impl Fn(i128) -> i128,
    best: &WeightedMatching<G::EdgeId>,
) -> Result<(), ProofError> {
    let Duals { nodes: duals, innermost, .. } = &best.duals;
    let nodes = graph.node_bound();
    require!([duals.len(), innermost.len()] == [nodes; 2], "the duals are for another graph");
    let nesting = Nesting::new(&best.duals)?;
    let bound = bound(&best.duals)?;
    let mut chosen = best.edges.iter().peekable();
    let mut is_matched = vec![false; nodes];
    let (mut total_weight, mut total_gain) = (0, 0);
    for edge in graph.edge_references() {
        let [a, b] = [edge.source(), edge.target()].map(|node| graph.to_index(node));
        let is_chosen = chosen.next_if(|&&id| id == edge.id()).is_some();
        if a == b {
            require!(!is_chosen, "node {a} is matched with itself");
            continue;
        }
        let weight = i128::from(weight(edge));
        // No dual is negative, so a sum that saturates is large enough.
        let ends = duals[a].saturating_add(duals[b]);
        let needed = 2 * gain(weight);
        require!(
            ends >= needed
                || ends.saturating_add(nesting.shared(innermost[a], innermost[b])) >= needed,
            "the duals do not cover the edge between nodes {a} and {b}"
        );
        if is_chosen {
            require!(!is_matched[a] && !is_matched[b], "node {a} or {b} is matched twice");
            (is_matched[a], is_matched[b]) = (true, true);
            total_weight += weight;
            total_gain += gain(weight);
        }
    }
    require!(chosen.next().is_none(), "an edge is not in the graph, or is out of order");
    require!(
        total_weight == best.weight,
        "the matching weighs {total_weight}, not {}",
        best.weight
    );
    require!(bound == 2 * total_gain, "the duals leave room for a better matching");
    Ok(())
}

/// Twice the most that a matching can gain. The nesting has been checked.
fn bound(Duals { nodes, blossoms, innermost, .. }: &Duals) -> Result<i128, ProofError> {
    let mut sizes = vec![0; blossoms.len()];
    innermost.iter().flatten().for_each(|&blossom| sizes[blossom] += 1);
    let mut bound = nodes.iter().try_fold(0i128, |sum, &dual| sum.checked_add(dual));
    for (index, blossom) in blossoms.iter().enumerate().rev() {
        bound = bound.and_then(|sum| sum.checked_add(blossom.dual.checked_mul(sizes[index] / 2)?));
        if let Some(parent) = blossom.parent {
            sizes[parent] += sizes[index];
        }
    }
    bound.ok_or_else(|| ProofError::new("the duals are too large to add up"))
}

/// The blossoms as a tree under a root at 0, with Myers's jump pointers (1983) to climb it.
struct Nesting(Vec<Level>);

#[derive(Clone, Copy, Default)]
struct Level {
    parent: usize,
    jump: usize,
    depth: usize,
    /// Of this blossom and all that hold it.
    duals: i128,
}

fn place(blossom: Option<usize>) -> usize {
    blossom.map_or(0, |index| index + 1)
}

impl Nesting {
    fn new(Duals { nodes, blossoms, innermost, .. }: &Duals) -> Result<Self, ProofError> {
        let mut duals = nodes.iter().chain(blossoms.iter().map(|blossom| &blossom.dual));
        require!(duals.all(|&dual| dual >= 0), "a dual is negative");
        let exist = innermost.iter().flatten().all(|&blossom| blossom < blossoms.len());
        require!(exist, "a node is in a blossom that is not listed");
        let mut levels = vec![Level::default()];
        for (index, &Blossom { dual, parent }) in blossoms.iter().enumerate() {
            require!(parent < Some(index), "blossom {index} does not come after its parent");
            let parent = place(parent);
            let above = levels[parent];
            let landing = levels[above.jump];
            let are_equal =
                above.depth - landing.depth == landing.depth - levels[landing.jump].depth;
            let jump = if are_equal { landing.jump } else { parent };
            let duals = above.duals.saturating_add(dual);
            levels.push(Level { parent, jump, depth: above.depth + 1, duals });
        }
        Ok(Self(levels))
    }

    /// The duals of the blossoms that hold both.
    fn shared(&self, a: Option<usize>, b: Option<usize>) -> i128 {
        let Self(levels) = self;
        let mut a = place(a);
        let mut b = place(b);
        while a != b {
            if levels[a].depth < levels[b].depth {
                (a, b) = (b, a);
            }
            let deep = levels[a];
            let other = levels[b];
            (a, b) = match deep.depth == other.depth {
                true if deep.jump == other.jump => (deep.parent, other.parent),
                true => (deep.jump, other.jump),
                false if levels[deep.jump].depth < other.depth => (deep.parent, b),
                false => (deep.jump, b),
            };
        }
        levels[a].duals
    }
}
