//! The value of a position as one number, which says who wins and how soon.

use super::bitboard::{Bitboard, COLUMNS, ROWS};
use crate::solver::value::{Value, Verdict};

/// For the side to move: 0 for a tie, 1 for a win with its last disc, and one more for each disc
/// that it has left after winning. A loss is the negative of the other side's win.
pub type Score = i8;

/// The discs that each side has.
const DISCS: Score = (COLUMNS * ROWS / 2) as Score;

/// The score of winning with the very next move.
pub const fn win_at_once(board: Bitboard) -> Score {
    DISCS - (board.discs() / 2) as Score
}

/// The score of losing to the reply to the next move.
pub const fn loss_at_once(board: Bitboard) -> Score {
    board.discs().div_ceil(2) as Score - DISCS
}

/// Who wins a position with this score.
pub fn verdict(score: Score) -> Verdict {
    match score {
        ..0 => Verdict::Loss,
        0 => Verdict::Tie,
        1.. => Verdict::Win,
    }
}

/// The value of a position with this score, with its exact distance.
pub fn value(board: Bitboard, score: Score) -> Value {
    match verdict(score) {
        Verdict::Win => Value::new(Verdict::Win, 2 * win_at_once(board).abs_diff(score) + 1),
        Verdict::Tie => Value::TIE,
        Verdict::Loss => Value::new(Verdict::Loss, 2 * loss_at_once(board).abs_diff(score) + 2),
    }
}
