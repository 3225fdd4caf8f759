//! The opening book: the score of each position of up to ten discs, in one byte.
//!
//! Positions are not stored, only counted. They are grouped by the cells that hold a disc, with one
//! group for a pair of mirror images, and ranked within a group by which discs are the mover's.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::bitboard::{Bitboard, Bits, mirror};
use super::score::{self, Score};
use crate::solver::bits::each;
use crate::solver::value::Verdict;

/// The most discs in a position of the book.
pub const DEPTH: usize = 10;

/// A byte is a score plus this, or one of the next two. Zero is "not in the book", so an unfinished
/// book is still correct.
const OFFSET: Score = 32;
/// A loss and a win whose distance is still to be searched.
const LOSS: u8 = 1;
const WIN: u8 = 2;

/// The verdict for the side to move, if `book` has it.
pub fn verdict(book: &[u8], board: Bitboard) -> Option<Verdict> {
    match *book.get(place(board)?)? {
        0 => None,
        LOSS => Some(Verdict::Loss),
        WIN => Some(Verdict::Win),
        byte => Some(score::verdict(byte as Score - OFFSET)),
    }
}

/// The score for the side to move, if `book` has it.
pub fn score(book: &[u8], board: Bitboard) -> Option<Score> {
    let byte = *book.get(place(board)?)?;
    (byte > WIN).then(|| byte as Score - OFFSET)
}

/// The byte for a verdict and, if it is known, a score.
#[allow(dead_code, reason = "only the program that makes the book writes")]
pub fn byte(verdict: Verdict, score: Option<Score>) -> u8 {
    match (score, verdict) {
        (None, Verdict::Loss) => LOSS,
        (None, Verdict::Win) => WIN,
        _ => (score.unwrap_or(0) + OFFSET) as u8,
    }
}

/// For each number of discs, the index of its first position and its groups in order.
static LAYERS: LazyLock<Vec<(usize, Vec<Bits>)>> = LazyLock::new(|| {
    let mut layers = Vec::new();
    let (mut start, mut groups) = (0, vec![0]);
    for discs in 0..=DEPTH {
        let next: BTreeSet<Bits> = groups
            .iter()
            .flat_map(|&own| {
                each(Bitboard { own, other: 0 }.playable()).map(move |cell| own | cell)
            })
            .map(|taken| taken.min(mirror(taken)))
            .collect();
        let size = groups.len() * choose(discs, discs / 2);
        layers.push((start, groups));
        (start, groups) = (start + size, Vec::from_iter(next));
    }
    layers
});

/// The index of a position's byte, unless it has too many discs.
pub fn place(board: Bitboard) -> Option<usize> {
    let discs = board.discs();
    if discs > DEPTH {
        return None;
    }
    let board = if mirror(board.taken()) < board.taken() { board.mirrored() } else { board };
    let (start, groups) = &LAYERS[discs];
    let group = groups.binary_search(&board.taken()).ok()?;
    // The combinatorial number system gives each choice of the mover's discs its own rank.
    let places = each(board.taken()).enumerate().filter(|&(_, cell)| board.own & cell != 0);
    let rank: usize = places.zip(1..).map(|((place, _), nth)| choose(place, nth)).sum();
    Some(start + group * choose(discs, discs / 2) + rank)
}

/// The number of ways to choose `some` things from `all`.
fn choose(all: usize, some: usize) -> usize {
    (0..some).fold(1, |ways, i| ways * all.saturating_sub(i) / (i + 1))
}
