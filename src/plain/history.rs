//! The history in line mode.

use jiff::tz::TimeZone;

use super::console::{Console, Stop};
use crate::messages::{self, Listing};
use crate::store::Saved;

/// Games listed at a time.
const PAGE: usize = 15;

enum HistoryChoice {
    Open(usize),
    Delete(usize),
    More,
    Back,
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

    /// Says what could not be read, if anything.
    pub(super) fn report_problems(&mut self) -> Result<(), Stop> {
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
