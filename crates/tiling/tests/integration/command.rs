//! The command line that every solver shares, tried on this one.

use std::fs;

use crate::program::run;
use tempfile::tempdir;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn prints_the_answer_and_nothing_else() {
    for input in [b"7 3 2\n".to_vec(), "\u{feff}7 3 2".into(), utf16("7 3 2\r\n")] {
        assert_eq!(run(&tempdir().unwrap(), &[], input), (0, "1 21 2\n".into(), String::new()));
    }
}

#[test]
fn bad_input_and_usage_exit_2_with_no_output() {
    for (arguments, cause) in [
        (&[][..], "line 1: expected the blocked row"),
        (&["absent.txt"], "absent.txt"),
        (&["7", "3", "2"], "`echo 7 3 2 | tiling`"),
        (&["7 3 2"], "`echo 7 3 2 | tiling`"),
        (&["chek", "a", "b"], "did you mean `tiling check`"),
        (&["a.in", "b.in"], "reads one file, and was given 2"),
        (&["--svg", "absent/out.svg"], "absent/out.svg"),
        (&["--svg", "."], "is a directory"),
        (&["stress", "--save", "absent/x", "--", "true"], "absent/x"),
        (&["--method", "magic"], "formula, grid, flow"),
        (&["gen", "--family", "caves", "--size", "5001"], "--size 5000"),
        (&["stress", "--", "./absent"], "cannot start `./absent`"),
        (&["stress", "--time-limit", "0", "--", "true"], "positive number of seconds"),
    ] {
        let (code, output, errors) = run(&tempdir().unwrap(), arguments, "7 0 2");
        assert!(
            code == 2 && output.is_empty() && errors.contains(cause),
            "{arguments:?}: {errors}"
        );
    }
}

#[test]
fn help_shows_the_format_and_an_example() {
    assert!(run(&tempdir().unwrap(), &["--help"], "").1.contains("`7 3 2` gives `1 21 2`"));
}

#[test]
fn check_follows_testlib() {
    let folder = tempdir().unwrap();
    let check = |input: &str, output: &[u8], answer: &str| {
        for (name, text) in [("in", input.as_bytes()), ("out", output), ("ans", answer.as_bytes())]
        {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let (code, _, errors) = run(&folder, &["check", "in", "out", "ans"], "");
        format!("{code} {errors}")
    };
    let board = "..\n..";
    let right = "0 2 0";
    for output in [&b"0 2 0\r\n"[..], b"0 2 0 \n", b"0 2 0", &utf16("0 2 0\r\n")] {
        assert_eq!(check(board, output, right), "0 ok\n");
    }
    assert_eq!(
        check(board, b"0 0 2", right),
        "1 wrong answer: line 1: the number of vertical dominoes should be 2, not 0\n"
    );
    for output in ["0\u{a0}2 0", "0 2 0\x1a", "020", "0 02 0", "0 2", "0 2 0 0", ""] {
        assert!(
            check(board, output.as_bytes(), right)
                .starts_with("2 wrong output format: line 1: expected"),
            "{output}"
        );
    }
    assert!(check("7 0 2", b"0 2 0", right).starts_with("3 FAIL: the input"));
    assert!(check(board, b"0 0 2", "0 0 2").starts_with("3 FAIL: the expected answer"));
    assert_eq!(run(&folder, &["check", "in", "absent"], "").0, 2);
    assert_eq!(run(&folder, &["check", "in", "absent", "ans"], "").0, 3);
    assert_eq!(run(&folder, &["check", "in", "out", "absent"], "").0, 3);
    assert_eq!(run(&folder, &["check", "absent", "absent"], "").0, 3);
    assert_eq!(run(&folder, &["check", "in"], "").0, 3);
}

#[test]
fn a_picture_replaces_a_file_only_on_success() {
    let folder = tempdir().unwrap();
    let picture = folder.path().join("out.svg");
    fs::write(&picture, "7 3 2").unwrap();
    for (arguments, input) in [
        (&["--svg", "out.svg"][..], "7 0 2"),
        (&["--svg", "out.svg"], "201 1 1"),
        (&["out.svg", "--svg", "out.svg"], ""),
        (&["--svg", "absent/out.svg"], "7 3 2"),
    ] {
        let (code, output, _) = run(&folder, arguments, input);
        assert_eq!((code, &*output, &*fs::read_to_string(&picture).unwrap()), (2, "", "7 3 2"));
    }
    assert_eq!(run(&folder, &["--svg", "out.svg"], "7 3 2").1, "1 21 2\n");
    assert!(fs::read_to_string(&picture).unwrap().contains("1 cut, 21 vertical, 2 horizontal"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_layout_does_not_depend_on_the_threads() {
    let folder = tempdir().unwrap();
    let board = run(&folder, &["gen", "--family", "caves", "--size", "1024"], "").1;
    let [one, many] =
        ["1", "8"].map(|threads| run(&folder, &["--explain", "--threads", threads], &*board));
    assert!(one.0 == 0 && one == many);
    assert_eq!(run(&folder, &["--threads", "0"], "7 3 2").0, 2);
}

#[test]
fn tidy_tells_what_is_within_the_contest() {
    let tidy = |input| run(&tempdir().unwrap(), &["tidy", "--contest-only"], input);
    assert_eq!(tidy("\u{feff}7\t3 2\r\n"), (0, "7 3 2\n".into(), String::new()));
    assert_eq!([tidy("11 1 1").0, tidy("1 1 1").0, tidy("..").0, tidy("?").0], [1, 1, 1, 2]);
}

#[test]
fn a_count_of_best_layouts_points_to_any_direction() {
    let chessboard = "........\n".repeat(8);
    for (flags, board, has_note) in [
        (&["--count"][..], &*chessboard, true),
        (&["--count"], "....\n....\n....", true),
        (&["--sample", "1", "--explain"], &chessboard, true),
        (&["--count"], "2 1 1", true),
        (&["--count", "--any-direction"], &chessboard, false),
        (&["--count"], "7 3 2", false),
    ] {
        let (code, _, errors) = run(&tempdir().unwrap(), flags, board);
        assert_eq!((code, errors.contains("--any-direction ranges over all")), (0, has_note));
    }
}
