//! The commands that a contest's judge calls, and that build its tests.

use std::fs;

use crate::program::run;
use tempfile::{TempDir, tempdir};

fn test_folder() -> TempDir {
    let folder = tempdir().unwrap();
    let files =
        [("in", "7 3 2\n"), ("ans", "1 21 2\n"), ("wrong", "2 21 2\n"), ("junk", "<b>&é°\0\n")];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn call(folder: &TempDir, line: &str, input: &str) -> (i32, String, String) {
    run(folder, &Vec::from_iter(line.split(' ')), input)
}

fn contents(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn testlib_gets_its_report() {
    let folder = test_folder();
    let report = |line: &str| (call(&folder, line, "").0, contents(&folder, "report"));
    assert_eq!(
        report("check --testset tests in wrong ans report --group 1"),
        (1, "line 1: the number of cuts should be 1, not 2".into())
    );
    for (files, code, outcome) in [
        ("ans ans report -appes", 0, "accepted"),
        ("wrong ans report -APPES --group 2", 1, "wrong-answer"),
        ("junk ans report -appes", 2, "presentation-error"),
        ("ans wrong report -appes", 3, "fail"),
    ] {
        let (found, xml) = report(&format!("check in {files}"));
        let start = r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "#;
        assert!(found == code && xml.starts_with(&format!("{start}\"{outcome}\">")), "{xml}");
        assert!(xml.is_ascii() && xml.ends_with("</result>\n") && xml.matches('<').count() == 3);
    }
    for bad in ["ans ans -appes", "ans ans report more", "ans ans in", "wrong ans wrong"] {
        assert_eq!(call(&folder, &format!("check in {bad}"), "").0, 3, "{bad}");
    }
    assert_eq!([contents(&folder, "in"), contents(&folder, "wrong")], ["7 3 2\n", "2 21 2\n"]);
}

#[test]
fn polygon_gets_its_files_for_a_valid_input() {
    let folder = test_folder();
    let line = "validate --testOverviewLogFileName log --testset tests --group 1 \
                --testMarkupFileName markup --testCase 1 --testCaseFileName case";
    let files = || ["log", "markup", "case"].map(|name| fs::read(folder.path().join(name)).ok());
    assert_eq!((call(&folder, line, "7 3 8\n").0, files()), (1, [None, None, None]));
    assert_eq!(call(&folder, line, "7 3 2\n"), (0, String::new(), String::new()));
    assert_eq!(files(), [Some(Vec::new()), Some(b"MU\xf3\x017 3 2\n".into()), None]);
    for stream in ["stdout", "stderr"] {
        assert_eq!(
            call(&folder, &format!("validate in --testOverviewLogFileName {stream}"), "").0,
            0
        );
        assert!(!folder.path().join(stream).exists());
    }
    for bad in ["--testCase 0", "--testMarkupFileName in", "--testMarkupFileName absent/markup"] {
        assert_eq!(call(&folder, &format!("validate in {bad}"), "").0, 2, "{bad}");
    }
    assert_eq!(contents(&folder, "in"), "7 3 2\n");
}

#[test]
fn kattis_gets_42_or_43_and_a_message() {
    for (files, output, code, message) in [
        ("in ans ./", "1 21 2", 42, "ok\n"),
        ("in ans . case_sensitive", "1 21 3", 43, "wrong answer: line 1"),
        ("in ans ./ --strict -n 5 --protocol cms", "1 21 2", 42, "ok\n"),
        ("in ans ./ -appes --help", "1 21 3", 43, "wrong answer: line 1"),
        ("in ans .", "", 43, "wrong output format"),
        ("in wrong .", "1 21 2", 3, "FAIL"),
    ] {
        let folder = test_folder();
        assert_eq!(call(&folder, &format!("check --protocol kattis {files}"), output).0, code);
        assert!(contents(&folder, "judgemessage.txt").starts_with(message));
    }
    assert_eq!(call(&test_folder(), "check --protocol kattis in ans absent", "1 21 2").0, 3);
}

#[test]
fn a_kattis_package_cannot_add_limits() {
    let folder = test_folder();
    fs::write(folder.path().join("max_n=5"), "7 3 2\n").unwrap();
    let validate = |words: &str, input| call(&folder, &format!("validate {words}"), input);
    for own in ["max_n=5", "small", "--max_n 5", "-h 5", "junk wrong", "--group 1"] {
        let (code, _, errors) = validate(&format!("--protocol kattis {own}"), "7 3 2\n");
        assert!(code == 2 && errors.contains(&format!("`{own}` is not")), "{own}: {errors}");
    }
    for (words, code) in [
        ("in --protocol=kattis", 42),
        ("--protocol kattis in", 42),
        ("in --protocol=kattis max_n=5", 2),
        ("absent --protocol kattis", 2),
    ] {
        assert_eq!(validate(words, "").0, code, "{words}");
    }
}

#[test]
fn any_one_file_of_check_may_be_standard_input() {
    for (files, text, code) in [
        ("in -", "1 21 2", 0),
        ("in - ans", "1 21 3", 1),
        ("in wrong -", "1 21 2", 1),
        ("- ans", "7 3 2", 0),
        ("- -", "7 3 2 1 21 2", 3),
        ("--protocol kattis - ans .", "7 3 2", 3),
    ] {
        assert_eq!(call(&test_folder(), &format!("check {files}"), text).0, code, "{files}");
    }
}

#[test]
fn cms_gets_a_score() {
    let cms = |files| call(&test_folder(), &format!("check --protocol cms in {files}"), "");
    assert_eq!(cms("ans ans"), (0, "1.0\n".into(), "translate:success\n".into()));
    for files in ["ans wrong", "ans junk", "ans absent"] {
        let (code, score, message) = cms(files);
        assert_eq!((code, &*score, message.lines().next()), (0, "0.0\n", Some("translate:wrong")));
    }
    for files in ["wrong ans", "ans", "ans ans other"] {
        let (code, score, _) = cms(files);
        assert_eq!((code, &*score), (3, ""));
    }
}

#[test]
fn cms_may_add_the_kind_of_test_and_shows_the_reason_to_the_jury() {
    for kind in ["batch", "outputonly"] {
        let cms = |output| {
            call(&test_folder(), &format!("check --protocol cms in ans {output} {kind}"), "")
        };
        assert_eq!(cms("ans"), (0, "1.0\n".into(), "translate:success\n".into()));
        for output in ["wrong", "junk", "two\nlines"] {
            let (code, score, message) = cms(output);
            assert_eq!((code, &*score, message.lines().count()), (0, "0.0\n", 2));
            assert!(message.starts_with("translate:wrong\nADMIN_MESSAGE: wrong "), "{message}");
            assert!(message.is_ascii(), "{message}");
        }
    }
}

#[test]
fn a_suite_overwrites_nothing() {
    let folder = tempdir().unwrap();
    assert_eq!(call(&folder, "suite a/b", "").0, 0);
    let listed =
        || fs::read_dir(folder.path().join("a/b")).unwrap().map(|entry| entry.unwrap().path());
    let mut files = Vec::from_iter(listed());
    files.sort();
    let kept = files.pop().unwrap();
    files.iter().for_each(|file| fs::remove_file(file).unwrap());
    fs::write(&kept, "mine").unwrap();
    let (code, _, errors) = call(&folder, "suite a/b", "");
    assert!(code == 2 && errors.contains("already exists"), "{errors}");
    assert_eq!((listed().count(), &*fs::read_to_string(kept).unwrap()), (1, "mine"));
}
