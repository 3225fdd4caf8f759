//! Past games and their statistics, in words.

use jiff::tz::TimeZone;

use super::Note;
use crate::play::{Controller, GameRecord, Review, path};
use crate::store::{Profile, Saved, Stats, Tally};

/// One game, as the columns of a list.
pub(crate) struct Listing {
    pub(crate) date: String,
    pub(crate) board: String,
    pub(crate) opponent: String,
    pub(crate) result: String,
}

impl Listing {
    /// The columns of `saved`, with its date in `zone`.
    pub(crate) fn of(saved: &Saved, zone: &TimeZone) -> Self {
        let date = saved.id.time().map(|time| {
            let local = zone.to_datetime(time);
            format!("{} {:02}:{:02}", local.date(), local.hour(), local.minute())
        });
        let result = super::past_result(&saved.record.setup, saved.outcome());
        Self {
            date: date.unwrap_or_else(|| "no date".into()),
            board: super::board(saved.record.setup.board()),
            opponent: super::opponent(saved.record.setup.opponent()),
            result: if saved.record.aided { result + "*" } else { result },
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
            super::board(group.board),
            if group.aided { ", aided*" } else { "" }
        );
        let name = match &group.opponent {
            Controller::Engine(level) => level.id().into(),
            opponent => super::opponent(opponent),
        };
        match sections.last_mut().filter(|section| section.heading == heading) {
            Some(section) => section.rows.push((name, *tally)),
            None => sections.push(Section { heading, rows: vec![(name, *tally)] }),
        }
    }
    let two_players = stats.groups.keys().any(|group| group.opponent == Controller::Local);
    let footnotes = [(stats.aided() > 0, super::AIDED), (two_players, super::TWO_PLAYERS)];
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
    let (rating, (days, most_days)) = (profile.rating(), profile.daily_streaks(today));
    let learnt = profile.lessons_done() + profile.rungs_climbed();
    vec![
        ("Rating", format!("{} ({})", rating.points(), super::grade(rating.grade()))),
        ("Daily streak", format!("{days} (best {most_days})")),
        ("Games finished", format!("{} ({} aided)", stats.games(), stats.aided())),
        ("Moves with no slip", accuracy),
        ("Best timed run", profile.timed_best(None).to_string()),
        ("Learn", format!("{learnt} of {} done", path().count())),
    ]
}

/// The last move of `game` that gave away a win or a tie, as far as its `review` has come.
pub(crate) fn turning_point(game: &GameRecord, review: Option<&Review>) -> Note {
    if game.ending().is_none() {
        return Note::plain(format!(
            "Unfinished, after {}.",
            super::count(game.timeline.played().len(), "move")
        ));
    }
    let Some(review) = review.filter(|review| review.wanted().is_none()) else {
        return Note::plain("Looking for the turning point...");
    };
    let Some(slip) = review.judged(review.step()).filter(|judged| judged.better.is_some()) else {
        return Note::plain("No turning point: neither side gave anything away.");
    };
    let (side, cell) = (super::side(&game.setup, slip.seat), slip.played.cell);
    let (name, lost) = (game.setup.board().name_of(cell), super::verdict(slip.before));
    let text = format!(
        "Turning point, move {}: {side} played {name} and gave away the {lost}.",
        review.step()
    );
    Note::plain(text).about(vec![cell])
}
