//! Helpers shared by the unit tests and the benchmarks.

use std::collections::HashSet;

use crate::game::{Board, Cell, Game, Position, Rule};
use crate::solver::split;

/// Every position that can follow from `start`, itself and finished ones included.
pub(crate) fn reachable(start: Position) -> Vec<Position> {
    let mut seen = HashSet::from([start]);
    let mut all = vec![start];
    let mut next = 0;
    while let Some(&position) = all.get(next) {
        all.extend(position.children().map(|(_, child)| child).filter(|&c| seen.insert(c)));
        next += 1;
    }
    all
}

/// Every unfinished position of the grid and of strips up to `longest` cells, under both rules.
pub(crate) fn unfinished(longest: usize) -> impl Iterator<Item = Position> {
    let boards = (3..=longest).map(|size| (Game::Treblecross, size)).chain([(Game::TicTacToe, 9)]);
    boards
        .flat_map(|(game, size)| Rule::ALL.map(|rule| Board::nearest(game, size, rule).empty()))
        .flat_map(reachable)
        .filter(|position| position.outcome().is_none())
}

/// Cells by their numbers.
pub(crate) fn cells(numbers: &[usize]) -> Vec<Cell> {
    numbers.iter().copied().map(Cell::new).collect()
}

/// The nim-values of runs up to `longest`, by the recurrence as it is defined.
pub(crate) fn plain_table(longest: usize) -> Vec<u16> {
    let mut values = vec![0u16];
    let mut seen = vec![false; 4096];
    for len in 1..=longest {
        seen.fill(false);
        for (left, right) in (0..len).map(|cell| split(len, cell)) {
            seen[usize::from(values[left] ^ values[right])] = true;
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u16);
    }
    values
}
