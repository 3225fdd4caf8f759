//! Verdicts and reasons in words. None of them uses a result phrase, since the game goes on.

use super::{Note, Tone, capital, line, list, object, side};
use crate::game::Outcome;
use crate::play::{Aid, Review};
use crate::solver::{Analysis, Leftover, Move, Reason, Value, Verdict};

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
    let result = verdict(value.verdict);
    match value.winners_moves() {
        None => format!("a {result}"),
        Some(0) => format!("a {result} at once"),
        Some(moves) => format!("a {result} in {moves}"),
    }
}

/// Why a move has its value, as a clause.
pub(crate) fn reason(option: &Move) -> String {
    match option.reason {
        Reason::MakesThree(made) => format!("it makes three, {}", line(made)),
        Reason::AllowsThree { line: open, .. } => {
            format!("it lets the other side make {}", line(open))
        }
        Reason::TooClose { mark, line: open } => {
            format!("it is too near the x on {mark}, so the other side makes {}", line(open))
        }
        Reason::Blocks(open) => format!("it blocks {}", line(open)),
        Reason::Forks(one, two) => {
            format!("it threatens two lines at once, {} and {}", line(one), line(two))
        }
        Reason::Forces { block, fork } => {
            format!("it forces a block on {block}, and then {fork} threatens two lines")
        }
        Reason::AllowsFork(at) => format!("it lets the other side threaten two lines from {at}"),
        Reason::StopsFork => "it takes a cell from which the other side could fork".into(),
        Reason::Threatens(open) => {
            format!("it threatens {}, so the other side must block", line(open))
        }
        Reason::FillsBoard => "it fills the grid with no three".into(),
        Reason::Centre => "it takes the centre, so every safe move can be mirrored".into(),
        Reason::Mirrors(twin) => {
            format!("it mirrors cell {twin}, so the other side can be copied from here")
        }
        Reason::NoSafeCell => "it leaves the other side no safe cell".into(),
        Reason::OnlyThrees => "every cell that it leaves makes three for the other side".into(),
        Reason::Leaves(left) => leftover(&left),
        Reason::Answered(at) => format!("the other side has a winning answer on {at}"),
        Reason::Search if option.verdict() == Verdict::Win => "every answer to it loses".into(),
        Reason::Search => "it leaves neither side a way to force a win".into(),
    }
}

/// As [`reason`], but without the ideas that a lesson offering only `aid` has yet to teach.
pub(super) fn reason_within(option: &Move, aid: Aid) -> String {
    let Reason::Leaves(left) = option.reason else { return reason(option) };
    let lengths = list(left.named().iter().map(|run| run.end - run.start));
    match (aid, left.named().len(), left.sum) {
        (Aid::Table, ..) => leftover(&left),
        (Aid::Runs, 2.., 0) => format!("it leaves runs of {lengths}, which cancel"),
        (Aid::Runs, 2.., _) => format!("it leaves runs of {lengths}, which do not cancel"),
        (.., 0) => "the other side will run out of safe cells first".into(),
        _ => "the other side can now get the last safe cell".into(),
    }
}

fn leftover(left: &Leftover) -> String {
    let runs = match left.named() {
        [only] if only.worth == 0 => {
            return "it leaves one run, worth 0: whoever starts it loses".into();
        }
        [only] => return format!("it leaves one run, worth {} and not 0", only.worth),
        [] => format!("{} runs", left.count),
        named => format!("runs worth {}", list(named.iter().map(|run| run.worth))),
    };
    match left.sum {
        0 => format!("it leaves {runs}, which cancel"),
        sum => format!("it leaves {runs}, which do not cancel (XOR {sum})"),
    }
}

/// A move's value and its reason, with the cells that the reason speaks of.
pub(crate) fn explain(option: &Move) -> Note {
    let text = format!("{}: {}.", capital(&forecast(option.value)), reason(option));
    Note::new(Tone::Plain, text).about(option.reason.cells())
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

/// Who is winning after `step` moves of a reviewed game.
pub(crate) fn outlook(review: &Review, step: usize) -> String {
    match review.forecast(step) {
        Outcome::Won(seat) => format!("a win for {}", object(review.setup(), seat)),
        Outcome::Tie => "a tie".into(),
    }
}

/// What the coach says of the move under review.
pub(crate) fn judgement(review: &Review) -> Vec<Note> {
    let Some(judged) = review.current() else {
        return vec![Note::new(
            Tone::Plain,
            format!("With best play, this is {}.", outlook(review, 0)),
        )];
    };
    let played = &judged.played;
    let opening = format!("{} played {}", side(review.setup(), judged.seat), played.cell);
    let Some(better) = &judged.better else {
        let text = match judged.before {
            Verdict::Loss => format!("{opening}. The game was already lost: no move saves it."),
            kept => format!("{opening} and kept the {}: {}.", verdict(kept), reason(played)),
        };
        return vec![Note::new(Tone::Plain, text)];
    };
    let slip = format!("{opening} and gave away the {}", verdict(judged.before));
    let instead = format!("Better was {}: {}.", better.cell, reason(better));
    let instead = Note { focus: Some(better.cell), ..Note::new(Tone::Good, instead) };
    vec![Note::new(Tone::Bad, format!("{slip}: {}.", reason(played))), instead]
}
