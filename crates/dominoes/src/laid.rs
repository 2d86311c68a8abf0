//! Dominoes as they lie in a chain.

use std::io::{self, Write};

use solver_graph::euler::Step;

use crate::domino::Domino;

pub type Chain = Vec<Step<u32>>;

/// A domino's faces from left to right, as it lies in the chain.
pub fn as_laid(dominoes: &[Domino], index: u32, turned: bool) -> Domino {
    let [left, right] = dominoes[index as usize];
    if turned { [right, left] } else { [left, right] }
}

/// A double is the same both ways, so it is never marked as turned.
pub fn unturn_doubles(dominoes: &[Domino], chains: &mut [Chain]) {
    // A chain visits the dominoes in no order, and a bit for each fits the cache where they do not.
    let bits =
        |chunk: &[Domino]| chunk.iter().rfold(0, |bits, [a, b]| bits << 1 | u64::from(a == b));
    let doubles: Vec<u64> = dominoes.chunks(64).map(bits).collect();
    for step in chains.iter_mut().flatten() {
        step.reversed &= doubles[step.edge as usize / 64] >> (step.edge % 64) & 1 == 0;
    }
}

/// The same dominoes from right to left.
pub fn turned_round(dominoes: &[Domino], chain: &[Step<u32>]) -> Chain {
    let turn = |step: &Step<u32>| {
        let [left, right] = dominoes[step.edge as usize];
        Step::new(step.edge, !step.reversed && left != right)
    };
    chain.iter().rev().map(turn).collect()
}

/// The dominoes that are in none of the chains, as given.
pub fn not_laid(dominoes: &[Domino], chains: &[Chain]) -> Chain {
    let mut is_laid = vec![false; dominoes.len()];
    chains.iter().flatten().for_each(|step| is_laid[step.edge as usize] = true);
    (0..)
        .zip(is_laid)
        .filter(|&(_, is_laid)| !is_laid)
        .map(|(index, _)| Step::new(index, false))
        .collect()
}

/// Writes a line such as `[1|2][2|3]`.
pub fn write_as_laid(dominoes: &[Domino], chain: &Chain, out: &mut dyn Write) -> io::Result<()> {
    for step in chain {
        let [left, right] = as_laid(dominoes, step.edge, step.reversed);
        write!(out, "[{left}|{right}]")?;
    }
    writeln!(out)
}
