//! The whole protocol, free of I/O: events and intents go in, and orders and news come out.

use std::collections::BTreeMap;
use std::time::Instant;

use super::bond::Token;
use super::challenges::{Challenge, Challenges, Invitation};
use super::endings::Endings;
use super::peers::Room;
use super::side::Side;
use super::watch::Watch;
use super::wire::{Agreement, Message, Presence, Talk};
use super::{FriendQuestion, Here, Intent, News, Obstacle, PeerId, Proposal, Shared, Terms, Whom};
use crate::game::{Illegal, Seat};
use crate::net::meeting::Link;
use crate::text::printable;

mod events;

#[derive(Debug, Default)]
pub(super) struct Lobby {
    pub(super) room: Room,
    pub(super) here: Option<Here>,
    pub(super) via: Option<String>,
    /// Every id and key is this secret's signature of a count.
    secret: Token,
    count: u64,
    door: Token,
    /// The uid and login of each link that has not greeted us. It has for ever: it may be suspended.
    strangers: BTreeMap<Link, (u32, String)>,
    complaints: Vec<News>,
    on_screen: bool,
    /// The friend who was told that we are being suspended.
    paused: Option<PeerId>,
    challenges: Challenges,
    /// The question that the player has been told of, with the id of its game.
    shown: Option<(Token, FriendQuestion)>,
    side: Option<Side>,
    watch: Option<Watch>,
    endings: Endings,
}

impl Lobby {
    pub(super) fn new(entropy: u64, via: Option<String>) -> Self {
        let mut lobby = Self { via, secret: Token(entropy), ..Self::default() };
        lobby.room.copy = lobby.new_token();
        lobby
    }

    pub(super) fn new_token(&mut self) -> Token {
        self.secret.draw(&mut self.count)
    }

    pub(super) fn game(&self) -> Option<&Shared> {
        self.side
            .as_ref()
            .map(|side| &side.game)
            .or(self.watch.as_ref().and_then(|w| w.game.as_ref()))
    }

    pub(super) fn challenging(&self) -> Option<&str> {
        let accepted = self.challenges.accepted.and_then(|card| self.room.peers.get(&card.peer));
        let wished = self.challenges.wish.as_ref().map(|wish| wish.login.as_str());
        wished.or(accepted.map(|peer| peer.login.as_str()))
    }

    pub(super) fn question(&self) -> Option<FriendQuestion> {
        self.shown.clone().map(|(_, question)| question)
    }

    fn open_question(&self) -> Option<(Token, FriendQuestion)> {
        if let Some(side) = &self.side {
            let from = side.bond.login.clone();
            return Some(match side.turn.question? {
                Proposal::Rematch => (side.game.id, FriendQuestion::Rematch { from }),
                _ => (side.game.id, FriendQuestion::TakeBack { from }),
            });
        }
        let Challenge { peer, id, setup } = self.challenges.question()?;
        let Agreement { start, starter, coach, referee } = setup;
        let terms = Terms { start, starter, we_start: start.turn() != referee, coach };
        Some((
            id,
            FriendQuestion::Challenge { from: self.room.peers.get(&peer)?.login.clone(), terms },
        ))
    }

    /// When [`Lobby::tick`] has something to do.
    pub(super) fn due(&self) -> Option<Instant> {
        self.side.as_ref()?.pulse.due
    }

    /// Ends our pause, and notes a friend's silence. Call it when there is nothing left to handle.
    pub(super) fn tick(&mut self, now: Instant) {
        if let Some(friend) = self.paused.take() {
            self.room.send(friend, &Message::Pong);
        }
        if let Some(side) = self.side.as_mut().filter(|t| t.pulse.due.is_some_and(|at| at <= now)) {
            side.set_silent(true, &mut self.room);
        }
    }

    /// Tells the friend that we are away until the next tick.
    pub(super) fn pause(&mut self) {
        self.paused = self.side.as_ref().and_then(|side| side.friend);
        self.paused.inspect(|&friend| self.room.send(friend, &Message::Pause));
    }

    pub(super) fn act(&mut self, intent: Intent, now: Instant) -> Result<(), Obstacle> {
        let done = self.carry_out(intent, now);
        // Even after a refusal: a player who presses keys out of turn is wondering where the friend is.
        self.side.iter_mut().for_each(|side| side.ping(now, &mut self.room));
        done
    }

