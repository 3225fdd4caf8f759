//! Line mode: the whole game as questions and answers, for screen readers, pipes and dumb terminals.
//!
//! [`run`] goes from one [`Destination`] to the next. `console` asks until an answer is valid,
//! `inbox` waits for it, and `news` works out what has changed meanwhile. `page` shows every list,
//! and `game`, `review` and `training` the screens with a board. The commands print their boards
//! and reports through this folder too.

mod board;
mod console;
mod game;
mod inbox;
mod news;
mod page;
mod reports;
mod review;
#[cfg(test)]
mod tests;
mod training;

pub(crate) use board::{draw, numbered, valued};
pub(crate) use inbox::Inbox;
pub(crate) use reports::{listing, statistics};

use std::io::{self, Write};

use crate::game::Game;
use crate::messages;
use crate::net::Failure;
use crate::session::{Destination, Focus, FrontEnd, OpenPage, Session, Startup};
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
            _ => {
                // A series of puzzles that is cut short has had no summary to give its score.
                let is_cut_short =
                    console.focus == Some(Focus::Exercise) && console.game().is_some();
                let score = console.session.text_to_share(None).filter(|_| is_cut_short);
                let said = score.map_or(Ok(()), |score| writeln!(output, "{score}"));
                return Ok(said.and_then(|()| output.flush()));
            }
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
        if let Some(problems) = self.session.status().problems {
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
        self.open_page = None;
        if destination == Destination::Menu {
            self.session.leave_lobby();
            self.introduced = None;
        }
        match destination {
            Destination::Game(id) => self.play(id),
            Destination::Review => self.review(),
            Destination::Exercise => self.train(),
            Destination::Choices(game) => self.start(game),
            Destination::Statistics => self.statistics(),
            Destination::Help => self.help(),
            Destination::Quit => Err(Stop::Quit),
            page => match OpenPage::at(page, FrontEnd::Lines, self.session) {
                Some(open) => self.browse(open),
                None => Err(Stop::Go(Destination::Menu)),
            },
        }
    }

    /// Starts `game` with the choices that were last made for it.
    fn start(&mut self, game: Game) -> Result<(), Stop> {
        let mut choices = self.session.last_choices(game);
        if game.info().size_option.is_some_and(|size| size.is_asked) {
            choices.board = self.ask_size(choices.board)?;
        }
        Err(Stop::Go(self.session.play_with(choices, None)))
    }

    fn statistics(&mut self) -> Result<(), Stop> {
        let Some(view) = self.session.statistics_view() else { return Ok(()) };
        let text = statistics(&view.history.stats, view.profile, view.today);
        view.history.problems.line().map_or(Ok(()), |line| self.say(line))?;
        self.block(text)
    }

    /// The rules of every game, and the commands.
    fn help(&mut self) -> Result<(), Stop> {
        for info in Game::ALL.map(Game::info) {
            self.paragraph(&format!("{}. {}", info.name, info.rules))?;
        }
        self.paragraph(messages::MISERE)?;
        self.block(game::COMMANDS)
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
