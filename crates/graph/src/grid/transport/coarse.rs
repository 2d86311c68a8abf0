//! Solves on ever finer grids, each starting from the last one's solution.
//!
//! The coarse grid is the cells in even rows and even columns, each with the surplus of its 2×2
//! square. Its flow is also a flow on the fine grid, and runs down full rises once the heights
//! are interpolated, so the fine rounds only have to mend the detail.

use super::band::Relief;
use super::layout::Layout;
use super::rounds::settle;
use super::stripes::workers_for;
use super::terrain::{Start, Terrain};
use crate::control::Cancelled;
use crate::number::{Number, total_size};

/// Below this many cells a flat start is quicker.
const WORTH_HALVING: usize = 200;

/// Returns the optimal terrain for a ceiling of `reach` rises, and a half if `split`.
/// The recursion is as deep as the logarithm of the side.
pub fn solve<M: Number>(
    surplus: Vec<M>,
    rows: usize,
    columns: usize,
    reach: u32,
    split: bool,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Terrain<M>, Cancelled> {
    let layout = Layout::new(rows, columns);
    let rise = 1 + u32::from(split);
    let coarse = (surplus.len() >= WORTH_HALVING && reach >= 2)
        .then(|| {
            let merged = merge_squares(&surplus, columns);
            solve(merged, rows.div_ceil(2), columns.div_ceil(2), reach / 2, false, progress)
        })
        .transpose()?;
    let balance = layout.by_slot(surplus);
    let heights = match &coarse {
        Some(coarse) => layout.by_slot(interpolate(coarse, layout, rise as i32)),
        None => vec![0; balance.len()],
    };
    let mut start = Start { flow: vec![[M::ZERO; 2]; balance.len()], heights, balance };
    if let Some(coarse) = coarse {
        carry_flow(&coarse, layout, rise as i32, &mut start);
        // Rounds never add to the imbalance, and an edge carries at most that and the whole mass,
        // which is within a quarter of the range.
        if total_size(&start.balance) > M::MAX.into() as u128 / 4 * 3 {
            drop_flow(layout, &mut start);
        }
    }
    let relief = Relief { rise, ceiling: reach * rise + u32::from(split) };
    let mut terrain = Terrain::new(layout, relief, start);
    settle(&mut terrain, &workers_for(&layout), progress)?;
    Ok(terrain)
}

fn merge_squares<M: Number>(surplus: &[M], columns: usize) -> Vec<M> {
    let half_columns = columns.div_ceil(2);
    let mut merged = vec![M::ZERO; (surplus.len() / columns).div_ceil(2) * half_columns];
    for (row, cells) in surplus.chunks(columns).enumerate() {
        for (sum, pair) in merged[row / 2 * half_columns..].iter_mut().zip(cells.chunks(2)) {
            pair.iter().for_each(|&units| *sum += units);
        }
    }
    merged
}

/// Doubles the coarse heights and averages them in between, which keeps neighbours within a rise.
fn interpolate<M: Number>(coarse: &Terrain<M>, fine: Layout, rise: i32) -> Vec<i32> {
    let heights = coarse.heights_by_row(|height| height);
    let (last_row, width) = (coarse.layout().rows - 1, coarse.layout().columns);
    let mut all = Vec::with_capacity(fine.rows * fine.columns);
    for row in 0..fine.rows {
        let above = &heights[row / 2 * width..][..width];
        let below = &heights[row.div_ceil(2).min(last_row) * width..][..width];
        all.extend((0..fine.columns).map(|column| {
            let (left, right) = (column / 2, column.div_ceil(2).min(width - 1));
            (above[left] + below[left] + above[right] + below[right]) / 2 * rise
        }));
    }
    all
}

/// Half of each flow moves over to the odd row or column beside it, where that runs downhill too.
/// An edge with flow is admissible both ways, so the more edges have some, the fewer rounds get stuck.
fn carry_flow<M: Number>(coarse: &Terrain<M>, layout: Layout, rise: i32, fine: &mut Start<M>) {
    let mut lay = |[row, column]: [usize; 2], axis: usize, units: M| {
        let [start, middle, end] =
            [0, 1, 2].map(|cells| layout.slot(row + cells * axis, column + cells * (1 - axis)));
        (fine.flow[start][axis], fine.flow[middle][axis]) = (units, units);
        fine.balance[start] -= units;
        fine.balance[end] += units;
    };
    let height = |[row, column]: [usize; 2]| fine.heights[layout.slot(row, column)];
    for row in 0..coarse.layout().rows {
        for column in 0..coarse.layout().columns {
            let flows = coarse.flows_from(row, column);
            for (axis, mut units) in flows.into_iter().enumerate() {
                let from = [2 * row + 1, 2 * column + 1];
                let to = [from[0] + 2 * axis, from[1] + 2 * (1 - axis)];
                let on_grid = to[0] < layout.rows && to[1] < layout.columns;
                if units.max(-units) > M::ONE
                    && on_grid
                    && height(from) - height(to) == 2 * rise * units.cmp(&M::ZERO) as i32
                {
                    lay(from, axis, units / M::from(2));
                    units -= units / M::from(2);
                }
                if units != M::ZERO {
                    lay([2 * row, 2 * column], axis, units);
                }
            }
        }
    }
}

#[cold]
fn drop_flow<M: Number>(layout: Layout, fine: &mut Start<M>) {
    for (row, column) in
        (0..layout.rows).flat_map(|row| (0..layout.columns).map(move |column| (row, column)))
    {
        let slot = layout.slot(row, column);
        for (axis, units) in
            std::mem::replace(&mut fine.flow[slot], [M::ZERO; 2]).into_iter().enumerate()
        {
            if units != M::ZERO {
                fine.balance[slot] += units;
                fine.balance[layout.slot(row + axis, column + 1 - axis)] -= units;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_the_flow_gives_the_surplus_back() {
        let layout = Layout::new(2, 9);
        let balance = layout.by_slot(vec![0; 18]);
        let mut start = Start { flow: vec![[0; 2]; balance.len()], heights: Vec::new(), balance };
        start.flow[layout.slot(0, 7)] = [5, -2];
        drop_flow(layout, &mut start);
        assert_eq!(
            [(0, 7), (0, 8), (1, 7)].map(|(row, column)| start.balance[layout.slot(row, column)]),
            [3, -5, 2]
        );
        assert!(start.flow.as_flattened().iter().all(|&units| units == 0));
    }
}
