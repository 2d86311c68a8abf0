//! The tests are one program, because each program takes seconds to compile and link.

mod dimacs;
mod manuals;
mod programs;
mod released_seeds;
mod review;
mod samples;
mod stress;
mod validate;
mod wrong_programs;
