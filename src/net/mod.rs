//! Playing a friend on another login: everything below the screens and the store.
//!
//! [`Connection`] joins the protocol (`lobby`, which is free of I/O) to a hub on this host or, through
//! ssh, on another. `docs/friends.md` gives the protocol and its limits.

mod bond;
mod challenges;
mod endings;
mod failure;
mod lobby;
pub(crate) mod meeting;
mod peers;
mod pulse;
mod relay;
mod shared;
mod side;
mod terms;
#[cfg(test)]
mod tests;
mod today;
mod tunnel;
mod watch;
mod wire;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{mem, thread};

pub(crate) use bond::FriendLink;
pub(crate) use endings::RECALLED;
pub(crate) use failure::Failure;
pub(crate) use relay::relay;
pub(crate) use shared::Shared;
pub(crate) use terms::*;
pub(crate) use today::TodayRow;
pub(crate) use tunnel::Tunnel;

use crate::net::meeting::{Hub, HubEvent};
use lobby::Lobby;
use tunnel::{Incoming, Ssh};
use wire::Presence;

/// How many events may wait for a poll before the senders are held back.
const INBOX: usize = 256;
/// The wait before ssh is tried again, which doubles from the first to the last.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LAST_PAUSE: Duration = Duration::from_secs(32);
/// How long a line gets to leave before we are suspended.
const LAST_WORDS: Duration = Duration::from_millis(30);

/// Where friends meet.
pub(crate) enum Venue {
    /// A folder on this host.
    Here(PathBuf),
    /// Another host.
    Via(Tunnel),
}

/// Our presence at a meeting place. Dropping it removes its socket or ends its ssh.
pub(crate) struct Connection {
    lobby: Lobby,
    /// Dropped before the route, whose thread may be waiting for room here.
    inbox: Receiver<Result<HubEvent, Failure>>,
    post: Post,
    route: Carrier,
    pause: Duration,
    /// The last failure that was reported since the place was reached.
    failure: Option<Failure>,
}

enum Carrier {
    Hub(Hub),
    Ssh(Ssh),
    /// With the time of the next try, if there is to be one.
    Broken(Option<Instant>),
}

