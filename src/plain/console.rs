//! Saying things, asking until the answer is valid, and passing on what happens meanwhile.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::inbox::{Arrival, Inbox};
use super::news::{Asides, Situation};
use super::{WIDTH, board};
use crate::game::{Board, Game};
use crate::messages::{self, Note, either};
use crate::net::Failure;
use crate::play::{Match, Setup};
use crate::session::{Destination, Focus, OpenPage, Page, Prompt, Session};
use crate::{os, text};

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
    /// The page that the player is on, if any.
    pub(super) open_page: Option<OpenPage>,
    /// What the player has been told of it, and what is still to be said.
    told: Situation,
    asides: Asides,
    pub(super) notes: Vec<Note>,
    /// Where the player is, as the session named it.
    pub(super) place: Destination,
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
        Self {
            session,
            focus: None,
            open_page: None,
            told: Situation::default(),
            asides: Asides::default(),
            notes: Vec::new(),
            place: Destination::Menu,
            introduced: None,
            inbox,
            output,
            echoes,
        }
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
            let answer = self.read_answer(question)?;
            // Where y and n answer this question, they are no answer to a challenge.
            if self.answer_challenge(&answer, !matches!(read("y"), Some(Ok(_))))? {
                continue;
            }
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

    /// Asks for one of `options`, by its name or its number. An empty line takes `default`.
    pub(super) fn choose(
        &mut self,
        question: &str,
        options: &[(usize, &str)],
        default: Option<usize>,
    ) -> Result<usize, Stop> {
        let names: Vec<_> = options.iter().map(|option| option.1).collect();
        let wanted = if names.len() > 6 {
            "a number or a name from the list".into()
        } else {
            either(&names)
        };
        self.ask(question, &wanted, |answer| match answer {
            "" => default.map(Ok),
            _ => pick(answer, options),
        })
    }

    /// Puts the session's question, if it has one. Returns whether it had.
    pub(super) fn put_question(&mut self) -> Result<bool, Stop> {
        let Some(prompt) = self.session.prompt().filter(|prompt| !prompt.is_aside) else {
            return Ok(false);
        };
        let yes = self.confirm(&prompt);
        if matches!(yes, Err(Stop::Go(Destination::Menu))) {
            self.session.answer(None);
        }
        let Some(yes) = yes? else {
            self.session.ignore_challenger();
            return Ok(true);
        };
        let destination = self.session.answer(Some(yes));
        self.go(destination).map(|()| true)
    }

    /// Asks for a yes or a no. With `None`, the challenger is to be ignored.
    fn confirm(&mut self, prompt: &Prompt) -> Result<Option<bool>, Stop> {
        loop {
            if let Some(position) = &prompt.position {
                let picture = board::draw(position, Setup::against_perfect(*position).starter);
                self.block(format_args!("{}\n\n{picture}\n", messages::board(position.board())))?;
                board::aid(position, self.session.aid(None)).map_or(Ok(()), |aid| self.say(aid))?;
            }
            let wanted = if prompt.position.is_some() {
                "yes, no, or w for the counting aid"
            } else if prompt.is_challenge {
                "yes, no or ignore"
            } else {
                "yes or no"
            };
            let answer =
                self.ask(&format!("{} ({wanted})", prompt.text), wanted, |answer| match answer {
                    "y" | "yes" => Some(Ok(Ok(Some(true)))),
                    "n" | "no" => Some(Ok(Ok(Some(false)))),
                    "ignore" if prompt.is_challenge => Some(Ok(Ok(None))),
                    "w" | "aid" => prompt.position.map(|position| Ok(Err(position.board()))),
                    _ => None,
                })?;
            match answer {
                Ok(yes) => return Ok(yes),
                Err(board) => drop(self.session.switch_aid(board)),
            }
        }
    }

    /// Passes `answer` on if it is one to the challenge that has been told. Returns whether it was.
    fn answer_challenge(&mut self, answer: &str, takes_yes: bool) -> Result<bool, Stop> {
        match answer {
            _ if self.asides.challenge.is_none() => return Ok(false),
            "accept" => _ = self.session.answer(Some(true)),
            "decline" => _ = self.session.answer(Some(false)),
            "y" | "yes" | "n" | "no" if takes_yes => {
                _ = self.session.answer(Some(answer.starts_with('y')))
            }
            "ignore" => self.session.ignore_challenger(),
            _ => return Ok(false),
        }
        self.asides.challenge = None;
        Ok(true)
    }

    /// Puts `question` until a line of text comes.
    fn read_answer(&mut self, question: &str) -> Result<String, Stop> {
        loop {
            let asides = Asides::of(self.session, self.place == Destination::Menu);
            let lines = asides.since(&self.asides);
            self.asides = asides;
            lines.iter().try_for_each(|line| self.say(line))?;
            self.session.dismiss_notice();
            if let Some(save_error) = self.session.status().save_error {
                self.say(format_args!("({save_error})"))?;
            }
            let bell = if self.session.take_bell() && self.echoes { "\x07" } else { "" };
            write!(self.output, "{bell}{question} ")?;
            self.output.flush()?;
            let arrival = self.await_line();
            if !self.echoes || !matches!(arrival, Ok(Some(_))) {
                writeln!(self.output)?;
            }
            match arrival? {
                None => {}
                Some(Ok(line)) => {
                    let line: String = line.chars().map(text::narrow).collect();
                    return Ok(line
                        .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                        .to_lowercase());
                }
                Some(Err(reason)) => self.say(reason)?,
            }
        }
    }

    /// Waits for a line or the reason against it. With `None`, there is an aside to be said first.
    fn await_line(&mut self) -> Result<Option<Result<String, &'static str>>, Stop> {
        loop {
            if self.echoes && self.session.status().is_connected {
                self.inbox.catch_suspend();
            }
            match self.inbox.wait(self.session.due()) {
                Arrival::Line(line) => return Ok(Some(Ok(line))),
                Arrival::BadLine(reason) => return Ok(Some(Err(reason))),
                Arrival::End(end) => return Err(end.map_or_else(Stop::Failed, |()| Stop::Quit)),
                Arrival::Suspend if os::has_job_control() => {
                    self.session.suspend(|| {});
                    os::stop()?;
                }
                Arrival::Suspend | Arrival::Wake => {}
            }
            self.look_for_news()?;
            let asides = Asides::of(self.session, self.place == Destination::Menu);
            if !asides.since(&self.asides).is_empty() {
                return Ok(None);
            }
            self.asides = asides;
        }
    }
}

