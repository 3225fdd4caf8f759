//! Making a program ready to be asked, with the rights that the command line gives it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::answers::{Answer, Answers};
use super::command::{CommandRunner, trial};
use super::handin::{Call, HandInRunner, Helper, Loaded};
use super::pool::Pool;
use super::process::{Launch, Python, TimeLimit, keep_exit_statuses, lock, retry_if_full};
use super::program::{HandIn, Language, Program, Unusable};
use super::sandbox::Sandbox;
use crate::game::{Board, Position};

/// How long an executable among a student's sources has to show that it is a command.
const TRIAL: TimeLimit = TimeLimit::of(Duration::from_secs(2));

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

    /// The rights of the program of `entry`, which may read its student's files.
    #[cfg(target_os = "linux")]
    pub(super) fn sandbox(&self, entry: &super::Entry) -> Sandbox {
        self.sandbox_of(entry.program.as_ref().ok(), entry.folder.as_deref())
    }

    fn sandbox_of(&self, program: Option<&Program>, folder: Option<&Path>) -> Sandbox {
        let mut sandbox = self.sandbox.clone();
        folder.into_iter().for_each(|folder| sandbox.add(folder));
        if let Some(Program::HandIn(handin)) = program {
            [&handin.folder].into_iter().chain(&handin.origin).for_each(|path| sandbox.add(path));
        }
        sandbox
    }

    /// Python with these rights and no arguments yet, if it is installed.
    pub(super) fn python(&self, sandbox: Sandbox) -> Option<Launch> {
        Some(self.python.get_or_init(Python::find).as_ref()?.launch(sandbox))
    }

    /// A runner for `program` on `board`. It may read `folder`, which is its student's own.
    pub(super) fn runner(
        &self,
        program: &Program,
        folder: Option<&Path>,
        board: Board,
    ) -> io::Result<Runner> {
        let sandbox = self.sandbox_of(Some(program), folder);
        Ok(match program {
            Program::Command(file, words) => {
                Runner::Command(CommandRunner::new(file, words, board, sandbox))
            }
            Program::HandIn(handin) if handin.language != Language::Python => {
                return as_command(handin, board, sandbox);
            }
            Program::HandIn(handin) => match self.python(sandbox) {
                Some(python) => {
                    let runner = HandInRunner::new(handin, board, self.function.as_deref(), python);
                    Runner::HandIn(Box::new(Mutex::new(runner)))
                }
                None => Runner::Uncallable(
                    Unusable::unjudged("there is no Python on PATH".into())
                        .hint("Install Python 3, version 3.8 or later."),
                ),
            },
        })
    }
}

/// A runner for the executable of `handin`, if it has one that answers as a command does.
fn as_command(handin: &HandIn, board: Board, sandbox: Sandbox) -> io::Result<Runner> {
    let command = handin.executable.as_deref().map(|file| Program::command(file, Vec::new()));
    if let Some(Ok(Program::Command(file, _))) = command {
        let runner = CommandRunner::new(&file, &[], board, sandbox).keeping(handin);
        let (answer, _) = runner.ask(&trial(board), TRIAL, &AtomicBool::new(false))?;
        if answer.err().is_none_or(|forfeit| forfeit.answered.is_some()) {
            return Ok(Runner::Command(runner));
        }
    }
    let (name, language) = (handin.name(), handin.language);
    let problem = format!("{name} is in {language}, and only Python's functions can be called");
    let hint = "A program in any language can be a command, which reads a board and prints a move.";
    Ok(Runner::Uncallable(Unusable::unjudged(problem).hint(hint)))
}

/// A program of either kind that can be asked for moves. Each wait ends soon after `stop` is set.
pub(super) enum Runner {
    Command(CommandRunner),
    HandIn(Box<Mutex<HandInRunner>>),
    /// There is nothing to ask, as `load` says.
    Uncallable(Unusable),
}

impl Runner {
    /// Loads a hand-in, and says what was found or why it is of no use. A command needs no loading.
    pub(super) fn load(&self, stop: &AtomicBool) -> io::Result<Result<Option<Loaded>, Unusable>> {
        let mut runner = match self {
            Self::Command(_) => return Ok(Ok(None)),
            Self::HandIn(runner) => lock(runner),
            Self::Uncallable(why) => return Ok(Err(why.clone())),
        };
        let loaded = retry_if_full(|| runner.load(stop))?;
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
            Self::HandIn(runner) => retry_if_full(|| lock(runner).ask(position, time, seed, stop)),
            Self::Uncallable(why) => Err(io::Error::other(why.clone())),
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
                retry_if_full(|| lock(runner).survey(positions, time, seed, lateness, &pool.stop))
            }
            Self::Uncallable(why) => Err(io::Error::other(why.clone())),
        }
    }

    /// The call that asks a hand-in about `position`.
    pub(super) fn call(&self, position: &Position, stop: &AtomicBool) -> io::Result<Call> {
        match self {
            Self::Command(_) | Self::Uncallable(_) => Ok(Call::default()),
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
            Self::Command(_) | Self::Uncallable(_) => Ok(Vec::new()),
            Self::HandIn(runner) => lock(runner).helpers(positions, stop),
        }
    }
}
