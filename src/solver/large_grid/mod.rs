//! Four in a row, on grids from 4x4 to 6x5.
//!
//! A verdict is two questions with a yes or a no: can the side to move win, and can it at least
//! tie? The [`search`] answers each depth first. It seldom goes far, because a branch ends as soon
//! as one side has a [`forcing`] win or is held by a [`pairing`], and because the cells that such a
//! proof uses are the only ones where another move could do better. Distances come from [`Tactics`].

mod forcing;
mod grid;
mod node;
mod pairing;
mod search;
mod table;
mod verdicts;

use std::sync::atomic::AtomicBool;

use super::analysis::{Analysis, Move};
use super::cancel::Cancelled;
use super::patterns;
use super::tactics::{Tactics, sides};
use super::value::{Value, Verdict};
use crate::game::{Board, Cell, Position};
use verdicts::GridSolver;

/// The solver of the grid that was last asked about. Its tables are large, so only one is kept.
///
/// Positions must be unfinished.
#[derive(Default)]
pub(super) struct LargeGrid(Option<(Board, GridSolver)>);

impl LargeGrid {
    /// Values and reasons for every move.
    pub(super) fn analyse(
        &mut self,
        position: &Position,
        stop: &AtomicBool,
    ) -> Result<Analysis, Cancelled> {
        let (own, other) = sides(position);
        let verdicts = self.solver(position.board()).verdicts(own, other, stop)?;
        let tactics = Tactics::new(position);
        let explain = |((cell, after), verdict): ((Cell, Position), Verdict)| {
            let value = Value { verdict, plies: tactics.plies(&after, verdict) };
            let answer = || tactics.quickest_wins(&after).first();
            Move::new(cell, value, patterns::reason(position, cell, value, &tactics, answer))
        };
        Ok(Analysis::new(position.children().zip(verdicts).map(explain).collect(), None))
    }

    /// The verdict for the side to move.
    pub(super) fn verdict(
        &mut self,
        position: &Position,
        stop: &AtomicBool,
    ) -> Result<Verdict, Cancelled> {
        let (own, other) = sides(position);
        self.solver(position.board()).verdict(own, other, stop)
    }

    /// Whether playing `cell` gets at least `verdict`.
    pub(super) fn move_reaches(
        &mut self,
        position: &Position,
        cell: Cell,
        verdict: Verdict,
        stop: &AtomicBool,
    ) -> Result<bool, Cancelled> {
        let (own, other) = sides(position);
        self.solver(position.board()).move_reaches(own, other, cell.index(), verdict, stop)
    }

    fn solver(&mut self, board: Board) -> &GridSolver {
        self.0.take_if(|(solved, _)| *solved != board);
        let shape = board.shape();
        let new = || (board, GridSolver::new(shape.columns(), shape.rows(), !board.line_wins()));
        &self.0.get_or_insert_with(new).1
    }
}
