//! Choices on the larger grids, where the verdicts of all moves would take too long.
//!
//! The moves are put in order of promise, and the solver takes the first that it finds sound.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::{children, sensible};
use crate::game::{Cell, Position, Seat};
use crate::play::Level;
use crate::solver::{Solver, Tactics, Verdict};

/// How soon, in our own moves, a reply must lose to count as falling into a trap.
const TRAP_DEPTH: u8 = 3;
/// What a trap that catches every reply adds to a move's promise, beside its [`prospects`].
const TRAP_WEIGHT: f64 = 4.0;
/// The most that chance adds to a move's promise, which keeps play varied.
const WHIM: f64 = 0.3;

/// A move that keeps the verdict of an unfinished position. Only the perfect level sets traps.
pub(super) fn choose(
    position: &Position,
    level: Level,
    solver: &mut Solver,
    dice: &mut impl Rng,
) -> Option<Cell> {
    let tactics = Tactics::new(position);
    let (wins, options) = (tactics.quickest_wins(position), sensible(position));
    if !wins.is_empty() || options.len() == 1 {
        return wins.iter().choose(dice).or(options.first());
    }
    // A move that is seen to lose comes last, and the sooner it loses the later it comes.
    let rate = |(cell, after): (Cell, Position)| {
        let lasts = tactics.plies(&after, Verdict::Loss).unwrap_or(u8::MAX);
        let promise = match level {
            Level::Perfect => promise(&after, &tactics),
            _ => prospects(&after),
        };
        (cell, lasts, promise + WHIM * dice.random::<f64>())
    };
    let mut rated: Vec<_> = children(position, options).map(rate).collect();
    rated.sort_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2)));
    let order: Vec<Cell> = rated.into_iter().map(|(cell, ..)| cell).collect();
    match solver.sound_move(position, &order) {
        Some((cell, Verdict::Win | Verdict::Tie)) => Some(cell),
        _ => order.first().copied(),
    }
}

/// How well the move that led to `after` does against someone who looks one move ahead.
pub(super) fn promise(after: &Position, tactics: &Tactics) -> f64 {
    let replies = sensible(after);
    let falls = |(_, next): &(Cell, Position)| {
        next.outcome().is_none() && tactics.wins_within(next, TRAP_DEPTH)
    };
    let caught = children(after, replies).filter(falls).count();
    TRAP_WEIGHT * caught as f64 / replies.len().max(1) as f64 + prospects(after)
}

/// How much better the lines stand for the side that has just moved. A line counts for the side
/// that alone has marks in it, and twice as much for each mark. A threat is spent by its block.
fn prospects(after: &Position) -> f64 {
    let board = after.board();
    let strength = |seat: Seat| {
        let own = after.marks(seat);
        let lines = board.shape().lines_in(own.or(after.empty()));
        lines.map(|line| [1, 2, 4, 2, 0][line.cells().and(own).len()]).sum::<u32>()
    };
    let lead = f64::from(strength(after.turn().other())) - f64::from(strength(after.turn()));
    if board.line_wins() { lead / 16.0 } else { -lead / 16.0 }
}
