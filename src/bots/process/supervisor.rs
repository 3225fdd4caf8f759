//! The hidden command that stands between `trebles` and one program.
//!
//! It confines a thread and starts the program from there, so the program inherits the confinement
//! and cannot touch the supervisor. It then keeps the limits on memory and files, stops the program
//! while `trebles` is stopped, and ends it and all that it started when it exits or `trebles` is
//! gone, even by `kill -9`.

use std::ffi::OsString;
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{env, fs, io, thread};

use process_wrap::std::ChildWrapper;
use rustix::process::{self, Pid, Signal, WaitOptions};
use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGCHLD, SIGCONT, SIGHUP, SIGTERM};
use signal_hook::iterator::Signals;

use super::folder::{self, MUCH_DATA};
use super::{End, Launch, RunFolder, tree};
use crate::bots::sandbox::{self, MOST_MEMORY, MOST_PROCESSES, MOST_WRITTEN, Sandbox};

/// The first argument of a supervisor. The second is the folder of the run.
pub(crate) const NAME: &str = "__supervise";
/// How often it looks at the program, and whether `trebles` is stopped or gone.
const TICK: Duration = Duration::from_millis(50);
/// A disk with fewer bytes free counts as full.
const LEAST_FREE: u64 = 1 << 20;
/// The files in the folder of the run, which the program can neither read nor write.
const ORDER: &str = "order.json";
const REPORT: &str = "report.json";

/// What a supervisor is to run.
#[derive(Serialize, Deserialize)]
struct Order {
    parent: u32,
    file: OsString,
    arguments: Vec<OsString>,
    scratch: OsString,
    /// The bytes that the scratch folder holds at the start.
    given: u64,
    /// What the program may read, unless it is trusted.
    readable: Option<Vec<OsString>>,
    /// Whether the standard streams are a terminal, which is to be the program's own.
    on_terminal: bool,
}

/// How a run ended, where an exit status cannot say it, or how the supervisor failed.
type Report = Result<End, String>;

/// The command that starts a supervisor for the order in `folder`.
pub(super) fn command(folder: &Path) -> io::Result<Command> {
    // That link still leads to this very program after an upgrade has replaced its file.
    let own = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
    let mut command = Command::new::<PathBuf>(own);
    command.arg0("trebles").arg(NAME).arg(folder);
    Ok(command)
}

/// Tells the supervisor that will start in `folder` to run `launch` with the rights of `sandbox`.
pub(super) fn write_order(
    launch: &Launch,
    sandbox: &Sandbox,
    folder: &RunFolder,
    on_terminal: bool,
) -> io::Result<()> {
    let order = Order {
        parent: std::process::id(),
        file: launch.file.clone().into(),
        arguments: launch.arguments.clone(),
        scratch: folder.scratch().into(),
        given: folder.given,
        readable: sandbox.readable().map(|paths| paths.iter().map(Into::into).collect()),
        on_terminal,
    };
    fs::write(folder.path().join(ORDER), serde_json::to_vec(&order)?)
}

/// Tells a supervisor to end its program, and then itself.
pub(super) fn dismiss(supervisor: &dyn ChildWrapper) -> io::Result<()> {
    supervisor.signal(SIGTERM).and_then(|()| supervisor.signal(SIGCONT))
}

/// What the supervisor that has ended in `folder` had to add to its exit status.
pub(super) fn report(folder: &Path) -> Option<io::Result<End>> {
    let report: Report = serde_json::from_slice(&fs::read(folder.join(REPORT)).ok()?).ok()?;
    Some(report.map_err(io::Error::other))
}

/// Supervises the program that is ordered in `folder`, and exits as it did.
pub(crate) fn run(folder: &Path) -> ExitCode {
    let order = fs::read(folder.join(ORDER)).ok();
    let Some(order) = order.and_then(|order| serde_json::from_slice::<Order>(&order).ok()) else {
        eprintln!("trebles: {NAME} is for its own use");
        return ExitCode::from(2);
    };
    let report: Report = match supervise(&order) {
        Ok(Some(End::Exited(status))) => return ExitCode::from(status as u8),
        Ok(Some(end)) => Ok(end),
        Ok(None) => {
            folder::remove(folder);
            return ExitCode::FAILURE;
        }
        Err(error) => Err(error.to_string()),
    };
    // The report needs room, and so do the classmates.
    if report == Ok(End::WroteTooMuch) {
        folder::remove(order.scratch.as_ref());
    }
    let _ = serde_json::to_vec(&report).map(|report| fs::write(folder.join(REPORT), report));
    ExitCode::FAILURE
}

