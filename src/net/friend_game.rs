//! Our side of a game against a friend: proposals, the clocks, and finding the friend again.
//!
//! The game itself is a [`Match`], which its owner lends for each event in a [`Context`]. Only that
//! judges a move, a take-back or an ending. What is here decides when to ask it, and whom to tell.
//!
//! Each player times their own moves, so the delay of the link costs neither of them anything. The
//! friend's clock runs here as an estimate, and is called out only [`GRACE`] after it reaches zero.

use std::time::{Duration, Instant};

use super::agreement::{self, Progress};
use super::api::{Activity, CoachUse, GameCopy, News, Obstacle, PeerId, Proposal};
use super::heartbeat::{Heartbeat, Silence};
use super::link::{FriendLink, keyed_hash};
use super::peers::{Peer, Peers};
use super::protocol::{GameEvent, GameState, Held, Message, ProtocolError, Revision};
use super::shared_game::{GameHandle, SharedGame, describe_change};
use crate::game::{MoveName, Seat};
use crate::play::{Clock, Controller, Ending, GameId, GameRecord, Match, Refusal, Setup};

/// How long a drop or a slow link may last before it costs time on the clock.
pub(super) const GRACE: Duration = Duration::from_secs(20);
/// A timer that is this late shows that we were stopped, and may have lines still to read.
const LATE: Duration = Duration::from_secs(1);
/// How often one side may make a proposal while the board stays the same.
const MOST_PROPOSALS: u8 = 3;

/// What a [`FriendGame`] borrows while it handles one event.
pub(super) struct Context<'a> {
    pub(super) game: &'a mut Match,
    pub(super) link: &'a mut FriendLink,
    pub(super) peers: &'a mut Peers,
    pub(super) now: Instant,
}

impl Context<'_> {
    pub(super) fn record(&self) -> &GameRecord {
        self.game.record()
    }

    /// Ours.
    fn seat(&self) -> Seat {
        self.record().setup.home
    }

    fn revision(&self) -> Revision {
        (self.record().take_backs, self.record().timeline.played().len())
    }
}

/// How we stand with the friend in a game that we have open, whether or not they are there.
#[derive(Debug)]
pub(super) struct FriendGame {
    pub(super) shared: SharedGame,
    /// The name that both sides know the game by.
    pub(super) id: GameId,
    /// The friend's uid and login.
    pub(super) uid: u32,
    pub(super) login: String,
    /// Who has the other side open.
    pub(super) friend: Option<PeerId>,
    /// The running copies that have had it, the latest last.
    instances: Vec<u64>,
    heartbeat: Heartbeat,
    /// Whether our copy comes from a save, and has not met the friend's yet.
    is_continued: bool,
    /// How few moves we have agreed to go back to. Consent outlasts a drop.
    fewest_moves: Option<usize>,
    rematch: Rematch,
    /// The friend is not called out of time before this.
    claim_after: Option<Instant>,
    turn: Turn,
}

/// How far a rematch has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rematch {
    Unwanted,
    /// We have asked for one. That outlasts a drop.
    Wanted,
    Agreed,
}

/// What lapses when the board changes.
#[derive(Debug, Default)]
struct Turn {
    ours: Option<Proposal>,
    theirs: Option<Proposal>,
    /// The proposals made, by seat.
    counts: [u8; 2],
    /// The uses of the coach that have been announced.
    coach: Vec<(Seat, CoachUse)>,
}

/// Beginning and leaving.
impl FriendGame {
    /// The game `handle`, which begins now with `friend` at the other side.
    pub(super) fn begin(handle: GameHandle, friend: &Peer, cx: &mut Context<'_>) -> Self {
        let instances = vec![friend.greeting.instance];
        let game = Self { friend: Some(friend.id), instances, ..Self::new(handle, cx) };
        cx.peers.news.push(News::Started);
        game.publish(cx);
        game
    }

    /// A saved game. Its clocks stand still until the friend is there.
    pub(super) fn rejoin(handle: GameHandle, cx: &mut Context<'_>) -> Self {
        // The save does not say whether we had asked for a take-back.
        let mut game = Self { is_continued: true, fewest_moves: Some(0), ..Self::new(handle, cx) };
        game.shared.is_away = true;
        game.publish(cx);
        game
    }

