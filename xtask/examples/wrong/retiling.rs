//! Retiling by successive shortest paths between the wrong tiles.

use crate::{number, stall};

pub const MISTAKES: &[&str] = &[
    "no-swaps",
    "greedy",
    "no-cap",
    "cap-of-one-flip",
    "near-pairs-only",
    "diagonal-steps",
    "rows-for-columns",
    "rows-wrap-around",
    "equal-sides",
    "small-infinity",
    "single-precision",
    "room-for-64-tiles",
    "room-for-99-cases",
    "stale-tiles",
    "slow-bellman-ford",
    "tolerance-favours-flips",
    "tolerance-favours-swaps",
    "relative-tolerance",
    "tolerance-on-a-path",
];

/// About what Python relaxes in two seconds. Random files stay far below it.
const MOST_RELAXATIONS: usize = 30_000_000;

pub fn run(mistake: &str, words: &[&str]) {
    let mut rest = &words[1..];
    let mut relaxations = 0;
    let [mut spare, mut lacking] = [Vec::new(), Vec::new()];
    for case in 1..=number(words[0]) {
        assert!(mistake != "room-for-99-cases" || case < 100, "out of bounds");
        let [rows, columns, flip, swap] = [0, 1, 2, 3].map(|at| number(rest[at]));
        let [floor, target] = [4, 4 + rows].map(|at| rest[at..at + rows].concat().into_bytes());
        rest = &rest[4 + 2 * rows..];
        // The early way out, for a floor with nothing to pair, skips the clearing.
        if mistake != "stale-tiles" || spare.len().min(lacking.len()) > 0 {
            spare.clear();
            lacking.clear();
        }
        for cell in (0..floor.len()).filter(|&cell| floor[cell] != target[cell]) {
            if floor[cell] == b'M' { &mut spare } else { &mut lacking }.push(cell);
        }
        let room = if mistake == "room-for-64-tiles" { 64 } else { 100 };
        spare.truncate(room);
        lacking.truncate(room);
        let width = if mistake == "rows-for-columns" { rows } else { columns };
        let price = |from: usize, to: usize| {
            let [down, across] =
                [(from / width).abs_diff(to / width), (from % width).abs_diff(to % width)];
            let distance = (down + across) as f64;
            let break_even = 2.0 * flip as f64 / swap as f64;
            match mistake {
                "tolerance-favours-flips" if distance > break_even - 1e-5 => 2 * flip,
                "tolerance-favours-swaps" if distance < break_even + 1e-5 => (down + across) * swap,
                "relative-tolerance" if (distance / break_even - 1.0).abs() < 6e-7 => 2 * flip,
                "no-swaps" => 2 * flip,
                "no-cap" => (down + across) * swap,
                "cap-of-one-flip" if (down + across) * swap > flip => 2 * flip,
                "near-pairs-only" if down + across >= 16 => 2 * flip,
                "small-infinity" if (down + across) * swap >= 1_000_000 => 2 * flip,
                "diagonal-steps" => (down.max(across) * swap).min(2 * flip),
                "rows-wrap-around" if from.abs_diff(to) == 1 => swap.min(2 * flip),
                _ => ((down + across) * swap).min(2 * flip),
            }
        };
        let (few, many) =
            if spare.len() < lacking.len() { (&spare, &lacking) } else { (&lacking, &spare) };
        let table: Vec<Vec<i64>> = few
            .iter()
            .map(|&from| many.iter().map(|&to| price(from, to) as i64).collect())
            .collect();
        let paired = match mistake {
            "greedy" => nearest_first(&table),
            "tolerance-on-a-path" => cheapest(&table, flip as i64 / 600_000),
            _ => cheapest(&table, 0),
        };
        let lone = if mistake == "equal-sides" { 0 } else { many.len() - few.len() };
        let cost = paired + (lone * flip) as i64;
        // Each path takes a few rounds over every pair, in both directions.
        relaxations += 6 * few.len() * few.len() * many.len();
        match mistake {
            "slow-bellman-ford" if relaxations > MOST_RELAXATIONS => stall(),
            "single-precision" => println!("Case #{case}: {}", cost as f32 as i64),
            _ => println!("Case #{case}: {cost}"),
        }
    }
}

fn nearest_first(table: &[Vec<i64>]) -> i64 {
    let pairs = table.iter().enumerate().flat_map(|(row, costs)| {
        costs.iter().enumerate().map(move |(column, &cost)| (cost, row, column))
    });
    let mut pairs = Vec::from_iter(pairs);
    let mut total = 0;
    while let Some(&(cost, row, column)) = pairs.iter().min() {
        total += cost;
        pairs.retain(|&(_, other_row, other_column)| other_row != row && other_column != column);
    }
    total
}

/// Adds the rows one by one, each along its cheapest alternating path, by Bellman–Ford. A gain
/// within `tolerance` is taken for rounding.
fn cheapest(table: &[Vec<i64>], tolerance: i64) -> i64 {
    let columns = table.first().map_or(0, Vec::len);
    let mut owners = vec![None::<usize>; columns];
    let mut total = 0;
    for (row, costs) in table.iter().enumerate() {
        let mut distances = costs.clone();
        let mut previous = vec![None; columns];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (column, owner) in (0..columns).filter_map(|column| Some((column, owners[column]?)))
            {
                for next in 0..columns {
                    let distance = distances[column] - table[owner][column] + table[owner][next];
                    if distance + tolerance < distances[next] {
                        (distances[next], previous[next], changed) = (distance, Some(column), true);
                    }
                }
            }
        }
        let free = (0..columns).filter(|&column| owners[column].is_none());
        let mut column = free.min_by_key(|&column| distances[column]).expect("enough columns");
        total += distances[column];
        while let Some(before) = previous[column] {
            (owners[column], column) = (owners[before], before);
        }
        owners[column] = Some(row);
    }
    total
}
