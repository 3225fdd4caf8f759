//! Finding the friend again after a drop, and deciding which of its claims to believe.

use std::cmp::Ordering;
use std::time::Instant;

use super::{ProtocolError, Side};
use crate::game::Cell;
use crate::net::bond::Token;
use crate::net::peers::{Peer, Room};
use crate::net::pulse::Heartbeat;
use crate::net::shared::Story;
use crate::net::wire::{GameState, Message, Proof, Talk};
use crate::net::{FriendLink, News, PeerId};

impl Side {
    /// Asks `peer` whether it has the other side of this game open, if it might.
    pub(in crate::net) fn seek(&self, peer: PeerId, room: &mut Room) {
        if room.peers.get(&peer).is_some_and(|peer| peer.uid == self.bond.uid) {
            let seek = Talk::Seek { referee: self.bond.referee, fresh: self.fresh };
            room.send(peer, &Message::Game(self.game.id, seek));
        }
    }

    /// Notes that `peer` has gone, or has closed the game.
    pub(in crate::net) fn part(&mut self, peer: PeerId, room: &mut Room) {
        if self.friend == Some(peer) {
            room.news.extend((!self.game.is_away()).then(|| News::Away(self.bond.login.clone())));
            self.set_friend(None);
            self.publish(room);
            // It may have come back already, before its old link was seen to end.
            room.ids(|other| other.id != peer).into_iter().for_each(|id| self.seek(id, room));
        }
    }

    /// Asks the friend for a sign of life, if it is time to.
    pub(in crate::net) fn ping(&mut self, now: Instant, room: &mut Room) {
        let has_spoken = !room.orders.is_empty();
        let is_time = |_: &_| !self.game.silent && self.pulse.pings(now, has_spoken);
        if let Some(friend) = self.friend.filter(is_time) {
            room.send(friend, &Message::Ping);
        }
    }

    /// Notes that the friend has fallen silent, or has answered.
    pub(in crate::net) fn set_silent(&mut self, silent: bool, room: &mut Room) {
        let was_away = self.game.is_away();
        self.game.silent = silent;
        self.pulse.note(silent);
        if was_away != self.game.is_away() {
            room.news.push(if silent { News::Away } else { News::Back }(self.bond.login.clone()));
        }
    }

    /// Whether a line about the game `id` is for this side. It may begin the agreed rematch.
    pub(in crate::net) fn takes(
        &mut self,
        from: &Peer,
        id: Token,
        talk: &Talk,
        room: &mut Room,
    ) -> bool {
        let begins = matches!(talk, Talk::State(_) | Talk::Seek { referee: true, .. });
        let awaited = self.wants_rematch && !self.bond.referee && id == self.game.id.next();
        if from.uid == self.bond.uid && begins && awaited {
            self.rematch(room);
        }
        from.uid == self.bond.uid && id == self.game.id
    }

    /// Acts on a line that this side takes.
    pub(in crate::net) fn receive(
        &mut self,
        from: &Peer,
        talk: Talk,
        room: &mut Room,
    ) -> Result<(), ProtocolError> {
        let (referee, linked) = (self.bond.referee, self.friend == Some(from.id));
        match talk {
            Talk::Seek { referee: theirs, fresh } if theirs == referee && self.friend.is_none() => {
                // Two terminals of one login have opened the same side. One keeps it, and says so.
                if fresh && (!self.fresh || room.copy < from.copy) {
                    let seek = Talk::Seek { referee, fresh: false };
                    room.send(from.id, &Message::Game(self.game.id, seek));
                } else if !fresh && self.fresh {
                    room.news.push(News::WrongSide);
                }
            }
            Talk::Seek { referee: false, .. } if referee => self.seek(from.id, room),
            Talk::Seek { referee: true, fresh } if !referee && !linked => {
                let (course, proof) = (self.game.course.clone(), self.proof());
                if self.link(from, fresh, room) {
                    self.tell(Talk::Rejoin { course, proof, fresh: self.fresh }, room);
                }
            }
            Talk::Rejoin { course, proof, fresh } if referee => {
                let (course, undone) = self.merge(course, proof)?;
                if self.link(from, fresh, room) {
                    self.keep(Proof { undone, ..proof });
                    self.arrive(course, room);
                }
            }
            Talk::Over(course, proof) if self.friend.is_none() && !self.game.is_over() => {
                let (ending, undone) =
                    if referee { self.merge(course, proof)? } else { self.ending(course, proof)? };
                self.pending = false;
                self.keep(Proof { undone, ..proof });
                self.change(ending, room);
            }
            _ if !linked => {}
            Talk::Leave => self.part(from.id, room),
            Talk::State(state) if !referee && !state.guest_away => self.follow(state, room)?,
            talk if !self.game.away => self.hear(talk, room)?,
            _ => {}
        }
        Ok(())
    }

