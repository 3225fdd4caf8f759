//! One side of a game: moves, offers and resigning.
//!
//! The challenger referees, and answers each change with the whole state. The guest shows its own
//! move at once, and checks every state against what it has agreed to.

mod trust;

use super::bond::Token;
use super::peers::{Peer, Room};
use super::pulse::Heartbeat;
use super::shared::Story;
use super::wire::{Agreement, GameState, Message, Presence, Proof, Talk};
use super::{CoachUse, FriendLink, Kept, News, Obstacle, PeerId, Proposal, Shared};
use crate::game::{Cell, Illegal, Seat};

/// How often one side may make an offer while the board stays the same.
const ASKS: u8 = 3;

/// The friend has said what cannot be true.
#[derive(Debug)]
pub(super) struct ProtocolError;

#[derive(Debug)]
pub(super) struct Side {
    pub(super) game: Shared,
    seat: Seat,
    pub(super) bond: FriendLink,
    /// Who has the other side open.
    pub(super) friend: Option<PeerId>,
    /// The copy that last had it.
    partner: Option<Token>,
    pub(super) pulse: Heartbeat,
    watchers: Vec<PeerId>,
    /// Whether our game comes from a save, and has not met the friend's yet.
    fresh: bool,
    /// Whether the referee has yet to confirm the last move.
    pending: bool,
    /// How few moves the guest has agreed to go back to. Consent outlasts a drop.
    floor: Option<usize>,
    wants_rematch: bool,
    pub(super) turn: Turn,
}

/// What lapses when the board changes.
#[derive(Debug, Default)]
pub(super) struct Turn {
    /// The friend's open offer.
    pub(super) question: Option<Proposal>,
    asked: Option<Proposal>,
    /// Whether the guest has said yes, and the referee has yet to act on it.
    agreed: bool,
    /// The offers made, by seat.
    asks: [u8; 2],
    aids: Vec<(Seat, CoachUse)>,
}

impl Side {
    /// A game that begins with `friend` at the other side.
    pub(super) fn begin(
        bond: FriendLink,
        setup: Agreement,
        login: &str,
        friend: &Peer,
        room: &mut Room,
    ) -> Self {
        let side = Self::new(bond, setup, login);
        let side = Self { friend: Some(friend.id), partner: Some(friend.copy), ..side };
        room.news.push(News::Started);
        side.publish(room);
        side
    }

    /// A saved game, if it keeps to the rules.
    pub(super) fn restore(kept: Kept, login: &str) -> Result<Self, Obstacle> {
        let Kept { bond, start, starter, seat, moves, resigned } = kept;
        start.play_all(moves.iter().copied()).map_err(Obstacle::Illegal)?;
        let referee = if bond.referee { seat } else { seat.other() };
        let setup = Agreement { start, starter, coach: bond.coach, referee };
        let (side, course) = (Self::new(bond, setup, login), Story { moves, resigned });
        Ok(Self { game: Shared { course, away: true, ..side.game }, fresh: true, ..side })
    }

    fn new(bond: FriendLink, setup: Agreement, login: &str) -> Self {
        let seat = if bond.referee { setup.referee } else { setup.referee.other() };
        let logins = Seat::BOTH.map(|s| if s == seat { login } else { &bond.login }.to_owned());
        Self {
            game: Shared::new(bond.game, setup, logins, Some((seat, bond.clone()))),
            seat,
            bond,
            friend: None,
            partner: None,
            pulse: Heartbeat::default(),
            watchers: Vec::new(),
            fresh: false,
            pending: false,
            floor: None,
            wants_rematch: false,
            turn: Turn::default(),
        }
    }

    /// A saved game may be opened before our own login is known.
    pub(super) fn rename(&mut self, login: &str) {
        login.clone_into(&mut self.game.logins[self.seat.index()]);
    }

    pub(super) fn presence(&self) -> Presence {
        let (referee, uid, board) = (self.bond.referee, self.bond.uid, self.game.start().board());
        Presence::Playing { referee, uid, copy: self.partner.unwrap_or_default(), board }
    }

    pub(super) fn place(&mut self, cell: Cell, room: &mut Room) -> Result<(), Obstacle> {
        self.check_under_way()?;
        let position = self.game.position();
        if position.turn() != self.seat {
            return Err(Obstacle::NotYourTurn);
        }
        let next = position.play(cell).map_err(Obstacle::Illegal)?;
        self.check_ready()?;
        // A result is saved at once, so it must not cross the take-back that the guest asked for.
        if next.outcome().is_some() && !self.bond.referee && self.turn.asked.is_some() {
            return Err(Obstacle::Unanswered);
        }
        let moves = [self.game.moves(), &[cell]].concat();
        self.pending = !self.bond.referee;
        self.propose(Story { moves: moves.clone(), resigned: None }, Talk::Move(moves), room);
        Ok(())
    }

