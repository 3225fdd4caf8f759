//! Verdicts and reasons in words. None of them uses a result phrase, since the game goes on.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Note, Tone, capital, count, list, object, reason, side};
use crate::game::{Cell, Cells, Outcome, Position, Seat};
use crate::play::{Request, Review};
use crate::solver;
use crate::solver::notakto::{self, Kind};
use crate::solver::{Analysis, Method, Move, Value, Verdict, worth};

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

/// What the counting aid shows of `position`, as sentences, unless there is nothing to count.
pub(crate) fn counted(position: &Position) -> Option<String> {
    let board = position.board();
    let lines = || {
        let cells = position.completing(position.turn()).iter();
        format!("Cells that make a line: {}.", or_none(cells))
    };
    Some(match Method::of(board) {
        Method::Runs => {
            let name =
                |run: Range<usize>| format!("{} from cell {}", count(run.len(), "cell"), run.start);
            format!("Safe runs: {}.", or_none(position.runs().map(name)))
        }
        Method::ConnectFour => threats(position),
        Method::Monoid => {
            let labels = board_labels(position).into_iter();
            let labels =
                labels.map(|label| if label.is_empty() { "finished".into() } else { label });
            format!("{} Boards: {}.", lines(), or_none(labels))
        }
        Method::Search | Method::Threats => return (!board.line_wins()).then(lines),
    })
}

/// The aid's label for each board of Notakto, which is empty once the board is finished. Other
/// games have none.
pub(crate) fn board_labels(position: &Position) -> Vec<String> {
    if Method::of(position.board()) != Method::Monoid {
        return Vec::new();
    }
    let label = |kind| match kind {
        Kind::Finished => String::new(),
        Kind::Empty => "empty".into(),
        Kind::Centre => "centre".into(),
        Kind::Spare => "spare".into(),
        Kind::Worth(worth) => format!("*{worth}"),
    };
    notakto::kinds(position)
        .0
        .into_iter()
        .take(position.board().shape().panels())
        .map(label)
        .collect()
}

/// Each side's threats in Connect Four, and the columns that lose at once.
fn threats(position: &Position) -> String {
    let shape = position.board().shape();
    let by_column = |cells: Cells| {
        let place =
            |cell: Cell| (position.name_of(cell), shape.rows() - cell.index() / shape.columns());
        BTreeSet::from_iter(cells.iter().map(place))
    };
    let [first, second] = Seat::BOTH.map(|seat| {
        let places = by_column(position.threats(seat)).into_iter();
        or_none(places.map(|(column, row)| format!("column {column} row {row}")))
    });
    let losing = by_column(solver::losing_moves(position)).into_iter().map(|(column, _)| column);
    format!(
        "Threats of the starter: {first}. Of the second player: {second}. Columns that lose at once: {}.",
        or_none(losing)
    )
}

fn or_none<T: ToString>(items: impl Iterator<Item = T>) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}

/// The worths of runs of 1 to `longest` cells, as stretches of lengths such as "4-5".
pub(crate) fn worth_stretches(longest: usize) -> Vec<(String, u16)> {
    let lengths: Vec<usize> = (1..=longest).collect();
    let name = |stretch: &[usize]| match *stretch {
        [first, .., last] => (format!("{first}-{last}"), worth(first)),
        _ => (stretch[0].to_string(), worth(stretch[0])),
    };
    lengths.chunk_by(|&a, &b| worth(a) == worth(b)).map(name).collect()
}

/// What is being worked out, if the player is waiting for it.
pub(crate) fn thinking(request: &Request) -> Option<&'static str> {
    match request {
        Request::Verdict(_) => None,
        Request::Values(_) => Some("Working out the values..."),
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
        return vec![Note::plain(match judged.before {
            Verdict::Loss => format!("{opening}. The game was already lost: no move saves it."),
            kept => format!("{opening} and kept the {}: {}.", verdict(kept), reason(played)),
        })];
    };
    let slip = format!("{opening} and gave away the {}", verdict(judged.before));
    let instead = format!("Better was {}: {}.", board.name_of(better.cell), reason(better));
    let instead = Note { focus: Some(better.cell), ..Note::new(Tone::Good, instead) };
    vec![Note::new(Tone::Bad, format!("{slip}: {}.", reason(played))), instead]
}
