//! Redirections, signals and limits, as a shell sets them up.

#![cfg(target_os = "linux")]

use std::process::Command;

/// Both streams of a script that runs in an empty folder, with the solver as `$0`.
fn shell(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["-c", script, env!("CARGO_BIN_EXE_tiling")];
    let done = Command::new("sh").args(arguments).current_dir(&folder).output().unwrap();
    String::from_utf8([done.stdout, done.stderr].concat()).unwrap()
}

#[test]
fn a_file_that_is_open_for_output_keeps_its_contents() {
    for target in ["/dev/stdout >> log", "log >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        let log = shell(&format!(r#"echo old > log; echo 7 3 2 | "$0" --svg {target}; cat log"#));
        assert!(["old\n<", "</svg>", "1 21 2\n"].iter().all(|part| log.contains(part)), "{target}");
    }
}

#[test]
fn the_input_is_never_overwritten() {
    for arguments in ["--svg t.in < t.in", "--svg /dev/stdin < t.in", "t.in --svg link"] {
        assert_eq!(
            shell(&format!(
                r#"echo 7 3 2 > t.in; ln t.in link; "$0" {arguments}; echo $?; cat link t.in"#
            )),
            "2\n7 3 2\n7 3 2\nerror: --svg names the input file, which it would overwrite\n"
        );
    }
}

#[test]
fn a_run_that_is_killed_leaves_no_file() {
    // The pipe is full, so the solver waits with its picture drawn and not yet in place.
    let script = r#"echo 7 3 2 | { head -c 65536 /dev/zero; timeout -s INT 0.5 "$0" --svg a.svg; } |
        { sleep 1; ls -A; }"#;
    assert_eq!(shell(script), "");
}

#[test]
fn too_little_memory_is_an_error_with_the_amount() {
    let said = shell(r#"ulimit -v 100000; echo 5000 1 1 | "$0" --method grid; echo $?"#);
    assert!(said.starts_with("2\nerror: too little memory: this input needs about "), "{said}");
}

#[test]
fn stress_leaves_an_ignored_signal_ignored() {
    let signalled = |signal| {
        let program = format!("sh -c 'kill -{signal} $PPID; sleep 0.2; exec $0'");
        shell(&format!(
            r#"trap '' HUP; echo 7 3 2 > a; "$0" stress --input a -- {program} "$0"; echo $?"#
        ))
    };
    assert!(signalled("HUP").ends_with("accepted\n0\n"));
    assert_eq!(signalled("TERM"), "130\nerror: interrupted\n");
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    assert_eq!(
        shell(r#"echo 2000 1 1 | { "$0" --explain; echo $? >&2; } | head -n 1"#),
        "1 1999999 0\n0\n"
    );
    let drawn = r#"echo 100 1 1 | { "$0" --svg /dev/stdout; echo $? >&2; } | head -c 4"#;
    assert_eq!(shell(drawn), "<svg0\n");
    assert!(
        shell(r#"echo 7 3 2 | "$0" > /dev/full"#).starts_with("error: standard output: No space")
    );
    assert!(
        shell(r#"echo 7 3 2 | "$0" --svg /dev/full"#).starts_with("error: /dev/full: No space")
    );
}
