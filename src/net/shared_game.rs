//! The game that we play or watch, as the screens see it.

use std::time::{Duration, Instant};

use super::agreement::Progress;
use super::api::News;
use crate::game::{Outcome, Seat};
use crate::play::GameRecord;

/// A game between two logins.
#[derive(Clone, Debug)]
pub(crate) struct SharedGame {
    /// It has our own move as soon as we make it.
    pub(crate) record: GameRecord,
    /// Whether the friend is away, or for a watcher either player.
    pub(crate) is_away: bool,
    pub(crate) watchers: usize,
    /// Whose clock runs, and from when. The record has the time that was used before that.
    pub(super) running: Option<(Seat, Instant)>,
}

impl SharedGame {
    pub(super) fn new(record: GameRecord) -> Self {
        Self { record, is_away: false, watchers: 0, running: None }
    }

    /// The time that `seat` has left, if the game has clocks.
    pub(crate) fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let since = self.running.filter(|running| running.0 == seat).map_or(now, |it| it.1);
        Some(self.record.time_left(seat)?.saturating_sub(now.saturating_duration_since(since)))
    }

    /// Whose clock runs, and when it will reach zero.
    pub(crate) fn deadline(&self) -> Option<(Seat, Instant)> {
        let (seat, since) = self.running?;
        Some((seat, since + self.record.time_left(seat)?))
    }

    /// The record, with the running clock's time counted up to `now`.
    pub(super) fn record_at(&self, now: Instant) -> GameRecord {
        let mut record = self.record.clone();
        if let Some(((seat, since), left)) =
            self.running.and_then(|running| Some((running, self.record.time_left(running.0)?)))
            && let Some(clock) = &mut record.clock
        {
            clock.charge(seat, now.saturating_duration_since(since).min(left));
        }
        record
    }

    /// Stops the running clock, and counts its time.
    pub(super) fn stop_clock(&mut self, now: Instant) {
        (self.record, self.running) = (self.record_at(now), None);
    }

    /// Runs the clock of `seat` from `since`, unless the game is over.
    pub(super) fn start_clock(&mut self, seat: Seat, since: Instant) {
        self.running = self.record.ending().is_none().then_some((seat, since));
    }

    /// Takes on `record`, and describes the change if the moves or the ending differ.
    pub(super) fn follow(&mut self, record: GameRecord) -> Option<News> {
        let old = std::mem::replace(&mut self.record, record);
        let (before, after) = (old.timeline.played(), self.record.timeline.played());
        let (added, removed) = (after.strip_prefix(before), before.strip_prefix(after));
        Some(match (self.record.conceded.map(|ending| ending.outcome()), added, removed) {
            _ if Progress::of(&old) == Progress::of(&self.record) => return None,
            _ if old.ending().is_some() => News::Corrected,
            (Some(Outcome::Won(winner)), ..) => News::Conceded(winner.other()),
            (_, Some(&[cell]), _) => News::Moved(old.position().turn(), cell),
            (_, _, Some(cells @ [_, ..])) => News::TookBack(cells.to_vec()),
            _ => News::Synced,
        })
    }
}
