//! Making a program ready to be asked, with the rights that the command line gives it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};

use super::answers::{Answer, Answers};
use super::command::CommandRunner;
use super::handin::{Call, HandInRunner, Helper, Loaded, Python};
use super::pool::Pool;
use super::process::{TimeLimit, keep_exit_statuses, lock};
use super::program::{Program, Unusable};
use super::sandbox::Sandbox;
use crate::game::{Board, Position};

/// What the command line says of how programs are run. By default they are confined.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// Whether they have our own rights.
    pub(crate) trust: bool,
    /// What they may read, beyond the usual.
    pub(crate) allow: Vec<PathBuf>,
    /// The name of a hand-in's move, if it is none of the usual ones.
    pub(crate) function: Option<String>,
}

/// What all the programs of a run share.
pub(crate) struct Host {
    sandbox: Sandbox,
    function: Option<String>,
    python: OnceLock<Option<Python>>,
}

impl Host {
    /// `classes` are the folders that hold students' work. It fails where programs are to be
    /// confined and cannot be.
    pub(crate) fn new(options: &Options, classes: &[PathBuf]) -> io::Result<Self> {
        keep_exit_statuses();
        let mut sandbox =
            if options.trust { Sandbox::trusted() } else { Sandbox::confined(classes)? };
        options.allow.iter().for_each(|path| drop(sandbox.add_named(path)));
        Ok(Self { sandbox, function: options.function.clone(), python: OnceLock::new() })
    }

    /// A runner for `program` on `board`. It may read `folder`, which is its student's own.
    pub(super) fn runner(
        &self,
        program: &Program,
        folder: Option<&Path>,
        board: Board,
    ) -> io::Result<Runner> {
        let mut sandbox = self.sandbox.clone();
        folder.into_iter().for_each(|folder| sandbox.add(folder));
        Ok(match program {
            Program::Command(file, words) => {
                Runner::Command(CommandRunner::new(file, words, board, sandbox))
            }
            Program::HandIn(handin) => {
                let missing = "a hand-in needs Python 3 (3.8 or later), and there is none on PATH";
                let python = self.python.get_or_init(Python::find).as_ref();
                let (python, function) =
                    (python.ok_or_else(|| io::Error::other(missing))?, self.function.as_deref());
                let runner = HandInRunner::new(handin, board, function, python, sandbox);
                Runner::HandIn(Box::new(Mutex::new(runner)))
            }
        })
    }
}

/// A program of either kind that can be asked for moves. Each wait ends soon after `stop` is set.
pub(super) enum Runner {
    Command(CommandRunner),
    HandIn(Box<Mutex<HandInRunner>>),
}

impl Runner {
    /// Loads a hand-in, and says what was found or why it is of no use. A command needs no loading.
    pub(super) fn load(&self, stop: &AtomicBool) -> io::Result<Result<Option<Loaded>, Unusable>> {
        let Self::HandIn(runner) = self else { return Ok(Ok(None)) };
        let mut runner = lock(runner);
        let loaded = runner.load(stop)?;
        Ok(loaded.map(|()| Some(runner.loaded.clone())).map_err(|why| runner.unusable(why)))
    }

    /// Its move in a game. A hand-in's chance follows from `seed`.
    pub(super) fn ask(
        &self,
        position: &Position,
        time: TimeLimit,
        seed: u64,
        stop: &AtomicBool,
    ) -> io::Result<Answer> {
        match self {
            Self::Command(runner) => Ok(runner.ask(position, time, stop)?.0),
            Self::HandIn(runner) => lock(runner).ask(position, time, seed, stop),
        }
    }

    /// All that it can be seen to do on each of `positions`, in order. The list ends early once
    /// [`Answers::lateness`] adds up to `lateness`.
    pub(super) fn survey(
        &self,
        positions: &[Position],
        time: TimeLimit,
        seed: u64,
        lateness: usize,
        pool: &Pool,
    ) -> io::Result<Vec<Answers>> {
        match self {
            Self::Command(runner) => runner.survey(positions, time, lateness, pool),
            Self::HandIn(runner) => {
                lock(runner).survey(positions, time, seed, lateness, &pool.stop)
            }
        }
    }

    /// The call that asks a hand-in about `position`.
    pub(super) fn call(&self, position: &Position, stop: &AtomicBool) -> io::Result<Call> {
        match self {
            Self::Command(_) => Ok(Call::default()),
            Self::HandIn(runner) => lock(runner).call(position, stop),
        }
    }

    /// How a hand-in's other functions do on the positions that `positions` gives.
    pub(super) fn helpers(
        &self,
        positions: impl FnOnce() -> Vec<Position>,
        stop: &AtomicBool,
    ) -> io::Result<Vec<Helper>> {
        match self {
            Self::Command(_) => Ok(Vec::new()),
            Self::HandIn(runner) => lock(runner).helpers(positions, stop),
        }
    }
}