/// Keeping the player up to date.
impl Console<'_> {
    /// Turns to something else, of which nothing has been said yet.
    pub(super) fn turn_to(&mut self, focus: Option<Focus>) {
        (self.focus, self.told) = (focus, Situation::default());
        self.notes.clear();
    }

    /// Repeats `step` until it stops. Before each, and whenever news interrupts, says what is new.
    pub(super) fn converse(
        &mut self,
        mut step: impl FnMut(&mut Self) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        loop {
            self.catch_up()?;
            match self.put_question().and_then(|asked| if asked { Ok(true) } else { step(self) }) {
                Ok(true) | Err(Stop::News) => {}
                end => return end.map(drop),
            }
        }
    }

    /// Lets the session get on, and says each move as it comes.
    pub(super) fn catch_up(&mut self) -> Result<(), Stop> {
        loop {
            self.handle_events()?;
            self.report()?;
            self.show_best_play()?;
            if self.session.due().is_none_or(|due| due > Instant::now() + Duration::from_millis(1))
            {
                return Ok(());
            }
        }
    }

    /// Handles events in the middle of a question, and stops that if there is news.
    fn look_for_news(&mut self) -> Result<(), Stop> {
        self.handle_events()?;
        let is_live = matches!(self.focus, Some(Focus::Game(_) | Focus::Lobby));
        let is_new = !self.notes.is_empty() || (is_live && self.situation().is_news(&self.told));
        if is_new { Err(Stop::News) } else { Ok(()) }
    }

    /// Takes in what the session has worked out or heard, to be said later.
    pub(super) fn handle_events(&mut self) -> Result<(), Stop> {
        let call = self.session.handle_events(self.focus, Instant::now());
        self.open_page.iter_mut().for_each(|open| open.follow(self.session));
        self.notes
            .extend(self.focus.map(|focus| self.session.take_notes(focus)).unwrap_or_default());
        call.map_or(Ok(()), |destination| Err(Stop::Go(destination)))
    }

    /// Says the notes, and whatever differs from what was said last.
    pub(super) fn report(&mut self) -> Result<(), Stop> {
        let (now, notes) = (self.situation(), std::mem::take(&mut self.notes));
        self.tell(&notes)?;
        if now.position != self.told.position {
            self.show()?;
        }
        now.since(&self.told).iter().try_for_each(|text| self.say(text))?;
        self.told = now;
        Ok(())
    }

    /// Draws the board that is being played on, with the counting aid if that is on.
    pub(super) fn show(&mut self) -> Result<(), Stop> {
        let Some(game) = self.game() else { return Ok(()) };
        let (position, starter) = (game.position(), game.setup().starter);
        let aid = (!game.awaits_reply()).then(|| self.session.aid(self.focus));
        self.block(board::draw(&position, starter) + "\n")?;
        aid.and_then(|aid| board::aid(&position, aid)).map_or(Ok(()), |text| self.say(text))
    }

    /// Writes out the lines of best play that have been asked for, each on one board.
    pub(super) fn show_best_play(&mut self) -> Result<(), Stop> {
        let lines = self.session.best_play().map_or(0, |it| 1 + usize::from(it.other().is_some()));
        for _ in 0..lines {
            self.handle_events()?;
            let Some(shown) = self.session.best_play_mut() else { break };
            shown.seek(usize::MAX);
            let text = [
                messages::best_play_title(shown) + ".",
                textwrap::fill(&messages::best_play_moves(shown, false).unwrap_or_default(), WIDTH),
                format!(
                    "\n{}\n",
                    board::with_moves(&shown.position(), shown.setup().starter, shown.played())
                ),
                messages::best_play_end(shown).map(|note| note.text).unwrap_or_default(),
            ];
            shown.switch();
            self.block(text.join("\n"))?;
        }
        self.session.close_best_play();
        Ok(())
    }

    /// The game or the exercise in focus.
    pub(super) fn game(&self) -> Option<&Match> {
        self.session.match_of(self.focus?)
    }

    /// The page that the player is on.
    pub(super) fn page(&self) -> Option<Page<'_>> {
        self.open_page.as_ref().map(|open| open.page(self.session))
    }

    fn situation(&self) -> Situation {
        Situation::of(self.session, self.focus, self.open_page.as_ref())
    }
}

