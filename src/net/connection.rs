//! Joins the protocol to a hub on this host or, through ssh, on another.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::api::{Intent, News, Obstacle};
use super::failure::Failure;
use super::link::keyed_hash;
use super::lobby::Lobby;
use super::meeting::{Hub, HubEvent, HubOrder};
use super::shared_game::GameOwner;
use super::ssh::{Incoming, Prompts, Ssh, Tunnel};
use super::today::TodayRequest;

/// How many events may wait for a poll before the senders are held back.
const MOST_WAITING: usize = 256;
/// The wait before ssh is tried again, which doubles from the first to the last.
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LAST_RETRY: Duration = Duration::from_secs(32);
/// How long our last lines get to leave before we are suspended.
const FLUSH_TIME: Duration = Duration::from_millis(30);

/// Where friends meet.
pub(crate) enum MeetingPlace {
    /// A folder on this host.
    Here(PathBuf),
    /// Another host.
    Via(Tunnel),
}

/// Our presence at a meeting place. Dropping it removes its socket or ends its ssh.
pub(crate) struct Connection {
    lobby: Lobby,
    /// Dropped before the transport, whose thread may be waiting for room here.
    inbox: Receiver<Result<HubEvent, Failure>>,
    sender: EventSender,
    transport: Transport,
    retry_after: Duration,
    /// The last failure that was reported since the place was reached.
    failure: Option<Failure>,
}

enum Transport {
    Hub(Hub),
    Ssh(Ssh),
    /// With the time of the next try, if there is to be one.
    Broken(Option<Instant>),
}

/// The way from other threads to the caller's.
#[derive(Clone)]
struct EventSender {
    inbox: SyncSender<Result<HubEvent, Failure>>,
    has_woken: Arc<AtomicBool>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl EventSender {
    fn send(&self, event: Result<HubEvent, Failure>) {
        if self.inbox.send(event).is_ok() {
            self.wake();
        }
    }

    fn wake(&self) {
        if !self.has_woken.swap(true, Ordering::SeqCst) {
            (self.wake)();
        }
    }
}

impl Connection {
    /// Joins the others. `entropy` must owe nothing to `--seed`. `wake` is called from any thread,
    /// this one included, when there is something to poll, and must not block.
    pub(crate) fn open(
        place: MeetingPlace,
        entropy: u64,
        wake: Arc<dyn Fn() + Send + Sync>,
    ) -> Result<Self, Failure> {
        let (inbox_sender, inbox) = mpsc::sync_channel(MOST_WAITING);
        let sender = EventSender { inbox: inbox_sender, has_woken: Arc::default(), wake };
        let (transport, via) = match place {
            MeetingPlace::Here(folder) => {
                let (sender, socket) = (sender.clone(), keyed_hash(entropy, b"socket"));
                let hub = Hub::open(&folder, socket, move |event| sender.send(Ok(event)));
                (Transport::Hub(hub.map_err(Failure::Folder)?), None)
            }
            MeetingPlace::Via(Tunnel { host, ready }) => {
                let ssh = ready.map_or_else(|| Ssh::spawn(&host, Prompts::Never), |it| Ok(*it));
                (listen(ssh, &sender), Some(host))
            }
        };
        let lobby = Lobby::new(entropy, via);
        Ok(Self { lobby, inbox, sender, transport, retry_after: FIRST_RETRY, failure: None })
    }

    /// Who is here, and the game that is open.
    pub(crate) fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// The host that ssh reaches, if we meet elsewhere.
    pub(crate) fn via(&self) -> Option<&str> {
        self.lobby.via.as_deref()
    }