    fn carry_out(&mut self, intent: Intent, now: Instant) -> Result<(), Obstacle> {
        let (has_game, room) = (self.game().is_some(), &mut self.room);
        let absent = if self.watch.is_some() { Obstacle::Watching } else { Obstacle::Gone };
        let side = self.side.as_mut().ok_or(absent);
        match intent {
            Intent::Lobby(on_screen) => self.on_screen = on_screen,
            Intent::Challenge(whom, terms) => self.challenge(whom, terms)?,
            Intent::Withdraw if has_game => {}
            Intent::Withdraw | Intent::Leave => self.leave(),
            Intent::Answer(yes) => match self.challenges.question() {
                Some(card) if yes => self.challenges.accept(card, &mut self.room),
                Some(card) => self.challenges.decline(card, now, &mut self.room),
                None => self.side.as_mut().ok_or(Obstacle::Gone)?.answer(yes, &mut self.room)?,
            },
            Intent::Place(cell) => side?.place(cell, room)?,
            Intent::TakeBack => side?.ask(Proposal::TakeBack, room)?,
            Intent::Rematch => side?.ask(Proposal::Rematch, room)?,
            Intent::Resign => side?.resign(room)?,
            Intent::UsedCoach(aid) => side?.used_coach(None, aid, room),
            Intent::Watch(whom) => {
                if matches!(whom, Whom::Peer(id) if room.pairings().all(|(game, _)| game.id != id))
                {
                    return Err(Obstacle::Gone);
                }
                self.leave();
                self.watch = Some(Watch::new(whom));
            }
            Intent::Rejoin(kept) => {
                let side = Side::restore(kept, self.login())?;
                self.leave();
                // On new links, no answer to an earlier visit can be taken for one to this.
                self.room
                    .ids(|peer| peer.uid == side.bond.uid)
                    .into_iter()
                    .for_each(|id| self.redial(id));
                self.side = Some(side);
            }
            Intent::Recall(kept) => self.endings.note(&Side::restore(kept, self.login())?),
        }
        // A question that the player has ended needs no news.
        if self.shown != self.open_question() {
            self.shown = None;
        }
        self.settle();
        Ok(())
    }

    fn login(&self) -> &str {
        self.here.as_ref().map_or("you", |here| &here.login)
    }

    fn challenge(&mut self, whom: Whom, terms: Terms) -> Result<(), Obstacle> {
        let Terms { start, starter, we_start, coach } = terms;
        let first: Seat = start.to_move().ok_or(Obstacle::Illegal(Illegal::GameOver))?;
        let login = match &whom {
            Whom::Login(login) => printable(login, 64),
            Whom::Peer(id) => {
                let peer =
                    self.room.peers.get(id).filter(|peer| peer.presence == Presence::Waiting);
                peer.ok_or(Obstacle::Gone)?.login.clone()
            }
        };
        self.leave();
        let referee = if we_start { first } else { first.other() };
        self.challenges.wish =
            Some(Invitation { whom, login, setup: Agreement { start, starter, coach, referee } });
        Ok(())
    }

    fn leave(&mut self) {
        self.challenges.withdraw(&mut self.room);
        self.stop_watching();
        if let Some(side) = self.side.take() {
            side.tell(Talk::Leave, &mut self.room);
            // Watchers must see this game end before another begins.
            self.announce();
        }
    }

    fn stop_watching(&mut self) {
        if let Some(source) = self.watch.take().and_then(|watch| watch.source) {
            self.room.send(source, &Message::Unwatch);
        }
    }

    /// Says and does whatever follows from the last change.
    fn settle(&mut self) {
        self.side.iter().for_each(|side| self.endings.note(side));
        self.endings.tell(&mut self.room);
        if let Some(watch) = &mut self.watch {
            watch.settle(&mut self.room);
        }
        self.announce();
        self.challenges.settle(|| self.secret.draw(&mut self.count), &mut self.room);
        self.announce();
        let question = self.open_question();
        if self.shown != question {
            self.room.news.push(if question.is_some() { News::Asked } else { News::Withdrawn });
            self.shown = question;
        }
    }

    /// Tells each peer what we are doing, if that has changed.
    fn announce(&mut self) {
        let is_free = self.game().is_none() && self.challenges.accepted.is_none();
        let playing = self.side.as_ref().map(Side::presence);
        for peer in self.room.peers.values_mut() {
            let waits = is_free && (self.on_screen || self.challenges.wants(peer));
            let presence =
                playing.unwrap_or(if waits { Presence::Waiting } else { Presence::Busy });
            if std::mem::replace(&mut peer.told, presence) != presence {
                self.room.orders.extend(peer.order(&Message::Presence(presence)));
            }
        }
    }
}
