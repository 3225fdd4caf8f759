//! Running somebody else's program for a short while, and leaving nothing of it behind.
//!
//! On Unix a [`supervisor`] stands between us and each program. An `io::Error` from here is a
//! failure of ours or of the machine, and is never charged to the program.

mod clock;
#[cfg(unix)]
pub(crate) mod supervisor;
mod tree;

pub(crate) use clock::TimeLimit;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, mem, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

use super::sandbox::Sandbox;
use clock::Clock;

/// The most that a program may print to standard output for one move.
const MOST_OUTPUT: usize = 1 << 20;
/// How much of the end of standard error is kept.
const KEPT_ERRORS: usize = 1 << 12;

type Child = Arc<Mutex<Box<dyn ChildWrapper>>>;

/// The programs that are running, or `None` once we are on the way out. They start under this
/// lock, so none is ever missed.
static RUNNING: Mutex<Option<Vec<Child>>> = Mutex::new(Some(Vec::new()));

/// What to run, and with which rights.
pub(super) struct Launch {
    pub(super) file: PathBuf,
    pub(super) arguments: Vec<OsString>,
    /// Added to the environment.
    pub(super) variables: Vec<(&'static str, &'static str)>,
    pub(super) sandbox: Sandbox,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// With this exit status.
    Exited(i32),
    /// By a signal, in words.
    Killed(String),
    /// The system refused to run the file, for this reason.
    #[cfg_attr(windows, expect(dead_code, reason = "only a supervisor reports it"))]
    Unstarted(String),
    /// After this long.
    Late(Duration),
    Flooded,
    /// Its processes together passed the limit on memory, or were too many.
    TooLarge,
}

impl From<ExitStatus> for End {
    fn from(status: ExitStatus) -> Self {
        status
            .code()
            .map_or_else(|| Self::Killed(status.to_string().replace(':', "")), Self::Exited)
    }
}

/// A folder for one run, which is thrown away: the program's scratch folder, and our own files.
pub(super) struct RunFolder(TempDir);

impl RunFolder {
    pub(super) fn new() -> io::Result<Self> {
        let folder = Self(tempfile::Builder::new().prefix("trebles-run-").tempdir()?);
        fs::create_dir(folder.scratch())?;
        Ok(folder)
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    fn scratch(&self) -> PathBuf {
        self.path().join("scratch")
    }
}

/// Some bytes from one of a program's streams.
enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// A running program. Dropping it ends the program and all that it started.
pub(super) struct Process {
    child: Child,
    input: Option<ChildStdin>,
    chunks: Receiver<Chunk>,
    /// What it has printed, less the lines that were taken.
    pub(super) output: Vec<u8>,
    /// The end of standard error.
    pub(super) errors: Vec<u8>,
    is_confined: bool,
    #[cfg_attr(windows, expect(dead_code, reason = "it is held until the program ends"))]
    folder: RunFolder,
}

impl Process {
    /// Starts a program, with `folder` for its own.
    pub(super) fn start(launch: &Launch, folder: RunFolder) -> io::Result<Self> {
        let mut command = command(launch, &folder)?;
        launch.sandbox.prepare(&mut command, &folder.scratch())?;
        command.envs(launch.variables.iter().copied());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        // In a session of its own it has no terminal to disturb.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut running = lock(&RUNNING);
        let running_now = running.as_mut().ok_or_else(stopped)?;
        let mut child = command.spawn()?;
        let streams = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let child = Arc::new(Mutex::new(child));
        running_now.push(child.clone());
        drop(running);

        let (sender, chunks) = sync_channel(16);
        let (output, errors, is_confined) = (Vec::new(), Vec::new(), launch.sandbox.is_confined());
        let process = Self { child, input: streams.0, chunks, output, errors, is_confined, folder };
        streams.1.map(|stream| forward(stream, Chunk::Output, sender.clone())).transpose()?;
        streams.2.map(|stream| forward(stream, Chunk::Errors, sender)).transpose()?;
        Ok(process)
    }

    /// Writes a line to its input. A program that has stopped reading is judged by what it does.
    pub(super) fn send(&mut self, line: &str) {
        let _ = self.input.as_mut().map(|input| input.write_all(format!("{line}\n").as_bytes()));
    }

    /// Ends its input, and waits for it to end. Returns how it did, and the time that it took.
    pub(super) fn finish(
        &mut self,
        time: TimeLimit,
        stop: &AtomicBool,
    ) -> io::Result<(End, Duration)> {
        self.input = None;
        let mut clock = Clock::start(time, self.is_confined);
        loop {
            if let Some(end) = self.receive(&mut clock, stop)? {
                return Ok((end, clock.charged()));
            }
        }
    }

