//! The game that we play or watch. Its [`GameOwner`] has the only copy, and lends it for each event.

use std::time::{Duration, Instant};

use super::agreement::Progress;
use super::api::News;
use super::link::FriendLink;
use crate::game::{Outcome, Seat};
use crate::play::{GameRecord, Match};

/// Names an open game. No handle is used twice, so one whose game is closed names nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameHandle(u64);

impl GameHandle {
    /// Moves on to a handle that this one has never been, and returns that.
    pub(crate) fn advance(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

/// Whoever keeps the open games. It may close one at any time, and the lobby then leaves that game.
pub(crate) trait GameOwner {
    /// Opens a game that has just begun. One that we only watch has no `link`.
    fn open(&mut self, record: GameRecord, link: Option<FriendLink>) -> GameHandle;

    /// The game as it stands, while it is open.
    fn record(&self, handle: GameHandle) -> Option<&GameRecord>;

    /// Lends the game and its link, to be changed.
    fn lend(&mut self, handle: GameHandle) -> Option<(&mut Match, Option<&mut FriendLink>)>;
}

/// What only the connection knows of a game: who is there, and whose clock runs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SharedGame {
    pub(crate) handle: GameHandle,
    /// Whether the friend is away, or for a watcher either player.
    pub(crate) is_away: bool,
    pub(crate) watchers: usize,
    /// Whose clock runs, and from when. The record has the time that was used before that.
    pub(super) running: Option<(Seat, Instant)>,
}

impl SharedGame {
    pub(super) fn new(handle: GameHandle) -> Self {
        Self { handle, is_away: false, watchers: 0, running: None }
    }

    /// The time that `seat` has left in `game`, if that has clocks.
    pub(crate) fn time_left(
        &self,
        game: &GameRecord,
        seat: Seat,
        now: Instant,
    ) -> Option<Duration> {
        let running = self.running.filter(|running| running.0 == seat && game.is_clock_on());
        let passed = running.map_or(Duration::ZERO, |it| now.saturating_duration_since(it.1));
        Some(game.time_left(seat)?.saturating_sub(passed))
    }

    /// Whose clock runs in `game`, and when it will reach zero.
    pub(crate) fn deadline(&self, game: &GameRecord) -> Option<(Seat, Instant)> {
        let (seat, since) = self.running.filter(|_| game.is_clock_on())?;
        Some((seat, since + game.time_left(seat)?))
    }

    /// Whether the clock of `seat` is the one that runs.
    pub(super) fn is_timing(&self, seat: Seat) -> bool {
        self.running.is_some_and(|running| running.0 == seat)
    }

    /// Counts the running clock's time up to `now`, and lets it run on.
    pub(super) fn count_time(&mut self, game: &mut Match, now: Instant) {
        if let Some((seat, since)) = &mut self.running {
            game.charge(*seat, now.saturating_duration_since(*since));
            *since = now.max(*since);
        }
    }

    /// Counts the running clock's time, and stops it.
    pub(super) fn stop_clock(&mut self, game: &mut Match, now: Instant) {
        self.count_time(game, now);
        self.running = None;
    }

    /// Runs the clock of `seat` from `since`, if the clocks of `game` are on.
    pub(super) fn start_clock(&mut self, game: &GameRecord, seat: Seat, since: Instant) {
        self.running = game.is_clock_on().then_some((seat, since));
    }

    /// Runs the clock of the side to move from `now`.
    pub(super) fn start_turn(&mut self, game: &GameRecord, now: Instant) {
        self.start_clock(game, game.position().turn(), now);
    }
}

/// Describes the change from `old` to `new`, if the moves or the ending differ.
pub(super) fn describe_change(old: &GameRecord, new: &GameRecord) -> Option<News> {
    let (before, after) = (old.timeline.played(), new.timeline.played());
    let (added, removed) = (after.strip_prefix(before), before.strip_prefix(after));
    Some(match (new.conceded.map(|ending| ending.outcome()), added, removed) {
        _ if Progress::of(old) == Progress::of(new) => return None,
        _ if old.ending().is_some() => News::Corrected,
        (Some(Outcome::Won(winner)), ..) => News::Conceded(winner.other()),
        (_, Some(&[cell]), _) => News::Moved(old.position().turn(), cell),
        (_, _, Some(cells @ [_, ..])) => News::TookBack(cells.to_vec()),
        _ => News::Synced,
    })
}