    fn new(handle: GameHandle, cx: &Context<'_>) -> Self {
        let login = match cx.record().setup.opponent() {
            Controller::Friend(login) => crate::text::shown(login, 64),
            _ => String::new(),
        };
        Self {
            shared: SharedGame::new(handle),
            id: cx.record().id,
            uid: cx.link.uid,
            login,
            friend: None,
            instances: Vec::new(),
            heartbeat: Heartbeat::default(),
            is_continued: false,
            fewest_moves: None,
            rematch: Rematch::Unwanted,
            claim_after: None,
            turn: Turn::default(),
        }
    }

    /// The next game, with sides swapped, if both have agreed to it.
    pub(super) fn agreed_rematch(&self, cx: &Context<'_>) -> Option<GameCopy> {
        (self.rematch == Rematch::Agreed).then(|| {
            let old = cx.record();
            let setup = Setup { starter: old.setup.starter, ..old.setup.swapped() };
            let clock = old.clock.map(|clock| Clock::new(clock.control));
            let secret = cx.link.secret.map(|secret| keyed_hash(secret, b"rematch"));
            GameCopy {
                record: GameRecord { id: self.rematch_id(), clock, ..GameRecord::new(setup) },
                link: FriendLink { secret, receipt: None, ..cx.link.clone() },
            }
        })
    }

    /// Goes on to that game, which has been opened as `handle`.
    pub(super) fn begin_rematch(&mut self, handle: GameHandle, cx: &mut Context<'_>) {
        (self.shared.handle, self.shared.running, self.id) = (handle, None, cx.record().id);
        (self.rematch, self.fewest_moves, self.turn) = (Rematch::Unwanted, None, Turn::default());
        cx.peers.news.push(News::Started);
        self.publish(cx);
    }

    /// Tells the friend that the game is closed here.
    pub(super) fn leave(&self, peers: &mut Peers) {
        self.tell(GameEvent::Leave, peers);
    }

    /// What the lobby says of us while we play `record`.
    pub(super) fn activity(&self, record: &GameRecord) -> Activity {
        let instance = self.instances.last().copied().unwrap_or_default();
        Activity::WithFriend { board: record.setup.board(), uid: self.uid, instance }
    }

    fn rematch_id(&self) -> GameId {
        GameId(self.id.0.wrapping_add(1))
    }
}

/// What the player does.
impl FriendGame {
    pub(super) fn place(&mut self, name: MoveName, cx: &mut Context<'_>) -> Result<(), Obstacle> {
        if self.time_out(cx.record()).is_some_and(|(seat, at)| seat == cx.seat() && at <= cx.now) {
            self.concede(Ending::Time(cx.seat()), cx)?;
        }
        let after = cx.game.try_move(name)?;
        self.friend.ok_or(Obstacle::Away)?;
        // An ending on the board is final, so it must not cross the take-back that we asked for.
        if after.outcome().is_some() && self.turn.ours.is_some() {
            return Err(Obstacle::Unanswered);
        }
        Ok(self.change(cx, |game| game.place(name))?)
    }

    pub(super) fn resign(&mut self, cx: &mut Context<'_>) -> Result<(), Obstacle> {
        Ok(self.concede(Ending::Resigned(cx.seat()), cx)?)
    }

    pub(super) fn propose(&mut self, what: Proposal, cx: &mut Context<'_>) -> Result<(), Obstacle> {
        self.count_own_time(cx);
        let kept = check_proposal(cx.game, cx.seat(), what)?;
        self.friend.ok_or(Obstacle::Away)?;
        if (what, self.turn.theirs) == (Proposal::Rematch, Some(Proposal::Rematch)) {
            return self.answer(true, cx);
        }
        if self.turn.ours.is_some() {
            return Err(Obstacle::Unanswered);
        }
        if !self.count_proposal(cx.seat()) {
            return Err(Obstacle::TooSoon);
        }
        self.turn.ours = Some(what);
        self.fewest_moves = self.fewest_moves.into_iter().chain(kept).min();
        if what == Proposal::Rematch {
            self.rematch = Rematch::Wanted;
        }
        self.tell(GameEvent::Propose(what, cx.revision()), cx.peers);
        Ok(())
    }

    /// The friend's open proposal.
    pub(super) fn question(&self) -> Option<Proposal> {
        self.turn.theirs
    }

