//! The tests are one program, because each program takes seconds to compile and link.

mod command;
mod contest;
mod count;
mod input;
mod layouts;
mod outputs;
mod program;
mod proof;
mod review;
mod shell;
mod solve;