/// The number of the option that `answer` names: by number, in full, or by a start all its own.
pub(super) fn pick(answer: &str, options: &[(usize, &str)]) -> Reading<usize> {
    let bare = |text: &str| text.to_lowercase().replace([' ', '-', ':'], "").replace('è', "e");
    let mut games = Game::ALL.into_iter().map(Game::info);
    let game = games.find(|game| game.id == answer || game.aliases.contains(&answer));
    let typed =
        bare(game.map_or(if answer == "stats" { "statistics" } else { answer }, |game| game.name));
    let number = answer.parse().ok();
    let exact = options.iter().find(|&&(n, name)| number == Some(n) || bare(name) == typed);
    let begins = |option: &&(usize, &str)| !typed.is_empty() && bare(option.1).starts_with(&typed);
    let begun: Vec<_> = options.iter().filter(begins).collect();
    let quoted = text::quote(answer);
    match (exact, &begun[..]) {
        (Some(option), _) | (None, &[option]) => Some(Ok(option.0)),
        (None, []) => {
            let name = text::nearest(answer, options.iter().map(|option| option.1))
                .filter(|_| typed.len() > 1)?;
            Some(Err(format!("{quoted} is not one of the choices. Did you mean {name}?")))
        }
        (None, several) => {
            let names: Vec<_> = several.iter().map(|option| option.1).collect();
            Some(Err(format!("{quoted} could be {}. Type more of the name.", either(&names))))
        }
    }
}
