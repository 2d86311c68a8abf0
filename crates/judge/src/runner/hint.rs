//! Says what to type when a command cannot be started.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::Error;

/// For a source file's extension, the program that runs it.
const INTERPRETERS: [(&str, &str); 8] = [
    ("py", if cfg!(windows) { "py" } else { "python3" }),
    ("js", "node"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("php", "php"),
    ("sh", "sh"),
    ("java", "java"),
    ("jar", "java -jar"),
];
/// The same for a compiler, whose output is to be named `solution`.
const COMPILERS: [(&str, &str); 8] = [
    ("c", "gcc -O2 -o solution"),
    ("cc", "g++ -O2 -o solution"),
    ("cpp", "g++ -O2 -o solution"),
    ("cxx", "g++ -O2 -o solution"),
    ("rs", "rustc -O -o solution"),
    ("go", "go build -o solution"),
    ("hs", "ghc -O2 -o solution"),
    ("pas", "fpc -O2 -osolution"),
];

pub fn cannot_start(program: &Path, cause: &io::Error) -> Error {
    let hint = hint(program, cause).map(|hint| format!("; {hint}")).unwrap_or_default();
    Error::Usage(format!("cannot start `{}`: {cause}{hint}", program.display()))
}

fn hint(program: &Path, cause: &io::Error) -> Option<String> {
    let name = program.to_str()?;
    if !program.is_file() {
        let words =
            "give the program and each of its arguments as a word of its own, with no quotes";
        return name.contains(' ').then(|| words.into());
    }
    let word = shell_words::quote(name);
    let tool = |tools: &[(&str, &'static str)]| {
        let extension = program.extension()?;
        tools.iter().find(|(own, _)| extension.eq_ignore_ascii_case(own)).map(|&(_, tool)| tool)
    };
    Some(if let Some(interpreter) = tool(&INTERPRETERS) {
        format!("name its interpreter, as in `{interpreter} {word}`")
    } else if let Some(compiler) = tool(&COMPILERS) {
        format!("compile it first, as in `{compiler} {word}`, and then run `./solution`")
    } else if !name.contains(std::path::is_separator) {
        format!("for the file in this folder, write `./{word}`")
    } else if cause.kind() == ErrorKind::PermissionDenied {
        format!("make it executable with `chmod +x {word}`")
    } else {
        "if it is a script, its first line must be `#!` and an interpreter, with no CR".into()
    })
}
