//! Saying things, and asking until the answer is valid.

use std::fmt::Display;
use std::io::{self, Write};

use super::inbox::{Arrival, Inbox};
use super::news::Told;
use crate::game::Board;
use crate::messages::Note;
use crate::net::Failure;
use crate::session::{Destination, Focus, Session};
use crate::text;

/// Paragraphs are wrapped to this width. Messages are not, so that their phrases stay whole.
pub(crate) const WIDTH: usize = 78;

/// Why a conversation ended early.
#[derive(Debug)]
pub(super) enum Stop {
    Go(Destination),
    /// Something came from a friend, so the question may no longer be the right one.
    News,
    /// The player quit, or the input ended.
    Quit,
    Failed(io::Error),
    /// The command asked for friends who cannot be reached.
    Unreachable(Failure),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

/// What an answer means, or why it is refused. With `None` it was not understood at all.
pub(super) type Reading<T> = Option<Result<T, String>>;

/// The session, and the two streams that it is played through.
pub(super) struct Console<'a> {
    pub(super) session: &'a mut Session,
    pub(super) focus: Option<Focus>,
    /// What the player has been told of it, and what is still to be said.
    pub(super) scene: Told,
    pub(super) notes: Vec<Note>,
    /// The board whose rules were given last.
    pub(super) introduced: Option<Board>,
    inbox: Inbox,
    output: &'a mut dyn Write,
    echoes: bool,
}

impl<'a> Console<'a> {
    pub(super) fn new(
        session: &'a mut Session,
        inbox: Inbox,
        output: &'a mut dyn Write,
        echoes: bool,
    ) -> Self {
        let (scene, notes) = (Told::default(), Vec::new());
        Self { session, focus: None, scene, notes, introduced: None, inbox, output, echoes }
    }

    pub(super) fn say(&mut self, text: impl Display) -> Result<(), Stop> {
        Ok(writeln!(self.output, "{text}")?)
    }

    /// Says `text` after a blank line.
    pub(super) fn block(&mut self, text: impl Display) -> Result<(), Stop> {
        self.say(format_args!("\n{text}"))
    }

    pub(super) fn paragraph(&mut self, text: &str) -> Result<(), Stop> {
        self.block(textwrap::fill(text, WIDTH))
    }

    pub(super) fn tell(&mut self, notes: &[Note]) -> Result<(), Stop> {
        notes.iter().try_for_each(|note| self.say(&note.text))
    }

    /// Asks until `read` accepts an answer, which it gets trimmed and in lower case. `wanted` says
    /// what may be typed. `quit`, `menu` and `?` work at every question.
    pub(super) fn ask<T>(
        &mut self,
        question: &str,
        wanted: &str,
        read: impl Fn(&str) -> Reading<T>,
    ) -> Result<T, Stop> {
        loop {
            let answer = self.hear(question)?;
            let reason = match (answer.as_str(), read(&answer)) {
                ("q" | "quit" | "exit", _) => return Err(Stop::Quit),
                ("menu", _) | ("m", None) => return Err(Stop::Go(Destination::Menu)),
                ("m", _) => {
                    "\"m\" could be the menu or one of the choices. Type more of the word.".into()
                }
                (_, Some(Ok(meaning))) => return Ok(meaning),
                ("?" | "help", _) => {
                    self.introduced.map_or(Ok(()), |board| self.rules(board))?;
                    format!("\nType {wanted}. At any question, menu goes to the menu and q quits.")
                }
                (_, Some(Err(reason))) => reason,
                ("", None) => format!("Nothing was typed. Type {wanted}."),
                (_, None) => format!("{} is not understood. Type {wanted}.", text::quote(&answer)),
            };
            self.say(reason)?;
        }
    }

    /// Puts `question` until a line of text comes.
    fn hear(&mut self, question: &str) -> Result<String, Stop> {
        loop {
            if let Some(trouble) = self.session.storage.trouble() {
                self.say(format_args!("({trouble})"))?;
            }
            let bell = if self.session.friends.take_bell(&self.session.storage) && self.echoes {
                "\x07"
            } else {
                ""
            };
            write!(self.output, "{bell}{question} ")?;
            self.output.flush()?;
            let arrival = self.await_line();
            if !self.echoes || arrival.is_err() {
                writeln!(self.output)?;
            }
            match arrival? {
                Ok(line) => {
                    let line: String = line.chars().map(text::narrow).collect();
                    return Ok(line
                        .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                        .to_lowercase());
                }
                Err(reason) => self.say(reason)?,
            }
        }
    }

    fn await_line(&mut self) -> Result<Result<String, &'static str>, Stop> {
        loop {
            match self.inbox.wait(self.session.due()) {
                Arrival::Line(line) => return Ok(Ok(line)),
                Arrival::BadLine(reason) => return Ok(Err(reason)),
                Arrival::End(end) => return Err(end.map_or_else(Stop::Failed, |()| Stop::Quit)),
                Arrival::Wake => self.look_for_news()?,
            }
        }
    }
}
