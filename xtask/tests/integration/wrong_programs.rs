//! `stress` and `suite`, on the programs of `examples/wrong`. The sweeps over all of them are ignored
//! by default, and a few of the subtlest stand in for them.

use std::collections::HashSet;
use std::fs;

use tempfile::TempDir;

use crate::programs::{PROGRAMS, run};

/// A problem's suite, and the paths of its inputs in order.
fn suite(problem: &str) -> (TempDir, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(problem, &["suite", folder.path().to_str().unwrap()], "").0, 0);
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.map(|path| path.to_str().unwrap().to_owned());
    let mut inputs = Vec::from_iter(paths.filter(|path| path.ends_with(".in")));
    inputs.sort();
    let texts = inputs.iter().map(|path| fs::read(path).unwrap());
    assert_eq!(HashSet::<_>::from_iter(texts).len(), inputs.len());
    assert!(inputs.len() >= 60);
    (folder, inputs)
}

fn assert_valid(problem: &str, input: &str) {
    let answer = format!("{}.ans", input.strip_suffix(".in").unwrap());
    assert_eq!(run(problem, &["validate", input], ""), (0, String::new()));
    assert_eq!(run(problem, &["check", input, &answer], "").0, 0);
}

fn stress(problem: &str, mistake: &str, options: &[&str]) -> (i32, String) {
    let wrong = PROGRAMS["wrong"].to_str().unwrap();
    run(problem, &[&["stress"], options, &["--", wrong, mistake]].concat(), "")
}

/// Each mistake fails a test whose name has `kind` in it, and which the right program passes.
fn suite_catches(problem: &str, kind: &str, mistakes: &[&str]) {
    let (_folder, inputs) = suite(problem);
    for mistake in mistakes {
        let code =
            |mistake, input| stress(problem, mistake, &["--input", input, "--time-limit", "60"]).0;
        let mut of_kind = inputs.iter().filter(|input| input.contains(kind));
        let failed = of_kind.find(|input| code(mistake, input) == 1).expect(mistake);
        assert_valid(problem, failed);
        assert_eq!(code(problem, failed), 0);
    }
}

#[test]
fn slips_on_an_edge_or_inside_a_board() {
    suite_catches("tiling", "side-9", &["left-edge-of-9", "far-from-the-last-corner"]);
}

#[test]
fn tilings_suite_has_every_input() {
    assert_eq!(suite("tiling").1.len(), 384);
    suite_catches("tiling", "side-7-edge", &["left-column-from-7"]);
}

#[test]
fn a_suite_opens_with_the_statements_sample() {
    for problem in ["tiling", "retiling", "dominoes"] {
        let (_folder, inputs) = suite(problem);
        let statement =
            format!("{}/../testdata/{problem}/statement.in", env!("CARGO_MANIFEST_DIR"));
        assert!(inputs[0].ends_with("01-sample-1.in"), "{}", inputs[0]);
        assert_eq!(fs::read(&inputs[0]).unwrap(), fs::read(statement).unwrap());
    }
}

#[test]
fn ties_decided_by_a_tolerance() {
    let mistakes = ["tolerance-favours-flips", "tolerance-favours-swaps", "tolerance-on-a-path"];
    suite_catches("retiling", "tightest-ties", &mistakes);
}

#[test]
fn too_few_passes_of_splicing() {
    let mistakes =
        ["two-splicing-passes", "five-splicing-passes", "four-passes-by-the-highest-face"];
    suite_catches("dominoes", "nested-rings", &mistakes);
}

fn catches_all(problem: &str) {
    let (folder, inputs) = suite(problem);
    inputs.iter().for_each(|input| assert_valid(problem, input));
    // With no mistake the same program passes, so each failure below is its mistake's doing.
    for options in [["--input", folder.path().to_str().unwrap()], ["--runs", "50"]] {
        let (code, report) =
            stress(problem, problem, &[&options[..], &["--time-limit", "60"]].concat());
        assert_eq!(code, 0, "{report}");
    }
    let list = run("wrong", &[], "").1;
    let mistakes = list.lines().find_map(|line| line.strip_prefix(problem)).unwrap();
    assert!(mistakes.split_whitespace().count() >= 10);
    for mistake in mistakes.split_whitespace() {
        // The slow mistakes stall for good, so the contest's 40 seconds would only be waited out.
        let fails = |options: &[&str]| {
            stress(problem, mistake, &[options, &["--time-limit", "2"]].concat()).0 == 1
        };
        assert!(fails(&["--runs", "1", "--shrink-time", "0.001"]), "{mistake}");
        assert!(inputs.iter().any(|input| fails(&["--input", input])), "{mistake}");
    }
}

#[test]
#[ignore = "runs every mistake on the whole suite"]
fn tiling() {
    catches_all("tiling");
}

#[test]
#[ignore = "runs every mistake on the whole suite"]
fn retiling() {
    catches_all("retiling");
}

#[test]
#[ignore = "runs every mistake on the whole suite"]
fn dominoes() {
    catches_all("dominoes");
}

#[test]
fn a_problem_with_no_designs_of_its_own_has_a_suite() {
    let folder = tempfile::tempdir().unwrap();
    let suite = folder.path().to_str().unwrap();
    assert_eq!(run("emd", &["suite", suite], "").0, 0);
    assert_eq!(run("emd", &["validate", &format!("{suite}/02-largest.in")], "").0, 0);
    let (code, report) = run("emd", &["stress", "--input", suite, "--", "echo", "12345"], "");
    assert!(code == 1 && report.ends_with("0 passed, 60 failed\n"), "{report}");
}
