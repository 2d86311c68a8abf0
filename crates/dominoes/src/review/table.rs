//! Lays an attempt's dominoes out, as far as its first illegal step.

use solver_graph::euler::Step;

use super::attempt::{Piece, Pieces};
use super::set::{Set, spelled};
use crate::laid::Chain;

pub struct Table {
    /// None of them is empty.
    pub chains: Vec<Chain>,
    pub illegal: Option<Illegal>,
}

pub struct Illegal {
    pub cause: String,
    /// The dominoes at fault, if the set has them to spare.
    pub steps: Chain,
}

impl Table {
    /// If `may_split`, a line that does not go on from the one before begins a new chain.
    pub fn lay(set: Set, pieces: &Pieces, may_split: bool) -> Self {
        let mut chains = Vec::<Chain>::new();
        let mut is_used = vec![false; set.dominoes.len()];
        let place = |index: usize| format!("at step {}, on line {}", index + 1, pieces[index].0);
        let mut illegal = None;
        for (index, &(line, piece)) in pieces.iter().enumerate() {
            let step = match find(set, piece, &is_used) {
                Ok(step) => step,
                Err(cause) => {
                    illegal = Some(Illegal {
                        cause: format!("{}, {cause}", place(index)),
                        steps: Vec::new(),
                    });
                    break;
                }
            };
            is_used[step.edge as usize] = true;
            let faces = set.faces(step);
            let start = set.goal.and_then(|goal| goal.start);
            let cause = match (chains.last_mut(), start) {
                (Some(chain), _) if set.ends(chain)[1] == faces[0] => {
                    chain.push(step);
                    continue;
                }
                (Some(chain), _) if !may_split || pieces[index - 1].0 == line => {
                    let end = set.ends(chain)[1];
                    let hint = if faces[1] == end { "; turn it round" } else { "" };
                    format!("does not fit the {end} before it{hint}")
                }
                (None, Some(start)) if start != faces[0] => format!("does not begin with {start}"),
                _ => {
                    chains.push(vec![step]);
                    continue;
                }
            };
            let cause = format!("{}, {} {cause}", place(index), spelled(faces));
            illegal = Some(Illegal { cause, steps: vec![step] });
            break;
        }
        if let (Some(goal), [chain]) = (set.goal, &mut chains[..]) {
            let legal = chain.iter().rposition(|&step| goal.may_end_on(set.faces(step)));
            let mut bare = chain.split_off(legal.map_or(0, |last| last + 1));
            if let Some(Illegal { steps, .. }) = &mut illegal {
                bare.append(steps);
                *steps = bare;
            } else if let Some(&last) = bare.last() {
                let place = place(pieces.len() - 1);
                let double = set.spelled(&[last]);
                let cause = format!("{place}, no domino covers the double {double}");
                illegal = Some(Illegal { cause, steps: bare });
            }
            chains.retain(|chain| !chain.is_empty());
        }
        Self { chains, illegal }
    }
}

/// The domino of the set that a piece stands for, or why there is none.
fn find(set: Set, piece: Piece, is_used: &[bool]) -> Result<Step<u32>, String> {
    let count = set.dominoes.len();
    match piece {
        Piece::Numbered(number, _) if !(1..=count as u64).contains(&number) => {
            Err(format!("there is no domino {number}; they count from 1 to {count}"))
        }
        Piece::Numbered(number, _) if is_used[number as usize - 1] => {
            Err(format!("domino {number} is used twice"))
        }
        Piece::Numbered(number, turned) => {
            let [left, right] = set.dominoes[number as usize - 1];
            Ok(Step::new(number as u32 - 1, turned && left != right))
        }
        Piece::Faces(faces) => {
            let turns = (0..count as u32).filter_map(|index| set.laid_from(index, faces[0]));
            let copies: Chain = turns.filter(|&step| set.faces(step) == faces).collect();
            let unused = copies.iter().find(|step| !is_used[step.edge as usize]);
            unused.copied().ok_or_else(|| match copies.len() {
                0 => format!("{} is not in the set", spelled(faces)),
                count => format!("{} is used again, and the set has only {count}", spelled(faces)),
            })
        }
    }
}
