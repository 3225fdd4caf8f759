//! The player's own ssh, which brings the login, the encryption and the route to another host.

use std::io::{self, BufReader, Write};
use std::iter;
use std::process::{ChildStderr, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::failure::Failure;
use super::meeting::{HubEvent, HubOrder};
use super::relay::{FAILED, MARKER, VERSION, next_line, read_event};
use super::today::{TodayRequest, TodayRow};
use crate::text::{printable, quote};

/// How long ssh has to pass on our last lines and end by itself.
const EXIT_TIMEOUT: Duration = Duration::from_millis(300);
/// How many lines a shell may print before the relay starts, and how many of ssh's own are kept.
const MOST_LINES: usize = 10_000;

/// The player's settings must not make our ssh the master of their other sessions, run another
/// command here or there or none at all, cut off its input, send it to the background, or open
/// their forwardings again.
const OPTIONS: [&str; 10] = [
    // The next three came with OpenSSH 8.7. This replaces the player's own list, so it names all.
    "IgnoreUnknown=*",
    "SessionType=default",
    "StdinNull=no",
    "ForkAfterAuthentication=no",
    "ControlMaster=no",
    "RemoteCommand=none",
    "ClearAllForwardings=yes",
    "PermitLocalCommand=no",
    "ConnectTimeout=15",
    "ServerAliveInterval=15",
];

/// What ssh says when a host turns a login down, or is not the host that it knows.
const REFUSALS: [&str; 4] = ["denied", "authentication", "host key", "password"];

/// The way to `trebles relay` on another host.
pub(crate) struct Tunnel {
    pub(super) host: String,
    /// A connection that is already made.
    pub(super) ready: Option<Box<(Ssh, Incoming)>>,
}

impl Tunnel {
    /// Logs in and waits for the relay. Call it before taking the terminal: ssh may ask questions,
    /// and what it says meanwhile goes to standard error.
    pub(crate) fn start(host: &str) -> Result<Self, Failure> {
        let (ssh, mut incoming) = Ssh::spawn(host, Prompts::Allowed)?;
        incoming.first = Some(incoming.await_relay()?);
        Ok(Self { host: host.to_owned(), ready: Some(Box::new((ssh, incoming))) })
    }

    /// A tunnel that never blocks or asks, and reports through [`News`](super::News).
    pub(crate) fn unattended(host: &str) -> Self {
        Self { host: host.to_owned(), ready: None }
    }

    /// Waits for today's table from the host of a tunnel that was started.
    pub(crate) fn today_table(self, request: TodayRequest) -> Result<Vec<TodayRow>, Failure> {
        let rows = self.ready.and_then(|ready| {
            let (ssh, mut incoming) = *ready;
            ssh.order(HubOrder::Today(request));
            incoming.events().find_map(|event| match event {
                HubEvent::Today(rows) => Some(rows),
                _ => None,
            })
        });
        rows.ok_or(Failure::Lost(self.host))
    }
}

/// Whether ssh may ask the player for a password.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prompts {
    Allowed,
    Never,
}

/// Whether `text` names a host, perhaps with a user, and means nothing else to ssh or a shell.
fn is_host(text: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || "._-@:%/[]+".contains(c);
    let no_option = text.split(['@', '/']).all(|part| !part.starts_with('-'));
    (1..=255).contains(&text.len()) && text.chars().all(plain) && no_option
}

/// `program` as one word for the shell on the other host, which may still find its home folder.
fn quoted(program: &str) -> String {
    match program.strip_prefix("~/") {
        Some(rest) => format!("~/{}", shell_words::quote(rest)),
        None => shell_words::quote(program).into(),
    }
}

