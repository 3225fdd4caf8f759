//! Asking a command for moves. It is run afresh for each.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::answers::{self, Answer, Answers, spell};
use super::forfeit::SHELL_HINT;
use super::pool::Pool;
use super::process::{Launch, Process, RunFolder, TimeLimit, retry_if_full};
use super::program::{HandIn, wants_shell};
use super::sandbox::Sandbox;
use crate::game::{Board, Position};
use crate::play::ForfeitCause;

/// How often a board is put to a command, since only a second answer can show chance.
const TRIES: usize = 2;
/// The same for the boards with at most one mark, where there is most to choose from.
const OPENING_TRIES: usize = 4;

/// A command, ready to be run.
pub(super) struct CommandRunner {
    launch: Launch,
    wants_shell: bool,
    /// The hand-in that the command is part of, which is held so that its files last.
    _handin: Option<Box<HandIn>>,
}

impl CommandRunner {
    /// The command may read the files that it names, beside what `sandbox` allows.
    pub(super) fn new(file: &Path, words: &[String], board: Board, sandbox: Sandbox) -> Self {
        let launch = with_game(Launch::command(file, words, sandbox), board);
        Self { launch, wants_shell: wants_shell(words), _handin: None }
    }

    /// The same, for the executable of `handin`.
    pub(super) fn keeping(self, handin: &HandIn) -> Self {
        Self { _handin: Some(Box::new(handin.clone())), ..self }
    }

    /// Runs it once. Returns its answer, and the time that it took.
    pub(super) fn ask(
        &self,
        position: &Position,
        time: TimeLimit,
        stop: &AtomicBool,
    ) -> io::Result<(Answer, Duration)> {
        let (process, (end, took)) = retry_if_full(|| {
            let mut process = Process::start(&self.launch, RunFolder::new()?)?;
            process.send(&spell(position));
            process.finish(time, stop).map(|ended| (process, ended))
        })?;
        let [output, errors] =
            [&process.output, &process.errors].map(|it| String::from_utf8_lossy(it));
        let answer = answers::printed(position, &end, &output, &errors).map_err(|forfeit| {
            let forfeit = forfeit.confined(self.launch.sandbox.is_confined());
            if self.wants_shell { forfeit.hint(SHELL_HINT) } else { forfeit }
        });
        Ok((answer, took))
    }

    /// Its answers to `positions`, several at once. They end early once `lateness` is spent.
    pub(super) fn survey(
        &self,
        positions: &[Position],
        time: TimeLimit,
        lateness: usize,
        pool: &Pool,
    ) -> io::Result<Vec<Answers>> {
        let spent = AtomicUsize::new(0);
        // They are handed out in order, so those that are left out are the last.
        let wanted = positions.iter().take_while(|_| spent.load(Relaxed) < lateness);
        pool.map(wanted, |position| {
            let answers = self.answers(position, time, &pool.stop)?;
            spent.fetch_add(answers.lateness(), Relaxed);
            Ok(answers)
        })
    }

    fn answers(
        &self,
        position: &Position,
        time: TimeLimit,
        stop: &AtomicBool,
    ) -> io::Result<Answers> {
        let mut answers = Answers::default();
        let mut said = Vec::new();
        for _ in 0..if position.marked().len() <= 1 { OPENING_TRIES } else { TRIES } {
            let (answer, took) = self.ask(position, time, stop)?;
            said.push(answer.as_ref().copied().map_err(|it| (it.cause, it.answered)));
            answers.slowest = answers.slowest.max(took);
            answers.add(answer);
            // These count however another try would go, and it would take long.
            if matches!(said.last(), Some(Err((ForfeitCause::Late | ForfeitCause::Flooded, _)))) {
                break;
            }
        }
        answers.is_random = said.iter().any(|answer| Some(answer) != said.first());
        answers.is_partial = answers.is_random;
        Ok(answers)
    }
}

/// `launch` with the variables that tell a program which game is played.
pub(super) fn with_game(launch: Launch, board: Board) -> Launch {
    launch.variable("TREBLES_GAME", board.info().id).variable("TREBLES_RULE", board.rule().id())
}

/// A position on which to try whether a program answers as a command. It is half full, so that
/// even a plain search is quick.
pub(super) fn trial(board: Board) -> Position {
    let goes_on = |position: &Position| {
        position.children().map(|(_, after)| after).find(|after| after.outcome().is_none())
    };
    let game = std::iter::successors(Some(board.empty()), goes_on);
    game.take(board.size() / 2 + 1).last().unwrap_or(board.empty())
}
