//! Helpers shared by the unit tests.

use std::collections::HashSet;

use crate::game::{Cell, Game, Position, Rule};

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
        .flat_map(|(game, size)| Rule::ALL.map(|rule| Position::nearest(game, size, rule)))
        .flat_map(reachable)
        .filter(|position| position.outcome().is_none())
}

/// Cells by their numbers.
pub(crate) fn cells(numbers: &[usize]) -> Vec<Cell> {
    numbers.iter().copied().map(Cell::new).collect()
}
