//! The player's own ssh, which brings the login, the encryption and the route to another host.

use std::io::{self, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, iter, thread};

use super::Failure;
use super::bond::is_host;
use super::relay::{FAILED, MARKER, VERSION, next_line, read_event, write_order};
use crate::net::meeting::{HubEvent, HubOrder};
use crate::text::{printable, quote};

/// How long ssh has to pass on our last lines and end by itself.
const GRACE: Duration = Duration::from_millis(300);
/// How many lines a shell may print before the relay starts.
const START_UP_LINES: usize = 10_000;

/// The way to `trebles relay` on another host.
pub(crate) struct Tunnel {
    pub(super) host: String,
    /// A connection that is already made, with its first event.
    pub(super) ready: Option<Box<(Ssh, Incoming, HubEvent)>>,
}

impl Tunnel {
    /// Logs in and waits for the relay. Call it before taking the terminal: ssh may ask questions,
    /// and what it says meanwhile goes to standard error.
    pub(crate) fn start(host: &str) -> Result<Self, Failure> {
        let (ssh, mut incoming) = Ssh::spawn(command(host, false)?, host, true)?;
        let first = incoming.first()?;
        Ok(Self { host: host.to_owned(), ready: Some(Box::new((ssh, incoming, first))) })
    }

    /// The host, as it was typed.
    pub(crate) fn host(&self) -> &str {
        &self.host
    }

    /// A tunnel that never blocks or asks, and reports through [`News`](super::News).
    pub(crate) fn batch(host: &str) -> Self {
        Self { host: host.to_owned(), ready: None }
    }
}

/// How ssh is run. In a `batch` it asks nothing.
pub(super) fn command(host: &str, batch: bool) -> Result<Command, Failure> {
    if !is_host(host) {
        return Err(Failure::BadHost(quote(host)));
    }
    let program = env::var_os("TREBLES_REMOTE").filter(|name| !name.is_empty());
    let mut command = Command::new("ssh");
    command.args(["-T", "-a", "-x", "-o", "ConnectTimeout=15", "-o", "ServerAliveInterval=15"]);
    command.args(batch.then_some(["-o", "BatchMode=yes"]).into_iter().flatten());
    command.args(["--", host]).arg(program.unwrap_or("trebles".into())).arg("relay");
    Ok(command)
}

/// A running ssh, which ends when this is dropped. Each of its pipes has a thread, since Windows
/// cannot poll them.
pub(super) struct Ssh {
    child: Arc<Mutex<Child>>,
    orders: Option<Sender<HubOrder>>,
}

/// What comes back through ssh.
pub(super) struct Incoming {
    host: String,
    child: Arc<Mutex<Child>>,
    output: BufReader<ChildStdout>,
    /// Whether what ssh says is shown, as it is while it may be asking something.
    echo: Arc<AtomicBool>,
    last_words: Receiver<String>,
}

impl Ssh {
    pub(super) fn spawn(
        mut command: Command,
        host: &str,
        echo: bool,
    ) -> Result<(Self, Incoming), Failure> {
        let failed =
            |error: io::Error| Failure::NoSsh(error.kind().to_string().replace("entity ", ""));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(failed)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let ((orders, queue), (said, last_words)) = (mpsc::channel(), mpsc::channel());
        let ssh = Self { child: Arc::new(Mutex::new(child)), orders: Some(orders) };
        let (Some(mut input), Some(output), Some(errors)) = pipes else {
            return Err(failed(io::ErrorKind::BrokenPipe.into()));
        };
        let write =
            move || queue.iter().try_for_each(|o| input.write_all(write_order(&o).as_bytes()));
        thread::Builder::new().spawn(write).map_err(failed)?;
        let echo = Arc::new(AtomicBool::new(echo));
        let shown = Arc::clone(&echo);
        let listen = move || {
            let (mut errors, mut last) = (BufReader::new(errors), String::new());
            while let Some(line) = next_line(&mut errors) {
                if shown.load(Ordering::Relaxed) {
                    let _ = writeln!(io::stderr(), "{}", printable(&line, 400));
                } else if !line.is_empty() {
                    last = printable(line.trim_end_matches('.'), 160);
                }
            }
            said.send(last)
        };
        thread::Builder::new().spawn(listen).map_err(failed)?;
        let (host, child, output) =
            (host.to_owned(), Arc::clone(&ssh.child), BufReader::new(output));
        Ok((ssh, Incoming { host, child, output, echo, last_words }))
    }

    /// Passes an order on, without blocking.
    pub(super) fn order(&self, order: HubOrder) {
        let _ = self.orders.as_ref().map(|orders| orders.send(order));
    }
}

impl Drop for Ssh {
    fn drop(&mut self) {
        self.orders = None;
        end(&self.child);
    }
}

/// The exit status of `child`, which is killed unless it ends soon.
fn end(child: &Mutex<Child>) -> Option<i32> {
    let step = Duration::from_millis(2);
    for _ in 0..GRACE.as_millis() / step.as_millis() {
        if let Some(status) = child.lock().ok()?.try_wait().ok()? {
            return status.code();
        }
        thread::sleep(step);
    }
    let mut child = child.lock().ok()?;
    child.kill().and_then(|()| child.wait()).ok()?.code()
}

impl Incoming {
    /// Waits for the relay's first event.
    pub(super) fn first(&mut self) -> Result<HubEvent, Failure> {
        let host = self.host.clone();
        let mut lines = iter::from_fn(|| next_line(&mut self.output)).take(START_UP_LINES);
        let Some(version) = lines.find_map(|line| line.strip_prefix(MARKER).map(str::to_owned))
        else {
            return Err(self.cause());
        };
        if version != VERSION {
            return Err(Failure::OtherVersion(host));
        }
        self.echo.store(false, Ordering::Relaxed);
        let first = lines.find_map(|line| match line.strip_prefix(FAILED) {
            Some(cause) => {
                Some(Err(Failure::Remote { host: host.clone(), cause: printable(cause, 400) }))
            }
            None => read_event(&line).map(Ok),
        });
        first.unwrap_or(Err(Failure::Lost(host)))
    }

    /// Why ssh ended with no relay.
    fn cause(&self) -> Failure {
        let (host, status) = (self.host.clone(), end(&self.child));
        let said = self.last_words.recv_timeout(GRACE).unwrap_or_default();
        match status {
            // Shells give 126 or 127 for a command that they cannot run, but csh gives 1.
            Some(1 | 126 | 127) => Failure::NoTrebles(host),
            // Wrong usage: that release has no relay.
            Some(2) => Failure::OtherVersion(host),
            _ => Failure::NoLogin { host, said },
        }
    }

    /// Delivers every event, beginning with `first` if it has been read, and then why they ended.
    pub(super) fn run(
        mut self,
        first: Option<HubEvent>,
        deliver: impl Fn(Result<HubEvent, Failure>),
    ) {
        match first.map_or_else(|| self.first(), Ok) {
            Ok(first) => deliver(Ok(first)),
            failure => return deliver(failure),
        }
        let lines = iter::from_fn(|| next_line(&mut self.output));
        lines.filter_map(|line| read_event(&line)).for_each(|event| deliver(Ok(event)));
        end(&self.child);
        deliver(Err(Failure::Lost(self.host)));
    }
}
