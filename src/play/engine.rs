//! The computer's choices: the four levels, and the move that the coach recommends.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::Level;
use super::traps::{Traps, sensible, sound};
use crate::game::{Cell, Cells, Position};
use crate::solver::{Move, Solver, Verdict};

/// How often the hard level looks beyond one move.
const HARD_INSIGHT: f64 = 0.75;

/// The solver, and the randomness that picks among moves.
pub(crate) struct Engine {
    pub(crate) solver: Solver,
    pub(super) rng: Xoshiro256PlusPlus,
    traps: Traps,
}

impl Engine {
    pub(crate) fn new(seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { solver: Solver::new(), rng, traps: Traps::default() }
    }

    /// The move of `level`, or `None` if the game is over.
    pub(crate) fn choose(&mut self, position: &Position, level: Level) -> Option<Cell> {
        let options = match level {
            Level::Easy => position.moves().collect(),
            Level::Hard if self.rng.random_bool(HARD_INSIGHT) => self.sound(position),
            Level::Medium | Level::Hard => sensible(position),
            Level::Perfect => return self.perfect(position).choose(&mut self.rng).copied(),
        };
        options.iter().choose(&mut self.rng)
    }

    /// The move to recommend: the quickest win, or else the sharpest try.
    pub(crate) fn advise(&mut self, position: &Position) -> Option<Move> {
        let analysis = self.solver.analyse(position);
        if analysis.verdict()? == Verdict::Win {
            return analysis.principal().copied();
        }
        let options = self.perfect(position).into_iter().filter_map(|cell| analysis.of(cell));
        options.min_by_key(|option| (-option.value.rank(), option.reason.obscurity())).copied()
    }

    /// The best defence: the longest resistance, and the sharpest of those. It is not random,
    /// so that everybody meets the same replies in the same puzzle.
    pub(super) fn defend(&mut self, position: &Position) -> Option<Cell> {
        let options = self.stubborn(position);
        self.traps.sharpest(position, options, &mut self.solver).first().copied()
    }

    /// Every move that the perfect level might make.
    fn perfect(&mut self, position: &Position) -> Vec<Cell> {
        let won = self.solver.verdict(position) == Verdict::Win;
        match (won, position.strip()) {
            // A slow win on the grid looks like toying; on the strip it adds variety.
            (true, None) => self.stubborn(position).iter().collect(),
            (true, Some(_)) => self.sound(position).iter().collect(),
            (false, _) => {
                let options = self.sound(position);
                self.traps.sharpest(position, options, &mut self.solver)
            }
        }
    }

    /// The sensible moves that keep the verdict.
    fn sound(&mut self, position: &Position) -> Cells {
        sound(position, &mut self.solver).map(|(cell, _)| cell).collect()
    }

    /// The moves that win soonest, tie, or lose latest.
    fn stubborn(&mut self, position: &Position) -> Cells {
        let analysis = self.solver.analyse(position);
        let best = analysis.principal().map(|option| option.value);
        analysis
            .moves()
            .iter()
            .filter(|option| Some(option.value) == best)
            .map(Move::cell)
            .collect()
    }
}

#[cfg(test)]
mod tests;