/// Returns how the program ended, or `None` if nobody wants to know any more.
fn supervise(order: &Order) -> io::Result<Option<End>> {
    let (sender, signals) = channel();
    let mut caught = Signals::new([SIGCHLD, SIGHUP, SIGTERM])?;
    thread::Builder::new().spawn(move || caught.forever().try_for_each(|it| sender.send(it)))?;
    // Orphans then come to us, so that not even a daemon gets away.
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    if order.on_terminal {
        process::ioctl_tiocsctty(io::stdin())?;
    }

    let (started, _rules) = thread::scope(|scope| {
        let starter = thread::Builder::new().spawn_scoped(scope, || start(order))?;
        starter.join().map_err(|_| io::Error::other("the supervisor failed"))?
    })?;
    let mut program = match started {
        Ok(program) => program,
        Err(why) => return Ok(Some(End::Unstarted(why))),
    };
    if order.on_terminal {
        // It was stopped if it read before it was in the foreground.
        let _ = rustix::termios::tcsetpgrp(io::stdin(), Pid::from_child(&program));
        let _ = process::kill_process_group(Pid::from_child(&program), Signal::CONT);
    }
    let mut is_stopped = false;
    let end = loop {
        match signals.recv_timeout(TICK) {
            Ok(SIGCHLD) | Err(RecvTimeoutError::Timeout) if parent_id() == order.parent => {}
            _ => break Ok(None),
        }
        match (program.try_wait(), passed_limit(order)) {
            (_, Some(end)) => break Ok(Some(end)),
            (Ok(None), None) => {}
            (ended, None) => break ended.map(|status| status.map(End::from)),
        }
        if tree::is_stopped(order.parent) != is_stopped {
            is_stopped = !is_stopped;
            signal_all(&program, if is_stopped { Signal::STOP } else { Signal::CONT });
        }
    };
    // Each death hands us the orphans of a process that was still forking.
    signal_all(&program, Signal::KILL);
    while process::wait(WaitOptions::empty()).is_ok() {
        if !tree::children(std::process::id()).is_empty() {
            signal_all(&program, Signal::KILL);
        }
    }
    end
}

/// The end that a confined program has earned by its memory, its processes or its files.
fn passed_limit(order: &Order) -> Option<End> {
    order.readable.as_ref()?;
    let processes = tree::descendants(std::process::id());
    if processes.len() > MOST_PROCESSES || tree::memory(&processes) > MOST_MEMORY {
        return Some(End::TooLarge);
    }
    let scratch = Path::new(&order.scratch);
    let written = folder::size(scratch) + tree::deleted_files(&processes);
    let written = written.saturating_sub(order.given);
    let is_full =
        || rustix::fs::statvfs(scratch).is_ok_and(|it| it.f_bavail * it.f_frsize < LEAST_FREE);
    (written > MOST_WRITTEN || (written > MUCH_DATA && is_full())).then_some(End::WroteTooMuch)
}

/// Confines this thread, and starts the program. The inner error is the fault of its file. The
/// descriptors must stay open while it runs.
fn start(order: &Order) -> io::Result<(Result<Child, String>, Vec<OwnedFd>)> {
    let confine = |readable: &Vec<OsString>| {
        let limits_data = !tree::is_listed();
        sandbox::confine_thread(readable, order.scratch.as_ref(), order.on_terminal, limits_data)
    };
    let rules = order.readable.as_ref().map(confine).transpose()?.unwrap_or_default();
    let is_bad_file = |error: &io::Error| {
        use rustix::io::Errno;
        let causes = [Errno::NOENT, Errno::NOEXEC, Errno::ACCESS, Errno::NOTDIR, Errno::LOOP];
        Errno::from_io_error(error).is_some_and(|cause| causes.contains(&cause))
    };
    match Command::new(&order.file).args(&order.arguments).process_group(0).spawn() {
        Err(error) if is_bad_file(&error) => Ok((Err(error.to_string()), rules)),
        started => Ok((Ok(started?), rules)),
    }
}

/// Sends `signal` to the program's group, and to every process that has left it.
fn signal_all(program: &Child, signal: Signal) {
    let _ = process::kill_process_group(Pid::from_child(program), signal);
    let below = tree::descendants(std::process::id()).into_iter();
    for id in below.filter_map(|id| Pid::from_raw(id as i32)) {
        let _ = process::kill_process(id, signal);
    }
}
