//! Each solver's `stress`, on the wrong programs of `examples/wrong.rs`.

#[path = "../src/workspace.rs"]
#[allow(dead_code, reason = "only the build is needed here")]
mod workspace;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

static PROGRAMS: LazyLock<BTreeMap<String, PathBuf>> = LazyLock::new(|| {
    let targets = "--example wrong --bin tiling --bin retiling --bin dominoes".split(' ');
    workspace::Workspace::find().unwrap().build("dev", targets).unwrap()
});

/// The words of the failing input that `stress` ends with.
fn shrunk(problem: &str, mistake: &str) -> Vec<String> {
    let saved = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut stress = Command::new(&PROGRAMS[problem]);
    let done = stress
        .args(["stress", "--save"])
        .arg(&saved)
        .arg("--")
        .arg(&PROGRAMS["wrong"])
        .arg(mistake)
        .output()
        .unwrap();
    let (report, input) =
        (String::from_utf8(done.stdout).unwrap(), std::fs::read_to_string(saved).unwrap());
    assert_eq!(done.status.code(), Some(1), "{report}");
    for part in ["wrong answer: line", "--seed", &input, "its output:", "a right output:"] {
        assert!(report.contains(part), "{report}");
    }
    input.split_whitespace().map(Into::into).collect()
}

#[test]
fn dominoes_with_no_test_of_connectivity() {
    assert_eq!(shrunk("dominoes", "unconnected")[0], "2");
}

#[test]
fn tiling_that_prints_halves() {
    assert_eq!(shrunk("tiling", "halves")[0], "3");
}

#[test]
fn tiling_that_ignores_direction() {
    assert_eq!(shrunk("tiling", "any-direction")[0], "2");
}

#[test]
fn retiling_that_never_swaps() {
    let input = shrunk("retiling", "no-swaps");
    assert!(input[0] == "1" && input[5..].concat().len() == 2 * 2, "{input:?}");
}

#[test]
fn retiling_that_pairs_greedily() {
    let input = shrunk("retiling", "greedy");
    assert!(input[0] == "1" && input[5..].concat().len() <= 2 * 12, "{input:?}");
}

#[test]
fn right_programs_pass() {
    for solver in ["tiling", "retiling", "dominoes"].map(|problem| &PROGRAMS[problem]) {
        let done = Command::new(solver)
            .args(["stress", "--runs", "40", "--"])
            .arg(solver)
            .output()
            .unwrap();
        assert_eq!(
            (done.status.code(), &done.stdout[..]),
            (Some(0), &b"accepted on all 40 runs, from seed 1\n"[..])
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_nothing_running() {
    let note = tempfile::NamedTempFile::new().unwrap();
    // The program interrupts its own runner, as the terminal would.
    let script = r#"sleep 60 & echo $! > "$0"; kill -INT $PPID; wait"#;
    let mut stress = Command::new(&PROGRAMS["tiling"]);
    let status = stress
        .args(["stress", "--time-limit", "50", "--", "sh", "-c", script])
        .arg(note.path())
        .status()
        .unwrap();
    assert_eq!(status.code(), Some(130));
    let command_line = format!("/proc/{}/cmdline", std::fs::read_to_string(&note).unwrap().trim());
    let pauses = std::iter::repeat_n(std::time::Duration::from_millis(10), 500);
    assert!(
        pauses
            .map(std::thread::sleep)
            .any(|()| std::fs::read(&command_line).unwrap_or_default().is_empty())
    );
}
