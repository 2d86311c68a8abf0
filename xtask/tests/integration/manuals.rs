//! Runs the manuals' examples. A `console` block must print what it shows, and an `sh` block must
//! succeed. Rustdoc runs the `rust` blocks, and `crates/emd/tests` the `python` ones.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::programs::{PROGRAMS, WORKSPACE};

/// Lines that install something, need another toolchain, or would run this test again.
const NOT_RUN: [&str; 8] = [
    "apt-get ",
    "pip ",
    "python3 -m venv ",
    "cargo install ",
    "cargo +nightly ",
    "cargo test",
    "rustup ",
    "cargo xtask playground",
];
/// A block that calls one of these is left to `.ci/run`, since it compiles or needs another's tool.
const SLOW: [&str; 4] = ["cargo ", "bt ", "verifyproblem ", "oj "];

struct Block {
    language: String,
    text: String,
}

/// Every Markdown file, with its blocks of code.
fn manuals() -> Vec<(PathBuf, Vec<Block>)> {
    let mut waiting =
        Vec::from(["README.md", "crates", "xtask"].map(|name| WORKSPACE.root.join(name)));
    let mut found = Vec::new();
    while let Some(path) = waiting.pop() {
        if path.is_dir() && !path.ends_with("target") {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            let blocks = blocks(&fs::read_to_string(&path).unwrap());
            found.push((path, blocks));
        }
    }
    found
}

fn blocks(manual: &str) -> Vec<Block> {
    let fenced = manual.split("\n```").skip(1).step_by(2);
    let block = |fenced: &str| {
        let (language, text) = fenced.split_once('\n').unwrap();
        Block { language: language.into(), text: format!("{text}\n") }
    };
    fenced.map(block).collect()
}

/// An empty folder from which the repository's files are seen, and Cargo finds the workspace.
fn scratch() -> TempDir {
    let parent = WORKSPACE.root.join("target");
    fs::create_dir_all(&parent).unwrap();
    let folder = tempfile::tempdir_in(parent).unwrap();
    for name in ["crates", "testdata"] {
        symlink(WORKSPACE.root.join(name), folder.path().join(name)).unwrap();
    }
    symlink(&WORKSPACE.target, folder.path().join("target")).unwrap();
    folder
}

/// Whether the script succeeded, and both of its streams as a terminal would show them.
fn shell(script: &str, folder: &Path) -> (bool, String) {
    let programs = PROGRAMS["tiling"].parent().unwrap().display();
    let done = Command::new("bash")
        .args(["-c", &format!("exec 2>&1\n{script}")])
        .env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()))
        .env("CARGO_TERM_QUIET", "true")
        .current_dir(folder)
        .output()
        .unwrap();
    (done.status.success(), String::from_utf8_lossy(&done.stdout).into_owned())
}

/// The lines, with every time such as `0.005 s` left out.
fn untimed(text: &str) -> Vec<String> {
    let line = |line: &str| {
        let words = Vec::from_iter(line.split(' '));
        let is_time = |at: usize| words.get(at + 1) == Some(&"s") && words[at].contains('.');
        Vec::from_iter((0..words.len()).filter(|&at| !is_time(at)).map(|at| words[at])).join(" ")
    };
    text.lines().map(line).collect()
}

impl Block {
    /// Says whether it is a block for the shell.
    fn run(&self, manual: &Path, folder: &Path) -> bool {
        match &*self.language {
            "console" => {
                for exchange in format!("\n{}", self.text).split("\n$ ").skip(1) {
                    let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                    let printed = shell(command, folder).1;
                    assert_eq!(untimed(&printed), untimed(shown), "{manual:?}: {command}");
                }
            }
            "sh" => {
                let is_run = |line: &&str| !NOT_RUN.iter().any(|start| line.starts_with(start));
                let script = Vec::from_iter(self.text.lines().filter(is_run)).join("\n");
                let (succeeded, printed) = shell(&format!("set -eo pipefail\n{script}"), folder);
                assert!(succeeded, "{manual:?}: {script}\n{printed}");
                for (_, promised) in script.lines().filter_map(|line| line.split_once("# prints "))
                {
                    assert!(printed.lines().any(|line| line == promised), "{manual:?}: {printed}");
                }
            }
            _ => return false,
        }
        true
    }

    fn is_slow(&self) -> bool {
        let commands = self.text.split(['\n', '$', '|', '&']).map(str::trim_start);
        commands.into_iter().any(|command| SLOW.iter().any(|start| command.starts_with(start)))
    }
}

/// The blocks of one manual share a folder. Returns how many ran.
fn run_blocks(wanted: impl Fn(&Block) -> bool) -> usize {
    let run_manual = |(manual, blocks): (PathBuf, Vec<Block>)| {
        let folder = scratch();
        blocks.iter().filter(|block| wanted(block) && block.run(&manual, folder.path())).count()
    };
    manuals().into_iter().map(run_manual).sum()
}

#[test]
fn examples_of_our_programs() {
    assert!(run_blocks(|block| !block.is_slow()) >= 15);
}

#[test]
#[ignore = "it compiles, and needs BAPCtools, problemtools and online-judge-tools"]
fn every_example_for_the_shell() {
    assert!(run_blocks(|_| true) >= 20);
}

#[test]
#[ignore = "it compiles"]
fn the_judges_whole_problem_solves_its_example() {
    let judge = WORKSPACE.root.join("crates/judge");
    let blocks = blocks(&fs::read_to_string(judge.join("README.md")).unwrap());
    let program = blocks.iter().find(|block| block.language == "rust,no_run").unwrap();
    let folder = scratch();
    let manifest = format!(
        "package = {{ name = 'total', edition = '2024' }}\n\
         bin = [{{ name = 'total', path = 'main.rs' }}]\n\
         dependencies.solver-judge.path = {judge:?}\n[workspace]"
    );
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.path().join("main.rs"), &program.text).unwrap();
    fs::copy(WORKSPACE.root.join("Cargo.lock"), folder.path().join("Cargo.lock")).unwrap();
    let script = "echo 2 3 4 | cargo run --offline --target-dir target/total";
    assert_eq!(shell(script, folder.path()), (true, "7\n".into()));
}

#[test]
fn no_example_escapes_its_runner() {
    for (manual, blocks) in manuals() {
        let in_crate = manual.ancestors().find(|folder| folder.join("src/lib.rs").exists());
        let is_rustdoc = in_crate.is_some_and(|folder| {
            let name = manual.strip_prefix(folder).unwrap().display();
            fs::read_to_string(folder.join("src/lib.rs"))
                .unwrap()
                .contains(&format!("include_str!(\"../{name}\")"))
        });
        for Block { language, .. } in blocks {
            let is_covered = match &*language {
                "console" | "sh" | "text" | "toml" => true,
                "rust" => is_rustdoc,
                "rust,no_run" => manual.ends_with("judge/README.md"),
                "python" => manual.starts_with(WORKSPACE.root.join("crates/emd")),
                _ => false,
            };
            assert!(is_covered, "{manual:?} has a `{language}` block that nothing runs");
        }
    }
}
