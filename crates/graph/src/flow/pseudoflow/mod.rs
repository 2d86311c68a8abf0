//! Maximum flow by the highest-label pseudoflow method.
//!
//! Source: D. S. Hochbaum, "The pseudoflow algorithm: a new algorithm for the maximum-flow
//! problem", Operations Research 56 (2008). The delayed pushes of [`push`] and the global relabels
//! of [`relabel`] are additions, without which long paths take quadratic time.
//!
//! Invariant: every arc outside a [`forest`] is empty or full, and an excess or a deficit is at a
//! root or on its way there. `label[parent] <= label[node] <= label[parent] + 1`, and
//! `label[from] <= label[to] + 1` on every residual arc. A deficit's label is 0, so a label is at most
//! the distance to a deficit.

mod forest;
mod labels;
mod preflow;
mod push;
mod relabel;
mod residual;
mod state;

pub use preflow::Preflow;
pub use residual::Residual;

use crate::control::{Cancelled, checkpoint};
use crate::number::Number;
use forest::{Forest, Link};
use labels::Labels;
use state::{Delays, Pseudoflow, Schedule};

/// Moves excess to deficits until none can reach one.
pub fn maximum_preflow<N: Number>(residual: Residual<N>) -> Result<Preflow<N>, Cancelled> {
    let nodes = residual.excess.len();
    let mut state = Pseudoflow {
        residual,
        forest: Forest::new(nodes),
        labels: Labels::new(nodes),
        delays: Delays::new(nodes),
        schedule: Schedule::new(nodes),
    };
    state.enqueue_roots();
    loop {
        checkpoint()?;
        if state.schedule.is_due() {
            state.finish_pushes();
            state.relabel_globally();
        }
        match state.labels.next_root() {
            Some(root) => state.process(root),
            None if state.labels.start_wave() => state.schedule.count_advance(),
            None if state.delays.is_empty() => break,
            None => state.finish_pushes(),
        }
    }
    Ok(Preflow::new(state.residual, state.forest))
}

impl<N: Number> Pseudoflow<N> {
    /// No excess may be on its way to a root.
    fn enqueue_roots(&mut self) {
        for (node, &units) in self.residual.excess.iter().enumerate() {
            if units > N::ZERO {
                self.labels.enqueue(node);
            }
        }
    }

    /// Merges a tree that has an excess into one with a lower label, or else raises its label.
    fn process(&mut self, root: usize) {
        if self.labels.is_above_gap(root) {
            self.cut_off(root);
        } else if let Some((node, half)) = self.find_merger(root) {
            let capacity = self.residual.capacity(half);
            self.forest.merge(node, Link { half, up: capacity, down: N::ZERO });
            self.push_from(root);
        } else {
            self.labels.enqueue(root);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;

    #[test]
    fn it_can_be_cancelled() {
        let solve = || maximum_preflow(Residual::from_arcs(vec![1, -1], [([0, 1], 1)].into_iter()));
        let control = Control::new();
        control.cancel();
        assert!(control.run(solve).is_err());
        assert_eq!(solve().unwrap().excess(), [0, 0]);
    }
}
