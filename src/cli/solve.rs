//! `trebles solve`: boards in, one answer each, as they come.

mod answer;

use std::io::{self, Write};
use std::process::ExitCode;

use color_eyre::eyre::Report;

use super::args::BatchOptions;
use super::batch::{Batch, Origin};
use super::values::{side, unshielded};
use crate::game::arrange::{self, Arranged};
use crate::game::{Mark, safe_runs};
use crate::notation::{self, Wanted, Written};
use crate::os;
use crate::solver::Solver;
use crate::text::quote;
use answer::Solution;

/// The arguments of `solve`.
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
}

impl SolveArgs {
    pub(super) fn run(self) -> Result<ExitCode, Report> {
        let BatchOptions { game, board, json } = self.subject;
        run(board.wanted(game)?, &self.boards, self.turn, Batch::new(super::output(), json))
    }
}

/// Nim-values worked out between looks at the clock.
const STRETCH: usize = 1000;

/// Answers every board. `turn` moves next on a grid where the counts are equal.
pub(super) fn run(
    wanted: Wanted,
    boards: &[String],
    turn: Option<Mark>,
    mut batch: Batch<impl Write>,
) -> Result<ExitCode, Report> {
    let mut solver = Solver::new();
    let mut solve = |batch: &mut Batch<_>, place: Origin, written: Written| {
        let arranged = match arrange::arrange(
            wanted.game,
            wanted.rule,
            &written.cells,
            turn.unwrap_or(Mark::X),
        ) {
            Ok(arranged) => arranged,
            Err(why) => {
                batch.refuse(
                    place,
                    format_args!("{}: {why}", quote(&arrange::spell(&written.cells))),
                );
                return Ok(());
            }
        };
        let analysis = match &arranged {
            Arranged::Playable(position, _) => solver.analyse(position),
            Arranged::Long(row) => {
                // A strip that is over, or has three on offer, needs no table.
                let runs = safe_runs(row.size(), row.marks()).filter(|_| row.is_quiet());
                let longest = runs.map(|run| run.len()).max().unwrap_or(0);
                for len in (solver.nim().known()..longest).step_by(STRETCH) {
                    solver.nim().value(len);
                    batch.show_progress(format_args!(
                        "Working out nim-values: {}%",
                        100 * len / longest
                    ));
                }
                solver.analyse_row(row)
            }
        };
        let answer = Solution {
            line: place.number(),
            written: &written,
            arranged: &arranged,
            analysis: &analysis,
        };
        batch.answer(&answer.json(), || answer.text(turn.is_none()))
    };
    // A size alone means the empty board, whatever standard input holds.
    if boards == ["-"] || boards.is_empty() && wanted.size.is_none() {
        batch.read("board", notation::boards(io::stdin().lock(), wanted), solve)?;
        return Ok(batch.status());
    }
    for (number, text) in (1..).zip(boards) {
        match notation::board(text, wanted) {
            Ok(written) => solve(&mut batch, Origin::Argument(number), written)?,
            Err(why) => batch
                .refuse(Origin::Argument(number), format_args!("{}: {why}", quote(text.trim()))),
        }
    }
    if let Some(size) = wanted.size.filter(|_| boards.is_empty()) {
        let place = Origin::Option(wanted.game.info().size_option.map_or("", |option| option.flag));
        if os::has_redirected_input() {
            batch.remark(place, "this solves the empty board; add - to read boards from the input");
        }
        match arrange::check_size(wanted.game, wanted.rule, size) {
            Ok(()) => solve(&mut batch, place, Written { cells: vec![None; size], label: None })?,
            Err(why) => batch.refuse(place, why),
        }
    }
    Ok(batch.status())
}
