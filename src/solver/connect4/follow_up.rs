//! Results that need no search, because the side that has just moved can answer every disc.
//!
//! Answering on top of each disc gives that side the even rows of every column with an even number
//! of free cells (Victor Allis's *claimeven*). The other columns each have one spare cell, the
//! playable one, and a disc on a spare cell is answered on another (his *baseinverse*).

use super::bitboard::{self, Bitboard, Bits, EVEN_ROWS, Node, ODD_ROWS, below, has_four};
use super::score::{Score, loss_at_once};
use crate::solver::bits::each;

/// A way of answering every disc, and what it achieves.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The most that the side to move can score against it.
    pub most: Score,
    /// The cells that are answered on one another, and not on top.
    pub spare: Bits,
}

/// How the side that has just moved, whose `threats` these are, is sure of a win or, if it need not
/// win, of a tie. `None` says only that answering every disc is not enough.
#[inline]
pub fn plan(board: Bitboard, threats: Bits, must_win: bool) -> Option<Plan> {
    let (free, playable) = (board.free(), board.playable());
    let spare = playable & EVEN_ROWS;
    // The side to move gets `rows`, and the game ends before anything above `ends` is played.
    let until = |ends: Bits, rows: Bits, spare: Bits| {
        let left = free & rows & below(ends);
        no_four(board.own | left, spare).then(|| {
            let safe_moves = (left & below(ends >> 1)).count_ones() + spare.count_ones() / 2;
            Plan { most: loss_at_once(board) + safe_moves as Score, spare }
        })
    };
    if spare.count_ones().is_multiple_of(2) {
        let claimed = free & EVEN_ROWS & !spare;
        let wins = has_four(board.other | claimed);
        if must_win && !wins {
            return None;
        }
        let plan = until(threats & claimed, ODD_ROWS, spare)?;
        return Some(Plan { most: plan.most.min(-Score::from(wins)), spare });
    }
    // One spare cell has no partner. An odd threat makes up for it: its column is never filled, and
    // answering there claims the odd rows, up to the threat itself.
    let by_odd_threat = each(threats & ODD_ROWS & !playable).find_map(|threat| {
        let claimed_rows = EVEN_ROWS ^ bitboard::column(bitboard::column_of(threat));
        let spare = playable & claimed_rows;
        until(threats & claimed_rows & !spare, !claimed_rows, spare)
    });
    by_odd_threat
        .or_else(|| (!must_win && !has_four(board.own | free)).then_some(Plan { most: 0, spare }))
}

/// One of `threats` on which the side that has just moved is sure to make four, by answering every
/// disc after at most `moves` other moves. It is on an odd row for the starter, and else an even one.
pub fn deciding_threat(board: Bitboard, threats: Bits, moves: u8) -> Option<Bits> {
    each(threats & !board.own_rows()).find(|&threat| decides(board, threat, moves))
}

fn decides(board: Bitboard, threat: Bits, moves: u8) -> bool {
    let is_answered = |reply| {
        let next = Node::new(board.play(reply));
        next.board.playable() & threat != 0
            || each(next.safe_moves()).any(|cell| decides(next.board.play(cell), threat, moves - 1))
    };
    board.playable() & threat == 0
        && (plan(board, threat, true).is_some()
            || moves > 0 && each(board.playable()).all(is_answered))
}

/// Whether a side with `cells` can be kept from a four when it takes the `spare` cells in turn with
/// its opponent, going first.
fn no_four(cells: Bits, spare: Bits) -> bool {
    if has_four(cells) {
        return false;
    }
    !has_four(cells | spare)
        || each(spare).all(|taken| {
            let rest = spare ^ taken;
            each(rest).any(|answer| no_four(cells | taken, rest ^ answer))
        })
}
