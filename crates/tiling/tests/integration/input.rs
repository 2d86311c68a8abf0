//! What the reader accepts, and what it says when it does not.

use std::io::{Read, repeat};

use solver_judge::{read, solve};
use tiling::Tiling;

fn outcome(text: impl Read, method: &str, explain: bool) -> String {
    read::<Tiling>(text)
        .and_then(|input| solve::<Tiling>(&input, method, explain))
        .unwrap_or_else(|error| error.to_string())
}

#[test]
fn both_forms_are_read_however_they_are_spaced() {
    for text in ["7 3 2", "\n7\n3\n\n2\n", "+7\t03 2 \r\n"] {
        assert_eq!(outcome(text.as_bytes(), "auto", false), "1 21 2\n");
    }
    for text in [
        "..#.\n....\n....",
        "3 4\r\n..#. \r\n\r\n....\r\n....\r\n",
        "3\n4\n  ..#.\r  ....\r  ....",
        ". . # .\n. . . .\n. . . .",
        "3 4\n.\t.\t#\t. \r\n....\n. . . .",
    ] {
        assert_eq!(outcome(text.as_bytes(), "auto", false), "1 4 1\n");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("", 1, "found the end of the text"),
        ("7,3,2", 1, "`7,3,2` (write plain digits, with blanks between numbers)"),
        ("My board\n7 3 2", 1, "found `My`"),
        ("7 0 2", 1, "the blocked row from 1 to 7, found `0`"),
        ("7\n8\n2", 2, "the blocked row from 1 to 7, found `8`"),
        ("7 3 8", 1, "the blocked column from 1 to 7, found `8`"),
        ("7 3", 1, "the blocked column, or a map of 7 rows"),
        ("7 3 2\n\n5", 3, "nothing after `N r c` (a map is drawn in `.` and `#`), found `5`"),
        ("1000000001 1 1", 1, "N from 1 to 1000000000"),
        ("99999999999999999999999 1 1", 1, "N from 1 to 1000000000"),
        ("7\x00 \x003\x00", 1, "UTF-16 needs a byte-order mark"),
        ("...\r\n..\r\n", 2, "expected 3 columns in row 2, found 2"),
        ("...\n.x.\n", 2, "found `x.` in column 2"),
        ("..# ...", 1, "one row of the map on each line"),
        (". . ..\n....", 1, "between all of its cells or none"),
        (". . #\n.   .", 2, "expected 3 columns in row 2, found 2"),
        ("# my map\n..", 1, "with no title"),
        (" ..\n..", 2, "an indent of 1, as in the first row, found 0"),
        ("\t..\n\t..\n\n ....", 4, "an indent of 8, as in the first row, found 1"),
        ("3 2\n..\n..", 3, "expected 3 rows, found 2"),
        ("1 2\n..\n..\n..", 4, "expected 1 rows, found 3"),
        ("5000 5000\n.", 2, "expected 5000 columns in row 1, found 1"),
        ("5001 5000\n.", 1, "a map of 1 to 25000000 cells, found 5001×5000"),
    ] {
        let message = outcome(text.as_bytes(), "auto", false);
        assert!(
            message.starts_with(&format!("line {line}: expected")) && message.contains(cause),
            "{text:?}: {message}"
        );
    }
}

#[test]
fn pasted_and_old_files_read_as_clean_ones() {
    for text in ["7\u{a0}3\u{a0}2\n", "7\u{202f}3 \u{200b}2", "7 3 2\r\n\x1a", "7 3 2\x1a\x1a"] {
        assert_eq!(outcome(text.as_bytes(), "auto", false), "1 21 2\n");
    }
    assert_eq!(outcome("\u{a0}..\n ..\u{a0}\n\x1a".as_bytes(), "auto", false), "0 2 0\n");
    assert!(outcome(&b"7 3 2\x1a5"[..], "auto", false).contains("found `5`"));
}

#[test]
fn a_map_in_digits_is_never_read_as_a_square() {
    let long = "110101010101010101010101\n".repeat(5);
    let maps = ["111\n001\n011", "111\n101\n111", "11\n01\n01", "000\n010", "11\n11", &long];
    for text in maps.into_iter().chain(["10\n10\n10\n11", "3 3\n111\n001\n011", "1 1 1\n0 0 1"]) {
        assert!(outcome(text.as_bytes(), "auto", false).contains("`.`"), "{text}");
    }
    for text in ["10\n10\n10", "100\n100\n100", "11\n10\n11", "111 001 011", "101\n1\n1", "1\n1\n1"]
    {
        assert!(read::<Tiling>(text.as_bytes()).is_ok(), "{text}");
    }
}

#[test]
fn endless_input_is_refused() {
    assert!(outcome(repeat(b'.'), "auto", false).contains("at most 25000000 cells"));
    assert!(outcome(repeat(0), "auto", false).starts_with("line 1: expected"));
}

#[test]
fn each_limit_points_to_a_way_on() {
    assert!(outcome(&b"501 1 1"[..], "flow", false).contains("use --method formula"));
    assert!(outcome(repeat(b'.').take(250_001), "flow", false).contains("use --method grid"));
    assert!(outcome(&b"5001 1 1"[..], "grid", false).contains("use --method formula"));
    assert!(outcome(&b"5001 1 1"[..], "auto", true).contains("leave out --explain"));
    assert!(outcome(&b".."[..], "formula", false).contains("use --method grid"));
}
