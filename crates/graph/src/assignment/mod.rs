//! The assignment problem: pair rows with columns of a cost matrix at least total cost.
//!
//! The matrix may be rectangular either way. Every row is used, or every column if those are fewer.
//! A cost is an `i64`, or an `Option<i64>` whose `None` forbids the pair. [`real_assignment`] takes
//! decimals, can maximise, and can leave rows and columns unassigned. If only a few pairs are
//! allowed, list them for [`sparse_assignment`], or for [`sparse_real_assignment`] with decimals or
//! a gate.

mod dense;
mod integer;
mod range;
mod real;
mod rounding;
mod scan;
mod shortlist;
mod sparse;
mod sparse_real;
mod table;
mod types;
mod verify;
mod verify_real;

pub use integer::{assignment, assignment_from_matrix};
pub use real::real_assignment;
pub use sparse::sparse_assignment;
pub use sparse_real::sparse_real_assignment;
pub use types::{
    Assignment, AssignmentError, Objective, RealAssignment, SparseAssignment, SparseRealAssignment,
};
pub use verify::{verify_assignment, verify_no_assignment, verify_sparse_assignment};
pub use verify_real::{verify_real_assignment, verify_sparse_real_assignment};
