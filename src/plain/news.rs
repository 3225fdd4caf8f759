//! Keeps the player up to date: lines cannot be redrawn, so only what has changed is said.

use std::time::{Duration, Instant};

use super::board;
use super::console::{Console, Stop};
use crate::game::Position;
use crate::play::Match;
use crate::session::{Focus, GameOver, Prompt};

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

    /// Lets the session get on, and says each move as it comes.
    pub(super) fn catch_up(&mut self) -> Result<(), Stop> {
        loop {
            self.handle_events()?;
            self.report()?;
            if self.session.due().is_none_or(|due| due > Instant::now() + Duration::from_millis(1))
            {
                return Ok(());
            }
        }
    }

    /// Attends to the session in the middle of a question, and stops that if there is news.
    pub(super) fn look_for_news(&mut self) -> Result<(), Stop> {
        self.handle_events()?;
        let is_live = matches!(self.focus, Some(Focus::Game(_) | Focus::Lobby));
        let is_new = !self.notes.is_empty() || (is_live && self.scene != self.look());
        if is_new { Err(Stop::News) } else { Ok(()) }
    }

    /// Takes in what the session has worked out or heard, to be said later.
    pub(super) fn handle_events(&mut self) -> Result<(), Stop> {
        let summons = self.session.handle_events(self.focus, Instant::now());
        self.notes
            .extend(self.focus.map(|focus| self.session.take_notes(focus)).unwrap_or_default());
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
        let aid = match self
            .session
            .training
            .exercise()
            .filter(|_| self.focus == Some(Focus::Exercise))
        {
            _ if game.awaits_reply() => None,
            Some(exercise) => Some(exercise.aid(self.session.storage.shows_aid())),
            None => Some(self.session.storage.aid()),
        };
        self.block(board::draw(&position, starter) + "\n")?;
        aid.and_then(|aid| board::aid(&position, aid)).map_or(Ok(()), |text| self.say(text))
    }

    /// The game or the exercise in focus.
    pub(super) fn game(&self) -> Option<&Match> {
        self.session.match_of(self.focus?)
    }

    fn look(&self) -> Told {
        let (session, game) = (&self.session, self.game());
        let paragraphs = match self.focus {
            Some(Focus::Game(id)) => {
                let result = game.zip(GameOver::of(session, id)).map(|(game, over)| {
                    let score = session.games.score(game.setup()).join(", ");
                    let mut lines = vec![format!("{}! {}", over.result, over.ending)];
                    lines.extend(over.notes.into_iter().map(|note| note.text));
                    lines.extend((!score.is_empty()).then(|| format!("Score: {score}")));
                    lines.join("\n")
                });
                let audience = session.friends.audience(id).map(|audience| audience + ".");
                [
                    result,
                    session.friends.absence(id, &session.games).map(|note| note.text),
                    audience,
                ]
                .into_iter()
                .flatten()
                .collect()
            }
            Some(Focus::Lobby) => self.lobby_paragraphs(),
            _ => Vec::new(),
        };
        Told { position: game.map(Match::position), paragraphs, prompt: session.prompt() }
    }
}