    /// Answers the friend's proposal. Whoever says yes carries it out.
    pub(super) fn answer(&mut self, yes: bool, cx: &mut Context<'_>) -> Result<(), Obstacle> {
        let (what, asker) = (self.turn.theirs.take().ok_or(Obstacle::Gone)?, cx.seat().other());
        let decline = GameEvent::Decline(what, cx.revision());
        match what {
            _ if !yes => self.tell(decline, cx.peers),
            Proposal::Rematch => self.rematch = Rematch::Agreed,
            Proposal::TakeBack => self
                .change(cx, |game| game.take_back(asker))
                .inspect_err(|_| self.tell(decline, cx.peers))?,
        }
        Ok(())
    }

    /// Tells the friend and the watchers of each kind of help, once a move.
    pub(super) fn use_coach(&mut self, help: CoachUse, cx: &mut Context<'_>) {
        if self.is_first_use(cx.seat(), help) {
            let message = Message::Game { id: self.id, event: GameEvent::Coach(help) };
            cx.peers.send_to_all(|peer| peer.watches || Some(peer.id) == self.friend, &message);
        }
    }

    /// Counts a proposal, and says whether it is allowed.
    fn count_proposal(&mut self, by: Seat) -> bool {
        let count = &mut self.turn.counts[by.index()];
        *count = count.saturating_add(1);
        *count <= MOST_PROPOSALS
    }

    fn is_first_use(&mut self, seat: Seat, help: CoachUse) -> bool {
        let is_first = !self.turn.coach.contains(&(seat, help));
        self.turn.coach.extend(is_first.then_some((seat, help)));
        is_first
    }

    fn concede(&mut self, ending: Ending, cx: &mut Context<'_>) -> Result<(), Refusal> {
        self.change(cx, |game| game.concede(ending))
    }

    /// Asks the match for a change of our own and, unless that is refused, tells the friend.
    fn change(
        &mut self,
        cx: &mut Context<'_>,
        change: impl FnOnce(&mut Match) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.shared.count_time(cx.game, cx.now);
        let old = cx.record().clone();
        change(cx.game)?;
        self.next_turn(&old, cx);
        self.publish(cx);
        Ok(())
    }

    /// Reports how the game has changed since it was `old`, and starts the next turn.
    fn next_turn(&mut self, old: &GameRecord, cx: &mut Context<'_>) {
        cx.peers.news.extend(describe_change(old, cx.game.record()));
        self.shared.start_turn(cx.record(), cx.now);
        self.turn = Turn::default();
    }
}

/// Time, and the friend's coming and going.
impl FriendGame {
    /// When [`FriendGame::tick`] has something to do in `record`.
    pub(super) fn due(&self, record: &GameRecord) -> Option<Instant> {
        self.heartbeat.due().into_iter().chain(self.time_out(record).map(|(_, at)| at)).min()
    }

    /// Notes a friend's silence, or a clock that has run out. Call it with no line left to read.
    pub(super) fn tick(&mut self, cx: &mut Context<'_>) {
        self.heartbeat.tick(cx.now);
        self.report_absence(cx.peers);
        match self.time_out(cx.record()).filter(|&(_, at)| at <= cx.now) {
            Some((seat, at)) if seat != cx.seat() && cx.now > at + LATE => {
                self.claim_after = Some(cx.now + LATE);
            }
            Some((seat, _)) => _ = self.concede(Ending::Time(seat), cx),
            None => {}
        }
    }

    /// Shows our copy to a newcomer who may have the other side.
    pub(super) fn greet(&self, peer: PeerId, cx: &mut Context<'_>) {
        if self.friend.is_none() && cx.peers.all.get(&peer).is_some_and(|it| it.uid == self.uid) {
            cx.peers.send(peer, &self.state(cx));
        }
    }

    /// Notes that `peer` has gone, or has closed the game. Its clock runs on, whoever is to move.
    pub(super) fn lose(&mut self, peer: PeerId, cx: &mut Context<'_>) {
        if self.friend == Some(peer) {
            self.set_friend(None, cx);
            self.shared.start_clock(cx.record(), cx.seat().other(), cx.now + GRACE);
            // It may have come back already, before its old link was seen to end.
            let state = self.state(cx);
            cx.peers.send_to_all(|other| other.uid == self.uid && other.id != peer, &state);
        }
    }

    /// Asks the friend for a sign of life, if it is time to.
    pub(super) fn ping(&mut self, now: Instant, peers: &mut Peers) {
        let has_sent = !peers.orders.is_empty();
        if let Some(friend) = self.friend.filter(|_| self.heartbeat.should_ping(now, has_sent)) {
            peers.send(friend, &Message::Ping);
        }
    }

