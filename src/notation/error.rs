//! Why text is refused.

use crate::game::Illegal;
use crate::game::arrange::Impossible;
use crate::text::{printable, quote};

/// What was read, or why it could not be.
pub(super) type Result<T> = std::result::Result<T, Unreadable>;

/// Why some text is not a board or a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    /// A cause that has no particulars.
    #[error("{0}")]
    Because(&'static str),
    #[error("there is no board or game here")]
    Nothing,
    #[error("this could mean \"{0}\" or \"{1}\"; {2}")]
    Ambiguous(String, String, &'static str),
    #[error("cell {0} is '{found}', but a cell is a mark, or . - _ if empty", found = .1.escape_default())]
    Character(usize, char),
    #[error(transparent)]
    Size(#[from] Impossible),
    #[error("this has {found} cells, but {option} asks for {wanted}")]
    OtherSize { found: usize, wanted: usize, option: &'static str },
    #[error("a grid {width} cells wide has {height} rows, and this has {found}")]
    Rows { width: usize, height: usize, found: usize },
    #[error("line {0} is not a row of {1} cells, as the others are")]
    BadRow(usize, usize),
    #[error("{} is not the number of a move", quote(.0))]
    NotAMove(String),
    #[error("move {0}: {1}{2}")]
    Move(usize, Illegal, &'static str),
    #[error("{0} is off the board, so the input may all count from {1}; give --count-from 0 or 1")]
    CountFrom(usize, usize),
}

/// Names two readings of the same text, each cut short if it is long.
pub(super) fn ambiguous(one: &str, other: &str, advice: &'static str) -> Unreadable {
    Unreadable::Ambiguous(printable(one, 54), printable(other, 54), advice)
}

/// An error with `cause`, unless the text `is_sound`.
pub(super) fn ensure(is_sound: bool, cause: &'static str) -> Result<()> {
    is_sound.then_some(()).ok_or(Unreadable::Because(cause))
}
