//! Who is at the meeting place, and the messages and news that are on their way out.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::api::{Activity, News, PeerId, PersonId, Whom};
use super::meeting::{HubOrder, LinkId};
use super::protocol::{Greeting, Message, Status};

/// A peer may send a line this often on average, and this many at once.
const LINE_INTERVAL: Duration = Duration::from_millis(25);
const BURST: u32 = 400;

/// Another running copy of the program, which has greeted us.
#[derive(Clone, Debug)]
pub(super) struct Peer {
    pub(super) id: PeerId,
    pub(super) uid: u32,
    pub(super) person: PersonId,
    pub(super) greeting: Greeting,
    /// Two that connect to each other at once have two. Each writes to the first that it saw, so
    /// the order of its lines holds and they need not agree.
    pub(super) links: Vec<LinkId>,
    pub(super) status: Status,
    /// Known only while we subscribe to it.
    pub(super) activity: Option<Activity>,
    pub(super) we_subscribe: bool,
    pub(super) subscribes: bool,
    pub(super) watches: bool,
    /// Whether it watches by our copy of the game, rather than the friend's.
    pub(super) is_shown_game: bool,
    /// What we last told it.
    pub(super) told_status: Status,
    pub(super) told_activity: Option<Activity>,
    /// When its lines so far would have ended, had they come at the allowed rate.
    pub(super) rate_limit: Option<Instant>,
}

impl Peer {
    /// Counts a line, and says whether it is one too many.
    pub(super) fn floods(&mut self, now: Instant) -> bool {
        let until = self.rate_limit.map_or(now, |until| until.max(now)) + LINE_INTERVAL;
        self.rate_limit = Some(until);
        until > now + LINE_INTERVAL * BURST
    }

    /// The order that sends it `message`.
    pub(super) fn order(&self, message: &Message) -> Option<HubOrder> {
        self.links.first().map(|&link| HubOrder::Send(link, message.line()))
    }

    /// Whether it says that it plays `other`.
    fn plays(&self, other: &Self) -> bool {
        matches!(self.activity, Some(Activity::WithFriend { uid, instance, .. })
            if (uid, instance) == (other.uid, other.greeting.instance))
    }
}

/// Everyone else, in order of arrival, and what is to be said to them and to the player.
#[derive(Debug, Default)]
pub(super) struct Peers {
    /// Names our own running copy.
    pub(super) instance: u64,
    pub(super) own_uid: u32,
    pub(super) all: BTreeMap<PeerId, Peer>,
    /// The logins that have been asked for, which are `None` until they are found.
    pub(super) logins: FxHashMap<u32, Option<String>>,
    pub(super) orders: Vec<HubOrder>,
    pub(super) news: Vec<News>,
    arrivals: u64,
}

impl Peers {
    /// Adds one that has just greeted us on `link`.
    pub(super) fn add(&mut self, uid: u32, greeting: Greeting, link: LinkId) -> PeerId {
        self.arrivals += 1;
        let id = PeerId(self.arrivals);
        let person =
            if uid == self.own_uid { PersonId::OwnTerminal(id) } else { PersonId::Login { uid } };
        let peer = Peer {
            id,
            uid,
            person,
            greeting,
            links: vec![link],
            status: Status::default(),
            activity: None,
            we_subscribe: false,
            subscribes: false,
            watches: false,
            is_shown_game: false,
            told_status: Status::default(),
            told_activity: None,
            rate_limit: None,
        };
        self.all.insert(id, peer);
        id
    }

    pub(super) fn send(&mut self, to: PeerId, message: &Message) {
        self.orders.extend(self.all.get(&to).and_then(|peer| peer.order(message)));
    }

    /// Sends `message` to everyone who is `wanted`.
    pub(super) fn send_to_all(&mut self, wanted: impl Fn(&Peer) -> bool, message: &Message) {
        let receivers = self.all.values().filter(|peer| wanted(peer));
        self.orders.extend(receivers.filter_map(|peer| peer.order(message)));
    }

    /// Who is at the other end of `link`.
    pub(super) fn on_link(&mut self, link: LinkId) -> Option<&mut Peer> {
        self.all.values_mut().find(|peer| peer.links.contains(&link))
    }

    /// Those who let themselves be seen.
    pub(super) fn listed(&self) -> impl Iterator<Item = &Peer> {
        self.all.values().filter(|peer| peer.status.listed)
    }

    /// The login of `uid`, once it has been looked up.
    pub(super) fn login(&self, uid: u32) -> Option<&str> {
        self.logins.get(&uid)?.as_deref()
    }

    /// Asks for the logins of `uids`, unless that has been done.
    pub(super) fn look_up(&mut self, mut uids: Vec<u32>) {
        uids.retain(|&uid| {
            !self.logins.contains_key(&uid) && self.logins.insert(uid, None).is_none()
        });
        self.orders.extend((!uids.is_empty()).then_some(HubOrder::LookUp(uids)));
    }

    /// Whether `peer` is `whom`, and its login is known.
    pub(super) fn is(&self, peer: &Peer, whom: &Whom) -> bool {
        self.login(peer.uid).is_some_and(|login| match whom {
            Whom::Person(id) => peer.person == *id,
            Whom::Login(wanted) => login.eq_ignore_ascii_case(wanted),
        })
    }

    /// The players who name each other, the earlier arrival first.
    pub(super) fn pairs(&self) -> impl Iterator<Item = [&Peer; 2]> {
        let playing = || {
            self.all
                .values()
                .filter(|peer| matches!(peer.activity, Some(Activity::WithFriend { .. })))
        };
        playing().filter_map(move |one| {
            let other = playing().find(|it| it.id > one.id && one.plays(it) && it.plays(one))?;
            Some([one, other])
        })
    }
}
