//! The whole protocol, free of input and output: events and intents go in, and orders and news
//! come out.
//!
//! Every pair of players has a link, since the end of a link is the one sure sign that somebody has
//! gone. Little crosses it: everyone is told who is listed and what they offer, but only those who
//! look at the lobby or watch a game subscribe to what each player is doing.

use std::collections::BTreeMap;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{
    Activity, FriendQuestion, GameCopy, Here, Intent, News, Obstacle, Online, OtherVersion,
    Pairing, PeerId, Person, PersonId, Presence, Whom,
};
use super::challenges::{self, Availability, Challenges, Invitation};
use super::friend_game::{Context, FriendGame};
use super::link::{FriendLink, keyed_hash};
use super::meeting::{HubEvent, HubOrder, LinkId};
use super::peers::{Peer, Peers};
use super::protocol::{
    GameEvent, GameState, Greeting, Held, Message, ProtocolError, SentRecord, Status,
};
use super::saved_games::SavedGames;
use super::shared_game::{GameHandle, GameOwner, SharedGame};
use super::watch::Watch;
use crate::game::Seat;
use crate::play::{GameId, GameRecord};
use crate::text::printable;

/// How many of those who are online the menu names.
const NAMED_IN_MENU: usize = 2;

/// Gives numbers that cannot be guessed from one another.
#[derive(Debug, Default)]
struct Ids {
    secret: u64,
    count: u64,
}

impl Ids {
    fn next(&mut self) -> u64 {
        self.count += 1;
        keyed_hash(self.secret, &self.count.to_le_bytes())
    }
}

/// Our place among the others.
#[derive(Debug, Default)]
pub(crate) struct Lobby {
    pub(super) peers: Peers,
    pub(super) via: Option<String>,
    /// Whether anything that a screen may show has changed.
    pub(super) has_changed: bool,
    ids: Ids,
    /// Our socket, its host and its folder, while the meeting place is reached.
    place: Option<(u64, String, String)>,
    /// The uid on each link that has not greeted us. It has for ever, since it may be suspended.
    ungreeted: FxHashMap<LinkId, u32>,
    /// The uids that speak another version of the protocol, and which.
    other_versions: BTreeMap<u32, OtherVersion>,
    /// The uids that have been reported for breaking it.
    dropped: FxHashSet<u32>,
    presence: Presence,
    is_paused: bool,
    challenges: Challenges,
    /// The question that the player has been told of.
    question: Option<FriendQuestion>,
    game: Option<FriendGame>,
    /// What its watchers were last told: the record, and whose clock ran from when.
    shown: Option<(GameRecord, Option<(Seat, Instant)>)>,
    watch: Option<Watch>,
    saved: SavedGames,
}

/// What the screens show.
impl Lobby {
    pub(super) fn new(entropy: u64, via: Option<String>) -> Self {
        let mut lobby = Self { via, ids: Ids { secret: entropy, count: 0 }, ..Self::default() };
        lobby.peers.instance = lobby.ids.next();
        lobby
    }

    /// Where we are. It is known in the lobby, once the meeting place is reached.
    pub(crate) fn here(&self) -> Option<Here> {
        let ((_, host, folder), login) =
            (self.place.clone()?, self.peers.login(self.peers.own_uid)?);
        Some(Here { login: login.into(), host, folder })
    }

    /// The one game that we play or watch.
    pub(crate) fn game(&self) -> Option<&SharedGame> {
        self.game
            .as_ref()
            .map(|game| &game.shared)
            .or(self.watch.as_ref().and_then(|it| it.game.as_ref()))
    }

    /// Who can be challenged, in order of arrival. A login is listed once, by its readiest terminal.
    pub(crate) fn people(&self) -> Vec<Person> {
        let paired: Vec<PersonId> = self.peers.pairs().flatten().map(|peer| peer.person).collect();
        let readiness = |it: &Person| (it.offer.is_some(), it.activity == Activity::Lobby);
        let mut people: Vec<Person> = Vec::new();
        for peer in self.peers.listed().filter(|peer| !paired.contains(&peer.person)) {
            let Some((login, activity)) = self.peers.login(peer.uid).zip(peer.activity) else {
                continue;
            };
            let offer = peer.status.offer.as_ref().map(|offer| offer.against(login));
            let person = Person { id: peer.person, login: login.into(), activity, offer };
            match people.iter_mut().find(|known| known.id == person.id) {
                Some(known) if readiness(&person) > readiness(known) => *known = person,
                Some(_) => {}
                None => people.push(person),
            }
        }
        people
    }

