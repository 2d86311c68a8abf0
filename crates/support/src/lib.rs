//! What both the contest crate and the library of `emd` need: checks for memory, a parallel loop and
//! the decoding of text.

mod memory;
mod parallel;
mod text;
mod whitespace;

pub use memory::{OutOfMemory, affordable_threads, ensure_memory};
pub use parallel::{cores, in_parallel};
pub use text::{decoded, decoded_input, quoted};
