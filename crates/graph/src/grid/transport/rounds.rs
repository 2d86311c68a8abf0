//! The primal-dual rounds on one grid.

use super::detour::Detours;
use super::state::State;
use super::stripes::Stripes;
use super::tree::Tree;
use crate::control::{Cancelled, checkpoint};
use crate::number::Number;
use crate::workers::Workers;

/// Runs until all excess is at the ceiling, and every deficit at 0.
pub fn settle<M: Number>(
    state: &mut State<M>,
    workers: &Workers,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<(), Cancelled> {
    let layout = *state.layout();
    let mut stripes = Stripes::new(&layout, workers);
    let mut tree = Tree::new(layout.block_count());
    let mut detours = Detours::default();
    let mut stuck = Vec::new();
    // A round moves only excess, so the work is done when neither direction has any to move.
    let mut idle_rounds = 0;
    while idle_rounds < 2 {
        checkpoint()?;
        let whole = &mut state.reversed(&mut tree);
        let unbalanced = workers.enter(|| {
            let unbalanced = stripes.begin(whole);
            if unbalanced > 0 {
                stripes.search(whole);
                stripes.push(whole, &mut stuck);
                detours.run(whole, &stuck);
            }
            unbalanced
        });
        if unbalanced == 0 {
            idle_rounds += 1;
        } else {
            idle_rounds = 0;
            progress(layout.rows * layout.columns, unbalanced);
        }
    }
    Ok(())
}
