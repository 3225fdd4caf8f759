//! Exact values for every game, under every rule.
//!
//! A [`Solver`] gives an [`Analysis`] of a position: for each [`Move`], its verdict, its distance and
//! a reason. Each way of solving has a module, and `method` chooses among them.
//!
//! ```
//! use trebles::game::{Cell, MoveName, Position, Rule};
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
//!
//! // In Connect Four, two discs side by side on the bottom row grow into a double threat.
//! let mut board = Position::connect4();
//! for column in [4, 4, 5, 5] {
//!     board = board.play_named(MoveName::new(column))?;
//! }
//! let analysis = solver.analyse(&board);
//! let quickest = analysis.best().filter(|best| best.plies() == Some(3));
//! let columns: Vec<_> = quickest.map(|best| board.name_of(best.cell()).number()).collect();
//! assert_eq!(columns, [3, 6]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod best_play;
mod bits;
mod cancel;
pub(crate) mod connect4;
mod exhaustive;
mod large_grid;
mod method;
pub(crate) mod notakto;
mod one_move;
mod patterns;
mod reason;
mod sequence;
mod tactics;
#[cfg(test)]
mod tests;
mod treblecross;
mod value;

pub(crate) use analysis::Detail;
pub use analysis::{Analysis, Move};
pub(crate) use cancel::Cancelled;
pub(crate) use method::{Aid, Method, is_slow, most_solvers, runs};
pub(crate) use one_move::{losing_moves, sensible};
pub(crate) use reason::feature::Feature;
pub(crate) use reason::outline::{Finish, Outline, Way};
pub(crate) use reason::{Missed, Opportunity, Reason, RunsLeft, Taught};
pub(crate) use sequence::Sequence;
pub(crate) use tactics::Tactics;
pub(crate) use treblecross::{NimTable, pair_off, split, worth};
pub(crate) use value::Value;
pub use value::Verdict;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::game::{Cell, LongStrip, Outcome, Position, Seat};
use connect4::ConnectFour;
use exhaustive::Exhaustive;
use large_grid::LargeGrid;
use notakto::Notakto;
use treblecross::Distances;

/// Analyses positions, and remembers what it works out so that later questions are quicker.
///
/// What it remembers is bounded, and never changes an answer.
#[derive(Default)]
pub struct Solver {
    exhaustive: Exhaustive,
    nim: NimTable,
    distances: Distances,
    large_grid: LargeGrid,
    connect4: ConnectFour,
    notakto: Notakto,
    stop: Stop,
}

impl Solver {
    /// A solver that has worked nothing out yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value of every legal move in `position`.
    pub fn analyse(&mut self, position: &Position) -> Analysis {
        self.without_stop(|solver| solver.try_analyse(position))
    }

    /// The verdict for the side whose turn it is, or would be in a finished game.
    /// Much cheaper than [`Solver::analyse`].
    pub(crate) fn verdict(&mut self, position: &Position) -> Verdict {
        self.without_stop(|solver| solver.try_verdict(position))
    }

    /// The same, unless finding it may take long enough to notice.
    pub(crate) fn quick_verdict(&mut self, position: &Position) -> Option<Verdict> {
        (!is_slow(position.board())).then(|| self.verdict(position))
    }

    /// As [`Solver::analyse`], but a long search gives up when told to.
    pub(crate) fn try_analyse(&mut self, position: &Position) -> Result<Analysis, Cancelled> {
        self.try_analyse_in(position, Detail::Verdicts)
    }

    /// As [`Solver::analyse`], in this much `detail`.
    pub(crate) fn analyse_in(&mut self, position: &Position, detail: Detail) -> Analysis {
        self.without_stop(|solver| solver.try_analyse_in(position, detail))
    }

