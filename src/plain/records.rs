//! History and statistics in line mode.

use jiff::tz::TimeZone;

use super::console::{Console, Stop};
use crate::messages::{self, Listing, bar, sections, summary};
use crate::store::{Profile, Saved, Stats, Tally};

/// Games listed at a time.
const PAGE: usize = 15;
/// The width of a bar of results.
const BAR: usize = 22;
/// The days of the rating that are listed.
const DAYS: usize = 7;

enum HistoryChoice {
    Open(usize),
    Delete(usize),
    More,
    Back,
}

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

/// A heading, and `count` of `games` from the one at `first`.
pub(crate) fn listing(games: &[Saved], first: usize, count: usize, zone: &TimeZone) -> String {
    let mut lines = vec![format!("History: {}", messages::count(games.len(), "game"))];
    let shown = || (1..).zip(games).skip(first).take(count);
    for (number, saved) in shown() {
        let Listing { date, board, opponent, result } = Listing::of(saved, zone);
        lines.push(format!("{number:>3}  {date}  {board} ({opponent}): {result}"));
    }
    lines.extend(shown().any(|(_, saved)| saved.record.aided).then(|| messages::AIDED.into()));
    lines.extend(games.is_empty().then(|| messages::NO_GAMES.into()));
    lines.join("\n")
}

impl Console<'_> {
    /// Says the statistics.
    pub(super) fn statistics(&mut self) -> Result<(), Stop> {
        self.report_problems()?;
        let (profile, today) = (self.session.storage.profile(), self.session.storage.today());
        let text = self
            .session
            .storage
            .history()
            .map(|history| statistics(&history.stats, profile, today));
        self.block(text.unwrap_or_default())
    }

    /// Lists the games a page at a time, to be opened or deleted.
    pub(super) fn history(&mut self) -> Result<(), Stop> {
        self.report_problems()?;
        let mut first = 0;
        loop {
            let games = self.session.storage.history().map_or(&[][..], |history| &history.games);
            let count = games.len();
            first = first.min(count.saturating_sub(1) / PAGE * PAGE);
            self.block(listing(games, first, PAGE, &self.session.storage.zone()))?;
            match if count == 0 { HistoryChoice::Back } else { self.history_choice(count)? } {
                HistoryChoice::Back => return Ok(()),
                HistoryChoice::More => first = if first + PAGE < count { first + PAGE } else { 0 },
                HistoryChoice::Delete(index) => {
                    self.session.propose_deleting(index);
                    self.put_question()?;
                }
                HistoryChoice::Open(index) => {
                    let destination = self.session.open_saved(index);
                    self.go(destination)?;
                }
            }
        }
    }

    fn report_problems(&mut self) -> Result<(), Stop> {
        let problems = self.session.storage.history().and_then(|history| history.problems.line());
        problems.map_or(Ok(()), |line| self.say(line))
    }

    fn history_choice(&mut self, count: usize) -> Result<HistoryChoice, Stop> {
        let choices = "a number to open it, delete and a number, or more";
        self.ask(&format!("Type {choices}. (Enter goes back)"), choices, |answer| {
            let index = |number: &str| match number.trim().parse::<usize>().ok()? {
                number if (1..=count).contains(&number) => Some(Ok(number - 1)),
                number => Some(Err(format!("There is no game {number}."))),
            };
            match (answer, answer.strip_prefix("delete").or(answer.strip_prefix('d'))) {
                ("" | "back", _) => Some(Ok(HistoryChoice::Back)),
                ("m" | "more", _) => Some(Ok(HistoryChoice::More)),
                (_, Some(number)) => Some(index(number)?.map(HistoryChoice::Delete)),
                (number, None) => Some(index(number)?.map(HistoryChoice::Open)),
            }
        })
    }
}
