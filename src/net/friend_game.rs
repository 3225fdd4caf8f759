//! Our side of a game against a friend: moves, proposals, the clocks, and finding the friend again.
//!
//! Each player times their own moves, so the delay of the link costs neither of them anything. The
//! friend's clock runs here as an estimate, and is called out only [`GRACE`] after it reaches zero.

use std::time::{Duration, Instant};

use super::agreement::{self, Progress, last_move_of};
use super::api::{Activity, CoachUse, GameCopy, News, Obstacle, PeerId, Proposal};
use super::heartbeat::Heartbeat;
use super::link::{FriendLink, keyed_hash};
use super::peers::{Peer, Peers};
use super::protocol::{GameEvent, GameState, Held, Message, ProtocolError, Revision};
use super::shared_game::SharedGame;
use crate::game::{Illegal, MoveName, Seat};
use crate::play::{
    Clock, Command, Controller, Ending, Event, GameId, GameRecord, Match, Refusal, Setup,
};

/// How long a drop, a suspension or a slow link may last before it costs time on the clock.
pub(super) const GRACE: Duration = Duration::from_secs(20);
/// A timer that is this late shows that we were stopped, and may have lines still to read.
const LATE: Duration = Duration::from_secs(1);
/// How often one side may make a proposal while the board stays the same.
const MOST_PROPOSALS: u8 = 3;

/// A game that we have open, whether or not the friend is there.
#[derive(Debug)]
pub(super) struct FriendGame {
    pub(super) shared: SharedGame,
    pub(super) link: FriendLink,
    /// Who has the other side open.
    pub(super) friend: Option<PeerId>,
    /// The running copies that have had it, the latest last.
    instances: Vec<u64>,
    heartbeat: Heartbeat,
    /// Whether our copy comes from a save, and has not met the friend's yet.
    is_continued: bool,
    /// How few moves we have agreed to go back to. Consent outlasts a drop.
    fewest_moves: Option<usize>,
    wants_rematch: bool,
    /// The friend is not called out of time before this.
    claim_after: Option<Instant>,
    turn: Turn,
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

impl FriendGame {
    /// A game that begins now, with `friend` at the other side.
    pub(super) fn begin(copy: GameCopy, friend: &Peer, now: Instant, peers: &mut Peers) -> Self {
        let instances = vec![friend.greeting.instance];
        let mut game = Self { friend: Some(friend.id), instances, ..Self::new(copy) };
        game.shared.start_clock(game.record().position().turn(), now);
        peers.news.push(News::Started);
        game.publish(peers);
        game
    }

    /// A saved game. Its clocks stand still until the friend is there.
    pub(super) fn rejoin(copy: GameCopy, peers: &mut Peers) -> Self {
        // The save does not say whether we had asked for a take-back.
        let mut game = Self { is_continued: true, fewest_moves: Some(0), ..Self::new(copy) };
        game.shared.is_away = true;
        game.publish(peers);
        game
    }

    fn new(GameCopy { record, link }: GameCopy) -> Self {
        Self {
            shared: SharedGame::new(record),
            link,
            friend: None,
            instances: Vec::new(),
            heartbeat: Heartbeat::default(),
            is_continued: false,
            fewest_moves: None,
            wants_rematch: false,
            claim_after: None,
            turn: Turn::default(),
        }
    }

    pub(super) fn record(&self) -> &GameRecord {
        &self.shared.record
    }

    /// What there is to save.
    pub(super) fn copy(&self) -> GameCopy {
        GameCopy { record: self.record().clone(), link: self.link.clone() }
    }

    /// The friend's login.
    pub(super) fn login(&self) -> String {
        match self.record().setup.opponent() {
            Controller::Friend(login) => crate::text::shown(login, 64),
            _ => String::new(),
        }
    }

    pub(super) fn activity(&self) -> Activity {
        let instance = self.instances.last().copied().unwrap_or_default();
        Activity::WithFriend { board: self.record().setup.board(), uid: self.link.uid, instance }
    }

    /// Whether it is unfinished, and the friend is there.
    pub(super) fn is_going_on(&self) -> bool {
        self.friend.is_some() && self.record().ending().is_none()
    }

