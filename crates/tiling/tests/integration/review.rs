//! `review` against a list of every layout, and as a learner calls it.

use std::fs;

use solver_judge::random::{Random, RngExt, SeedableRng};
use solver_judge::{Request, Review, generate, read, review, solve};
use tempfile::tempdir;
use tiling::Tiling;

use crate::layouts::{all_layouts, random_map, score};
use crate::program::run;

fn reviewed(board: &str, attempt: &str) -> Result<Review, String> {
    let input = read::<Tiling>(board.as_bytes()).unwrap();
    review::<Tiling>(&input, attempt.as_bytes(), "", &Request::new("auto"))
        .map_err(|error| error.to_string())
}

#[test]
fn each_step_is_a_shortest_improvement_until_the_layout_is_best() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..300 {
        let map = random_map(&mut random, 16);
        let mut all = all_layouts(&map);
        all.sort_by_cached_key(|layout| score(layout));
        // Good layouts are rare, and have the longer improvements.
        let among = random.random_range(1..=all.len()).min(1 << random.random_range(0..14));
        let mut attempt = all[random.random_range(0..among)].clone();
        loop {
            let Review { is_best, better, .. } = reviewed(&map, &attempt).unwrap();
            let changed =
                |other: &String| other.bytes().zip(attempt.bytes()).filter(|(a, b)| a != b).count();
            let improved = &all[..all.partition_point(|other| score(other) < score(&attempt))];
            assert_eq!(is_best, improved.is_empty(), "{attempt}");
            assert_eq!(
                changed(&better),
                improved.iter().map(changed).min().unwrap_or(0),
                "{attempt}"
            );
            if is_best {
                break;
            }
            assert!(improved.contains(&better), "{attempt}\n{better}");
            attempt = better;
        }
    }
}

#[test]
fn larger_boards_climb_from_nothing() {
    for family in ["holes10", "caves", "aztec", "house", "teeth", "rooms"] {
        let input = generate::<Tiling>(family, 16, 1).unwrap();
        let mut attempt = String::new();
        let best = solve::<Tiling>(&input, "flow", true).unwrap();
        let mut climb = || {
            let review = review::<Tiling>(&input, attempt.as_bytes(), "", &Request::new("auto"));
            let Review { is_best, better, .. } = review.unwrap();
            attempt = better;
            is_best
        };
        assert!((0..1000).any(|_| climb()));
        assert_eq!(score(&attempt), score(&best));
    }
}

#[test]
fn the_first_illegal_cell_is_named() {
    for (attempt, report, legal) in [
        (
            "vv#\n^oo",
            "row 1, column 2, `v` needs `^` below it, but that cell has `o`",
            "vo#\n^oo\n",
        ),
        (
            "o>#\n><o",
            "row 1, column 2, `>` needs `<` on its right, but that cell is blocked",
            "oo#\n><o\n",
        ),
        (
            "oo#\noo>",
            "row 2, column 3, `>` needs `<` on its right, but the board ends there",
            "oo#\nooo\n",
        ),
        ("ooo\nooo", "row 1, column 3, the cell is blocked, so it must be `#`", "oo#\nooo\n"),
        ("#o#\nooo", "row 1, column 1, `#` is on a cell that is not blocked", "oo#\nooo\n"),
    ] {
        let review = reviewed("..#\n...", attempt).unwrap();
        assert_eq!(review.report, format!("Illegal: in {report}.\n"));
        assert_eq!((review.is_best, &*review.better), (false, legal));
    }
}

#[test]
fn attempts_are_read_as_people_write_them() {
    for attempt in
        ["\u{feff}vv#\r\n\r\n^^o\r\n", " V V #\n ^\u{a0}^ .", "9 9 9\nvv#\n^^O", "2 3\nvv#\n^^."]
    {
        assert!(reviewed("..#\n...", attempt).unwrap().is_best, "{attempt}");
    }
    for (attempt, message) in [
        ("vv#", "line 1: expected 2 rows, as the board has, found 1"),
        ("vv#\n^^", "line 2: expected 3 columns, as the board has, found 2"),
        ("vv#\n^^o\nooo", "line 3: expected nothing after row 2"),
        ("vv#\n^^é", "found `é` in column 3"),
        ("1 2 0", "use `check`"),
        ("v\0v\0", "byte-order mark"),
    ] {
        let error = reviewed("..#\n...", attempt).err().unwrap();
        assert!(error.contains(message), "{error}");
    }
    assert!(reviewed("201 1 1", "").err().unwrap().contains("up to 200×200"));
}