    pub(super) fn resign(&mut self, room: &mut Room) -> Result<(), Obstacle> {
        self.check_under_way()?;
        self.propose(self.game.resigned_by(self.seat), Talk::Resign, room);
        Ok(())
    }

    pub(super) fn ask(&mut self, offer: Proposal, room: &mut Room) -> Result<(), Obstacle> {
        self.check_offer(self.seat, offer)?;
        self.check_ready()?;
        if (offer, self.turn.question) == (Proposal::Rematch, Some(Proposal::Rematch)) {
            return self.answer(true, room);
        }
        if self.turn.asked.is_some() {
            return Err(Obstacle::Unanswered);
        }
        if !self.count_ask(self.seat) {
            return Err(Obstacle::TooSoon);
        }
        self.turn.asked = Some(offer);
        self.consent(self.seat, offer);
        self.tell(Talk::Ask(offer, self.game.moves().to_vec()), room);
        Ok(())
    }

    pub(super) fn answer(&mut self, yes: bool, room: &mut Room) -> Result<(), Obstacle> {
        let offer = self.turn.question.take().ok_or(Obstacle::Gone)?;
        if yes && self.bond.referee {
            self.grant(self.seat.other(), offer, room);
            return Ok(());
        }
        if yes {
            self.turn.agreed = true;
            self.consent(self.seat.other(), offer);
        }
        self.tell(Talk::Answer(offer, self.game.moves().to_vec(), yes), room);
        Ok(())
    }

    /// Announces each kind of aid once a move, to those who do not know.
    pub(super) fn used_coach(&mut self, by: Option<Seat>, aid: CoachUse, room: &mut Room) {
        let seat = by.unwrap_or(self.seat);
        if self.turn.aids.contains(&(seat, aid)) {
            return;
        }
        self.turn.aids.push((seat, aid));
        let message = Message::Game(self.game.id, Talk::Coach(seat, aid));
        self.watchers.iter().for_each(|&watcher| room.send(watcher, &message));
        if seat == self.seat {
            self.tell(Talk::Coach(seat, aid), room);
        } else {
            room.news.push(News::UsedCoach(seat, aid));
        }
    }

    /// Notes whether `peer` watches.
    pub(super) fn set_watching(&mut self, peer: PeerId, watches: bool, room: &mut Room) {
        if self.bond.referee && self.watchers.contains(&peer) != watches {
            self.watchers.retain(|&other| other != peer);
            self.watchers.extend(watches.then_some(peer));
            self.game.watchers = self.watchers.len();
            self.publish(room);
        }
    }

    /// Takes a line of play from the friend. Whatever is about another board has crossed a change.
    fn hear(&mut self, talk: Talk, room: &mut Room) -> Result<(), ProtocolError> {
        let (friend, moves) = (self.seat.other(), self.game.moves());
        let referees = self.bond.referee && !self.game.is_over();
        match talk {
            Talk::Move(new)
                if referees && new.split_last().is_some_and(|(_, old)| old == moves) =>
            {
                let course = Story { moves: new, resigned: None };
                if self.game.mover(moves.len()) != friend || !course.is_legal(&self.game.start()) {
                    return Err(ProtocolError);
                }
                self.change(course, room);
            }
            Talk::Resign if referees => self.change(self.game.resigned_by(friend), room),
            Talk::Ask(offer, about) if about == moves => self.consider(offer, room),
            Talk::Answer(offer, about, yes) if about == moves && self.turn.asked == Some(offer) => {
                self.turn.asked = None;
                if !yes {
                    self.wants_rematch = false;
                    self.floor = self.floor.filter(|_| self.turn.agreed);
                    room.news.push(News::Declined { by: self.bond.login.clone(), what: offer });
                } else if self.bond.referee {
                    self.grant(self.seat, offer, room);
                }
            }
            Talk::Coach(seat, aid) if seat == friend => self.used_coach(Some(seat), aid, room),
            _ => {}
        }
        Ok(())
    }

