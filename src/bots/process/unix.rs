//! Programs on Unix. Each leads a session of its own, so it has no terminal to disturb, and one
//! signal reaches everything in its group.

use std::ffi::CString;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Instant;
use std::{env, fs, thread};

use nix::spawn::{PosixSpawnAttr, PosixSpawnFileActions, PosixSpawnFlags, posix_spawn};
use nix::sys::signal::{SigSet, Signal::SIGPIPE};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionread, retry_on_intr};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::strays::Strays;
use super::{End, KEPT_ERRORS, Launch, MOST_OUTPUT, Printed};

/// How often a wait looks at the clock and the flag. Output and exits wake it at once.
const GLANCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };

/// `POSIX_SPAWN_SETSID`, which `nix` does not name. Elsewhere a group must do for a session.
const APART: PosixSpawnFlags = if cfg!(target_os = "linux") {
    PosixSpawnFlags::from_bits_retain(0x80)
} else if cfg!(target_os = "macos") {
    PosixSpawnFlags::from_bits_retain(0x400)
} else {
    PosixSpawnFlags::POSIX_SPAWN_SETPGROUP
};

/// The programs that are running. They start and end under this lock, so none is ever missed.
static RUNNING: Mutex<Running> =
    Mutex::new(Running { programs: Vec::new(), strays: Strays::new(), closed: false });

struct Running {
    programs: Vec<Pid>,
    strays: Strays,
    closed: bool,
}

impl Running {
    fn lock() -> MutexGuard<'static, Self> {
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a program with these standard streams, unless we are on the way out.
    fn start(&mut self, task: &Launch, streams: [&dyn AsRawFd; 3]) -> io::Result<Option<Pid>> {
        if self.closed {
            return Ok(None);
        }
        if self.programs.is_empty() {
            self.strays.adopt();
        }
        let started = spawn(task, streams).inspect_err(|_| self.strays.kill(&self.programs))?;
        self.programs.extend(started);
        Ok(started)
    }

    /// Kills a program and all that it started. Returns its status, unless it was already ended.
    fn end(&mut self, program: Pid) -> Option<ExitStatus> {
        self.programs.swap_remove(self.programs.iter().position(|&pid| pid == program)?);
        let killed = process::kill_process_group(program, Signal::KILL).is_ok();
        let options = if killed { WaitOptions::empty() } else { WaitOptions::NOHANG };
        let status = retry_on_intr(|| process::waitpid(Some(program), options));
        self.strays.kill(&self.programs);
        // A parent that ignores SIGCHLD hands that down, and then no status is kept for us.
        let raw = status.ok().flatten().map_or(0, |(_, status)| status.as_raw());
        Some(ExitStatus::from_raw(raw))
    }

    fn close(&mut self) {
        self.closed = true;
        while let Some(&program) = self.programs.last() {
            self.end(program);
        }
    }
}

/// Runs `task` until it exits, breaks a limit or `stop` is set. Nothing of it is left running.
pub(crate) fn run(task: &Launch, stop: &AtomicBool) -> io::Result<(End, Printed)> {
    let (input, mut feed) = io::pipe()?;
    feed.write_all(task.input.as_bytes())?;
    drop(feed);
    let ((output, to_output), (errors, to_errors)) = (io::pipe()?, io::pipe()?);
    let Some(program) = Running::lock().start(task, [&input, &to_output, &to_errors])? else {
        return Ok((End::Stopped, Printed::default()));
    };
    drop(input);
    // Our writing ends stay open, so a program that closes its own does not wake `poll` for ever.
    let mut printed = Printed::default();
    let cut_short = watch(program, [&output, &errors], &mut printed, task, stop);
    let Some(status) = Running::lock().end(program) else { return Ok((End::Stopped, printed)) };
    let flooded = gather([&output, &errors], &mut printed)?;
    Ok((cut_short?.or(flooded).unwrap_or(End::Exited(status)), printed))
}