    /// The games that can be watched.
    pub(crate) fn pairings(&self) -> Vec<Pairing> {
        let pairing = |[one, other]: [&Peer; 2]| {
            let Activity::WithFriend { board, .. } = one.activity? else { return None };
            let players = [self.peers.login(one.uid)?.into(), self.peers.login(other.uid)?.into()];
            Some(Pairing { id: one.person, players, board })
        };
        self.peers.pairs().filter_map(pairing).collect()
    }

    /// Who else is here. Their logins are known only on the menu and in the lobby.
    pub(crate) fn online(&self) -> Online {
        let uids = self.other_uids(|_| true);
        let login = |uid: &u32| self.peers.login(*uid).map(str::to_owned);
        let offering = self.other_uids(|peer| peer.status.offer.is_some());
        Online {
            count: uids.len(),
            logins: uids.iter().take(NAMED_IN_MENU).filter_map(login).collect(),
            offering: offering
                .iter()
                .filter_map(login)
                .find(|it| !self.presence.ignored.contains(it)),
        }
    }

    /// Whether any other running copy is here, listed or not.
    pub(crate) fn has_peers(&self) -> bool {
        !self.peers.all.is_empty()
    }

    /// The logins that have another version.
    pub(crate) fn other_versions(&self) -> impl Iterator<Item = (&str, &OtherVersion)> {
        self.other_versions.iter().filter_map(|(&uid, it)| Some((self.peers.login(uid)?, it)))
    }

    /// The login whose answer we await, or with whom a game is about to begin.
    pub(crate) fn challenging(&self) -> Option<&str> {
        let accepted =
            self.challenges.accepted.as_ref().and_then(|it| self.peers.all.get(&it.peer));
        let invited = self.challenges.invitation.as_ref().map(|it| it.login.as_str());
        invited.or(accepted.and_then(|peer| self.peers.login(peer.uid)))
    }

    /// The game that we offer to anyone.
    pub(crate) fn offer(&self) -> Option<&GameRecord> {
        self.challenges.offer.as_ref()
    }

    /// What we must answer now.
    pub(crate) fn question(&self) -> Option<&FriendQuestion> {
        self.question.as_ref()
    }

    /// The uids other than ours that are listed and `wanted`, each once.
    fn other_uids(&self, wanted: impl Fn(&Peer) -> bool) -> Vec<u32> {
        let mut seen = FxHashSet::from_iter([self.peers.own_uid]);
        let uids = self.peers.listed().filter(|peer| wanted(peer)).map(|peer| peer.uid);
        uids.filter(|&uid| seen.insert(uid)).collect()
    }
}

/// What the player does, and what time brings.
impl Lobby {
    /// Does what the player wants, or says why not.
    pub(super) fn act(
        &mut self,
        intent: Intent,
        games: &mut dyn GameOwner,
        now: Instant,
    ) -> Result<(), Obstacle> {
        let is_at_board = matches!(
            intent,
            Intent::Place(_) | Intent::Propose(_) | Intent::Answer(_) | Intent::Resign
        );
        let ends_question =
            matches!(intent, Intent::Answer(_) | Intent::Place(_) | Intent::Resign | Intent::Leave);
        let done = self.carry_out(intent, games, now);
        // A question that the player has ended needs no news.
        if ends_question && self.question != self.open_question(games) {
            self.question = None;
        }
        // Even after a refusal: a player who presses keys out of turn wonders where the friend is.
        if let Some(game) = self.game.as_mut().filter(|_| is_at_board) {
            game.ping(now, &mut self.peers);
        }
        self.update(games, now);
        done
    }

    /// When [`Lobby::tick`] has something to do.
    pub(super) fn due(&self, games: &dyn GameOwner) -> Option<Instant> {
        let (game, record) = self.own_game(games)?;
        game.due(record)
    }

    /// Ends our pause, and acts on whatever is due. Call it when there is nothing left to handle.
    pub(super) fn tick(&mut self, games: &mut dyn GameOwner, now: Instant) {
        self.set_paused(false, games, now);
        if self.due(games).is_some_and(|due| due <= now) || self.has_lost_game(games) {
            self.with_game(games, now, FriendGame::tick);
            self.update(games, now);
        }
    }

