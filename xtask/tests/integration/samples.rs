//! `check-samples`, on the project's samples and on folders made to go wrong.

use std::fs;

use assert_cmd::Command;

use crate::programs::PROGRAMS;

/// The exit code, and both streams together.
fn check_samples(files: &[(&str, &str)], arguments: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.arg("check-samples").args(arguments);
    command.arg("--bin-dir").arg(PROGRAMS["tiling"].parent().unwrap());
    if !files.is_empty() {
        command.arg("--dir").arg(folder.path());
    }
    let done = command.output().unwrap();
    (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_run(files: &[(&str, &str)], arguments: &[&str], expected_code: i32, phrases: &[&str]) {
    let (code, text) = check_samples(files, arguments);
    assert!(
        code == expected_code && phrases.iter().all(|phrase| text.contains(phrase)),
        "exit {code}\n{text}"
    );
}

#[test]
fn the_projects_samples_pass() {
    assert_run(&[], &[], 0, &["tiling/", "retiling/", "dominoes/", "emd/", " 0 failed, 0 skipped"]);
}

#[test]
fn another_chain_passes_and_a_wrong_expected_file_fails() {
    let set = ("dominoes/a.in", "2\n1 2\n2 3\n");
    for chain in ["1 +\n2 +\n", "\u{feff}2 - \r\n1 -"] {
        assert_run(
            &[set, ("dominoes/a.ans", chain), ("notes/x", "")],
            &[],
            0,
            &["1 passed", "passing over"],
        );
    }
    assert_run(
        &[set, ("dominoes/a.out", "No solution\n")],
        &[],
        1,
        &["is itself wrong", "\n-No solution\n+", "1 failed"],
    );
}

#[test]
fn nothing_passes_by_being_absent() {
    let input = ("tiling/a.in", "7 3 2");
    assert_run(&[input], &[], 1, &["no .out or .ans"]);
    assert_run(&[("tiling/a.txt", "")], &[], 2, &["found no samples"]);
    assert_run(&[input], &["tiling", "dominoes"], 2, &["found no samples"]);
    assert_run(&[input], &["tilling"], 2, &["dominoes, emd, retiling"]);
    assert_run(
        &[("tiling/a.in", ".."), ("tiling/a.out", "0 0 1")],
        &["--contest-only"],
        2,
        &["no sample is within"],
    );
}

#[cfg(unix)]
#[test]
fn someone_elses_program_is_judged() {
    let files = [
        ("tiling/a.in", "\u{feff}2\t1 1\r\n"),
        ("tiling/a.out", "1 1 0"),
        ("tiling/b.in", "..\n..\n"),
        ("tiling/b.out", "0 2 0"),
    ];
    let judged = |solution, extra: &[&str], code, phrases: &[&str]| {
        assert_run(&files, &[&["tiling", "--solution", solution], extra].concat(), code, phrases);
    };
    let contest_program = r#"sh -c 'read line; [ "$line" = "2 1 1" ] && printf "1 1 0 \r\n"'"#;
    judged(contest_program, &["--contest-only"], 0, &["1 passed, 0 failed, 1 skipped"]);
    judged(contest_program, &[], 1, &["runtime error", "1 passed, 1 failed"]);
    judged("echo 020", &[], 1, &["wrong answer", "-0 2 0\n+020", "2 failed"]);
    judged("yes 0 2 0", &[], 1, &["output limit", "2 failed"]);
    judged("sh -c 'sleep 30; echo 1'", &["--time-limit", "0.2"], 1, &["time limit", "2 failed"]);
    judged("./absent", &[], 2, &["cannot start"]);
}

#[cfg(unix)]
#[test]
fn someone_elses_program_has_the_contests_time() {
    let files = [("dominoes/a.in", "1\n1 2\n"), ("dominoes/a.out", "1 +")];
    let slow = ["dominoes", "--solution", "sh -c 'sleep 8; echo 1 +'"];
    assert_run(&files, &slow, 1, &["time limit", "the limit here is 2 s"]);
}
