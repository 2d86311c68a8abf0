//! Holds a result against the dominoes as they were given.

use petgraph::visit::{EdgeRef, IntoEdgeReferences, NodeIndexable};
use solver_graph::euler::Step;
use solver_judge::{Error, in_parallel};

use crate::domino::Domino;
use crate::graph::FaceGraph;

const STEPS_PER_THREAD: usize = 1 << 17;
/// Each thread takes a bit for every domino.
const MOST_THREADS: usize = 8;

/// Lays the chain out: it must join up, and use every domino once.
pub fn replay(dominoes: &[Domino], chain: &[Step<u32>], threads: usize) -> Result<(), Error> {
    let parts = threads.min(MOST_THREADS).min(chain.len().div_ceil(STEPS_PER_THREAD));
    // Each part begins with the last step of the one before, so that every joint is seen.
    let part = |part: usize| {
        (part * chain.len() / parts).saturating_sub(1)..(part + 1) * chain.len() / parts
    };
    let used = in_parallel(parts, parts, |number| lay_out(dominoes, &chain[part(number)]))?;
    let word =
        |word: usize| used.iter().fold(0, |all, used| all | used[word]).count_ones() as usize;
    if [chain.len(), (0..dominoes.len().div_ceil(64)).map(word).sum()] == [dominoes.len(); 2] {
        Ok(())
    } else {
        Err(Error::fault("the chain does not use every domino once"))
    }
}

/// The same for a chain that may leave dominoes out, and may have to begin with a given face.
pub fn replay_part(
    dominoes: &[Domino],
    chain: &[Step<u32>],
    start: Option<u32>,
) -> Result<(), Error> {
    let used: u32 = lay_out(dominoes, chain)?.into_iter().map(u64::count_ones).sum();
    let first = chain.first().map(|step| dominoes[step.edge as usize][usize::from(step.reversed)]);
    if used as usize == chain.len() && first.zip(start).is_none_or(|(first, start)| first == start)
    {
        Ok(())
    } else {
        Err(Error::fault("the chain repeats a domino, or begins with the wrong face"))
    }
}

/// The dominoes that the steps use, a bit for each.
fn lay_out(dominoes: &[Domino], steps: &[Step<u32>]) -> Result<Vec<u64>, Error> {
    let mut used = vec![0u64; dominoes.len().div_ceil(64)];
    let mut joins = true;
    let mut open_end = None;
    for step in steps {
        let index = step.edge as usize;
        let faces =
            dominoes.get(index).ok_or_else(|| Error::fault("a domino is not in the set"))?;
        let left = faces[usize::from(step.reversed)];
        let right = faces[usize::from(!step.reversed)];
        joins &= open_end.replace(right).unwrap_or(left) == left;
        used[index / 64] |= 1 << (index % 64);
    }
    if joins { Ok(used) } else { Err(Error::fault("the chain is broken")) }
}

/// A proof about the graph holds for the dominoes only if the two are the same but for names.
pub fn verify_numbering(dominoes: &[Domino], graph: &FaceGraph) -> Result<(), Error> {
    let faces = (0..graph.node_bound() as u32).map(|node| graph.face(node));
    let edges = graph
        .edge_references()
        .map(|edge| [edge.source(), edge.target()].map(|node| graph.face(node)));
    if faces.is_sorted_by(|a, b| a < b) && edges.eq(dominoes.iter().copied()) {
        Ok(())
    } else {
        Err(Error::fault("the graph is not that of the dominoes"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spoiled_chain_is_rejected() {
        let lays = |steps: &[(u32, bool)]| {
            let chain: Vec<_> =
                steps.iter().map(|&(index, turned)| Step::new(index, turned)).collect();
            replay(&[[1, 900_000], [3, 900_000]], &chain, 1).is_ok()
        };
        assert!(lays(&[(0, false), (1, true)]));
        for spoiled in
            [&[(1, false)][..], &[(0, true)], &[(2, true)], &[], &[(1, true), (1, false)]]
        {
            assert!(!lays(&[&[(0, false)], spoiled].concat()), "{spoiled:?}");
        }
    }

    #[test]
    fn a_part_may_not_repeat_a_domino_or_miss_its_start() {
        let [forth, back] = [false, true].map(|turned| Step::new(0, turned));
        let lays = |chain: &[_], start| replay_part(&[[1, 2], [2, 3]], chain, start).is_ok();
        assert!(lays(&[back], Some(2)) && !lays(&[forth], Some(2)) && !lays(&[forth, back], None));
    }

    #[test]
    fn a_break_between_two_threads_parts_is_seen() {
        let chain: Vec<_> =
            (0..2 * STEPS_PER_THREAD as u32).map(|index| Step::new(index, false)).collect();
        let lays = |second| {
            replay(&[1, second].map(|face| vec![[face; 2]; STEPS_PER_THREAD]).concat(), &chain, 2)
                .is_ok()
        };
        assert!(lays(1) && !lays(2));
    }

    #[test]
    fn a_graph_of_other_dominoes_is_rejected() {
        let dominoes = [[1, 900_000], [3, 900_000]];
        assert!(verify_numbering(&dominoes, &FaceGraph::new(&dominoes)).is_ok());
        assert!(
            verify_numbering(&dominoes, &FaceGraph::new(&[[1, 900_000], [3, 900_001]])).is_err()
        );
    }
}
