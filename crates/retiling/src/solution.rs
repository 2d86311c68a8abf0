//! The answers, with whatever was asked for beside them.

use solver_judge::Error;

use crate::plan::Plan;
use crate::proof::Proof;

/// Each case's cost, and its moves and its proof if they were asked for.
pub struct Solution {
    pub(crate) costs: Vec<u64>,
    pub(crate) plans: Vec<Plan>,
    pub(crate) proofs: Vec<Proof>,
}

impl Solution {
    pub(crate) fn plan(&self, index: usize) -> Result<&Plan, Error> {
        self.plans.get(index).ok_or_else(|| Error::fault("no moves were requested"))
    }
}
