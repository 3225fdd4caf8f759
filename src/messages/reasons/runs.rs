//! The runs that a move leaves, told with no more than the ideas that have been taught.
//!
//! A length is always followed by "cells" and a worth always follows "worth", so that the one is
//! never read as the other.

use super::audience::Audience;
use crate::messages::{count, list};
use crate::solver::{RunsLeft, Taught, pair_off};

/// Why leaving these runs wins or loses, as a clause.
pub(super) fn runs_left(left: &RunsLeft, audience: Audience) -> String {
    let other = audience.other();
    let start = match (explained_by(left, audience.taught), left.named(), left.sum) {
        (Taught::Nothing, _, 0) => return format!("{other} will run out of safe cells first"),
        (Taught::Nothing, ..) => format!("it lets {other} get the last safe cell"),
        (Taught::Runs, [one, _], _) => {
            format!("it leaves two runs of {}, which cancel", count(one.cells().len(), "cell"))
        }
        (Taught::Runs, ..) => "it leaves two pairs of equal runs, which cancel".into(),
        (_, [_], 0) => "it leaves one run, worth 0: whoever starts it loses".into(),
        (_, [_], sum) => format!("it leaves one run, worth {sum} and not 0"),
        (taught, named, sum) => {
            let runs = match named {
                [] => count(left.count, "run"),
                _ => format!("runs worth {}", list(named.iter().map(|run| run.worth))),
            };
            match (taught, sum) {
                (_, 0) => format!("it leaves {runs}, which cancel"),
                (Taught::Worths, _) => format!("it leaves {runs}, which do not cancel"),
                _ => format!("it leaves {runs}, which do not cancel (XOR {sum})"),
            }
        }
    };
    match left.answer {
        Some(at) => format!("{start}; a reply on {at} then wins"),
        None => start,
    }
}

/// What to aim for, when the best move leaves these runs.
pub(super) fn idea(left: &RunsLeft, taught: Taught) -> &'static str {
    match explained_by(left, taught) {
        Taught::Nothing => "plan to take the last safe cell",
        Taught::Runs => "leave equal runs",
        _ if left.count == 1 => "leave one run, worth 0",
        _ => "make the worths cancel",
    }
}

/// The ideas to explain `left` by: those that were taught, or none if they are not enough.
fn explained_by(left: &RunsLeft, taught: Taught) -> Taught {
    let runs = left.named().iter();
    let enough = match taught {
        Taught::Nothing | Taught::Everything => true,
        _ if left.named().is_empty() => false,
        Taught::Runs => pair_off(runs.map(|run| run.cells().len())),
        Taught::Worths => {
            left.sum != 0 || pair_off(runs.map(|run| run.worth.into()).filter(|&worth| worth != 0))
        }
    };
    if enough { taught } else { Taught::Nothing }
}
