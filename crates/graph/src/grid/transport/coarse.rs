//! Solves on ever finer grids, each starting from the last one's solution.
//!
//! The coarse grid is the cells in even rows and even columns, each with the surplus of its 2×2
//! square. Its flow is also a flow on the fine grid, and runs down full steps once the heights
//! are interpolated, so the fine rounds only have to mend the detail.

use super::layout::Layout;
use super::push::push_all;
use super::search::Search;
use super::terrain::{Start, Terrain};

/// Below this many cells a flat start is quicker.
const WORTH_HALVING: usize = 200;

pub fn env(name: &str, default: i64) -> i64 { std::env::var(name).map_or(default, |v| v.parse().unwrap()) }

/// Returns the optimal terrain, upright, for a ceiling of `reach` steps, and a half if `split`.
/// The recursion is as deep as the logarithm of the side.
pub fn solve(
    surplus: Vec<i32>,
    rows: usize,
    columns: usize,
    reach: u32,
    split: bool,
    progress: &mut dyn FnMut(usize, usize),
) -> Terrain {
    let layout = Layout::new(rows, columns);
    let step = 1 + u32::from(split);
    let ceiling = reach * step + u32::from(split);
    let mut terrain = if surplus.len() < WORTH_HALVING || reach < 2 {
        let heights = vec![0; surplus.len()];
        Terrain::new(layout, step, ceiling, Start { heights, balance: surplus })
    } else {
        let (half_rows, half_columns) = (rows.div_ceil(2), columns.div_ceil(2));
        let merged = merge_squares(&surplus, columns);
        let coarse = solve(merged, half_rows, half_columns, reach / 2, false, progress);
        let heights = interpolate(&coarse, layout, step as i32);
        let mut terrain = Terrain::new(layout, step, ceiling, Start { heights: heights.clone(), balance: surplus });
        if env("CARRY",1)==1 { carry_flow(&coarse, &mut terrain, &heights); }
        terrain
    };
    terrain.index();
    settle(&mut terrain, progress);
    terrain
}

fn settle(terrain: &mut Terrain, progress: &mut dyn FnMut(usize, usize)) {
    let mut search = Search::default();
    let mut idle_rounds = 0; let mut detours=super::detour::Detours::default(); let mut td=0.0;
    let log = env("LOG",0); let t0=std::time::Instant::now(); let (mut rounds,mut visits,mut ts,mut tp)=(0,0,0.0,0.0);
    while idle_rounds < 2 || terrain.sign < 0 {
        let unbalanced = search.begin(terrain);
        if unbalanced == 0 {
            idle_rounds += 1;
        } else {
            idle_rounds = 0;
            progress(terrain.layout.rows * terrain.layout.columns, unbalanced);
            let a=std::time::Instant::now();
            search.run(terrain);
            let b=std::time::Instant::now();
            push_all(terrain, &search.visits); let c=std::time::Instant::now(); detours.run(terrain); td+=c.elapsed().as_secs_f64();
            ts+=(b-a).as_secs_f64(); tp+=b.elapsed().as_secs_f64(); rounds+=1; visits+=search.visits.len();
            if log>1 {if terrain.layout.rows==1024 && (rounds<30 || rounds%20<4) {let lifted=search.level; eprintln!("r{rounds} cells {unbalanced} level {lifted} left {:?} max {:?} min {:?} visits {}", terrain.leftovers(), terrain.balance.iter().max(), terrain.balance.iter().min(), search.visits.len());}}
        }
        terrain.turn_over();
    }
    if log>0 && terrain.blocks.len()>1000 {eprintln!("\n{}: rounds {rounds} visits/block {} search {ts:.3} push {tp:.3} detour {td:.3} all {:.3}",terrain.layout.rows,visits/terrain.blocks.len(),t0.elapsed().as_secs_f64());}
}

fn merge_squares(surplus: &[i32], columns: usize) -> Vec<i32> {
    let half_columns = columns.div_ceil(2);
    let mut merged = vec![0; (surplus.len() / columns).div_ceil(2) * half_columns];
    for (row, cells) in surplus.chunks(columns).enumerate() {
        for (sum, pair) in merged[row / 2 * half_columns..].iter_mut().zip(cells.chunks(2)) {
            *sum += pair.iter().sum::<i32>();
        }
    }
    merged
}

/// Doubles the coarse heights and averages them in between, which keeps neighbours within a step.
fn interpolate(coarse: &Terrain, fine: Layout, step: i32) -> Vec<i32> {
    let heights = coarse.heights_by_row(|height| height);
    let (last_row, width) = (coarse.layout.rows - 1, coarse.layout.columns);
    let mut all = Vec::with_capacity(fine.rows * fine.columns);
    for row in 0..fine.rows {
        let above = &heights[row / 2 * width..][..width];
        let below = &heights[row.div_ceil(2).min(last_row) * width..][..width];
        all.extend((0..fine.columns).map(|column| {
            let (left, right) = (column / 2, column.div_ceil(2).min(width - 1));
            (above[left] + below[left] + above[right] + below[right]) / 2 * step
        }));
    }
    all
}

fn carry_flow(coarse: &Terrain, fine: &mut Terrain, heights: &[i32]) {
    let layout = fine.layout; let spread=env("SPREAD",1) as i32;
    let full_fall = 2 * fine.step as i32;
    let mut lay = |row: usize, column: usize, axis: usize, units: i32| {
        let slot = |steps: usize| layout.slot(row + steps * axis, column + steps * (1 - axis));
        fine.flow[slot(0)][axis] = units;
        fine.flow[slot(1)][axis] = units;
        fine.balance[slot(0)] -= units;
        fine.balance[slot(2)] += units;
    };
    for row in 0..coarse.layout.rows {
        for column in 0..coarse.layout.columns {
            let flows = coarse.flow[coarse.layout.slot(row, column)];
            for (axis, mut units) in flows.into_iter().enumerate() {
                let (from, to) = ((2 * row + 1, 2 * column + 1), (2 * row + 1 + 2 * axis, 2 * column + 3 - 2 * axis));
                let height = |(row, column): (usize, usize)| heights[row * layout.columns + column];
                if spread>0 && units.abs() > spread && to.0 < layout.rows && to.1 < layout.columns && height(from) - height(to) == full_fall * units.signum() {
                    lay(from.0, from.1, axis, units / 2);
                    units -= units / 2;
                }
                if units != 0 { lay(2 * row, 2 * column, axis, units); }
            }
        }
    }
}
