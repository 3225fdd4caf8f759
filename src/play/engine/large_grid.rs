//! Choices on the larger grids, where the verdicts of all moves would take too long.
//!
//! The moves are put in order of promise, and the solver takes the first that it finds sound.

use rand::RngExt;

use super::strategy::{HARD_LOOKS_AHEAD, Random, Strategy, children, first_to_reach, ranked};
use crate::game::{Cell, Cells, Position, Seat};
use crate::solver::{Cancelled, Solver, Tactics, Verdict, sensible};

/// How soon, in our own moves, a reply must lose to count as falling into a trap.
const TRAP_DEPTH: u8 = 3;
/// What a trap that catches every reply adds to a move's promise, beside its [`prospects`].
const TRAP_WEIGHT: f64 = 4.0;
/// The most that chance adds to a move's promise, which keeps play varied.
const NOISE: f64 = 0.3;

/// The hard level builds lines, and the perfect level also sets traps.
#[derive(Default)]
pub(super) struct LargeGrid;

impl Strategy for LargeGrid {
    fn hard(
        &mut self,
        position: &Position,
        solver: &mut Solver,
        rng: &mut Random,
    ) -> Result<Cells, Cancelled> {
        if rng.random_bool(HARD_LOOKS_AHEAD) {
            best_sound_move(position, |after, _| prospects(after), solver, rng)
        } else {
            Ok(sensible(position))
        }
    }

    fn perfect(
        &mut self,
        position: &Position,
        solver: &mut Solver,
        rng: &mut Random,
    ) -> Result<Cells, Cancelled> {
        best_sound_move(position, promise, solver, rng)
    }

    fn difficulty(
        &mut self,
        before: &Position,
        after: &Position,
        _: &mut Solver,
    ) -> Result<f64, Cancelled> {
        Ok(if after.outcome().is_some() { 0.0 } else { promise(after, &Tactics::new(before)) })
    }
}

/// The quickest wins if any is near, or else the move that keeps the verdict and `rating` likes best.
fn best_sound_move(
    position: &Position,
    rating: fn(&Position, &Tactics) -> f64,
    solver: &mut Solver,
    rng: &mut Random,
) -> Result<Cells, Cancelled> {
    let tactics = Tactics::new(position);
    let (wins, options) = (tactics.quickest_wins(position), sensible(position));
    if !wins.is_empty() {
        return Ok(wins);
    } else if options.len() == 1 {
        return Ok(options);
    }
    let rate = |(cell, after): (Cell, Position)| {
        let lasts = tactics.plies(&after, Verdict::Loss).unwrap_or(u8::MAX);
        (cell, lasts, rating(&after, &tactics) + NOISE * rng.random::<f64>())
    };
    let order = ranked(children(position, options).map(rate).collect());
    first_to_reach(position, order, solver.try_verdict(position)?, solver)
}

/// How well the move that led to `after` does against someone who looks one move ahead.
fn promise(after: &Position, tactics: &Tactics) -> f64 {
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