    /// The friend's open proposal.
    pub(super) fn question(&self) -> Option<Proposal> {
        self.turn.theirs
    }

    pub(super) fn place(
        &mut self,
        name: MoveName,
        now: Instant,
        peers: &mut Peers,
    ) -> Result<(), Obstacle> {
        self.check_own_clock(now, peers);
        self.check_unfinished()?;
        let mut referee = Match::resume(self.shared.record_at(now));
        if let [Event::Refused(refusal)] = referee.apply(Command::Place(name))[..] {
            return Err(Obstacle::Refused(refusal));
        }
        self.friend.ok_or(Obstacle::Away)?;
        // An ending on the board is final, so it must not cross the take-back that we asked for.
        if referee.ending().is_some() && self.turn.ours.is_some() {
            return Err(Obstacle::Unanswered);
        }
        self.change(referee.record().clone(), now, peers);
        Ok(())
    }

    pub(super) fn resign(&mut self, now: Instant, peers: &mut Peers) -> Result<(), Obstacle> {
        self.check_unfinished()?;
        self.concede(Ending::Resigned(self.seat()), now, peers);
        Ok(())
    }

    pub(super) fn propose(
        &mut self,
        what: Proposal,
        now: Instant,
        peers: &mut Peers,
    ) -> Result<(), Obstacle> {
        self.check_proposal(self.seat(), what)?;
        self.friend.ok_or(Obstacle::Away)?;
        if (what, self.turn.theirs) == (Proposal::Rematch, Some(Proposal::Rematch)) {
            return self.answer(true, now, peers);
        }
        if self.turn.ours.is_some() {
            return Err(Obstacle::Unanswered);
        }
        if !self.count_proposal(self.seat()) {
            return Err(Obstacle::TooSoon);
        }
        self.turn.ours = Some(what);
        match what {
            Proposal::Rematch => self.wants_rematch = true,
            Proposal::TakeBack => {
                let kept = last_move_of(self.record(), self.seat());
                self.fewest_moves = self.fewest_moves.into_iter().chain(kept).min();
            }
        }
        self.tell(GameEvent::Propose(what, self.revision()), peers);
        Ok(())
    }

    /// Answers the friend's proposal. Whoever says yes carries it out.
    pub(super) fn answer(
        &mut self,
        yes: bool,
        now: Instant,
        peers: &mut Peers,
    ) -> Result<(), Obstacle> {
        match self.turn.theirs.take().ok_or(Obstacle::Gone)? {
            what if !yes => self.tell(GameEvent::Decline(what, self.revision()), peers),
            Proposal::Rematch => self.begin_rematch(now, peers),
            Proposal::TakeBack => {
                let mut record = self.shared.record_at(now);
                let kept = last_move_of(&record, self.seat().other()).ok_or(Obstacle::Gone)?;
                record.timeline = record.timeline.prefix(kept);
                record.take_backs = record.take_backs.saturating_add(1);
                self.change(record, now, peers);
            }
        }
        Ok(())
    }

    /// Tells the friend and the watchers of each kind of help, once a move.
    pub(super) fn use_coach(&mut self, help: CoachUse, peers: &mut Peers) {
        if self.is_first_use(self.seat(), help) {
            let message = Message::Game { id: self.record().id, event: GameEvent::Coach(help) };
            peers.send_to_all(|peer| peer.watches || Some(peer.id) == self.friend, &message);
        }
    }

    /// Tells the friend that the game is closed here.
    pub(super) fn leave(&self, peers: &mut Peers) {
        self.tell(GameEvent::Leave, peers);
    }

    /// Shows our copy to a newcomer who may have the other side.
    pub(super) fn greet(&self, peer: PeerId, peers: &mut Peers) {
        if self.friend.is_none() && peers.all.get(&peer).is_some_and(|it| it.uid == self.link.uid) {
            peers.send(peer, &self.state());
        }
    }

