//! `trebles solve`: boards in, one answer each, as they come.

mod answer;

use std::io::{self, Write};
use std::process::ExitCode;

use color_eyre::eyre::Report;

use super::batch::{Batch, Origin};
use crate::game::notation::{self, Arranged};
use crate::game::{Mark, safe_runs};
use crate::os;
use crate::reading::{self, Wanted, Written};
use crate::solver::Solver;
use crate::text::quote;
use answer::Solution;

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
        let arranged = match notation::arrange(
            wanted.game,
            wanted.rule,
            &written.cells,
            turn.unwrap_or(Mark::X),
        ) {
            Ok(arranged) => arranged,
            Err(why) => {
                batch.refuse(
                    place,
                    format_args!("{}: {why}", quote(&notation::spell(&written.cells))),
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
        batch.read("board", reading::boards(io::stdin().lock(), wanted), solve)?;
        return Ok(batch.status());
    }
    for (number, text) in (1..).zip(boards) {
        match reading::board(text, wanted) {
            Ok(written) => solve(&mut batch, Origin::Argument(number), written)?,
            Err(why) => batch
                .refuse(Origin::Argument(number), format_args!("{}: {why}", quote(text.trim()))),
        }
    }
    if let Some(size) = wanted.size.filter(|_| boards.is_empty()) {
        let place = Origin::Option(wanted.game.facts().measure.option());
        if os::has_redirected_input() {
            batch.remark(place, "this solves the empty board; add - to read boards from the input");
        }
        match notation::check_size(wanted.game, wanted.rule, size) {
            Ok(()) => solve(&mut batch, place, Written { cells: vec![None; size], label: None })?,
            Err(why) => batch.refuse(place, why),
        }
    }
    Ok(batch.status())
}
