//! How the three stronger levels choose. The defaults suit any board whose verdicts are cheap.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::game::{Cell, Cells, Position};
use crate::solver::{Analysis, Cancelled, Move, Solver, Verdict, sensible};

/// A generator whose numbers are the same on every machine.
pub(super) type Random = Xoshiro256PlusPlus;

/// How often the hard level looks beyond one move.
pub(super) const HARD_LOOKS_AHEAD: f64 = 0.75;
/// How often the tricky level chooses as the hard one does.
const TRICKY_AS_HARD: f64 = 0.5;
/// Moves whose difficulties are this close count as equal, which keeps play varied.
const TOLERANCE: f64 = 0.005;

/// The choices on one kind of board. Positions are unfinished.
pub(super) trait Strategy {
    /// The moves among which the tricky level picks at random.
    fn tricky(
        &mut self,
        position: &Position,
        solver: &mut Solver,
        rng: &mut Random,
    ) -> Result<Cells, Cancelled> {
        match rng.random_bool(TRICKY_AS_HARD) {
            true => self.hard(position, solver, rng),
            false => Ok(sensible(position)),
        }
    }

    /// The moves among which the hard level picks at random.
    fn hard(
        &mut self,
        position: &Position,
        solver: &mut Solver,
        rng: &mut Random,
    ) -> Result<Cells, Cancelled> {
        Ok(if rng.random_bool(HARD_LOOKS_AHEAD) {
            sound(position, solver)
        } else {
            sensible(position)
        })
    }

    /// The moves among which the perfect level picks at random.
    fn perfect(
        &mut self,
        position: &Position,
        solver: &mut Solver,
        _: &mut Random,
    ) -> Result<Cells, Cancelled> {
        if solver.verdict(position) == Verdict::Win {
            return Ok(self.wins(position, solver));
        }
        let options = sound(position, solver);
        self.hardest(position, options, solver)
    }

    /// The perfect level's moves in a won position: the quickest, since a slow win looks like teasing.
    fn wins(&mut self, position: &Position, solver: &mut Solver) -> Cells {
        best_by_value(position, &solver.analyse(position))
    }

    /// The move that the coach names in a won position.
    fn recommended_win<'a>(&self, analysis: &'a Analysis) -> Option<&'a Move> {
        analysis.principal()
    }

    /// How likely a fallible opponent is to go wrong once the move from `before` has led to `after`.
    fn difficulty(
        &mut self,
        _before: &Position,
        after: &Position,
        solver: &mut Solver,
    ) -> Result<f64, Cancelled> {
        Ok(share_of_errors(after, solver))
    }

    /// Those of `options` with the greatest [`Strategy::difficulty`].
    fn hardest(
        &mut self,
        position: &Position,
        options: Cells,
        solver: &mut Solver,
    ) -> Result<Cells, Cancelled> {
        let rate = |(cell, after)| Ok((cell, self.difficulty(position, &after, solver)?));
        let rated: Vec<_> = children(position, options).map(rate).collect::<Result<_, _>>()?;
        let best = rated.iter().map(|&(_, rating)| rating).fold(f64::MIN, f64::max);
        let hardest = rated.into_iter().filter(|&(_, rating)| rating >= best - TOLERANCE);
        Ok(hardest.map(|(cell, _)| cell).collect())
    }
}

/// The defaults alone.
#[derive(Default)]
pub(super) struct Plain;

impl Strategy for Plain {}

/// The sensible moves that keep the verdict.
pub(super) fn sound(position: &Position, solver: &mut Solver) -> Cells {
    let left = solver.verdict(position).opposite();
    let sound =
        children(position, sensible(position)).filter(|(_, after)| solver.verdict(after) == left);
    sound.map(|(cell, _)| cell).collect()
}

/// The sensible moves that win soonest, tie, or lose latest.
pub(super) fn best_by_value(position: &Position, analysis: &Analysis) -> Cells {
    let best = analysis.principal().map(|option| option.value);
    let is_best = |&cell: &Cell| analysis.of(cell).map(|option| option.value) == best;
    sensible(position).iter().filter(is_best).collect()
}

/// The share of the sensible moves that do not win, in a game that cannot be tied.
pub(super) fn share_of_errors(position: &Position, solver: &mut Solver) -> f64 {
    match solver.verdict(position) {
        _ if position.outcome().is_some() => 0.0,
        Verdict::Win => {
            1.0 - sound(position, solver).len() as f64 / sensible(position).len() as f64
        }
        Verdict::Tie | Verdict::Loss => 1.0,
    }
}

/// The first of the `ranked` moves that gets `verdict`, alone in a set. On a slow board that costs
/// far less than the verdicts of all.
pub(super) fn first_to_reach(
    position: &Position,
    ranked: impl IntoIterator<Item = Cell>,
    verdict: Verdict,
    solver: &mut Solver,
) -> Result<Cells, Cancelled> {
    for cell in ranked {
        if solver.move_reaches(position, cell, verdict)? {
            return Ok(Cells::default().with(cell));
        }
    }
    Ok(Cells::default())
}

/// `rated` moves, best first: by how long they are seen to hold out, and then by their rating.
pub(super) fn ranked(mut rated: Vec<(Cell, u8, f64)>) -> impl Iterator<Item = Cell> {
    rated.sort_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2)));
    rated.into_iter().map(|(cell, ..)| cell)
}

/// Each of the legal moves `cells`, with the position that it leads to.
pub(super) fn children(
    position: &Position,
    cells: Cells,
) -> impl Iterator<Item = (Cell, Position)> + use<> {
    let position = *position;
    cells.iter().filter_map(move |cell| Some((cell, position.play(cell).ok()?)))
}