    /// Notes that `peer` has gone, or has closed the game. Its clock runs on, whoever is to move.
    pub(super) fn lose(&mut self, peer: PeerId, now: Instant, peers: &mut Peers) {
        if self.friend == Some(peer) {
            self.set_friend(None, now, peers);
            self.shared.start_clock(self.seat().other(), now + GRACE);
            // It may have come back already, before its old link was seen to end.
            peers
                .send_to_all(|other| other.uid == self.link.uid && other.id != peer, &self.state());
        }
    }

    /// Asks the friend for a sign of life, if it is time to.
    pub(super) fn ping(&mut self, now: Instant, peers: &mut Peers) {
        let has_sent = !peers.orders.is_empty();
        if let Some(friend) = self.friend.filter(|_| self.heartbeat.should_ping(now, has_sent)) {
            peers.send(friend, &Message::Ping);
        }
    }

    /// Notes that the friend has fallen silent, or has answered.
    pub(super) fn set_silent(&mut self, is_silent: bool, peers: &mut Peers) {
        self.heartbeat.set_silent(is_silent);
        self.report_absence(peers);
    }

    /// Tells the friend that we are being suspended, or are back. A short pause costs no time.
    pub(super) fn set_paused(&mut self, is_paused: bool, now: Instant, peers: &mut Peers) {
        let Some(friend) = self.friend else { return };
        peers.send(friend, if is_paused { &Message::Pause } else { &Message::Pong });
        if self.shared.running.is_some_and(|running| running.0 == self.seat()) {
            self.shared.stop_clock(now);
            self.shared.start_clock(self.seat(), if is_paused { now + GRACE } else { now });
        }
    }

    /// When [`FriendGame::tick`] has something to do.
    pub(super) fn due(&self) -> Option<Instant> {
        self.heartbeat.due.into_iter().chain(self.time_out().map(|(_, at)| at)).min()
    }

    /// Notes a friend's silence, or a clock that has run out. Call it with no line left to read.
    pub(super) fn tick(&mut self, now: Instant, peers: &mut Peers) {
        if self.heartbeat.due.is_some_and(|due| due <= now) {
            self.set_silent(true, peers);
        }
        match self.time_out().filter(|&(_, at)| at <= now) {
            Some((seat, at)) if seat != self.seat() && now > at + LATE => {
                self.claim_after = Some(now + LATE);
            }
            Some((seat, _)) => self.concede(Ending::Time(seat), now, peers),
            None => {}
        }
    }

    /// Whether `state` is of this game. It may begin the rematch that we asked for.
    pub(super) fn takes(
        &mut self,
        from: &Peer,
        state: &GameState,
        now: Instant,
        peers: &mut Peers,
    ) -> bool {
        let (id, is_friend) = (state.game.0.id, from.uid == self.link.uid);
        if is_friend && self.wants_rematch && id == self.rematch_id() && state.held != Held::Saved {
            self.begin_rematch(now, peers);
        }
        is_friend && id == self.record().id
    }

    /// Takes in a copy of this game.
    pub(super) fn receive_state(
        &mut self,
        from: &Peer,
        state: &GameState,
        now: Instant,
        peers: &mut Peers,
    ) -> Result<(), ProtocolError> {
        let (theirs, is_new) = (&*state.game.0, self.friend != Some(from.id));
        if theirs.setup.home == self.seat() {
            self.meet_own_side(from, state.held, peers);
            return Ok(());
        }
        let is_joining = is_new && state.held != Held::Saved;
        if is_joining && !self.admit(from, state.held, now, peers) {
            return Ok(());
        }
        // Play goes on only from the copy of a friend who is there.
        if state.held != Held::Saved || theirs.ending().is_some() {
            let ours = &self.shared.record;
            let merged = agreement::merge(ours, &mut self.link, state, self.fewest_moves)?;
            if Progress::of(&merged) == Progress::of(ours) {
                self.shared.record = merged;
            } else {
                self.fewest_moves = None;
                self.follow(self.with_own_time(merged, now), now, peers);
            }
        }
        if is_joining {
            self.shared.start_clock(self.record().position().turn(), now);
        }
        let is_behind =
            self.record().ending().is_some() && Progress::of(theirs) < Progress::of(self.record());
        if is_joining || (is_new && is_behind) {
            peers.send(from.id, &self.state());
        }
        Ok(())
    }

