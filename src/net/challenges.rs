//! Challenges and open offers, made and received, up to the start of a game.
//!
//! A game begins in four steps: `challenge`, `accept`, `start`, and the first `state` of the one who
//! accepted. So a challenger who was suspended never begins a game that the other has backed out of.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::api::{FriendQuestion, News, PeerId, Whom};
use super::peers::{Peer, Peers};
use super::protocol::{Message, ProtocolError, SentRecord};
use crate::play::{Clock, Controller, GameId, GameRecord};

/// How long a login's challenges are declined unseen after one was declined.
const QUIET_TIME: Duration = Duration::from_secs(20);
/// The challenges of one login that are shown before each brings a quiet time, twice the last.
const FREE_CHALLENGES: u32 = 3;

/// One challenge between us and one peer, with the game as its challenger sees it.
#[derive(Clone, Debug)]
pub(super) struct Challenge {
    pub(super) peer: PeerId,
    pub(super) game: SentRecord,
}

impl Challenge {
    fn id(&self) -> GameId {
        self.game.0.id
    }
}

/// A challenge that has been accepted, by us or by the peer, and whose game has yet to begin.
#[derive(Debug)]
pub(super) struct Accepted {
    pub(super) peer: PeerId,
    /// As we will play it.
    pub(super) game: GameRecord,
}

/// The challenge that the player wants made.
#[derive(Debug)]
pub(super) struct Invitation {
    pub(super) whom: Whom,
    pub(super) login: String,
    pub(super) game: GameRecord,
    /// Whether it takes up an open offer, and so ends with that.
    pub(super) takes_offer: bool,
}

/// What decides whether a challenge to us is put to the player.
#[derive(Clone, Copy)]
pub(super) struct Availability<'a> {
    pub(super) is_listed: bool,
    /// Whether no game with a friend is going on. Until then, challenges wait.
    pub(super) is_free: bool,
    pub(super) is_in_lobby: bool,
    pub(super) ignored: &'a BTreeSet<String>,
}

/// Every challenge and offer of ours, or to us, that is still open.
#[derive(Debug, Default)]
pub(super) struct Challenges {
    pub(super) invitation: Option<Invitation>,
    /// The game that we offer to anyone.
    pub(super) offer: Option<GameRecord>,
    /// A login is challenged on all its terminals, since the player may be at any one.
    sent: Vec<Challenge>,
    /// Oldest first.
    pub(super) received: Vec<Challenge>,
    pub(super) accepted: Option<Accepted>,
    /// For each uid, how many were shown since we last accepted one, and when the next may be.
    shown: FxHashMap<u32, (u32, Instant)>,
}

impl Challenges {
    /// The challenge to answer. Of two that crossed, that with the lower id is answered first.
    pub(super) fn question(&self, peers: &Peers) -> Option<(Challenge, FriendQuestion)> {
        let mut open = self.received.iter().filter(|challenge| !self.gives_way(challenge));
        let found = open.find_map(|challenge| {
            let peer = peers.all.get(&challenge.peer).filter(|peer| peer.status.listed)?;
            let from = peers.login(peer.uid)?;
            let (game, takes_offer) = (challenge.game.against(from), self.takes_offer(challenge));
            let question =
                FriendQuestion::Challenge { from: from.into(), game: game.into(), takes_offer };
            Some((challenge.clone(), question))
        });
        found.filter(|_| self.accepted.is_none())
    }

