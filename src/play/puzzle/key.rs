//! Names for puzzles. They are stored with the player's progress, so they never change.

use crate::game::Position;
use crate::solver;

/// Twelve hexadecimal digits.
pub(super) fn spell(position: &Position) -> String {
    format!("{:012x}", number(position))
}

/// A number of 48 bits, equal for positions that differ only by symmetry, or in the order of their parts.
fn number(position: &Position) -> u64 {
    let board = position.board();
    let shape = board.shape();
    let runs = solver::runs(position).filter(|_| position.completing(position.turn()).is_empty());
    let is_live = |&index: &usize| shape.panel(index).and(position.finished()).is_empty();
    let panels = (0..shape.panels()).filter(is_live).map(|index| position.canonical_panel(index));
    let (area, mut parts): (u128, Vec<u128>) = match runs {
        Some(runs) => (0, runs.map(|run| run.len() as u128).collect()),
        None => (shape.area() as u128, panels.collect()),
    };
    parts.sort_unstable();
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