    /// As [`Solver::analyse_in`], but a long search gives up when told to.
    pub(crate) fn try_analyse_in(
        &mut self,
        position: &Position,
        detail: Detail,
    ) -> Result<Analysis, Cancelled> {
        let analysis = match Method::of(position.board()) {
            _ if position.outcome().is_some() => Analysis::default(),
            Method::Exhaustive => self.exhaustive.analyse(position),
            Method::Runs => self.analyse_row(&position.into()),
            Method::LargeGrid => self.large_grid.analyse(position, self.stop.flag())?,
            Method::ConnectFour => self.connect4.analyse(position, detail, self.stop.flag())?,
            Method::Notakto => self.notakto.analyse(position),
        };
        let explain = |&option: &Move| match detail {
            Detail::Lines => self.explain(position, &analysis, option),
            Detail::Verdicts | Detail::Distances => Ok(option),
        };
        let moves = analysis.moves().iter().map(explain).collect::<Result<_, _>>()?;
        Ok(analysis.refined(moves, detail))
    }

    /// As [`Solver::verdict`], but a long search gives up when told to.
    pub(crate) fn try_verdict(&mut self, position: &Position) -> Result<Verdict, Cancelled> {
        Ok(match (position.outcome(), Method::of(position.board())) {
            (Some(outcome), _) => verdict_for(position.turn(), outcome),
            (None, Method::Exhaustive) => self.exhaustive.value(position).verdict,
            (None, Method::Runs) => treblecross::verdict(position),
            (None, Method::LargeGrid) => self.large_grid.verdict(position, self.stop.flag())?,
            (None, Method::ConnectFour) => self.connect4.verdict(position, self.stop.flag())?,
            (None, Method::Notakto) => notakto::verdict(position),
        })
    }

    /// Whether `cell` is a legal move that gets at least `verdict`. On a slow board that takes one
    /// search, where the move's verdict may take two.
    pub(crate) fn move_reaches(
        &mut self,
        position: &Position,
        cell: Cell,
        verdict: Verdict,
    ) -> Result<bool, Cancelled> {
        let Ok(after) = position.play(cell) else { return Ok(false) };
        match Method::of(position.board()) {
            Method::LargeGrid => {
                self.large_grid.move_reaches(position, cell, verdict, self.stop.flag())
            }
            Method::ConnectFour => {
                self.connect4.move_reaches(position, cell, verdict, self.stop.flag())
            }
            _ => Ok(self.try_verdict(&after)?.opposite() >= verdict),
        }
    }

    /// The value of every move on a strip of any length, under the normal rule.
    pub(crate) fn analyse_row(&mut self, row: &LongStrip) -> Analysis {
        treblecross::analyse(row, &mut self.nim, &mut self.distances)
    }

    /// Once `stop` is set, the methods that can return [`Cancelled`] give up their searches.
    /// Nothing wrong is remembered, so the solver can be used again with another flag.
    pub(crate) fn stop_on(&mut self, stop: Arc<AtomicBool>) {
        self.stop = Stop(Some(stop));
    }

    /// Whether the flag given to [`Solver::stop_on`] is set.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.stop.flag().load(Ordering::Relaxed)
    }

    /// The table of nim-values, which grows as it is asked.
    pub(crate) fn nim(&mut self) -> &mut NimTable {
        &mut self.nim
    }

    /// Runs `work` with no flag to stop it.
    fn without_stop<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Cancelled>) -> T {
        let stop = std::mem::take(&mut self.stop);
        let result = work(self);
        self.stop = stop;
        result.expect("only a flag can cancel a search")
    }
}

/// What `outcome` is for `seat`.
pub(crate) fn verdict_for(seat: Seat, outcome: Outcome) -> Verdict {
    match outcome {
        Outcome::Won(winner) if winner == seat => Verdict::Win,
        Outcome::Won(_) => Verdict::Loss,
        Outcome::Tie => Verdict::Tie,
    }
}

/// The flag that cancels searches, if one was given.
#[derive(Default)]
struct Stop(Option<Arc<AtomicBool>>);

impl Stop {
    fn flag(&self) -> &AtomicBool {
        static NEVER: AtomicBool = AtomicBool::new(false);
        self.0.as_deref().unwrap_or(&NEVER)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
