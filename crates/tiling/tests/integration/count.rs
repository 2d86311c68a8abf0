//! `--count` and `--sample` against a list of every layout, and against known numbers.

use std::collections::BTreeMap;

use solver_judge::random::{Random, SeedableRng};
use solver_judge::{Options, Problem, Request, read};
use tempfile::tempdir;
use tiling::Tiling;

use crate::layouts::{all_layouts, random_map, score};
use crate::program::run;

/// The count, and the sample if there is a seed.
fn ask(board: &str, any_direction: bool, seed: Option<u64>) -> (String, String) {
    let sample = seed.map(|seed| format!("--sample={seed}"));
    let flags = [Some("--count"), any_direction.then_some("--any-direction"), sample.as_deref()];
    let input = read::<Tiling>(board.as_bytes()).unwrap();
    let mut request = Request::new("auto");
    request.options =
        Options::parse::<Tiling>(&Vec::from_iter(flags.into_iter().flatten())).unwrap();
    request.explain = seed.is_some();
    let solution = Tiling::solve(&input, &request).unwrap();
    let mut text = Vec::new();
    Tiling::write_answer(&input, &solution, request.explain, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let lines: Vec<&str> = text.splitn(3, '\n').collect();
    (lines[1].split(' ').next().unwrap().into(), lines[2].into())
}

fn best_layouts(map: &str, any_direction: bool) -> Vec<String> {
    let rank = |layout: &String| score(layout)[..if any_direction { 1 } else { 2 }].to_vec();
    let mut layouts = all_layouts(map);
    let least = layouts.iter().map(rank).min().unwrap();
    layouts.retain(|layout| rank(layout) == least);
    layouts
}

fn rectangle(rows: usize, columns: usize) -> String {
    (".".repeat(columns) + "\n").repeat(rows)
}

#[test]
fn counts_and_samples_agree_with_brute_force() {
    let mut random = Random::seed_from_u64(1);
    for seed in 0..600 {
        let map = random_map(&mut random, 18);
        let any_direction = seed % 2 == 0;
        let best = best_layouts(&map, any_direction);
        let (count, sample) = ask(&map, any_direction, Some(seed));
        assert_eq!(count, best.len().to_string(), "{any_direction}\n{map}");
        assert!(best.contains(&sample), "{sample}");
    }
}

#[test]
fn known_numbers() {
    let in_diamond = |row: i32, column: i32| (2 * row - 19).abs() + (2 * column - 19).abs() <= 20;
    let row = |row| (0..20).map(move |column| if in_diamond(row, column) { '.' } else { '#' });
    let aztec: String = (0..20).flat_map(|number| row(number).chain(['\n'])).collect();
    let fibonacci = (0..180).fold([1u128, 1], |[a, b], _| [b, a + b])[0];
    for (board, layouts) in [
        (rectangle(8, 8), 12_988_816),
        (rectangle(12, 12), 53_060_477_521_960_000),
        (aztec, 1 << 55),
        (rectangle(2, 180), fibonacci),
        (rectangle(180, 2), fibonacci),
        // Temperley's bijection: the spanning trees of a 3×3 grid.
        ("5 1 1".into(), 192),
    ] {
        assert_eq!(ask(&board, true, None).0, layouts.to_string());
    }
    // Each run of three has its half at the top or at the bottom.
    let runs = (".#".repeat(120) + "\n").repeat(3);
    assert_eq!(ask(&runs, false, None).0, (1u128 << 120).to_string());
}

/// Pearson's statistic has the mean `freedom`, and twice that variance.
fn assert_uniform(seen: &BTreeMap<String, u32>, kinds: usize) {
    assert_eq!(seen.len(), kinds);
    let mean = f64::from(seen.values().sum::<u32>()) / kinds as f64;
    let freedom = kinds as f64 - 1.0;
    let statistic: f64 = seen.values().map(|&times| (f64::from(times) - mean).powi(2) / mean).sum();
    assert!(statistic < freedom + 4.0 * (2.0 * freedom).sqrt(), "{statistic} for {seen:?}");
}

#[test]
fn samples_are_uniform() {
    for (map, any_direction) in [
        ("....\n....\n....\n....\n", true),
        ("#...\n....\n....\n", true),
        (".....\n.....\n..#..\n", false),
        ("...\n...\n...\n", false),
    ] {
        let kinds = best_layouts(map, any_direction).len();
        let mut seen = BTreeMap::new();
        for seed in 0..40 * kinds as u64 {
            *seen.entry(ask(map, any_direction, Some(seed)).1).or_default() += 1;
        }
        assert_uniform(&seen, kinds);
    }
}

/// There are 2⁶⁴ layouts, which is more than one digit of a count holds.
#[test]
fn samples_are_uniform_among_very_many() {
    let runs = (".#".repeat(64) + "\n").repeat(3);
    let mut seen = BTreeMap::new();
    for seed in 0..320 {
        *seen.entry(ask(&runs, false, Some(seed)).1[120..128].into()).or_default() += 1;
    }
    assert_uniform(&seen, 16);
}

#[test]
fn the_flags_and_their_limits() {
    let folder = tempdir().unwrap();
    let walled = format!("{0}{1}{0}", ("#".repeat(30) + "\n").repeat(15), "#".repeat(27) + "...\n");
    assert_eq!(run(&folder, &["--count"], walled).1, "1 0 1\n2 best layouts\n");
    assert_eq!(run(&folder, &["--count"], "#").1, "0 0 0\n1 best layout\n");
    for (flags, board, cause) in [
        ("--count", "1000000000 1 1", "narrower side is at most 21"),
        ("--sample 1 --explain", "22 1 1", "--sample takes"),
        ("--count", &rectangle(20, 35), "width 20 up to a length of 34"),
        ("--sample 1", "7 3 2", "add --explain or --svg"),
        ("--any-direction", "7 3 2", "needs --count or --sample"),
    ] {
        let (code, output, errors) = run(&folder, &Vec::from_iter(flags.split(' ')), board);
        assert!(code == 2 && output.is_empty() && errors.contains(cause), "{errors}");
    }
}
