//! Connect Four: exact verdicts and distances from an opening [`book`] and a [`search`], and a
//! [`Reason`] for each move.
//!
//! A distance costs about three times as much as a verdict. Unless all are asked for, only those
//! that a short [`lookahead`] finds are given.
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
mod score;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use super::reason::connect4::Reason;

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use super::analysis::{Analysis, Detail, Move};
use super::bits::each;
use super::cancel::Cancelled;
use super::reason;
use super::value::{Value, Verdict};
use crate::game::{Cell, Cells, Position};
use bitboard::{Bitboard, Bits, COLUMNS, Node, column_of};
use cells::{bit, bitboard};
use score::{Score, win_at_once};
use search::Search;

static BOOK: &[u8] = include_bytes!("../../../assets/connect4.book");

/// A larger table saves fewer nodes than it costs in page faults and cache misses.
const TABLE_BYTES: usize = 16 << 20;

/// The longest win whose distance a quick analysis gives before the endgame, in the winner's own moves.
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
        detail: Detail,
        cancel: &AtomicBool,
    ) -> Result<Analysis, Cancelled> {
        let board = bitboard(position);
        let values =
            position.moves().map(|cell| Ok((cell, self.value(board, bit(cell), detail, cancel)?)));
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
        match verdict {
            Verdict::Loss => Ok(true),
            Verdict::Tie => self.keeps(board, bit(cell), 0, cancel),
            Verdict::Win => self.keeps(board, bit(cell), 1, cancel),
        }
    }

    /// Best play to the end of the game, from `position`. Among equal moves it takes those that a
    /// person would: a block if one is needed, and else the one that builds most.
    pub(super) fn best_play(
        &mut self,
        position: &Position,
        cancel: &AtomicBool,
    ) -> Result<Vec<Cell>, Cancelled> {
        let mut node = Node::new(bitboard(position));
        let mut score = self.score(node.board, cancel)?;
        let mut moves = Vec::new();
        while node.board.winning_moves() == 0 && node.board.free() != 0 {
            let mut options: Vec<Bits> = each(candidates(node)).collect();
            options.sort_by_cached_key(|&cell| {
                let promise = lookahead::prospects(node.board.play(cell));
                (Reverse(promise), column_of(cell).abs_diff(COLUMNS / 2))
            });
            // Some move keeps the score, so the last needs no search.
            let mut chosen = options.len() - 1;
            for (index, &cell) in options[..chosen].iter().enumerate() {
                if self.keeps(node.board, cell, score, cancel)? {
                    chosen = index;
                    break;
                }
            }
            moves.push(options[chosen]);
            (node, score) = (node.play(options[chosen]), -score);
        }
        moves.extend(each(node.board.winning_moves()).next());
        Ok(moves.into_iter().map(cells::cell).collect())
    }

    /// Whether playing `cell` scores at least `goal`.
    fn keeps(
        &mut self,
        board: Bitboard,
        cell: Bits,
        goal: Score,
        cancel: &AtomicBool,
    ) -> Result<bool, Cancelled> {
        let after = board.play(cell);
        Ok(match book::score(BOOK, after) {
            _ if board.winning_moves() & cell != 0 => win_at_once(board) >= goal,
            Some(known) => -known >= goal,
            None => !self.search().reaches(after, 1 - goal, cancel)?,
        })
    }

    fn value(
        &mut self,
        board: Bitboard,
        cell: Bits,
        detail: Detail,
        cancel: &AtomicBool,
    ) -> Result<Value, Cancelled> {
        if board.winning_moves() & cell != 0 {
            return Ok(Value::new(Verdict::Win, 1));
        }
        let (after, horizon) = (board.play(cell), lookahead::horizon(board, HORIZON));
        if detail >= Detail::Distances {
            return Ok(score::value(after, self.score(after, cancel)?).backed_up());
        }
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
        book::verdict(BOOK, board).map_or_else(|| self.search().verdict(board, cancel), Ok)
    }

    fn score(&mut self, board: Bitboard, cancel: &AtomicBool) -> Result<Score, Cancelled> {
        if let Some(known) = book::score(BOOK, board) {
            return Ok(known);
        }
        let verdict = self.solve(board, cancel)?;
        self.search().score(board, verdict, cancel)
    }

    fn search(&mut self) -> &mut Search {
        self.search.get_or_insert_with(|| Search::new(TABLE_BYTES))
    }
}

/// The moves among which a best one lies, when there is no win at once. There is at least one.
fn candidates(node: Node) -> Bits {
    let in_order = [node.safe_moves(), node.to_block(), node.board.playable()];
    in_order.into_iter().find(|&moves| moves != 0).unwrap_or_default()
}

/// Whether the book has the verdict of a position, which then costs no search.
pub(crate) fn is_in_book(position: &Position) -> bool {
    book::verdict(BOOK, bitboard(position)).is_some()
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