    /// What has happened. Call it after a wake, after [`Connection::act`] and when it is due. The
    /// lobby may change with no news.
    ///
    /// It stops at the first event that is news, and wakes again for the rest, so the game is
    /// never ahead of what has been told.
    pub(crate) fn poll(&mut self, games: &mut dyn GameOwner, now: Instant) -> Vec<News> {
        self.sender.has_woken.store(false, Ordering::SeqCst);
        if let (Some(host), Transport::Broken(Some(due))) = (self.via(), &self.transport)
            && *due <= now
        {
            self.transport = listen(Ssh::spawn(host, Prompts::Never), &self.sender);
        }
        let mut budget = MOST_WAITING;
        while budget > 0 && self.lobby.peers.news.is_empty() {
            match self.inbox.try_recv() {
                Ok(Ok(event)) => self.lobby.handle(event, games, now),
                Ok(Err(failure)) => self.fail(failure, games, now),
                Err(_) => {
                    self.lobby.tick(games, now);
                    break;
                }
            }
            budget -= 1;
        }
        self.flush();
        let news = mem::take(&mut self.lobby.peers.news);
        if news.contains(&News::Opened) {
            (self.retry_after, self.failure) = (FIRST_RETRY, None);
        }
        if budget == 0 || !news.is_empty() {
            self.sender.wake();
        }
        news
    }

    /// Whether anything that a screen may show has changed since this was last asked.
    pub(crate) fn take_changed(&mut self) -> bool {
        mem::take(&mut self.lobby.has_changed)
    }

    /// When to poll even with no wake: to try ssh again, or for a clock or a silent friend.
    pub(crate) fn due(&self, games: &dyn GameOwner) -> Option<Instant> {
        if let Transport::Broken(due) = self.transport { due } else { self.lobby.due(games) }
    }

    /// Does what the player wants, or says why not.
    pub(crate) fn act(
        &mut self,
        intent: Intent,
        games: &mut dyn GameOwner,
        now: Instant,
    ) -> Result<(), Obstacle> {
        let done = self.lobby.act(intent, games, now);
        self.flush();
        if !self.lobby.peers.news.is_empty() {
            self.sender.wake();
        }
        done
    }

    /// Asks for today's table, which comes as news.
    pub(crate) fn ask_for_today(&mut self, request: TodayRequest) {
        self.lobby.peers.orders.push(HubOrder::Today(request));
        self.flush();
    }

    /// Tries ssh again at the next poll, if it has failed, whatever the cause.
    pub(crate) fn retry(&mut self, now: Instant) {
        if let Transport::Broken(due) = &mut self.transport {
            (*due, self.failure) = (Some(now), None);
        }
    }

    /// Tells the others that we are away until the next poll. Call it just before being suspended.
    pub(crate) fn pause(&mut self, games: &mut dyn GameOwner, now: Instant) {
        self.lobby.set_paused(true, games, now);
        if !self.lobby.peers.orders.is_empty() {
            self.flush();
            // The lines must get through our own threads, and through ssh, before they stop too.
            thread::sleep(FLUSH_TIME);
        }
    }

    fn fail(&mut self, failure: Failure, games: &mut dyn GameOwner, now: Instant) {
        self.lobby.disconnect(games, now);
        self.transport = Transport::Broken(failure.is_temporary().then(|| now + self.retry_after));
        self.retry_after = LAST_RETRY.min(self.retry_after * 2);
        if self.failure.replace(failure.clone()).as_ref() != Some(&failure) {
            self.lobby.peers.news.push(News::Failed(failure));
        }
    }

    fn flush(&mut self) {
        for order in self.lobby.peers.orders.drain(..) {
            match &self.transport {
                Transport::Hub(hub) => hub.order(order),
                Transport::Ssh(ssh) => ssh.order(order),
                Transport::Broken(_) => {}
            }
        }
    }
}

/// Passes on what comes through `ssh`. A failure comes through the `sender` too.
fn listen(ssh: Result<(Ssh, Incoming), Failure>, sender: &EventSender) -> Transport {
    let started = ssh.and_then(|(ssh, incoming)| {
        let sender = sender.clone();
        let thread = thread::Builder::new().spawn(move || incoming.run(|event| sender.send(event)));
        thread.map(|_| Transport::Ssh(ssh)).map_err(|why| Failure::NoSsh(why.kind().to_string()))
    });
    started.unwrap_or_else(|failure| {
        sender.send(Err(failure));
        Transport::Broken(None)
    })
}