    /// Takes a challenge from a peer, or declines it if another login has asked too often.
    pub(super) fn receive(
        &mut self,
        from: &Peer,
        game: SentRecord,
        now: Instant,
        peers: &mut Peers,
    ) -> Result<(), ProtocolError> {
        if !is_new(&game.0) {
            return Err(ProtocolError);
        }
        let challenge = Challenge { peer: from.id, game };
        let is_wanted = from.uid == peers.own_uid
            || self.invitation.as_ref().is_some_and(|it| peers.is(from, &it.whom));
        let (count, quiet_until) = self.shown.entry(from.uid).or_insert((0, now));
        if now < *quiet_until && !is_wanted {
            peers.send(from.id, &Message::Decline { id: challenge.id() });
            return Ok(());
        }
        *count = count.saturating_add(1);
        if let Some(extra) = count.checked_sub(FREE_CHALLENGES) {
            *quiet_until = now + QUIET_TIME * (1 << extra.min(5));
        }
        self.received.retain(|old| old.peer != from.id);
        self.received.push(challenge);
        Ok(())
    }

    pub(super) fn decline(&mut self, challenge: &Challenge, now: Instant, peers: &mut Peers) {
        self.received.retain(|other| other.peer != challenge.peer);
        let uid = peers.all.get(&challenge.peer).map(|peer| peer.uid);
        if let Some((_, quiet_until)) = uid.and_then(|uid| self.shown.get_mut(&uid)) {
            *quiet_until = (now + QUIET_TIME).max(*quiet_until);
        }
        peers.send(challenge.peer, &Message::Decline { id: challenge.id() });
    }

    pub(super) fn accept(&mut self, challenge: Challenge, peers: &mut Peers) {
        self.withdraw(peers);
        self.received.retain(|other| other.peer != challenge.peer);
        let Some(peer) = peers.all.get(&challenge.peer) else { return };
        self.shown.remove(&peer.uid);
        let game = challenge.game.against(peers.login(peer.uid).unwrap_or_default());
        self.accepted = Some(Accepted { peer: peer.id, game });
        peers.send(challenge.peer, &Message::Accept { id: challenge.id() });
    }

    /// Tells `peer` to start, if it has accepted our challenge `id`.
    pub(super) fn receive_acceptance(&mut self, peer: &Peer, id: GameId, peers: &mut Peers) {
        let Some(mut game) = self.answered(peer.id, id, peers) else { return };
        let friend = Controller::Friend(peers.login(peer.uid).unwrap_or_default().into());
        game.setup.seats[game.setup.home.other().index()] = friend;
        self.accepted = Some(Accepted { peer: peer.id, game });
        peers.send(peer.id, &Message::Start { id });
    }

    /// The game to begin, if `id` is that of the accepted challenge between us and `peer`.
    pub(super) fn take_accepted(&mut self, peer: PeerId, id: GameId) -> Option<GameRecord> {
        self.accepted.take_if(|it| (it.peer, it.game.id) == (peer, id)).map(|it| it.game)
    }

    /// Gives up our own challenge, and the one that has been accepted.
    pub(super) fn withdraw(&mut self, peers: &mut Peers) {
        self.invitation = None;
        if let Some(Accepted { peer, game }) = self.accepted.take() {
            peers.send(peer, &Message::Withdraw { id: game.id });
        }
        for challenge in self.sent.drain(..) {
            peers.send(challenge.peer, &Message::Withdraw { id: challenge.id() });
        }
    }

    /// Ends our challenge, if `id` is an answer to it, and gives its game.
    pub(super) fn answered(
        &mut self,
        by: PeerId,
        id: GameId,
        peers: &mut Peers,
    ) -> Option<GameRecord> {
        let index = self.sent.iter().position(|sent| (sent.peer, sent.id()) == (by, id))?;
        let challenge = self.sent.remove(index);
        self.withdraw(peers);
        Some(*challenge.game.0)
    }

    /// Forgets the challenges of `peer`: the one with this `id`, or else any.
    pub(super) fn forget(&mut self, peer: PeerId, id: Option<GameId>, peers: &mut Peers) {
        let lapses = |from, game| from == peer && id.is_none_or(|id| id == game);
        self.received.retain(|challenge| !lapses(challenge.peer, challenge.id()));
        if self.accepted.take_if(|it| lapses(it.peer, it.game.id)).is_some() {
            peers.news.push(News::Withdrawn);
        }
    }

