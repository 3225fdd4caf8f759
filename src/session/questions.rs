//! Questions that take a yes or a no, whoever raises them.

use std::sync::Arc;

use super::training::ladder;
use super::{Destination, GameHandle, Session};
use crate::game::Position;
use crate::messages;
use crate::net::FriendQuestion;
use crate::play::rungs;
use crate::store::SaveId;

/// What the player is being asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Question {
    NewGame(GameHandle),
    Resign(GameHandle),
    /// Not by its place, since a fresh reading of the history may arrive before the answer.
    Delete(SaveId),
    /// Whether to start, on the rung at this place in the ladder.
    Side(usize),
    /// Whether to run a command that came from a saved game.
    Run(Arc<str>),
    Friend(FriendQuestion),
}

/// A question, ready to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prompt {
    pub(crate) text: String,
    /// Whether it came of itself, so that the next keys may be meant for something else.
    pub(crate) unexpected: bool,
    /// The answer that Enter alone gives, if any does.
    pub(crate) suggested: Option<bool>,
    /// What must be seen to answer it.
    pub(crate) position: Option<Position>,
}

impl Question {
    /// How it is put.
    pub(super) fn prompt(&self) -> Option<Prompt> {
        let (text, suggested) = match self {
            Self::NewGame(_) => (messages::NEW_GAME.into(), Some(true)),
            Self::Resign(_) => (messages::friends::RESIGN.into(), Some(false)),
            Self::Delete(_) => (messages::DELETE.into(), Some(true)),
            Self::Side(index) => (messages::choose_side(rungs().get(*index)?), Some(true)),
            Self::Run(command) => (messages::confirm_command(command), None),
            // Enter is the very key that a player at the board is about to press.
            Self::Friend(asked @ FriendQuestion::TakeBack { .. }) => {
                (messages::friends::question(asked), None)
            }
            Self::Friend(asked) => (messages::friends::question(asked), Some(true)),
        };
        let position = match self {
            Self::Side(index) => Some(rungs().get(*index)?.start),
            _ => None,
        };
        Some(Prompt { text, suggested, position, unexpected: matches!(self, Self::Friend(_)) })
    }

    /// Acts on the answer, which is `None` if the player backed out. Returns where that leads.
    pub(super) fn answer(self, yes: Option<bool>, session: &mut Session) -> Option<Destination> {
        let Session { games, friends, storage, .. } = session;
        match (self, yes) {
            (Self::NewGame(handle), Some(true)) => return session.restart(handle),
            (Self::Resign(_), Some(true)) => friends.resign(games),
            (Self::Delete(save), Some(true)) => {
                if storage.delete(save) && games.close(save, storage) {
                    friends.leave_lobby(games);
                }
            }
            (Self::Side(index), Some(starts)) => return ladder::start(index, starts, session),
            (Self::Run(command), Some(true)) => games.agree_to_run(command),
            (Self::Run(_), _) => return Some(Destination::Menu),
            (Self::Friend(_), _) => friends.answer(yes == Some(true), games),
            _ => {}
        }
        None
    }
}
