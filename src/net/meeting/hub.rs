//! The one thread that sleeps in `poll` on every connection.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::{fs, mem};

use rustix::event::{PollFd, PollFlags, poll};

use super::{HubEvent, HubOrder, Link, logins, sockets};
use crate::text::printable;

/// The most bytes in a line.
const LONGEST_LINE: usize = 1024;
/// The most bytes kept for a peer, beyond what the kernel holds, before it is dropped.
const UNREAD: usize = 16 * 1024;
/// The most links to any one login but ours.
const LINKS_EACH: usize = 8;
/// The most links in all. macOS allows 256 open files.
const LINKS: usize = 200;

/// Our socket and its connections. Dropping it removes the socket, and sends what it can.
pub(crate) struct Hub {
    path: PathBuf,
    mailbox: Mailbox,
    thread: Option<JoinHandle<()>>,
}

enum Mail {
    Order(HubOrder),
    Login(u32, String),
    Stop,
}

/// A queue whose bell ends the wait in `poll`.
#[derive(Clone)]
struct Mailbox {
    queue: Sender<Mail>,
    bell: Arc<UnixStream>,
}

impl Mailbox {
    fn post(&self, mail: Mail) {
        let _ = self.queue.send(mail);
        let _ = (&*self.bell).write(&[0]);
    }
}