    /// Takes us off the others' screens while we are suspended.
    pub(super) fn set_paused(&mut self, is_paused: bool, games: &mut dyn GameOwner, now: Instant) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.game.iter().for_each(|game| game.set_paused(is_paused, &mut self.peers));
            self.update(games, now);
        }
    }

    fn carry_out(
        &mut self,
        intent: Intent,
        games: &mut dyn GameOwner,
        now: Instant,
    ) -> Result<(), Obstacle> {
        let no_game = if self.watch.is_some() { Obstacle::Watching } else { Obstacle::Gone };
        match intent {
            Intent::Appear(presence) => self.presence = presence,
            Intent::Challenge(whom, game) => self.invite(whom, game, false)?,
            Intent::Offer(game) => {
                self.challenges.offer =
                    game.map(|game| GameRecord { id: GameId(self.ids.next()), ..game });
            }
            Intent::TakeOffer(id) => {
                let offer = self
                    .people()
                    .into_iter()
                    .find(|person| person.id == id)
                    .and_then(|it| it.offer);
                self.invite(Whom::Person(id), offer.ok_or(Obstacle::Gone)?, true)?;
            }
            Intent::Answer(yes) => self.answer(yes, games, now)?,
            Intent::Place(name) => {
                self.with_game(games, now, |game, cx| game.place(name, cx)).ok_or(no_game)??;
            }
            Intent::Propose(what) => {
                self.with_game(games, now, |game, cx| game.propose(what, cx)).ok_or(no_game)??;
            }
            Intent::Resign => self.with_game(games, now, FriendGame::resign).ok_or(no_game)??,
            Intent::UsedCoach(help) => {
                self.with_game(games, now, |game, cx| game.use_coach(help, cx)).ok_or(no_game)?;
            }
            Intent::Watch(whom) => {
                let is_playing = self.peers.pairs().flatten().any(|it| self.peers.is(it, &whom));
                if matches!(whom, Whom::Person(_)) && !is_playing {
                    return Err(Obstacle::Gone);
                }
                self.leave();
                self.watch = Some(Watch::new(whom));
            }
            Intent::Rejoin(handle) => {
                self.leave();
                let mut cx = borrow(handle, games, &mut self.peers, now).ok_or(Obstacle::Gone)?;
                self.game = Some(FriendGame::rejoin(handle, &mut cx));
            }
            Intent::Remember(copies) => self.saved.remember(copies, &mut self.peers),
            Intent::StopWaiting if self.game().is_some() => {
                self.challenges.withdraw(&mut self.peers);
            }
            Intent::StopWaiting | Intent::Leave => self.leave(),
        }
        Ok(())
    }

    fn invite(&mut self, whom: Whom, game: GameRecord, takes_offer: bool) -> Result<(), Obstacle> {
        let login = match &whom {
            Whom::Login(login) => printable(login, 64),
            Whom::Person(_) => {
                let peer = self.peers.listed().find(|peer| self.peers.is(peer, &whom));
                peer.and_then(|peer| self.peers.login(peer.uid)).ok_or(Obstacle::Gone)?.into()
            }
        };
        self.leave();
        self.challenges.invitation = Some(Invitation { whom, login, game, takes_offer });
        Ok(())
    }

    fn answer(
        &mut self,
        yes: bool,
        games: &mut dyn GameOwner,
        now: Instant,
    ) -> Result<(), Obstacle> {
        let peers = &mut self.peers;
        match (&self.question, self.challenges.question(peers)) {
            (Some(FriendQuestion::Proposal { .. }), _) => {
                self.with_game(games, now, |game, cx| game.answer(yes, cx))
                    .ok_or(Obstacle::Gone)??;
            }
            (Some(_), Some((challenge, _))) if yes => self.challenges.accept(challenge, peers),
            (Some(_), Some((challenge, _))) => self.challenges.decline(&challenge, now, peers),
            _ => return Err(Obstacle::Gone),
        }
        Ok(())
    }

    fn leave(&mut self) {
        self.challenges.withdraw(&mut self.peers);
        self.watch.take().into_iter().for_each(|watch| watch.stop(&mut self.peers));
        self.game.take().into_iter().for_each(|game| game.leave(&mut self.peers));
    }

    /// The game that we play, while its owner has it open.
    fn own_game<'a>(&self, games: &'a dyn GameOwner) -> Option<(&FriendGame, &'a GameRecord)> {
        let game = self.game.as_ref()?;
        Some((game, games.record(game.shared.handle)?))
    }

    /// Whether the owner has closed the game that we play or watch.
    fn has_lost_game(&self, games: &dyn GameOwner) -> bool {
        self.game().is_some_and(|shared| games.record(shared.handle).is_none())
    }

    /// Borrows the game that we play for `work`, and then opens the rematch if one was agreed.
    fn with_game<T>(
        &mut self,
        games: &mut dyn GameOwner,
        now: Instant,
        work: impl FnOnce(&mut FriendGame, &mut Context<'_>) -> T,
    ) -> Option<T> {
        let game = self.game.as_mut()?;
        let mut cx = borrow(game.shared.handle, games, &mut self.peers, now)?;
        let done = work(game, &mut cx);
        if let Some(GameCopy { record, link }) = game.agreed_rematch(&cx) {
            let handle = games.open(record, Some(link));
            game.begin_rematch(handle, &mut borrow(handle, games, &mut self.peers, now)?);
        }
        Some(done)
    }
}

