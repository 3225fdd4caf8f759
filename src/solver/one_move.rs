//! What can be seen one move ahead, on any board.

use super::method::runs;
use crate::game::{Cell, Cells, Position};

/// The moves that lose at once: by making a line that loses, or by letting the other side make one
/// that wins.
pub(crate) fn losing_moves(position: &Position) -> Cells {
    let (board, own) = (position.board(), position.turn());
    let lines = position.completing(own);
    if !board.line_wins() {
        let ends = |&cell: &Cell| position.with(own, cell).outcome().is_some();
        return lines.iter().filter(ends).collect();
    }
    let quiet = position.playable().minus(lines);
    if let Some(runs) = runs(position).filter(|_| lines.is_empty()) {
        return quiet.minus(runs.flatten().map(Cell::new).collect());
    }
    if position.threats(own.other()).is_empty() {
        return Cells::default();
    }
    quiet
        .iter()
        .filter(|&cell| !position.with(own, cell).completing(own.other()).is_empty())
        .collect()
}

/// The moves of someone who looks one move ahead: a win, else a block, else anything that does
/// not lose at once.
pub(crate) fn sensible(position: &Position) -> Cells {
    let own = position.turn();
    if position.board().line_wins() {
        for seat in [own, own.other()] {
            let lines = position.completing(seat);
            if !lines.is_empty() {
                return lines;
            }
        }
    }
    let safe = position.playable().minus(losing_moves(position));
    if safe.is_empty() { position.playable() } else { safe }
}
