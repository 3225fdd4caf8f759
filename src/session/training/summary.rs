//! What is shown at the end of the daily, a timed run or a round of mistakes.

use super::Offer;
use crate::game::Game;
use crate::play::Grade;
use crate::store::PuzzleResult;

/// The end of a series of puzzles, ready to be shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    /// How it went, in a few words.
    pub(crate) headline: String,
    pub(crate) scores: Vec<Score>,
    /// Short remarks, such as the streak.
    pub(crate) lines: Vec<String>,
    /// How the others on this host did today, as aligned lines. Only today's daily has any.
    pub(crate) table: Vec<String>,
    /// The results in one line, to be pasted to a friend.
    pub(crate) share: Option<String>,
    /// What can be chosen next. The first is the usual one.
    pub(crate) offers: Vec<Offer>,
}

/// How one puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    pub(crate) game: Game,
    pub(crate) grade: Grade,
    pub(crate) result: PuzzleResult,
}
