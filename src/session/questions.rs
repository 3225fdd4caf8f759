//! Questions that take a yes or a no, whoever raises them.

use std::sync::Arc;

use super::training::ladder;
use super::{Departure, Destination, GameHandle, LobbyView, Session};
use crate::game::Position;
use crate::messages;
use crate::net::{FriendQuestion, Intent, Proposal};
use crate::play::rungs;
use crate::store::SaveId;

/// What the player is being asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Question {
    NewGame(GameHandle),
    Resign(GameHandle),
    /// Whether to leave this game with this friend, though its clock runs.
    Abandon(GameHandle, String, Box<Departure>),
    /// Not by its place, since a fresh reading of the history may arrive before the answer.
    Delete(SaveId),
    /// Whether to start, on the rung at this place in the ladder.
    Side(usize),
    /// Whether to run a command that came from a saved game.
    Run(Arc<str>),
    /// Whether to try again a program that could not be started, for this reason.
    StartAgain(String),
    /// Whether to be visible from now on.
    Visible,
    Friend(FriendQuestion),
}

/// A question, ready to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prompt {
    pub(crate) text: String,
    /// Whether it came of itself, so that the next keys may be meant for something else.
    pub(crate) unexpected: bool,
    /// Whether it is a challenge, which can also be answered by [`Session::ignore_challenger`].
    pub(crate) is_challenge: bool,
    /// Whether it waits beside whatever the player is doing, and leaves that its keys.
    pub(crate) is_aside: bool,
    /// The answer that Enter alone gives, if any does.
    pub(crate) suggested: Option<bool>,
    /// What must be seen to answer it.
    pub(crate) position: Option<Position>,
}

impl Question {
    /// How it is put. Only in the lobby does a challenge come before everything else.
    pub(super) fn prompt(&self, is_in_lobby: bool) -> Option<Prompt> {
        let (text, suggested) = match self {
            Self::NewGame(_) => (messages::NEW_GAME.into(), Some(true)),
            Self::Resign(_) => (messages::friends::RESIGN.into(), Some(false)),
            Self::Abandon(_, friend, _) => (messages::friends::abandon(friend), Some(false)),
            Self::Delete(_) => (messages::DELETE.into(), Some(true)),
            Self::Side(index) => (messages::choose_side(rungs().get(*index)?), Some(true)),
            Self::Run(command) => (messages::confirm_command(command), None),
            Self::StartAgain(why) => (messages::start_again(why), None),
            Self::Visible => (messages::friends::BE_VISIBLE.into(), None),
            // Enter is the very key that a player at the board is about to press.
            Self::Friend(asked @ FriendQuestion::Proposal { what: Proposal::TakeBack, .. }) => {
                (messages::friends::question(asked), None)
            }
            Self::Friend(asked) => (messages::friends::question(asked), Some(true)),
        };
        let position = match self {
            Self::Side(index) => Some(rungs().get(*index)?.start),
            _ => None,
        };
        let is_challenge = matches!(self, Self::Friend(FriendQuestion::Challenge { .. }));
        let text = if is_challenge && is_in_lobby { text + " Play?" } else { text };
        let (unexpected, is_aside) =
            (matches!(self, Self::Friend(_) | Self::StartAgain(_)), is_challenge && !is_in_lobby);
        Some(Prompt { text, suggested, position, unexpected, is_challenge, is_aside })
    }

    /// Acts on the answer, which is `None` if the player backed out. Returns where that leads.
    pub(super) fn answer(self, yes: Option<bool>, session: &mut Session) -> Option<Destination> {
        let Session { games, friends, storage, .. } = session;
        match (self, yes) {
            (Self::NewGame(handle), Some(true)) => return session.restart(handle),
            (Self::Resign(_), Some(true)) => _ = friends.intend(Intent::Resign, games),
            (Self::Abandon(.., departure), Some(true)) => return Some(session.depart(*departure)),
            (Self::Delete(save), Some(true)) if storage.delete(save) => games.close(save, storage),
            (Self::Side(index), Some(starts)) => return ladder::start(index, starts, session),
            (Self::Run(command), Some(true)) => games.agree_to_run(command),
            (Self::StartAgain(_), Some(true)) => {}
            (Self::Run(_) | Self::StartAgain(_), _) => return Some(Destination::Menu),
            (Self::Visible, _) => LobbyView::choose_visibility(yes == Some(true), session),
            (Self::Friend(asked), _) => {
                friends.intend(Intent::Answer(yes == Some(true)), games);
                if yes == Some(true) && matches!(asked, FriendQuestion::Challenge { .. }) {
                    session.note_interruption();
                }
            }
            _ => {}
        }
        None
    }
}