/// What arrives from the others.
impl Lobby {
    pub(super) fn handle(&mut self, event: HubEvent, games: &mut dyn GameOwner, now: Instant) {
        match event {
            HubEvent::Opened { socket, uid, host, folder } => {
                (self.place, self.peers.own_uid) = (Some((socket, host, folder)), uid);
                self.peers.news.push(News::Opened);
            }
            HubEvent::Connected { link, uid } => {
                let socket = self.place.as_ref().map_or(0, |place| place.0);
                let greeting = Greeting { instance: self.peers.instance, socket };
                self.ungreeted.insert(link, uid);
                self.peers.orders.push(HubOrder::Send(link, greeting.line()));
            }
            HubEvent::Line(link, line) => match self.ungreeted.remove(&link) {
                Some(uid) => self.greet(link, uid, &line, games, now),
                None if self.read(link, Message::read(&line), games, now) => {}
                None => return self.announce(games),
            },
            HubEvent::Junk(link) if self.ungreeted.remove(&link).is_some() => {
                self.peers.orders.push(HubOrder::Close(link));
            }
            HubEvent::Junk(link) => drop(self.read(link, Err(ProtocolError), games, now)),
            HubEvent::Closed(link) => {
                self.ungreeted.remove(&link);
                if let Some(peer) = self.peers.on_link(link).cloned() {
                    self.remove(peer.id, games, now);
                    // One of us may only have been stopped for too long.
                    self.peers
                        .orders
                        .push(HubOrder::Dial { uid: peer.uid, socket: peer.greeting.socket });
                }
            }
            HubEvent::Logins(logins) => {
                self.peers.logins.extend(logins.into_iter().map(|(uid, login)| (uid, Some(login))));
            }
            HubEvent::Today(rows) => self.peers.news.push(News::Today(rows)),
        }
        self.update(games, now);
    }

    /// Notes that every link has gone with the connection to the meeting place.
    pub(super) fn disconnect(&mut self, games: &mut dyn GameOwner, now: Instant) {
        for id in self.peers.all.keys().copied().collect::<Vec<_>>() {
            self.remove(id, games, now);
        }
        // It is we who are away, so the friend's clock must not run.
        self.with_game(games, now, |game, cx| game.shared.stop_clock(cx.game, now));
        self.ungreeted.clear();
        self.peers.logins.retain(|_, login| login.is_some());
        self.place = None;
        self.update(games, now);
        self.peers.orders.clear();
    }

    fn greet(
        &mut self,
        link: LinkId,
        uid: u32,
        line: &str,
        games: &mut dyn GameOwner,
        now: Instant,
    ) {
        let greeting = match Greeting::read(line) {
            Ok(greeting) => greeting,
            Err(version) => {
                self.other_versions.extend(version.map(|version| (uid, version)));
                return self.peers.orders.push(HubOrder::Close(link));
            }
        };
        let is_it =
            |peer: &&mut Peer| (peer.uid, peer.greeting.instance) == (uid, greeting.instance);
        match self.peers.all.values_mut().find(is_it) {
            Some(peer) if peer.greeting == greeting => return peer.links.push(link),
            // It has come back through a new ssh, while the old one still looks alive.
            Some(&mut Peer { id, .. }) => self.remove(id, games, now),
            None => {}
        }
        self.other_versions.remove(&uid);
        let id = self.peers.add(uid, greeting, link);
        self.with_game(games, now, |game, cx| game.greet(id, cx));
        self.saved.greet(id, &mut self.peers);
    }

