//! Line mode: the whole game as questions and answers, for screen readers, pipes and dumb terminals.

mod board;
mod choosing;
mod console;
mod game;
mod history;
mod inbox;
mod lobby;
mod menu;
mod news;
mod review;
mod settings;
mod statistics;
#[cfg(test)]
mod tests;
mod training;

pub(crate) use board::{draw, numbered, valued};

pub(crate) use history::listing;
pub(crate) use inbox::Inbox;
pub(crate) use statistics::statistics;

use std::io::{self, Write};

use crate::net::Failure;
use crate::session::{Destination, Session, Startup};
use console::{Console, Stop};

/// Paragraphs are wrapped to this width. Messages are not, so that their phrases stay whole.
pub(crate) const WIDTH: usize = 78;

/// Plays until the player quits or the input ends. Unless a terminal `echoes` what is typed, line
/// mode ends each question's line itself. The outer error is of a meeting place, and the inner of a stream.
pub(crate) fn run(
    session: &mut Session,
    startup: Startup,
    inbox: Inbox,
    output: &mut dyn Write,
    echoes: bool,
) -> Result<io::Result<()>, Failure> {
    let mut console = Console::new(session, inbox, output, echoes);
    let (mut step, mut has_seen_menu) = (console.open(startup), false);
    // Where a challenge has called the player away from.
    let mut interrupted = None;
    loop {
        let destination = match step {
            Err(Stop::Go(Destination::Back)) => interrupted.take().unwrap_or(Destination::Menu),
            Err(Stop::Go(destination)) => destination,
            Ok(()) | Err(Stop::News) if has_seen_menu => Destination::Menu,
            Err(Stop::Failed(error)) => return Ok(Err(error)),
            Err(Stop::Unreachable(failure)) => return Err(failure),
            _ => return Ok(output.flush()),
        };
        let place = std::mem::replace(&mut console.place, destination);
        interrupted = interrupted.or(Some(place)).filter(|_| console.session.can_go_back());
        has_seen_menu |= destination == Destination::Menu;
        step = console.visit(destination);
    }
}

impl Console<'_> {
    fn open(&mut self, mut startup: Startup) -> Result<(), Stop> {
        self.say("Welcome to trebles!")?;
        if let Some(problems) = self.session.storage.problems() {
            self.say(problems)?;
        }
        if let Startup::Game { setup, sized: false, .. } = &mut startup
            && setup.board().info().size_option.is_some_and(|size| size.is_asked)
        {
            self.handle_events()?;
            setup.start = self.ask_size(setup.board())?.empty();
        }
        Err(Stop::Go(self.session.begin(startup).map_err(Stop::Unreachable)?))
    }

    fn visit(&mut self, destination: Destination) -> Result<(), Stop> {
        match destination {
            Destination::Menu | Destination::Back => self.menu(),
            Destination::Game(id) => self.play(id),
            Destination::Review => self.review(),
            Destination::Exercise => self.train(),
            Destination::Lobby => self.lobby(),
            Destination::Choices(game) => self.start(game),
            Destination::Training(list) => self.training_list(list),
            Destination::History => self.history(),
            Destination::Statistics => self.statistics(),
            Destination::Settings => self.settings(),
            Destination::Help => self.help(),
            Destination::Quit => Err(Stop::Quit),
        }
    }

    /// Goes where the session says. A review comes back to where it was opened.
    fn go(&mut self, destination: Option<Destination>) -> Result<(), Stop> {
        match destination {
            None => Ok(()),
            Some(Destination::Review) => {
                let focus = self.focus;
                self.review().map(|()| self.focus = focus)
            }
            Some(destination) => Err(Stop::Go(destination)),
        }
    }
}
