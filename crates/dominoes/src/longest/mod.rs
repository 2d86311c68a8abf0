//! The best chain that a hand allows, when not every domino has to be laid.

mod bound;
mod goal;
mod hand;
mod search;

pub use goal::Goal;

use std::io::{self, Write};

use solver_graph::euler::{Step, euler_trail};
use solver_judge::Error;

use crate::domino::Domino;
use crate::graph::FaceGraph;
use crate::laid::{Chain, as_laid, not_laid, turned_round, unturn_doubles, write_as_laid};
use crate::lines;
use crate::verify::replay_part;
use bound::Branch;
use goal::FACES;
use hand::{Hand, Pairs};

const MOST_DOMINOES: usize = 1000;

pub struct Longest {
    pub chain: Chain,
    pub pips: u32,
    /// What stays in the hand, as given.
    pub rest: Chain,
}

impl Longest {
    pub fn find(dominoes: &[Domino], goal: Goal) -> Result<Self, Error> {
        ensure_within_limits(dominoes)?;
        let hand = Hand::new(dominoes, goal);
        let hands = if goal.cover_doubles { hand.covered_endings() } else { vec![hand] };
        let (mut chain, value) = match search::best(&hands)? {
            Some((hand, branch, bound)) => {
                (lay(dominoes, hand, &branch, bound.left_out)?, bound.value)
            }
            None if goal.cover_doubles => (Vec::new(), 0),
            None => return Err(Error::fault("not even the empty chain was found")),
        };
        unturn_doubles(dominoes, std::slice::from_mut(&mut chain));

        replay_part(dominoes, &chain, goal.start)?;
        let faces = || chain.iter().map(|step| as_laid(dominoes, step.edge, step.reversed));
        if faces().map(|domino| goal.value(domino)).sum::<i64>() != value {
            return Err(Error::fault("the chain does not meet its bound"));
        } else if faces().next_back().is_some_and(|last| !goal.may_end_on(last)) {
            return Err(Error::fault("the chain ends on a double"));
        }
        let rest = not_laid(dominoes, std::slice::from_ref(&chain));
        Ok(Self { pips: faces().map(|domino| goal.pips(domino)).sum(), chain, rest })
    }

    pub fn write_answer(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} {}", self.chain.len(), self.pips)?;
        lines::write(&self.chain, out)
    }

    pub fn explain(&self, dominoes: &[Domino], out: &mut dyn Write) -> io::Result<()> {
        if !self.chain.is_empty() {
            write_as_laid(dominoes, &self.chain, out)?;
        }
        write!(out, "left in the hand: {}", if self.rest.is_empty() { "nothing" } else { "" })?;
        write_as_laid(dominoes, &self.rest, out)
    }
}

/// Puts the dominoes that the search chose in order.
fn lay(
    dominoes: &[Domino],
    hand: &Hand,
    branch: &Branch,
    mut left_out: Pairs,
) -> Result<Chain, Error> {
    // Of equal dominoes, the last is the one left out.
    let mut laid = Vec::new();
    let mut last = None;
    for index in (0..dominoes.len() as u32).rev() {
        let [a, b] = dominoes[index as usize].map(|face| face as usize);
        if left_out.has(a, b) {
            left_out.toggle(a, b);
        } else if last.is_none() && [Some([a, b]), Some([b, a])].contains(&hand.last) {
            last = Some(Step::new(index, hand.last != Some([a, b])));
        } else if branch.faces >> a & 1 == 1 && (a == b || branch.allowed.has(a, b)) {
            laid.push(index);
        }
    }
    laid.reverse();
    let faces: Vec<Domino> = laid.iter().map(|&index| dominoes[index as usize]).collect();
    let [start, end] = hand.ends().map(|face| face.map(|face| face as u32));
    let trail = euler_trail(&FaceGraph::new(&faces), start.or(end)).map_err(Error::fault)?;
    let mut chain: Chain =
        trail.iter().map(|step| Step::new(laid[step.edge as usize], step.reversed)).collect();
    if start.is_none() && end.is_some() {
        chain = turned_round(dominoes, &chain);
    }
    chain.extend(last);
    Ok(chain)
}

fn ensure_within_limits(dominoes: &[Domino]) -> Result<(), Error> {
    let too_high = |domino: &Domino| domino.iter().any(|&face| face as usize >= FACES);
    let excess = match dominoes.iter().position(too_high) {
        _ if dominoes.len() > MOST_DOMINOES => format!("this hand has {}", dominoes.len()),
        Some(index) => {
            format!("domino {} is [{}|{}]", index + 1, dominoes[index][0], dominoes[index][1])
        }
        None => return Ok(()),
    };
    let most = FACES - 1;
    Err(Error::Usage(format!(
        "--longest takes up to {MOST_DOMINOES} dominoes with faces up to {most}, and {excess}"
    )))
}

#[cfg(test)]
mod tests;
