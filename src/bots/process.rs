//! Running somebody else's program for a short while, and leaving nothing of it behind.
//!
//! A [`Launch`] says what to run and with which rights, and a [`RunFolder`] is where it runs. There
//! are three ways to start one: a [`Process`] talks through pipes, a `Terminal` gives it a terminal
//! of its own, and [`build`] runs a compiler and keeps what it made.
//!
//! ```text
//! let compiler = Launch::tool("cc", sandbox.clone())?.arguments(["-o", "game", source]);
//! let built = process::build(&compiler, RunFolder::new()?, stop)?;
//! sandbox.add(&built.folder.scratch());
//! let game = Launch::new(built.folder.scratch().join("game"), sandbox);
//! let terminal = Terminal::start(&game, RunFolder::new()?, 50, 200)?;
//! ```
//!
//! On Unix a `supervisor` stands between us and each program. An `io::Error` from here is a
//! failure of ours or of the machine, and is never charged to the program.

// Only Linux plays whole programs, which much of this is for.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod child;
mod clock;
mod folder;
mod launch;
#[cfg(unix)]
pub(crate) mod supervisor;
#[cfg(target_os = "linux")]
mod terminal;
mod tree;

pub(super) use child::keep_exit_statuses;
pub(crate) use child::{stop_all, stop_on_signals};
pub(super) use clock::Clock;
pub(crate) use clock::TimeLimit;
pub(super) use folder::{PrivateFolder, RunFolder, retry_if_full};
pub(super) use launch::{Launch, Python};
#[cfg(target_os = "linux")]
pub(super) use terminal::Terminal;

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStdin, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use serde::{Deserialize, Serialize};

use child::Child;

/// The most that a program may print to standard output for one move.
const MOST_OUTPUT: usize = 1 << 20;
/// How much of the end of standard error is kept.
const KEPT_ERRORS: usize = 1 << 12;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum End {
    /// With this exit status.
    Exited(i32),
    /// By a signal, in words.
    Killed(String),
    /// The system refused to run the file, for this reason.
    Unstarted(String),
    /// After this long.
    Late(Duration),
    Flooded,
    /// Its processes together passed the limit on memory, or were too many.
    TooLarge,
    /// Its files together passed the limit, or filled the disk.
    WroteTooMuch,
}

impl From<ExitStatus> for End {
    fn from(status: ExitStatus) -> Self {
        status
            .code()
            .map_or_else(|| Self::Killed(status.to_string().replace(':', "")), Self::Exited)
    }
}

/// Some bytes from one of a program's streams.
enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// A running program with pipes for its streams. Dropping it ends all that it started.
pub(super) struct Process {
    child: Child,
    input: Option<ChildStdin>,
    chunks: Receiver<Chunk>,
    /// What it has printed, less the lines that were taken.
    pub(super) output: Vec<u8>,
    /// The end of standard error.
    pub(super) errors: Vec<u8>,
    /// It comes after `child`, so that it is removed once nothing writes to it.
    pub(super) folder: RunFolder,
}

impl Process {
    /// Starts a program, with `folder` for its own.
    pub(super) fn start(launch: &Launch, folder: RunFolder) -> io::Result<Self> {
        Self::start_with(launch, folder, Chunk::Errors)
    }

    /// `errors` says where standard error goes.
    fn start_with(
        launch: &Launch,
        folder: RunFolder,
        errors: fn(Vec<u8>) -> Chunk,
    ) -> io::Result<Self> {
        let child = Child::start(launch, &folder, [(); 3].map(|()| Stdio::piped()), false)?;
        let (sender, chunks) = sync_channel(16);
        let (input, stdout, stderr) = child.take_pipes();
        stdout.map(|stream| forward(stream, Chunk::Output, sender.clone())).transpose()?;
        stderr.map(|stream| forward(stream, errors, sender)).transpose()?;
        Ok(Self { child, input, chunks, output: Vec::new(), errors: Vec::new(), folder })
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
        let mut clock = Clock::start(time);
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
        let mut clock = Clock::start(time);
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
            Err(RecvTimeoutError::Timeout) => self.child.end_leftovers()?,
            Err(RecvTimeoutError::Disconnected) => match self.child.ended(&self.folder)? {
                Some(end @ End::WroteTooMuch) => return Ok(Some(end)),
                Some(end) => {
                    self.folder.check_room(&self.errors)?;
                    self.folder.check_room(&self.output)?;
                    return Ok(Some(end));
                }
                None => thread::sleep(Duration::from_micros(100)),
            },
        }
        if stop.load(Ordering::Relaxed) {
            return Err(stopped());
        }
        let flooded = (self.output.len() > MOST_OUTPUT).then_some(End::Flooded);
        Ok(clock.check(self.child.id()).or(flooded))
    }
}

/// What a compiler has left.
pub(super) struct Built {
    pub(super) end: End,
    /// Its output and its errors.
    pub(super) printed: String,
    /// What it made is in the scratch folder.
    pub(super) folder: RunFolder,
}

/// Runs a compiler to its end, with no input.
pub(super) fn build(launch: &Launch, folder: RunFolder, stop: &AtomicBool) -> io::Result<Built> {
    let mut process = Process::start_with(launch, folder, Chunk::Output)?;
    let (end, _) = process.finish(TimeLimit::BUILD, stop)?;
    let Process { child, output, folder, .. } = process;
    drop(child);
    // A confined linker cannot change the mode of what it has made.
    folder.make_executable();
    Ok(Built { end, printed: String::from_utf8_lossy(&output).into_owned(), folder })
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

/// The error of a run that we cut short, because its answer was no longer wanted.
fn stopped() -> io::Error {
    ErrorKind::Interrupted.into()
}

/// Locks `mutex`. A panic ends the whole process, so no lock is ever left poisoned.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
