//! History and statistics in line mode.

use super::console::{Console, Stop, refusal};
use crate::store::{Profile, Stats};
use crate::suite::{Listing, Table, bar, group_name, summary};
use crate::words;

/// Games listed at a time.
const PAGE: usize = 15;
const BAR: usize = 22;

enum Choice {
    Open(usize),
    Delete(usize),
    More,
    Back,
}

/// The statistics as text.
pub(crate) fn statistics(stats: &Stats, profile: &Profile) -> String {
    let mut lines: Vec<String> = summary(stats, profile)
        .iter()
        .map(|(label, value)| format!("{label:<20}{value}"))
        .collect();
    let mut section = None;
    for (group, tally) in &stats.groups {
        if section.replace(group.aided) != Some(group.aided) {
            let heading = if group.aided { "Aided games" } else { "Unaided games" };
            lines.push(format!("\n{heading:<26} won (#)  tied (=)  lost (.)"));
        }
        let (game, level) = group_name(group);
        let [wins, ties, losses] = bar(tally, BAR);
        let bar = ["#".repeat(wins), "=".repeat(ties), ".".repeat(losses)].concat();
        let counts = format!("{:>8}{:>10}{:>10}", tally.wins, tally.ties, tally.losses);
        lines.push(format!("{game:<13}{level:<13}{counts} {bar}"));
    }
    if stats.groups.keys().any(|group| group.level.is_none()) {
        lines.push(format!("\n{}", words::TWO_PLAYERS));
    }
    lines.join("\n")
}

impl Console<'_> {
    pub(super) fn statistics(&mut self) -> Result<(), Stop> {
        self.read_history()?;
        let text =
            self.suite.history().map(|history| statistics(&history.stats, self.suite.profile()));
        self.block(text.unwrap_or_default())
    }

    pub(super) fn history(&mut self) -> Result<(), Stop> {
        self.read_history()?;
        let mut first = 0;
        loop {
            let count = self.list(first)?;
            if count == 0 {
                return self.say(words::NO_GAMES);
            }
            match self.history_choice(count)? {
                Choice::Back => return Ok(()),
                Choice::More => first += PAGE,
                Choice::Delete(index) => {
                    if self.confirm(&format!("Delete game {}?", index + 1))? {
                        self.suite.delete(index);
                        first = first.min(count.saturating_sub(2) / PAGE * PAGE);
                    }
                }
                Choice::Open(index) => {
                    let Some(saved) =
                        self.suite.history().and_then(|h| h.games.get(index)).cloned()
                    else {
                        continue;
                    };
                    if saved.outcome().is_none() {
                        let table = self.suite.resume(saved);
                        return self.play(table);
                    } else if let Some(retry) = self.review(Table::from(saved).game())? {
                        let table = self.suite.start(retry);
                        return self.play(table);
                    }
                }
            }
            if first >= count {
                first = 0;
            }
        }
    }

    fn read_history(&mut self) -> Result<(), Stop> {
        self.suite.read_history();
        let problems = self.suite.history().and_then(|history| history.problems.line());
        problems.map_or(Ok(()), |line| self.say(line))
    }

    /// Lists a page of games, and returns how many there are in all.
    fn list(&mut self, first: usize) -> Result<usize, Stop> {
        let games = self.suite.history().map_or(&[][..], |history| &history.games);
        let zone = self.suite.zone();
        let mut lines = vec![format!("History: {}", words::count(games.len(), "game"))];
        for (number, saved) in (1..).zip(games).skip(first).take(PAGE) {
            let Listing { date, board, opponent, result } = Listing::of(saved, &zone);
            lines.push(format!("{number:>3}  {date}  {board} ({opponent}): {result}"));
        }
        if games.iter().skip(first).take(PAGE).any(|saved| saved.aided) {
            lines.push(words::AIDED.into());
        }
        let count = games.len();
        self.block(lines.join("\n"))?;
        Ok(count)
    }

    fn history_choice(&mut self, count: usize) -> Result<Choice, Stop> {
        let choices = "a number to open it, delete and a number, or more";
        self.ask(&format!("Type {choices}. (Enter goes back)"), |answer| {
            let index = |number: &str| match number.trim().parse::<usize>() {
                Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
                Ok(number) => Err(format!("There is no game {number}.")),
                Err(_) => Err(refusal(answer, choices)),
            };
            match (answer, answer.strip_prefix("delete").or(answer.strip_prefix('d'))) {
                ("" | "back", _) => Ok(Choice::Back),
                ("more", _) => Ok(Choice::More),
                (_, Some(number)) => index(number).map(Choice::Delete),
                (number, None) => index(number).map(Choice::Open),
            }
        })
    }
}
