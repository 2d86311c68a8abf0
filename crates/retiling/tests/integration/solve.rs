//! Both methods against a search of every floor and each other, with the moves replayed from text.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use retiling::Retiling;
use solver_judge::random::{Random, RngExt, SeedableRng};
use solver_judge::{Problem, generate, read, solve};

pub struct Case {
    pub columns: usize,
    flip: u64,
    swap: u64,
    pub floor: Vec<u8>,
    target: Vec<u8>,
}

pub fn cases(text: &str) -> Vec<Case> {
    let mut lines = text.lines().skip(1);
    std::iter::from_fn(|| {
        let header: Vec<u64> = lines.next()?.split(' ').map(|word| word.parse().unwrap()).collect();
        let [floor, target] = [(); 2]
            .map(|()| lines.by_ref().take(header[0] as usize).flat_map(str::bytes).collect());
        Some(Case { columns: header[1] as usize, flip: header[2], swap: header[3], floor, target })
    })
    .collect()
}

fn flipped(tile: u8) -> u8 {
    if tile == b'M' { b'G' } else { b'M' }
}

/// Dijkstra's search over whole floors, by the moves as the statement gives them.
pub fn brute_force(case: &Case) -> u64 {
    let mut queue = BinaryHeap::from([Reverse((0, case.floor.clone()))]);
    let mut seen = HashSet::new();
    loop {
        let Reverse((cost, floor)) = queue.pop().unwrap();
        if floor == case.target {
            return cost;
        }
        if !seen.insert(floor.clone()) {
            continue;
        }
        for cell in 0..floor.len() {
            let mut next = floor.clone();
            next[cell] = flipped(next[cell]);
            queue.push(Reverse((cost + case.flip, next)));
            let right = (cell % case.columns + 1 < case.columns).then_some(cell + 1);
            for other in
                right.into_iter().chain([cell + case.columns]).filter(|&other| other < floor.len())
            {
                let mut next = floor.clone();
                next.swap(cell, other);
                queue.push(Reverse((cost + case.swap, next)));
            }
        }
    }
}

pub fn replay<'a>(case: &Case, moves: impl Iterator<Item = &'a str>) -> u64 {
    let mut floor = case.floor.clone();
    let mut cost = 0;
    let cell = |row: usize, column: usize| {
        assert!((1..=case.columns).contains(&column));
        (row - 1) * case.columns + column - 1
    };
    for (kind, places) in moves.map(|line| line.split_once(' ').unwrap()) {
        match (
            kind,
            &places.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<usize>>()[..],
        ) {
            ("flip", &[row, column]) => {
                floor[cell(row, column)] = flipped(floor[cell(row, column)]);
                cost += case.flip;
            }
            ("swap", &[row, column, to_row, to_column]) => {
                assert_eq!(row.abs_diff(to_row) + column.abs_diff(to_column), 1);
                floor.swap(cell(row, column), cell(to_row, to_column));
                cost += case.swap;
            }
            other => panic!("{other:?} is not a move"),
        }
    }
    assert_eq!(floor, case.target);
    cost
}

fn costs(text: &str, method: &str) -> Vec<u64> {
    let explained =
        solve::<Retiling>(&read::<Retiling>(text.as_bytes()).unwrap(), method, true).unwrap();
    let reports = explained.split("Case #").skip(1).zip(cases(text));
    let cost = |(report, case): (&str, Case)| {
        let stated = report.lines().next().unwrap().split_once(": ").unwrap().1.parse().unwrap();
        assert_eq!(replay(&case, report.lines().skip(1)), stated);
        stated
    };
    reports.map(cost).collect()
}

#[test]
fn small_floors_agree_with_brute_force() {
    let mut random = Random::seed_from_u64(1);
    for round in 0..800 {
        let (rows, columns) = [(1, 1), (1, 8), (8, 1), (2, 4), (3, 3)][round % 5];
        let mut text = format!(
            "1\n{rows} {columns} {} {}\n",
            random.random_range(0..12),
            random.random_range(0..6)
        );
        for _ in 0..2 * rows {
            text.extend((0..columns).map(|_| ['M', 'G'][random.random_range(0..2)]).chain(['\n']));
        }
        let expected = [brute_force(&cases(&text)[0])];
        for method in ["auto", "grid", "assignment"] {
            assert_eq!(costs(&text, method), expected, "{text} by {method}");
        }
    }
}