    /// Makes `peer` the other side. A copy that was just continued replaces the one before it, and
    /// one that has merely found its way back does not.
    fn link(&mut self, peer: &Peer, fresh: bool, room: &mut Room) -> bool {
        if !fresh && self.partner.is_some_and(|copy| copy != peer.copy) {
            room.send(peer.id, &Message::Game(self.game.id, Talk::Replaced));
            return false;
        }
        if self.friend != Some(peer.id) {
            self.tell(Talk::Replaced, room);
        }
        self.set_friend(Some(peer.id));
        self.partner = Some(peer.copy);
        true
    }

    /// Offers and pings end with their link, and the friend is away until the games have met.
    fn set_friend(&mut self, friend: Option<PeerId>) {
        (self.friend, self.pulse) = (friend, Heartbeat::default());
        (self.game.away, self.game.silent) = (true, false);
        (self.turn.question, self.turn.asked, self.turn.agreed) = (None, None, false);
    }

    /// Goes on from `course`, with the friend there.
    fn arrive(&mut self, course: Story, room: &mut Room) {
        let (was_away, aids) = (std::mem::take(&mut self.game.away), self.turn.aids.clone());
        self.fresh = false;
        room.news.extend(was_away.then(|| News::Back(self.bond.login.clone())));
        self.change(course, room);
        for (seat, aid) in aids.into_iter().filter(|&(seat, _)| was_away && seat == self.seat) {
            self.tell(Talk::Coach(seat, aid), room);
        }
    }

    /// The guest takes the referee's state, and keeps what it has requested since.
    fn follow(&mut self, state: GameState, room: &mut Room) -> Result<(), ProtocolError> {
        let GameState { setup, mut course, proof, watchers, .. } = state;
        if setup != self.game.setup || !self.is_credible(&course) {
            return Err(ProtocolError);
        }
        self.pending &=
            !self.game.away && course.resigned.is_none() && course.moves == self.confirmed();
        if self.pending {
            course.moves = self.game.moves().to_vec();
        }
        if course.moves != self.game.moves() {
            self.floor = None;
        }
        let resigned =
            Story { resigned: course.resigned.or(self.game.resigned()), ..course.clone() };
        self.game.watchers = watchers.into();
        self.keep(proof);
        self.arrive(if resigned.is_legal(&setup.start) { resigned } else { course }, room);
        Ok(())
    }

    fn confirmed(&self) -> &[Cell] {
        let moves = self.game.moves();
        &moves[..moves.len().saturating_sub(self.pending.into())]
    }

    /// Whether `course` has the guest do only what it did, and undoes only what it agreed to.
    /// A save may lack the last of these, so after one the referee's word is taken.
    fn is_credible(&self, course: &Story) -> bool {
        let common = course.moves.iter().zip(self.game.moves()).take_while(|(a, b)| a == b).count();
        let forged = self.game.last_by(self.seat, course.moves.len()) >= Some(common);
        let cut = common < self.confirmed().len() && self.floor.is_none_or(|floor| common < floor);
        let ending = match self.game.resigned() {
            Some(seat) if seat == self.seat => true,
            Some(_) => *course == self.game.course,
            None => course.resigned != Some(self.seat),
        };
        self.fresh || (!forged && !cut && ending)
    }

