//! Checks a transport over a terrain by complementary slackness, with nothing from the solver but its result.

use super::types::Terrain;
use crate::grid::transport::Transport;
use crate::proof::{ProofError, require};

/// Proves that `plan` evens out `surplus` at its stated cost, and that nothing is cheaper.
///
/// Takes O(n) time on n cells and no memory. See [`terrain_transport`](super::terrain_transport) for
/// an example.
///
/// # Errors
///
/// The first condition that fails.
pub fn verify_terrain_transport(
    surplus: &[i64],
    Terrain { columns, walls, steps }: Terrain,
    Transport { cost, right, down, potentials }: &Transport<i64>,
) -> Result<(), ProofError> {
    let cells = surplus.len();
    require!(columns > 0 && cells.is_multiple_of(columns), "the grid is not a rectangle");
    require!(walls.is_empty() || walls.len() == cells, "the walls are for a grid of another size");
    require!(
        [right.len(), down.len(), potentials.len()] == [cells; 3],
        "the plan is for a grid of another size"
    );
    let is_open = |cell: usize| walls.is_empty() || !walls[cell];
    let mut paid = Some(0u128);
    for (cell, column) in (0..cells).zip((0..columns).cycle()) {
        let mut left_over = i128::from(surplus[cell]);
        for (flows, step, stride, has_next) in [
            (right, steps[0], 1, column + 1 < columns),
            (down, steps[1], columns, cell + columns < cells),
        ] {
            let flow = i128::from(flows[cell]);
            // The last cell of the row before has been shown to send nothing to its right.
            left_over += cell.checked_sub(stride).map_or(0, |last| i128::from(flows[last])) - flow;
            if !(has_next && is_open(cell) && is_open(cell + stride)) {
                require!(flow == 0, "flow meets a wall or leaves the grid at cell {cell}");
                continue;
            }
            let fall = i128::from(potentials[cell]) - i128::from(potentials[cell + stride]);
            require!(fall.abs() <= step.into(), "the potentials are too steep at cell {cell}");
            require!(
                flow == 0 || fall == flow.signum() * i128::from(step),
                "the potentials do not fall by a full step along the flow at cell {cell}"
            );
            paid = paid.and_then(|paid| paid.checked_add(flow.unsigned_abs() * u128::from(step)));
        }
        require!(left_over == 0, "cell {cell} is out of balance");
    }
    require!(paid == Some(*cost), "the plan does not cost {cost}");
    Ok(())
}
