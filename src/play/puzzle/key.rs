//! Names for puzzles. They are stored with the player's progress, so they never change.

use crate::game::{Cells, Position, Seat};
use crate::solver;

/// Twelve hexadecimal digits.
pub(super) fn spell(position: &Position) -> String {
    format!("{:012x}", number(position))
}

/// A number of 48 bits, equal for positions that differ only in their looks.
pub(super) fn number(position: &Position) -> u64 {
    let board = position.board();
    let shape = board.shape();
    let by_runs = solver::has_runs(board) && position.completing(position.turn()).is_empty();
    let mut parts: Vec<u128> = if by_runs {
        position.runs().map(|run| run.len() as u128).collect()
    } else {
        let live = |&index: &usize| shape.panel(index).and(position.finished()).is_empty();
        (0..shape.panels()).filter(live).map(|index| panel(position, index)).collect()
    };
    parts.sort_unstable();
    let area = if by_runs { 0 } else { shape.area() as u128 };
    let names = board.info().id.bytes().chain(board.rule().id().bytes());
    hash(names.map(u128::from).chain([area]).chain(parts)) >> 16
}

/// FNV-1a, which unlike the standard library's hashes is the same everywhere and for good.
pub(super) fn hash(words: impl IntoIterator<Item = u128>) -> u64 {
    let bytes = words.into_iter().flat_map(u128::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// The marks on one panel, the same whichever way it is turned.
fn panel(position: &Position, index: usize) -> u128 {
    let shape = position.board().shape();
    let seen = |view| {
        let marks = |seat| {
            let Cells(cells) = shape.viewed(position.marks(seat).and(shape.panel(index)), view);
            cells >> (index * shape.area())
        };
        match position.board().info().shared_marks {
            true => marks(Seat::First),
            false => marks(position.turn()) << shape.area() | marks(position.turn().other()),
        }
    };
    (0..shape.views()).map(seen).min().unwrap_or_default()
}
