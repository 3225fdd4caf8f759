//! `trebles solve`: boards in, one answer each.

mod answer;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use color_eyre::eyre::Report;

use super::batch::{self, Batch, Origin};
use super::options::BatchOptions;
use super::values::{first_number, side, unshielded};
use crate::game::arrange::{self, Arranged};
use crate::game::{LongStrip, Mark, safe_runs};
use crate::notation::{self, Wanted, Written};
use crate::solver::{Detail, Move, Solver};
use crate::text::quote;
use answer::Solution;

/// How many nim-values are worked out between two reports of progress.
const PROGRESS_STEP: usize = 1000;

// The arguments of `solve`. A doc comment here would replace the first line of its help.
#[derive(Debug, clap::Args)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    pub(super) subject: BatchOptions,
    /// The boards; with none, or with -, they are read from standard input
    #[arg(value_name = "BOARD", id = "written", value_parser = unshielded)]
    pub(super) boards: Vec<String>,
    /// The side to move on a grid where both have as many marks [default: x]
    #[arg(long, value_name = "SIDE", value_parser = side())]
    turn: Option<Mark>,
    /// In Connect Four, the number of the first column in the input [default: 1]
    #[arg(long, value_name = "N", value_parser = first_number())]
    count_from: Option<usize>,
    /// In Connect Four, search how many moves every win and loss takes
    #[arg(long)]
    distances: bool,
    /// Give the moves of best play that prove each win and loss; implies --distances
    #[arg(long)]
    lines: bool,
}

impl SolveArgs {
    /// Answers every board.
    pub(super) fn run(self) -> Result<ExitCode, Report> {
        let BatchOptions { game, ref board, json } = self.subject;
        let (wanted, mut batch) = (board.wanted(game)?, Batch::new(super::output(), json));
        // One solver serves the whole input, since what it works out speeds up the next boards.
        let mut solver = Solver::new();
        let mut answer = |batch: &mut Batch<_>, origin, written| {
            self.solve(&written, wanted, &mut solver, origin, batch)
        };
        let empty_size = wanted.size.filter(|_| self.boards.is_empty());
        if self.boards.is_empty() || self.boards == ["-"] {
            if empty_size.is_none() || !io::stdin().is_terminal() {
                let boards =
                    notation::boards(batch::standard_input("board"), wanted, self.count_from);
                batch.read(boards, Origin::Line, &mut answer)?;
            }
        } else {
            for (number, board) in notation::each_board(&self.boards, wanted, self.count_from) {
                let (origin, text) = (Origin::Argument(number + 1), self.boards[number].trim());
                match board {
                    Ok(written) => answer(&mut batch, origin, written)?,
                    Err(why) => batch.refuse(origin, format_args!("{}: {why}", quote(text))),
                }
            }
        }
        // A size with no board at all means the empty board.
        if let Some(size) = empty_size.filter(|_| batch.is_empty()) {
            let origin = Origin::Option(game.info().size_option.map_or("", |option| option.flag));
            match arrange::check_size(game, wanted.rule, size) {
                Ok(()) => {
                    answer(&mut batch, origin, Written::new(vec![None; size], None))?;
                }
                Err(why) => batch.refuse(origin, why),
            }
        }
        Ok(batch.status())
    }

    /// Answers one board. With equal counts `--turn` moves next, unless its row says who does.
    fn solve(
        &self,
        written: &Written<Option<Mark>>,
        Wanted { game, rule, .. }: Wanted,
        solver: &mut Solver,
        origin: Origin,
        batch: &mut Batch<impl Write>,
    ) -> Result<(), Report> {
        let (cells, turn) = (&written.cells, written.turn.or(self.turn));
        let arranged = match arrange::arrange(game, rule, cells, turn.unwrap_or(Mark::X)) {
            Ok(arranged) => arranged,
            Err(why) => {
                batch.refuse(origin, format_args!("{}: {why}", quote(&arrange::spell(cells))));
                return Ok(());
            }
        };
        let analysis = match &arranged {
            Arranged::Playable(position, _) => solver.analyse_in(position, self.detail()),
            Arranged::Long(strip) => {
                work_out_nim_values(strip, solver, batch);
                solver.analyse_row(strip)
            }
        };
        let continuation = |option: &Move| {
            let cells = match &arranged {
                Arranged::Playable(position, _) => solver.continuation(position, option),
                Arranged::Long(strip) => solver.continuation_on_row(strip, option),
            };
            Some((option.cell(), batch::move_numbers(game, &cells?)))
        };
        let asked = if self.lines { analysis.moves() } else { &[] };
        let continuations = asked.iter().filter_map(continuation).collect();
        let (line, arranged, analysis) = (origin.number(), &arranged, &analysis);
        let answer = Solution { game, line, written, arranged, analysis, continuations };
        batch.answer(&answer.json(), || answer.text(turn.is_none()))
    }

    /// A person always gets the best reasons. A script gets only what it asks for, to keep it quick.
    fn detail(&self) -> Detail {
        match (self.lines || !self.subject.json, self.distances) {
            (true, _) => Detail::Lines,
            (_, true) => Detail::Distances,
            _ => Detail::Verdicts,
        }
    }
}

/// Fills the solver's table for `strip` in steps, so that progress can be shown.
fn work_out_nim_values(strip: &LongStrip, solver: &mut Solver, batch: &mut Batch<impl Write>) {
    // A strip that is over, or has three on offer, needs no table.
    let runs = safe_runs(strip.size(), strip.marks()).filter(|_| strip.is_quiet());
    let longest = runs.map(|run| run.len()).max().unwrap_or(0);
    for len in (solver.nim().known()..longest).step_by(PROGRESS_STEP) {
        solver.nim().value(len);
        batch.show_progress(format_args!("Working out nim-values: {}%", 100 * len / longest));
    }
}
