//! Asking a command for moves. It is run afresh for each.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::answers::{self, Answer, Answers, spell};
use super::forfeit::SHELL_HINT;
use super::pool::Pool;
use super::process::{Launch, Process, RunFolder, TimeLimit};
use super::program::{first_line, wants_shell};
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
}

impl CommandRunner {
    /// The command may read the files that it names, beside what `sandbox` allows.
    pub(super) fn new(file: &Path, words: &[String], board: Board, mut sandbox: Sandbox) -> Self {
        sandbox.add_command(file);
        // A script chooses its own first line, so that opens nothing but an installation.
        let line = first_line(file).unwrap_or_default();
        let interpreter = line.split_whitespace().next().map(Path::new);
        if let Some(file) =
            interpreter.filter(|it| it.parent().is_some_and(|it| it.ends_with("bin")))
        {
            sandbox.add_command(file);
        }
        let arguments = words.iter().map(|word| argument(word, &mut sandbox)).collect();
        let launch = Launch { file: file.into(), arguments, variables: variables(board), sandbox };
        Self { launch, wants_shell: wants_shell(words) }
    }

    /// Runs it once. Returns its answer, and the time that it took.
    pub(super) fn ask(
        &self,
        position: &Position,
        time: TimeLimit,
        stop: &AtomicBool,
    ) -> io::Result<(Answer, Duration)> {
        let mut process = Process::start(&self.launch, RunFolder::new()?)?;
        process.send(&spell(position));
        let (end, took) = process.finish(time, stop)?;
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

/// The variables that tell a program which game is played.
pub(super) fn variables(board: Board) -> Vec<(&'static str, &'static str)> {
    vec![("TREBLES_GAME", board.info().id), ("TREBLES_RULE", board.rule().id())]
}

/// `word` as the program needs it in its scratch folder. It may read the paths in it, such as
/// `bot.py`, `--book=openings` or `.:lib.jar`.
fn argument(word: &str, sandbox: &mut Sandbox) -> OsString {
    if Path::new(word).exists() {
        return sandbox.add_named(word.as_ref()).into();
    }
    if word.contains(char::is_whitespace) {
        return word.into();
    }
    let mut whole = OsString::new();
    for part in word.split_inclusive(['=', ':']) {
        let path = part.trim_end_matches(['=', ':']);
        match Path::new(path).exists() {
            true => whole.push(sandbox.add_named(path.as_ref())),
            false => whole.push(path),
        }
        whole.push(&part[path.len()..]);
    }
    whole
}
