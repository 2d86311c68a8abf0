//! A domino, and the limits on a set of them.

pub const MOST_DOMINOES: u64 = 25_000_000;
pub const MOST_FACE: u32 = 1_000_000_000;
pub const CONTEST_FACE: u32 = 6;
/// The most memory for each domino, in bytes: to chain it, to find the fewest chains, and to list
/// its faces in a proof.
pub const CHAIN_BYTES: u64 = 44;
pub const FEWEST_BYTES: u64 = 130;
pub const PROOF_BYTES: u64 = 100;

/// The left and right faces, as given.
pub type Domino = [u32; 2];
