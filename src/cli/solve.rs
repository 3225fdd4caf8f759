//! `trebles solve`: boards in, one answer each, as they come.

mod answer;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Instant;

use color_eyre::eyre::{Report, WrapErr};

use super::args::{SolveGame, rule};
use super::complain;
use super::progress::Progress;
use crate::game::notation::{self, Board, Unreadable};
use crate::game::{Game, Mark, Rule, safe_runs};
use crate::solver::Solver;
use crate::text::{self, Line, Lines};
use answer::Answer;

const MAX_LINE: usize = 1 << 20;
/// Nim-values worked out between looks at the clock.
const STRETCH: usize = 1000;

/// Answers every board. The status is 1 if any could not be read.
pub(super) fn run(asked: SolveGame, out: &mut impl Write) -> Result<ExitCode, Report> {
    let (game, options, turn, size) = match asked {
        SolveGame::Tictactoe { options, turn } => (Game::TicTacToe, options, turn, None),
        SolveGame::Treblecross { options, size } => (Game::Treblecross, options, Mark::X, size),
    };
    let mut batch = Batch {
        game,
        rule: rule(options.misere),
        turn,
        size,
        json: options.json,
        solver: Solver::new(),
        progress: Progress::new(),
        shares_terminal: io::stdout().is_terminal(),
        answered: 0,
        refused: false,
    };
    match size {
        _ if !options.boards.is_empty() => {
            for (number, board) in (1..).zip(&options.boards) {
                batch.solve(format_args!("line {number} (argument)"), board.trim(), out)?;
            }
        }
        Some(size) => match notation::check_strip_size(batch.rule, size) {
            Ok(()) => batch.solve("--size", &".".repeat(size), out)?,
            Err(_) => {
                batch.refuse("--size", "a strip has 3 to 100000 cells, or 3 to 20 with --misere")
            }
        },
        None => batch.read_lines(out)?,
    }
    Ok(if batch.refused { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

struct Batch {
    game: Game,
    rule: Rule,
    turn: Mark,
    size: Option<usize>,
    json: bool,
    solver: Solver,
    progress: Progress,
    /// Whether answers go to the terminal that progress is shown on.
    shares_terminal: bool,
    answered: usize,
    refused: bool,
}

impl Batch {
    fn read_lines(&mut self, out: &mut impl Write) -> Result<(), Report> {
        const UNREAD: &str = "could not read standard input";
        if io::stdin().is_terminal() {
            complain("type one board a line, and Ctrl-D to end");
        }
        let mut waiting = Instant::now();
        let mut lines = Lines::new(text::as_utf8(io::stdin().lock()).wrap_err(UNREAD)?, MAX_LINE);
        while let Some((number, line)) = lines.read().wrap_err(UNREAD)? {
            self.progress.excuse(waiting.elapsed());
            let place = format!("line {number}");
            match line {
                Line::Text(text) if text.chars().all(notation::is_separator) => {}
                Line::Text(text) => self.solve(place, text, out)?,
                Line::TooLong => self.refuse(place, "the line is too long: the limit is 1 MiB"),
                Line::NotUtf8 => {
                    self.refuse(place, "the line is not UTF-8; save the file as UTF-8 text")
                }
            }
            waiting = Instant::now();
        }
        Ok(())
    }

    fn solve(
        &mut self,
        place: impl Display,
        text: &str,
        out: &mut impl Write,
    ) -> Result<(), Report> {
        let read = |cells: Vec<Option<Mark>>| -> Result<_, Unreadable> {
            Ok((notation::board(self.game, self.rule, &cells, self.turn)?, cells))
        };
        let cause = match notation::cells(self.game, text).and_then(read) {
            Err(unreadable) => unreadable.to_string(),
            Ok((_, cells)) if self.size.is_some_and(|size| size != cells.len()) => {
                format!("this has {} cells, which is not what --size says", cells.len())
            }
            Ok((board, cells)) => {
                return self.answer(&board, &cells, out).wrap_err("could not write the answer");
            }
        };
        self.refuse(place, format_args!("{}: {cause}", text::quote(text)));
        Ok(())
    }

    fn answer(
        &mut self,
        board: &Board,
        cells: &[Option<Mark>],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let analysis = match board {
            Board::Playable(position, _) => self.solver.analyse(position),
            Board::Long(row) => {
                // A strip that is over, or has three on offer, needs no table.
                let runs = safe_runs(row.size(), row.marks()).filter(|_| row.is_quiet());
                self.prepare(runs.map(|run| run.len()).max().unwrap_or(0));
                self.solver.analyse_row(row)
            }
        };
        if self.shares_terminal {
            self.progress.clear();
        }
        let answer = Answer { game: self.game, board, cells, analysis: &analysis };
        if self.json {
            answer.write_json(out)?;
        } else {
            writeln!(out, "{}{}", if self.answered > 0 { "\n" } else { "" }, answer.text())?;
        }
        self.answered += 1;
        out.flush()?;
        self.progress.update(format_args!("Solved {} boards", self.answered));
        Ok(())
    }

    /// Grows the table of nim-values to `longest`, showing how far it has come.
    fn prepare(&mut self, longest: usize) {
        for len in (self.solver.nim().known()..longest).step_by(STRETCH) {
            self.solver.nim().value(len);
            self.progress.update(format_args!("Working out nim-values: {}%", 100 * len / longest));
        }
    }

    fn refuse(&mut self, place: impl Display, cause: impl Display) {
        self.progress.clear();
        self.refused = true;
        complain(format_args!("{place}: {cause}"));
    }
}
