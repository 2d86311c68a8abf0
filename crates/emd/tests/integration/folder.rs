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

    fn run(&self, words: &str, code: i32) -> String {
        let done = self.command().args(words.split_whitespace()).output().unwrap();
        let said = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        assert_eq!(done.status.code(), Some(code), "{words}: {said}");
        said.trim().replace('\n', "/")
    }

    pub fn answer(&self, words: &str) -> String {
        self.run(words, 0)
    }

    #[track_caller]
    pub fn assert_refuses(&self, words: &str, cause: &str) {
        let said = self.run(words, 2);
        assert!(said.contains(cause), "{words}: {said}");
    }
}
