//! Exact values for both games, under both rules.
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
mod distance;
mod nim;
mod pairs;
mod patterns;
mod reason;
mod runs;
mod search;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Move, Verdict};
pub(crate) use analysis::{Run, Value};
pub(crate) use nim::{NimTable, split};
pub(crate) use reason::{Leftover, Reason};

use std::fmt;

use crate::game::{Game, Position, Row, Rule};
use distance::Distances;
use search::Search;

/// Analyses positions, and remembers what it works out so that later questions are quicker.
///
/// What it remembers is bounded, and never changes an answer.
#[derive(Default)]
pub struct Solver {
    search: Search,
    nim: NimTable,
    distances: Distances,
}

impl Solver {
    /// A solver that has worked nothing out yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value of every legal move in `position`.
    pub fn analyse(&mut self, position: &Position) -> Analysis {
        match position.strip() {
            Some(strip) if has_runs(position) => self.analyse_row(&strip.into()),
            _ => patterns::analyse(position, &mut self.search),
        }
    }

    /// The value of every move on a strip of any length, under the normal rule.
    pub(crate) fn analyse_row(&mut self, row: &Row) -> Analysis {
        runs::analyse(row, &mut self.nim, &mut self.distances)
    }

    /// The verdict for the side whose turn it is, or would be in a finished game.
    /// Much cheaper than [`Solver::analyse`].
    pub(crate) fn verdict(&mut self, position: &Position) -> Verdict {
        if !has_runs(position) {
            self.search.value(position).verdict
        } else if position.three().is_some() {
            Verdict::Loss
        } else if !position.completing(position.turn()).is_empty() {
            Verdict::Win
        } else {
            Verdict::of_nim_sum(position.runs().fold(0, |sum, run| sum ^ self.nim.value(run.len())))
        }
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

/// Whether `position` splits into independent runs, as only normal Treblecross does.
pub(crate) fn has_runs(position: &Position) -> bool {
    position.game() == Game::Treblecross && position.rule() == Rule::Normal
}
