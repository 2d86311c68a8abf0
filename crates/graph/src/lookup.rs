//! Finds the nodes and edges that a proof names, when the graph may not have them.
//!
//! petgraph's traits cannot say whether a graph has an identifier, and a `GraphMap` panics when it
//! is asked for the index of one that it lacks. Identifiers can only be compared, so they are
//! searched for. Once that has cost more than linear time, any other kind of graph is asked
//! instead.

use crate::proof::ProofError;

/// The comparisons that are allowed for each node or edge, and for a graph of any size.
const COMPARISONS_EACH: usize = 32;
const COMPARISONS_FREE: usize = 1 << 22;

pub struct Lookup {
    comparisons_left: usize,
}

impl Lookup {
    /// For a graph of the type `G`, which may also be a view of a `GraphMap`.
    pub fn among<G>(items: usize) -> Self {
        let may_panic = std::any::type_name::<G>().contains("GraphMap");
        let budget = COMPARISONS_EACH.saturating_mul(items).max(COMPARISONS_FREE);
        Self { comparisons_left: if may_panic { usize::MAX } else { budget } }
    }

    /// Whether the graph may be asked for the index of `wanted`. It may still lack it, so the
    /// caller has to check that index.
    pub fn may_ask<Id: PartialEq>(
        &mut self,
        wanted: Id,
        candidates: impl Iterator<Item = Id>,
    ) -> bool {
        for id in candidates {
            if id == wanted || self.comparisons_left == 0 {
                return true;
            }
            self.comparisons_left -= 1;
        }
        false
    }
}

/// The indices of `named`, each of which must be among `present`. A list that is in the same order
/// takes one pass.
pub fn indices<G: Copy, Id: Copy + PartialEq>(
    graph: G,
    named: &[Id],
    present: impl Iterator<Item = Id>,
    to_index: impl Fn(&G, Id) -> usize,
) -> Result<Vec<usize>, ProofError> {
    let present = Vec::from_iter(present);
    let mut is_present = Vec::new();
    for index in present.iter().map(|&id| to_index(&graph, id)) {
        is_present.resize(is_present.len().max(index + 1), false);
        is_present[index] = true;
    }
    let mut lookup = Lookup::among::<G>(present.len());
    let mut onward = present.iter().copied().cycle();
    let find = |(position, &id): (usize, &Id)| {
        let may_ask = lookup.may_ask(id, onward.by_ref().take(present.len()));
        let found = may_ask.then(|| to_index(&graph, id));
        found.filter(|&index| is_present.get(index) == Some(&true)).ok_or_else(|| {
            ProofError::new(format_args!("entry {position} of the list is not in the graph"))
        })
    };
    named.iter().enumerate().map(find).collect()
}
