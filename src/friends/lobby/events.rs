//! What the lobby makes of arrivals, departures and the lines of others.

use std::time::Instant;

use super::Lobby;
use crate::friends::bond::Token;
use crate::friends::challenges::Card;
use crate::friends::peers::Peer;
use crate::friends::table::{Lie, Table};
use crate::friends::wire::{Message, Presence, Talk, Unread};
use crate::friends::{Bond, Here, News, PeerId};
use crate::os::meeting::{Event, Link, Order};

impl Lobby {
    pub(in crate::friends) fn handle(&mut self, event: Event, now: Instant) {
        match event {
            Event::Open { door, login, host, folder } => {
                self.table.iter_mut().for_each(|table| table.rename(&login));
                (self.door, self.here) = (Token(door), Some(Here { login, host, folder }));
                self.room.news.push(News::Opened);
            }
            Event::Up { link, uid, login } => {
                self.strangers.insert(link, (uid, login));
                let hello = Message::Hello { copy: self.room.copy, door: self.door };
                self.room.orders.push(Order::Send(link, hello.to_string()));
            }
            Event::Line(link, line) => self.read(link, line.parse(), now),
            Event::Junk(link) => self.read(link, Err(Unread::Junk), now),
            Event::Down(link) => {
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
    pub(in crate::friends) fn cut_off(&mut self) {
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
            _ if floods => Err(Lie),
            Ok(message) => self.hear(&peer, message, now),
            Err(Unread::UnknownVerb) => Ok(()),
            Err(Unread::UnknownBoard(id)) => {
                self.room.send(peer.id, &Message::Decline(id));
                Ok(())
            }
            Err(Unread::Junk | Unread::OtherVersion) => Err(Lie),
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
            return self.room.orders.push(Order::Close(link));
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
        if let Some(table) = self.table.as_ref().filter(|table| table.friend.is_none()) {
            table.seek(id, &mut self.room);
        }
    }

    /// Hangs up, and connects again.
    pub(super) fn redial(&mut self, id: PeerId) {
        let dial = self.room.peers.get(&id).map(|peer| Order::Dial(peer.door.0));
        self.part(id);
        self.room.orders.extend(dial);
    }

    fn part(&mut self, id: PeerId) {
        let links = self.room.peers.remove(&id).map(|peer| peer.links).unwrap_or_default();
        self.room.orders.extend(links.into_iter().map(Order::Close));
        self.challenges.forget(|card| card.peer == id, &mut self.room);
        if let Some(table) = &mut self.table {
            table.part(id, &mut self.room);
            table.set_watching(id, false, &mut self.room);
        }
    }

    fn complain(&mut self, news: News) {
        if !self.complaints.contains(&news) {
            self.complaints.push(news.clone());
            self.room.news.push(news);
        }
    }

    fn hear(&mut self, from: &Peer, message: Message, now: Instant) -> Result<(), Lie> {
        let room = &mut self.room;
        match message {
            Message::Hello { .. } => return Err(Lie),
            Message::Presence(presence) => {
                room.peers.entry(from.id).and_modify(|peer| peer.presence = presence);
            }
            // It has crossed our word that we are no longer waiting.
            Message::Challenge(..) if from.told != Presence::Waiting => {}
            Message::Challenge(id, setup) => {
                self.challenges.receive(from, Card { peer: from.id, id, setup }, now, room);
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
                self.table.iter_mut().for_each(|table| table.set_watching(from.id, watches, room));
            }
            Message::Ping => room.send(from.id, &Message::Pong),
            Message::Pong | Message::Pause => {
                if let Some(table) = self.table.as_mut().filter(|t| t.friend == Some(from.id)) {
                    table.set_silent(message == Message::Pause, room);
                }
            }
            Message::Bye => self.part(from.id),
            Message::Game(id, talk) => return self.hear_game(from, id, talk),
        }
        Ok(())
    }

    fn begin(&mut self, friend: &Peer, card: Card, referee: bool) {
        self.stop_watching();
        let bond = Bond {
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
        self.table = Some(Table::begin(bond, card.setup, &login, friend, &mut self.room));
    }

    fn hear_game(&mut self, from: &Peer, id: Token, talk: Talk) -> Result<(), Lie> {
        let is_state = matches!(talk, Talk::State(_));
        let awaited = |card: &mut Card| is_state && (card.peer, card.id) == (from.id, id);
        if let Some(card) = self.challenges.accepted.take_if(awaited) {
            self.begin(from, card, false);
        }
        let room = &mut self.room;
        if let Some(table) = &mut self.table
            && table.takes(from, id, &talk, room)
        {
            if talk != Talk::Replaced || table.friend.is_some_and(|friend| friend != from.id) {
                return table.receive(from, talk, room);
            }
            self.table = None;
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
