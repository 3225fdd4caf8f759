//! Running a program on a terminal, and knowing when it waits for us.
//!
//! It waits when it has taken all that we typed and one of its threads is blocked on the terminal,
//! which `/proc/PID/task/*/syscall` shows. So no answer is typed early, and no time is lost waiting.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, io};

use rustix::termios::{LocalModes, tcgetattr};

use super::dialogue::{Reply, Run, Subject};
use super::screen::{COLUMNS, ROWS, Stop};
use crate::bots::TimeLimit;
use crate::bots::process::{Clock, End, Launch, RunFolder, Terminal, retry_if_full};
use crate::bots::program::HandIn;

/// The most bytes that a program may print after one answer, and how many of the last are kept.
const MOST_OUTPUT: usize = 1 << 20;
const KEPT_OUTPUT: usize = 1 << 15;
/// The shortest and the longest time between two looks at a silent program.
const LOOKS: [Duration; 2] = [Duration::from_micros(200), Duration::from_millis(40)];
/// How long a program that may be waiting must be silent before we take it to be.
const SILENCE: Duration = Duration::from_millis(300);
/// How long a program may sleep in a way that no shim skips.
const LONGEST_SLEEP: Duration = Duration::from_secs(6);

/// A program that is ready to be played.
pub(super) struct Playable<'a> {
    pub(super) launch: Launch,
    /// Its data files are copied for each run.
    pub(super) handin: Option<&'a HandIn>,
    /// Folders of this machine, which an error may name but no student should be shown.
    pub(super) folders: Vec<PathBuf>,
    pub(super) stop: &'a AtomicBool,
}

struct Running<'a> {
    terminal: Terminal,
    program: &'a Playable<'a>,
    /// The thread that read from the terminal last. Java has many others.
    reader: Option<PathBuf>,
}

/// What a thread is doing, the least like waiting for us first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Doing {
    Computing,
    Sleeping,
    /// It is blocked in a way that a key might end.
    MaybeWaiting,
    Waiting,
}

impl Subject for Playable<'_> {
    fn start(&self, seed: u64) -> io::Result<Box<dyn Run + '_>> {
        let launch = self.launch.clone().variable("TREBLES_SEED", (seed % (1 << 31)).to_string());
        let terminal = retry_if_full(|| {
            let folder = self.handin.map_or_else(RunFolder::new, RunFolder::for_handin)?;
            Terminal::start(&launch, folder, ROWS, COLUMNS)
        })?;
        Ok(Box::new(Running { terminal, program: self, reader: None }))
    }
}

impl Run for Running<'_> {
    fn reply(&mut self, typed: Option<&str>, patience: Duration) -> io::Result<Reply> {
        let Some(typed) = typed else { return self.wait(patience) };
        let modes = tcgetattr(self.terminal.master()).map(|it| it.local_modes);
        if typed.is_empty() || modes.is_ok_and(|modes| modes.contains(LocalModes::ICANON)) {
            self.terminal.type_text(&format!("{typed}\r"));
            return self.wait(patience);
        }
        // It reads single keys, and wants Enter only if it does no more than show them.
        self.terminal.type_text(typed);
        let mut reply = self.wait(patience)?;
        if reply.stop.is_none() && !reply.bytes.contains(&b'\n') {
            self.terminal.type_text("\r");
            reply = self.wait(patience)?;
        }
        Ok(reply)
    }
}

