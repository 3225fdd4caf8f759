//! The computer's choices: the levels, and the move that the coach recommends.

mod connect4;
mod grid;
mod large_grid;
mod notakto;
mod strategy;
mod strip;
#[cfg(test)]
mod tests;

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::game::{Cell, Geometry, Position, Seat};
use crate::solver::{Detail, Method, Move, Solver, Verdict, sensible};
use strategy::{Plain, Random, Strategy, best_by_value};

/// How well the computer plays, from the weakest.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Level {
    Easy,
    Medium,
    Tricky,
    Hard,
    Perfect,
}

impl Level {
    /// The name that is typed, shown and stored.
    pub(crate) fn id(self) -> &'static str {
        self.into()
    }
}

/// The solver, and the seed that picks among moves.
///
/// A choice depends on the seed and the position alone, so each game needs a seed of its own.
/// There is none once the game is over, or if the solver's search is cancelled.
pub(crate) struct Engine {
    /// Knows the values of moves.
    pub(crate) solver: Solver,
    seed: u64,
    strategies: Strategies,
}

impl Engine {
    /// An engine that has worked nothing out yet.
    pub(crate) fn new(seed: u64) -> Self {
        Self { solver: Solver::new(), seed, strategies: Strategies::default() }
    }

    /// The seed that it chooses by.
    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    /// Chooses as a new engine with this seed would, but keeps what has been worked out.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The move of `level`.
    pub(crate) fn choose(&mut self, position: &Position, level: Level) -> Option<Cell> {
        position.to_move()?;
        let mut rng = self.rng(position);
        let strategy = self.strategies.of(position);
        let options = match level {
            Level::Easy => position.playable(),
            Level::Medium => sensible(position),
            Level::Tricky => strategy.tricky(position, &mut self.solver, &mut rng).ok()?,
            Level::Hard => strategy.hard(position, &mut self.solver, &mut rng).ok()?,
            Level::Perfect => strategy.perfect(position, &mut self.solver, &mut rng).ok()?,
        };
        options.iter().choose(&mut rng)
    }

    /// The move to recommend: a win, or else the hardest to answer of those that hold out longest.
    pub(crate) fn advise(&mut self, position: &Position) -> Option<Move> {
        let analysis = self.solver.try_analyse_in(position, Detail::Distances).ok()?;
        let strategy = self.strategies.of(position);
        let best = if analysis.verdict()? == Verdict::Win {
            strategy.recommended_win(&analysis)
        } else {
            let options = best_by_value(position, &analysis);
            let hardest = strategy.hardest(position, options, &mut self.solver).ok()?;
            let options = hardest.iter().filter_map(|cell| analysis.of(cell));
            options.min_by_key(|option| option.reason.obscurity())
        };
        self.solver.explain(position, &analysis, *best?).ok()
    }

    /// The best defence: the hardest to answer of the moves that hold out longest. It is not
    /// random, so that everybody meets the same replies in the same puzzle.
    pub(crate) fn defend(&mut self, position: &Position) -> Option<Cell> {
        let options = best_by_value(position, &self.solver.try_analyse(position).ok()?);
        self.strategies.of(position).hardest(position, options, &mut self.solver).ok()?.first()
    }

    /// Random numbers that follow from the seed and the position, alike on every machine.
    fn rng(&self, position: &Position) -> Random {
        let marks = Seat::BOTH.map(|seat| position.marks(seat).0);
        let words = marks.into_iter().flat_map(|marks| [marks as u64, (marks >> 64) as u64]);
        let mix = |mut rng: Random, word: u64| Random::seed_from_u64(rng.next_u64() ^ word);
        words.fold(Random::seed_from_u64(self.seed), mix)
    }
}

/// The strategy of each kind of board, with whatever it has worked out.
#[derive(Default)]
struct Strategies {
    plain: Plain,
    grid: grid::Grid,
    strip: strip::Strip,
    large_grid: large_grid::LargeGrid,
    connect4: connect4::ConnectFour,
    notakto: notakto::Notakto,
}

impl Strategies {
    fn of(&mut self, position: &Position) -> &mut dyn Strategy {
        match Method::of(position.board()) {
            Method::Exhaustive => match position.game().geometry() {
                Geometry::Grid => &mut self.grid,
                Geometry::Strip | Geometry::Grids | Geometry::Frame => &mut self.plain,
            },
            Method::Runs => &mut self.strip,
            Method::LargeGrid => &mut self.large_grid,
            Method::ConnectFour => &mut self.connect4,
            Method::Notakto => &mut self.notakto,
        }
    }
}
