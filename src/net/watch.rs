//! Watching a game, and finding it again after a drop.

use super::bond::Token;
use super::peers::{Peer, Room};
use super::wire::{GameState, Message, Presence, Talk};
use super::{News, PeerId, Shared, Whom};
use crate::game::Seat;

#[derive(Debug)]
pub(super) struct Watch {
    whom: Whom,
    /// The uid and login of the referee and of the guest, once they are found.
    players: Option<[(u32, String); 2]>,
    /// The referee, while it is there.
    pub(super) source: Option<PeerId>,
    /// Whose absence was last reported.
    absent: Option<String>,
    pub(super) game: Option<Shared>,
}

impl Watch {
    pub(super) fn new(whom: Whom) -> Self {
        Self { whom, players: None, source: None, absent: None, game: None }
    }

    /// Follows the players as they come and go.
    pub(super) fn settle(&mut self, room: &mut Room) {
        let referees =
            |peer: &Peer| matches!(peer.presence, Presence::Playing { referee: true, .. });
        if let Some(lost) = self.source.take_if(|id| !room.peers.get(id).is_some_and(referees)) {
            room.send(lost, &Message::Unwatch);
            self.miss(self.players.as_ref().map(|[referee, _]| referee.1.clone()), room);
        }
        if self.source.is_some() {
            return;
        }
        let wanted = |both: &[&Peer; 2]| match &self.players {
            Some([referee, guest]) => both.map(|peer| peer.uid) == [referee.0, guest.0],
            None => both.iter().any(|peer| peer.is(&self.whom)),
        };
        let Some(both) = room.pairings().map(|(_, both)| both).find(wanted) else { return };
        let referee = both[0].id;
        self.players = Some(both.map(|peer| (peer.uid, peer.login.clone())));
        self.source = Some(referee);
        room.send(referee, &Message::Watch);
    }

    /// Takes a line from the source.
    pub(super) fn receive(&mut self, id: Token, talk: Talk, room: &mut Room) {
        match talk {
            Talk::State(state) => self.follow(id, state, room),
            Talk::Coach(seat, aid) => room.news.push(News::UsedCoach(seat, aid)),
            _ => {}
        }
    }

    fn follow(&mut self, id: Token, state: GameState, room: &mut Room) {
        let Some([(_, referee), (_, guest)]) = self.players.clone() else { return };
        let absent = state.guest_away.then(|| guest.clone());
        let logins = match state.setup.referee {
            Seat::First => [referee, guest],
            Seat::Second => [guest, referee],
        };
        let new = Shared::new(id, state.setup, logins, None);
        let game = match &mut self.game {
            Some(old) if (old.id, old.setup) == (id, state.setup) => {
                room.news.extend(old.follow(state.course));
                old
            }
            other => {
                room.news.push(News::Started);
                other.insert(Shared { course: state.course, ..new })
            }
        };
        game.watchers = state.watchers.into();
        self.miss(absent, room);
    }

    fn miss(&mut self, absent: Option<String>, room: &mut Room) {
        let Some(game) = &mut self.game else { return };
        game.away = absent.is_some();
        match (std::mem::replace(&mut self.absent, absent.clone()), absent) {
            (None, Some(login)) => room.news.push(News::Away(login)),
            (Some(login), None) => room.news.push(News::Back(login)),
            _ => {}
        }
    }
}