impl Hub {
    /// Listens in `folder` and connects to everyone there, or gives a sentence on why not.
    /// While `deliver` blocks nothing is read, which holds the senders back.
    pub(crate) fn open(
        folder: &Path,
        door: u64,
        deliver: impl Fn(HubEvent) + Send + 'static,
    ) -> Result<Self, String> {
        Self::start(folder, door, Box::new(deliver)).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
            format!("cannot meet in {}: {cause}; TREBLES_MEET names the folder", shown(folder))
        })
    }

    fn start(folder: &Path, door: u64, deliver: Box<dyn Fn(HubEvent) + Send>) -> io::Result<Self> {
        fs::read_dir(folder)?;
        let ((bell, ear), (queue, mail)) = (UnixStream::pair()?, mpsc::channel());
        bell.set_nonblocking(true)?;
        let mailbox = Mailbox { queue, bell: Arc::new(bell) };
        let (listener, path) = sockets::listen(folder, door)?;
        let mut hub = Self { path, mailbox: mailbox.clone(), thread: None };
        let board = Switchboard {
            folder: folder.to_owned(),
            door,
            listener,
            out_of_files: false,
            mailbox,
            deliver,
            links: BTreeMap::new(),
            last: 0,
            logins: BTreeMap::new(),
        };
        hub.thread = Some(thread::Builder::new().spawn(move || board.run(&ear, &mail))?);
        Ok(hub)
    }

    /// Passes an order on, without blocking.
    pub(crate) fn order(&self, order: HubOrder) {
        self.mailbox.post(Mail::Order(order));
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        sockets::remove(&self.path);
        self.mailbox.post(Mail::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn shown(folder: &Path) -> String {
    printable(&folder.to_string_lossy(), 200)
}

struct Connection {
    stream: UnixStream,
    uid: u32,
    /// Whether it has been reported. It is not read before its login is known.
    is_up: bool,
    input: Vec<u8>,
    output: Vec<u8>,
}

impl Connection {
    fn flush(&mut self) {
        match self.stream.write(&self.output) {
            Ok(count) => drop(self.output.drain(..count)),
            Err(error) if is_passing(&error) => {}
            // Its last words can still be read, and then the end is seen.
            Err(_) => self.output.clear(),
        }
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

struct Switchboard {
    folder: PathBuf,
    door: u64,
    listener: UnixListener,
    /// Whether to leave the listener alone until something else happens, so as not to spin.
    out_of_files: bool,
    mailbox: Mailbox,
    deliver: Box<dyn Fn(HubEvent) + Send>,
    links: BTreeMap<Link, Connection>,
    last: Link,
    /// `None` while it is being looked up.
    logins: BTreeMap<u32, Option<String>>,
}

impl Switchboard {
    fn run(mut self, mut ear: &UnixStream, mail: &Receiver<Mail>) {
        self.look_up(sockets::own_uid());
        self.dial(None);
        loop {
            let (ready, rang, knocked) = self.sleep(ear);
            if rang {
                let _ = ear.read(&mut [0; 256]);
            }
            for mail in mail.try_iter() {
                match mail {
                    Mail::Order(HubOrder::Send(link, line)) => self.send(link, &line),
                    Mail::Order(HubOrder::Close(link)) => drop(self.links.remove(&link)),
                    Mail::Order(HubOrder::Dial(door)) => self.dial(Some(door)),
                    Mail::Login(uid, login) => self.learn(uid, login),
                    Mail::Stop => return,
                }
            }
            ready.into_iter().for_each(|link| self.serve(link));
            // One a round, so that those who left while we were suspended do not pile up.
            if knocked {
                self.accept();
            }
            self.announce();
        }
    }

    /// Waits, and says which links are ready, and whether the bell and the listener are.
    fn sleep(&mut self, ear: &UnixStream) -> (Vec<Link>, bool, bool) {
        let wanted = |flags, is_wanted| if is_wanted { flags } else { PollFlags::empty() };
        let listens = !mem::take(&mut self.out_of_files) && self.links.values().all(|c| c.is_up);
        let up = || self.links.iter().filter(|(_, connection)| connection.is_up);
        let mut all = vec![
            PollFd::new(ear, PollFlags::IN),
            PollFd::new(&self.listener, wanted(PollFlags::IN, listens)),
        ];
        all.extend(up().map(|(_, Connection { stream, output, .. })| {
            PollFd::new(stream, PollFlags::IN | wanted(PollFlags::OUT, !output.is_empty()))
        }));
        let _ = poll(&mut all, None);
        let is_ready = |index: usize| !all[index].revents().is_empty();
        let ready = up().zip(2..).filter(|&(_, index)| is_ready(index)).map(|((&link, _), _)| link);
        (ready.collect(), is_ready(0), is_ready(1))
    }

    fn dial(&mut self, only: Option<u64>) {
        for door in sockets::doors(&self.folder) {
            let wanted = door.id != self.door && only.is_none_or(|id| id == door.id);
            if wanted
                && self.has_room(door.owner)
                && let Some(stream) = door.connect()
            {
                self.add(stream, door.owner);
            }
        }
    }

    fn accept(&mut self) {
        match self.listener.accept() {
            Ok((stream, _)) => {
                let uid = sockets::peer_uid(&stream).filter(|&uid| self.has_room(uid));
                if let (Some(uid), Ok(())) = (uid, stream.set_nonblocking(true)) {
                    self.add(stream, uid);
                }
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => self.out_of_files = !is_passing(&error),
        }
    }

    fn has_room(&self, uid: u32) -> bool {
        let theirs = self.links.values().filter(|connection| connection.uid == uid).count();
        self.links.len() < LINKS && (theirs < LINKS_EACH || uid == sockets::own_uid())
    }

    fn add(&mut self, stream: UnixStream, uid: u32) {
        self.last += 1;
        let connection = Connection { stream, uid, is_up: false, input: vec![], output: vec![] };
        self.links.insert(self.last, connection);
        self.look_up(uid);
    }

    fn look_up(&mut self, uid: u32) {
        self.logins.entry(uid).or_insert_with(|| {
            let mailbox = self.mailbox.clone();
            let ask = move || mailbox.post(Mail::Login(uid, logins::login(uid)));
            if thread::Builder::new().spawn(ask).is_err() {
                self.mailbox.post(Mail::Login(uid, logins::unknown(uid)));
            }
            None
        });
    }

    fn learn(&mut self, uid: u32, login: String) {
        self.logins.insert(uid, Some(login.clone()));
        if uid == sockets::own_uid() {
            let (host, folder) = (printable(&crate::os::host_name(), 200), shown(&self.folder));
            (self.deliver)(HubEvent::Open { door: self.door, login, host, folder });
        }
    }

    fn announce(&mut self) {
        let known = |uid| self.logins.get(&uid).cloned().flatten();
        for (&link, connection) in self.links.iter_mut().filter(|(_, c)| !c.is_up) {
            if let Some(login) = known(sockets::own_uid()).and(known(connection.uid)) {
                connection.is_up = true;
                (self.deliver)(HubEvent::Up { link, uid: connection.uid, login });
            }
        }
    }

    fn send(&mut self, link: Link, line: &str) {
        let Some(connection) = self.links.get_mut(&link) else { return };
        connection.output.extend(line.bytes().chain([b'\n']));
        connection.flush();
        if connection.output.len() > UNREAD {
            self.end(link);
        }
    }

    /// Reads one helping, so that no link can starve the others.
    fn serve(&mut self, link: Link) {
        let Some(connection) = self.links.get_mut(&link) else { return };
        if !connection.output.is_empty() {
            connection.flush();
        }
        let mut helping = [0; 2 * LONGEST_LINE];
        let count = match connection.stream.read(&mut helping) {
            Err(error) if is_passing(&error) => return,
            Ok(0) | Err(_) => return self.end(link),
            Ok(count) => count,
        };
        for &byte in &helping[..count] {
            if byte == b'\n' {
                let line = connection.input.drain(..).map(char::from).collect();
                (self.deliver)(HubEvent::Line(link, line));
            } else if (b' '..=b'~').contains(&byte) && connection.input.len() < LONGEST_LINE {
                connection.input.push(byte);
            } else {
                return (self.deliver)(HubEvent::Junk(link));
            }
        }
    }

    fn end(&mut self, link: Link) {
        self.links.remove(&link);
        (self.deliver)(HubEvent::Down(link));
    }
}
