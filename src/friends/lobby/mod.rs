//! The whole protocol, free of I/O: events and intents go in, and orders and news come out.

use std::collections::BTreeMap;
use std::time::Instant;

use super::bond::Token;
use super::challenges::{Card, Challenges, Wish};
use super::peers::Room;
use super::shared::Course;
use super::table::Table;
use super::watch::Watch;
use super::wire::{Message, Presence, Setup, Talk};
use super::{Bond, Here, Intent, News, Offer, Question, Refusal, Shared, Terms, Whom};
use crate::game::{Illegal, Seat};
use crate::os::meeting::Link;
use crate::text::printable;

mod events;

/// How many finished games are kept for friends who missed their ends.
const RECALLED: usize = 32;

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
    challenges: Challenges,
    /// The question that the player has been told of, with the id of its game.
    shown: Option<(Token, Question)>,
    table: Option<Table>,
    watch: Option<Watch>,
    finished: Vec<(Bond, Course)>,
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

    pub(super) fn act(&mut self, intent: Intent, now: Instant) -> Result<(), Refusal> {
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
            Intent::Rejoin { bond, start, starter, seat, moves } => {
                start.play_all(moves.iter().copied()).map_err(Refusal::Illegal)?;
                self.leave();
                let referee = if bond.referee { seat } else { seat.other() };
                let setup = Setup { start, starter, coach: bond.coach, referee };
                let table =
                    Table::restore(bond, setup, self.login(), Course { moves, resigned: None });
                self.room.ids(|_| true).into_iter().for_each(|id| table.seek(id, &mut self.room));
                self.table = Some(table);
            }
            Intent::Recall { bond, moves, resigned } => {
                self.recall(bond, Course { moves, resigned })
            }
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
            if table.game.is_over() {
                self.recall(table.bond, table.game.course);
            }
            // Watchers must see this game end before another begins.
            self.announce();
        }
    }

    fn stop_watching(&mut self) {
        if let Some(source) = self.watch.take().and_then(|watch| watch.source) {
            self.room.send(source, &Message::Unwatch);
        }
    }

    fn recall(&mut self, bond: Bond, course: Course) {
        self.finished.insert(0, (bond, course));
        self.finished.truncate(RECALLED);
    }

    /// Says and does whatever follows from the last change.
    fn settle(&mut self) {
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
