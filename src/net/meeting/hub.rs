//! The one thread that sleeps in `poll` on every connection.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, mem};

use rustix::event::{PollFd, PollFlags, poll};

use super::events::{HubEvent, HubOrder, LinkId};
use super::sockets::{self, PeerSocket};
use super::{logins, results};
use crate::text::printable;

/// The most bytes in a line.
const LONGEST_LINE: usize = 2048;
/// How long a question about logins waits for others to join it.
const GATHER_TIME: Duration = Duration::from_millis(10);
/// The most bytes kept for a peer, beyond what the kernel holds, before it is dropped.
const MOST_UNREAD: usize = 64 * 1024;
/// The most links to any one login but ours.
const LINKS_EACH: usize = 8;
/// The most links in all. macOS allows 256 open files, and Linux 1,024.
const MOST_LINKS: usize = if cfg!(target_vendor = "apple") { 200 } else { 800 };

/// Our socket and its connections. Dropping it removes the socket, and sends what it can.
pub(crate) struct Hub {
    path: PathBuf,
    /// `None` stops the thread.
    orders: Sender<Option<HubOrder>>,
    /// A byte on this ends the thread's wait in `poll`.
    waker: UnixStream,
    thread: Option<JoinHandle<()>>,
    /// To the thread for what may be slow: logins, and today's table.
    questions: Sender<HubOrder>,
}

impl Hub {
    /// Listens in `folder` and connects to everyone there, or gives a sentence on why not.
    /// While `deliver` blocks nothing is read, which holds the senders back.
    pub(crate) fn open(
        folder: &Path,
        socket: u64,
        deliver: impl Fn(HubEvent) + Clone + Send + 'static,
    ) -> Result<Self, String> {
        Self::start(folder, socket, deliver).map_err(|error| sockets::unusable(folder, &error))
    }

    fn start(
        folder: &Path,
        socket: u64,
        deliver: impl Fn(HubEvent) + Clone + Send + 'static,
    ) -> io::Result<Self> {
        fs::read_dir(folder)?;
        let (waker, woken) = UnixStream::pair()?;
        waker.set_nonblocking(true)?;
        let ((orders, ordered), (questions, asked)) = (mpsc::channel(), mpsc::channel());
        let (listener, path) = sockets::listen(folder, socket)?;
        let mut hub = Self { path, orders, waker, thread: None, questions };
        let server = Server {
            folder: folder.to_owned(),
            socket,
            listener,
            out_of_files: false,
            deliver: Box::new(deliver.clone()),
            links: BTreeMap::new(),
            last: 0,
        };
        hub.thread = Some(thread::Builder::new().spawn(move || server.run(&woken, &ordered))?);
        let folder = folder.to_owned();
        thread::Builder::new().spawn(move || answer_questions(&folder, &asked, deliver))?;
        Ok(hub)
    }

    /// Passes an order on, without blocking.
    pub(crate) fn order(&self, order: HubOrder) {
        match order {
            HubOrder::LookUp(_) | HubOrder::Today(_) => drop(self.questions.send(order)),
            _ => self.post(Some(order)),
        }
    }

