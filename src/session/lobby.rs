//! The lobby: what it lists, and where each row leads.

use super::settings::{self, is_visibility_open};
use super::{Form, Session};
use crate::game::Board;
use crate::messages::{self, Note, friends as say};
use crate::net::{Here, Intent, Pairing, Person, PersonId, Whom};
use crate::play::{Controller, GameRecord};

/// Something to choose in the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LobbyRow {
    /// Offers a game to anyone, or withdraws this offer.
    Offer(Option<GameRecord>),
    Person(Person),
    Game(Pairing),
}

/// The lobby, ready to be shown.
pub(crate) struct LobbyView {
    /// Unknown until the meeting place is reached.
    pub(crate) here: Option<Here>,
    /// The offer, those who offer a game, the other people, and the games.
    pub(crate) rows: Vec<LobbyRow>,
    /// What is awaited, and what is wrong.
    pub(crate) status: Vec<Note>,
    pub(crate) is_waiting: bool,
    /// Whether the player has yet to say if they want to be visible.
    pub(crate) offers_visibility: bool,
}

impl LobbyView {
    /// The lobby as it is now.
    pub(crate) fn of(session: &Session) -> Self {
        let (friends, lobby) = (&session.friends, session.friends.lobby());
        let here = lobby.and_then(|lobby| lobby.here());
        let (mut rows, mut status) = (Vec::new(), Vec::from_iter(friends.lobby_status()));
        if let Some(lobby) = lobby.filter(|_| here.is_some()) {
            let mut people = lobby.people();
            people.sort_by_cached_key(|person| (person.offer.is_none(), person.login.clone()));
            rows.push(LobbyRow::Offer(lobby.offer().cloned()));
            rows.extend(people.into_iter().map(LobbyRow::Person));
            rows.extend(lobby.pairings().into_iter().map(LobbyRow::Game));
            status.extend(
                lobby.other_versions().map(|(login, is_newer)| say::other_version(login, is_newer)),
            );
        }
        let is_waiting = friends.is_waiting();
        let offers_visibility =
            here.is_some() && !is_waiting && is_visibility_open(&session.storage);
        Self { here, rows, status, is_waiting, offers_visibility }
    }

    /// Whether nobody else is here.
    pub(crate) fn is_empty(&self) -> bool {
        self.rows.len() <= 1
    }

    /// Gives up a challenge, or the wait for a game to watch.
    pub(crate) fn stop_waiting(session: &mut Session) {
        session.friends.intend(Intent::StopWaiting, &mut session.games);
    }

    /// Takes the player's answer on being visible.
    pub(crate) fn choose_visibility(is_visible: bool, session: &mut Session) {
        settings::set_visible(is_visible, &mut session.storage);
        session.friends.notes.push(say::visibility(is_visible));
    }
}

impl LobbyRow {
    /// Whom it is about, which stays the same while the list changes around it.
    pub(crate) fn id(&self) -> Option<PersonId> {
        match self {
            Self::Offer(_) => None,
            Self::Person(person) => Some(person.id),
            Self::Game(pairing) => Some(pairing.id),
        }
    }

    /// What it is called in the list.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Offer(None) => "Offer a game".into(),
            Self::Offer(Some(_)) => "Withdraw your offer".into(),
            Self::Person(person) => person.login.clone(),
            Self::Game(pairing) => messages::list(&pairing.players),
        }
    }

    /// What they are doing, in a few words.
    pub(crate) fn doing(&self, session: &Session) -> String {
        match self {
            Self::Offer(offer) => if offer.is_some() { "" } else { "to anyone" }.into(),
            Self::Person(_) if self.is_ignored(session) => "ignored".into(),
            Self::Person(person) if person.offer.is_some() => "offers a game".into(),
            Self::Person(person) => say::activity(person.activity),
            Self::Game(pairing) => format!("playing {}", pairing.board.info().name),
        }
    }

    /// What choosing it does, in a word.
    pub(crate) fn verb(&self) -> &'static str {
        match self {
            Self::Offer(None) => "offer",
            Self::Offer(Some(_)) => "withdraw",
            Self::Person(person) if person.offer.is_some() => "play",
            Self::Person(_) => "challenge",
            Self::Game(_) => "watch",
        }
    }

    /// A sentence or two about it.
    pub(crate) fn describe(&self, session: &Session) -> String {
        match self {
            Self::Offer(None) => say::OFFER.into(),
            Self::Offer(Some(game)) => say::own_offer(game),
            Self::Game(pairing) => format!("{}.", messages::board(pairing.board)),
            Self::Person(Person { login, offer: Some(game), .. }) => say::terms(game, login),
            Self::Person(person) => session.storage.history().map_or_else(String::new, |history| {
                let friend = Controller::Friend(person.login.as_str().into());
                say::record(history.stats.total(|group| group.opponent == friend))
            }),
        }
    }

    /// The board that it leads to.
    pub(crate) fn board(&self, session: &Session) -> Board {
        match self {
            Self::Offer(Some(game)) | Self::Person(Person { offer: Some(game), .. }) => {
                game.setup.board()
            }
            Self::Offer(None) => Form::challenge(None, &session.storage).choices.board,
            Self::Person(person) => Form::challenge(Some(person), &session.storage).choices.board,
            Self::Game(pairing) => pairing.board,
        }
    }

    /// Does what it offers, or gives the choices that come first.
    pub(crate) fn choose(&self, session: &mut Session) -> Option<Form> {
        let intent = match self {
            Self::Offer(None) => return Some(Form::challenge(None, &session.storage)),
            Self::Offer(Some(_)) => Intent::Offer(None),
            Self::Person(person) if person.offer.is_some() => Intent::TakeOffer(person.id),
            Self::Person(person) => return Some(Form::challenge(Some(person), &session.storage)),
            Self::Game(pairing) => {
                session.friends.watch(
                    Whom::Person(pairing.id),
                    &pairing.players[0],
                    &mut session.games,
                );
                return None;
            }
        };
        session.friends.intend(intent, &mut session.games);
        None
    }

    /// Whether it is a login whose challenges are ignored.
    pub(crate) fn is_ignored(&self, session: &Session) -> bool {
        matches!(self, Self::Person(person) if session.storage.profile().ignored().contains(&person.login))
    }

    /// Ignores this login's challenges for good, or no longer.
    pub(crate) fn switch_ignored(&self, session: &mut Session) {
        if let Self::Person(person) = self {
            let note =
                settings::ignore(&person.login, !self.is_ignored(session), &mut session.storage);
            session.friends.notes.push(note);
        }
    }
}
