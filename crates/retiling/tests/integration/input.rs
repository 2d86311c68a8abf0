//! What the reader and `check` accept, and what they say when they do not.

use retiling::Retiling;
use solver_judge::{Problem, Request, check, generate, read, solve};

const TWO_CASES: &str = "2\n1 4 5 2\nMGGG\nGGMM\n1 1 3 1\nM\nG\n";

fn outcome(text: &str) -> String {
    read::<Retiling>(text.as_bytes())
        .and_then(|input| solve::<Retiling>(&input, "auto", false))
        .unwrap_or_else(|error| error.to_string())
}

#[test]
fn case_and_spacing_do_not_matter() {
    for text in [
        TWO_CASES.to_lowercase(),
        TWO_CASES.replace('\n', "\t\r\n\r\n"),
        TWO_CASES.replace('\n', " "),
        TWO_CASES.replace('M', "M ").replace('G', "G\t"),
    ] {
        assert_eq!(outcome(&text), "Case #1: 9\nCase #2: 3\n");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("1000001", 1, "T from 0 to 1000000"),
        ("1 4 5 2\nMGGG\nGGMM", 1, "T is missing"),
        ("\n1 2 0 1 MG GM", 2, "T is missing"),
        ("1\n1 4 5\nMGGG\nGGMM", 3, "with S from 0 to 1000000000, found `MGGG`"),
        ("1000000\n1 1 1 1\nM\nG", 4, "expected 1000000 cases, found 1"),
        ("1\n1 1 1 1\nM\nG\n1 1 1 1\nM\nG\n1 1 1 1\nM\nG", 10, "expected 1 cases, found 3"),
        (
            "2\n2 1 1 1\nM\nG\nM\n1 1 1 1\nM\nG",
            5,
            "4 rows in case 1 (2 of the floor, then 2 of the target), found 3",
        ),
        (
            "1\n1 1 1 1\nM\nG\nM\nM",
            6,
            "2 rows in case 1 (1 of the floor, then 1 of the target), found 4",
        ),
        ("1\n5000 5000 1 1\n", 2, "10000 rows in case 1"),
        ("1\n5001 5000 1 1\n", 2, "at most 25000000 cells in a case, found 5001×5000"),
        ("1\n1 3 1 1\nMG\nMGG", 3, "expected 3 columns in a row, found 2"),
        ("1\n1 4 1 1\nMG GG\nGM GG", 3, "found 2 and then a blank"),
        ("1\n2 2 1 1\nM G G G\nG M G G", 3, "expected 2 columns in a row, found 4"),
        ("1\n1 2 1 1\nMG\nGX", 4, "only `M` and `G`, found `X` in column 2"),
        ("1\n1 2 1 1\n01\n10", 3, "only `M` and `G`, found `01` in column 1"),
        ("1\n1 1 -1 1\nM\nG", 2, "with F from 0 to 1000000000, found `-1`"),
        ("1\n1 1 1 1\nM\nG\nend", 5, "nothing after the last case, found `end`"),
    ] {
        let message = outcome(text);
        assert!(
            message.starts_with(&format!("line {line}: expected")) && message.contains(cause),
            "{text:?}: {message}"
        );
    }
}

#[test]
fn limits_point_to_a_way_on() {
    let input = generate::<Retiling>("noise", 256, 1).unwrap();
    assert!(
        solve::<Retiling>(&input, "assignment", false)
            .unwrap_err()
            .to_string()
            .contains("use --method grid")
    );
    let mut request = Request::new("auto");
    request.picture = true;
    assert!(
        Retiling::solve(&input, &request)
            .is_err_and(|error| error.to_string().contains("use --explain"))
    );
}

#[test]
fn check_gives_reasons() {
    let input = read::<Retiling>(TWO_CASES.as_bytes()).unwrap();
    let solution = Retiling::solve(&input, &Request::new("auto")).unwrap();
    for (output, verdict) in [
        ("Case #1: 9\r\nCase #2: 3", "ok"),
        ("case #1: 9\n\nCASE  #2: 3 ", "ok"),
        (
            "Case #1: 9 Case #2: 3",
            "wrong output format: line 1: expected one case on each line, found `Case`",
        ),
        (
            "Case #1:\n9\nCase #2: 3",
            "wrong output format: line 1: expected `Case #1: cost` on one line, found its end",
        ),
        ("Case #1: 9\nCase #2: 4", "wrong answer: line 2: the least cost of case 2 is 3, not 4"),
        ("Case #1: 9", "wrong output format: line 1: expected 2 cases, found 1"),
        ("9\n3", "wrong output format: line 1: expected `Case`, found `9`"),
        ("Case #0: 9", "wrong output format: line 1: expected `#1:`, found `#0:`"),
    ] {
        let judged = check::<Retiling>(&input, &solution, output.as_bytes(), "output").unwrap();
        assert_eq!(
            judged.map_or_else(|rejection| rejection.to_string(), |()| "ok".into()),
            verdict
        );
    }
}

#[test]
fn the_picture_counts_each_cases_moves() {
    let input = read::<Retiling>(TWO_CASES.as_bytes()).unwrap();
    let mut request = Request::new("auto");
    request.picture = true;
    let picture =
        Retiling::draw(&input, &Retiling::solve(&input, &request).unwrap()).unwrap().to_string();
    assert!(
        picture.contains("Case #1: 9 = 1 flip × 5 + 2 swaps × 2")
            && picture.contains("Case #2: 3 = 1 flip × 3 + 0 swaps × 1")
    );
}

#[test]
#[ignore = "it holds 4 GB"]
fn a_file_has_at_most_two_billion_cells() {
    use std::io::Read;

    let case = format!("5000 5000 1 1\n{}", format!("{}\n", "G".repeat(5000)).repeat(10_000));
    let start: Box<dyn Read> = Box::new(&b"81\n"[..]);
    let text = (0..81).fold(start, |text, _| Box::new(text.chain(case.as_bytes())));
    let message = read::<Retiling>(text).err().unwrap().to_string();
    assert!(
        message.contains("at most 2000000000 cells in all the cases together, found 2025000000")
    );
}
