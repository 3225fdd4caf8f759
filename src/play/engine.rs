//! The computer's choices: the four levels, and the move that the coach recommends.

mod deep;
#[cfg(test)]
mod tests;
mod traps;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};

use super::Level;
use crate::game::{Cell, Cells, Position, Seat};
use crate::solver;
use crate::solver::{Analysis, Move, Solver, Verdict};
use traps::Traps;

/// How often the hard level looks beyond one move.
const HARD_INSIGHT: f64 = 0.75;

/// The solver, and the seed that picks among moves.
///
/// A choice depends on the seed and the position alone, so each game needs a seed of its own.
pub(crate) struct Engine {
    pub(crate) solver: Solver,
    seed: u64,
    traps: Traps,
}

impl Engine {
    pub(crate) fn new(seed: u64) -> Self {
        Self { solver: Solver::new(), seed, traps: Traps::default() }
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed
    }

    /// Chooses as a new engine with this seed would, but keeps what has been worked out.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The move of `level`, or `None` if the game is over.
    pub(crate) fn choose(&mut self, position: &Position, level: Level) -> Option<Cell> {
        position.to_move()?;
        let mut dice = self.dice(position);
        let options = match level {
            Level::Easy => position.playable(),
            Level::Medium => sensible(position),
            Level::Hard if !dice.random_bool(HARD_INSIGHT) => sensible(position),
            _ if solver::is_slow(position.board()) => {
                return deep::choose(position, level, &mut self.solver, &mut dice);
            }
            Level::Hard => self.sound(position),
            Level::Perfect => self.perfect(position),
        };
        options.iter().choose(&mut dice)
    }

    /// The move to recommend: the quickest win, or else the sharpest try.
    pub(crate) fn advise(&mut self, position: &Position) -> Option<Move> {
        let analysis = self.solver.analyse(position);
        let verdict = analysis.verdict()?;
        if verdict == Verdict::Win {
            return analysis.principal().copied();
        }
        let sound = sensible_with(position, &analysis, |option| option.verdict() == verdict);
        let sharpest = self.traps.sharpest(position, sound, &mut self.solver);
        let options = sharpest.iter().filter_map(|cell| analysis.of(cell));
        options.min_by_key(|option| (-option.value.rank(), option.reason.obscurity())).copied()
    }

    /// The best defence: the longest resistance, and the sharpest of those. It is not random,
    /// so that everybody meets the same replies in the same puzzle.
    pub(crate) fn defend(&mut self, position: &Position) -> Option<Cell> {
        let options = self.stubborn(position);
        self.traps.sharpest(position, options, &mut self.solver).first()
    }

    /// Every move that the perfect level might make, on a board that is not deep.
    fn perfect(&mut self, position: &Position) -> Cells {
        if self.solver.verdict(position) != Verdict::Win {
            let options = self.sound(position);
            self.traps.sharpest(position, options, &mut self.solver)
        } else if solver::has_runs(position.board()) {
            // A slow win looks like toying, except among runs, where it adds variety.
            self.sound(position)
        } else {
            self.stubborn(position)
        }
    }

    fn sound(&mut self, position: &Position) -> Cells {
        sound(position, &mut self.solver).map(|(cell, _)| cell).collect()
    }

    /// The sensible moves that win soonest, tie, or lose latest.
    fn stubborn(&mut self, position: &Position) -> Cells {
        let analysis = self.solver.analyse(position);
        let best = analysis.principal().map(|option| option.value);
        sensible_with(position, &analysis, |option| Some(option.value) == best)
    }

    /// Random numbers that follow from the seed and the position, alike on every machine.
    fn dice(&self, position: &Position) -> Xoshiro256PlusPlus {
        let marks = Seat::BOTH.map(|seat| position.marks(seat).0);
        let words = marks.into_iter().flat_map(|marks| [marks as u64, (marks >> 64) as u64]);
        let stir = |mut dice: Xoshiro256PlusPlus, word: u64| {
            Xoshiro256PlusPlus::seed_from_u64(dice.next_u64() ^ word)
        };
        words.fold(Xoshiro256PlusPlus::seed_from_u64(self.seed), stir)
    }
}

/// The moves of someone who looks one move ahead: a win, else a block, else anything that does
/// not lose at once. This is the medium level, and the model opponent on the grids.
pub(crate) fn sensible(position: &Position) -> Cells {
    let (board, all) = (position.board(), position.playable());
    let lines = position.completing(position.turn());
    let careful = if !board.line_wins() {
        let ends = |&cell: &Cell| position.play(cell).is_ok_and(|after| after.outcome().is_some());
        all.minus(lines.iter().filter(ends).collect())
    } else if !lines.is_empty() {
        lines
    } else if solver::has_runs(board) {
        all.and(position.runs().flatten().map(Cell::new).collect())
    } else {
        position.completing(position.turn().other())
    };
    if careful.is_empty() { all } else { careful }
}

/// The sensible moves that keep the verdict, with the positions that they lead to.
fn sound(position: &Position, solver: &mut Solver) -> impl Iterator<Item = (Cell, Position)> {
    let left = solver.verdict(position).opposite();
    children(position, sensible(position)).filter(move |(_, after)| solver.verdict(after) == left)
}

/// Each of the legal moves `cells`, with the position that it leads to.
fn children(position: &Position, cells: Cells) -> impl Iterator<Item = (Cell, Position)> + use<> {
    let position = *position;
    cells.iter().filter_map(move |cell| Some((cell, position.play(cell).ok()?)))
}

fn sensible_with(
    position: &Position,
    analysis: &Analysis,
    wanted: impl Fn(&Move) -> bool,
) -> Cells {
    sensible(position).iter().filter(|&cell| analysis.of(cell).is_some_and(&wanted)).collect()
}