    fn remove(&mut self, id: PeerId, games: &mut dyn GameOwner, now: Instant) {
        let links = self.peers.all.remove(&id).map(|peer| peer.links).unwrap_or_default();
        self.peers.orders.extend(links.into_iter().map(HubOrder::Close));
        self.challenges.forget(id, None, &mut self.peers);
        self.with_game(games, now, |game, cx| game.lose(id, cx));
    }

    /// Acts on a line, or drops its sender. Returns whether that can have changed a screen.
    fn read(
        &mut self,
        link: LinkId,
        message: Result<Message, ProtocolError>,
        games: &mut dyn GameOwner,
        now: Instant,
    ) -> bool {
        let Some(peer) = self.peers.on_link(link) else { return false };
        let message = if peer.floods(now) { Err(ProtocolError) } else { message };
        let (peer, news) = (peer.clone(), self.peers.news.len());
        let is_unseen = match message {
            Ok(Message::Activity(_)) => !self.wants_activities(),
            Ok(Message::Subscribe | Message::Unsubscribe | Message::Ping | Message::Unknown) => {
                true
            }
            _ => false,
        };
        let is_of_game = matches!(message, Ok(Message::State(_) | Message::Show { .. }));
        if message.and_then(|message| self.receive(&peer, message, games, now)).is_err() {
            self.peers.send(peer.id, &Message::Bye);
            self.remove(peer.id, games, now);
            let login = self.peers.login(peer.uid).filter(|_| self.dropped.insert(peer.uid));
            let news = login.map(|login| News::Dropped(login.into()));
            self.peers.news.extend(news);
        } else if is_of_game && self.peers.news.len() > news {
            // However fast a game goes, it is no flood.
            self.peers.all.entry(peer.id).and_modify(|peer| peer.rate_limit = None);
        }
        !is_unseen
    }

    fn receive(
        &mut self,
        from: &Peer,
        message: Message,
        games: &mut dyn GameOwner,
        now: Instant,
    ) -> Result<(), ProtocolError> {
        let (wants_activities, peers) = (self.wants_activities(), &mut self.peers);
        let Some(peer) = peers.all.get_mut(&from.id) else { return Ok(()) };
        match message {
            Message::Status(Status { offer: Some(offer), .. }) if !challenges::is_new(&offer.0) => {
                return Err(ProtocolError);
            }
            Message::Status(status) => peer.status = status,
            Message::Subscribe => (peer.subscribes, peer.told_activity) = (true, None),
            Message::Unsubscribe => peer.subscribes = false,
            Message::Activity(_) if !peer.we_subscribe => {}
            Message::Activity(activity) if wants_activities => {
                peer.activity = Some(activity.into())
            }
            // Only now, so that leaving the lobby wakes nobody.
            Message::Activity(_) => {
                (peer.we_subscribe, peer.activity) = (false, None);
                peers.send(from.id, &Message::Unsubscribe);
            }
            Message::Challenge { game } => self.challenges.receive(from, game, now, peers)?,
            Message::Accept { id } => self.challenges.receive_acceptance(from, id, peers),
            Message::Start { id } => self.begin(from, id, games, now),
            Message::Decline { id } => {
                if self.challenges.answered(from.id, id, peers).is_some() {
                    let login = peers.login(from.uid).unwrap_or_default().into();
                    peers.news.push(News::Declined(login, None));
                }
            }
            Message::Withdraw { id } => self.challenges.forget(from.id, Some(id), peers),
            Message::State(state) => self.receive_state(from, state, games, now)?,
            Message::Game { id, event } => self.receive_event(from, id, event, games, now),
            Message::Watch { show: is_shown } => {
                (peer.watches, peer.is_shown_game) = (true, is_shown);
                if is_shown {
                    self.with_game(games, now, |game, cx| cx.peers.send(from.id, &show(game, cx)));
                }
            }
            Message::Unwatch => (peer.watches, peer.is_shown_game) = (false, false),
            Message::Show { game } => self
                .watch
                .iter_mut()
                .for_each(|watch| watch.show(from, game.clone(), games, now, peers)),
            Message::Ping => peers.send(from.id, &Message::Pong),
            Message::Pong | Message::Pause
                if self.game.as_ref().is_none_or(|game| game.friend != Some(from.id)) => {}
            Message::Pong => _ = self.with_game(games, now, FriendGame::receive_pong),
            Message::Pause => self.game.iter_mut().for_each(|game| game.receive_pause(peers)),
            Message::Bye => self.remove(from.id, games, now),
            Message::Unknown => {}
        }
        Ok(())
    }

