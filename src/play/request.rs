//! What can be asked of the engine or a program, and how the engine answers.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Engine, ForfeitCause, GameRecord, Grade, Level, Miss, Mistake, Puzzle};
use crate::game::{Board, Cell, Game, Position, Rule};
use crate::solver::{Analysis, Detail, Move, Verdict};

/// Something to be worked out. It needs no id: an answer counts only for as long as the
/// very same request is still wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Move(Position, Level),
    /// The move of the program with this command line.
    Program(Position, Arc<str>),
    /// The most stubborn move, which is the same for everybody.
    Defence(Position),
    Advice(Position),
    Values(Position),
    /// The values again, in more detail.
    Details(Position, Detail),
    /// This move and, if it is a slip, the better one, each with its distance and its best reason.
    Explain(Position, Cell),
    /// Best play to the end of the game, perhaps beginning with a given move.
    BestPlay(Position, Option<Cell>),
    Verdict(Position),
    /// What this move is worth, and what refutes it.
    Judge(Position, Cell),
    Puzzle(PuzzleRequest),
    /// The mistakes that were made at this keyboard in each of these games.
    Mistakes(Arc<[GameRecord]>),
}

impl Request {
    /// What to ask next for the values of `position`, given those that are `known`. Verdicts come
    /// first, and the rest fills in.
    pub(super) fn values(position: Position, known: Option<&Analysis>) -> Option<Self> {
        match known {
            None => Some(Self::Values(position)),
            Some(known) => Some(Self::Details(position, known.more_detail(position.board())?)),
        }
    }

    /// The position that it is about, if it is about one.
    pub(crate) fn position(&self) -> Option<Position> {
        match *self {
            Self::Move(position, _)
            | Self::Program(position, _)
            | Self::Defence(position)
            | Self::Advice(position)
            | Self::Values(position)
            | Self::Details(position, _)
            | Self::Explain(position, _)
            | Self::BestPlay(position, _)
            | Self::Verdict(position)
            | Self::Judge(position, _) => Some(position),
            Self::Puzzle(_) | Self::Mistakes(_) => None,
        }
    }
}

/// Which puzzle is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleRequest {
    /// One whose key has not been seen, if any is left.
    Graded { game: Game, rule: Rule, size: Option<usize>, grade: Grade, seen: BTreeSet<String> },
    /// One of the puzzles of the day with this number.
    Daily { game: Option<Game>, day: i64, index: usize },
}

/// What was worked out.
#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Move(Cell),
    /// With the explanation, fit to be shown. `Unstarted` ends no game: the session asks instead.
    Forfeit(ForfeitCause, String),
    Advice(Move),
    Values(Analysis),
    /// A move and, if it is a slip, the better one.
    Explained(Move, Option<Move>),
    BestPlay(Vec<Cell>),
    Verdict(Verdict),
    /// The move keeps the verdict.
    Sound(Move),
    Slip(Miss),
    Puzzle(Puzzle),
    /// For each game in turn.
    Mistakes(Vec<Vec<Mistake>>),
    /// The request has no answer, or its search was cancelled.
    Nothing,
}

impl Engine {
    /// Works out `request`. Running a program is not the engine's business.
    pub(crate) fn answer(&mut self, request: &Request) -> Answer {
        let answer = match request {
            Request::Move(position, level) => self.choose(position, *level).map(Answer::Move),
            Request::Program(..) => None,
            Request::Defence(position) => self.defend(position).map(Answer::Move),
            Request::Advice(position) => self.advise(position).map(Answer::Advice),
            Request::Values(position) => self.solver.try_analyse(position).ok().map(Answer::Values),
            Request::Details(position, detail) => {
                self.solver.try_analyse_in(position, *detail).ok().map(Answer::Values)
            }
            Request::Explain(position, cell) => self.explain(position, *cell),
            Request::BestPlay(position, first) => {
                self.solver.best_play(position, *first).ok().map(Answer::BestPlay)
            }
            Request::Verdict(position) => {
                self.solver.try_verdict(position).ok().map(Answer::Verdict)
            }
            Request::Judge(position, cell) => self.judge(position, *cell),
            &Request::Puzzle(PuzzleRequest::Graded { game, rule, size, grade, ref seen }) => {
                let find = |seen| match size {
                    Some(size) => {
                        Puzzle::find_on(Board::nearest(game, size, rule), grade, seen, self)
                    }
                    None => Puzzle::find(game, rule, grade, seen, self),
                };
                [seen, &BTreeSet::new()].into_iter().find_map(find).map(Answer::Puzzle)
            }
            Request::Puzzle(PuzzleRequest::Daily { game, day, index }) => {
                Puzzle::daily(*game, *day, *index, self).map(Answer::Puzzle)
            }
            Request::Mistakes(games) => {
                let found = games.iter().map(|game| Mistake::find(game, &mut self.solver));
                found.collect::<Result<_, _>>().ok().map(Answer::Mistakes)
            }
        };
        answer.unwrap_or(Answer::Nothing)
    }

    fn explain(&mut self, position: &Position, cell: Cell) -> Option<Answer> {
        let analysis = self.solver.try_analyse_in(position, Detail::Distances).ok()?;
        let played = self.solver.explain(position, &analysis, *analysis.of(cell)?).ok()?;
        let better = analysis.principal().filter(|best| played.verdict() < best.verdict());
        let better = better.map(|&best| self.solver.explain_better(position, best, &played));
        Some(Answer::Explained(played, better.transpose().ok()?))
    }

    fn judge(&mut self, position: &Position, cell: Cell) -> Option<Answer> {
        let analysis = self.solver.try_analyse(position).ok()?;
        let played = *analysis.of(cell)?;
        if played.verdict() == analysis.verdict()? {
            return Some(Answer::Sound(self.solver.explain(position, &analysis, played).ok()?));
        }
        let after = position.play(cell).ok()?;
        let replies = self.solver.try_analyse(&after).ok()?;
        let refutation =
            replies.principal().map(|&best| self.solver.explain(&after, &replies, best));
        Some(Answer::Slip(Miss { wrong: played, refutation: refutation.transpose().ok()? }))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::game::MoveName;
    use crate::play::{Setup, Timeline};

    #[test]
    fn a_cancelled_search_is_no_answer() {
        let engine = &mut Engine::new(0);
        engine.solver.stop_on(Arc::new(AtomicBool::new(true)));
        let start = Position::new(Game::TicTacToe, 30, Rule::Normal).unwrap();
        let mut timeline = Timeline::new(start);
        timeline.play_named(MoveName::new(0)).unwrap();
        let position = timeline.position();
        timeline.play_named(MoveName::new(7)).unwrap();
        timeline.play_named(MoveName::new(8)).unwrap();
        let game = GameRecord { timeline, ..GameRecord::new(Setup::against_perfect(start)) };
        for request in [
            Request::Values(position),
            Request::Verdict(position),
            Request::Judge(position, Cell::new(1)),
            Request::Mistakes([game].into()),
        ] {
            assert!(matches!(engine.answer(&request), Answer::Nothing), "{request:?}");
        }
    }
}
