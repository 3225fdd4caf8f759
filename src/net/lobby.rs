//! The whole protocol, free of input and output: events and intents go in, and orders and news
//! come out.
//!
//! Every pair of players has a link, since the end of a link is the one sure sign that somebody has
//! gone. Little crosses it: everyone is told who is listed and what they offer, but only those who
//! look at the lobby or watch a game subscribe to what each player is doing.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use super::api::{
    Activity, FriendQuestion, GameCopy, Here, Intent, News, Obstacle, Online, Pairing, PeerId,
    Person, PersonId, Presence, Whom,
};
use super::challenges::{self, Availability, Challenges, Invitation};
use super::friend_game::FriendGame;
use super::link::{FriendLink, keyed_hash};
use super::meeting::{HubEvent, HubOrder, LinkId};
use super::peers::{Peer, Peers};
use super::protocol::{
    GameEvent, GameState, Greeting, Held, Message, ProtocolError, SentRecord, Status, VERSION,
};
use super::saved_games::SavedGames;
use super::shared_game::SharedGame;
use super::watch::Watch;
use crate::play::{Controller, GameId, GameRecord};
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
    ungreeted: BTreeMap<LinkId, u32>,
    /// The uids that speak another version of the protocol, and which.
    other_versions: BTreeMap<u32, u32>,
    /// The uids that have been reported for breaking it.
    dropped: BTreeSet<u32>,
    presence: Presence,
    is_paused: bool,
    challenges: Challenges,
    /// The question that the player has been told of.
    question: Option<FriendQuestion>,
    game: Option<FriendGame>,
    /// That game, as it was when its watchers were last told.
    shown: Option<GameCopy>,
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

    /// What to save beside the game that we play.
    pub(crate) fn link(&self) -> Option<&FriendLink> {
        self.game.as_ref().map(|game| &game.link)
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

    /// The logins that have another version, and whether each has a newer one.
    pub(crate) fn other_versions(&self) -> impl Iterator<Item = (&str, bool)> {
        self.other_versions
            .iter()
            .filter_map(|(&uid, &version)| Some((self.peers.login(uid)?, version > VERSION)))
    }

    /// The login whose answer we await, or whose challenge we have just accepted.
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
        let mut seen = BTreeSet::from([self.peers.own_uid]);
        let uids = self.peers.listed().filter(|peer| wanted(peer)).map(|peer| peer.uid);
        uids.filter(|&uid| seen.insert(uid)).collect()
    }
}

/// What the player does, and what time brings.
impl Lobby {
    /// Does what the player wants, or says why not.
    pub(super) fn act(&mut self, intent: Intent, now: Instant) -> Result<(), Obstacle> {
        let is_at_board = matches!(
            intent,
            Intent::Place(_) | Intent::Propose(_) | Intent::Answer(_) | Intent::Resign
        );
        let ends_question =
            matches!(intent, Intent::Answer(_) | Intent::Place(_) | Intent::Resign | Intent::Leave);
        let done = self.carry_out(intent, now);
        // A question that the player has ended needs no news.
        if ends_question && self.question != self.open_question() {
            self.question = None;
        }
        // Even after a refusal: a player who presses keys out of turn wonders where the friend is.
        if let Some(game) = self.game.as_mut().filter(|_| is_at_board) {
            game.ping(now, &mut self.peers);
        }
        self.update(now);
        done
    }

    /// When [`Lobby::tick`] has something to do.
    pub(super) fn due(&self) -> Option<Instant> {
        self.game.as_ref()?.due()
    }

    /// Ends our pause, and acts on whatever is due. Call it when there is nothing left to handle.
    pub(super) fn tick(&mut self, now: Instant) {
        self.set_paused(false, now);
        if let Some(game) =
            self.game.as_mut().filter(|game| game.due().is_some_and(|due| due <= now))
        {
            game.tick(now, &mut self.peers);
            self.update(now);
        }
    }