    /// Begins the game `id`, if that is the accepted challenge between us and `friend`.
    fn begin(&mut self, friend: &Peer, id: GameId, games: &mut dyn GameOwner, now: Instant) {
        let Some(record) = self.challenges.take_accepted(friend.id, id) else { return };
        self.leave();
        self.challenges.offer = None;
        let link = FriendLink {
            secret: Some(self.ids.next()),
            ..FriendLink::unsigned(friend.uid, self.via.clone())
        };
        let handle = games.open(record, Some(link));
        self.game = borrow(handle, games, &mut self.peers, now)
            .map(|mut cx| FriendGame::begin(handle, friend, &mut cx));
    }

    fn receive_state(
        &mut self,
        from: &Peer,
        state: GameState,
        games: &mut dyn GameOwner,
        now: Instant,
    ) -> Result<(), ProtocolError> {
        let id = state.game.0.id;
        self.begin(from, id, games, now);
        self.with_game(games, now, |game, _| game.look_for_rematch(from, &state));
        if self.game.as_ref().is_some_and(|game| (game.id, game.uid) == (id, from.uid))
            && let Some(done) =
                self.with_game(games, now, |game, cx| game.receive_state(from, &state, cx))
        {
            return done;
        }
        if state.held != Held::Saved {
            self.peers.send(from.id, &Message::Game { id, event: GameEvent::Leave });
        }
        self.saved.receive(from, state, &mut self.peers);
        Ok(())
    }

    fn receive_event(
        &mut self,
        from: &Peer,
        id: GameId,
        event: GameEvent,
        games: &mut dyn GameOwner,
        now: Instant,
    ) {
        let is_it = |game: &&FriendGame| (game.id, game.uid) == (id, from.uid);
        match (self.game.as_ref().filter(is_it), event) {
            (Some(game), GameEvent::Replaced)
                if game.friend.is_none_or(|friend| friend == from.id) =>
            {
                self.leave();
                self.peers.news.push(News::Replaced);
            }
            (Some(_), _) => {
                _ = self.with_game(games, now, |game, cx| game.receive_event(from.id, event, cx))
            }
            (None, GameEvent::Coach(help)) => {
                self.watch
                    .iter()
                    .for_each(|watch| watch.hear_of_coach(from.id, help, games, &mut self.peers));
            }
            _ => {}
        }
    }
}

/// What follows from any change.
impl Lobby {
    fn update(&mut self, games: &mut dyn GameOwner, now: Instant) {
        self.has_changed = true;
        if self.has_lost_game(games) {
            self.leave();
        }
        self.look_up_logins();
        self.watch.iter_mut().for_each(|watch| watch.update(games, now, &mut self.peers));
        // A challenger must be listed before its challenge arrives, and an offer ends with one.
        self.announce(games);
        let availability = Availability {
            is_listed: self.is_listed(),
            is_free: self.is_free(games),
            is_in_lobby: self.presence.activity == Activity::Lobby,
            ignored: &self.presence.ignored,
        };
        self.challenges.update(availability, || GameId(self.ids.next()), &mut self.peers);
        self.announce(games);
        self.share_game(games, now);
        let question = self.open_question(games);
        if self.question != question {
            self.peers.news.push(if question.is_some() { News::Asked } else { News::Withdrawn });
            self.question = question;
        }
    }

    fn is_listed(&self) -> bool {
        let Challenges { invitation, offer, accepted, .. } = &self.challenges;
        let seeks_game = invitation.is_some() || offer.is_some() || accepted.is_some();
        let is_among_friends = self.presence.activity == Activity::Lobby || self.game.is_some();
        !self.is_paused && (self.presence.is_visible || is_among_friends || seeks_game)
    }

    /// Whether we have no unfinished game in which the friend is there.
    fn is_free(&self, games: &dyn GameOwner) -> bool {
        self.own_game(games)
            .is_none_or(|(game, record)| game.friend.is_none() || record.ending().is_some())
    }