    /// Takes in what the friend says of this game.
    pub(super) fn receive_event(
        &mut self,
        from: PeerId,
        event: GameEvent,
        now: Instant,
        peers: &mut Peers,
    ) {
        let seat = self.seat().other();
        match event {
            _ if self.friend != Some(from) => {}
            GameEvent::Leave => self.lose(from, now, peers),
            GameEvent::Propose(what, about) if about == self.revision() => {
                self.consider(what, now, peers)
            }
            GameEvent::Decline(what, about)
                if about == self.revision() && self.turn.ours == Some(what) =>
            {
                (self.turn.ours, self.wants_rematch, self.fewest_moves) = (None, false, None);
                peers.news.push(News::Declined(self.login(), Some(what)));
            }
            GameEvent::Coach(help) if self.is_first_use(seat, help) => {
                peers.news.push(News::UsedCoach(seat, help));
            }
            _ => {}
        }
    }

    fn seat(&self) -> Seat {
        self.record().setup.home
    }

    fn revision(&self) -> Revision {
        (self.record().take_backs, self.record().timeline.played().len())
    }

    fn check_unfinished(&self) -> Result<(), Obstacle> {
        let over = Obstacle::Refused(Refusal::Illegal(Illegal::GameOver));
        self.record().ending().map_or(Ok(()), |_| Err(over))
    }

    fn check_proposal(&self, by: Seat, what: Proposal) -> Result<(), Obstacle> {
        if what == Proposal::Rematch {
            return self.record().ending().map(drop).ok_or(Obstacle::TooSoon);
        }
        self.check_unfinished()?;
        last_move_of(self.record(), by).map(drop).ok_or(Obstacle::NothingToTakeBack)
    }

    /// Counts a proposal, and says whether it is allowed.
    fn count_proposal(&mut self, by: Seat) -> bool {
        let count = &mut self.turn.counts[by.index()];
        *count = count.saturating_add(1);
        *count <= MOST_PROPOSALS
    }

    fn consider(&mut self, what: Proposal, now: Instant, peers: &mut Peers) {
        let friend = self.seat().other();
        match what {
            _ if self.check_proposal(friend, what).is_err() => {}
            Proposal::Rematch if self.turn.ours == Some(what) => self.begin_rematch(now, peers),
            _ if self.count_proposal(friend) => self.turn.theirs = Some(what),
            _ => self.tell(GameEvent::Decline(what, self.revision()), peers),
        }
    }

    fn is_first_use(&mut self, seat: Seat, help: CoachUse) -> bool {
        let is_first = !self.turn.coach.contains(&(seat, help));
        self.turn.coach.extend(is_first.then_some((seat, help)));
        is_first
    }

    fn rematch_id(&self) -> GameId {
        GameId(self.record().id.0.wrapping_add(1))
    }

    fn begin_rematch(&mut self, now: Instant, peers: &mut Peers) {
        let old = self.record();
        let setup = Setup { starter: old.setup.starter, ..old.setup.swapped() };
        let clock = old.clock.map(|clock| Clock::new(clock.control));
        let record = GameRecord { id: self.rematch_id(), clock, ..GameRecord::new(setup) };
        let secret = self.link.secret.map(|secret| keyed_hash(secret, b"rematch"));
        self.link = FriendLink { secret, receipt: None, ..self.link.clone() };
        (self.shared.record, self.turn) = (record, Turn::default());
        (self.wants_rematch, self.fewest_moves, self.shared.running) = (false, None, None);
        if self.friend.is_some() {
            self.shared.start_clock(self.record().position().turn(), now);
        }
        peers.news.push(News::Started);
        self.publish(peers);
    }

    /// Whose clock runs, and when that side loses by it.
    fn time_out(&self) -> Option<(Seat, Instant)> {
        let (seat, zero) = self.shared.deadline()?;
        if seat == self.seat() {
            return Some((seat, zero));
        }
        // The clock of a friend who has gone started late by the same time.
        let at = if self.friend.is_some() { zero + GRACE } else { zero };
        Some((seat, at.max(self.claim_after.unwrap_or(at))))
    }

