//! What every verifier returns.

/// A verifier's reason for rejecting a result. Its text names the condition that failed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct ProofError {
    reason: String,
}

impl ProofError {
    #[cold]
    pub(crate) fn new(reason: impl ToString) -> Self {
        Self { reason: reason.to_string() }
    }
}

/// Leaves the verifier with a [`ProofError`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::ProofError::new(format_args!($($reason)+)));
        }
    };
}
pub(crate) use require;
