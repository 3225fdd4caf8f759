//! Looking back over a game: who was winning, and which moves gave something away.

use super::{Engine, Match, Player, Setup, Timeline};
use crate::game::{Outcome, Position, Seat};
use crate::solver::{Move, Solver, Verdict};

/// One move of a reviewed game.
#[derive(Clone, Debug)]
pub(crate) struct ReviewedMove {
    pub(crate) seat: Seat,
    pub(crate) played: Move,
    /// The verdict for `seat` before it moved.
    pub(crate) before: Verdict,
    /// What should have been played, if this move gave away a win or a tie.
    pub(crate) better: Option<Move>,
}

/// A game with every move judged, and a place in it.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    setup: Setup,
    timeline: Timeline,
    moves: Vec<ReviewedMove>,
    at_start: Verdict,
}

impl Review {
    /// Judges the moves of `game`, and opens on the turning point: the last move that changed
    /// the verdict. A game with no such move opens on its end.
    pub(crate) fn new(game: &Match, engine: &mut Engine) -> Self {
        let mut timeline = game.timeline().prefix(game.timeline().played().len());
        let judge = |(position, &cell): (Position, _)| {
            let analysis = engine.solver.analyse(&position);
            let (played, before) = (*analysis.of(cell)?, analysis.verdict()?);
            let better = analysis.principal().copied().filter(|_| played.verdict() < before);
            Some(ReviewedMove { seat: position.turn(), played, before, better })
        };
        let moves: Vec<_> = timeline.positions().zip(timeline.line()).filter_map(judge).collect();
        if let Some(index) = moves.iter().rposition(|judged| judged.better.is_some()) {
            timeline.seek(index + 1);
        }
        let setup = *game.setup();
        Self { setup, timeline, moves, at_start: engine.solver.verdict(&setup.board) }
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game, standing after the move under review.
    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(crate) fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// How many moves are on the board.
    pub(crate) fn step(&self) -> usize {
        self.timeline.played().len()
    }

    pub(crate) fn seek(&mut self, step: usize) {
        self.timeline.seek(step);
    }

    /// The move under review; `None` at the start.
    pub(crate) fn current(&self) -> Option<&ReviewedMove> {
        self.moves.get(self.step().checked_sub(1)?)
    }

    /// How the game would end with best play after `step` moves.
    pub(crate) fn forecast(&self, step: usize) -> Outcome {
        let (seat, verdict) = match step.checked_sub(1).and_then(|index| self.moves.get(index)) {
            Some(judged) => (judged.seat, judged.played.verdict()),
            None => (self.setup.board.turn(), self.at_start),
        };
        match verdict {
            Verdict::Win => Outcome::Won(seat),
            Verdict::Tie => Outcome::Tie,
            Verdict::Loss => Outcome::Won(seat.other()),
        }
    }

    /// A new game from just before the move under review. The coach has spoken, so it is aided.
    pub(crate) fn retry(&self) -> Match {
        Match::resume(self.setup, self.timeline.prefix(self.step().saturating_sub(1)), true)
    }
}

/// Of the people's moves in positions not already lost: how many kept the verdict, and how many
/// there were.
pub(crate) fn accuracy(setup: &Setup, timeline: &Timeline, solver: &mut Solver) -> (u64, u64) {
    let (mut kept, mut judged) = (0, 0);
    let mut before: Option<Verdict> = None;
    for position in timeline.positions().take(timeline.played().len() + 1) {
        let verdict = solver.verdict(&position);
        if let Some(before) = before.filter(|&before| before != Verdict::Loss) {
            judged += 1;
            kept += u64::from(verdict.opposite() == before);
        }
        before = (setup.player(position.turn()) == Player::Human).then_some(verdict);
    }
    (kept, judged)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::testing::cells;

    fn game(moves: &[usize]) -> Match {
        let setup = Setup { opponent: Player::Human, ..Setup::new(Game::TicTacToe) };
        Match::resume(setup, Timeline::replay(setup.board, cells(moves), 9).unwrap(), false)
    }

    #[test]
    fn it_opens_on_the_slip_and_blames_no_move_after_it() {
        // The edge loses; so does failing to block later, but by then the game is lost.
        let game = game(&[0, 1, 3, 2, 6]);
        let review = Review::new(&game, &mut Engine::new(0));
        let blamed: Vec<_> =
            review.moves().iter().map(|m| m.better.map(|b| b.cell.index())).collect();
        assert_eq!(blamed, [None, Some(4), None, None, None]);
        assert_eq!(review.step(), 2);
        assert_eq!(
            [1, 2].map(|step| review.forecast(step)),
            [Outcome::Tie, Outcome::Won(Seat::First)]
        );
        assert_eq!(review.retry().timeline().line(), cells(&[0]));
        assert_eq!(accuracy(game.setup(), game.timeline(), &mut Solver::new()), (3, 4));
    }

    #[test]
    fn a_faultless_game_opens_on_its_end() {
        let review = Review::new(&game(&[0, 4, 1, 2, 6, 3, 5, 7, 8]), &mut Engine::new(0));
        assert_eq!((review.step(), review.forecast(9)), (9, Outcome::Tie));
    }
}
