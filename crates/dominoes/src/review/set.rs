//! The dominoes under review, and the rules that a chain of them must keep.

use solver_graph::euler::Step;
use solver_judge::counted;

use crate::domino::Domino;
use crate::laid::{Chain, as_laid};
use crate::longest::Goal;

#[derive(Clone, Copy)]
pub struct Set<'a> {
    pub dominoes: &'a [Domino],
    /// The rules of `--longest`, if it was given.
    pub goal: Option<Goal>,
}

impl Set<'_> {
    pub fn faces(self, step: Step<u32>) -> Domino {
        as_laid(self.dominoes, step.edge, step.reversed)
    }

    /// The faces at a chain's left end, at each joint and at its right end.
    pub fn joints(self, chain: &[Step<u32>]) -> Vec<u32> {
        let first = chain.first().map(|&step| self.faces(step)[0]);
        first.into_iter().chain(chain.iter().map(|&step| self.faces(step)[1])).collect()
    }

    /// Of a chain that is not empty.
    pub fn ends(self, chain: &[Step<u32>]) -> [u32; 2] {
        [self.faces(chain[0])[0], self.faces(chain[chain.len() - 1])[1]]
    }

    /// A domino laid with this face on the left, if it has it.
    pub fn laid_from(self, index: u32, face: u32) -> Option<Step<u32>> {
        let side = self.dominoes[index as usize].iter().position(|&own| own == face)?;
        Some(Step::new(index, side == 1))
    }

    /// Whether a chain that is not empty begins and ends as it must.
    pub fn allows(self, chain: &[Step<u32>]) -> bool {
        let goal = self.goal.unwrap_or_default();
        goal.start.is_none_or(|start| start == self.ends(chain)[0])
            && goal.may_end_on(self.faces(chain[chain.len() - 1]))
    }

    pub fn spelled(self, chain: &[Step<u32>]) -> String {
        chain.iter().map(|&step| spelled(self.faces(step))).collect()
    }

    /// The dominoes and the pips, as on `--longest`'s first line.
    pub fn totals(self, goal: Goal, chains: &[Chain]) -> [u64; 2] {
        let pips = chains.iter().flatten().map(|&step| u64::from(goal.pips(self.faces(step))));
        [pips.clone().count() as u64, pips.sum()]
    }

    pub fn score(self, chains: &[Chain]) -> String {
        if let Some(goal) = self.goal {
            let [laid, pips] = self.totals(goal, chains);
            return format!(
                "{}, {}",
                counted(laid, "domino", "dominoes"),
                counted(pips, "pip", "pips")
            );
        }
        let laid: usize = chains.iter().map(Vec::len).sum();
        let all = counted(self.dominoes.len() as u64, "domino", "dominoes");
        match chains.len() {
            0 => format!("0 of {all}"),
            count => format!("{laid} of {all}, in {}", counted(count as u64, "chain", "chains")),
        }
    }
}

pub fn spelled([left, right]: Domino) -> String {
    format!("[{left}|{right}]")
}