fn command(host: &str, prompts: Prompts) -> CommandWrap {
    let program = crate::os::variable("TREBLES_REMOTE");
    let mut command = Command::new("ssh");
    command.args(["-T", "-a", "-x"]).args(OPTIONS.into_iter().flat_map(|option| ["-o", option]));
    if prompts == Prompts::Never {
        // BatchMode does not reach the ssh of a jump host, so take away its means of asking too.
        command.args(["-o", "BatchMode=yes"]).env("SSH_ASKPASS_REQUIRE", "never");
        for name in ["SSH_ASKPASS", "DISPLAY", "WAYLAND_DISPLAY"] {
            command.env_remove(name);
        }
    }
    command.args(["--", host, &quoted(program.as_deref().unwrap_or("trebles")), "relay"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    if prompts == Prompts::Never { without_terminal(command) } else { command.into() }
}

#[cfg(unix)]
fn without_terminal(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::std::ProcessSession);
    command
}

#[cfg(windows)]
fn without_terminal(mut command: Command) -> CommandWrap {
    const DETACHED_PROCESS: u32 = 8;
    std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
    command.into()
}

/// A running ssh, which ends when this is dropped. Each of its pipes has a thread, since Windows
/// cannot poll them.
pub(super) struct Ssh {
    child: Arc<Mutex<Box<dyn ChildWrapper>>>,
    orders: Option<Sender<HubOrder>>,
}

/// What comes back through ssh.
pub(super) struct Incoming {
    host: String,
    child: Arc<Mutex<Box<dyn ChildWrapper>>>,
    output: BufReader<ChildStdout>,
    /// The relay's first event, if it has been read.
    first: Option<HubEvent>,
    /// Whether what ssh says is shown, as it is while it may be asking something.
    echo: Arc<AtomicBool>,
    /// The lines of its standard error.
    errors: Receiver<String>,
}

impl Ssh {
    pub(super) fn spawn(host: &str, prompts: Prompts) -> Result<(Self, Incoming), Failure> {
        if !is_host(host) {
            return Err(Failure::BadHost(quote(host)));
        }
        let failed =
            |error: io::Error| Failure::NoSsh(error.kind().to_string().replace("entity ", ""));
        let mut child = command(host, prompts).spawn().map_err(failed)?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let ((orders, queue), (said, errors)) = (mpsc::channel(), mpsc::sync_channel(MOST_LINES));
        let ssh = Self { child: Arc::new(Mutex::new(child)), orders: Some(orders) };
        let (Some(mut input), Some(output), Some(stderr)) = pipes else {
            return Err(failed(io::ErrorKind::BrokenPipe.into()));
        };
        let mut write =
            move |order| input.write_all((serde_json::to_string(&order)? + "\n").as_bytes());
        thread::Builder::new()
            .spawn(move || queue.iter().try_for_each(&mut write))
            .map_err(failed)?;
        let echo = Arc::new(AtomicBool::new(prompts == Prompts::Allowed));
        let shown = Arc::clone(&echo);
        thread::Builder::new().spawn(move || read_errors(stderr, &shown, &said)).map_err(failed)?;
        let (host, child, output) =
            (host.to_owned(), Arc::clone(&ssh.child), BufReader::new(output));
        Ok((ssh, Incoming { host, child, output, first: None, echo, errors }))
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

fn read_errors(stderr: ChildStderr, echo: &AtomicBool, said: &SyncSender<String>) {
    let mut stderr = BufReader::new(stderr);
    while let Some(line) = next_line(&mut stderr) {
        let line = printable(&line, 400);
        if echo.load(Ordering::Relaxed) {
            let _ = writeln!(io::stderr(), "{line}");
        }
        let _ = said.try_send(line);
    }
}

/// The exit status of `child`, which is killed unless it ends soon.
fn end(child: &Mutex<Box<dyn ChildWrapper>>) -> Option<i32> {
    let step = Duration::from_millis(2);
    for _ in 0..EXIT_TIMEOUT.as_millis() / step.as_millis() {
        if let Some(status) = child.lock().ok()?.try_wait().ok()? {
            return status.code();
        }
        thread::sleep(step);
    }
    let mut child = child.lock().ok()?;
    child.start_kill().and_then(|()| child.wait()).ok()?.code()
}

impl Incoming {
    /// Delivers every event, and then why they ended.
    pub(super) fn run(mut self, deliver: impl Fn(Result<HubEvent, Failure>)) {
        match self.first.take().map_or_else(|| self.await_relay(), Ok) {
            Ok(first) => deliver(Ok(first)),
            failure => return deliver(failure),
        }
        self.events().for_each(|event| deliver(Ok(event)));
        end(&self.child);
        deliver(Err(Failure::Lost(self.host)));
    }

    fn events(&mut self) -> impl Iterator<Item = HubEvent> {
        iter::from_fn(|| next_line(&mut self.output)).filter_map(|line| read_event(&line))
    }

    /// Waits for the relay's first event.
    fn await_relay(&mut self) -> Result<HubEvent, Failure> {
        let (host, mut last) = (self.host.clone(), String::new());
        let mut lines = iter::from_fn(|| next_line(&mut self.output)).take(MOST_LINES);
        let version = lines.find_map(|line| {
            last = line;
            last.strip_prefix(MARKER).map(str::to_owned)
        });
        let Some(version) = version else {
            let status = end(&self.child);
            let errors =
                iter::from_fn(|| self.errors.recv_timeout(EXIT_TIMEOUT).ok()).take(MOST_LINES);
            return Err(diagnose(host, status, &errors.collect::<Vec<_>>(), &last));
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
}

/// Why ssh ended with no relay, from its exit status, its standard error and its last line of output.
fn diagnose(host: String, status: Option<i32>, errors: &[String], output: &str) -> Failure {
    let saying = |words: &[&str]| {
        errors.iter().rfind(|line| words.iter().any(|word| line.to_lowercase().contains(word)))
    };
    let shown = |line: &str| printable(line.trim().trim_end_matches('.'), 160);
    let last = errors.iter().map(String::as_str).rfind(|line| !line.trim().is_empty());
    let said = shown(last.unwrap_or(output));
    match status {
        // Through a jump host, the refusal is followed by the end of the connection.
        Some(255) | None => {
            let refusal = saying(&REFUSALS).map(|line| shown(line));
            Failure::NoLogin { host, is_refused: refusal.is_some(), said: refusal.unwrap_or(said) }
        }
        // The loader gives 127 too, and csh gives 1.
        Some(127) if saying(&["librar"]).is_none() => Failure::NotFound(host),
        Some(1) if said.ends_with("Command not found") => Failure::NotFound(host),
        // Wrong usage: that release has no relay.
        Some(2) if errors.is_empty() || saying(&["'relay'"]).is_some() => {
            Failure::OtherVersion(host)
        }
        _ => Failure::NotStarted { host, said },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_but_a_host_is_given_to_ssh() {
        assert!(["lab-07", "ada@lab.example", "ssh://[::1]:22"].into_iter().all(is_host));
        assert!(!["-oProxyCommand=x", "ada@-x", "a b", "a;b", "$(a)", ""].into_iter().any(is_host));
    }

    #[test]
    fn our_options_win_over_the_players_settings() {
        let folder = tempfile::tempdir().unwrap();
        let settings = folder.path().join("config");
        let lines = "IgnoreUnknown Theirs,SessionType,StdinNull,ForkAfterAuthentication\n\
            Theirs yes\nSessionType none\nStdinNull yes\nForkAfterAuthentication yes\n";
        std::fs::write(&settings, lines).unwrap();
        // With -G, ssh prints its settings and connects nowhere.
        let mut ssh = Command::new("ssh");
        ssh.args(["-T", "-G", "-F"]).arg(settings).args(OPTIONS.map(|it| format!("-o{it}")));
        let Ok(output) = ssh.arg("lab.invalid").output() else {
            return eprintln!("skipped: there is no ssh");
        };
        assert!(output.status.success(), "{output:?}");
        let in_force = String::from_utf8_lossy(&output.stdout);
        for setting in ["sessiontype none", "stdinnull yes", "forkafterauthentication yes"] {
            assert!(!in_force.contains(setting), "{setting}");
        }
    }

    #[test]
    fn the_remote_program_is_one_word() {
        assert_eq!(quoted("/opt/my games/trebles"), "'/opt/my games/trebles'");
        assert_eq!(quoted("~/a;b"), "~/'a;b'");
    }

    #[test]
    fn each_failure_is_named_for_what_it_is() {
        let jump =
            "ada@gate: Permission denied (password).\nConnection closed by UNKNOWN port 65535";
        let libc = "trebles: /lib/libc.so.6: version `GLIBC_2.38' not found";
        for (status, errors, output, start, is_temporary) in [
            (255, jump, "", "ssh could not log in to lab: ada@gate: Permission denied", false),
            (255, "ssh: connect to host lab: Connection refused", "", "ssh could not log in", true),
            (127, "sh: 1: trebles: not found", "", "trebles was not found", false),
            (1, "trebles: Command not found.", "", "trebles was not found", false),
            (127, "error while loading shared libraries", "", "trebles did not start", false),
            (1, libc, "", "trebles did not start on lab: trebles: /lib", false),
            (126, "sh: trebles: Permission denied", "", "trebles did not start", false),
            (1, "", "This account is locked.", "trebles did not start on lab: This account", false),
            (2, "error: unrecognized subcommand 'relay'", "", "lab has another version", false),
            (2, "sh: 3: Syntax error", "", "trebles did not start", false),
        ] {
            let errors: Vec<String> = errors.lines().map(Into::into).collect();
            let failure = diagnose("lab".into(), Some(status), &errors, output);
            assert!(failure.to_string().starts_with(start), "{failure}");
            assert_eq!(failure.is_temporary(), is_temporary, "{failure}");
        }
    }
}
