//! The clocks of a shared game, as they are shown: in whole seconds, rounded up.

use std::fmt;
use std::time::{Duration, Instant};

use crate::messages;
use crate::net::SharedGame;
use crate::play::GameRecord;

/// With less than this left, a clock calls for attention.
const LOW: Duration = Duration::from_secs(10);

/// One side's clock, ready to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClockFace {
    pub(crate) name: String,
    /// As "2:41".
    pub(crate) time: String,
    pub(crate) is_running: bool,
    pub(crate) is_low: bool,
}

impl fmt::Display for ClockFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.time)
    }
}

/// Both clocks, ours first, or none.
pub(super) fn faces(shared: &SharedGame, game: &GameRecord, now: Instant) -> Vec<ClockFace> {
    let (setup, running) = (&game.setup, shared.deadline(game).map(|(seat, _)| seat));
    let face = |seat| {
        let left = shared.time_left(game, seat, now)?;

        Some(ClockFace {
            name: messages::object(setup, seat),
            time: messages::time_left(left),
            is_running: running == Some(seat),
            is_low: left <= LOW,
        })
    };
    setup.listed().into_iter().filter_map(face).collect()
}

/// When the running clock will next show another second.
pub(super) fn next_change(shared: &SharedGame, game: &GameRecord, now: Instant) -> Option<Instant> {
    let (seat, zero) = shared.deadline(game)?;
    let left = shared.time_left(game, seat, now)?.checked_sub(Duration::from_nanos(1))?;
    zero.checked_sub(Duration::from_secs(left.as_secs()))
}
