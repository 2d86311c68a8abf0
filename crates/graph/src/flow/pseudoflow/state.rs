//! What the method keeps from step to step.

use super::forest::Forest;
use super::labels::Labels;
use super::residual::Residual;
use crate::number::Number;

/// Its methods are in `mod`, `push` and `relabel`.
pub struct Pseudoflow<N: Number> {
    pub residual: Residual<N>,
    pub forest: Forest<N>,
    pub labels: Labels,
    pub delays: Delays,
    pub schedule: Schedule,
}

pub struct Delays {
    pub steps_left: usize,
    /// The nodes that have an excess and are not roots.
    pub waiting: Vec<u32>,
    /// All false, except while the paths of those are listed.
    pub is_listed: Vec<bool>,
}

impl Delays {
    pub fn new(nodes: usize) -> Self {
        Self { steps_left: 0, waiting: Vec::new(), is_listed: vec![false; nodes] }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }
}

/// What the budget gains when flow reaches a deficit, or a wave starts. Images then need no global
/// relabel, which would only slow them.
const WORK_PER_ADVANCE: i64 = 16;
/// The budgets in turn, in eighths of the number of nodes. An early global relabel keeps the excess
/// of a random network from wandering, which halves the time. Later ones help less.
const BUDGETS_IN_EIGHTHS: [i64; 3] = [1, 16, 64];

/// A global relabel is due when mergers and relabels have used up a budget.
pub struct Schedule {
    pub work_left: i64,
    pub global_relabels: usize,
}

impl Schedule {
    pub fn new(nodes: usize) -> Self {
        Self::after(0, nodes)
    }

    pub fn after(global_relabels: usize, nodes: usize) -> Self {
        let eighths = BUDGETS_IN_EIGHTHS[global_relabels.min(BUDGETS_IN_EIGHTHS.len() - 1)];
        Self { work_left: eighths * nodes.div_ceil(8) as i64, global_relabels }
    }

    pub fn is_due(&self) -> bool {
        self.work_left < 0
    }

    pub fn count_advance(&mut self) {
        self.work_left += WORK_PER_ADVANCE;
    }
}
