//! Questions that take a yes or a no, whoever raises them.

use super::{Destination, Focus, GameId, Session};
use crate::game::Position;
use crate::messages;
use crate::net::{self, Intent};
use crate::play::{Controller, Match, rungs};
use crate::store::SaveId;

/// What the player is being asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Question {
    NewGame(GameId),
    Resign,
    /// Not by its place, since a fresh reading of the history may arrive before the answer.
    Delete(SaveId),
    /// Whether to start, on the rung at this place in the ladder.
    Side(usize),
    /// Whether to run a command that came from a saved game.
    Run(std::sync::Arc<str>),
    Friend(net::FriendQuestion),
}

/// A question, ready to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prompt {
    pub(crate) text: String,
    /// Whether it came of itself, so that the next keys may be meant for something else.
    pub(crate) unbidden: bool,
    /// The answer that Enter alone gives, if any does.
    pub(crate) suggested: Option<bool>,
    /// What must be seen to answer it.
    pub(crate) position: Option<Position>,
}

impl Session {
    /// The question that is waiting for an answer.
    pub(crate) fn prompt(&self) -> Option<Prompt> {
        let question = self.open_question()?;
        let (text, suggested) = match &question {
            Question::NewGame(_) => (messages::NEW_GAME.into(), Some(true)),
            Question::Resign => (messages::friends::RESIGN.into(), Some(false)),
            Question::Delete(_) => (messages::DELETE.into(), Some(true)),
            Question::Side(index) => {
                (messages::choose_side(*index, rungs().get(*index)?), Some(true))
            }
            Question::Run(command) => (messages::confirm_command(command), None),
            // Enter is the very key that a player at the board is about to press.
            Question::Friend(asked @ net::FriendQuestion::TakeBack { .. }) => {
                (messages::friends::question(asked), None)
            }
            Question::Friend(asked) => (messages::friends::question(asked), Some(true)),
        };
        let position = match &question {
            Question::Side(index) => Some(rungs().get(*index)?.start),
            _ => None,
        };
        Some(Prompt {
            text,
            suggested,
            position,
            unbidden: matches!(question, Question::Friend(_)),
        })
    }

    /// Answers the question, or with `None` backs out of it. Returns where that leads.
    pub(crate) fn answer(&mut self, yes: Option<bool>) -> Option<Destination> {
        let question = self.open_question()?;
        self.question = None;
        match (question, yes) {
            (Question::NewGame(id), Some(true)) => return self.restart(id),
            (Question::Resign, Some(true)) => drop(self.intend(Intent::Resign)),
            (Question::Delete(id), Some(true)) => self.delete(id),
            (Question::Side(index), Some(starts)) => return self.start_rung(index, starts),
            (Question::Run(command), Some(true)) => self.trusted.push(command),
            (Question::Run(_), _) => return Some(Destination::Menu),
            (Question::Friend(_), _) => drop(self.intend(Intent::Answer(yes == Some(true)))),
            _ => {}
        }
        None
    }

    /// What `n` does in a game: it starts another, or asks first if something would be given up.
    pub(crate) fn new_game(&mut self, id: GameId) -> Option<Destination> {
        let game = self.game(id)?;
        self.question = match game.setup().opponent() {
            Controller::Friend(_) if game.setup().is_watched() => None,
            Controller::Friend(_) => Some(Question::Resign),
            _ if game.is_under_way() => Some(Question::NewGame(id)),
            _ => return self.restart(id),
        };
        self.games.entry(id).and_modify(|live| live.game.interrupt());
        None
    }

    /// Another game like `id`.
    pub(super) fn restart(&mut self, id: GameId) -> Option<Destination> {
        let setup = self.game(id)?.setup().clone();
        match Self::rung_of(&setup) {
            Some(index) => self.climb(index),
            None => Some(self.start(Match::new(setup), Vec::new())),
        }
    }

    /// The question, unless it is a friend's. No game goes on until it is answered.
    pub(super) fn own_question(&self) -> Option<Question> {
        let untrusted = || {
            let Focus::Game(id) = self.thinking.focus? else { return None };
            let game = self.game(id).filter(|game| game.ending().is_none())?;
            game.setup().seats.iter().find_map(|seat| match seat {
                Controller::Program(command) if !self.trusted.contains(command) => {
                    Some(Question::Run(command.clone()))
                }
                _ => None,
            })
        };
        self.question.clone().or_else(untrusted)
    }

    fn open_question(&self) -> Option<Question> {
        self.own_question()
            .or_else(|| Some(Question::Friend(self.meeting.friends.as_ref()?.question()?)))
    }
}