    /// Tells the friend that we are being suspended, or are back. That stops no clock.
    pub(super) fn set_paused(&self, is_paused: bool, peers: &mut Peers) {
        if let Some(friend) = self.friend {
            peers.send(friend, if is_paused { &Message::Pause } else { &Message::Pong });
        }
    }

    /// Notes that the friend is being suspended.
    pub(super) fn receive_pause(&mut self, peers: &mut Peers) {
        self.heartbeat.pause();
        self.report_absence(peers);
    }

    /// Takes a sign of life. If it ends a silence, both sides come to show the same times again.
    pub(super) fn receive_pong(&mut self, cx: &mut Context<'_>) {
        let friends_clock = self.shared.running.filter(|&(seat, _)| seat != cx.seat());
        match (self.heartbeat.answer(), friends_clock) {
            // Their turn may have begun while they were suspended, and only we know when.
            (Some(Silence::Paused), Some(_)) => {
                self.shared.count_time(cx.game, cx.now);
                self.publish(cx);
            }
            // Our move has only now arrived, so their clock has only now started.
            (Some(Silence::Since(asked)), Some((_, started))) if asked <= started => {
                self.shared.start_turn(cx.record(), cx.now);
            }
            _ => {}
        }
        self.report_absence(cx.peers);
    }

    /// Whose clock runs, and when that side loses by it.
    fn time_out(&self, record: &GameRecord) -> Option<(Seat, Instant)> {
        let (seat, zero) = self.shared.deadline(record)?;
        if seat == record.setup.home {
            return Some((seat, zero));
        }
        // No move can be on its way from a friend who has gone or is suspended.
        let may_have_moved =
            self.friend.is_some() && self.heartbeat.silence != Some(Silence::Paused);
        let at = if may_have_moved { zero + GRACE } else { zero };
        Some((seat, at.max(self.claim_after.unwrap_or(at))))
    }

    /// Counts the time that our own clock has run. The friend's is the friend's to say.
    fn count_own_time(&mut self, cx: &mut Context<'_>) {
        if self.shared.is_timing(cx.seat()) {
            self.shared.count_time(cx.game, cx.now);
        }
    }

    /// Proposals and pings end with their link.
    fn set_friend(&mut self, friend: Option<PeerId>, cx: &mut Context<'_>) {
        (self.friend, self.heartbeat) = (friend, Heartbeat::default());
        (self.turn.ours, self.turn.theirs) = (None, None);
        self.shared.stop_clock(cx.game, cx.now);
        self.report_absence(cx.peers);
    }

    fn report_absence(&mut self, peers: &mut Peers) {
        let is_away = self.friend.is_none() || self.heartbeat.silence.is_some();
        if std::mem::replace(&mut self.shared.is_away, is_away) != is_away {
            peers.news.push(if is_away { News::Away } else { News::Back }(self.login.clone()));
        }
    }
}

/// What passes between the two sides.
impl FriendGame {
    /// Takes `state` as a yes, if it begins the rematch that we asked for.
    pub(super) fn look_for_rematch(&mut self, from: &Peer, state: &GameState) {
        let is_it = (from.uid, state.game.0.id) == (self.uid, self.rematch_id());
        if is_it && self.rematch == Rematch::Wanted && state.held != Held::Saved {
            self.rematch = Rematch::Agreed;
        }
    }

    /// Takes in a copy of this game.
    pub(super) fn receive_state(
        &mut self,
        from: &Peer,
        state: &GameState,
        cx: &mut Context<'_>,
    ) -> Result<(), ProtocolError> {
        let (theirs, is_new) = (&*state.game.0, self.friend != Some(from.id));
        if theirs.setup.home == cx.seat() {
            self.meet_own_side(from, state.held, cx);
            return Ok(());
        }
        let is_joining = is_new && state.held != Held::Saved;
        if is_joining && !self.admit(from, state.held, cx) {
            return Ok(());
        }
        // Play goes on only from the copy of a friend who is there.
        if state.held != Held::Saved || theirs.ending().is_some() {
            self.count_own_time(cx);
            let old = cx.record().clone();
            cx.game.adopt(&agreement::merge(&old, cx.link, state, self.fewest_moves)?);
            if Progress::of(cx.record()) != Progress::of(&old) {
                self.fewest_moves = None;
                self.next_turn(&old, cx);
            }
        }
        if is_joining {
            self.shared.start_turn(cx.record(), cx.now);
        }
        let is_behind =
            cx.game.ending().is_some() && Progress::of(theirs) < Progress::of(cx.record());
        if is_joining || (is_new && is_behind) {
            cx.peers.send(from.id, &self.state(cx));
        }
        Ok(())
    }