    fn check_own_clock(&mut self, now: Instant, peers: &mut Peers) {
        if self.time_out().is_some_and(|(seat, at)| seat == self.seat() && at <= now) {
            self.concede(Ending::Time(self.seat()), now, peers);
        }
    }

    /// `record`, with the time that our own clock has run. The friend's is the friend's to say.
    fn with_own_time(&self, record: GameRecord, now: Instant) -> GameRecord {
        let is_ours = self.shared.running.is_some_and(|running| running.0 == self.seat());
        let own = self.shared.record_at(now).clock.filter(|_| is_ours);
        let clock = record.clock.map(|clock| own.map_or(clock, |own| clock.later(own)));
        GameRecord { clock, ..record }
    }

    fn concede(&mut self, ending: Ending, now: Instant, peers: &mut Peers) {
        self.change(
            GameRecord { conceded: Some(ending), ..self.shared.record_at(now) },
            now,
            peers,
        );
    }

    /// Makes a change of our own.
    fn change(&mut self, record: GameRecord, now: Instant, peers: &mut Peers) {
        self.follow(record, now, peers);
        self.publish(peers);
    }

    fn follow(&mut self, record: GameRecord, now: Instant, peers: &mut Peers) {
        peers.news.extend(self.shared.follow(record));
        self.shared.start_clock(self.record().position().turn(), now);
        self.turn = Turn::default();
    }

    /// Two terminals of one login have opened the same side. The one that had it first keeps it.
    fn meet_own_side(&self, from: &Peer, held: Held, peers: &mut Peers) {
        let is_later = held == Held::Open || peers.instance > from.greeting.instance;
        match held {
            _ if self.friend.is_some() || held == Held::Saved => {}
            _ if self.is_continued && is_later => peers.news.push(News::WrongSide),
            Held::Continued => peers.send(from.id, &self.state()),
            _ => {}
        }
    }

    /// Makes `peer` the other side. A terminal that has just continued the game replaces the one
    /// before it, and one that was replaced and has merely found its way back does not.
    fn admit(&mut self, peer: &Peer, held: Held, now: Instant, peers: &mut Peers) -> bool {
        let instance = peer.greeting.instance;
        let is_latest = self.instances.last() == Some(&instance);
        if held == Held::Open && !is_latest && self.instances.contains(&instance) {
            peers
                .send(peer.id, &Message::Game { id: self.record().id, event: GameEvent::Replaced });
            return false;
        }
        self.tell(GameEvent::Replaced, peers);
        self.instances.retain(|&other| other != instance);
        self.instances.push(instance);
        self.is_continued = false;
        self.set_friend(Some(peer.id), now, peers);
        true
    }

    /// Proposals and pings end with their link.
    fn set_friend(&mut self, friend: Option<PeerId>, now: Instant, peers: &mut Peers) {
        (self.friend, self.heartbeat) = (friend, Heartbeat::default());
        (self.turn.ours, self.turn.theirs) = (None, None);
        self.shared.stop_clock(now);
        self.report_absence(peers);
    }

    fn report_absence(&mut self, peers: &mut Peers) {
        let is_away = self.friend.is_none() || self.heartbeat.is_silent;
        if std::mem::replace(&mut self.shared.is_away, is_away) != is_away {
            peers.news.push(if is_away { News::Away } else { News::Back }(self.login()));
        }
    }

    fn state(&self) -> Message {
        let held = if self.is_continued { Held::Continued } else { Held::Open };
        Message::State(agreement::state(self.record(), &self.link, held))
    }

    /// Sends our copy to the friend or, while they are away, to every terminal of theirs.
    fn publish(&self, peers: &mut Peers) {
        let is_friend =
            |peer: &Peer| self.friend.map_or(peer.uid == self.link.uid, |id| id == peer.id);
        peers.send_to_all(is_friend, &self.state());
    }

    /// Says something to the friend, if they are there.
    fn tell(&self, event: GameEvent, peers: &mut Peers) {
        if let Some(friend) = self.friend {
            peers.send(friend, &Message::Game { id: self.record().id, event });
        }
    }
}
