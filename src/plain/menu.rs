//! The menu in line mode.

use super::choosing::pick;
use super::console::{Console, Stop};
use super::game::COMMANDS;
use crate::game::Game;
use crate::messages;
use crate::play::Choices;
use crate::session::{Entry, TrainingList};

impl Console<'_> {
    /// Offers the menu, and opens one entry.
    pub(super) fn menu(&mut self) -> Result<(), Stop> {
        self.session.leave_lobby();
        self.turn_to(None);
        self.handle_events()?;
        self.introduced = None;
        let destination = match self.entry()? {
            Entry::Continue => self.session.resumable().map(|id| self.session.resume(id)),
            Entry::Play(game) => {
                let mut form = self.session.form(Choices::new(game));
                if game.info().size_option.is_some_and(|size| size.is_asked) {
                    form.choices.board = self.ask_size(form.choices.board)?;
                }
                self.session.remember(&form);
                Some(self.session.submit(&form, Vec::new()))
            }
            Entry::Friends => Some(self.session.enter_lobby()),
            Entry::TrainingList(shelf) => return self.shelf(shelf),
            Entry::History => return self.history(),
            Entry::Statistics => return self.statistics(),
            Entry::Settings => return self.settings(),
            Entry::Help => return self.help(),
            Entry::Quit => return Err(Stop::Quit),
        };
        self.go(destination)
    }

    fn entry(&mut self) -> Result<Entry, Stop> {
        let mut entries = self.session.entries();
        entries.sort_by_key(|entry| entry.0);
        self.block("Menu")?;
        for &(number, entry) in &entries {
            let about = match (entry, self.session.flag(entry)) {
                (Entry::Continue, _) => format!(": {}", self.session.describe(entry)),
                (Entry::Settings, _) => ": opponent, level, size, rule and looks".into(),
                (Entry::TrainingList(TrainingList::Lessons), Some(flag)) => {
                    format!(": {flag} Start with this.")
                }
                (_, flag) => flag.map(|flag| format!(": {flag}")).unwrap_or_default(),
            };
            self.say(format_args!("{number:>3}  {}{about}", entry.name()))?;
        }
        let options: Vec<_> =
            entries.iter().map(|&(number, entry)| (number, entry.name())).collect();
        let numbered = |number| entries.iter().find(|entry| entry.0 == number).map(|entry| entry.1);
        self.ask("Which? (number or name)", "one of the choices", |answer| match answer {
            "" => numbered(0).map(Ok),
            "0" | "continue" => Some(numbered(0).ok_or("No game is unfinished.".into())),
            "?" => Some(Ok(Entry::Help)),
            // No new entry may make a short answer that used to work ambiguous.
            "l" => Some(Ok(Entry::TrainingList(TrainingList::Lessons))),
            _ => pick(answer, &options)?.map(numbered).transpose(),
        })
    }

    fn help(&mut self) -> Result<(), Stop> {
        for info in Game::ALL.map(Game::info) {
            self.paragraph(&format!("{}. {}", info.name, info.rules))?;
        }
        self.paragraph(messages::MISERE)?;
        self.block(COMMANDS)
    }
}
