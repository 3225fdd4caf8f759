//! What can be seen a few moves ahead: short wins, sequences of threats, and how the lines stand.
//!
//! Nothing is remembered and every search has a fixed depth, so an answer depends on the position
//! alone. Depths count the winner's own moves, the one that makes four included.

use super::bitboard::{self, Bitboard, Bits, DIRECTIONS, Node, below, fours};
use crate::solver::bits::{each, several};

/// With this many free cells or fewer, every win is searched to its end.
const ENDGAME: u32 = 14;

/// `depth`, or all the moves that are left once the end is near.
pub fn horizon(board: Bitboard, depth: u8) -> u8 {
    match board.free().count_ones() {
        free @ ..=ENDGAME => free.div_ceil(2) as u8,
        _ => depth,
    }
}

/// The fewest moves in which the side to move wins, if that is at most `depth`.
pub fn shortest_win(board: Bitboard, depth: u8) -> Option<u8> {
    if board.winning_moves() != 0 {
        return (depth > 0).then_some(1);
    }
    (2..=depth).find(|&moves| wins(Node::new(board), moves))
}

/// The same for the other side, however the side to move defends.
pub fn longest_defence(board: Bitboard, depth: u8) -> Option<u8> {
    (1..=depth).find(|&moves| board.winning_moves() == 0 && loses(Node::new(board), moves))
}

/// The moves that win soonest, or none if that takes more than `depth`.
pub fn quickest_wins(board: Bitboard, depth: u8) -> Bits {
    let node = Node::new(board);
    match shortest_win(board, depth) {
        None => 0,
        Some(1) => board.winning_moves(),
        Some(moves) => {
            each(node.safe_moves()).filter(|&cell| loses(node.play(cell), moves - 1)).sum()
        }
    }
}

/// Whether the side to move, which cannot win at once, wins within `moves`, at least 2.
pub fn wins(node: Node, moves: u8) -> bool {
    if moves == 2 {
        let mut tries = each(node.safe_moves() & may_win_in_two(node.board));
        return tries.any(|cell| loses(node.play(cell), 1));
    }
    // Moves that make a threat go first, since a short win nearly always starts with one.
    let mut quiet = 0;
    for cell in each(node.safe_moves()) {
        let next = node.play(cell);
        if next.other_threats == node.own_threats {
            quiet |= cell;
        } else if loses(next, moves - 1) {
            return true;
        }
    }
    centre_first(quiet).any(|cell| loses(node.play(cell), moves - 1))
}

/// Some cells, among which are all the moves that leave the other side no safe one.
fn may_win_in_two(board: Bitboard) -> Bits {
    let playable = board.playable();
    // Whatever one disc threatens, a disc in every column would threaten too.
    let threats = bitboard::threats(board.own | playable, board.free());
    let has_a_safe_column = several(playable & !(threats >> 1));
    if has_a_safe_column { threats | threats >> 1 } else { playable }
}

/// Whether the side to move, which cannot win at once, loses within `moves` of the other side.
pub fn loses(node: Node, moves: u8) -> bool {
    match node.safe_moves() {
        0 => node.board.free() != 0,
        safe => moves > 1 && centre_first(safe).all(|cell| wins(node.play(cell), moves)),
    }
}

fn centre_first(moves: Bits) -> impl Iterator<Item = Bits> {
    let cells =
        [3, 2, 4, 1, 5, 0, 6].into_iter().map(move |column| moves & bitboard::column(column));
    cells.filter(|&cell| cell != 0)
}

/// The shortest series of at most `most` moves in which each threatens four at once and the last
/// cannot be met. The side to move must have no win at once.
pub fn forcing_sequence(node: Node, most: usize) -> Option<Vec<Bits>> {
    let mut backwards = (1..=most).find_map(|length| force(node, length))?;
    backwards.reverse();
    Some(backwards)
}

fn force(node: Node, length: usize) -> Option<Vec<Bits>> {
    each(node.safe_moves()).find_map(|cell| {
        let next = node.play(cell);
        let mut rest = match next.safe_moves() {
            _ if next.to_block() == 0 => return None,
            0 => Vec::new(),
            _ if length == 1 => return None,
            block => force(next.play(block), length - 1)?,
        };
        rest.push(cell);
        Some(rest)
    })
}

/// How much better the lines stand for the side that has just moved, after the best safe reply.
/// An open line with one disc counts 1.
pub fn prospects(board: Bitboard) -> i32 {
    let node = Node::new(board);
    let lead = |board: Bitboard| {
        let passed = Bitboard { own: board.other, other: board.own };
        strength(board, board.own_rows()) - strength(passed, !board.own_rows())
    };
    each(node.safe_moves()).map(|reply| lead(board.play(reply))).min().unwrap_or_default()
}

/// The worth of the open lines and the threats of `board.own`, whose `rows` these are.
fn strength(board: Bitboard, rows: Bits) -> i32 {
    let count = |cells: Bits| cells.count_ones() as i32;
    let lines = DIRECTIONS.map(|step| {
        let open = fours(board.own | board.free(), step);
        let [a, b, c, d] = [0, 1, 2, 3].map(|place| board.own >> (place * step));
        count(open & (a | b | c | d)) + 2 * count(open & (a & b | c & d | (a | b) & (c | d)))
    });
    let threats = board.own_threats() & below(board.other_threats()) & !board.playable();
    lines.iter().sum::<i32>() + 4 * count(threats) + 6 * count(threats & rows)
}