#[test]
fn every_family_reads_back_and_the_methods_agree_on_it() {
    let named =
        Retiling::FAMILIES.iter().flat_map(|&family| [1, 2, 9, 50].map(|size| (family, size)));
    for (seed, (family, size)) in (0..).zip(named.chain([("mixed", 10), ("mixed", 30)].repeat(60)))
    {
        let input = generate::<Retiling>(family, size, seed).unwrap();
        let mut text = Vec::new();
        Retiling::write_input(&input, &mut text).unwrap();
        assert_eq!(read::<Retiling>(&text[..]).unwrap(), input);
        assert!(size > 10 || Retiling::fits_contest(&input));
        let text = String::from_utf8(text).unwrap();
        assert_eq!(costs(&text, "grid"), costs(&text, "assignment"), "{family} {size} {seed}");
    }
}

#[test]
fn the_methods_agree_on_hundreds_of_scattered_tiles_at_any_prices() {
    let mut random = Random::seed_from_u64(2);
    let prices =
        [(1_000_000_000, 1), (1_000_000_000, 90_000_000), (37, 5), (20, 4), (0, 3), (7, 0), (1, 3)];
    for round in 0..140 {
        let (rows, columns) = [(60, 60), (1, 3000), (900, 4), (30, 100)][round % 4];
        let (flip, swap) = prices[round % 7];
        let mut text = format!("1\n{rows} {columns} {flip} {swap}\n");
        for _ in 0..2 {
            // The share of magenta changes evenly from the first cell to the last.
            let [first, last] = [(); 2].map(|()| random.random_range(0.0..0.3));
            for cell in 0..rows * columns {
                let share = first + (last - first) * f64::from(cell) / f64::from(rows * columns);
                text.push(if random.random_bool(share) { 'M' } else { 'G' });
                text.extend((cell % columns + 1 == columns).then_some('\n'));
            }
        }
        let expected = costs(&text, "grid");
        for method in ["assignment", "auto"] {
            assert_eq!(costs(&text, method), expected, "round {round} by {method}");
        }
    }
}

#[test]
fn a_total_past_32_bits_is_exact() {
    let [green, magenta] = ["G", "M"].map(|tile| (tile.repeat(50) + "\n").repeat(50));
    for method in ["grid", "assignment"] {
        assert_eq!(
            costs(&format!("1\n50 50 1000000 1000000\n{green}{magenta}"), method),
            [2_500_000_000]
        );
    }
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let written = |family, size, seed| {
        let mut text = Vec::new();
        Retiling::write_input(
            &solver_judge::generate::<Retiling>(family, size, seed).unwrap(),
            &mut text,
        )
        .unwrap();
        String::from_utf8(text).unwrap().split_off(2)
    };
    let many: String = (0..40).map(|seed| written("noise-near", 5 + seed as u32, seed)).collect();
    for text in [format!("40\n{many}"), format!("1\n{}", written("sparse-sloped", 300, 1))] {
        let input = solver_judge::read::<Retiling>(text.as_bytes()).unwrap();
        let output = |method, explain, threads| {
            let mut request = solver_judge::Request::new(method);
            let mut output = Vec::new();
            (request.explain, request.threads) = (explain, threads);
            let solution = Retiling::solve(&input, &request).unwrap();
            Retiling::write_answer(&input, &solution, explain, &mut output).unwrap();
            output
        };
        assert!(output("auto", true, 1) == output("auto", true, 5));
        assert!(output("assignment", false, 1) == output("auto", false, 5));
    }
}

#[test]
fn every_method_stops_under_a_cancelled_control() {
    let input = generate::<Retiling>("noise", 9, 1).unwrap();
    let control = solver_graph::Control::new();
    control.cancel();
    for method in ["auto", "grid", "assignment"] {
        let outcome = control.run(|| solver_judge::solve::<Retiling>(&input, method, false));
        assert!(matches!(outcome, Err(solver_judge::Error::Interrupted)), "{method}");
    }
}
