//! The ways in which a run, or an output under judgement, can be wrong.

use std::io;

use solver_support::OutOfMemory;

/// Why a command could not do its job.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not what the format asks for.
    #[error("line {line}: expected {expected}, found {found}")]
    Input {
        /// The line at fault, from 1.
        line: u64,
        /// What should have been there.
        expected: String,
        /// What was.
        found: String,
    },
    /// The request cannot be met, such as a method past its limit.
    #[error("{0}")]
    Usage(String),
    /// A named file could not be read or written.
    #[error("{name}: {cause}")]
    File {
        /// The path, or the name of the stream.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The answer could not be written.
    #[error("standard output: {0}")]
    Output(#[from] io::Error),
    /// A solver's own result did not pass its proof.
    #[error("a fault in the solver, so there is no answer: {0}")]
    Fault(String),
    /// The user pressed Ctrl-C while another program ran.
    #[error("interrupted")]
    Interrupted,
    /// The system will not give the memory that the input needs.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

impl Error {
    /// A [`Error::Fault`] with this cause.
    pub fn fault(cause: impl ToString) -> Self {
        Self::Fault(cause.to_string())
    }

    /// An [`Error::Memory`] for this many bytes.
    pub fn memory(bytes: u64) -> Self {
        OutOfMemory { bytes }.into()
    }

    /// Turns the system's error into an [`Error::File`] with this name.
    pub fn file(name: impl std::fmt::Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { name: name.to_string(), cause }
    }

    /// The exit code for this error: 3 for a fault, 130 for Ctrl-C and otherwise 2.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Fault(_) => 3,
            Self::Interrupted => 130,
            _ => 2,
        }
    }
}

/// Why a program's output is not right.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// It reads as an answer, but not as a right one.
    #[error("wrong answer: {0}")]
    Wrong(String),
    /// It does not read as an answer.
    #[error("wrong output format: {0}")]
    Format(#[from] Error),
}

impl Rejection {
    /// The reason alone, without the verdict before it.
    pub fn reason(&self) -> String {
        match self {
            Self::Wrong(reason) => reason.clone(),
            Self::Format(cause) => cause.to_string(),
        }
    }
}
