//! The whole protocol, free of I/O: events and intents go in, and orders and news come out.

use std::collections::BTreeMap;
use std::time::Instant;

use super::bond::Token;
use super::challenges::{Card, Challenges, Wish};
use super::endings::Endings;
use super::peers::Room;
use super::table::Table;
use super::watch::Watch;
use super::wire::{Message, Presence, Setup, Talk};
use super::{Here, Intent, News, Offer, PeerId, Question, Refusal, Shared, Terms, Whom};
use crate::game::{Illegal, Seat};
use crate::os::meeting::Link;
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
    shown: Option<(Token, Question)>,
    table: Option<Table>,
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
        self.table
            .as_ref()
            .map(|table| &table.game)
            .or(self.watch.as_ref().and_then(|w| w.game.as_ref()))
    }

    pub(super) fn challenging(&self) -> Option<&str> {
        let accepted = self.challenges.accepted.and_then(|card| self.room.peers.get(&card.peer));
        let wished = self.challenges.wish.as_ref().map(|wish| wish.login.as_str());
        wished.or(accepted.map(|peer| peer.login.as_str()))
    }

    pub(super) fn question(&self) -> Option<Question> {
        self.shown.clone().map(|(_, question)| question)
    }

    fn open_question(&self) -> Option<(Token, Question)> {
        if let Some(table) = &self.table {
            let from = table.bond.login.clone();
            return Some(match table.turn.question? {
                Offer::Rematch => (table.game.id, Question::Rematch { from }),
                _ => (table.game.id, Question::TakeBack { from }),
            });
        }
        let Card { peer, id, setup } = self.challenges.question()?;
        let Setup { start, starter, coach, referee } = setup;
        let terms = Terms { start, starter, we_start: start.turn() != referee, coach };
        Some((id, Question::Challenge { from: self.room.peers.get(&peer)?.login.clone(), terms }))
    }

    /// When [`Lobby::tick`] has something to do.
    pub(super) fn due(&self) -> Option<Instant> {
        self.table.as_ref()?.pulse.due
    }

    /// Ends our pause, and notes a friend's silence. Call it when there is nothing left to handle.
    pub(super) fn tick(&mut self, now: Instant) {
        if let Some(friend) = self.paused.take() {
            self.room.send(friend, &Message::Pong);
        }
        if let Some(table) = self.table.as_mut().filter(|t| t.pulse.due.is_some_and(|at| at <= now))
        {
            table.set_silent(true, &mut self.room);
        }
    }

    /// Tells the friend that we are away until the next tick.
    pub(super) fn pause(&mut self) {
        self.paused = self.table.as_ref().and_then(|table| table.friend);
        self.paused.inspect(|&friend| self.room.send(friend, &Message::Pause));
    }

    pub(super) fn act(&mut self, intent: Intent, now: Instant) -> Result<(), Refusal> {
        let done = self.carry_out(intent, now);
        // Even after a refusal: a player who presses keys out of turn is wondering where the friend is.
        self.table.iter_mut().for_each(|table| table.ping(now, &mut self.room));
        done
    }

    fn carry_out(&mut self, intent: Intent, now: Instant) -> Result<(), Refusal> {
        let (has_game, room) = (self.game().is_some(), &mut self.room);
        let absent = if self.watch.is_some() { Refusal::Watching } else { Refusal::Gone };
        let table = self.table.as_mut().ok_or(absent);
        match intent {
            Intent::Lobby(on_screen) => self.on_screen = on_screen,
            Intent::Challenge(whom, terms) => self.challenge(whom, terms)?,
            Intent::Withdraw if has_game => {}
            Intent::Withdraw | Intent::Leave => self.leave(),
            Intent::Answer(yes) => match self.challenges.question() {
                Some(card) if yes => self.challenges.accept(card, &mut self.room),
                Some(card) => self.challenges.decline(card, now, &mut self.room),
                None => self.table.as_mut().ok_or(Refusal::Gone)?.answer(yes, &mut self.room)?,
            },
            Intent::Place(cell) => table?.place(cell, room)?,
            Intent::TakeBack => table?.ask(Offer::TakeBack, room)?,
            Intent::Rematch => table?.ask(Offer::Rematch, room)?,
            Intent::Resign => table?.resign(room)?,
            Intent::UsedCoach(aid) => table?.used_coach(None, aid, room),
            Intent::Watch(whom) => {
                if matches!(whom, Whom::Peer(id) if room.pairings().all(|(game, _)| game.id != id))
                {
                    return Err(Refusal::Gone);
                }
                self.leave();
                self.watch = Some(Watch::new(whom));
            }
            Intent::Rejoin(kept) => {
                let table = Table::restore(kept, self.login())?;
                self.leave();
                // On new links, no answer to an earlier visit can be taken for one to this.
                self.room
                    .ids(|peer| peer.uid == table.bond.uid)
                    .into_iter()
                    .for_each(|id| self.redial(id));
                self.table = Some(table);
            }
            Intent::Recall(kept) => self.endings.note(&Table::restore(kept, self.login())?),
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

    fn challenge(&mut self, whom: Whom, terms: Terms) -> Result<(), Refusal> {
        let Terms { start, starter, we_start, coach } = terms;
        let first: Seat = start.to_move().ok_or(Refusal::Illegal(Illegal::GameOver))?;
        let login = match &whom {
            Whom::Login(login) => printable(login, 64),
            Whom::Peer(id) => {
                let peer =
                    self.room.peers.get(id).filter(|peer| peer.presence == Presence::Waiting);
                peer.ok_or(Refusal::Gone)?.login.clone()
            }
        };
        self.leave();
        let referee = if we_start { first } else { first.other() };
        self.challenges.wish =
            Some(Wish { whom, login, setup: Setup { start, starter, coach, referee } });
        Ok(())
    }

    fn leave(&mut self) {
        self.challenges.withdraw(&mut self.room);
        self.stop_watching();
        if let Some(table) = self.table.take() {
            table.tell(Talk::Leave, &mut self.room);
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
        self.table.iter().for_each(|table| self.endings.note(table));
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
        let playing = self.table.as_ref().map(Table::presence);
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
