//! Looking back over a game: who was winning, and which moves gave something away.

use super::{
    Answer, BestPlay, Controller, Engine, GameRecord, Level, Opening, Request, Setup, Timeline,
};
use crate::game::{Cells, Outcome, Position, Seat};
use crate::solver::{Analysis, Move, Solver, Verdict, verdict_for};

/// One move of a reviewed game.
#[derive(Clone, Debug)]
pub(crate) struct ReviewedMove {
    pub(crate) seat: Seat,
    pub(crate) played: Move,
    /// The verdict for `seat` before it moved.
    pub(crate) before: Verdict,
    /// The cells that would have kept a win or a tie.
    pub(crate) best: Cells,
    /// What should have been played, if this move gave away a win or a tie.
    pub(crate) better: Option<Move>,
    /// Whether both have their distances and their best reasons, which take longer to find.
    is_explained: bool,
}

/// A game whose moves are judged one by one from the last, and a place in it.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    setup: Setup,
    timeline: Timeline,
    moves: Vec<Option<ReviewedMove>>,
    /// Whether the place was chosen, by the player or by finding the turning point.
    placed: bool,
    /// The outcome of the start with best play, which a game with no moves needs.
    outlook: Option<(Seat, Verdict)>,
    values_on: bool,
    values: Option<Analysis>,
    command_on: bool,
    /// Whether nothing is wanted beyond the turning point.
    is_preview: bool,
}

impl Review {
    /// A review of the moves that are on the board. It stands at the end until it finds the
    /// turning point: the last move that changed the verdict.
    pub(crate) fn new(setup: Setup, timeline: &Timeline) -> Self {
        let timeline = timeline.prefix(timeline.played().len());
        let moves = vec![None; timeline.line().len()];
        Self {
            setup,
            timeline,
            moves,
            placed: false,
            outlook: None,
            values_on: false,
            values: None,
            command_on: false,
            is_preview: false,
        }
    }

    /// A review that stops once it has found the turning point.
    pub(crate) fn preview(record: &GameRecord) -> Self {
        Self { is_preview: true, ..Self::new(record.setup.clone(), &record.timeline) }
    }

    /// Whether this is the [`Review::preview`] of `record`.
    pub(crate) fn previews(&self, record: &GameRecord) -> bool {
        self.is_preview
            && self.setup == record.setup
            && self.timeline.line() == record.timeline.played()
    }

    /// The start and the players.
    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game, standing after the move under review.
    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Every move, or `None` for one that is still to be judged.
    pub(crate) fn moves(&self) -> &[Option<ReviewedMove>] {
        &self.moves
    }

    /// How many moves are on the board.
    pub(crate) fn step(&self) -> usize {
        self.timeline.played().len()
    }

    /// Stands after `step` moves.
    pub(crate) fn seek(&mut self, step: usize) {
        self.timeline.seek(step);
        (self.placed, self.values) = (true, None);
    }

    /// The move that led to `step`, once it is judged.
    pub(crate) fn judged(&self, step: usize) -> Option<&ReviewedMove> {
        self.moves.get(step.checked_sub(1)?)?.as_ref()
    }

    /// The values of the position that is shown, while they are on.
    pub(crate) fn values(&self) -> Option<&Analysis> {
        self.values.as_ref()
    }

    /// Switches the values on or off.
    pub(crate) fn switch_values(&mut self) {
        (self.values_on, self.values) = (!self.values_on, None);
    }

    /// Whether the command that sets up the position has been asked for.
    pub(crate) fn shows_command(&self) -> bool {
        self.command_on
    }

    /// Shows or hides that command.
    pub(crate) fn switch_command(&mut self) {
        self.command_on = !self.command_on;
    }

    /// How the game would end with best play after `step` moves, once that is known.
    pub(crate) fn forecast(&self, step: usize) -> Option<Outcome> {
        let after = self.judged(step).map(|judged| (judged.seat, judged.played.verdict()));
        let before = || self.judged(step + 1).map(|judged| (judged.seat, judged.before));
        Some(match after.or_else(before).or(self.outlook.filter(|_| step == 0))? {
            (seat, Verdict::Win) => Outcome::Won(seat),
            (_, Verdict::Tie) => Outcome::Tie,
            (seat, Verdict::Loss) => Outcome::Won(seat.other()),
        })
    }

