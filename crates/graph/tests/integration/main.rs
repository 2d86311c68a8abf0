//! The tests are one program, because each program takes seconds to compile and link.

mod assignment;
mod blossom;
mod control;
mod dimacs;
mod euler;
mod flow;
mod flow_causes;
mod flow_cycles;
mod foreign_proofs;
mod grid;
mod mass;
mod max_flow;
mod networks;
mod postman;
mod real_assignment;
mod sparse_assignment;
mod sparse_real_assignment;
mod spoil;
mod terrain;
