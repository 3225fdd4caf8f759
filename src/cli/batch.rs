//! What `solve` and `review` share: each item is answered or refused, and the rest go on.

use std::fmt::{Arguments, Display};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Instant;

use color_eyre::eyre::{Report, WrapErr};
use serde::{Serialize, Serializer};

use super::complain;
use super::progress::Progress;
use crate::game::{Board, Cell, Game, MoveName};
use crate::notation::{Found, Input, Place, Written};
use crate::text;

/// Standard input. A person at a terminal is told to type one `noun` a line.
pub(super) fn standard_input(noun: &str) -> Input<'static> {
    if !io::stdin().is_terminal() {
        return Input::new(io::stdin().lock());
    }
    complain(format_args!("type one {noun} a line, and Ctrl-D to end"));
    Input::typed(io::stdin().lock())
}

/// A move as JSON has it: its number, under the key `cell` or `column`.
pub(super) struct NamedMove(pub(super) Game, pub(super) MoveName);

impl Serialize for NamedMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(self.0.info().move_noun, self.1.number())])
    }
}

/// The numbers that name the moves on `cells`.
pub(super) fn move_numbers(game: Game, cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|&cell| Board::usual(game).name_of(cell).number()).collect()
}

/// "4 3 5 5".
pub(super) fn spaced(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

/// Where answers and refusals go.
pub(super) struct Batch<W> {
    out: W,
    json: bool,
    progress: Progress,
    /// Whether answers go to the terminal that progress is shown on.
    shares_terminal: bool,
    answered: usize,
    refused: bool,
}

/// Where an item was found.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Line(usize),
    Argument(usize),
    /// It is the empty board that this option asked for.
    Option(&'static str),
}

impl Origin {
    /// The `line` of its answer.
    pub(super) fn number(self) -> usize {
        match self {
            Self::Line(number) | Self::Argument(number) => number,
            Self::Option(_) => 1,
        }
    }
}

impl<W: Write> Batch<W> {
    pub(super) fn new(out: W, json: bool) -> Self {
        let shares_terminal = io::stdout().is_terminal();
        Self { out, json, progress: Progress::new(), shares_terminal, answered: 0, refused: false }
    }

    /// Passes each item to `take`, and says what is refused or passed over. `origin` tells whether
    /// their numbers are of lines or of arguments.
    pub(super) fn read<T>(
        &mut self,
        items: impl Iterator<Item = Found<T>>,
        origin: fn(usize) -> Origin,
        mut take: impl FnMut(&mut Self, Origin, Written<T>) -> Result<(), Report>,
    ) -> Result<(), Report> {
        let mut waiting = Instant::now();
        for found in items {
            self.progress.discount(waiting.elapsed());
            match found {
                Found::Item(line, item) => take(self, origin(line), item)?,
                Found::Failed(error) => Err(error).wrap_err("could not read standard input")?,
                Found::Refused(Place(line, text), why) => {
                    self.refuse(origin(line), format_args!("{text}: {why}"));
                }
                Found::PassedOver(Place(line, text)) => {
                    self.remark(origin(line), format_args!("{text}: taken as a title or heading"));
                }
            }
            waiting = Instant::now();
        }
        Ok(())
    }

    /// Whether nothing has been answered or refused.
    pub(super) fn is_empty(&self) -> bool {
        self.answered == 0 && !self.refused
    }

    /// Writes one answer, as a line of `json` or a paragraph of `prose`.
    pub(super) fn answer(
        &mut self,
        json: &impl Serialize,
        prose: impl FnOnce() -> String,
    ) -> Result<(), Report> {
        if self.shares_terminal {
            self.progress.clear();
        }
        let answer = match self.json {
            true => text::harmless_json(&serde_json::to_string(json)?),
            false => format!("{}{}", if self.answered > 0 { "\n" } else { "" }, prose()),
        };
        writeln!(self.out, "{answer}")
            .and_then(|()| self.out.flush())
            .wrap_err("could not write the answer")?;
        self.answered += 1;
        self.progress.update(format_args!("Answered {}", self.answered));
        Ok(())
    }

    /// Says why the item at `place` gets no answer.
    pub(super) fn refuse(&mut self, place: Origin, cause: impl Display) {
        self.refused = true;
        self.remark(place, cause);
    }

    /// Says how far a long piece of work has come.
    pub(super) fn show_progress(&mut self, text: Arguments<'_>) {
        self.progress.update(text);
    }

    /// The exit status, which is 1 if anything was refused.
    pub(super) fn status(self) -> ExitCode {
        if self.refused { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    /// Says something of `place` on standard error.
    fn remark(&mut self, place: Origin, text: impl Display) {
        self.progress.clear();
        match place {
            Origin::Line(number) => complain(format_args!("line {number}: {text}")),
            Origin::Argument(number) => complain(format_args!("line {number} (argument): {text}")),
            Origin::Option(option) => complain(format_args!("{option}: {text}")),
        }
    }
}
