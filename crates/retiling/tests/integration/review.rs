//! `review` against a search of every floor, with each better list replayed from its text.

use std::collections::BTreeSet;

use retiling::Retiling;
use solver_judge::random::{Random, RngExt, SeedableRng};
use solver_judge::{Problem, Request, Review, generate, read, review, solve};

use crate::solve::{Case, brute_force, cases, replay};

const STATEMENT: &str = "1\n1 4 5 2\nMGGG\nGGMM";

fn reviewed(input: &str, attempt: &str) -> Result<Review, String> {
    let input = read::<Retiling>(input.as_bytes()).unwrap();
    let mut request = Request::new("auto");
    request.picture = attempt.len().is_multiple_of(16);
    review::<Retiling>(&input, attempt.as_bytes(), "", &request).map_err(|error| error.to_string())
}

fn random_input(random: &mut Random, [rows, columns]: [usize; 2]) -> String {
    let [flip, swap] = [12, 4].map(|most| random.random_range(0..=most));
    let mut row =
        |_| String::from_iter((0..columns).map(|_| ['M', 'G'][random.random_range(0..2)]));
    let floors: Vec<String> = (0..2 * rows).map(&mut row).collect();
    format!("1\n{rows} {columns} {flip} {swap}\n{}", floors.join("\n"))
}

fn random_moves(random: &mut Random, case: &Case) -> String {
    let rows = case.floor.len() / case.columns;
    let count = random.random_range(0..2 * case.floor.len());
    let mut step = |_| {
        let [row, column] = [rows, case.columns].map(|most| random.random_range(1..=most));
        match random.random_range(0..5) {
            0 | 1 if row < rows => format!("swap {row} {column} {} {column}\n", row + 1),
            2 | 3 if column > 1 => format!("swap {row} {column} {row} {}\n", column - 1),
            _ => format!("flip {row} {column}\n"),
        }
    };
    (0..count).map(&mut step).collect()
}

#[test]
fn random_attempts_climb_to_the_least_cost() {
    let mut random = Random::seed_from_u64(1);
    let mut ideas = BTreeSet::new();
    for round in 0..330 {
        let size = if round < 300 { [1 + round % 3, 1 + round / 3 % 3] } else { [7, 8] };
        let input = random_input(&mut random, size);
        let case = &cases(&input)[0];
        let mut attempt = random_moves(&mut random, case);
        let mut cost = u64::MAX;
        loop {
            let Review { is_best, report, better, .. } = reviewed(&input, &attempt).unwrap();
            let new_cost = replay(case, better.lines());
            assert!(new_cost < cost || is_best && better == attempt, "{input}\n{attempt}");
            (attempt, cost) = (better, new_cost);
            if is_best {
                break;
            }
            assert!(report.ends_with(&format!("That makes the cost {cost}.\n")), "{report}");
            let idea = report.split_once("Better: ").unwrap().1.split([' ', '.']).take(3);
            ideas.insert(idea.filter(|word| !word.starts_with('`')).collect::<String>());
        }
        if round < 300 {
            assert_eq!(cost, brute_force(case), "{input}");
        } else {
            let answer =
                solve::<Retiling>(&read::<Retiling>(input.as_bytes()).unwrap(), "grid", false);
            assert_eq!(answer.unwrap(), format!("Case #1: {cost}\n"));
        }
    }
    assert_eq!(ideas.len(), 9, "{ideas:?}");
}

#[test]
fn an_unfinished_trip_is_carried_on() {
    let review = reviewed("1\n1 3 100 1\nMGG\nGGM", "swap 1 1 1 2").unwrap();
    let advice = "go on with a trip of 1 swap from (1,2) to (1,3)\nThat makes the cost 2.\n";
    assert!(review.report.ends_with(advice), "{}", review.report);
    assert_eq!(review.better, "swap 1 1 1 2\nswap 1 2 1 3\n");
}

