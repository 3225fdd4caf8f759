//! Reasons and hints in words. None of them uses a result phrase, since the game goes on.

mod audience;
mod connect4;
mod notakto;
mod outline;
mod runs;
#[cfg(test)]
mod tests;

pub(crate) use audience::Audience;
pub(super) use outline::place;

use super::list;
use crate::game::{Geometry, Line};
use crate::solver::{self, Missed, Move, Opportunity, Reason, Sequence, Taught, Verdict};
use audience::unexplained;

/// Why a move has its value, as a clause.
pub(crate) fn reason(option: &Move) -> String {
    reason_in(option, Audience { taught: Taught::Everything, other_is_you: false })
}

/// As [`reason`], for this `audience`.
pub(crate) fn reason_in(option: &Move, audience: Audience) -> String {
    let Some(Missed { cell, opportunity }) = option.missed else {
        return pattern(option, audience);
    };
    let missed = match opportunity {
        _ if speaks_of_columns(option.reason) => connect4::missed(cell, opportunity),
        Opportunity::Line(line) => format!("the win at once on {cell} ({line})"),
        Opportunity::LastSafe => format!("the win at once on {cell} (the last safe move)"),
        Opportunity::Fork => format!("the double threat on {cell}"),
        Opportunity::Win => format!("a forced win that starts on {cell}"),
        Opportunity::Tie => format!("the tie that {cell} would hold"),
    };
    match (option.verdict(), option.reason) {
        (Verdict::Win, _) => format!("it still wins, but misses {missed}"),
        (_, Reason::Search | Reason::ConnectFour(solver::connect4::Reason::Search)) => {
            format!("it misses {missed}")
        }
        (_, Reason::BestPlay(_)) => format!("{}; it misses {missed}", pattern(option, audience)),
        _ => format!("{}, and misses {missed}", pattern(option, audience)),
    }
}

/// Why a slip is one, where the better move is explained next.
pub(crate) fn reason_beside_better(slip: &Move) -> String {
    match slip.reason {
        Reason::BestPlay(_) => reason(&Move { missed: None, ..*slip }),
        _ => reason(slip),
    }
}

fn speaks_of_columns(reason: Reason) -> bool {
    match reason {
        Reason::BestPlay(outline) => outline.board.geometry() == Geometry::Frame,
        _ => matches!(reason, Reason::ConnectFour(_)),
    }
}

/// As [`reason_in`], for a right move in a puzzle that goes on: it names none of the moves to come.
pub(crate) fn reason_so_far(option: &Move, audience: Audience) -> String {
    match option.reason {
        Reason::Forces { .. } | Reason::ConnectFour(solver::connect4::Reason::Forces { .. }) => {
            "it forces a block, and starts a sequence of threats that wins".into()
        }
        Reason::Prepares(_) => "it prepares a double threat, and no answer holds".into(),
        Reason::BestPlay(_) => unexplained(option, audience),
        _ => pattern(option, audience),
    }
}

