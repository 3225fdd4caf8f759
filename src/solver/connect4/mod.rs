//! Connect Four: exact verdicts from an opening [`book`] and a [`search`], distances from a short
//! [`lookahead`], and a [`Reason`] for each move.
//!
//! `examples/connect4_book.rs` compiles the search and the book's layout in, so those modules use
//! nothing else of this crate but `bits`, `cancel` and `value`.

mod bitboard;
mod book;
mod cells;
mod explain;
mod follow_up;
mod lookahead;
mod order;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use super::reason::connect4::Reason;

use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use miniz_oxide::inflate::decompress_to_vec_zlib;

use super::analysis::{Analysis, Move};
use super::cancel::Cancelled;
use super::reason;
use super::value::{Goal, Value, Verdict};
use crate::game::{Cell, Cells, Position};
use bitboard::{Bitboard, Bits};
use cells::{bit, bitboard};
use search::Search;

/// The opening book, unpacked on first use.
static BOOK: LazyLock<Vec<u8>> = LazyLock::new(|| {
    decompress_to_vec_zlib(include_bytes!("../../../assets/connect4.book")).unwrap_or_default()
});

/// A larger table saves fewer nodes than it costs in page faults and cache misses.
const TABLE_BYTES: usize = 8 << 20;

/// The longest win whose distance an analysis gives before the endgame, in the winner's own moves.
pub(crate) const HORIZON: u8 = 5;

/// The solver. Its table is allocated when a position first needs a search.
///
/// Positions must be of Connect Four, and unfinished.
#[derive(Default)]
pub(super) struct ConnectFour {
    search: Option<Search>,
}

impl ConnectFour {
    /// Values and reasons for every move.
    pub(super) fn analyse(
        &mut self,
        position: &Position,
        cancel: &AtomicBool,
    ) -> Result<Analysis, Cancelled> {
        let board = bitboard(position);
        let values = position.moves().map(|cell| Ok((cell, self.value(board, bit(cell), cancel)?)));
        let values: Vec<(Cell, Value)> = values.collect::<Result<_, _>>()?;
        let best = values.iter().fold(Verdict::Loss, |best, (_, value)| best.max(value.verdict));
        let explain = |(cell, value)| {
            Move::new(
                cell,
                value,
                reason::Reason::ConnectFour(explain::reason(position, cell, value, best)),
            )
        };
        Ok(Analysis::new(values.into_iter().map(explain).collect(), None))
    }

    /// The verdict for the side to move.
    pub(super) fn verdict(
        &mut self,
        position: &Position,
        cancel: &AtomicBool,
    ) -> Result<Verdict, Cancelled> {
        self.solve(bitboard(position), cancel)
    }

    /// Whether playing `cell` gets at least `verdict`. That takes one search, where a verdict may
    /// take two.
    pub(super) fn move_reaches(
        &mut self,
        position: &Position,
        cell: Cell,
        verdict: Verdict,
        cancel: &AtomicBool,
    ) -> Result<bool, Cancelled> {
        let board = bitboard(position);
        let after = board.play(bit(cell));
        if verdict == Verdict::Loss || board.winning_moves() & bit(cell) != 0 {
            Ok(true)
        } else if let Some(known) = book::look_up(&BOOK, after) {
            Ok(known.opposite() >= verdict)
        } else {
            let refutation = if verdict == Verdict::Win { Goal::Tie } else { Goal::Win };
            Ok(!self.search().reaches(after, refutation, cancel)?)
        }
    }

    fn value(
        &mut self,
        board: Bitboard,
        cell: Bits,
        cancel: &AtomicBool,
    ) -> Result<Value, Cancelled> {
        if board.winning_moves() & cell != 0 {
            return Ok(Value::new(Verdict::Win, 1));
        }
        let (after, horizon) = (board.play(cell), lookahead::horizon(board, HORIZON));
        let verdict = self.solve(after, cancel)?.opposite();
        let plies = match verdict {
            Verdict::Win => {
                lookahead::longest_defence(after, horizon - 1).map(|moves| 2 * moves + 1)
            }
            Verdict::Tie => None,
            Verdict::Loss => lookahead::shortest_win(after, horizon).map(|moves| 2 * moves),
        };
        Ok(Value { verdict, plies })
    }

    fn solve(&mut self, board: Bitboard, cancel: &AtomicBool) -> Result<Verdict, Cancelled> {
        book::look_up(&BOOK, board).map_or_else(|| self.search().verdict(board, cancel), Ok)
    }

    fn search(&mut self) -> &mut Search {
        self.search.get_or_insert_with(|| Search::new(TABLE_BYTES))
    }
}

/// Whether the book has the verdict of a position, which then costs no search.
pub(crate) fn is_in_book(position: &Position) -> bool {
    book::look_up(&BOOK, bitboard(position)).is_some()
}

/// The fewest moves of its own in which the side to move wins, if that is at most `depth`.
pub(crate) fn shortest_win(position: &Position, depth: u8) -> Option<u8> {
    position.to_move().and_then(|_| lookahead::shortest_win(bitboard(position), depth))
}

/// The moves that win soonest, or none if that takes more than `depth` moves of the winner's own.
pub(crate) fn quickest_wins(position: &Position, depth: u8) -> Cells {
    cells::cells(lookahead::quickest_wins(bitboard(position), depth)).and(position.playable())
}

/// `depth`, or all of a side's moves that are left once the end is near enough to search.
pub(crate) fn horizon(position: &Position, depth: u8) -> u8 {
    lookahead::horizon(bitboard(position), depth)
}

/// A guess at how much better the side that has just moved stands. An open line with one disc
/// counts 1, and a threat 4 to 10.
pub(crate) fn prospects(position: &Position) -> i32 {
    lookahead::prospects(bitboard(position))
}