    /// How the guest's game ends and its number of take-backs, given the last word of a referee
    /// who has closed it.
    fn ending(&self, course: Story, proof: Proof) -> Result<(Story, u32), ProtocolError> {
        let referee = self.seat.other();
        if course.is_legal(&self.game.start()) && self.is_credible(&course) {
            Ok((course, proof.undone))
        } else if course.resigned == Some(referee) {
            // It has lost a save, and then resigned.
            Ok((self.game.resigned_by(referee), self.bond.undone))
        } else {
            Err(ProtocolError)
        }
    }

    /// The referee's game and its number of take-backs, once it has taken from the guest's copy
    /// whatever the guest may do anyway and whatever bears the referee's own seal.
    fn merge(&self, theirs: Story, proof: Proof) -> Result<(Story, u32), ProtocolError> {
        let (start, ours) = (self.game.start(), &self.game.course);
        if !theirs.is_legal(&start) {
            return Err(ProtocolError);
        }
        let sealed = proof.seal == self.seal(proof.undone, &theirs);
        let none_of_ours =
            self.game.last_by(self.seat, theirs.moves.len()) < Some(ours.moves.len());
        // Only lost saves can make us seal two different moves at one point. The guest's was seen.
        let fork = theirs.moves.iter().zip(&ours.moves).position(|(a, b)| a != b);
        let we_forked = self.fresh && fork.is_some_and(|at| self.game.mover(at) == self.seat);
        let newer = match proof.undone.cmp(&self.bond.undone) {
            _ if self.game.is_over() && !self.fresh => false,
            Ordering::Greater => sealed,
            Ordering::Equal if we_forked => sealed,
            Ordering::Equal => theirs.moves.starts_with(&ours.moves) && (sealed || none_of_ours),
            Ordering::Less => false,
        };
        let resigned =
            ours.resigned.or(theirs.resigned.filter(|&seat| sealed || seat != self.seat));
        let (moves, undone) = if newer {
            (theirs.moves, proof.undone)
        } else {
            (ours.moves.clone(), self.bond.undone)
        };
        let mut course = Story { moves, resigned };
        if !course.is_legal(&start) {
            course.resigned = None;
        }
        Ok((course, undone))
    }

    /// What tells the friend how the game ended, if it has.
    pub(in crate::net) fn last_word(&self) -> Option<Talk> {
        self.game.is_over().then(|| Talk::Over(self.game.course.clone(), self.proof()))
    }

    /// What goes with our course. The referee's secret is no part of it.
    pub(super) fn proof(&self) -> Proof {
        let FriendLink { referee, undone, key, .. } = self.bond;
        Proof { undone, seal: if referee { self.seal(undone, &self.game.course) } else { key } }
    }

    /// The referee's proof to itself of its own part in `course`: its moves, or else that it resigned.
    fn seal(&self, undone: u32, course: &Story) -> Token {
        let mut bytes = self.game.id.0.to_le_bytes().to_vec();
        if course.resigned != Some(self.seat) {
            let count = self.game.last_by(self.seat, course.moves.len()).map_or(0, |last| last + 1);
            bytes.extend(undone.to_le_bytes());
            bytes.extend(course.moves.iter().take(count).map(|cell| cell.index() as u8));
        }
        self.bond.key.sign(&bytes)
    }

    /// Puts `proof` in the bond, to be saved. The referee keeps its secret in place of the seal.
    pub(super) fn keep(&mut self, proof: Proof) {
        self.bond.undone = proof.undone;
        if !self.bond.referee {
            self.bond.key = proof.seal;
        }
        self.game.side = Some((self.seat, self.bond.clone()));
    }
}
