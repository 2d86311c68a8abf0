//! Runs the search in the narrowest safe width, and opens every blossom to read off the result.

use super::adjacency::Adjacency;
use super::indices::NONE;
use super::state::Search;
use super::types::{Blossom, Duals};
use crate::control::Cancelled;
use crate::number::Number;

/// Duals, and the time of each of the two runs, stay within about twice the heaviest weight. No sum
/// has more than a few of them.
const HEADROOM: i128 = 32;

/// Each node's mate in a heaviest matching, and the proof. No weight is above `heaviest`.
pub fn solve<I: Iterator<Item = ([u32; 2], i128)>>(
    nodes: usize,
    heaviest: i128,
    edges: impl Fn() -> I,
) -> Result<(Vec<Option<u32>>, Duals), Cancelled> {
    if i64::holds(HEADROOM * heaviest) {
        solve_on(&Adjacency::<i64>::new(nodes, edges))
    } else {
        solve_on(&Adjacency::<i128>::new(nodes, edges))
    }
}

fn solve_on<N: Number>(graph: &Adjacency<N>) -> Result<(Vec<Option<u32>>, Duals), Cancelled> {
    let mut search = Search::start(graph)?;
    search.run()?;
    let nodes = (0..graph.nodes()).map(|node| search.dual(node).into()).collect();
    let mut innermost = vec![None; graph.nodes() as usize];
    let mut blossoms = Vec::new();
    // Each outermost blossom's leader, with the last blossom round it that had a dual above 0.
    let leaders = (0..graph.nodes()).filter(|&node| search.leader(node) == node);
    let mut closed: Vec<(u32, Option<usize>)> = leaders.map(|leader| (leader, None)).collect();
    while let Some((leader, mut around)) = closed.pop() {
        let Some(dual) = search.blossom_dual(leader) else {
            innermost[leader as usize] = around;
            continue;
        };
        if dual > N::ZERO {
            blossoms.push(Blossom::new(dual.into(), around));
            around = Some(blossoms.len() - 1);
        }
        let parts = search.open(leader);
        closed.extend(parts.iter().map(|&(_, link)| (search.leader(link.from), around)));
    }
    let mates = search.outer.0.iter().map(|outer| Some(outer.mate.to).filter(|&mate| mate != NONE));
    Ok((mates.collect(), Duals::new(nodes, blossoms, innermost, 0)))
}
