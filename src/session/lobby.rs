//! The lobby: being at the meeting place, seeing who is there, and challenging them.

use std::time::Instant;

use rand::RngExt;

use super::{Destination, GameId, Session};
use crate::messages::{self, Note, friends as say};
use crate::net::{Failure, Friends, Here, Intent, Pairing, Person, Terms, Tunnel, Venue, Whom};
use crate::play::{Controller, Level};
use crate::store::Switch;

/// What the player comes to the lobby for.
#[derive(Clone, Debug)]
pub(crate) enum LobbyGoal {
    Look,
    /// With the level of the `c` key.
    Challenge(Whom, Terms, Level),
    Watch(Whom),
}

/// A row of the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Visitor {
    Waiting(Person),
    Playing(Pairing),
}

impl Visitor {
    pub(crate) fn doing(&self) -> &'static str {
        if matches!(self, Self::Waiting(_)) { "Waiting" } else { "Playing" }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Waiting(person) => person.login.clone(),
            Self::Playing(pairing) => say::pairing(pairing),
        }
    }
}

/// Our presence among friends, which lasts only while the lobby or a shared game is open.
#[derive(Default)]
pub(super) struct Meeting {
    pub(super) friends: Option<Friends>,
    /// The host that ssh has reached, if we meet elsewhere.
    pub(super) via: Option<String>,
    /// The live game that mirrors the shared one.
    pub(super) game: Option<GameId>,
    pub(super) level: Option<Level>,
    /// The login whose game we wait to watch.
    pub(super) awaited: Option<String>,
    /// Why the meeting place is out of reach.
    pub(super) failure: Option<Failure>,
    pub(super) notes: Vec<Note>,
    /// Where the player is being called to.
    pub(super) summons: Option<Destination>,
    pub(super) bell: bool,
    /// Whether the other side of the open game is to be continued, once the history is read.
    pub(super) changes_sides: bool,
}

impl Meeting {
    pub(super) fn due(&self) -> Option<Instant> {
        self.friends.as_ref()?.due()
    }
}

impl Session {
    /// Opens the lobby, which says so itself if it cannot be reached.
    pub(crate) fn enter_lobby(&mut self) -> Destination {
        self.meeting.failure = self.meet(LobbyGoal::Look, None).err();
        Destination::Lobby
    }

    /// Leaves the meeting place, unless a game with a friend is unfinished or ssh had to log in.
    pub(crate) fn leave_lobby(&mut self) {
        let game = self.meeting.game.and_then(|id| self.games.get(&id));
        if game.is_some_and(|live| live.bond.is_some() && live.game.ending().is_none()) {
            return;
        }
        self.leave_shared_game();
    }

    /// Where we are, once that is known.
    pub(crate) fn here(&self) -> Option<&Here> {
        self.meeting.friends.as_ref()?.here()
    }

    /// Who is waiting, and then who is playing.
    pub(crate) fn visitors(&self) -> Vec<Visitor> {
        let Some(friends) = &self.meeting.friends else { return Vec::new() };
        let playing = friends.playing().into_iter().map(Visitor::Playing);
        friends.waiting().into_iter().map(Visitor::Waiting).chain(playing).collect()
    }

    /// Whether a challenge is unanswered, or a game to watch has yet to begin.
    pub(crate) fn is_awaiting(&self) -> bool {
        self.meeting.awaited.is_some()
            || self.meeting.friends.as_ref().is_some_and(|friends| friends.challenging().is_some())
    }

    /// What the lobby is waiting for, or why it cannot be reached.
    pub(crate) fn lobby_status(&self) -> Option<Note> {
        let challenged = self.meeting.friends.as_ref().and_then(Friends::challenging);
        Some(match (&self.meeting.failure, challenged, &self.meeting.awaited) {
            (Some(failure), ..) => say::failed(failure),
            (_, Some(login), _) => Note::plain(say::waiting_for(login)),
            (.., Some(login)) => Note::plain(say::waiting_to_watch(login)),
            _ => Note::plain(self.here().is_none().then_some(say::CONNECTING)?),
        })
    }

    /// A sentence about `visitor`: your record against them, or what they are playing.
    pub(crate) fn describe_visitor(&self, visitor: &Visitor) -> String {
        match visitor {
            Visitor::Playing(pairing) => format!("{}.", messages::board(pairing.board)),
            Visitor::Waiting(person) => self.history.as_ref().map_or_else(String::new, |history| {
                let friend = Controller::Friend(person.login.as_str().into());
                say::record(history.stats.total(|group| group.opponent == friend))
            }),
        }
    }

    /// Sets about `goal` in the lobby.
    pub(crate) fn pursue(&mut self, goal: LobbyGoal) {
        self.meeting.awaited = None;
        let intent = match goal {
            LobbyGoal::Look => Intent::Withdraw,
            LobbyGoal::Challenge(whom, terms, level) => {
                self.meeting.level = Some(level);
                Intent::Challenge(whom, terms)
            }
            LobbyGoal::Watch(whom) => {
                if let Whom::Login(login) = &whom {
                    self.meeting.awaited = Some(crate::text::shown(login, 32));
                }
                Intent::Watch(whom)
            }
        };
        self.intend(intent);
    }

    /// Whether the bell is to ring, once.
    pub(crate) fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.meeting.bell) && self.settings.is_on(Switch::Bell)
    }

    /// Goes to the lobby, here or through `tunnel`.
    pub(super) fn meet(
        &mut self,
        goal: LobbyGoal,
        tunnel: Option<Tunnel>,
    ) -> Result<Destination, Failure> {
        if self.meeting.game.take().is_some() {
            self.intend(Intent::Leave);
        }
        if self.meeting.friends.is_none() {
            self.connect(tunnel)?;
        } else {
            self.reconnect();
            self.read_history();
        }
        self.meeting.notes.clear();
        self.intend(Intent::Lobby(true));
        self.pursue(goal);
        Ok(Destination::Lobby)
    }

    /// Joins the meeting place. The history has the records, and games that ended while a friend was away.
    pub(super) fn connect(&mut self, tunnel: Option<Tunnel>) -> Result<(), Failure> {
        self.meeting = Meeting {
            via: tunnel.as_ref().map(|tunnel| tunnel.host().into()),
            ..Meeting::default()
        };
        let place = tunnel.map_or_else(|| Venue::Here(self.outside.meet.clone()), Venue::Via);
        let wake = self.wake.clone();
        self.meeting.friends = Some(Friends::open(place, self.ids.random(), move || wake())?);
        self.read_history();
        Ok(())
    }

    /// Tries a lost ssh again, since the player has come back for it.
    pub(super) fn reconnect(&mut self) {
        self.meeting.failure = None;
        self.meeting.friends.iter_mut().for_each(|friends| friends.retry(self.now));
    }

    /// Closes the shared game, which can be rejoined, and with it our presence.
    pub(super) fn leave_shared_game(&mut self) {
        if self.meeting.via.is_none() {
            self.meeting = Meeting::default();
        } else {
            (self.meeting.game, self.meeting.awaited) = (None, None);
            self.intend(Intent::Leave);
            self.intend(Intent::Lobby(false));
        }
    }
}
