//! Today's table: how each player on a host did in the daily puzzles.

use serde::{Deserialize, Serialize};

/// How far a player has come with one day's puzzles. It gives away no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DailyScore {
    /// At the first try, with no help.
    pub(crate) solved: u8,
    pub(crate) helped: u8,
    pub(crate) played: u8,
}

/// One player's place in the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TodayRow {
    pub(crate) name: String,
    pub(crate) score: DailyScore,
    pub(crate) is_you: bool,
}
