//! The opening book: a verdict for each position of up to ten discs, in two bits.
//!
//! Positions are not stored, only counted. They are grouped by the cells that hold a disc, with one
//! group for a pair of mirror images, and ranked within a group by which discs are the mover's.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::bitboard::{Bitboard, Bits, mirror};
use crate::solver::bits::each;
use crate::solver::value::Verdict;

/// The most discs in a position of the book.
pub const DEPTH: usize = 10;

/// What the two bits mean. Zero is "not in the book", so an unfinished book is still correct.
pub const CODES: [Option<Verdict>; 4] =
    [None, Some(Verdict::Loss), Some(Verdict::Tie), Some(Verdict::Win)];

/// The verdict for the side to move, if `book` has it.
pub fn look_up(book: &[u8], board: Bitboard) -> Option<Verdict> {
    let (byte, shift) = place(board)?;
    CODES[usize::from(book.get(byte)? >> shift & 3)]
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

/// The byte of a position's two bits and their shift within it, unless it has too many discs.
pub fn place(board: Bitboard) -> Option<(usize, usize)> {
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
    let index = start + group * choose(discs, discs / 2) + rank;
    Some((index / 4, index % 4 * 2))
}

/// The number of ways to choose `some` things from `all`.
fn choose(all: usize, some: usize) -> usize {
    (0..some).fold(1, |ways, i| ways * all.saturating_sub(i) / (i + 1))
}
