//! Challenges, made and received, up to the start of a game.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::bond::Token;
use super::peers::{Peer, Room};
use super::wire::{Agreement, Message, Presence};
use super::{News, PeerId, Proposal, Whom};

/// How long a login's challenges are declined unseen after one was declined.
const QUIET: Duration = Duration::from_secs(20);
/// The challenges of one login that are shown before each brings a quiet time, twice the last.
const FREE: u32 = 3;

/// One challenge between us and one peer. Its id becomes the game's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Challenge {
    pub(super) peer: PeerId,
    pub(super) id: Token,
    pub(super) setup: Agreement,
}

/// The challenge that the player wants made.
#[derive(Debug)]
pub(super) struct Invitation {
    pub(super) whom: Whom,
    pub(super) login: String,
    pub(super) setup: Agreement,
}

#[derive(Debug, Default)]
pub(super) struct Challenges {
    pub(super) wish: Option<Invitation>,
    /// A login is challenged on all its terminals, since the player may be at any one.
    sent: Vec<Challenge>,
    /// Oldest first.
    received: Vec<Challenge>,
    /// The one that we accepted, until the referee starts the game.
    pub(super) accepted: Option<Challenge>,
    /// For each uid, how many were shown since we last accepted one, and when the next may be.
    shown: BTreeMap<u32, (u32, Instant)>,
}

impl Challenges {
    pub(super) fn wants(&self, peer: &Peer) -> bool {
        self.wish.as_ref().is_some_and(|wish| peer.is(&wish.whom))
    }

    /// The challenge to answer. Of two that crossed, that with the lower id is answered first.
    pub(super) fn question(&self) -> Option<Challenge> {
        let yields = |card: &Challenge| self.crossing(card).is_some_and(|ours| ours.id < card.id);
        self.received.iter().copied().find(|card| !yields(card))
    }

    fn crossing(&self, card: &Challenge) -> Option<&Challenge> {
        self.sent.iter().find(|ours| ours.peer == card.peer)
    }

    pub(super) fn receive(&mut self, from: &Peer, card: Challenge, now: Instant, room: &mut Room) {
        let wanted = self.wants(from);
        let (count, quiet_until) = self.shown.entry(from.uid).or_insert((0, now));
        if now < *quiet_until && !wanted {
            return room.send(from.id, &Message::Decline(card.id));
        }
        *count = count.saturating_add(1);
        if let Some(extra) = count.checked_sub(FREE) {
            *quiet_until = now + QUIET * (1 << extra.min(5));
        }
        self.received.retain(|old| old.peer != from.id);
        self.received.push(card);
    }

    pub(super) fn decline(&mut self, card: Challenge, now: Instant, room: &mut Room) {
        self.received.retain(|other| other.peer != card.peer);
        let uid = room.peers.get(&card.peer).map(|peer| peer.uid);
        if let Some((_, quiet_until)) = uid.and_then(|uid| self.shown.get_mut(&uid)) {
            *quiet_until = (now + QUIET).max(*quiet_until);
        }
        room.send(card.peer, &Message::Decline(card.id));
    }

    pub(super) fn accept(&mut self, card: Challenge, room: &mut Room) {
        self.withdraw(room);
        self.received.clear();
        self.accepted = Some(card);
        room.peers.get(&card.peer).map(|peer| self.shown.remove(&peer.uid));
        room.send(card.peer, &Message::Accept(card.id));
    }

    pub(super) fn withdraw(&mut self, room: &mut Room) {
        (self.wish, self.accepted) = (None, None);
        self.sent.drain(..).for_each(|card| room.send(card.peer, &Message::Withdraw(card.id)));
    }

    /// Ends our challenge, if `id` is an answer to it.
    pub(super) fn answered(&mut self, by: PeerId, id: Token, room: &mut Room) -> Option<Challenge> {
        let index = self.sent.iter().position(|card| (card.peer, card.id) == (by, id))?;
        let card = self.sent.remove(index);
        self.withdraw(room);
        Some(card)
    }

    pub(super) fn declined(&mut self, by: &Peer, id: Token, room: &mut Room) {
        if self.answered(by.id, id, room).is_some() {
            room.news.push(News::Declined { by: by.login.clone(), what: Proposal::Challenge });
        }
    }

    /// Forgets the challenges to us that have `lapsed`.
    pub(super) fn forget(&mut self, lapsed: impl Fn(&Challenge) -> bool, room: &mut Room) {
        self.received.retain(|card| !lapsed(card));
        if self.accepted.take_if(|card| lapsed(card)).is_some() {
            room.news.push(News::Withdrawn);
        }
    }

    /// Brings the challenges into line with who is waiting.
    pub(super) fn settle(&mut self, mut new_id: impl FnMut() -> Token, room: &mut Room) {
        let open = room.ids(|peer| peer.told == Presence::Waiting);
        self.received.retain(|card| open.contains(&card.peer));
        let Some(wish) = &self.wish else { return };
        let targets = room.ids(|peer| peer.is(&wish.whom) && peer.presence == Presence::Waiting);
        for card in self.sent.extract_if(.., |card| !targets.contains(&card.peer)) {
            room.send(card.peer, &Message::Withdraw(card.id));
        }
        for &peer in &targets {
            if self.sent.iter().all(|card| card.peer != peer) {
                let card = Challenge { peer, id: new_id(), setup: wish.setup };
                self.sent.push(card);
                room.send(peer, &Message::Challenge(card.id, card.setup));
            }
        }
        // Two who challenge each other to the same game need no question.
        let agrees = |card: &&Challenge| {
            let same = Agreement { referee: wish.setup.referee, ..card.setup } == wish.setup;
            same && self.crossing(card).is_some_and(|ours| card.id < ours.id)
        };
        if let Some(&card) = self.received.iter().find(agrees) {
            self.accept(card, room);
        } else if targets.is_empty() && matches!(wish.whom, Whom::Peer(_)) {
            room.news.extend(self.wish.take().map(|wish| News::Gone(wish.login)));
        }
    }
}
