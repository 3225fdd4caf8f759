//! Analysis of the larger grids: verdicts from [`Four`], and distances from [`Tactics`].

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::four::Four;
use super::tactics::sides;
use super::{Analysis, Move, Tactics, Value, Verdict, patterns};
use crate::game::{Board, Cell, Position};

/// The solver of the grid that was last asked about. Its tables are large, so only one is kept.
#[derive(Default)]
pub(super) struct Deep {
    four: Option<(Board, Four)>,
    pub(super) stop: Arc<AtomicBool>,
}

impl Deep {
    /// Values and reasons in an unfinished position.
    pub(super) fn analyse(&mut self, position: &Position) -> Analysis {
        let ((own, other), (four, stop)) = (sides(position), self.four(position.board()));
        // A search that was stopped still answers for every move, so callers need no special case.
        let verdicts = four.verdicts(own, other, stop);
        let verdicts = verdicts.unwrap_or_else(|| vec![Verdict::Tie; position.size()]);
        let tactics = Tactics::new(position);
        let explain = |((cell, after), verdict): ((Cell, Position), Verdict)| {
            let value = Value { verdict, plies: tactics.plies(&after, verdict) };
            let answer = || tactics.quickest_wins(&after).first();
            Move::new(cell, value, patterns::reason(position, cell, value, &tactics, answer))
        };
        Analysis::new(position.children().zip(verdicts).map(explain).collect(), None)
    }

    /// The verdict for the side to move in an unfinished position.
    pub(super) fn verdict(&mut self, position: &Position) -> Verdict {
        let ((own, other), (four, stop)) = (sides(position), self.four(position.board()));
        four.verdict(own, other, stop).unwrap_or(Verdict::Tie)
    }

    pub(super) fn sound_move(
        &mut self,
        position: &Position,
        preferred: &[Cell],
    ) -> Option<(Cell, Verdict)> {
        let ((own, other), (four, stop)) = (sides(position), self.four(position.board()));
        let preferred: Vec<usize> = preferred.iter().map(|cell| cell.index()).collect();
        let (cell, verdict) = four.sound_move(own, other, &preferred, stop)?;
        Some((Cell::new(cell), verdict))
    }

    fn four(&mut self, board: Board) -> (&mut Four, &AtomicBool) {
        self.four.take_if(|(solved, _)| *solved != board);
        let shape = board.shape();
        let new = || (board, Four::new(shape.columns(), shape.rows(), !board.line_wins()));
        (&mut self.four.get_or_insert_with(new).1, &self.stop)
    }
}
