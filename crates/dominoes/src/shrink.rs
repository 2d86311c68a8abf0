//! Simpler inputs for `stress`. Each has fewer dominoes or smaller faces.

use std::collections::BTreeSet;

use crate::domino::Domino;

pub fn simpler(dominoes: &[Domino]) -> Vec<Vec<Domino>> {
    let without = |start: usize, count: usize| {
        [&dominoes[..start], &dominoes[dominoes.len().min(start + count)..]].concat()
    };
    let renamed = |set: &[Domino], old: u32, new: u32| -> Vec<Domino> {
        set.iter().map(|domino| domino.map(|face| if face == old { new } else { face })).collect()
    };
    let mut all = Vec::new();
    for count in std::iter::successors(Some(dominoes.len().div_ceil(2)), |&count| {
        (count > 1).then_some(count / 2)
    }) {
        all.extend((0..dominoes.len()).step_by(count.max(1)).map(|start| without(start, count)));
    }
    // Dropping one domino changes which faces are odd. The next two moves keep a chain a chain.
    for (index, &[left, right]) in dominoes.iter().enumerate() {
        let rest = without(index, 1);
        all.push(renamed(&rest, left.max(right), left.min(right)));
        if let Some(place) = rest.as_flattened().iter().position(|&face| face == right) {
            let mut joined = rest;
            joined.as_flattened_mut()[place] = left;
            all.push(joined);
        }
    }
    for old in dominoes.as_flattened().iter().copied().collect::<BTreeSet<_>>() {
        all.extend((0..old.min(crate::CONTEST_FACE)).map(|new| renamed(dominoes, old, new)));
    }
    let mut seen = BTreeSet::new();
    all.retain(|set| seen.insert(set.clone()));
    all
}
