//! The menu in line mode.

use super::choosing::pick;
use super::console::{Console, Stop};
use super::game::COMMANDS;
use crate::game::Game;
use crate::messages;
use crate::play::Choices;
use crate::session::{Entry, Form, TrainingList, menu_heading};

impl Console<'_> {
    /// Offers the menu, and opens one entry.
    pub(super) fn menu(&mut self) -> Result<(), Stop> {
        self.session.friends.leave_lobby(&mut self.session.games);
        self.turn_to(None);
        self.handle_events()?;
        self.introduced = None;
        let destination = self.entry()?.open(self.session);
        self.go(Some(destination))
    }

    /// Starts `game` with the choices that were last made for it.
    pub(super) fn start(&mut self, game: Game) -> Result<(), Stop> {
        let mut form = Form::new(Choices::new(game), &self.session.storage);
        if game.info().size_option.is_some_and(|size| size.is_asked) {
            form.choices.board = self.ask_size(form.choices.board)?;
        }
        Err(Stop::Go(form.submit(self.session, Vec::new())))
    }

    fn entry(&mut self) -> Result<Entry, Stop> {
        let mut entries = Entry::all(self.session);
        // Continue is 0, so that the other numbers are the same with it and without.
        let first = usize::from(entries[0] != Entry::Continue);
        let heading = menu_heading(self.session).join(", ");
        self.block(if heading.is_empty() { "Menu".into() } else { format!("Menu ({heading})") })?;
        for (number, entry) in (first..).zip(&entries) {
            let about = match entry {
                Entry::Continue => {
                    // The status is the game's name, unless it says whose turn it is.
                    let about = entry.describe(self.session);
                    let turn = entry.status(self.session).filter(|status| !about.contains(status));
                    Some(turn.map_or(about.clone(), |turn| format!("{about} Now: {turn}.")))
                }
                Entry::Settings => Some("opponent, level, size, rule and looks".into()),
                _ => entry.status(self.session),
            };
            let about = about.map(|about| format!(": {about}")).unwrap_or_default();
            self.say(format_args!("{number:>3}  {}{about}", entry.name()))?;
        }
        // The rungs are part of Learn, but their list keeps its name.
        entries.push(Entry::Training(TrainingList::Ladder));
        let options: Vec<_> = (first..).zip(entries.iter().map(|entry| entry.name())).collect();
        self.ask("Which? (number or name)", "one of the choices", |answer| match answer {
            _ if first == 0 && "continue".starts_with(answer) => Some(Ok(Entry::Continue)),
            "0" | "continue" if first == 1 => Some(Err("No game is unfinished.".into())),
            "?" => Some(Ok(Entry::Help)),
            _ => Some(pick(answer, &options)?.map(|number| entries[number - first])),
        })
    }

    /// The rules of every game, and the commands.
    pub(super) fn help(&mut self) -> Result<(), Stop> {
        for info in Game::ALL.map(Game::info) {
            self.paragraph(&format!("{}. {}", info.name, info.rules))?;
        }
        self.paragraph(messages::MISERE)?;
        self.block(COMMANDS)
    }
}
