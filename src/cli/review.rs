//! `trebles review`: lists of moves in, each move judged.

use std::process::ExitCode;

use color_eyre::eyre::Report;
use serde::Serialize;

use super::batch::{self, Batch, NamedMove, Origin};
use super::options::{BatchOptions, StartOptions, two_players};
use super::values::{first_number, side, unshielded};
use crate::game::{Mark, Position, Seat};
use crate::notation::{self, Input};
use crate::play::{Engine, Review, ReviewedMove, Timeline};
use crate::solver::{Move, Solver};
use crate::sort::SortOn;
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
    /// Give the moves of best play that prove each win and loss
    #[arg(long)]
    lines: bool,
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
            let timeline = Timeline::of(start, game.cells)?;
            let mut review = Review::new(setup.clone(), &timeline);
            // A script that asks for no lines gets the slow reasons only for slips.
            let is_slip = |judged: &ReviewedMove| judged.better.is_some();
            review.complete(&mut engine, if self.lines || !json { |_| true } else { is_slip });
            let judged = timeline.positions().zip(review.moves());
            let moves = judged.filter_map(|(at, judged)| {
                let solver = self.lines.then_some(&mut engine.solver);
                Some(MoveJson::of(judged.as_ref()?, &at, solver))
            });
            let json = ReviewJson {
                line: origin.number(),
                label: game.label.as_deref(),
                result: messages::result_id(&start, timeline.position().outcome()),
                moves: moves.collect(),
            };
            batch.answer(&json, || prose(&review, &timeline, &json))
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

/// A move that was played.
#[derive(Serialize)]
struct MoveJson {
    #[serde(flatten)]
    played: OptionJson,
    before: &'static str,
    slip: bool,
    best: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<OptionJson>,
}

/// A move that could be played.
#[derive(Serialize)]
struct OptionJson {
    #[serde(flatten)]
    name: NamedMove,
    verdict: &'static str,
    reason: String,
    #[serde(flatten)]
    line: Option<LineJson>,
}

/// What `--lines` adds to a move.
#[derive(Serialize)]
struct LineJson {
    plies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    continuation: Option<Vec<usize>>,
}

impl MoveJson {
    /// `judged`, which was played `at` a position. With a `solver`, it has its lines of best play.
    fn of(judged: &ReviewedMove, at: &Position, mut solver: Option<&mut Solver>) -> Self {
        let mut option = |option: &Move| OptionJson {
            name: NamedMove(at.game(), at.name_of(option.cell())),
            verdict: messages::verdict(option.verdict()),
            reason: messages::sentence(option),
            line: solver.as_mut().map(|solver| {
                let cells = solver.continuation(at, option);
                let continuation = cells.map(|cells| batch::move_numbers(at.game(), &cells));
                LineJson { plies: option.plies(), continuation }
            }),
        };
        let mut best: Vec<_> = judged.best.iter().map(|cell| at.name_of(cell).number()).collect();
        best.sort_on(|&name| name);
        Self {
            played: option(&judged.played),
            before: messages::verdict(judged.before),
            slip: judged.better.is_some(),
            best,
            better: judged.better.as_ref().map(option),
        }
    }
}

impl OptionJson {
    /// Its continuation as a sentence, if it has one.
    fn best_play(&self) -> Option<String> {
        Some(format!("Best play: {}.", batch::spaced(self.line.as_ref()?.continuation.as_ref()?)))
    }
}

/// The answer for a person.
fn prose(review: &Review, timeline: &Timeline, json: &ReviewJson) -> String {
    let ReviewJson { line, label, moves, .. } = json;
    let (setup, end) = (review.setup(), timeline.position());
    let name = label.map_or(format!("Game on line {line}"), |label| {
        format!("{} (line {line})", text::shown(label, 60))
    });
    let mut lines = vec![format!(
        "{name}: {}\n\n{}\n",
        messages::board(setup.board()),
        plain::draw(&end, setup.starter)
    )];
    for (step, json) in (1..).zip(moves) {
        // The coach speaks of the move that was played, and then of any better one.
        let plays = [Some(&json.played), json.better.as_ref()].map(|it| it?.best_play());
        let notes = messages::judgement(review, step).into_iter().zip(plays);
        let texts = notes.flat_map(|(note, play)| [Some(note.text), play]).flatten();
        for (index, text) in texts.enumerate() {
            let number = if index == 0 { step.to_string() } else { String::new() };
            let indent = format!("{number:>3}  ");
            lines.push(textwrap::fill(
                &text,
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
