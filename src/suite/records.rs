//! Past games and their statistics, in words.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Suite;
use crate::store::{Group, History, Job, Profile, Saved, Stats, Tally};
use crate::words;

/// One game, as the columns of a list.
pub(crate) struct Listing {
    pub(crate) date: String,
    pub(crate) board: String,
    pub(crate) opponent: String,
    pub(crate) result: String,
}

impl Listing {
    pub(crate) fn of(saved: &Saved, zone: &TimeZone) -> Self {
        let time =
            i64::try_from(saved.id.millis).ok().and_then(|ms| Timestamp::from_millisecond(ms).ok());
        let date = time.map(|time| {
            let local = zone.to_datetime(time);
            format!("{} {:02}:{:02}", local.date(), local.hour(), local.minute())
        });
        let result = words::past_result(&saved.setup, saved.outcome());
        Self {
            date: date.unwrap_or_else(|| "no date".into()),
            board: words::board(&saved.setup.board),
            opponent: words::opponent(&saved.setup),
            result: if saved.aided { result + "*" } else { result },
        }
    }
}

/// "Tic-Tac-Toe" and "hard", or "two players".
pub(crate) fn group_name(group: &Group) -> (&'static str, &'static str) {
    (words::game(group.game), group.level.map_or("two players", words::level))
}

/// The widths of wins, ties and losses in a bar of `width`. No result that happened gets none.
pub(crate) fn bar(tally: &Tally, width: usize) -> [usize; 3] {
    let counts = [tally.wins, tally.ties, tally.losses];
    let spare = width.saturating_sub(counts.iter().filter(|&&count| count > 0).count()) as u64;
    let mut widths =
        counts.map(|n| usize::from(n > 0) + (n * spare / tally.games().max(1)) as usize);
    let rounding = width.saturating_sub(widths.iter().sum());
    if let Some(widest) = widths.iter_mut().max() {
        *widest += rounding;
    }
    widths
}

/// The figures that are not bars, as labels and values.
pub(crate) fn summary(stats: &Stats, profile: &Profile) -> Vec<(&'static str, String)> {
    let accuracy = match (100 * stats.kept).checked_div(stats.judged) {
        Some(percent) => format!("{percent}% ({} of {})", stats.kept, stats.judged),
        None => "no moves yet".into(),
    };
    let (streak, best) = profile.streaks();
    vec![
        ("Games finished", format!("{} ({} aided)", stats.games(), stats.aided())),
        ("Winning streak", format!("{} (best {})", stats.wins.current, stats.wins.best)),
        ("Unbeaten streak", format!("{} (best {})", stats.unbeaten.current, stats.unbeaten.best)),
        ("Moves with no slip", accuracy),
        ("Puzzle streak", format!("{streak} (best {best})")),
    ]
}

impl Suite {
    /// Asks for the history afresh. It is `None` until the store has read it.
    pub(crate) fn read_history(&mut self) {
        self.history = None;
        self.send(Job::ReadHistory);
    }

    pub(crate) fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    /// The time zone that dates are shown in.
    pub(crate) fn zone(&self) -> TimeZone {
        (self.zone)()
    }

    /// Deletes the game at `index` in the history.
    pub(crate) fn delete(&mut self, index: usize) {
        let Some(games) = self.history.as_mut().map(|history| &mut history.games) else { return };
        if index >= games.len() {
            return;
        }
        let saved = games.remove(index);
        let was_latest = self.latest.take_if(|table| table.trail.contains(&saved.id)).is_some();
        self.send(match saved.outcome() {
            Some(_) => Job::Erase(saved),
            None => Job::Discard(saved.trail()),
        });
        if was_latest {
            self.send(Job::FindLatest);
        }
    }
}
