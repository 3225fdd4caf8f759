//! The reasons of Notakto in words: by the shapes on the boards, or else by their worths.

use super::audience::{Audience, unexplained};
use crate::messages::{count, list};
use crate::solver::notakto::{Kind, Kinds, Reason};
use crate::solver::{Move, Taught};

/// What the move itself does, as a clause.
pub(super) fn pattern(option: &Move, reason: Reason, audience: Audience) -> String {
    let other = audience.other();
    match reason {
        Reason::FinishesLast(line) => format!("it finishes the last board, with {line}"),
        Reason::OnlyFinishes => format!("it leaves {other} only cells that finish the last board"),
        Reason::GivesUp { line, answer: Some(at), .. } => {
            format!("it gives up a board with {line}, but {other} can answer on {at}")
        }
        Reason::GivesUp { line, left, answer: None } => match describe(left, audience.taught) {
            Some(boards) if left.main() == Some(Kind::Centre) => {
                format!("it gives up {line} and leaves {boards}, to be won by knight's moves")
            }
            Some(boards) => format!("it gives up {line} and leaves {boards}"),
            None => format!(
                "it gives up a board with {line}, and {other} will run out of safe moves first"
            ),
        },
        Reason::AllowsGivingUp(at) => {
            format!("it lets {other} give up a board at the right time, on {at}")
        }
        Reason::AllowsLastSafe(at) => format!("it lets {other} make the last safe move, on {at}"),
        Reason::TakesCentre { is_main: true } => {
            "it takes the centre, where each safe mark can be answered by a safe knight's move"
                .into()
        }
        Reason::TakesCentre { is_main: false } => {
            "it takes a centre, so any mark there lets that board be given up".into()
        }
        Reason::MakesSpare => {
            "it makes a spare board, where a mark is met by giving it up or by the triangle".into()
        }
        Reason::MakesTriangle => {
            "it makes the triangle, so any mark there lets that board be given up".into()
        }
        Reason::KnightsMove(mark) => {
            format!("it is a knight's move from {mark}, which leaves the safe cells there in pairs")
        }
        Reason::Mirrors(mark) => {
            format!("it is opposite {mark}, so each safe mark there can be mirrored")
        }
        Reason::OpensTriangle => {
            "it is opposite the triangle's corner, which leaves two safe cells there, one each"
                .into()
        }
        Reason::FillsMain => {
            "it takes the last safe cell of the only board that is not spare".into()
        }
        Reason::Leaves { left, answer: None } => match describe(left, audience.taught) {
            Some(boards) => format!("it leaves {boards}"),
            None => unexplained(option, audience),
        },
        Reason::Leaves { left, answer: Some(at) } => match describe(left, audience.taught) {
            Some(boards) => format!("it leaves {boards}; a reply on {at} then wins"),
            None => format!(
                "{} a winning answer on {at}",
                audience.either("you have", "the other side has")
            ),
        },
    }
}

/// What to aim for, when the best move has this reason.
pub(super) fn idea(reason: Reason, taught: Taught) -> &'static str {
    match reason {
        Reason::OnlyFinishes | Reason::FillsMain => "leave no safe cell",
        Reason::GivesUp { .. } => "give up a board",
        Reason::TakesCentre { .. } => "take a centre",
        Reason::MakesSpare => "make a spare board",
        Reason::MakesTriangle => "make the triangle",
        Reason::KnightsMove(_) => "think of a knight's move",
        Reason::Mirrors(_) | Reason::OpensTriangle => "think of symmetry",
        _ if taught >= Taught::Worths => "count the worths of the boards",
        _ => "plan to make the last safe move",
    }
}

/// The boards as a noun phrase, unless that needs worths and they have not been taught.
fn describe(left: Kinds, taught: Taught) -> Option<String> {
    if left.are_simple() {
        let kinds = [(Kind::Centre, "centre"), (Kind::Spare, "spare"), (Kind::Empty, "empty")];
        let counts =
            kinds.map(|(kind, name)| (left.live().filter(|&own| own == kind).count(), name));
        let named = counts.into_iter().filter(|&(boards, _)| boards > 0);
        return Some(list(named.map(|(boards, name)| count(boards, &format!("{name} board")))));
    }
    if taught < Taught::Worths {
        return None;
    }
    let worths: Vec<u8> = left.worths().filter(|&worth| worth != 0).collect();
    Some(match worths[..] {
        _ if left.are_small() => {
            let parity = if left.are_lost() { "odd" } else { "even" };
            format!("an {parity} number of boards worth 1, and none worth more")
        }
        [worth] => format!("one board that counts, worth {worth}, with nothing to cancel it"),
        _ if left.are_lost() => format!("worths of {}, which cancel", list(worths)),
        _ => format!("worths of {}, which do not cancel", list(worths)),
    })
}