/// Gathers output until the program exits, or says why it must be cut short. The end of its
/// output is no guide: a child of it may hold the pipes open.
fn watch(
    program: Pid,
    pipes: [&PipeReader; 2],
    printed: &mut Printed,
    task: &Launch,
    stop: &AtomicBool,
) -> io::Result<Option<End>> {
    let began = Instant::now();
    // The program is not reaped here, so its number cannot pass to another before the kill.
    let wait = move |options| {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | options;
        retry_on_intr(|| process::waitid(WaitId::Pid(program), options))
    };
    let (bell, rope) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        let _ = wait(WaitIdOptions::empty());
        drop(rope);
    })?;
    loop {
        let mut wakers = [pipes[0], pipes[1], &bell].map(|pipe| PollFd::new(pipe, PollFlags::IN));
        retry_on_intr(|| poll(&mut wakers, Some(&GLANCE)))?;
        if stop.load(Ordering::Relaxed) {
            return Ok(Some(End::Stopped));
        } else if !matches!(wait(WaitIdOptions::NOHANG), Ok(None)) {
            return Ok(None);
        } else if began.elapsed() >= task.time {
            return Ok(Some(End::Late));
        } else if let Some(flooded) = gather(pipes, printed)? {
            return Ok(Some(flooded));
        }
    }
}

/// Reads what is waiting in the pipes, and no more. Returns an end if that is too much.
fn gather([output, errors]: [&PipeReader; 2], printed: &mut Printed) -> io::Result<Option<End>> {
    output.take(ioctl_fionread(output)?).read_to_end(&mut printed.output)?;
    errors.take(ioctl_fionread(errors)?).read_to_end(&mut printed.errors)?;
    printed.errors.drain(..printed.errors.len().saturating_sub(KEPT_ERRORS));
    Ok((printed.output.len() > MOST_OUTPUT).then_some(End::Flooded))
}

/// `std::process::Command` cannot start a session without `unsafe`.
fn spawn(task: &Launch, streams: [&dyn AsRawFd; 3]) -> io::Result<Option<Pid>> {
    let mut actions = PosixSpawnFileActions::init()?;
    for (number, stream) in (0..).zip(streams) {
        actions.add_dup2(stream.as_raw_fd(), number)?;
    }
    let mut attributes = PosixSpawnAttr::init()?;
    // Rust ignores SIGPIPE, and a pipeline in the program would inherit that.
    attributes.set_sigdefault(&SigSet::from(SIGPIPE))?;
    attributes.set_flags(APART | PosixSpawnFlags::POSIX_SPAWN_SETSIGDEF)?;

    let inherited = env::vars_os().filter(|(name, _)| task.variables.iter().all(|v| name != v.0));
    let variables = inherited
        .chain(task.variables.iter().map(|(name, value)| (name.into(), value.into())))
        .map(|(name, value)| CString::new([name.as_bytes(), value.as_bytes()].join(&b'=')))
        .collect::<Result<Vec<_>, _>>()?;
    let words = task.words.iter().map(|word| CString::new(word.as_str()));
    let words = words.collect::<Result<Vec<_>, _>>()?;
    Ok(Pid::from_raw(posix_spawn(task.file, &actions, &attributes, &words, &variables)?.as_raw()))
}

/// Whether we may run `file`.
pub(crate) fn is_executable(file: &Path) -> bool {
    rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok()
}

/// Kills every program, and starts no more. It is for the way out of this process.
pub(crate) fn stop_all() {
    Running::lock().close();
}

/// Makes a signal that ends this process kill every program first.
pub(crate) fn stop_on_signals() {
    let hang_up = (!ignores_hang_up()).then_some(SIGHUP);
    let (ready, wait) = mpsc::channel::<()>();
    // The thread sets the handlers itself, so that without it the signals act as usual.
    let _ = thread::Builder::new().spawn(move || {
        let signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up));
        drop(ready);
        if let Some(number) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            // The lock is kept, so that nobody can report a killed program as a forfeit.
            let mut running = Running::lock();
            running.close();
            crate::os::die_of(number);
        }
    });
    let _ = wait.recv();
}

/// Whether we run under `nohup`, as a long tournament well may. Only Linux tells.
fn ignores_hang_up() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
}
