//! The tests are one program, because each program takes seconds to compile and link.

mod runner;