    fn consider(&mut self, offer: Proposal, room: &mut Room) {
        let friend = self.seat.other();
        if self.check_offer(friend, offer).is_err() {
            return;
        }
        if (offer, self.turn.asked) == (Proposal::Rematch, Some(Proposal::Rematch)) {
            // The offers crossed, and the referee sees both.
            if self.bond.referee {
                self.rematch(room);
            }
        } else if self.count_ask(friend) {
            self.turn.question = Some(offer);
        } else {
            self.tell(Talk::Answer(offer, self.game.moves().to_vec(), false), room);
        }
    }

    fn count_ask(&mut self, by: Seat) -> bool {
        let asks = &mut self.turn.asks[by.index()];
        *asks = asks.saturating_add(1);
        *asks <= ASKS
    }

    fn check_under_way(&self) -> Result<(), Obstacle> {
        if self.game.is_over() { Err(Obstacle::Illegal(Illegal::GameOver)) } else { Ok(()) }
    }

    fn check_ready(&self) -> Result<(), Obstacle> {
        match (self.game.away, self.turn.agreed) {
            (true, _) => Err(Obstacle::Away),
            (_, true) => Err(Obstacle::Unanswered),
            _ => Ok(()),
        }
    }

    fn check_offer(&self, by: Seat, offer: Proposal) -> Result<(), Obstacle> {
        if offer == Proposal::Rematch {
            return self.game.is_over().then_some(()).ok_or(Obstacle::TooSoon);
        }
        self.check_under_way()?;
        self.before_last(by).map(drop).ok_or(Obstacle::NothingToTakeBack)
    }

    /// How many moves came before the last one of `seat`.
    fn before_last(&self, seat: Seat) -> Option<usize> {
        self.game.last_by(seat, self.game.moves().len())
    }

    fn consent(&mut self, by: Seat, offer: Proposal) {
        match offer {
            Proposal::Rematch => self.wants_rematch = true,
            _ => self.floor = self.floor.into_iter().chain(self.before_last(by)).min(),
        }
    }

    fn grant(&mut self, to: Seat, offer: Proposal, room: &mut Room) {
        if offer == Proposal::Rematch {
            self.rematch(room);
        } else if let Some(kept) = self.before_last(to) {
            self.keep(Proof { undone: self.bond.undone.saturating_add(1), ..Proof::default() });
            self.change(Story { moves: self.game.moves()[..kept].to_vec(), resigned: None }, room);
        }
    }

    fn rematch(&mut self, room: &mut Room) {
        let bond = FriendLink { game: self.bond.game.next(), undone: 0, ..self.bond.clone() };
        let setup = Agreement { referee: self.game.setup.referee.other(), ..self.game.setup };
        let mut new = Self::new(bond, setup, &self.game.logins[self.seat.index()]);
        let Shared { away, silent, watchers, .. } = self.game;
        (new.game, new.pulse) = (Shared { away, silent, watchers, ..new.game }, self.pulse);
        let watchers = std::mem::take(&mut self.watchers);
        *self = Self { friend: self.friend, partner: self.partner, watchers, ..new };
        room.news.push(News::Started);
        self.publish(room);
    }

    /// Makes a change of our own, which a guest must also request.
    fn propose(&mut self, course: Story, request: Talk, room: &mut Room) {
        self.change(course, room);
        if !self.bond.referee {
            self.tell(request, room);
        }
    }

    fn change(&mut self, course: Story, room: &mut Room) {
        let was = (self.game.moves().to_vec(), self.game.is_over());
        room.news.extend(self.game.follow(course));
        if was != (self.game.moves().to_vec(), self.game.is_over()) {
            self.turn = Turn::default();
        }
        self.publish(room);
    }

    /// Sends the state to the guest and the watchers, if we referee.
    fn publish(&self, room: &mut Room) {
        let Shared { setup, ref course, away: guest_away, .. } = self.game;
        let watchers = u8::try_from(self.watchers.len()).unwrap_or(u8::MAX);
        let state =
            |proof| GameState { setup, course: course.clone(), proof, watchers, guest_away };
        if self.bond.referee {
            self.tell(Talk::State(state(self.proof())), room);
            let message = Message::Game(self.game.id, Talk::State(state(Proof::default())));
            self.watchers.iter().for_each(|&watcher| room.send(watcher, &message));
        }
    }

    /// Says something to the friend, if it is there.
    pub(super) fn tell(&self, talk: Talk, room: &mut Room) {
        if let Some(friend) = self.friend {
            room.send(friend, &Message::Game(self.game.id, talk));
        }
    }
}
