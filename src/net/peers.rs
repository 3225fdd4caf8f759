//! Who is at the meeting place, and the lines and news that are on their way out.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::bond::Token;
use super::wire::{Message, Presence};
use super::{News, Pairing, PeerId, Whom};
use crate::net::meeting::{HubOrder, Link};

/// A peer may send a line this often on average, and this many at once.
const PACE: Duration = Duration::from_millis(25);
const BURST: u32 = 400;

/// Another running copy of the game, which has greeted us.
#[derive(Clone, Debug)]
pub(super) struct Peer {
    pub(super) id: PeerId,
    pub(super) uid: u32,
    pub(super) login: String,
    pub(super) copy: Token,
    pub(super) door: Token,
    pub(super) presence: Presence,
    /// What we last told it that we are doing.
    pub(super) told: Presence,
    /// Two that connect to each other at once have two. Each keeps to the first that it saw, so
    /// the order of its lines holds and they need not agree.
    pub(super) links: Vec<Link>,
    /// A game that it has open and we have not, and whether it referees. We may yet recall its end.
    pub(super) sought: Option<(Token, bool)>,
    /// When its lines so far would have ended, had they come at the allowed pace.
    pub(super) paid_until: Option<Instant>,
}

impl Peer {
    pub(super) fn new(
        id: PeerId,
        (uid, login): (u32, String),
        hello: [Token; 2],
        link: Link,
    ) -> Self {
        let ([copy, door], links) = (hello, vec![link]);
        let (presence, told) = (Presence::Busy, Presence::Busy);
        Self { id, uid, login, copy, door, presence, told, links, sought: None, paid_until: None }
    }

    pub(super) fn is(&self, whom: &Whom) -> bool {
        match whom {
            Whom::Peer(id) => self.id == *id,
            Whom::Login(login) => self.login.eq_ignore_ascii_case(login),
        }
    }

    /// The order that sends it `message`.
    pub(super) fn order(&self, message: &Message) -> Option<HubOrder> {
        self.links.first().map(|&link| HubOrder::Send(link, message.to_string()))
    }

    /// Counts a line, and says whether it is one too many.
    pub(super) fn floods(&mut self, now: Instant) -> bool {
        let until = self.paid_until.map_or(now, |until| until.max(now)) + PACE;
        self.paid_until = Some(until);
        until > now + PACE * BURST
    }

    /// Whether this one says that it plays `other`, as referee or not.
    fn names(&self, other: &Self, as_referee: bool) -> bool {
        matches!(self.presence, Presence::Playing { referee, uid, copy, .. }
            if (referee, uid, copy) == (as_referee, other.uid, other.copy))
    }
}

/// Everyone else, in order of arrival, and what is to be said to them and to the player.
#[derive(Debug, Default)]
pub(super) struct Room {
    /// Names this running copy of the game.
    pub(super) copy: Token,
    pub(super) peers: BTreeMap<PeerId, Peer>,
    pub(super) orders: Vec<HubOrder>,
    pub(super) news: Vec<News>,
}

impl Room {
    pub(super) fn send(&mut self, to: PeerId, message: &Message) {
        self.orders.extend(self.peers.get(&to).and_then(|peer| peer.order(message)));
    }

    /// Who is at the other end of `link`.
    pub(super) fn on(&mut self, link: Link) -> Option<&mut Peer> {
        self.peers.values_mut().find(|peer| peer.links.contains(&link))
    }

    pub(super) fn ids(&self, wanted: impl Fn(&Peer) -> bool) -> Vec<PeerId> {
        self.peers.values().filter(|peer| wanted(peer)).map(|peer| peer.id).collect()
    }

    /// The games whose players name each other, with the referee and the guest.
    pub(super) fn pairings(&self) -> impl Iterator<Item = (Pairing, [&Peer; 2])> {
        self.peers.values().filter_map(|referee| {
            let Presence::Playing { referee: true, board, .. } = referee.presence else {
                return None;
            };
            let is_guest = |peer: &&Peer| referee.names(peer, true) && peer.names(referee, false);
            let both = [referee, self.peers.values().find(is_guest)?];
            let players = both.map(|peer| peer.login.clone());
            Some((Pairing { id: referee.id, players, board }, both))
        })
    }
}