    /// What this review is waiting for.
    pub(crate) fn wanted(&self) -> Option<Request> {
        if self.is_preview && self.placed {
            return None;
        }
        let at = |index| self.timeline.positions().nth(index);
        let shown = (self.values_on && self.values.is_none()).then(|| self.step());
        let start = (self.moves.is_empty() && self.outlook.is_none()).then_some(0);
        if let Some(index) = shown.or(start).or(self.moves.iter().rposition(Option::is_none)) {
            return at(index).map(Request::Values);
        }
        // With every verdict known, there is time for more of what is on the screen.
        let values = || Request::values(self.timeline.position(), Some(self.values.as_ref()?));
        let judged = self.judged(self.step()).filter(|judged| !judged.is_explained);
        let explain = judged
            .filter(|_| !self.is_preview)
            .and_then(|judged| Some(Request::Explain(at(self.step() - 1)?, judged.played.cell())));
        explain.or_else(values)
    }

    /// Works out all that is wanted at once, for a command that has no screen to keep up. The
    /// moves that `explains` picks get their distances and their best reasons.
    pub(crate) fn complete(&mut self, engine: &mut Engine, explains: fn(&ReviewedMove) -> bool) {
        // Nothing is explained at the start, where no move has been made.
        self.seek(0);
        for step in 0..=self.moves.len() {
            if step == 0 || self.judged(step).is_some_and(explains) {
                self.seek(step);
                while let Some(request) = self.wanted() {
                    self.deliver(&request, engine.answer(&request));
                }
            }
        }
    }

    /// Takes an answer about a position of this game.
    pub(crate) fn deliver(&mut self, request: &Request, answer: Answer) {
        let Some(position) = request.position() else { return };
        let Some(index) = self.timeline.positions().position(|own| own == position) else {
            return;
        };
        match answer {
            Answer::Values(analysis) => self.take_values(index, &position, analysis),
            Answer::Explained(played, better) => {
                if let Some(Some(judged)) = self.moves.get_mut(index) {
                    (judged.played, judged.better, judged.is_explained) = (played, better, true);
                }
            }
            _ => {}
        }
    }

    /// Takes the values of `position`, which is the one after `index` moves.
    fn take_values(&mut self, index: usize, position: &Position, analysis: Analysis) {
        if index == 0 {
            self.outlook = Some((position.turn(), analysis.verdict().unwrap_or(Verdict::Tie)));
        }
        let played = self.timeline.line().get(index).and_then(|&cell| analysis.of(cell));
        if let Some((&played, before)) = played.zip(analysis.verdict())
            && self.moves[index].is_none()
        {
            let better = analysis.principal().copied().filter(|_| played.verdict() < before);
            let (seat, best) = (position.turn(), analysis.best().map(Move::cell).collect());
            self.moves[index] =
                Some(ReviewedMove { seat, played, before, best, better, is_explained: false });
            if better.is_some() && !self.placed {
                self.seek(index + 1);
            }
        }
        if self.values_on && index == self.step() {
            self.values = Some(analysis);
        }
    }

    /// Best play from the move under review. For a slip there are two lines: its punishment, and
    /// what the better move leads to.
    pub(crate) fn best_play(&self) -> BestPlay {
        let before = self.timeline.prefix(self.step().saturating_sub(1)).position();
        let openings = match (self.judged(self.step()), self.timeline.played().last()) {
            (Some(ReviewedMove { played, better: Some(better), .. }), _) => {
                vec![Opening::Slip(played.cell), Opening::Better(better.cell)]
            }
            (_, Some(&played)) => vec![Opening::Played(played)],
            (_, None) => vec![Opening::Best],
        };
        BestPlay::new(self.setup.clone(), before, openings)
    }

