//! How `stress` shrinks, keeps and replays what it finds.

use std::fs;
use std::process::Command;

use crate::programs::{PROGRAMS, run};

/// The words of the failing input that `stress` ends with, for a wrong answer.
fn shrunk(problem: &str, mistake: &str) -> Vec<String> {
    shrunk_with(problem, mistake, "wrong answer: line")
}

fn shrunk_with(problem: &str, mistake: &str, verdict: &str) -> Vec<String> {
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
    let report = String::from_utf8(done.stdout).unwrap();
    let input = fs::read_to_string(saved).unwrap();
    assert_eq!(done.status.code(), Some(1), "{report}");
    for part in
        [verdict, "--seed", "found on", "it ran for", &input, "its output:", "a right output:"]
    {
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
fn retiling_with_no_cap_on_a_pair() {
    assert_eq!(shrunk("retiling", "no-cap").join(" "), "1 1 2 1 3 MG GM");
}

#[test]
fn cases_that_do_not_matter_become_trivial() {
    assert_eq!(
        shrunk_with("retiling", "room-for-99-cases", "runtime error").join(" "),
        format!("100{}", " 1 1 1 1 G G".repeat(100))
    );
}

#[test]
fn all_of_tilings_inputs_are_run() {
    let solver = PROGRAMS["tiling"].to_str().unwrap();
    let (code, said) = run("tiling", &["stress", "--runs", "40", "--", solver], "");
    let wanted = "accepted on all 40 runs, from seed 1\npassed all 384 designed inputs";
    assert!(code == 0 && said.starts_with(wanted), "{said}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failure_outlives_a_signal() {
    for signal in ["INT", "KILL"] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("test -e first && kill -{signal} $PPID && sleep 1; cat > first");
        let arguments = ["stress", "--save", "saved", "--", "sh", "-c", &script];
        let done = Command::new(&PROGRAMS["retiling"])
            .args(arguments)
            .current_dir(&folder)
            .output()
            .unwrap();
        let [first, saved] =
            ["first", "saved"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
        assert_eq!(first, saved);
        if signal == "INT" {
            assert_eq!(done.status.code(), Some(130));
            assert!(String::from_utf8(done.stdout).unwrap().contains(&format!("input:\n{first}")));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn limits_have_verdicts_of_their_own() {
    let report = |line: &str| run("retiling", &Vec::from_iter(line.split(' ')), "");
    let (code, said) = report("stress --time-limit 0.1 --shrink-time 0.001 -- sleep 60");
    assert!(
        code == 1 && said.starts_with("time limit") && said.contains("still running after"),
        "{said}"
    );
    let (code, said) = report(
        "stress --memory-limit 20 --time-limit 60 --shrink-time 0.001 -- dd if=/dev/zero of=/dev/null bs=100M",
    );
    assert!(code == 1 && said.starts_with("memory limit"), "{said}");
}

#[test]
fn a_folder_is_replayed_with_a_verdict_for_each_input() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("t10.in", "3 1 2"), ("t2.in", "3 1 1\r\n"), ("t2.ans", "?")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let [path, wrong] = [folder.path(), &PROGRAMS["wrong"]].map(|path| path.to_str().unwrap());
    let (code, said) = run("tiling", &["stress", "--input", path, "--", wrong, "halves"], "");
    let lines = Vec::from_iter(said.lines());
    assert!(lines[0].starts_with("t2.in") && lines[0].ends_with("accepted"), "{said}");
    assert!(lines[1].starts_with("t10.in") && lines[1].contains("wrong answer"), "{said}");
    assert_eq!((code, &lines[2..]), (1, &["1 passed, 1 failed"][..]));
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
    let command_line = format!("/proc/{}/cmdline", fs::read_to_string(&note).unwrap().trim());
    let pauses = std::iter::repeat_n(std::time::Duration::from_millis(10), 500);
    assert!(
        pauses
            .map(std::thread::sleep)
            .any(|()| fs::read(&command_line).unwrap_or_default().is_empty())
    );
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_children_share_counts_once() {
    let report = |script: &str| {
        let limits = "stress --input - --memory-limit 100 --time-limit 60 -- sh -c";
        run("tiling", &Vec::from_iter(limits.split(' ').chain([script])), "7 3 2")
    };
    let (code, said) = report(
        "held=$(printf %010000000d 0); for _ in $(seq 15); do (sleep 0.5; :) & done; wait; echo 1 21 2",
    );
    assert_eq!(code, 0, "{said}");
    let (code, said) =
        report("for _ in 1 2 3; do dd if=/dev/zero bs=40M count=1 | sleep 60 & done; wait");
    assert!(code == 1 && said.starts_with("memory limit"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_timeout_names_the_flag_that_changes_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("1.in");
    fs::write(&file, "7 3 2").unwrap();
    let [folder, file] = [folder.path(), &file].map(|path| path.to_str().unwrap());
    for source in [["--runs", "1"], ["--input", file], ["--input", folder]] {
        let shrink: &[&str] = if source[0] == "--runs" { &["--shrink-time", "0.001"] } else { &[] };
        let line =
            [&["stress", "--time-limit", "0.05"], &source[..], shrink, &["--", "sleep", "60"]];
        let (code, said) = run("tiling", &line.concat(), "");
        assert!(code == 1 && said.contains("is 0.05 s") && said.contains("--time-limit"), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn a_program_has_the_contests_time() {
    for (problem, seconds) in [("retiling", "40\n"), ("dominoes", "2\n"), ("tiling", "2\n")] {
        assert_eq!(run(problem, &["time-limit"], ""), (0, seconds.into()));
    }
    let slow = ["stress", "--input", "-", "--", "sh", "-c", "sleep 2.2; echo 'Case #1: 9'"];
    let (code, said) = run("retiling", &slow, "1  1 4 5 2  MGGG GGMM");
    assert!(code == 0 && said.contains("accepted"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_command_that_cannot_start_gets_a_hint() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["sol.py", "my sol.cpp", "sol"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    for (command, hint) in [
        ("sol.py", "`python3 sol.py`"),
        ("./sol.py", "`python3 ./sol.py`"),
        ("my sol.cpp", "`g++ -O2 -o solution 'my sol.cpp'`"),
        ("sol", "`./sol`"),
        ("./sol", "`chmod +x ./sol`"),
        ("python3 sol.py", "with no quotes"),
    ] {
        let mut stress = Command::new(&PROGRAMS["tiling"]);
        let done = stress.args(["stress", "--", command]).current_dir(&folder).output().unwrap();
        let said = String::from_utf8(done.stderr).unwrap();
        assert!(done.status.code() == Some(2) && said.contains(hint), "{said}");
    }
}

#[test]
fn a_given_input_is_shrunk_only_if_asked() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["", "1.in", "saved", "large"].map(|name| folder.path().join(name));
    let [folder, file, saved, large] = paths.each_ref().map(|path| path.to_str().unwrap());
    let given = "4\n1 2\n2 3\n3 1\n5 5\n";
    let past_the_limits = "2\n1 1\n7 7\n";
    fs::write(file, given).unwrap();
    fs::write(large, past_the_limits).unwrap();
    let stress = |options: &[&str]| {
        let program = ["--save", saved, "--", PROGRAMS["wrong"].to_str().unwrap(), "unconnected"];
        let (code, said) =
            run("dominoes", &[&["stress", "--input"], options, &program].concat(), "");
        (code, said, fs::read_to_string(saved).unwrap())
    };
    assert_eq!(stress(&[file]).2, given);
    assert_eq!(stress(&[file, "--shrink-time", "60"]).0, 2);
    for path in [file, folder] {
        let (code, said, shrunk) = stress(&[path, "--shrink", "--shrink-time", "60"]);
        // No single domino is disconnected.
        assert!(code == 1 && shrunk.starts_with("2\n") && said.contains(&shrunk), "{said}");
    }
    let (code, said, kept) = stress(&[large, "--shrink"]);
    assert!(code == 1 && said.contains("not shrunk") && kept == past_the_limits, "{said}");
    assert_eq!(fs::read_to_string(file).unwrap(), given);
}