impl Running<'_> {
    /// Takes what it prints until it waits or stops.
    fn wait(&mut self, patience: Duration) -> io::Result<Reply> {
        let mut clock = Clock::start(TimeLimit::of(patience.max(LONGEST_SLEEP)));
        let (mut bytes, mut look, mut active) = (Vec::new(), LOOKS[0], Instant::now());
        let stop = loop {
            if self.program.stop.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            } else if self.terminal.read(&mut bytes, look)? > 0 {
                (look, active) = (LOOKS[0], Instant::now());
            } else {
                look = LOOKS[1].min(look * 3 / 2);
            }
            if bytes.len() > MOST_OUTPUT {
                break Some(Stop::Flooded);
            } else if let Some(end) = self.terminal.ended()? {
                while bytes.len() <= MOST_OUTPUT
                    && self.terminal.read(&mut bytes, Duration::ZERO)? > 0
                {}
                break Some(stop(end)?);
            }
            let doing = if self.terminal.has_unread_input() {
                self.doing().min(Doing::Sleeping)
            } else {
                self.doing()
            };
            if doing == Doing::Computing {
                active = Instant::now();
            }
            let is_waiting = doing == Doing::Waiting
                || (doing == Doing::MaybeWaiting && active.elapsed() > SILENCE);
            if is_waiting && self.terminal.read(&mut bytes, Duration::ZERO)? == 0 {
                break None;
            }
            let is_late = self.terminal.is_late(&mut clock);
            if doing == Doing::Computing && clock.charged() > patience {
                break Some(Stop::Busy);
            } else if is_late || active.elapsed() > LONGEST_SLEEP {
                break Some(Stop::Idle);
            }
        };
        bytes.drain(..bytes.len().saturating_sub(KEPT_OUTPUT));
        let hide =
            |text: String, folder: &PathBuf| text.replace(&format!("{}/", folder.display()), "");
        let bytes =
            self.program.folders.iter().fold(String::from_utf8_lossy(&bytes).into(), hide).into();
        Ok(Reply { bytes, stop, time: clock.charged() })
    }

    /// What the program is doing as a whole.
    fn doing(&mut self) -> Doing {
        let device = self.terminal.device();
        if self.reader.as_ref().is_some_and(|thread| doing(thread, device) == Doing::Waiting) {
            return Doing::Waiting;
        }
        let tasks = self.terminal.processes().into_iter().map(|id| format!("/proc/{id}/task"));
        let threads = tasks.flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let all: Vec<_> = threads.map(|thread| (doing(&thread, device), thread)).collect();
        match (all.iter().min(), all.iter().max()) {
            (_, Some((Doing::Waiting, thread))) => {
                self.reader = Some(thread.clone());
                Doing::Waiting
            }
            (Some((Doing::Computing, _)), _) | (_, None) => Doing::Computing,
            (_, Some((most, _))) => *most,
        }
    }
}

fn stop(end: End) -> io::Result<Stop> {
    Ok(match end {
        End::Exited(status) => Stop::Exited(status),
        End::Killed(how) => Stop::Killed(how),
        End::Unstarted(why) => return Err(io::Error::other(why)),
        End::Late(_) => Stop::Idle,
        End::Flooded => Stop::Flooded,
        End::TooLarge => Stop::Killed("it used more than 1 GiB of memory, or 256 processes".into()),
        End::WroteTooMuch => Stop::Killed("it wrote more than 64 MiB".into()),
    })
}

/// What `thread` is doing, where `device` is its terminal.
fn doing(thread: &Path, device: &Path) -> Doing {
    let Ok(call) = fs::read_to_string(thread.join("syscall")) else {
        // Some kernels and containers hide the call, but not whether the thread sleeps.
        let stat = fs::read_to_string(thread.join("stat")).unwrap_or_default();
        let is_asleep = stat.rsplit(") ").next().is_some_and(|rest| rest.starts_with('S'));
        return if is_asleep { Doing::MaybeWaiting } else { Doing::Computing };
    };
    let mut fields = call.split_whitespace();
    let Some(Ok(number @ 0..)) = fields.next().map(str::parse::<libc::c_long>) else {
        return Doing::Computing;
    };
    let hex = |field: &str| u64::from_str_radix(field.trim_start_matches("0x"), 16).ok();
    let arguments: Vec<u64> = fields.filter_map(hex).collect();
    let [descriptor, _, third, fourth, fifth, ..] = arguments[..] else { return Doing::Computing };
    let is_terminal = |descriptor: &str| {
        let file = fs::read_link(thread.join("fd").join(descriptor));
        file.is_ok_and(|file| file == device || file == Path::new("/dev/tty"))
    };
    let watches_terminal = || {
        let watched =
            fs::read_to_string(thread.join(format!("fdinfo/{descriptor}"))).unwrap_or_default();
        watched
            .lines()
            .filter_map(|line| line.strip_prefix("tfd:")?.split_whitespace().next())
            .any(is_terminal)
    };
    let for_ever = |is_so: bool| if is_so { Doing::Waiting } else { Doing::MaybeWaiting };
    match number {
        libc::SYS_read | libc::SYS_readv if is_terminal(&descriptor.to_string()) => Doing::Waiting,
        // Node's pauses are shortened to a few milliseconds, so a longer timer is none.
        _ if EPOLLS.contains(&number) && watches_terminal() => {
            for_ever(!(0..1000).contains(&(fourth as i32)))
        }
        // With no descriptors, these are ways to sleep.
        libc::SYS_pselect6 if descriptor > 0 => for_ever(fifth == 0),
        libc::SYS_ppoll => for_ever(third == 0),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select | libc::SYS_poll => Doing::MaybeWaiting,
        _ => Doing::Sleeping,
    }
}

const EPOLLS: &[libc::c_long] = &[
    libc::SYS_epoll_pwait,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_epoll_wait,
];
