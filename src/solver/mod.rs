//! Exact values for every game, under every rule.
//!
//! ```
//! use trebles::game::{Cell, Position, Rule};
//! use trebles::solver::{Solver, Verdict};
//!
//! let mut solver = Solver::new();
//!
//! // The starter wins a strip of 7 by taking its centre.
//! let strip = Position::treblecross(7, Rule::Normal)?;
//! let analysis = solver.analyse(&strip);
//! assert_eq!(analysis.verdict(), Some(Verdict::Win));
//! assert!(analysis.best().any(|best| best.cell() == Cell::new(3)));
//!
//! // The grid is a tie, until the second player answers a corner with an edge.
//! let grid = Position::tictactoe(Rule::Normal).play(Cell::new(0))?;
//! assert_eq!(solver.analyse(&grid).verdict(), Some(Verdict::Tie));
//! let grid = grid.play(Cell::new(1))?;
//! assert_eq!(solver.analyse(&grid).verdict(), Some(Verdict::Win));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod deep;
mod distance;
mod four;
mod method;
mod monoid;
mod nim;
mod notakto;
mod pairs;
mod patterns;
mod reason;
mod runs;
mod search;
mod tactics;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Move, Verdict};
pub(crate) use analysis::{Run, Value};
pub(crate) use method::{Method, has_aid, has_runs, is_slow};
pub(crate) use nim::{NimTable, split, worth};
pub(crate) use reason::{Chance, Leftover, Missed, Reason, Taught, Threats};
pub(crate) use runs::pair_off;
pub(crate) use tactics::Tactics;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::game::{Cell, LongStrip, Outcome, Position};
use deep::Deep;
use distance::Distances;
use notakto::Notakto;
use search::Search;

/// Analyses positions, and remembers what it works out so that later questions are quicker.
///
/// What it remembers is bounded, and never changes an answer.
#[derive(Default)]
pub struct Solver {
    search: Search,
    nim: NimTable,
    distances: Distances,
    deep: Deep,
    notakto: Notakto,
}

impl Solver {
    /// A solver that has worked nothing out yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value of every legal move in `position`.
    pub fn analyse(&mut self, position: &Position) -> Analysis {
        match Method::of(position.board()) {
            _ if position.outcome().is_some() => Analysis::default(),
            Method::Search => self.search.analyse(position),
            Method::Runs => self.analyse_row(&position.into()),
            Method::Threats => self.deep.analyse(position),
            Method::ConnectFour => Analysis::default(),
            Method::Monoid => self.notakto.analyse(position),
        }
    }

    /// The value of every move on a strip of any length, under the normal rule.
    pub(crate) fn analyse_row(&mut self, row: &LongStrip) -> Analysis {
        runs::analyse(row, &mut self.nim, &mut self.distances)
    }

    /// The verdict for the side whose turn it is, or would be in a finished game.
    /// Much cheaper than [`Solver::analyse`].
    pub(crate) fn verdict(&mut self, position: &Position) -> Verdict {
        match (position.outcome(), Method::of(position.board())) {
            (Some(Outcome::Won(seat)), _) if seat == position.turn() => Verdict::Win,
            (Some(Outcome::Won(_)), _) => Verdict::Loss,
            (Some(Outcome::Tie), _) => Verdict::Tie,
            (None, Method::Search) => self.search.value(position).verdict,
            (None, Method::Runs) => runs::verdict(position),
            (None, Method::Threats) => self.deep.verdict(position),
            (None, Method::ConnectFour) => Verdict::Tie,
            (None, Method::Monoid) => notakto::verdict(position),
        }
    }

    /// One move that keeps the verdict of an unfinished deep board, and that verdict. The cells
    /// of `preferred` are tried first. It costs far less than the verdicts of all moves.
    pub(crate) fn sound_move(
        &mut self,
        position: &Position,
        preferred: &[Cell],
    ) -> Option<(Cell, Verdict)> {
        self.deep.sound_move(position, preferred)
    }

    /// Once `stop` is set, calls return quickly with answers that mean nothing. Nothing wrong is
    /// remembered, so the solver can be used again with another flag.
    pub(crate) fn stop_on(&mut self, stop: Arc<AtomicBool>) {
        self.deep.stop = stop;
    }

    /// The table of nim-values, which grows as it is asked.
    pub(crate) fn nim(&mut self) -> &mut NimTable {
        &mut self.nim
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