    /// A new game from just before the move under review. The coach has spoken, so it is aided.
    /// It is played at this keyboard, so the perfect level sits in for a friend.
    pub(crate) fn retry(&self) -> GameRecord {
        let mut setup = Setup { coach: true, rung: None, ..self.setup.clone() };
        for seat in Seat::BOTH {
            if let controller @ Controller::Friend(_) = &mut setup.seats[seat.index()] {
                *controller = match seat == setup.home {
                    true => Controller::Local,
                    false => Controller::Engine(Level::Perfect),
                };
            }
        }
        let timeline = self.timeline.prefix(self.step().saturating_sub(1));
        GameRecord { timeline, aided: true, ..GameRecord::new(setup) }
    }
}

/// The moves that people at this keyboard made in positions that were not already lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Accuracy {
    /// How many kept the verdict.
    pub(crate) kept: u32,
    /// How many there were.
    pub(crate) judged: u32,
}

impl Accuracy {
    /// Counts the moves of `record` whose verdicts take no time worth noticing.
    pub(crate) fn of_quick_verdicts(record: &GameRecord, solver: &mut Solver) -> Self {
        Self::of(&record.setup, &record.timeline, |_, position| solver.quick_verdict(position))
    }

    /// Counts the moves for which `verdict` knows the unfinished positions on either side. It is
    /// given the number of moves before each.
    pub(crate) fn of(
        setup: &Setup,
        timeline: &Timeline,
        mut verdict: impl FnMut(usize, &Position) -> Option<Verdict>,
    ) -> Self {
        let (mut accuracy, mut before) = (Self::default(), None);
        for (index, position) in timeline.positions().take(timeline.played().len() + 1).enumerate()
        {
            let (is_own, judges) = (setup.is_local(position.turn()), before.is_some());
            let now = match position.outcome() {
                _ if !is_own && !judges => None,
                None => verdict(index, &position),
                Some(outcome) => Some(verdict_for(position.turn(), outcome)),
            };
            if let Some((before, now)) = before.zip(now) {
                accuracy.judged += 1;
                accuracy.kept += u32::from(now.opposite() == before);
            }
            before = now.filter(|&now| is_own && now != Verdict::Loss);
        }
        accuracy
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::testing::cells;

    fn review(moves: &[usize]) -> Review {
        let setup = Setup::new(Position::tictactoe(Rule::Normal), Seat::First, Controller::Local);
        let timeline = Timeline::of(setup.start, cells(moves)).unwrap();
        let (mut review, mut engine) = (Review::new(setup, &timeline), Engine::new(0));
        while let Some(request) = review.wanted() {
            review.deliver(&request, engine.answer(&request));
        }
        review
    }

    #[test]
    fn it_opens_on_the_slip_and_blames_no_move_after_it() {
        // The edge loses; so does failing to block later, but by then the game is lost.
        let review = review(&[0, 1, 3, 2, 6]);
        let blamed: Vec<_> =
            review.moves().iter().flatten().map(|m| m.better.map(|b| b.cell.index())).collect();
        assert_eq!(blamed, [None, Some(4), None, None, None]);
        assert_eq!(review.step(), 2);
        assert_eq!(
            [0, 1, 2].map(|step| review.forecast(step).unwrap()),
            [Outcome::Tie, Outcome::Tie, Outcome::Won(Seat::First)]
        );
        assert_eq!(review.retry().timeline.line(), cells(&[0]));

        let (mut solver, whole) = (Engine::new(0).solver, review.timeline().prefix(5));
        let accuracy = Accuracy::of(review.setup(), &whole, |_, at| Some(solver.verdict(at)));
        assert_eq!(accuracy, Accuracy { kept: 3, judged: 4 });
    }

    #[test]
    fn a_game_with_no_moves_has_the_verdict_of_its_start() {
        assert_eq!(review(&[]).forecast(0), Some(Outcome::Tie));
    }

    #[test]
    fn a_faultless_game_opens_on_its_end() {
        let review = review(&[0, 4, 1, 2, 6, 3, 5, 7, 8]);
        assert_eq!((review.step(), review.forecast(9)), (9, Some(Outcome::Tie)));
    }
}