#[test]
fn each_notation_is_the_same_layout_as_its_arrows() {
    for (attempt, arrows) in [
        ("AAB/CCB/DD#", "><v/><^/><#"),
        ("a a b/o c b/d c #", "><v/ov^/o^#"),
        ("AAB/ooB/AA#", "><v/oo^/><#"),
        ("1 1 2/10 10 2/3 4 #", "><v/><^/oo#"),
        ("112/332/44#", "><v/><^/><#"),
        ("nnv/oov/hh#", "><v/><^/><#"),
        ("|||/|||/--#", "vvv/^^^/><#"),
        ("==|/..|/––#", "><v/oo^/><#"),
        ("VVV/VVV/HH#", "vvv/^^^/><#"),
        ("hhv/oov/oo#", "><v/oo^/oo#"),
        ("(1,1)-(2,1)", "voo/^oo/oo#"),
        ("(2, 1) – (1, 1), (1,2)-(1,3)/(3,1) (3,2)", "v></^oo/><#"),
        ("[((1, 1), (2, 1)),/((3, 2), (3, 1))]", "voo/^oo/><#"),
        ("1,1-2,1", "voo/^oo/oo#"),
    ] {
        let [found, expected] =
            [attempt, arrows].map(|text| reviewed("3 3 3", &text.replace('/', "\n")).unwrap());
        assert_eq!((found.report, found.better), (expected.report, expected.better), "{attempt}");
    }
    assert!(reviewed("....", "----").unwrap().is_best);
    assert!(reviewed("3 3 3", "0 3 1\n1 2 3\n1 2 3\n4 4 #").unwrap().is_best);
}

#[test]
fn a_doubt_or_a_fault_in_any_notation_is_located() {
    for (attempt, message) in [
        (
            "|../|../|.#",
            "line 1: expected a layout that has one meaning, found `|` at and beside (1,1)",
        ),
        (
            ".../---/..#",
            "line 2: expected a layout that has one meaning, found `-` at and beside (2,1)",
        ),
        ("BAA/BAA/CC#", "`A` at and beside (1,2), which can be paired in more than one way"),
        ("aab/oob/cc#", "`o` at and beside (2,1), which may be halves or a domino"),
        ("001/221/33#", "`0` at and beside (1,1), which may be halves or a domino"),
        ("||A/||A/--#", "found `A` in column 3"),
        ("(1,1)-(2,1)/(3,1)", "line 2: expected dominoes such as"),
        ("(-1,1)-(2,1)", "line 1: expected dominoes such as"),
        ("|../.../..#", "Illegal: in row 1, column 1, `|` needs the other half"),
        (".../.../.HH", "Illegal: in row 3, column 2, `H` needs the other half"),
        ("(0,1)-(1,1)", "Illegal: on line 1, (0,1)-(1,1) is off the board"),
        ("(1,3)-(2,1)", "is not on two cells that share a side"),
        ("(3,2)-(3,3)", "lies on (3,3), which is blocked"),
        ("(1,1)-(1,2)/(1,2)-(2,2)", "on line 2, (1,2)-(2,2) overlaps another domino at (1,2)"),
    ] {
        let said = reviewed("3 3 3", &attempt.replace('/', "\n"));
        let said = said.map_or_else(|error| error, |review| review.report);
        assert!(said.contains(message), "{attempt}: {said}");
    }
}

#[test]
fn a_reviews_boards_are_numbered() {
    let input = read::<Tiling>(&b"....\n...."[..]).unwrap();
    let mut request = Request::new("auto");
    request.picture = true;
    let picture = review::<Tiling>(&input, &b""[..], "", &request).unwrap().picture.unwrap();
    let picture = picture.to_string();
    let count = |number: &str| picture.lines().filter(|line| *line == number).count();
    // Each of two boards has four columns and two rows.
    assert_eq!(["1", "2", "3", "4", "5"].map(count), [4, 4, 2, 2, 0]);
}

#[test]
fn the_command_gives_a_verdict_and_loses_nothing() {
    let folder = tempdir().unwrap();
    let file = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let review = |flags: &str, text: &str| run(&folder, &Vec::from_iter(flags.split(' ')), text);
    fs::write(folder.path().join("in"), "3 3 3").unwrap();
    let output = review("in --explain --proof --count", "").1;
    assert_eq!(review("review in -", &output).0, 0);
    let (code, report, _) =
        review("review in - --better next --svg next.svg", "0 0 4\n><v\n><^\n><#");
    assert!(code == 1 && report.contains("0 cuts, 1 vertical, 3 horizontal"), "{report}");
    assert_eq!(file("next"), "0 3 1\nvvv\n^^^\n><#\n");
    assert!(file("next.svg").contains("One improvement"));
    for (flags, cause) in [
        ("review in next --better next", "would overwrite"),
        ("review in next --svg in", "would overwrite"),
        ("review in - --better next", "the attempt, line 1"),
        ("review - next", "the input, line 1"),
        ("review in next --better new --svg new", "the same file"),
        ("review - -", "only one"),
        ("review in absent", "absent"),
    ] {
        let (code, output, errors) = review(flags, "?");
        assert!(code == 2 && output.is_empty() && errors.contains(cause), "{flags}: {errors}");
    }
    assert_eq!(review("review in next", "").0, 0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}
