//! What `solve` and `review` share: each item is answered or refused, and the rest go on.

use std::fmt::{Arguments, Display};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Instant;

use color_eyre::eyre::{Report, WrapErr};

use super::progress::Progress;
use super::{complain, inert};
use crate::notation::Found;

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

    /// Passes each item of standard input to `take`. `what` tells a person at a terminal what to type.
    pub(super) fn read<T>(
        &mut self,
        what: &str,
        items: impl Iterator<Item = io::Result<Found<T>>>,
        mut take: impl FnMut(&mut Self, Origin, T) -> Result<(), Report>,
    ) -> Result<(), Report> {
        if io::stdin().is_terminal() {
            complain(format_args!("type one {what} a line, and Ctrl-D to end"));
        }
        let mut waiting = Instant::now();
        for found in items {
            self.progress.excuse(waiting.elapsed());
            match found.wrap_err("could not read standard input")? {
                Found::Item(line, item) => take(self, Origin::Line(line), item)?,
                Found::Refused(line, cause) => self.refuse(Origin::Line(line), cause),
                Found::PassedOver(line, note) => self.remark(Origin::Line(line), note),
            }
            waiting = Instant::now();
        }
        Ok(())
    }

    /// Writes one answer, as a line of `json` or a paragraph of `text`.
    pub(super) fn answer(
        &mut self,
        json: &impl serde::Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<(), Report> {
        if self.shares_terminal {
            self.progress.clear();
        }
        let answer = match self.json {
            true => inert(&serde_json::to_string(json)?),
            false => format!("{}{}", if self.answered > 0 { "\n" } else { "" }, text()),
        };
        writeln!(self.out, "{answer}")
            .and_then(|()| self.out.flush())
            .wrap_err("could not write the answer")?;
        self.answered += 1;
        self.progress.update(format_args!("Answered {}", self.answered));
        Ok(())
    }

    pub(super) fn refuse(&mut self, place: Origin, cause: impl Display) {
        self.refused = true;
        self.remark(place, cause);
    }

    pub(super) fn show_progress(&mut self, text: Arguments<'_>) {
        self.progress.update(text);
    }

    /// The exit status, which is 1 if anything was refused.
    pub(super) fn status(self) -> ExitCode {
        if self.refused { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    /// Says something of `place` on standard error.
    pub(super) fn remark(&mut self, place: Origin, text: impl Display) {
        self.progress.clear();
        match place {
            Origin::Line(number) => complain(format_args!("line {number}: {text}")),
            Origin::Argument(number) => complain(format_args!("line {number} (argument): {text}")),
            Origin::Option(option) => complain(format_args!("{option}: {text}")),
        }
    }
}
