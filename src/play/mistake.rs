//! Finding the player's own mistakes in a game, so that they can be set as puzzles.

use super::GameRecord;
use crate::game::{MoveName, Position};
use crate::solver::{Cancelled, Solver, Verdict};

/// The most that one game yields. The last ones decided it, and are the easiest to understand.
const MOST_IN_A_GAME: usize = 3;

/// A move that gave away a win or a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// The position before it.
    pub(crate) position: Position,
    pub(crate) played: MoveName,
    /// What a right move would have kept.
    pub(crate) goal: Verdict,
}

impl Mistake {
    /// The last few that were made at this keyboard in `record`, latest first.
    pub(super) fn find(record: &GameRecord, solver: &mut Solver) -> Result<Vec<Self>, Cancelled> {
        let moves: Vec<_> = record.timeline.positions().zip(record.timeline.played()).collect();
        let mut found = Vec::new();
        for (position, &cell) in moves.into_iter().rev() {
            if found.len() < MOST_IN_A_GAME && record.setup.is_local(position.turn()) {
                let goal = solver.try_verdict(&position)?;
                if !solver.move_reaches(&position, cell, goal)? {
                    found.push(Self { position, played: position.name_of(cell), goal });
                }
            }
        }
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Seat};
    use crate::play::{Controller, Setup, Timeline};
    use crate::testing::cells;

    fn found(opponent: Controller, moves: &[usize]) -> Vec<(usize, Verdict)> {
        let setup = Setup::new(Position::tictactoe(Rule::Normal), Seat::First, opponent);
        let timeline = Timeline::of(setup.start, cells(moves)).unwrap();
        let record = GameRecord { timeline, ..GameRecord::new(setup) };
        let found = Mistake::find(&record, &mut Solver::new()).unwrap();
        found.iter().map(|mistake| (mistake.played.number(), mistake.goal)).collect()
    }

    #[test]
    fn only_moves_made_here_count_and_the_latest_comes_first() {
        // O's edge loses, and X's neighbouring corner lets the win go.
        let moves = [0, 1, 2];
        assert_eq!(found(Controller::Friend("ada".into()), &moves), [(2, Verdict::Win)]);
        assert_eq!(found(Controller::Local, &moves), [(2, Verdict::Win), (1, Verdict::Tie)]);
    }
}
