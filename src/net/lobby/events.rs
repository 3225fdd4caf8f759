//! What the lobby makes of arrivals, departures and the lines of others.

use std::time::Instant;

use super::Lobby;
use crate::net::bond::Token;
use crate::net::challenges::Challenge;
use crate::net::meeting::{HubEvent, HubOrder, Link};
use crate::net::peers::Peer;
use crate::net::side::{ProtocolError, Side};
use crate::net::wire::{Message, Presence, Talk, Unread};
use crate::net::{FriendLink, Here, News, PeerId};

impl Lobby {
    pub(in crate::net) fn handle(&mut self, event: HubEvent, now: Instant) {
        match event {
            HubEvent::Open { door, login, host, folder } => {
                self.side.iter_mut().for_each(|side| side.rename(&login));
                (self.door, self.here) = (Token(door), Some(Here { login, host, folder }));
                self.room.news.push(News::Opened);
            }
            HubEvent::Up { link, uid, login } => {
                self.strangers.insert(link, (uid, login));
                let hello = Message::Hello { copy: self.room.copy, door: self.door };
                self.room.orders.push(HubOrder::Send(link, hello.to_string()));
            }
            HubEvent::Line(link, line) => self.read(link, line.parse(), now),
            HubEvent::Junk(link) => self.read(link, Err(Unread::Junk), now),
            HubEvent::Down(link) => {
                self.strangers.remove(&link);
                // One of us may only have been suspended for too long.
                if let Some(id) = self.room.on(link).map(|peer| peer.id) {
                    self.redial(id);
                }
            }
        }
        self.settle();
    }

    /// Notes that every link has gone with the connection to the meeting place.
    pub(in crate::net) fn cut_off(&mut self) {
        self.room.ids(|_| true).into_iter().for_each(|id| self.part(id));
        self.strangers.clear();
        self.here = None;
        self.settle();
        self.room.orders.clear();
    }

    fn read(&mut self, link: Link, message: Result<Message, Unread>, now: Instant) {
        if let Some((uid, login)) = self.strangers.remove(&link) {
            return self.greet(link, uid, login, message);
        }
        let Some(peer) = self.room.on(link) else { return };
        let (floods, peer) = (peer.floods(now), peer.clone());
        let before = self.game().filter(|_| matches!(message, Ok(Message::Game(..)))).cloned();
        let heard = match message {
            _ if floods => Err(ProtocolError),
            Ok(message) => self.hear(&peer, message, now),
            Err(Unread::UnknownVerb) => Ok(()),
            Err(Unread::UnknownBoard(id)) => {
                self.room.send(peer.id, &Message::Decline(id));
                Ok(())
            }
            Err(Unread::Junk | Unread::OtherVersion) => Err(ProtocolError),
        };
        if heard.is_err() {
            self.room.send(peer.id, &Message::Bye);
            self.part(peer.id);
            self.complain(News::Dropped(peer.login));
        } else if before.is_some() && before.as_ref() != self.game() {
            // However fast a game goes, it is no flood.
            self.room.on(link).into_iter().for_each(|peer| peer.paid_until = None);
        }
    }

    fn greet(&mut self, link: Link, uid: u32, login: String, first: Result<Message, Unread>) {
        let Ok(Message::Hello { copy, door }) = first else {
            if first == Err(Unread::OtherVersion) {
                self.complain(News::OtherVersion(login));
            }
            return self.room.orders.push(HubOrder::Close(link));
        };
        let known = self.room.peers.values_mut().find(|peer| (peer.uid, peer.copy) == (uid, copy));
        match known {
            Some(peer) if peer.door == door => return peer.links.push(link),
            // It has come back through a new ssh, while the old one still looks alive.
            Some(&mut Peer { id, .. }) => self.part(id),
            None => {}
        }
        self.count += 1;
        let id = PeerId(self.count);
        self.room.peers.insert(id, Peer::new(id, (uid, login), [copy, door], link));
        if let Some(side) = self.side.as_ref().filter(|side| side.friend.is_none()) {
            side.seek(id, &mut self.room);
        }
    }

