//! Keeps the player up to date: lines cannot be redrawn, so only what has changed is said.

use std::time::{Duration, Instant};

use super::board;
use super::console::{Console, Stop};
use crate::game::Position;
use crate::play::Match;
use crate::suite::{Focus, Prompt};
use crate::words;

/// What a full screen would keep in view.
#[derive(Default, PartialEq)]
pub(super) struct Told {
    position: Option<Position>,
    paragraphs: Vec<String>,
    prompt: Option<Prompt>,
}

impl Console<'_> {
    /// Turns to something else, of which nothing has been said yet.
    pub(super) fn turn_to(&mut self, focus: Option<Focus>) {
        (self.focus, self.scene) = (focus, Told::default());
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

    /// Lets the suite get on, and says each move as it comes.
    pub(super) fn catch_up(&mut self) -> Result<(), Stop> {
        loop {
            self.attend()?;
            self.report()?;
            if self.suite.due().is_none_or(|due| due > Instant::now() + Duration::from_millis(1)) {
                return Ok(());
            }
        }
    }

    /// Attends to the suite in the middle of a question, and stops that if there is news.
    pub(super) fn look_for_news(&mut self) -> Result<(), Stop> {
        self.attend()?;
        let is_live = matches!(self.focus, Some(Focus::Game(_) | Focus::Lobby));
        let is_new = is_live && (!self.notes.is_empty() || self.scene != self.look());
        if is_new { Err(Stop::News) } else { Ok(()) }
    }

    /// Takes in what the suite has worked out or heard, to be said later.
    pub(super) fn attend(&mut self) -> Result<(), Stop> {
        let summons = self.suite.attend(self.focus, Instant::now());
        self.notes.extend(self.focus.map(|focus| self.suite.take_notes(focus)).unwrap_or_default());
        summons.map_or(Ok(()), |destination| Err(Stop::Go(destination)))
    }

    /// Says the notes, and whatever differs from what was said last.
    pub(super) fn report(&mut self) -> Result<(), Stop> {
        let (now, notes) = (self.look(), std::mem::take(&mut self.notes));
        self.tell(&notes)?;
        if now.position != self.scene.position {
            self.show()?;
        }
        let before = std::mem::take(&mut self.scene.paragraphs);
        now.paragraphs
            .iter()
            .filter(|text| !before.contains(text))
            .try_for_each(|text| self.say(text))?;
        self.scene = now;
        Ok(())
    }

    /// Draws the board that is being played on, with the counting aid if that is on.
    pub(super) fn show(&mut self) -> Result<(), Stop> {
        let Some(game) = self.game() else { return Ok(()) };
        let (position, starter) = (game.position(), game.setup().starter);
        let aid = match self.suite.exercise().filter(|_| self.focus == Some(Focus::Exercise)) {
            _ if game.awaits_reply() => None,
            Some(exercise) => Some(exercise.aid(self.suite.shows_aid())),
            None => Some(self.suite.aid()),
        };
        self.block(board::draw(&position, starter) + "\n")?;
        aid.and_then(|aid| board::aid(&position, aid)).map_or(Ok(()), |text| self.say(text))
    }

    /// The game or the exercise in focus.
    pub(super) fn game(&self) -> Option<&Match> {
        self.suite.match_of(self.focus?)
    }

    fn look(&self) -> Told {
        let (suite, game) = (&self.suite, self.game());
        let paragraphs = match self.focus {
            Some(Focus::Game(id)) => {
                let result = game.and_then(|game| {
                    let (setup, outcome) = (game.setup(), game.outcome()?);
                    let score =
                        Some(suite.score(setup).join(", ")).filter(|score| !score.is_empty());
                    let lines =
                        [format!("{}! {}", words::result(setup, outcome), words::ending(game))]
                            .into_iter();
                    let lines = lines.chain(suite.epilogue(id).into_iter().map(|note| note.text));
                    Some(
                        lines
                            .chain(score.map(|score| format!("Score: {score}")))
                            .collect::<Vec<_>>()
                            .join("\n"),
                    )
                });
                let audience = suite.audience(id).map(|audience| audience + ".");
                [result, suite.absence(id).map(|note| note.text), audience]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            Some(Focus::Lobby) => self.lobby_paragraphs(),
            _ => Vec::new(),
        };
        Told { position: game.map(Match::position), paragraphs, prompt: suite.prompt() }
    }
}
