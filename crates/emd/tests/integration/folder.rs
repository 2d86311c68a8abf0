//! Runs the program on small files.

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    /// In each text, `/` ends a row.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text.replace('/', "\n")));
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap().trim().replace('\n', "/")
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_emd"));
        command.current_dir(&self.0);
        command
    }

    fn outcome(command: &mut Command, words: &str) -> (i32, String) {
        let done = command.args(words.split_whitespace()).output().unwrap();
        let said = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        (done.status.code().unwrap_or(-1), said.trim().replace('\n', "/"))
    }

    /// The exit code and all that is printed, with so many megabytes of memory.
    #[cfg(target_os = "linux")]
    pub fn run_in(&self, megabytes: u32, words: &str) -> (i32, String) {
        let script = format!("ulimit -v {megabytes}000; exec \"$0\" \"$@\"");
        Self::outcome(
            Command::new("sh").current_dir(&self.0).args([
                "-c",
                &script,
                env!("CARGO_BIN_EXE_emd"),
            ]),
            words,
        )
    }

    #[track_caller]
    fn run(&self, words: &str, code: i32) -> String {
        let (found, said) = Self::outcome(&mut self.command(), words);
        assert_eq!(found, code, "{words}: {said}");
        said
    }

    #[track_caller]
    pub fn answer(&self, words: &str) -> String {
        self.run(words, 0)
    }

    #[track_caller]
    pub fn assert_refuses(&self, words: &str, cause: &str) {
        let said = self.run(words, 2);
        assert!(said.contains(cause), "{words}: {said}");
    }
}
