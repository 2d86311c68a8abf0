//! What a problem says about a learner's own solution.

use crate::picture::Picture;

/// The verdict on an attempt, from [`Problem::review`](crate::Problem::review).
#[non_exhaustive]
pub struct Review {
    /// Whether the attempt is legal, and no other is better.
    pub is_best: bool,
    /// Lines that give its first illegal step, or its score and one improvement.
    pub report: String,
    /// The next attempt to review: the improved one, the legal part of an illegal one, or a best
    /// one as it is.
    pub better: String,
    /// The same in a picture, if one was requested.
    pub picture: Option<Picture>,
}

impl Review {
    /// A review with these fields.
    pub fn new(is_best: bool, report: String, better: String, picture: Option<Picture>) -> Self {
        Self { is_best, report, better, picture }
    }
}

/// A count and its noun, such as `1 half` or `2 halves`.
pub fn counted(count: u64, singular: &str, plural: &str) -> String {
    format!("{count} {}", if count == 1 { singular } else { plural })
}
