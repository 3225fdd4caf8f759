//! The hidden command that stands between `trebles` and one program.
//!
//! It confines a thread and starts the program from there, so the program inherits the confinement
//! and cannot touch the supervisor. It then stops the program while `trebles` is stopped, and ends
//! it and all that it started when it exits or `trebles` is gone, even by `kill -9`.

use std::ffi::OsString;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{env, fs, io, thread};

use process_wrap::std::ChildWrapper;
use rustix::process::{self, Pid, Signal, WaitOptions};
use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGCHLD, SIGCONT, SIGTERM};
use signal_hook::iterator::Signals;

use super::{End, Launch, tree};
use crate::bots::sandbox;

/// The first argument of a supervisor. The second is the folder of the run.
pub(crate) const NAME: &str = "__supervise";
/// How often it looks whether `trebles` is stopped or gone.
const TICK: Duration = Duration::from_millis(50);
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
    /// What the program may read, unless it is trusted.
    readable: Option<Vec<OsString>>,
}

/// How a run ended, where an exit status cannot say it.
#[derive(Serialize, Deserialize)]
enum Report {
    Killed(String),
    Unstarted(String),
    /// The supervisor or the machine failed.
    Failed(String),
}

/// The command that starts a supervisor for `launch`.
pub(super) fn command(launch: &Launch, folder: &Path, scratch: &Path) -> io::Result<Command> {
    let order = Order {
        parent: std::process::id(),
        file: launch.file.clone().into(),
        arguments: launch.arguments.clone(),
        scratch: scratch.into(),
        readable: launch.sandbox.readable().map(|paths| paths.iter().map(Into::into).collect()),
    };
    fs::write(folder.join(ORDER), serde_json::to_vec(&order)?)?;
    // That link still leads to this very program after an upgrade has replaced its file.
    let own = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
    let mut command = Command::new::<PathBuf>(own);
    command.arg0("trebles").arg(NAME).arg(folder);
    Ok(command)
}

/// Tells a supervisor to end its program, and then itself.
pub(super) fn dismiss(supervisor: &dyn ChildWrapper) -> io::Result<()> {
    supervisor.signal(SIGTERM).and_then(|()| supervisor.signal(SIGCONT))
}

/// What the supervisor that has ended in `folder` had to add to its exit status.
pub(super) fn report(folder: &Path) -> Option<io::Result<End>> {
    Some(match serde_json::from_slice(&fs::read(folder.join(REPORT)).ok()?).ok()? {
        Report::Killed(how) => Ok(End::Killed(how)),
        Report::Unstarted(why) => Ok(End::Unstarted(why)),
        Report::Failed(why) => Err(io::Error::other(why)),
    })
}

/// Supervises the program that is ordered in `folder`, and exits as it did.
pub(crate) fn run(folder: &Path) -> ExitCode {
    let report = match supervise(folder) {
        Ok(Some(End::Exited(status))) => return ExitCode::from(status as u8),
        Ok(Some(End::Killed(how))) => Report::Killed(how),
        Ok(Some(End::Unstarted(why))) => Report::Unstarted(why),
        Ok(_) => {
            let _ = fs::remove_dir_all(folder);
            return ExitCode::FAILURE;
        }
        Err(error) if !folder.join(ORDER).exists() => {
            eprintln!("trebles: {NAME} is for its own use: {error}");
            return ExitCode::from(2);
        }
        Err(error) => Report::Failed(error.to_string()),
    };
    let _ = serde_json::to_vec(&report).map(|report| fs::write(folder.join(REPORT), report));
    ExitCode::FAILURE
}

/// Returns how the program ended, or `None` if nobody wants to know any more.
fn supervise(folder: &Path) -> io::Result<Option<End>> {
    let order: Order = serde_json::from_slice(&fs::read(folder.join(ORDER))?)?;
    let (sender, signals) = channel();
    let mut caught = Signals::new([SIGCHLD, SIGTERM])?;
    thread::Builder::new().spawn(move || caught.forever().try_for_each(|it| sender.send(it)))?;
    // Orphans then come to us, so that not even a daemon gets away.
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;

    let started = thread::scope(|scope| {
        let starter = thread::Builder::new().spawn_scoped(scope, || start(&order))?;
        starter.join().map_err(|_| io::Error::other("the supervisor failed"))?
    })?;
    let mut program = match started {
        Ok(program) => program,
        Err(why) => return Ok(Some(End::Unstarted(why))),
    };
    let mut is_stopped = false;
    let end = loop {
        match signals.recv_timeout(TICK) {
            Ok(SIGCHLD) | Err(RecvTimeoutError::Timeout) if parent_id() == order.parent => {}
            _ => break Ok(None),
        }
        match program.try_wait() {
            Ok(None) => {}
            ended => break ended.map(|status| status.map(End::from)),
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

/// Confines this thread, and starts the program. The inner error is the fault of its file.
fn start(order: &Order) -> io::Result<Result<Child, String>> {
    if let Some(readable) = &order.readable {
        sandbox::confine_thread(readable, order.scratch.as_ref())?;
    }
    let is_bad_file = |error: &io::Error| {
        use rustix::io::Errno;
        let causes = [Errno::NOENT, Errno::NOEXEC, Errno::ACCESS, Errno::NOTDIR, Errno::LOOP];
        Errno::from_io_error(error).is_some_and(|cause| causes.contains(&cause))
    };
    match Command::new(&order.file).args(&order.arguments).process_group(0).spawn() {
        Err(error) if is_bad_file(&error) => Ok(Err(error.to_string())),
        started => started.map(Ok),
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
