//! Every method against brute force and the others, with each layout replayed from its text.

use std::collections::HashMap;

use solver_judge::random::{Random, RngExt, SeedableRng};
use solver_judge::{Problem, generate, read, solve};
use tiling::Tiling;

type Rows = Vec<Vec<u8>>;

fn map_of(side: usize, row: usize, column: usize) -> Rows {
    let mut rows = vec![vec![b'.'; side]; side];
    rows[row - 1][column - 1] = b'#';
    rows
}

/// Tries every layout, cell by cell, keeping the best for each set of cells covered ahead.
fn brute_force(rows: &Rows) -> String {
    let columns = rows[0].len();
    let cells = rows.concat();
    let mut best = HashMap::from([(0u32, (0, 0))]);
    for (cell, &symbol) in cells.iter().enumerate() {
        let mut next = HashMap::new();
        for (covered, (whole, vertical)) in best {
            let free = |ahead: usize| {
                symbol == b'.'
                    && cells.get(cell + ahead) == Some(&b'.')
                    && covered & (1 | 1 << ahead) == 0
            };
            let upright =
                free(columns).then_some((covered | 1 << columns, (whole + 1, vertical + 1)));
            let flat = (cell % columns + 1 < columns && free(1))
                .then_some((covered | 2, (whole + 1, vertical)));
            for (covered, score) in
                [(covered, (whole, vertical))].into_iter().chain(upright).chain(flat)
            {
                next.entry(covered >> 1)
                    .and_modify(|best| *best = score.max(*best))
                    .or_insert(score);
            }
        }
        best = next;
    }
    let (whole, vertical) = best[&0];
    let free = cells.iter().filter(|&&cell| cell == b'.').count();
    format!("{} {vertical} {}", (free - 2 * whole).div_ceil(2), whole - vertical)
}

/// The counts of a drawn layout, which must fit the board.
fn replay(rows: &Rows, drawn: &[&[u8]]) -> String {
    let cleared = |row: &&[u8]| {
        row.iter().map(|&cell| if cell == b'#' { b'#' } else { b'.' }).collect::<Vec<_>>()
    };
    assert_eq!(&drawn.iter().map(cleared).collect::<Rows>(), rows);
    let mut counts = HashMap::<u8, usize>::new();
    for (row, line) in drawn.iter().enumerate() {
        for (column, &symbol) in line.iter().enumerate() {
            *counts.entry(symbol).or_default() += 1;
            match symbol {
                b'v' => assert_eq!(drawn[row + 1][column], b'^'),
                b'^' => assert_eq!(drawn[row - 1][column], b'v'),
                b'>' => assert_eq!(line[column + 1], b'<'),
                b'<' => assert_eq!(line[column - 1], b'>'),
                other => assert!(b"o#".contains(&other)),
            }
        }
    }
    let [halves, vertical, horizontal] =
        b"ov>".map(|symbol| counts.get(&symbol).copied().unwrap_or(0));
    format!("{} {vertical} {horizontal}", halves.div_ceil(2))
}

fn answer(text: &[u8], rows: &Rows, method: &str) -> String {
    let input = read::<Tiling>(text).unwrap();
    let explained = solve::<Tiling>(&input, method, true).unwrap();
    let (counts, layout) = explained.split_once('\n').unwrap();
    assert_eq!(replay(rows, &layout.lines().map(str::as_bytes).collect::<Vec<_>>()), counts);
    assert_eq!(solve::<Tiling>(&input, method, false).unwrap().trim_end(), counts);
    counts.into()
}

#[test]
fn all_384_contest_inputs_agree_with_brute_force() {
    let inputs: Vec<_> = (2..=10)
        .flat_map(|side| (0..side * side).map(move |cell| (side, cell / side + 1, cell % side + 1)))
        .collect();
    assert_eq!(inputs.len(), 384);
    for (side, row, column) in inputs {
        let text = format!("{side} {row} {column}");
        let rows = map_of(side, row, column);
        let expected = brute_force(&rows);
        for method in ["auto", "formula", "grid", "flow"] {
            assert_eq!(answer(text.as_bytes(), &rows, method), expected, "{text} by {method}");
        }
    }
}

#[test]
fn the_formula_agrees_with_flow_on_larger_squares() {
    for side in [30, 31, 33] {
        for (row, column) in
            [(1, 1), (1, 2), (2, 1), (2, 2), (14, 17), (15, 16), (16, 16), (side, side - 1)]
        {
            let text = format!("{side} {row} {column}");
            let rows = map_of(side, row, column);
            assert_eq!(
                answer(text.as_bytes(), &rows, "formula"),
                answer(text.as_bytes(), &rows, "flow")
            );
        }
    }
}

#[test]
fn small_maps_agree_with_brute_force() {
    let mut random = Random::seed_from_u64(1);
    for round in 0..600 {
        let height = random.random_range(1..=9);
        let width = random.random_range(1..=7);
        let share = f64::from(round % 5) / 10.0;
        let rows: Rows = (0..height)
            .map(|_| (0..width).map(|_| b".#"[usize::from(random.random_bool(share))]).collect())
            .collect();
        for method in ["grid", "flow"] {
            assert_eq!(answer(&rows.join(&b'\n'), &rows, method), brute_force(&rows));
        }
    }
}

#[test]
fn every_family_reads_back_and_the_methods_agree_on_it() {
    for family in Tiling::FAMILIES.iter().chain(&["mixed"]) {
        for size in [1, 2, 7, 40, 61] {
            let input = generate::<Tiling>(family, size, size.into()).unwrap();
            let mut text = Vec::new();
            Tiling::write_input(&input, &mut text).unwrap();
            assert_eq!(read::<Tiling>(&text[..]).unwrap(), input);
            assert_eq!(
                solve::<Tiling>(&input, "grid", false).unwrap(),
                solve::<Tiling>(&input, "flow", false).unwrap()
            );
        }
    }
}