    fn post(&self, order: Option<HubOrder>) {
        let _ = self.orders.send(order);
        let _ = (&self.waker).write(&[0]);
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        sockets::remove(&self.path);
        self.post(None);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Looks up all the uids that are waiting at once, since each look costs a process.
fn answer_questions(folder: &Path, asked: &Receiver<HubOrder>, deliver: impl Fn(HubEvent)) {
    while let Ok(first) = asked.recv() {
        if matches!(first, HubOrder::LookUp(_)) {
            thread::sleep(GATHER_TIME);
        }
        let mut uids = Vec::new();
        for question in [first].into_iter().chain(asked.try_iter()) {
            match question {
                HubOrder::LookUp(more) => uids.extend(more),
                HubOrder::Today(request) => {
                    deliver(HubEvent::Today(
                        results::today_table(folder, request).unwrap_or_default(),
                    ));
                }
                _ => {}
            }
        }
        if !uids.is_empty() {
            deliver(HubEvent::Logins(logins::look_up(&uids)));
        }
    }
}

/// One link, and the bytes that are part of the way across it.
struct Connection {
    stream: UnixStream,
    uid: u32,
    input: Vec<u8>,
    output: Vec<u8>,
}

impl Connection {
    fn flush(&mut self) {
        match self.stream.write(&self.output) {
            Ok(count) => drop(self.output.drain(..count)),
            Err(error) if is_temporary(&error) => {}
            // Its last lines can still be read, and then the end is seen.
            Err(_) => self.output.clear(),
        }
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// What the polling thread owns.
struct Server {
    folder: PathBuf,
    socket: u64,
    listener: UnixListener,
    /// Whether to leave the listener alone until something else happens, so as not to spin.
    out_of_files: bool,
    deliver: Box<dyn Fn(HubEvent) + Send>,
    links: BTreeMap<LinkId, Connection>,
    last: LinkId,
}

impl Server {
    fn run(mut self, mut woken: &UnixStream, orders: &Receiver<Option<HubOrder>>) {
        let (socket, uid, folder) = (self.socket, sockets::own_uid(), self.folder.clone());
        let host = printable(&crate::os::host_name(), 200);
        (self.deliver)(HubEvent::Opened { socket, uid, host, folder: sockets::shown(&folder) });
        sockets::all(&folder).for_each(|other| self.dial(&other));
        loop {
            let (ready, has_orders, has_caller) = self.sleep(woken);
            if has_orders {
                let _ = woken.read(&mut [0; 256]);
            }
            for order in orders.try_iter() {
                match order {
                    Some(HubOrder::Send(link, line)) => self.send(link, &line),
                    Some(HubOrder::Close(link)) => drop(self.links.remove(&link)),
                    Some(HubOrder::Dial { uid, socket }) => {
                        PeerSocket::find(&folder, uid, socket).inspect(|other| self.dial(other));
                    }
                    Some(HubOrder::LookUp(_) | HubOrder::Today(_)) => {}
                    None => return,
                }
            }
            ready.into_iter().for_each(|link| self.serve(link));
            // One a round, so that those who left while we were suspended do not pile up.
            if has_caller {
                self.accept();
            }
        }
    }

    /// Waits, and says which links are ready, and whether `woken` and the listener are.
    fn sleep(&mut self, woken: &UnixStream) -> (Vec<LinkId>, bool, bool) {
        let wanted = |flags, is_wanted| if is_wanted { flags } else { PollFlags::empty() };
        let listens = !mem::take(&mut self.out_of_files);
        let mut all = vec![
            PollFd::new(woken, PollFlags::IN),
            PollFd::new(&self.listener, wanted(PollFlags::IN, listens)),
        ];
        all.extend(self.links.values().map(|Connection { stream, output, .. }| {
            PollFd::new(stream, PollFlags::IN | wanted(PollFlags::OUT, !output.is_empty()))
        }));
        let _ = poll(&mut all, None);
        let is_ready = |index: usize| !all[index].revents().is_empty();
        let ready = self.links.keys().zip(2..).filter(|&(_, index)| is_ready(index));
        (ready.map(|(&link, _)| link).collect(), is_ready(0), is_ready(1))
    }

    fn dial(&mut self, other: &PeerSocket) {
        if other.id != self.socket
            && self.has_room(other.owner)
            && let Some(stream) = other.connect()
        {
            self.add(stream, other.owner);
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
            Err(error) => self.out_of_files = !is_temporary(&error),
        }
    }

    fn has_room(&self, uid: u32) -> bool {
        let theirs = self.links.values().filter(|connection| connection.uid == uid).count();
        self.links.len() < MOST_LINKS && (theirs < LINKS_EACH || uid == sockets::own_uid())
    }

    fn add(&mut self, stream: UnixStream, uid: u32) {
        self.last += 1;
        self.links.insert(self.last, Connection { stream, uid, input: vec![], output: vec![] });
        (self.deliver)(HubEvent::Connected { link: self.last, uid });
    }

    fn send(&mut self, link: LinkId, line: &str) {
        let Some(connection) = self.links.get_mut(&link) else { return };
        connection.output.extend(line.bytes().chain([b'\n']));
        connection.flush();
        if connection.output.len() > MOST_UNREAD {
            self.end(link);
        }
    }

    /// Reads one chunk, so that no link can starve the others.
    fn serve(&mut self, link: LinkId) {
        let Some(connection) = self.links.get_mut(&link) else { return };
        if !connection.output.is_empty() {
            connection.flush();
        }
        let mut chunk = [0; 2 * LONGEST_LINE];
        let count = match connection.stream.read(&mut chunk) {
            Err(error) if is_temporary(&error) => return,
            Ok(0) | Err(_) => return self.end(link),
            Ok(count) => count,
        };
        for &byte in &chunk[..count] {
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

    fn end(&mut self, link: LinkId) {
        self.links.remove(&link);
        (self.deliver)(HubEvent::Closed(link));
    }
}
