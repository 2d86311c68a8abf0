//! No flag that writes a file may cost the user another.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::program::run;

const FILES: [(&str, &str); 8] = [
    ("a.in", "3 3 3\n"),
    ("b.in", "3 1 1\n"),
    ("a.ans", "0 3 1\n"),
    ("board", "3 3 3\n"),
    ("try1", "v..\n^..\n..#\n"),
    ("try2", "><.\n...\n..#\n"),
    ("sol.sh", "echo 0 0 0\n"),
    ("unended", "3 3 3"),
];

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    FILES.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn call(folder: &TempDir, line: &str) -> (i32, String, String) {
    run(folder, &Vec::from_iter(line.split(' ')), "")
}

fn contents(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_forgotten_or_misleading_name_is_refused() {
    for (line, code, cause) in [
        ("--svg a.in b.in", 2, "`--svg out.svg`"),
        ("--svg board b.in", 2, "`--svg out.svg board`"),
        ("a.in --svg board.png", 2, "writes an SVG picture"),
        ("a.in --svg board.PDF", 2, "writes an SVG picture"),
        ("review --better try1 board try2", 2, "put `--better try1` after"),
        ("review board --better try1 try2", 2, "may be one of the inputs"),
        ("review board --svg try1 try2 --better new", 2, "may be one of the inputs"),
        ("review board try1 --better next.svg", 2, "writes plain text"),
        ("validate --testMarkupFileName a.in b.in", 2, "may be one of the inputs"),
        ("validate --testOverviewLogFileName a.in b.in", 2, "may be one of the inputs"),
        ("stress --save sol.sh -- sh sol.sh", 2, "would overwrite"),
        ("check a.in a.ans a.ans b.in", 3, "REPORT would replace b.in"),
        ("check a.ans a.in b.in unended", 3, "REPORT would replace unended"),
    ] {
        let folder = folder();
        let (found, output, errors) = call(&folder, line);
        assert!(found == code && output.is_empty() && errors.contains(cause), "{line}: {errors}");
        assert!(FILES.iter().all(|(name, text)| contents(&folder, name) == *text), "{line}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), FILES.len(), "{line}");
    }
}

#[test]
fn an_earlier_output_is_replaced() {
    let folder = folder();
    for (line, code, name, text) in [
        ("--svg picture a.in", 0, "picture", "<svg"),
        ("--svg picture b.in --proof", 0, "picture", "<svg"),
        ("review --better next board try1", 1, "next", "v"),
        ("review --better next board try1", 1, "next", "v"),
        ("review board try2 --better next", 1, "next", "><"),
        ("a.in --svg try1", 0, "try1", "<svg"),
        ("check a.in absent a.ans report", 2, "report", "absent"),
        ("check a.in a.ans a.ans report", 0, "report", "ok"),
        ("check a.in b.in a.ans report", 1, "report", "line 1"),
    ] {
        assert_eq!(call(&folder, line).0, code, "{line}");
        assert!(contents(&folder, name).starts_with(text), "{line}");
    }
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = folder();
    let path = folder.path().join("try1");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for line in ["a.in --svg try1", "review board try2 --better try1", "stress --save try1 -- true"]
    {
        let (code, _, errors) = call(&folder, line);
        assert!(code == 2 && errors.contains("read-only"), "{line}: {errors}");
    }
    assert_eq!(contents(&folder, "try1"), "v..\n^..\n..#\n");
}

#[test]
fn a_dash_is_standard_output() {
    let folder = folder();
    assert!(call(&folder, "a.in --svg -").1.ends_with("</svg>\n0 3 1\n"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), FILES.len());
}
