//! A command line, and the contract by which it is asked for a move.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::forfeit::{Forfeit, SHELL_HINT};
use crate::bots::process::{self, End, Launch};
use crate::game::{Cell, Mark, Position, arrange};
use crate::play::ForfeitCause;
use crate::text::{self, printable};

/// A command that names something that can be run.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    file: PathBuf,
    words: Vec<String>,
}

/// Why a command cannot be run. The names in it are fit to be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadCommand {
    #[error("the command is empty")]
    Empty,
    #[error("the command has a quote that is never closed")]
    OpenQuote,
    #[error("there is no program called \"{0}\"")]
    Missing(String),
    #[error("there is no program called \"{0}\". {SHELL_HINT}")]
    NeedsShell(String),
    #[error("\"{0}\" is a file here, not a command: try \"./{0}\", or \"python3 {0}\" for Python")]
    NotOnPath(String),
    #[error("\"{0}\" is not executable: try \"chmod +x {0}\", or \"python3 {0}\" for Python")]
    NotExecutable(String),
}

impl Program {
    /// Splits `command` into words as a shell would, and finds the file that the first one names.
    pub(crate) fn new(command: &str) -> Result<Self, BadCommand> {
        let words = shell_words::split(command).map_err(|_| BadCommand::OpenQuote)?;
        let name = words.first().filter(|name| !name.is_empty()).ok_or(BadCommand::Empty)?;
        let shown = printable(name, 100);
        match process::find(name) {
            Some(file) if process::is_executable(&file) => Ok(Self { file, words }),
            Some(_) => Err(BadCommand::NotExecutable(shown)),
            None if Path::new(name).is_file() => Err(BadCommand::NotOnPath(shown)),
            None if name.contains('=') || wants_shell(&words) => Err(BadCommand::NeedsShell(shown)),
            None => Err(BadCommand::Missing(shown)),
        }
    }

    /// Runs the program for one legal move. It is killed soon after `stop` is set.
    pub(crate) fn ask(
        &self,
        position: &Position,
        time: Duration,
        stop: &AtomicBool,
    ) -> Result<Cell, Forfeit> {
        let game = ("TREBLES_GAME", position.board().info().id);
        let variables = &[game, ("TREBLES_RULE", position.rule().id())];
        let input = &(spell(position) + "\n");
        let task = Launch { file: &self.file, words: &self.words, variables, input, time };
        let (end, printed) = process::run(&task, stop).map_err(Forfeit::unstarted)?;

        let output = String::from_utf8_lossy(&printed.output);
        let answer = answer_in(&output);
        let (cause, what) = match (end, answer) {
            (End::Late | End::Stopped, _) => {
                (ForfeitCause::Late, format!("did not finish within {} s", time.as_secs_f64()))
            }
            (End::Flooded, _) => (ForfeitCause::Flooded, "printed more than 1 MiB".into()),
            (End::Exited(status), _) if !status.success() => match status.code() {
                Some(code) => (ForfeitCause::Failed, format!("ended with exit status {code}")),
                None => (ForfeitCause::Failed, format!("was ended by {status}").replace(':', "")),
            },
            (_, None) => {
                (ForfeitCause::NoAnswer, "printed no line that holds only a whole number".into())
            }
            (_, Some(answer)) => match cell(answer, position) {
                Ok(cell) => return Ok(cell),
                Err(why) => (
                    ForfeitCause::Illegal,
                    format!("answered {}, but {why}", printable(answer, 24)),
                ),
            },
        };
        let errors = String::from_utf8_lossy(&printed.errors);
        let mut forfeit = Forfeit::new(cause, what, &output, &errors);
        forfeit.stopped = matches!(end, End::Stopped);
        if wants_shell(&self.words) {
            forfeit.hint = Some(SHELL_HINT);
        } else if forfeit.answered == Some(position.size()) {
            forfeit.suspect_counting_from_one();
        }
        Err(forfeit)
    }
}

/// The mark of the side that started, when the program is to move in `position` and draws o.
pub(crate) fn starter(position: &Position) -> Mark {
    Mark::O.of_seat(position.turn())
}

/// The line that the program reads.
pub(crate) fn spell(position: &Position) -> String {
    arrange::spell_position(position, starter(position))
}

/// The last line of `output` that holds only a whole number.
pub(super) fn answer_in(output: &str) -> Option<&str> {
    let lines = output.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    lines.rev().find(|line| text::whole_number(line).is_some())
}

/// The cell that `answer` names, or why it cannot be played.
fn cell(answer: &str, position: &Position) -> Result<Cell, String> {
    let index = answer.parse::<i64>().ok().and_then(|number| usize::try_from(number).ok());
    let Some(cell) = index.filter(|&index| index < position.size()).map(Cell::new) else {
        return Err(format!("the cells are 0 to {}", position.size() - 1));
    };
    position.play(cell).map(|_| cell).map_err(|illegal| illegal.to_string())
}

/// Whether some word means something only to a shell, as `|`, `<input` and `~/bot` do.
fn wants_shell(words: &[String]) -> bool {
    let special = |word: &str| {
        word.trim_start_matches(['1', '2']).starts_with(['|', '<', '>', '&', '~', '$'])
            || word.ends_with(';')
    };
    // A word with a space in it was quoted, and is most likely a script for `sh -c`.
    words.iter().any(|word| !word.contains(char::is_whitespace) && special(word))
}