/// What the move itself does.
fn pattern(option: &Move, audience: Audience) -> String {
    let other = audience.other();
    match option.reason {
        Reason::MakesLine(line) => format!("it makes {}, {line}", length(line)),
        Reason::AllowsLine { line, .. } => format!("it lets {other} make {line}"),
        Reason::TooClose { mark, line } => {
            format!("it is too near the x on {mark}, so {other} can make {line}")
        }
        Reason::Blocks(line) => format!("it blocks {line}"),
        Reason::Forks(one, two) => format!("it threatens two lines at once, {one} and {two}"),
        Reason::OpenThree(line) => {
            format!("it makes an open three, {line}, and only one end can be blocked")
        }
        Reason::Forces { block, then } => match then.only() {
            Some(fork) => {
                format!("it forces a block on {block}, and then {fork} threatens two lines")
            }
            None => format!("it starts a forcing sequence: next {}", sequence(then)),
        },
        Reason::AllowsThreats(threats) => match threats.only() {
            Some(fork) => format!("it lets {other} threaten two lines from {fork}"),
            None => format!("it allows a forcing sequence: {}", sequence(threats)),
        },
        Reason::Prepares(fork) => {
            format!("it prepares a double threat on {fork}, and no answer holds")
        }
        Reason::StopsFork => format!("it takes a cell from which {other} could fork"),
        Reason::Threatens(line) if option.verdict() == Verdict::Win => {
            format!("it threatens {line}, and a block only delays the end")
        }
        Reason::Threatens(line) => format!("it threatens {line}, so {other} must block"),
        Reason::SpoilsLastLine => format!("it leaves {other} no line to make"),
        Reason::NoLineLeft => "neither side has a line left to make".into(),
        Reason::FillsBoard => "it fills the grid with no line made".into(),
        Reason::Centre => {
            "it takes the centre, so every safe move can be answered on the opposite cell".into()
        }
        Reason::Mirrors(twin) => {
            format!("it is opposite {twin}, and each safe move can be answered in the same way")
        }
        Reason::NoSafeCell => format!("it leaves {other} no safe cell"),
        Reason::OnlyLines => format!("it leaves {other} only cells that make a line"),
        Reason::Leaves(left) => runs::runs_left(&left, audience),
        Reason::Notakto(reason) => notakto::pattern(option, reason, audience),
        Reason::ConnectFour(reason) => connect4::pattern(option, reason, audience),
        Reason::Answered(at) => {
            format!(
                "{} a winning answer on {at}",
                audience.either("you have", "the other side has")
            )
        }
        Reason::BestPlay(line) => outline::best_play(option, line, audience),
        Reason::Avoids(line) => outline::avoids(line),
        Reason::Search => unexplained(option, audience),
    }
}

/// A hint at the best move that keeps its cell back, as whole sentences.
pub(crate) fn nudge(best: &Move, taught: Taught) -> String {
    let idea = match (best.verdict(), best.reason) {
        (Verdict::Loss, _) => return "This position is lost against best play.".into(),
        (_, Reason::ConnectFour(reason)) => return connect4::nudge(best.verdict(), reason),
        (Verdict::Tie, Reason::Blocks(line)) => {
            return format!("The other side is about to make {}.", length(line));
        }
        (Verdict::Tie, Reason::StopsFork) => {
            return "The other side is planning a double threat.".into();
        }
        (Verdict::Tie, _) => return "There is no forced win, but the tie can be held.".into(),
        (_, Reason::MakesLine(line)) => return format!("You can make {} right now.", length(line)),
        (_, Reason::Forks(..)) => "look for a double threat",
        (_, Reason::OpenThree(_)) => "make a three with both ends open",
        (_, Reason::Forces { .. } | Reason::Threatens(_)) => "start with a threat",
        (_, Reason::Blocks(_)) => "start with a block",
        (_, Reason::Prepares(_)) => "prepare a double threat",
        (_, Reason::Centre | Reason::Mirrors(_)) => "think of symmetry",
        (_, Reason::NoSafeCell | Reason::OnlyLines) => "leave no safe cell",
        (_, Reason::Leaves(left)) => runs::idea(&left, taught),
        (_, Reason::Notakto(reason)) => notakto::idea(reason, taught),
        (_, Reason::BestPlay(line)) => outline::idea(line),
        _ => return "There is a forced win here.".into(),
    };
    format!("There is a forced win here: {idea}.")
}

/// "three" or "four".
fn length(line: Line) -> &'static str {
    if line.iter().count() == 3 { "three" } else { "four" }
}

/// "threats on 8 and 14, then a double threat on 20".
fn sequence(threats: Sequence) -> String {
    let mut cells: Vec<String> = threats.iter().map(|cell| cell.to_string()).collect();
    let fork = cells.pop().unwrap_or_default();
    let singles = if cells.len() == 1 { "a threat" } else { "threats" };
    format!("{singles} on {}, then a double threat on {fork}", list(cells))
}