    /// Hangs up, and connects again.
    pub(super) fn redial(&mut self, id: PeerId) {
        let dial = self.room.peers.get(&id).map(|peer| HubOrder::Dial(peer.door.0));
        self.part(id);
        self.room.orders.extend(dial);
    }

    fn part(&mut self, id: PeerId) {
        let links = self.room.peers.remove(&id).map(|peer| peer.links).unwrap_or_default();
        self.room.orders.extend(links.into_iter().map(HubOrder::Close));
        self.challenges.forget(|card| card.peer == id, &mut self.room);
        if let Some(side) = &mut self.side {
            side.part(id, &mut self.room);
            side.set_watching(id, false, &mut self.room);
        }
    }

    fn complain(&mut self, news: News) {
        if !self.complaints.contains(&news) {
            self.complaints.push(news.clone());
            self.room.news.push(news);
        }
    }

    fn hear(&mut self, from: &Peer, message: Message, now: Instant) -> Result<(), ProtocolError> {
        let room = &mut self.room;
        match message {
            Message::Hello { .. } => return Err(ProtocolError),
            Message::Presence(presence) => {
                room.peers.entry(from.id).and_modify(|peer| peer.presence = presence);
            }
            // It has crossed our word that we are no longer waiting.
            Message::Challenge(..) if from.told != Presence::Waiting => {}
            Message::Challenge(id, setup) => {
                self.challenges.receive(from, Challenge { peer: from.id, id, setup }, now, room);
            }
            Message::Accept(id) => {
                if let Some(card) = self.challenges.answered(from.id, id, room) {
                    self.begin(from, card, true);
                }
            }
            Message::Decline(id) => self.challenges.declined(from, id, room),
            Message::Withdraw(id) => {
                self.challenges.forget(|card| (card.peer, card.id) == (from.id, id), room);
            }
            Message::Watch | Message::Unwatch => {
                let watches = message == Message::Watch;
                self.side.iter_mut().for_each(|side| side.set_watching(from.id, watches, room));
            }
            Message::Ping => room.send(from.id, &Message::Pong),
            Message::Pong | Message::Pause => {
                if let Some(side) = self.side.as_mut().filter(|t| t.friend == Some(from.id)) {
                    side.set_silent(message == Message::Pause, room);
                }
            }
            Message::Bye => self.part(from.id),
            Message::Game(id, talk) => return self.hear_game(from, id, talk),
        }
        Ok(())
    }

    fn begin(&mut self, friend: &Peer, card: Challenge, referee: bool) {
        self.stop_watching();
        let bond = FriendLink {
            game: card.id,
            uid: friend.uid,
            login: friend.login.clone(),
            referee,
            coach: card.setup.coach,
            via: self.via.clone(),
            undone: 0,
            key: self.new_token(),
        };
        let login = self.login().to_owned();
        self.side = Some(Side::begin(bond, card.setup, &login, friend, &mut self.room));
    }

    fn hear_game(&mut self, from: &Peer, id: Token, talk: Talk) -> Result<(), ProtocolError> {
        let is_state = matches!(talk, Talk::State(_));
        let awaited = |card: &mut Challenge| is_state && (card.peer, card.id) == (from.id, id);
        if let Some(card) = self.challenges.accepted.take_if(awaited) {
            self.begin(from, card, false);
        }
        let room = &mut self.room;
        if let Some(side) = &mut self.side
            && side.takes(from, id, &talk, room)
        {
            if talk != Talk::Replaced || side.friend.is_some_and(|friend| friend != from.id) {
                return side.receive(from, talk, room);
            }
            self.side = None;
            room.news.push(News::Replaced);
            return Ok(());
        }
        if (is_state || matches!(talk, Talk::Coach(..)))
            && let Some(watch) = self.watch.as_mut().filter(|watch| watch.source == Some(from.id))
        {
            watch.receive(id, talk, room);
            return Ok(());
        }
        // The sender has a game open that we have not.
        let by_referee = match talk {
            Talk::Seek { referee, .. } => referee,
            Talk::State(_) | Talk::Rejoin { .. } => {
                room.send(from.id, &Message::Game(id, Talk::Leave));
                is_state
            }
            _ => return Ok(()),
        };
        room.peers.entry(from.id).and_modify(|peer| peer.sought = Some((id, by_referee)));
        Ok(())
    }
}
