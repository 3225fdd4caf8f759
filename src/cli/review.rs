//! `trebles review`: lists of moves in, each move judged.

use std::io::Write;
use std::process::ExitCode;

use color_eyre::eyre::Report;
use serde::Serialize;

use super::batch::{self, Batch, NamedMove, Origin};
use super::options::{BatchOptions, StartOptions, two_players};

use super::values::{first_number, side, unshielded};
use crate::game::{Board, Cell, Mark, Seat};
use crate::notation::{self, Input, Written};
use crate::play::{Engine, Review, ReviewedMove, Setup, Timeline};
use crate::{messages, plain, text};

// The arguments of `review`. A doc comment here would replace the first line of its help.
#[derive(Debug, clap::Args)]
pub(super) struct ReviewArgs {
    #[command(flatten)]
    subject: BatchOptions,
    /// The moves in the order played; with none, games are read one a line from standard input
    #[arg(value_name = "MOVES", value_parser = unshielded)]
    moves: Vec<String>,
    /// Play the games from this board, written as for solve
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    from: Option<String>,
    /// With --from, the side to move where both have as many marks [default: x]
    #[arg(long, value_name = "SIDE", requires = "from", value_parser = side())]
    turn: Option<Mark>,
    /// The number of the first cell, row or column in the input [default: 0, or 1 in Connect Four]
    #[arg(long, value_name = "N", value_parser = first_number())]
    count_from: Option<usize>,
}

impl ReviewArgs {
    /// Reviews the game in the arguments or, with none, every game on standard input.
    pub(super) fn run(self) -> Result<ExitCode, Report> {
        let BatchOptions { game, board, json } = &self.subject;
        let options = StartOptions { from: self.from, turn: self.turn, moves: None };
        let (start, starter) = match options.position(board, *game)? {
            Some(given) => given,
            None => (self.subject.board()?.empty(), Mark::X),
        };
        let setup = two_players(start, starter);
        let (mut batch, mut engine) = (Batch::new(super::output(), *json), Engine::new(0));
        let arguments = self.moves.join(" ");
        let (input, origin): (_, fn(_) -> _) = match arguments.as_str() {
            "-" | "" => (batch::standard_input("game"), Origin::Line),
            text => (Input::new(text.as_bytes()), Origin::Argument),
        };
        let games = notation::games(input, start, self.count_from);
        batch.read(games, origin, |batch, origin, game| {
            review(game, &setup, &mut engine, origin.number(), batch)
        })?;
        Ok(batch.status())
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
    #[serde(flatten)]
    name: NamedMove,
    before: &'static str,
    verdict: &'static str,
    slip: bool,
    best: Vec<usize>,
    reason: String,
}

/// Judges every move of one game.
fn review(
    Written { cells, label, .. }: Written<Cell>,
    setup: &Setup,
    engine: &mut Engine,
    line: usize,
    batch: &mut Batch<impl Write>,
) -> Result<(), Report> {
    let timeline = Timeline::of(setup.start, cells)?;
    let mut review = Review::new(setup.clone(), &timeline);
    while let Some(request) = review.wanted() {
        review.deliver(&request, engine.answer(&request));
    }
    let judged = review.moves().iter().flatten();
    let json = ReviewJson {
        line,
        label: label.as_deref(),
        result: messages::result_id(&setup.start, timeline.position().outcome()),
        moves: judged.map(|judged| MoveJson::of(judged, setup.board())).collect(),
    };
    batch.answer(&json, || prose(&review, &timeline, line, json.label))
}

impl MoveJson {
    fn of(judged: &ReviewedMove, board: Board) -> Self {
        let mut best: Vec<_> =
            judged.best.iter().map(|cell| board.name_of(cell).number()).collect();
        best.sort_unstable();
        Self {
            name: NamedMove(board.game(), board.name_of(judged.played.cell())),
            before: messages::verdict(judged.before),
            verdict: messages::verdict(judged.played.verdict()),
            slip: judged.better.is_some(),
            best,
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
                text::wrapping(plain::WIDTH).initial_indent(&indent).subsequent_indent("     "),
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
