//! Checks the claims of Notakto's reasons, and plays out the method that the coach teaches.

use super::claims::{gap, has_lost, is_cornered, play};
use crate::game::{Cell, Position};
use crate::solver::notakto::{Kind, Reason, kinds};
use crate::solver::{Move, Solver, Verdict};

fn live_boards(position: &Position) -> usize {
    (position.size() - position.finished().len()) / 9
}

/// Whether what `reason` says of `option` is true.
pub(super) fn holds(solver: &mut Solver, before: &Position, option: &Move, reason: Reason) -> bool {
    let (cell, mover) = (option.cell, before.turn());
    let (after, won) = (play(before, cell), option.verdict() == Verdict::Win);
    let mut wins = |at: Cell| solver.verdict(&play(&after, at)) == Verdict::Loss;
    match reason {
        Reason::FinishesLast(line) => gap(before, mover, line) == cell && has_lost(&after, mover),
        Reason::OnlyFinishes => is_cornered(&after),
        Reason::GivesUp { line, left, answer } => {
            gap(before, mover, line) == cell
                && left.live().count() == live_boards(&after)
                && answer.map(wins) == (!won).then_some(true)
        }
        Reason::AllowsGivingUp(at) => {
            live_boards(&play(&after, at)) < live_boards(&after) && wins(at)
        }
        Reason::AllowsLastSafe(at) => is_cornered(&play(&after, at)),
        Reason::Leaves { left, answer } => {
            left.are_lost() == won && answer.map(wins) == (!won).then_some(true)
        }
        _ => won && kinds(&after).0[cell.index() / 9] != Kind::Finished,
    }
}