    /// Takes in what the friend says of this game.
    pub(super) fn receive_event(&mut self, from: PeerId, event: GameEvent, cx: &mut Context<'_>) {
        let seat = cx.seat().other();
        match event {
            _ if self.friend != Some(from) => {}
            GameEvent::Leave => self.lose(from, cx),
            GameEvent::Propose(what, about) if about == cx.revision() => self.consider(what, cx),
            GameEvent::Decline(what, about)
                if about == cx.revision() && self.turn.ours == Some(what) =>
            {
                (self.turn.ours, self.rematch, self.fewest_moves) = (None, Rematch::Unwanted, None);
                cx.peers.news.push(News::Declined(self.login.clone(), Some(what)));
            }
            GameEvent::Coach(help) if self.is_first_use(seat, help) => {
                cx.peers.news.push(News::UsedCoach(seat, help));
            }
            _ => {}
        }
    }

    fn consider(&mut self, what: Proposal, cx: &mut Context<'_>) {
        let friend = cx.seat().other();
        let is_possible = check_proposal(cx.game, friend, what).is_ok();
        if (what, self.turn.ours) == (Proposal::Rematch, Some(Proposal::Rematch)) {
            self.rematch = Rematch::Agreed;
        } else if is_possible && self.count_proposal(friend) {
            self.turn.theirs = Some(what);
        } else {
            self.tell(GameEvent::Decline(what, cx.revision()), cx.peers);
        }
    }

    /// Two terminals of one login have opened the same side. The one that had it first keeps it.
    fn meet_own_side(&self, from: &Peer, held: Held, cx: &mut Context<'_>) {
        let is_later = held == Held::Open || cx.peers.instance > from.greeting.instance;
        match held {
            _ if self.friend.is_some() || held == Held::Saved => {}
            _ if self.is_continued && is_later => cx.peers.news.push(News::WrongSide),
            Held::Continued => cx.peers.send(from.id, &self.state(cx)),
            _ => {}
        }
    }

    /// Makes `peer` the other side. A terminal that has just continued the game replaces the one
    /// before it, and one that was replaced and has merely found its way back does not.
    fn admit(&mut self, peer: &Peer, held: Held, cx: &mut Context<'_>) -> bool {
        let instance = peer.greeting.instance;
        let is_latest = self.instances.last() == Some(&instance);
        if held == Held::Open && !is_latest && self.instances.contains(&instance) {
            cx.peers.send(peer.id, &Message::Game { id: self.id, event: GameEvent::Replaced });
            return false;
        }
        self.tell(GameEvent::Replaced, cx.peers);
        self.instances.retain(|&other| other != instance);
        self.instances.push(instance);
        self.is_continued = false;
        self.set_friend(Some(peer.id), cx);
        true
    }

    fn state(&self, cx: &Context<'_>) -> Message {
        let held = if self.is_continued { Held::Continued } else { Held::Open };
        Message::State(agreement::state(cx.record(), cx.link, held))
    }

    /// Sends our copy to the friend or, while they are away, to every terminal of theirs.
    fn publish(&self, cx: &mut Context<'_>) {
        let is_friend = |peer: &Peer| self.friend.map_or(peer.uid == self.uid, |id| id == peer.id);
        cx.peers.send_to_all(is_friend, &self.state(cx));
    }

    /// Says something to the friend, if they are there.
    fn tell(&self, event: GameEvent, peers: &mut Peers) {
        if let Some(friend) = self.friend {
            peers.send(friend, &Message::Game { id: self.id, event });
        }
    }
}

/// Checks that the seat `by` may propose `what`. For a take-back, gives how many moves would stay.
fn check_proposal(game: &Match, by: Seat, what: Proposal) -> Result<Option<usize>, Obstacle> {
    match what {
        Proposal::Rematch => game.ending().map(|_| None).ok_or(Obstacle::TooSoon),
        Proposal::TakeBack => Ok(Some(game.try_take_back(by)?.timeline.played().len())),
    }
}