/// The way from other threads to the caller's.
#[derive(Clone)]
struct Post {
    sender: SyncSender<Result<HubEvent, Failure>>,
    woken: Arc<AtomicBool>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Post {
    fn deliver(&self, event: Result<HubEvent, Failure>) {
        if self.sender.send(event).is_ok() {
            self.wake();
        }
    }

    fn wake(&self) {
        if !self.woken.swap(true, Ordering::SeqCst) {
            (self.wake)();
        }
    }
}

impl Connection {
    /// Joins the others. `entropy` must owe nothing to `--seed`. `wake` is called from any thread,
    /// this one included, when there is something to poll, and must not block.
    pub(crate) fn open(
        place: Venue,
        entropy: u64,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, Failure> {
        let via = if let Venue::Via(tunnel) = &place { Some(tunnel.host.clone()) } else { None };
        let mut lobby = Lobby::new(entropy, via);
        let (sender, inbox) = mpsc::sync_channel(INBOX);
        let post = Post { sender, woken: Arc::default(), wake: Arc::new(wake) };
        let route = match place {
            Venue::Here(folder) => {
                let post = post.clone();
                let hub = Hub::open(&folder, lobby.new_token().0, move |e| post.deliver(Ok(e)));
                Carrier::Hub(hub.map_err(Failure::Folder)?)
            }
            Venue::Via(Tunnel { ready: Some(ready), .. }) => {
                listen(ready.0, ready.1, Some(ready.2), &post)
            }
            Venue::Via(Tunnel { host, .. }) => dial(&host, &post),
        };
        Ok(Self { lobby, inbox, post, route, pause: FIRST_PAUSE, failure: None })
    }

    /// What has happened. Call it after a wake, after [`Connection::act`] and when it is due. The
    /// lists may change with no news.
    ///
    /// It stops at the first event that is news, and wakes again for the rest, so the game is
    /// never ahead of what has been told.
    pub(crate) fn poll(&mut self, now: Instant) -> Vec<News> {
        self.post.woken.store(false, Ordering::SeqCst);
        if let (Some(host), Carrier::Broken(Some(due))) = (&self.lobby.via, &self.route)
            && *due <= now
        {
            self.route = dial(host, &self.post);
        }
        let mut budget = INBOX;
        while budget > 0 && self.lobby.room.news.is_empty() {
            match self.inbox.try_recv() {
                Ok(Ok(event)) => self.lobby.handle(event, now),
                Ok(Err(failure)) => self.fail(failure, now),
                Err(_) => {
                    self.lobby.tick(now);
                    break;
                }
            }
            budget -= 1;
        }
        self.flush();
        let news = mem::take(&mut self.lobby.room.news);
        if news.contains(&News::Opened) {
            (self.pause, self.failure) = (FIRST_PAUSE, None);
        }
        if budget == 0 || !news.is_empty() {
            self.post.wake();
        }
        news
    }

    fn fail(&mut self, failure: Failure, now: Instant) {
        self.lobby.cut_off();
        self.route = Carrier::Broken(failure.may_pass().then(|| now + self.pause));
        self.pause = LAST_PAUSE.min(self.pause * 2);
        if self.failure.replace(failure.clone()).as_ref() != Some(&failure) {
            self.lobby.room.news.push(News::Failed(failure));
        }
    }

    /// Tries ssh again at the next poll, if it has failed, whatever the cause.
    pub(crate) fn retry(&mut self, now: Instant) {
        if let Carrier::Broken(due) = &mut self.route {
            (*due, self.failure) = (Some(now), None);
        }
    }

    /// Does what the player wants, or says why not.
    pub(crate) fn act(&mut self, intent: Intent, now: Instant) -> Result<(), Obstacle> {
        let done = self.lobby.act(intent, now);
        self.flush();
        done
    }

    fn flush(&mut self) {
        for order in self.lobby.room.orders.drain(..) {
            match &self.route {
                Carrier::Hub(hub) => hub.order(order),
                Carrier::Ssh(ssh) => ssh.order(order),
                Carrier::Broken(_) => {}
            }
        }
    }

    /// Tells the friend that we are away until the next poll. Call it just before being suspended.
    pub(crate) fn pause(&mut self) {
        self.lobby.pause();
        if !self.lobby.room.orders.is_empty() {
            self.flush();
            // The line must get through our own threads, and through ssh, before they stop too.
            thread::sleep(LAST_WORDS);
        }
    }

    /// When to poll even with no wake: to try ssh again, or to find that the friend is silent.
    pub(crate) fn due(&self) -> Option<Instant> {
        if let Carrier::Broken(due) = self.route { due } else { self.lobby.due() }
    }

    /// Where we are: known from [`News::Opened`] until [`News::Failed`].
    pub(crate) fn here(&self) -> Option<&Here> {
        self.lobby.here.as_ref()
    }

    /// Who can be challenged, in order of arrival.
    pub(crate) fn waiting(&self) -> Vec<Person> {
        let waiting = self.lobby.room.peers.values().filter(|p| p.presence == Presence::Waiting);
        waiting.map(|peer| Person { id: peer.id, login: peer.login.clone() }).collect()
    }

    /// The games that can be watched.
    pub(crate) fn playing(&self) -> Vec<Pairing> {
        self.lobby.room.pairings().map(|(pairing, _)| pairing).collect()
    }

    /// The login whose answer we await, or whose challenge we have just accepted.
    pub(crate) fn challenging(&self) -> Option<&str> {
        self.lobby.challenging()
    }

    /// What we must answer now.
    pub(crate) fn question(&self) -> Option<FriendQuestion> {
        self.lobby.question()
    }

    /// The one game that we play or watch.
    pub(crate) fn game(&self) -> Option<&Shared> {
        self.lobby.game()
    }
}

/// Starts an ssh that asks nothing. A failure comes through the `post`.
fn dial(host: &str, post: &Post) -> Carrier {
    match tunnel::command(host, true).and_then(|command| Ssh::spawn(command, host, false)) {
        Ok((ssh, incoming)) => listen(ssh, incoming, None, post),
        Err(failure) => {
            post.deliver(Err(failure));
            Carrier::Broken(None)
        }
    }
}

fn listen(ssh: Ssh, incoming: Incoming, first: Option<HubEvent>, post: &Post) -> Carrier {
    let own = post.clone();
    let run = move || incoming.run(first, |event| own.deliver(event));
    if let Err(error) = thread::Builder::new().spawn(run) {
        post.deliver(Err(Failure::NoSsh(error.kind().to_string())));
    }
    Carrier::Ssh(ssh)
}
