//! What is told about a program that gave no legal answer: the cause, its last words and a hint.

use std::io::{self, ErrorKind};

use super::program::{BadCommand, answer_in, spell};
use crate::game::Position;
use crate::play::ForfeitCause;
use crate::text::printable;

/// Said of a command with `|`, `<` or the like in it.
pub(super) const SHELL_HINT: &str =
    "No shell is run, so | < > ; ~ and $ mean nothing. For those, use sh -c '...'.";

/// How many lines of each stream are quoted, and how much of each line.
const QUOTED_LINES: usize = 8;
const QUOTED_WIDTH: usize = 100;

/// Why a program has no move. All its text is fit to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Forfeit {
    pub(crate) cause: ForfeitCause,
    /// What the program did, as a predicate: "ended with exit status 1".
    what: String,
    /// The last lines of standard output.
    pub(crate) output: Vec<String>,
    /// The last lines of standard error.
    pub(crate) errors: Vec<String>,
    /// A sentence about the likely mistake.
    pub(crate) hint: Option<&'static str>,
    /// The number that could not be played.
    pub(super) answered: Option<usize>,
    /// Whether we ended the program ourselves, so that it is not to blame.
    pub(super) stopped: bool,
}

impl Forfeit {
    pub(super) fn new(cause: ForfeitCause, what: String, output: &str, errors: &str) -> Self {
        let answer = answer_in(output).filter(|_| cause == ForfeitCause::Illegal);
        Self {
            cause,
            what,
            output: last_lines(output),
            errors: last_lines(errors),
            hint: hint(cause, output, errors),
            answered: answer.and_then(|answer| answer.parse().ok()),
            stopped: false,
        }
    }

    pub(super) fn unstarted(error: io::Error) -> Self {
        // The file was there, so what is missing or unknown is its interpreter.
        let first_line =
            error.kind() == ErrorKind::NotFound || error.to_string().contains("format");
        let hint = "A script must begin with a line such as #!/usr/bin/env python3, \
                    and have Unix line endings.";
        let what = format!("could not be started: {error}");
        Self {
            hint: first_line.then_some(hint),
            ..Self::new(ForfeitCause::Unstarted, what, "", "")
        }
    }

    pub(super) fn suspect_counting_from_one(&mut self) {
        self.hint = Some("Does it count the cells from 1? The first cell is 0.");
    }

    /// Whether a busy machine could be the cause, rather than the program.
    pub(super) fn may_be_our_fault(&self) -> bool {
        matches!(self.cause, ForfeitCause::Late | ForfeitCause::Unstarted) && !self.stopped
    }

    /// What the program did.
    pub(crate) fn sentence(&self) -> String {
        format!("It {}.", self.what)
    }

    /// The board and the cause, and then the hint or else the program's last words.
    pub(crate) fn story(&self, position: &Position) -> String {
        let story =
            format!("The program forfeits, given \"{}\": it {}.", spell(position), self.what);
        let said = self
            .errors
            .last()
            .or(self.output.last().filter(|_| self.cause != ForfeitCause::Illegal));
        match (self.hint, said) {
            (Some(hint), _) => format!("{story} {hint}"),
            (None, Some(said)) => format!("{story} It last printed \"{}\".", said.trim()),
            (None, None) => story,
        }
    }
}

impl From<BadCommand> for Forfeit {
    fn from(bad: BadCommand) -> Self {
        let what = format!("could not be started: {bad}").trim_end_matches('.').to_owned();
        Self::new(ForfeitCause::Unstarted, what, "", "")
    }
}

fn last_lines(text: &str) -> Vec<String> {
    let lines = text.lines().rev().map(str::trim_end).filter(|line| !line.is_empty());
    let shown = lines.take(QUOTED_LINES).map(|line| printable(line, QUOTED_WIDTH));
    shown.collect::<Vec<_>>().into_iter().rev().collect()
}

/// The usual slip that would explain `cause`.
fn hint(cause: ForfeitCause, output: &str, errors: &str) -> Option<&'static str> {
    let last = output.trim_end().lines().next_back().unwrap_or_default().trim();
    let numbers = last.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).count();
    let only = |marks: &str| last.chars().all(|c| c.is_ascii_digit() || marks.contains(c));
    let answered = answer_in(output);
    Some(match cause {
        ForfeitCause::Late if answered.is_some() => "It must exit once it has printed its answer.",
        ForfeitCause::Late => {
            "Look for a loop that never ends. It gets one line, then the end of input."
        }
        ForfeitCause::Flooded => "Look for a print inside a loop that never ends.",
        ForfeitCause::Failed if errors.contains("EOFError") || errors.contains("NoSuchElement") => {
            "It gets one line and no more. It is run afresh for each move."
        }
        ForfeitCause::Failed if answered.is_some() && errors.is_empty() => {
            "Print the cell, and then exit with status 0."
        }
        ForfeitCause::Illegal if answered == Some("-1") => {
            "Did a search find nothing, and return -1?"
        }
        ForfeitCause::NoAnswer if answer_in(errors).is_some() => {
            "Print the answer to standard output, not to standard error."
        }
        ForfeitCause::NoAnswer if last.is_empty() => "Print the cell: returning it is not enough.",
        ForfeitCause::NoAnswer if last.ends_with("None") => {
            "Did a function end without returning a cell?"
        }
        ForfeitCause::NoAnswer if numbers == 2 && only(".") => {
            "Print 4, not 4.0. In Python, divide with //."
        }
        ForfeitCause::NoAnswer if numbers == 2 && only(" ,;()[]\t") => {
            "Print one cell number, not a row and a column: row * columns + column, all from 0."
        }
        ForfeitCause::NoAnswer if numbers > 0 => {
            "The number needs a line of its own. Is there a prompt or other text on the same line?"
        }
        _ => return None,
    })
}
