//! Helpers shared by the unit tests and the benchmarks.

use proptest::test_runner::{Config, RngSeed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

use crate::game::{Board, Cell, Game, Mark, Position, Rule, arrange};
use crate::solver::split;

/// Makes a property test draw the same cases on every run, and leave no file behind.
pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Every position that can follow from `start`, itself and finished ones included.
pub(crate) fn reachable(start: Position) -> Vec<Position> {
    let mut seen = FxHashSet::from_iter([start]);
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

/// The unfinished positions of `games` seeded games on `board`, from `marks` marks on. Most moves
/// that make a line are passed over, so that the games last.
pub(crate) fn sampled(board: Board, games: usize, marks: usize) -> Vec<Position> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(board.size() as u64);
    let mut step = |position: &Position| {
        let lines = position.completing(position.turn());
        let blocks = position.completing(position.turn().other()).minus(lines);
        let liked = if blocks.is_empty() { position.playable().minus(lines) } else { blocks };
        let careless = liked.is_empty() || dice.random_ratio(1, 4);
        let cell = if careless { position.playable() } else { liked }.iter().choose(&mut dice)?;
        position.play(cell).ok().filter(|next| next.outcome().is_none())
    };
    let mut all = Vec::new();
    for _ in 0..games {
        all.extend(std::iter::successors(Some(board.empty()), &mut step).skip(marks));
    }
    all
}

/// The position with this plain spelling, in which X moves next if the counts are equal.
pub(crate) fn spelt(game: Game, rule: Rule, text: &str) -> Position {
    arrange::position(game, rule, text, Mark::X).unwrap().0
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
