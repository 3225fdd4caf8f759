//! The statistics and the list of games, as the commands print them.

use jiff::tz::TimeZone;

use crate::messages::{self, Listing, bar, sections, summary};
use crate::store::{Profile, Saved, Stats, Tally};

/// The width of a bar of results.
const BAR: usize = 22;
/// The days of the rating that are listed.
const DAYS: usize = 7;

/// The statistics as text. `today` counts days from 1970.
pub(crate) fn statistics(stats: &Stats, profile: &Profile, today: i64) -> String {
    let figures = summary(stats, profile, today).into_iter();
    let mut lines: Vec<_> = figures.map(|(label, value)| format!("{label:<20}{value}")).collect();
    lines.extend(ratings_by_day(profile));
    let (sections, footnotes) = sections(stats);
    if !sections.is_empty() {
        lines.push(format!("\n{:<26} won (#)  tied (=)  lost (.)\nEach game, unaided", ""));
        lines.extend(stats.by_game().iter().map(|(game, tally)| results(game.info().name, tally)));
    }
    for section in sections {
        lines.push(section.heading);
        lines.extend(section.rows.iter().map(|(opponent, tally)| results(opponent, tally)));
    }
    lines.extend(footnotes.iter().map(|footnote| format!("\n{footnote}")));
    lines.join("\n")
}

/// A heading, and the rating at the end of each of the last days on which it moved.
fn ratings_by_day(profile: &Profile) -> Vec<String> {
    let days = profile.rating_history().chunk_by(|one, next| one.day == next.day);
    let ends = days.rev().take(DAYS).filter_map(<[_]>::last);
    let mut lines: Vec<_> =
        ends.map(|end| format!("  {}  {:>4}", messages::date(end.day), end.points)).collect();
    lines.extend((!lines.is_empty()).then(|| "\nRating by day".into()));
    lines.reverse();
    lines
}

/// The counts of `tally`, and a bar of them.
fn results(name: &str, tally: &Tally) -> String {
    let [wins, ties, losses] = bar(tally, if tally.games() == 0 { 0 } else { BAR });
    let bar = ["#".repeat(wins), "=".repeat(ties), ".".repeat(losses)].concat();
    let counts = format!("{:>8}{:>10}{:>10}", tally.wins, tally.ties, tally.losses);
    format!("  {name:<24}{counts} {bar}").trim_end().into()
}

/// A heading, and a line for each of `games`.
pub(crate) fn listing(games: &[Saved], zone: &TimeZone) -> String {
    let mut lines = vec![messages::history_heading(games.len())];
    lines.extend(
        (1..)
            .zip(games)
            .map(|(number, saved)| format!("{number:>3}  {}", Listing::of(saved, zone))),
    );
    lines.extend(games.iter().any(|saved| saved.record.aided).then(|| messages::AIDED.into()));
    lines.extend(games.is_empty().then(|| messages::NO_GAMES.into()));
    lines.join("\n")
}
