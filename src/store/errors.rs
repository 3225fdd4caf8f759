//! What can be wrong with a stored file, and how that is told.

use std::fmt::Display;
use std::io;

use crate::game::Illegal;
use crate::text::printable;

/// Why a file or a line was passed over.
#[derive(Debug, thiserror::Error)]
pub(super) enum RecordError {
    /// With what this version does not know.
    #[error("a record from a newer trebles ({0})")]
    Newer(String),
    #[error("a damaged record ({0})")]
    Damaged(String),
    #[error("a record that is too large")]
    Oversized,
    #[error("a record with an illegal move ({0})")]
    Illegal(#[from] Illegal),
    #[error("an unreadable record ({})", cause(.0))]
    Io(#[from] io::Error),
}

/// The cause of `error` in a few words, with no error number.
pub(super) fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    // tempfile adds the path of its draft, which would crowd the cause out of one line.
    let text = text.split(" (os error").next().and_then(|text| text.split(" at path ").next());
    let mut chars = text.unwrap_or_default().chars();
    chars.next().map(|first| first.to_ascii_lowercase()).into_iter().chain(chars).collect()
}

/// What could not be read, as one line however much it was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Problems {
    count: usize,
    first: String,
}

impl Problems {
    pub(super) fn add(&mut self, place: impl Display, error: &RecordError) {
        if self.count == 0 {
            let (place, error) = (place.to_string(), error.to_string());
            self.first = format!("{}: {}", printable(&error, 100), printable(&place, 100));
        }
        self.count += 1;
    }

    pub(super) fn merge(&mut self, other: Self) {
        if self.count == 0 {
            self.first = other.first;
        }
        self.count += other.count;
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// What to tell the player, if anything was passed over.
    pub(crate) fn line(&self) -> Option<String> {
        match self.count {
            0 => None,
            1 => Some(format!("Passed over {}.", self.first)),
            count => Some(format!("Passed over {count} records, such as {}.", self.first)),
        }
    }
}
