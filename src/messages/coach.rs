//! Verdicts and reasons in words. None of them uses a result phrase, since the game goes on.

mod aid;
mod best_play;

pub(crate) use aid::*;
pub(crate) use best_play::*;

use super::reasons::reason_beside_better;
use super::{Note, Tone, capital, list, object, reason, side};
use crate::game::{Board, Outcome};
use crate::play::{Level, Request, Review};
use crate::solver::{Analysis, Move, Value, Verdict};

/// How the computer plays at `level`, in a sentence.
pub(crate) fn level_description(level: Level) -> &'static str {
    match level {
        Level::Easy => "The computer plays any empty cell.",
        Level::Medium => "The computer looks one move ahead.",
        Level::Tricky => "The computer sets simple traps, and sometimes sees yours.",
        Level::Hard => "The computer usually finds the best move, but can be beaten.",
        Level::Perfect => "The computer never errs, and sets traps.",
    }
}

/// "win", "tie" or "loss".
pub(crate) fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "win",
        Verdict::Tie => "tie",
        Verdict::Loss => "loss",
    }
}

/// W, T or L.
pub(crate) fn letter(result: Verdict) -> char {
    char::from(verdict(result).as_bytes()[0].to_ascii_uppercase())
}

/// A value in the least room: "W3", "T".
pub(crate) fn badge(value: Value) -> String {
    let moves = value.winners_moves().map(|moves| moves.to_string());
    format!("{}{}", letter(value.verdict), moves.unwrap_or_default())
}

/// "a win in 3", counting the winner's own moves.
pub(crate) fn forecast(value: Value) -> String {
    format!("a {}", prospect(value))
}

/// "win in 3".
pub(crate) fn prospect(value: Value) -> String {
    let result = verdict(value.verdict);
    match value.winners_moves() {
        None => result.into(),
        Some(0) => format!("{result} at once"),
        Some(moves) => format!("{result} in {moves}"),
    }
}

/// A move's reason as a whole sentence, as JSON has it.
pub(crate) fn sentence(option: &Move) -> String {
    capital(&reason(option)) + "."
}

/// A move's value and its reason, with the cells that the reason speaks of.
pub(crate) fn explain(option: &Move) -> Note {
    let text = format!("{}: {}.", capital(&forecast(option.value)), reason(option));
    Note::plain(text).about(option.reason.cells())
}

/// How to read the values, while the cursor is on no move that could be explained.
pub(crate) fn values_legend(board: Board) -> Note {
    let noun = board.info().move_noun;
    Note::plain(format!("W3 is a win in 3, T a tie, L a loss. Go to a free {noun} to read why."))
}

/// The safe runs and their XOR, where they decide the game.
pub(crate) fn runs(analysis: &Analysis) -> Option<String> {
    const NAMED: usize = 20;
    let (runs, sum) = (analysis.runs()?, analysis.nim_sum()?);
    let named = runs.iter().map(|run| match run.cells.len() {
        1 => format!("{} (worth {})", run.cells.start, run.worth),
        _ => format!("{}-{} (worth {})", run.cells.start, run.cells.end - 1, run.worth),
    });
    Some(match runs.len() {
        0 => "No cell is safe.".into(),
        1..=NAMED => format!("Safe runs: {}. XOR: {sum}.", list(named)),
        many => format!("{many} safe runs. XOR: {sum}."),
    })
}

/// What is being worked out, if the player is waiting for it.
pub(crate) fn thinking(request: &Request) -> Option<&'static str> {
    match request {
        Request::Verdict(_) | Request::Details(..) | Request::Explain(..) => None,
        Request::Values(_) => Some("Working out the values..."),
        Request::BestPlay(..) => Some("Working out the line..."),
        Request::Program(..) => Some("The program is running..."),
        Request::Puzzle(_) => Some("Finding a puzzle..."),
        _ => Some("Thinking..."),
    }
}

/// Who is winning after `step` moves of a reviewed game.
pub(crate) fn outlook(review: &Review, step: usize) -> String {
    match review.forecast(step) {
        Some(Outcome::Won(seat)) => format!("a win for {}", object(review.setup(), seat)),
        Some(Outcome::Tie) => "a tie".into(),
        None => "not yet worked out".into(),
    }
}

/// What the coach says of the move that led to `step`.
pub(crate) fn judgement(review: &Review, step: usize) -> Vec<Note> {
    let Some(judged) = review.judged(step) else {
        return vec![Note::plain(format!("With best play, this is {}.", outlook(review, step)))];
    };
    let (played, board) = (&judged.played, review.setup().board());
    let opening =
        format!("{} played {}", side(review.setup(), judged.seat), board.name_of(played.cell));
    let Some(better) = &judged.better else {
        return vec![match judged.before {
            Verdict::Loss => {
                Note::plain(format!("{opening}. The game was already lost: no move saves it."))
            }
            kept => {
                let text = format!("{opening} and kept the {}: {}.", verdict(kept), reason(played));
                Note::plain(text).about(played.reason.cells())
            }
        }];
    };
    let slip = format!("{opening} and gave away the {}", verdict(judged.before));
    let instead = format!("Better was {}: {}.", board.name_of(better.cell), reason(better));
    let instead = Note { focus: Some(better.cell), ..Note::new(Tone::Good, instead) };
    let slip = Note::new(Tone::Bad, format!("{slip}: {}.", reason_beside_better(played)));
    vec![slip.about(played.reason.cells()), instead]
}
