//! Past games and their statistics, in words.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::questions::Question;
use super::{Destination, Suite};
use crate::play::{Controller, Review, rungs};
use crate::store::{History, Job, Profile, SaveId, Saved, Stats, Tally};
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
            board: words::board(saved.setup.board()),
            opponent: words::rival(saved.setup.rival()),
            result: if saved.aided { result + "*" } else { result },
        }
    }
}

/// The results on one board, rule and kind of start.
pub(crate) struct Section {
    pub(crate) heading: String,
    /// Each opponent, and the results against it.
    pub(crate) rows: Vec<(String, Tally)>,
}

/// The results in `stats`, with the footnotes that they need.
pub(crate) fn sections(stats: &Stats) -> (Vec<Section>, Vec<&'static str>) {
    let mut sections: Vec<Section> = Vec::new();
    for (group, tally) in &stats.groups {
        let set = if group.set { ", from a position" } else { "" };
        let heading = format!(
            "{}{set}{}",
            words::board(group.board),
            if group.aided { ", aided*" } else { "" }
        );
        let name = match &group.rival {
            Controller::Engine(level) => level.id().into(),
            rival => words::rival(rival),
        };
        match sections.last_mut().filter(|section| section.heading == heading) {
            Some(section) => section.rows.push((name, *tally)),
            None => sections.push(Section { heading, rows: vec![(name, *tally)] }),
        }
    }
    let two_players = stats.groups.keys().any(|group| group.rival == Controller::Local);
    let footnotes = [(stats.aided() > 0, words::AIDED), (two_players, words::TWO_PLAYERS)];
    (sections, footnotes.into_iter().filter_map(|(needed, text)| needed.then_some(text)).collect())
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

/// The figures that are not bars, as labels and values. `today` counts days from 1970.
pub(crate) fn summary(stats: &Stats, profile: &Profile, today: i64) -> Vec<(&'static str, String)> {
    let accuracy = match (100 * stats.kept).checked_div(stats.judged) {
        Some(percent) => format!("{percent}% ({} of {})", stats.kept, stats.judged),
        None => "no moves yet".into(),
    };
    let ((streak, best), (days, most_days)) = (profile.streaks(), profile.daily_streaks(today));
    vec![
        ("Games finished", format!("{} ({} aided)", stats.games(), stats.aided())),
        ("Winning streak", format!("{} (best {})", stats.wins.current, stats.wins.best)),
        ("Unbeaten streak", format!("{} (best {})", stats.unbeaten.current, stats.unbeaten.best)),
        ("Moves with no slip", accuracy),
        ("Puzzle streak", format!("{streak} (best {best})")),
        ("Daily streak", format!("{days} (best {most_days})")),
        ("Ladder", format!("{} of {} rungs", profile.rungs_climbed(), rungs().len())),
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
        (self.outside.zone)()
    }

    /// Reviews the game at `index` in the history, or goes back to it if it is unfinished.
    pub(crate) fn open_record(&mut self, index: usize) -> Option<Destination> {
        let saved = self.history()?.games.get(index)?.clone();
        if saved.ending.is_some() {
            return Some(self.open_review(Review::new(saved.setup, &saved.timeline)));
        }
        let id = self.load(saved);
        Some(self.resume(id))
    }

    /// Asks whether to delete the game at `index` in the history.
    pub(crate) fn propose_deleting(&mut self, index: usize) {
        let saved = self.history().and_then(|history| history.games.get(index));
        self.question = saved.map(|saved| Question::Delete(saved.id));
    }

    pub(super) fn delete(&mut self, save: SaveId) {
        let Some(History { games, .. }) = &mut self.history else { return };
        let Some(saved) = games.extract_if(.., |saved| saved.id == save).next() else { return };
        let live = self.live_with(saved.id);
        self.send(match saved.ending {
            Some(_) => Job::Erase(Box::new(saved)),
            None => Job::Discard(saved.trail()),
        });
        if let Some(id) = live {
            self.games.remove(&id);
            self.pass_on_continue(id);
            self.leave_lobby();
        }
    }
}
