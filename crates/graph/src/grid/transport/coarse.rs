//! Solves on ever finer grids, each starting from the last one's solution.
//!
//! The coarse grid is the cells in even rows and even columns, each with the surplus of its 2×2
//! square. Its flow is also a flow on the fine grid, and runs down full steps once the potentials
//! are interpolated, so the fine rounds only have to repair the detail.

use std::array::from_fn;

use super::band::PotentialLimits;
use super::layout::Layout;
use super::planar_start;
use super::rounds::settle;
use super::squares::merge_squares;
use super::state::{Start, State};
use super::stripes::workers_for;
use crate::grid::size::GridError;
use crate::number::{Number, total_size};
use crate::workers::Workers;

/// A grid of fewer cells starts from potentials of 0. A coarser start makes 256² seven times as
/// fast.
const COARSEST_CELLS: usize = 200;

/// Returns the optimal state for a ceiling of `reach` steps, and a half if `split`.
/// The recursion is as deep as the logarithm of the side.
pub fn solve<M: Number>(
    surplus: Vec<M>,
    rows: usize,
    columns: usize,
    reach: u32,
    split: bool,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<State<M>, GridError> {
    let layout = Layout::new(rows, columns);
    let step = 1 + u32::from(split);
    let limits = PotentialLimits { step, ceiling: reach * step + u32::from(split) };
    let coarse = (surplus.len() >= COARSEST_CELLS && reach >= 2)
        .then(|| {
            let merged = merge_squares(&surplus, columns);
            solve(merged, rows.div_ceil(2), columns.div_ceil(2), reach / 2, false, progress)
        })
        .transpose()?;
    let workers = &workers_for(&layout);
    let planar = match &coarse {
        Some(coarse) if planar_start::pays(&surplus, coarse, limits, layout) => {
            planar_start::state(&surplus, coarse, limits, layout, workers, progress)?
        }
        _ => None,
    };
    let mut state =
        planar.unwrap_or_else(move || interpolated(surplus, coarse, limits, layout, workers));
    settle(&mut state, workers, progress)?;
    Ok(state)
}

fn interpolated<M: Number>(
    surplus: Vec<M>,
    coarse: Option<State<M>>,
    limits: PotentialLimits,
    layout: Layout,
    workers: &Workers,
) -> State<M> {
    let balance = layout.by_slot(surplus, workers);
    let mut start = Start { flow: vec![[M::ZERO; 2]; balance.len()], balance };
    let potentials = coarse.as_ref().map(|coarse| CoarsePotentials::of(coarse, workers));
    if let Some((coarse, potentials)) = coarse.zip(potentials.as_ref()) {
        carry_flow(&coarse, potentials, layout, &mut start);
        // Rounds never add to the imbalance, and an edge carries at most that and the whole mass,
        // which is within a quarter of the range.
        if total_size(&start.balance) > M::MAX.into() as u128 / 4 * 3 {
            drop_flow(layout, &mut start);
        }
    }
    let of_block = move |block| {
        potentials
            .as_ref()
            .map_or([0; 64], |potentials| potentials.interpolate(&layout, block, limits.step))
    };
    State::new(layout, limits, start, of_block, workers)
}

/// The coarse potentials, row by row.
struct CoarsePotentials {
    all: Vec<i32>,
    last: [usize; 2],
}

impl CoarsePotentials {
    fn of<M: Number>(coarse: &State<M>, workers: &Workers) -> Self {
        let Layout { rows, columns, .. } = *coarse.layout();
        Self {
            all: coarse.potentials_by_row(workers, |potential| potential),
            last: [rows - 1, columns - 1],
        }
    }

    /// The last row and column go on for ever.
    #[inline]
    fn at(&self, row: usize, column: usize) -> i32 {
        self.all[row.min(self.last[0]) * (self.last[1] + 1) + column.min(self.last[1])]
    }

    /// A fine cell's potential in steps: twice the mean of the coarse potentials around it, which
    /// keeps neighbours within a step.
    #[inline]
    fn fine([row, column]: [usize; 2], at: impl Fn(usize, usize) -> i32) -> i32 {
        let pair = |row| at(row, column / 2) + at(row, column.div_ceil(2));
        (pair(row / 2) + pair(row.div_ceil(2))) >> 1
    }

    fn interpolate(&self, layout: &Layout, block: usize, step: u32) -> [i32; 64] {
        let [top, left] = layout.corner(block).map(|fine| fine / 2);
        let at = |row, column| self.at(top + row, left + column);
        from_fn(|bit| Self::fine(layout.shape.place(bit), at) << (step - 1))
    }
}

/// Half of each flow moves over to the odd row or column beside it, where that is tight too. An
/// edge with flow is admissible both ways, so the more edges have some, the fewer rounds get stuck.
/// That makes floors of smooth patches up to twice as fast.
fn carry_flow<M: Number>(
    coarse: &State<M>,
    potentials: &CoarsePotentials,
    layout: Layout,
    fine: &mut Start<M>,
) {
    let mut lay = |[row, column]: [usize; 2], axis: usize, units: M| {
        let slot = |cells: usize| layout.slot(row + cells * axis, column + cells * (1 - axis));
        let start = slot(0);
        let middle = slot(1);
        let end = slot(2);
        (fine.flow[start][axis], fine.flow[middle][axis]) = (units, units);
        fine.balance[start] -= units;
        fine.balance[end] += units;
    };
    let potential = |place| CoarsePotentials::fine(place, |row, column| potentials.at(row, column));
    coarse.for_each_flow(|[row, column], axis, mut units| {
        let from = [2 * row + 1, 2 * column + 1];
        let to = [from[0] + 2 * axis, from[1] + 2 * (1 - axis)];
        let on_grid = to[0] < layout.rows && to[1] < layout.columns;
        if units.max(-units) > M::ONE
            && on_grid
            && potential(from) - potential(to) == 2 * units.cmp(&M::ZERO) as i32
        {
            lay(from, axis, units / M::from(2));
            units -= units / M::from(2);
        }
        lay([2 * row, 2 * column], axis, units);
    });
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
        let balance = layout.by_slot(vec![0; 18], &Workers::default());
        let mut start = Start { flow: vec![[0; 2]; balance.len()], balance };
        start.flow[layout.slot(0, 7)] = [5, -2];
        drop_flow(layout, &mut start);
        assert_eq!(
            [(0, 7), (0, 8), (1, 7)].map(|(row, column)| start.balance[layout.slot(row, column)]),
            [3, -5, 2]
        );
        assert!(start.flow.as_flattened().iter().all(|&units| units == 0));
    }
}
