//! A pairing with its proof.

pub struct Pairing {
    /// The sink that each source moves to. The others are flipped.
    pub mates: Vec<Option<u32>>,
    /// Of the sources and of the sinks, in the units of the prices.
    pub potentials: [Vec<i64>; 2],
}