    fn wants_activities(&self) -> bool {
        self.presence.activity == Activity::Lobby || self.watch.is_some()
    }

    fn open_question(&self, games: &dyn GameOwner) -> Option<FriendQuestion> {
        let proposal = self.game.as_ref().and_then(|game| {
            Some(FriendQuestion::Proposal { what: game.question()?, from: game.login.clone() })
        });
        proposal.or_else(|| {
            Some(self.challenges.question(&self.peers).filter(|_| self.is_free(games))?.1)
        })
    }

    /// Asks for the logins that are about to be shown, and no others: each may cost a process.
    fn look_up_logins(&mut self) {
        let challengers =
            self.challenges.received.iter().filter_map(|it| self.peers.all.get(&it.peer));
        let mut uids: Vec<u32> = challengers.map(|peer| peer.uid).collect();
        if self.wants_activities() || self.challenges.invitation.is_some() {
            uids.extend(self.peers.all.values().map(|peer| peer.uid).chain([self.peers.own_uid]));
            uids.extend(self.ungreeted.values().chain(self.other_versions.keys()));
        } else if self.presence.activity == Activity::Menu {
            uids.extend(self.other_uids(|_| true).into_iter().take(NAMED_IN_MENU));
            uids.extend(self.other_uids(|peer| peer.status.offer.is_some()));
        }
        let friend = self.game.as_ref().map(|game| game.uid);
        uids.extend(friend.filter(|uid| self.other_versions.contains_key(uid)));
        if self.place.is_some() {
            self.peers.look_up(uids);
        }
    }

    /// Tells each peer whatever has changed of what it has a use for.
    fn announce(&mut self, games: &dyn GameOwner) {
        let (listed, wants_activities) = (self.is_listed(), self.wants_activities());
        let is_open = listed && self.is_free(games) && self.challenges.accepted.is_none();
        let status = Status { listed, offer: self.offer().filter(|_| is_open).map(SentRecord::of) };
        let activity = match (self.own_game(games), self.presence.activity) {
            (Some((game, record)), _) => game.activity(record),
            (_, activity) if self.presence.is_visible || activity == Activity::Lobby => activity,
            _ => Activity::Private,
        };
        let Peers { all, orders, .. } = &mut self.peers;
        for peer in all.values_mut() {
            if peer.told_status != status {
                peer.told_status = status.clone();
                orders.extend(peer.order(&Message::Status(status.clone())));
            }
            if peer.subscribes && peer.told_activity.replace(activity) != Some(activity) {
                orders.extend(peer.order(&Message::Activity(activity.into())));
            }
            if wants_activities && !std::mem::replace(&mut peer.we_subscribe, true) {
                orders.extend(peer.order(&Message::Subscribe));
            }
        }
    }

    /// Shows a change in our game to its watchers, and keeps it for when the game is closed.
    fn share_game(&mut self, games: &mut dyn GameOwner, now: Instant) {
        let Some(game) = &mut self.game else { return self.shown = None };
        game.shared.watchers = self.peers.all.values().filter(|peer| peer.watches).count();
        let Some(cx) = borrow(game.shared.handle, games, &mut self.peers, now) else { return };
        let running = game.shared.running;
        if self.shown.as_ref().is_none_or(|shown| (&shown.0, shown.1) != (cx.record(), running)) {
            self.shown = Some((cx.record().clone(), running));
            cx.peers.send_to_all(|peer| peer.is_shown_game, &show(game, &cx));
            self.saved.keep(GameCopy { record: cx.record().clone(), link: cx.link.clone() }, 0);
        }
    }
}

/// Borrows the game `handle` from its owner, if it is open and has a friend.
fn borrow<'a>(
    handle: GameHandle,
    games: &'a mut dyn GameOwner,
    peers: &'a mut Peers,
    now: Instant,
) -> Option<Context<'a>> {
    let (game, link) = games.lend(handle)?;
    Some(Context { game, link: link?, peers, now })
}

/// The game for its watchers, with the running clock's time counted.
fn show(game: &FriendGame, cx: &Context<'_>) -> Message {
    let (mut shared, mut shown) = (game.shared, cx.game.clone());
    shared.count_time(&mut shown, cx.now);
    Message::Show { game: SentRecord::of(shown.record()) }
}
