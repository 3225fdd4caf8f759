//! Choices in Connect Four.

use rand::RngExt;

use super::strategy::{Random, Strategy, children, first_to_reach, ranked};
use crate::game::{Cell, Cells, Position};
use crate::solver::connect4::{
    HORIZON, horizon, is_in_book, prospects, quickest_wins, shortest_win,
};
use crate::solver::{Cancelled, Solver, Verdict, sensible};

/// The longest win that the hard level sees, for either side, in the winner's own moves. It is also
/// what the perfect level expects its opponent to see.
const HARD_DEPTH: u8 = 3;
/// The same for the tricky level.
const TRICKY_DEPTH: u8 = 2;
/// The longest win that the perfect level takes by the shortest way.
const PERFECT_DEPTH: u8 = 7;
/// The most that chance adds to a move's [`prospects`], which keeps play varied.
const TRICKY_NOISE: f64 = 60.0;
const HARD_NOISE: f64 = 8.0;
const PERFECT_NOISE: f64 = 12.0;
/// What a move that every reply fails against adds to its [`prospects`].
const TRAP_WEIGHT: f64 = 40.0;
/// From this many discs on, the verdict of every reply to every move is quick to search.
const CHEAP_FROM: usize = 14;

/// The tricky and hard levels never ask the solver, so what they miss is whatever lies too deep.
#[derive(Default)]
pub(super) struct ConnectFour;

impl Strategy for ConnectFour {
    fn tricky(
        &mut self,
        position: &Position,
        _: &mut Solver,
        rng: &mut Random,
    ) -> Result<Cells, Cancelled> {
        Ok(look_ahead(position, TRICKY_DEPTH, TRICKY_NOISE, rng))
    }

    fn hard(
        &mut self,
        position: &Position,
        _: &mut Solver,
        rng: &mut Random,
    ) -> Result<Cells, Cancelled> {
        Ok(look_ahead(position, HARD_DEPTH, HARD_NOISE, rng))
    }

    fn perfect(
        &mut self,
        position: &Position,
        solver: &mut Solver,
        rng: &mut Random,
    ) -> Result<Cells, Cancelled> {
        let options = sensible(position);
        if options.len() == 1 {
            return Ok(options);
        }
        let verdict = solver.try_verdict(position)?;
        if verdict == Verdict::Win {
            let wins = quickest_wins(position, horizon(position, PERFECT_DEPTH));
            if !wins.is_empty() {
                return Ok(wins);
            }
        }
        let mut rated = Vec::new();
        for (cell, after) in children(position, options) {
            // Against a win no reply is right, so only those that lose soon tell moves apart.
            let traps = match verdict {
                Verdict::Win => share_that_loses_soon(&after),
                _ => self.difficulty(position, &after, solver)?,
            };
            let rating = TRAP_WEIGHT * traps
                + f64::from(prospects(&after))
                + PERFECT_NOISE * rng.random::<f64>();
            rated.push((cell, lasts(&after, horizon(position, HORIZON)), rating));
        }
        first_to_reach(position, ranked(rated), verdict, solver)
    }

    /// The share of the replies that look safe to the hard level, and yet give something away.
    /// Where finding that would take too long, it counts the replies that are seen to lose.
    fn difficulty(
        &mut self,
        before: &Position,
        after: &Position,
        solver: &mut Solver,
    ) -> Result<f64, Cancelled> {
        if after.outcome().is_some() {
            return Ok(0.0);
        }
        let replies = || children(after, sensible(after));
        if before.marked().len() < CHEAP_FROM && !replies().all(|(_, next)| is_in_book(&next)) {
            return Ok(share_that_loses_soon(after));
        }
        let verdict = solver.try_verdict(after)?;
        let (mut plausible, mut wrong) = (0, 0);
        for (reply, _) in replies().filter(|(_, next)| shortest_win(next, HARD_DEPTH).is_none()) {
            plausible += 1;
            wrong += u32::from(!solver.move_reaches(after, reply, verdict)?);
        }
        Ok(f64::from(wrong) / f64::from(plausible.max(1)))
    }
}

/// The choice of someone who sees every win in up to `depth` moves, for either side, and otherwise
/// builds lines, with up to `noise` added to each move's [`prospects`].
fn look_ahead(position: &Position, depth: u8, noise: f64, rng: &mut Random) -> Cells {
    let wins = quickest_wins(position, depth);
    if !wins.is_empty() {
        return wins;
    }
    let rate = |(cell, after): (Cell, Position)| {
        let rating = f64::from(prospects(&after)) + noise * rng.random::<f64>();
        (cell, lasts(&after, depth), rating)
    };
    ranked(children(position, sensible(position)).map(rate).collect()).take(1).collect()
}

/// In how many of its moves the other side is seen to win from `after`, or the most if it is not.
fn lasts(after: &Position, depth: u8) -> u8 {
    shortest_win(after, depth).unwrap_or(u8::MAX)
}

/// The share of the sensible replies that lose within one move more than the hard level sees.
fn share_that_loses_soon(after: &Position) -> f64 {
    let replies = sensible(after);
    let losing =
        children(after, replies).filter(|(_, next)| shortest_win(next, HARD_DEPTH + 1).is_some());
    losing.count() as f64 / replies.len().max(1) as f64
}
