//! `trebles review`: lists of moves in, each move judged.

use std::io::{self, Write};
use std::process::ExitCode;

use color_eyre::eyre::Report;
use serde::Serialize;

use super::args::BatchOptions;
use super::batch::{Batch, Origin};
use super::opening::replay;
use super::values::unshielded;
use crate::game::{Board, Cell, Seat};
use crate::notation::{self, MoveList};
use crate::play::{Controller, Engine, Review, ReviewedMove, Setup, Timeline};
use crate::{messages, plain, text};

/// The arguments of `review`.
#[derive(Debug, clap::Args)]
pub(super) struct ReviewArgs {
    #[command(flatten)]
    subject: BatchOptions,
    /// The cells in the order played; with none, games are read one a line from standard input
    #[arg(value_name = "MOVES", value_parser = unshielded)]
    moves: Vec<String>,
}

impl ReviewArgs {
    pub(super) fn run(self) -> Result<ExitCode, Report> {
        run(
            super::board(&self.subject)?,
            &self.moves,
            Batch::new(super::output(), self.subject.json),
        )
    }
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    result: &'static str,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    cell: usize,
    before: &'static str,
    verdict: &'static str,
    slip: bool,
    best: Vec<usize>,
    reason: String,
}

/// Reviews the game in `arguments` or, with none, every game on standard input.
pub(super) fn run(
    board: Board,
    arguments: &[String],
    mut batch: Batch<impl Write>,
) -> Result<ExitCode, Report> {
    let mut engine = Engine::new(0);
    let mut judge = |batch: &mut Batch<_>, place: Origin, MoveList { cells, label }| {
        let timeline = match replay(board, cells) {
            Ok(timeline) => timeline,
            Err(why) => {
                batch.refuse(place, why);
                return Ok(());
            }
        };
        let mut review =
            Review::new(Setup::new(board.empty(), Seat::First, Controller::Local), &timeline);
        while let Some(request) = review.wanted() {
            review.deliver(&request, engine.answer(&request));
        }
        let json = ReviewJson {
            line: place.number(),
            label: label.as_deref(),
            result: messages::result_id(&board.empty(), timeline.position().outcome()),
            moves: review.moves().iter().flatten().map(MoveJson::of).collect(),
        };
        batch.answer(&json, || prose(&review, &timeline, json.line, json.label))
    };
    if arguments.is_empty() {
        batch.read("game", notation::games(io::stdin().lock()), judge)?;
    } else {
        let text = arguments.join(" ");
        match notation::moves(&text) {
            Ok(moves) => judge(&mut batch, Origin::Argument(1), moves)?,
            Err(why) => {
                batch.refuse(Origin::Argument(1), format_args!("{}: {why}", text::quote(&text)))
            }
        }
    }
    Ok(batch.status())
}

impl MoveJson {
    fn of(judged: &ReviewedMove) -> Self {
        Self {
            cell: judged.played.cell().index(),
            before: messages::verdict(judged.before),
            verdict: messages::verdict(judged.played.verdict()),
            slip: judged.better.is_some(),
            best: judged.best.iter().map(Cell::index).collect(),
            reason: messages::sentence(&judged.played),
        }
    }
}

fn prose(review: &Review, timeline: &Timeline, line: usize, label: Option<&str>) -> String {
    let (setup, end) = (review.setup(), timeline.position());
    let name = label.map_or(format!("Game on line {line}"), |label| {
        format!("{} (line {line})", text::shown(label, 60))
    });
    let mut lines = vec![format!(
        "{name}: {}\n\n{}\n",
        messages::board(setup.board()),
        plain::draw(&end, setup.starter)
    )];
    for step in 1..=review.moves().len() {
        for (index, note) in messages::judgement(review, step).into_iter().enumerate() {
            let number = if index == 0 { step.to_string() } else { String::new() };
            let indent = format!("{number:>3}  ");
            lines.push(textwrap::fill(
                &note.text,
                textwrap::Options::new(plain::WIDTH)
                    .word_splitter(textwrap::WordSplitter::NoHyphenation)
                    .initial_indent(&indent)
                    .subsequent_indent("     "),
            ));
        }
    }
    let slips = |seat| {
        let slips = review
            .moves()
            .iter()
            .flatten()
            .filter(|judged| judged.seat == seat && judged.better.is_some());
        format!("{} by {}", messages::count(slips.count(), "slip"), messages::side(setup, seat))
    };
    let unfinished = || {
        format!(
            "Unfinished, and with best play {}",
            messages::outlook(review, review.moves().len())
        )
    };
    let result = end.outcome().map_or_else(unfinished, |outcome| messages::result(setup, outcome));
    lines.push(format!("{result}. {}.", messages::list(Seat::BOTH.map(slips))));
    lines.join("\n")
}
