//! Comments and labels in tables. The labelled ones are as pandas and R write them.

use crate::files::{assert_holds, assert_refused, open};

#[test]
fn a_comment_is_one_line_whatever_it_holds() {
    let long = format!("# {}", "long ".repeat(20_000));
    for comment in ["# the \"top", "# a,\"b;\"c", "\"# saved, again\",", "#,", &long] {
        for (gap, end) in [(" ", "\n"), (",", "\r\n"), (";", "\r"), ("\t", "\n")] {
            let lines = [comment, "1_2", comment, "3_4", "5_6"];
            assert_holds(lines.join(end).replace('_', gap), 2, &[1, 2, 3, 4, 5, 6]);
        }
    }
}

#[test]
fn labels_that_are_numbers_are_refused() {
    for (text, cause) in [
        ("0,0.5,0.25\n1,0.5,1.0", "column 1 counts"),
        ("0 0.5 7\n1 0.5 8\n2 0.5 9", "column 1 counts"),
        ("0;0,5\n1;1,5", "column 1 counts"),
        ("1 0.5\n2 0.5\n3 0.5", "column 1 counts"),
        ("0 1 2\n0.5 0.5 0.5", "row 1 counts"),
        ("0,1\n1e-05,2e-05", "row 1 counts"),
        ("\"0\",\"1\"\n\"0.5\",\"0.5\"", "row 1 counts"),
        ("0,1,2\n5,6,7", "row 1 counts"),
        ("0,5,6\n1,7,8\n2,3,3", "column 1 counts"),
        ("2020,2021,2022\n0.5,1.5,2.5", "row 1 counts 2020"),
        ("1990 1995 2000\n0.5 1.5 2.5", "row 1 counts 1990"),
        ("\"0\" \"1\"\n5 6", "row 1 is in quotes"),
        ("\"1990\",5,6\n\"2000\",7,8", "column 1 is in quotes"),
        ("1\n\"\"\n2", "an empty row"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn data_that_only_resemble_labels_are_read() {
    assert_holds("0 1 2\n1 5 6\n2 7 8", 3, &[0, 1, 2, 1, 5, 6, 2, 7, 8]);
    assert_holds("0.0 1 2\n3.0 4.0 5.0", 3, &[0, 1, 2, 3, 4, 5]);
    assert_holds("\"5\",\"6\"\n\"7\",\"8\"", 2, &[5, 6, 7, 8]);
    for text in ["0 1\n0.5 0", "0 0.5\n1 0", "1 2\n0.5 0.5"] {
        assert_eq!(open(text).unwrap().size(), [2, 2]);
    }
}