    /// Sends, withdraws and answers whatever needs no word from the player.
    pub(super) fn update(
        &mut self,
        ours: Availability<'_>,
        new_id: impl FnMut() -> GameId,
        peers: &mut Peers,
    ) {
        self.received.retain(|challenge| {
            let login = peers.all.get(&challenge.peer).and_then(|peer| peers.login(peer.uid));
            let is_ignored = login.is_some_and(|login| ours.ignored.contains(login))
                && self.sent.iter().all(|sent| sent.peer != challenge.peer);
            if is_ignored {
                peers.send(challenge.peer, &Message::Decline { id: challenge.id() });
            }
            ours.is_listed && !is_ignored
        });
        self.send_invitation(new_id, peers);
        // Whoever waits in the lobby for this very game needs no question.
        let is_awaited = |challenge: &Challenge| {
            let is_same = |sent: &Challenge| sent.game.0.has_terms_of(&challenge.game.0);
            self.crossing(challenge).is_some_and(is_same) || self.takes_offer(challenge)
        };
        let awaited = self.question(peers).map(|question| question.0).filter(is_awaited);
        if let Some(challenge) = awaited.filter(|_| ours.is_free && ours.is_in_lobby) {
            self.accept(challenge, peers);
        }
    }

    /// Brings the challenges that we have sent into line with who is there.
    fn send_invitation(&mut self, mut new_id: impl FnMut() -> GameId, peers: &mut Peers) {
        let Some(invitation) = &self.invitation else { return };
        let is_target = |peer: &&Peer| {
            let offers = |offer: &SentRecord| offer.0.id == invitation.game.id;
            peers.is(peer, &invitation.whom)
                && (!invitation.takes_offer || peer.status.offer.as_ref().is_some_and(offers))
        };
        let targets: Vec<PeerId> = peers.listed().filter(is_target).map(|peer| peer.id).collect();
        for challenge in self.sent.extract_if(.., |sent| !targets.contains(&sent.peer)) {
            peers.send(challenge.peer, &Message::Withdraw { id: challenge.id() });
        }
        for &peer in &targets {
            if self.sent.iter().all(|sent| sent.peer != peer) {
                let game = SentRecord::of(&GameRecord { id: new_id(), ..invitation.game.clone() });
                peers.send(peer, &Message::Challenge { game: game.clone() });
                self.sent.push(Challenge { peer, game });
            }
        }
        let is_in_vain =
            |it: &mut Invitation| targets.is_empty() && matches!(it.whom, Whom::Person(_));
        if let Some(Invitation { login, takes_offer, .. }) = self.invitation.take_if(is_in_vain) {
            peers.news.push(if takes_offer { News::OfferGone(login) } else { News::Gone(login) });
        }
    }

    /// Our challenge to the peer who has sent `challenge`.
    fn crossing(&self, challenge: &Challenge) -> Option<&Challenge> {
        self.sent.iter().find(|sent| sent.peer == challenge.peer)
    }

    fn gives_way(&self, challenge: &Challenge) -> bool {
        self.crossing(challenge).is_some_and(|ours| ours.id() < challenge.id())
    }

    fn takes_offer(&self, challenge: &Challenge) -> bool {
        let theirs = &challenge.game.0;
        let is_it =
            |ours: &GameRecord| ours.has_terms_of(theirs) && ours.setup.home != theirs.setup.home;
        self.offer.as_ref().is_some_and(is_it)
    }
}

/// Whether nothing has happened in `game` yet, as must be so of one that is proposed.
pub(super) fn is_new(game: &GameRecord) -> bool {
    let has_full_time = game.clock.is_none_or(|clock| clock == Clock::new(clock.control));
    game.timeline.played().is_empty()
        && game.ending().is_none()
        && game.take_backs == 0
        && has_full_time
}