#[test]
fn the_start_of_a_best_list_is_kept_and_finished() {
    let mut random = Random::seed_from_u64(2);
    for _ in 0..200 {
        let input = random_input(&mut random, [3, 3]);
        let best = solve::<Retiling>(&read::<Retiling>(input.as_bytes()).unwrap(), "auto", true);
        let best = best.unwrap();
        let start = best.split_inclusive('\n').skip(1).take(random.random_range(1..5));
        let start = String::from_iter(start);
        let better = reviewed(&input, &start).unwrap().better;
        let case = &cases(&input)[0];
        assert!(better.starts_with(&start), "{input}\n{start}");
        assert_eq!(replay(case, better.lines()), brute_force(case), "{input}\n{start}");
    }
}

#[test]
fn a_reviews_floors_are_numbered() {
    let picture = reviewed(STATEMENT, "").unwrap().picture.unwrap().to_string();
    let count = |number: &str| picture.lines().filter(|line| *line == number).count();
    // Each of three floors has four columns and one row.
    assert_eq!(["1", "2", "3", "4", "5"].map(count), [6, 3, 3, 3, 0]);
}

#[test]
fn the_solver_s_own_output_is_best() {
    for seed in 0..40 {
        let input = generate::<Retiling>("mixed", 6, seed).unwrap();
        let mut request = Request::new("auto");
        (request.explain, request.proof) = (true, true);
        let solution = Retiling::solve(&input, &request).unwrap();
        let mut text = Vec::new();
        Retiling::write_answer(&input, &solution, true, &mut text).unwrap();
        let explained = text.clone();
        Retiling::write_proof(&input, &solution, &mut text).unwrap();
        let review = review::<Retiling>(&input, &text[..], "", &request).unwrap();
        assert!(review.is_best && review.better.as_bytes() == explained, "{}", review.report);
    }
}

#[test]
fn only_the_first_case_that_is_not_best_is_improved() {
    let input = "3  1 1 5 2 M M  1 2 5 2 MG GM  1 1 5 2 M G";
    let review = reviewed(input, "case 2\nflip 1 1\nflip 1 2").unwrap();
    assert_eq!(review.better, "Case #1: 0\nCase #2: 2\nswap 1 1 1 2\nCase #3: 0\n");
    assert!(reviewed(input, "flip 1 1").err().unwrap().contains("`Case #x:` before the moves"));
}

#[test]
fn the_first_illegal_move_is_named() {
    for (step, cause) in [
        ("flip 0 1", "is off the floor"),
        ("swap 1 4 1 5", "is off the floor"),
        ("flip -1 99999999999999999999", "is off the floor"),
        ("swap 1 1 1 3", "is not a swap of two tiles that share a side"),
        ("swap 1 1 1 1", "is not a swap of two tiles that share a side"),
    ] {
        let review = reviewed(STATEMENT, &format!("flip 1 4\n\n{step}\nflip 9 9")).unwrap();
        assert!(review.report.starts_with(&format!("Illegal: on line 3, `{step}` {cause}")));
        assert_eq!((review.is_best, &*review.better), (false, "flip 1 4\n"));
    }
}

#[test]
fn attempts_are_read_as_people_write_them() {
    let typed = "\u{feff}CASE #1: 7\r\n Flip (1,4)\r\n\r\nswap\t1,2 1,1\nswap (1, 2)\u{a0}(1, 3)";
    let review = reviewed(STATEMENT, typed).unwrap();
    assert!(review.is_best && review.report.contains("says 7"));
    for (attempt, message) in [
        ("flip 1", "line 1: expected `flip r c`"),
        ("flip 1 1\nslide 1 1 1 2", "line 2: expected `flip r c`"),
        ("Case #2: 9", "a case of the input, which has 1"),
        ("Case #1: 9\nCase #1: 9", "a case after case 1"),
    ] {
        let error = reviewed(STATEMENT, attempt).err().unwrap();
        assert!(error.contains(message), "{error}");
    }
}
