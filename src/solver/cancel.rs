//! Giving up a search whose answer is no longer wanted.

/// The search was stopped, and has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cancelled;