    /// Takes us off the others' screens while we are suspended.
    pub(super) fn set_paused(&mut self, is_paused: bool, now: Instant) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.game.iter_mut().for_each(|game| game.set_paused(is_paused, now, &mut self.peers));
            self.update(now);
        }
    }

    fn carry_out(&mut self, intent: Intent, now: Instant) -> Result<(), Obstacle> {
        let (has_game, peers) = (self.game().is_some(), &mut self.peers);
        let no_game = if self.watch.is_some() { Obstacle::Watching } else { Obstacle::Gone };
        let game = self.game.as_mut().ok_or(no_game);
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
            Intent::Answer(yes) => self.answer(yes, now)?,
            Intent::Place(name) => game?.place(name, now, peers)?,
            Intent::Propose(what) => game?.propose(what, now, peers)?,
            Intent::Resign => game?.resign(now, peers)?,
            Intent::UsedCoach(help) => game?.use_coach(help, peers),
            Intent::Watch(whom) => {
                let is_playing = peers.pairs().flatten().any(|peer| peers.is(peer, &whom));
                if matches!(whom, Whom::Person(_)) && !is_playing {
                    return Err(Obstacle::Gone);
                }
                self.leave();
                self.watch = Some(Watch::new(whom));
            }
            Intent::Rejoin(copy) => {
                self.leave();
                self.game = Some(FriendGame::rejoin(copy, &mut self.peers));
            }
            Intent::Remember(copies) => self.saved.remember(copies, peers),
            Intent::StopWaiting if has_game => self.challenges.withdraw(peers),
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

    fn answer(&mut self, yes: bool, now: Instant) -> Result<(), Obstacle> {
        let peers = &mut self.peers;
        match (&self.question, self.challenges.question(peers)) {
            (Some(FriendQuestion::Proposal { .. }), _) => {
                self.game.as_mut().ok_or(Obstacle::Gone)?.answer(yes, now, peers)?;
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
}

/// What arrives from the others.
impl Lobby {
    pub(super) fn handle(&mut self, event: HubEvent, now: Instant) {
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
                Some(uid) => self.greet(link, uid, &line, now),
                None if self.read(link, Message::read(&line), now) => {}
                None => return self.announce(),
            },
            HubEvent::Junk(link) if self.ungreeted.remove(&link).is_some() => {
                self.peers.orders.push(HubOrder::Close(link));
            }
            HubEvent::Junk(link) => drop(self.read(link, Err(ProtocolError), now)),
            HubEvent::Closed(link) => {
                self.ungreeted.remove(&link);
                if let Some(peer) = self.peers.on_link(link).cloned() {
                    self.remove(peer.id, now);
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
        self.update(now);
    }

    /// Notes that every link has gone with the connection to the meeting place.
    pub(super) fn disconnect(&mut self, now: Instant) {
        for id in self.peers.all.keys().copied().collect::<Vec<_>>() {
            self.remove(id, now);
        }
        // It is we who are away, so the friend's clock must not run.
        self.game.iter_mut().for_each(|game| game.shared.stop_clock(now));
        self.ungreeted.clear();
        self.peers.logins.retain(|_, login| login.is_some());
        self.place = None;
        self.update(now);
        self.peers.orders.clear();
    }

    fn greet(&mut self, link: LinkId, uid: u32, line: &str, now: Instant) {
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
            Some(&mut Peer { id, .. }) => self.remove(id, now),
            None => {}
        }
        self.other_versions.remove(&uid);
        let id = self.peers.add(uid, greeting, link);
        self.game.iter().for_each(|game| game.greet(id, &mut self.peers));
        self.saved.greet(id, &mut self.peers);
    }

    fn remove(&mut self, id: PeerId, now: Instant) {
        let links = self.peers.all.remove(&id).map(|peer| peer.links).unwrap_or_default();
        self.peers.orders.extend(links.into_iter().map(HubOrder::Close));
        self.challenges.forget(id, None, &mut self.peers);
        self.game.iter_mut().for_each(|game| game.lose(id, now, &mut self.peers));
    }

    /// Acts on a line, or drops its sender. Returns whether that can have changed a screen.
    fn read(
        &mut self,
        link: LinkId,
        message: Result<Message, ProtocolError>,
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
        if message.and_then(|message| self.receive(&peer, message, now)).is_err() {
            self.peers.send(peer.id, &Message::Bye);
            self.remove(peer.id, now);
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
            Message::Accept { id } => {
                if let Some(mut game) = self.challenges.answered(from.id, id, peers) {
                    let friend =
                        Controller::Friend(peers.login(from.uid).unwrap_or_default().into());
                    game.setup.seats[game.setup.home.other().index()] = friend;
                    self.begin(from, game, now);
                }
            }
            Message::Decline { id } => {
                if self.challenges.answered(from.id, id, peers).is_some() {
                    let login = peers.login(from.uid).unwrap_or_default().into();
                    peers.news.push(News::Declined(login, None));
                }
            }
            Message::Withdraw { id } => self.challenges.forget(from.id, Some(id), peers),
            Message::State(state) => self.receive_state(from, state, now)?,
            Message::Game { id, event } => self.receive_event(from, id, event, now),
            Message::Watch { show: is_shown } => {
                (peer.watches, peer.is_shown_game) = (true, is_shown);
                if let Some(game) = self.game.as_ref().filter(|_| is_shown) {
                    peers.send(from.id, &show(game, now));
                }
            }
            Message::Unwatch => (peer.watches, peer.is_shown_game) = (false, false),
            Message::Show { game } => {
                self.watch.iter_mut().for_each(|watch| watch.show(from, game.clone(), now, peers))
            }
            Message::Ping => peers.send(from.id, &Message::Pong),
            Message::Pong | Message::Pause => {
                if let Some(game) = self.game.as_mut().filter(|game| game.friend == Some(from.id)) {
                    game.set_silent(message == Message::Pause, peers);
                }
            }
            Message::Bye => self.remove(from.id, now),
            Message::Unknown => {}
        }
        Ok(())
    }

    fn begin(&mut self, friend: &Peer, record: GameRecord, now: Instant) {
        self.leave();
        self.challenges.offer = None;
        let link = FriendLink {
            secret: Some(self.ids.next()),
            ..FriendLink::unsigned(friend.uid, self.via.clone())
        };
        self.game =
            Some(FriendGame::begin(GameCopy { record, link }, friend, now, &mut self.peers));
    }

    fn receive_state(
        &mut self,
        from: &Peer,
        state: GameState,
        now: Instant,
    ) -> Result<(), ProtocolError> {
        let id = state.game.0.id;
        if let Some(challenge) =
            self.challenges.accepted.take_if(|it| (it.peer, it.game.0.id) == (from.id, id))
        {
            let record = challenge.game.against(self.peers.login(from.uid).unwrap_or_default());
            self.begin(from, record, now);
        }
        if let Some(game) = &mut self.game
            && game.takes(from, &state, now, &mut self.peers)
        {
            return game.receive_state(from, &state, now, &mut self.peers);
        }
        if state.held != Held::Saved {
            self.peers.send(from.id, &Message::Game { id, event: GameEvent::Leave });
        }
        self.saved.receive(from, state, &mut self.peers);
        Ok(())
    }

    fn receive_event(&mut self, from: &Peer, id: GameId, event: GameEvent, now: Instant) {
        let is_it = |game: &&mut FriendGame| (game.record().id, game.link.uid) == (id, from.uid);
        match (self.game.as_mut().filter(is_it), event) {
            (Some(game), GameEvent::Replaced)
                if game.friend.is_none_or(|friend| friend == from.id) =>
            {
                self.leave();
                self.peers.news.push(News::Replaced);
            }
            (Some(game), _) => game.receive_event(from.id, event, now, &mut self.peers),
            (None, GameEvent::Coach(help)) => {
                self.watch
                    .iter()
                    .for_each(|watch| watch.hear_of_coach(from.id, help, &mut self.peers));
            }
            _ => {}
        }
    }
}

/// What follows from any change.
impl Lobby {
    fn update(&mut self, now: Instant) {
        self.has_changed = true;
        self.look_up_logins();
        self.watch.iter_mut().for_each(|watch| watch.update(now, &mut self.peers));
        // A challenger must be listed before its challenge arrives, and an offer ends with one.
        self.announce();
        let availability = Availability {
            is_listed: self.is_listed(),
            is_free: self.is_free(),
            is_in_lobby: self.presence.activity == Activity::Lobby,
            ignored: &self.presence.ignored,
        };
        self.challenges.update(availability, || GameId(self.ids.next()), &mut self.peers);
        self.announce();
        self.share_game(now);
        let question = self.open_question();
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

    fn is_free(&self) -> bool {
        !self.game.as_ref().is_some_and(FriendGame::is_going_on)
    }

    fn wants_activities(&self) -> bool {
        self.presence.activity == Activity::Lobby || self.watch.is_some()
    }

    fn open_question(&self) -> Option<FriendQuestion> {
        let proposal = self.game.as_ref().and_then(|game| {
            Some(FriendQuestion::Proposal { what: game.question()?, from: game.login() })
        });
        proposal
            .or_else(|| Some(self.challenges.question(&self.peers).filter(|_| self.is_free())?.1))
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
        let friend = self.game.as_ref().map(|game| game.link.uid);
        uids.extend(friend.filter(|uid| self.other_versions.contains_key(uid)));
        if self.place.is_some() {
            self.peers.look_up(uids);
        }
    }

    /// Tells each peer whatever has changed of what it has a use for.
    fn announce(&mut self) {
        let (listed, wants_activities) = (self.is_listed(), self.wants_activities());
        let is_open = listed && self.is_free() && self.challenges.accepted.is_none();
        let status = Status { listed, offer: self.offer().filter(|_| is_open).map(SentRecord::of) };
        let activity = match (&self.game, self.presence.activity) {
            (Some(game), _) => game.activity(),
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
    fn share_game(&mut self, now: Instant) {
        let Some(game) = &mut self.game else { return self.shown = None };
        game.shared.watchers = self.peers.all.values().filter(|peer| peer.watches).count();
        if self.shown.as_ref().is_none_or(|shown| shown.record != *game.record()) {
            self.peers.send_to_all(|peer| peer.is_shown_game, &show(game, now));
            self.saved.keep(self.shown.insert(game.copy()).clone(), 0);
        }
    }
}

fn show(game: &FriendGame, now: Instant) -> Message {
    Message::Show { game: SentRecord::of(&game.shared.record_at(now)) }
}
