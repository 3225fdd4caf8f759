//! The statistics, in words. Both front ends show every figure of [`summary`].

use crate::play::Controller;
use crate::store::{Profile, Stats, Tally};

/// Explains the results of games between two people.
const TWO_PLAYERS: &str = "Two-player games are counted for Player 1.";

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
        let set = if group.from_position { ", from a position" } else { "" };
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
    let footnotes = [(stats.aided() > 0, super::AIDED), (two_players, TWO_PLAYERS)];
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
    let standing = match rating.is_provisional() {
        true => format!("provisional, grade {}", rating.grade().number()),
        false => super::grade(rating.grade()),
    };
    let timed = match profile.best_timed_run() {
        (Some(game), score) => format!("{score} ({})", game.info().name),
        (None, score) => score.to_string(),
    };
    vec![
        ("Rating", format!("{} ({standing})", rating.points())),
        ("Daily streak", format!("{days} (best {most_days})")),
        ("Games finished", format!("{} ({} aided)", stats.games(), stats.aided())),
        ("Moves with no slip", accuracy),
        ("Best timed run", timed),
        ("Learn", format!("{} done", super::count(learnt, "step"))),
    ]
}
