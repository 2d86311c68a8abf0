//! Finds the solvers, the generator of workloads and the wrong programs of `examples/wrong`.

#[path = "../../src/workspace.rs"]
#[allow(dead_code, reason = "only the build is needed here")]
mod workspace;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use assert_cmd::Command;

use self::workspace::Workspace;

pub static WORKSPACE: LazyLock<Workspace> = LazyLock::new(|| Workspace::find().unwrap());
pub static PROGRAMS: LazyLock<BTreeMap<String, PathBuf>> =
    LazyLock::new(|| WORKSPACE.build_as_tested().unwrap());

/// The exit code, and standard output followed by standard error.
pub fn run(program: &str, arguments: &[&str], input: &str) -> (i32, String) {
    let done =
        Command::new(&PROGRAMS[program]).args(arguments).write_stdin(input).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}
