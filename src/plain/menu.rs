//! The menu in line mode.

use super::console::{Console, Stop, pick};
use crate::game::Game;
use crate::suite::Entry;
use crate::words;

impl Console<'_> {
    /// Offers the menu until something stops it.
    pub(super) fn menu(&mut self) -> Result<(), Stop> {
        loop {
            match self.entry()? {
                Entry::Continue => {
                    if let Some(table) = self.suite.latest().cloned() {
                        self.rules(table.game().setup())?;
                        self.play(table)?;
                    }
                }
                Entry::Play(game) => {
                    let setup = self.introduce(self.suite.profile().choices(game), true)?;
                    self.suite.remember(setup);
                    self.new_game(setup)?;
                }
                Entry::Puzzles => self.puzzles()?,
                Entry::Learn => self.learn()?,
                Entry::History => self.history()?,
                Entry::Statistics => self.statistics()?,
                Entry::Settings => self.settings()?,
                Entry::Help => self.help()?,
                Entry::Quit => return Err(Stop::Quit),
            }
        }
    }

    fn entry(&mut self) -> Result<Entry, Stop> {
        let offered = self.suite.entries();
        self.block("Menu")?;
        let mut options = Vec::new();
        for (number, entry) in
            Entry::ALL.into_iter().enumerate().filter(|(_, e)| offered.contains(e))
        {
            let about = match entry {
                Entry::Continue => format!(": {}", self.suite.describe(entry)),
                Entry::Learn if self.suite.is_newcomer() => ": new here? Start with this.".into(),
                Entry::Settings => ": opponent, level, rule and looks".into(),
                _ => String::new(),
            };
            self.say(format_args!("{number:>3}  {}{about}", entry.name()))?;
            options.push((number, entry.name()));
        }
        let waiting = offered.contains(&Entry::Continue);
        self.ask("Which? (number or name)", |answer| match answer {
            "" if waiting => Ok(Entry::Continue),
            "0" | "continue" if !waiting => Err("No game is unfinished.".into()),
            "?" => Ok(Entry::Help),
            _ => pick(answer, &options).map(|number| Entry::ALL[number]),
        })
    }

    fn help(&mut self) -> Result<(), Stop> {
        for game in Game::ALL {
            self.paragraph(&format!("{}. {}", words::game(game), words::rules(game)))?;
        }
        self.paragraph(words::MISERE)?;
        self.commands()
    }
}
