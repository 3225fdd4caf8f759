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

/// What to do with the player's own result before the table is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sharing {
    /// Leaves it as it is.
    Keep,
    /// Replaces it, if this one has more puzzles played.
    Publish(DailyScore),
    Withdraw,
}

/// Asks for the table of one day, which counts from 1970 in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TodayRequest {
    pub(crate) day: i64,
    pub(crate) sharing: Sharing,
}