    /// Waits for its next line of output, or else says how it ended.
    pub(super) fn read_line(
        &mut self,
        time: TimeLimit,
        stop: &AtomicBool,
    ) -> io::Result<Result<Vec<u8>, End>> {
        let mut clock = Clock::start(time, self.is_confined);
        loop {
            if let Some(end) = memchr::memchr(b'\n', &self.output) {
                let rest = self.output.split_off(end + 1);
                return Ok(Ok(mem::replace(&mut self.output, rest)));
            }
            if let Some(end) = self.receive(&mut clock, stop)? {
                return Ok(Err(end));
            }
        }
    }

    /// Takes what it prints in the next moment, and says if it has ended or broken a limit.
    fn receive(&mut self, clock: &mut Clock, stop: &AtomicBool) -> io::Result<Option<End>> {
        match self.chunks.recv_timeout(clock::TICK) {
            Ok(Chunk::Output(bytes)) => self.output.extend(bytes),
            Ok(Chunk::Errors(bytes)) => {
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(KEPT_ERRORS));
            }
            // With no supervisor, a child in the background could keep the streams open.
            Err(RecvTimeoutError::Timeout) => {
                let mut child = lock(&self.child);
                if child.try_wait()?.is_some() {
                    let _ = child.start_kill();
                }
            }
            Err(RecvTimeoutError::Disconnected) => {
                let status = lock(&self.child).try_wait()?;
                match status {
                    Some(status) => return self.ending(status).map(Some),
                    None => thread::sleep(Duration::from_micros(100)),
                }
            }
        }
        if stop.load(Ordering::Relaxed) {
            return Err(stopped());
        }
        let root = lock(&self.child).id();
        Ok(clock.check(root).or((self.output.len() > MOST_OUTPUT).then_some(End::Flooded)))
    }

    fn ending(&self, status: ExitStatus) -> io::Result<End> {
        lock(&RUNNING).as_ref().ok_or_else(stopped)?;
        #[cfg(unix)]
        if let Some(end) = supervisor::report(self.folder.path()) {
            return end;
        }
        Ok(status.into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        end(&self.child);
        if let Some(running) = lock(&RUNNING).as_mut() {
            running.retain(|child| !Arc::ptr_eq(child, &self.child));
        }
    }
}

/// The command that starts `launch`. A unit test's own executable cannot be a supervisor.
fn command(launch: &Launch, folder: &RunFolder) -> io::Result<Command> {
    #[cfg(unix)]
    if !cfg!(test) {
        return supervisor::command(launch, folder.path(), &folder.scratch());
    }
    let _ = folder;
    let mut command = Command::new(&launch.file);
    command.args(&launch.arguments);
    Ok(command)
}

/// Sends what `stream` gives, from a thread of its own, until either side is gone.
fn forward(
    mut stream: impl Read + Send + 'static,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let read = move || {
        let mut buffer = [0; 1 << 13];
        loop {
            match stream.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(count @ 1..) if sender.send(chunk(buffer[..count].to_vec())).is_ok() => {}
                _ => return,
            }
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

/// Ends a program and all that it started, and waits until they are gone.
fn end(child: &Child) {
    let mut child = lock(child);
    if matches!(child.try_wait(), Ok(None)) {
        #[cfg(unix)]
        let _ = if cfg!(test) { child.start_kill() } else { supervisor::dismiss(child.as_ref()) };
        #[cfg(windows)]
        let _ = child.start_kill();
        let _ = child.wait();
    }
}

/// The error of a run that we cut short, because its answer was no longer wanted.
fn stopped() -> io::Error {
    ErrorKind::Interrupted.into()
}

/// Locks `mutex`. A panic ends the whole process, so no lock is ever left poisoned.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes sure that we can learn how a child ended, which we cannot if we were started with
/// `SIGCHLD` ignored.
pub(super) fn keep_exit_statuses() {
    #[cfg(unix)]
    if crate::os::is_ignored(signal_hook::consts::SIGCHLD) {
        let _ = signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default());
    }
}

/// Ends every program, and starts no more. It is for the way out of this process.
pub(crate) fn stop_all() {
    lock(&RUNNING).take().iter().flatten().for_each(end);
}

/// Makes a signal that ends this process end every program first. An ignored one stays ignored.
#[cfg(unix)]
pub(crate) fn stop_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let numbers = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter();
    let (ready, wait) = sync_channel::<()>(0);
    // The thread sets the handlers itself, so that without it the signals act as usual.
    let _ = thread::Builder::new().spawn(move || {
        let heeded = numbers.filter(|&number| !crate::os::is_ignored(number));
        let signals = signal_hook::iterator::Signals::new(heeded);
        drop(ready);
        if let Some(number) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            // The lock is kept, so that nobody can report the end of a program.
            let mut running = lock(&RUNNING);
            running.take().iter().flatten().for_each(end);
            crate::os::exit_by_signal(number);
        }
    });
    let _ = wait.recv();
}

/// Programs share our console, so its Ctrl-C ends them too.
#[cfg(windows)]
pub(crate) fn stop_on_signals() {}
