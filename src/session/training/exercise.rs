//! A step of a lesson or a puzzle, in progress.

use crate::game::Game;
use crate::messages;
use crate::play::{Aid, Drill, Format, Match, Phase, Puzzle, Setup, Step, lessons};
use crate::solver::Taught;
use crate::store::PuzzleResult;

/// What an exercise belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::session) enum Subject {
    /// The index of a lesson, and of a step in it.
    Lesson(usize, usize),
    Graded(Puzzle),
    /// Set on the command line, so it counts for nothing.
    Own(Puzzle),
    Daily(Puzzle, DailyPlace),
}

/// One of the puzzles of one daily.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::session) struct DailyPlace {
    pub(super) game: Option<Game>,
    pub(super) day: i64,
    pub(super) index: usize,
}

/// What the player may choose, when no move is being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    /// An answer to a quiz.
    Number(u16),
    Retry,
    Answer,
    Next,
    Leave,
}

impl Offer {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Retry => "Retry".into(),
            Self::Answer => "Answer".into(),
            Self::Next => "Next".into(),
            Self::Leave => "Back".into(),
        }
    }
}

/// A drill or a quiz, and what it belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Exercise {
    /// Differs from that of every earlier exercise in this run.
    pub(crate) serial: usize,
    pub(in crate::session) subject: Subject,
    pub(super) drill: Drill,
    /// Whether its quiz has been answered rightly.
    pub(super) answered: bool,
    /// Whether its result has been counted.
    pub(super) scored: bool,
}

impl Exercise {
    pub(super) fn new(serial: usize, subject: Subject, setup: Setup, format: Format) -> Self {
        Self { serial, subject, drill: Drill::new(setup, format), answered: false, scored: false }
    }

    pub(crate) fn game(&self) -> &Match {
        self.drill.game()
    }

    pub(crate) fn phase(&self) -> Phase {
        if self.answered { Phase::Solved } else { self.drill.phase() }
    }

    pub(crate) fn is_lesson(&self) -> bool {
        self.step().is_some()
    }

    pub(crate) fn allows_tips(&self) -> bool {
        self.drill.format() != Format::Exam
    }

    /// Whether another one can be asked for without finishing this one.
    pub(crate) fn can_skip(&self) -> bool {
        matches!(self.subject, Subject::Graded(_))
    }

    pub(crate) fn title(&self) -> String {
        match self.subject {
            Subject::Lesson(lesson, _) => lessons().get(lesson).map_or("", |l| &l.title).into(),
            Subject::Graded(_) | Subject::Own(_) => "Puzzle".into(),
            Subject::Daily(_, place) => format!("Daily {}", messages::date(place.day)),
        }
    }

    /// What to read before moving, or after succeeding.
    pub(crate) fn brief(&self) -> String {
        match (self.subject, self.step()) {
            (Subject::Graded(puzzle) | Subject::Own(puzzle) | Subject::Daily(puzzle, _), _) => {
                messages::task(&puzzle)
            }
            (_, Some(step)) if self.phase() == Phase::Solved => step.moral.clone(),
            (_, step) => step.map(|step| step.text.clone()).unwrap_or_default(),
        }
    }

    /// Where the exercise stands, in a word or two.
    pub(crate) fn status(&self) -> String {
        let game = self.game();
        match (self.phase(), game.outcome()) {
            (Phase::Asking, _) if !self.offers().is_empty() => "Your answer".into(),
            (Phase::Asking, _) => messages::turn_with_mark(game.setup(), game.position().turn()),
            (Phase::Missed, _) if !self.allows_tips() => "This move lost it".into(),
            (Phase::Missed, _) => "Not quite".into(),
            (Phase::Solved, None) => "Solved".into(),
            (Phase::Solved, Some(outcome)) => {
                format!("Solved. {}", messages::result(game.setup(), outcome))
            }
        }
    }

    /// What is drawn to help, given whether the player has the counting aid on. The table would
    /// give a quiz away.
    pub(crate) fn aid(&self, counts: bool) -> Aid {
        let own = self.step().map_or(Aid::None, |step| step.aid);
        if counts && self.step().is_none_or(|step| step.quiz.is_none()) { Aid::Table } else { own }
    }

    /// What can be chosen. There is nothing while a move is being asked for.
    pub(crate) fn offers(&self) -> Vec<Offer> {
        use Offer::*;
        let quiz = self.step().and_then(|step| step.quiz.as_ref());
        let is_last = match self.subject {
            Subject::Lesson(lesson, step) => {
                !self.allows_tips()
                    || lessons()
                        .iter()
                        .skip(lesson)
                        .flat_map(|lesson| &lesson.steps)
                        .nth(step + 1)
                        .is_none()
            }
            Subject::Graded(_) => false,
            Subject::Own(_) => true,
            Subject::Daily(_, place) => place.index + 1 == Puzzle::DAILY,
        };
        match self.phase() {
            Phase::Asking => {
                quiz.iter().flat_map(|quiz| &quiz.options).map(|&number| Number(number)).collect()
            }
            Phase::Missed if !self.allows_tips() => vec![Retry, Leave],
            Phase::Missed if is_last || self.is_lesson() => vec![Retry, Answer],
            Phase::Missed => vec![Retry, Answer, Next],
            Phase::Solved if is_last => vec![Leave],
            Phase::Solved => vec![Next, Leave],
        }
    }

    /// How the first attempt went, once something has settled that.
    pub(super) fn result(&self) -> Option<PuzzleResult> {
        match self.phase() {
            Phase::Missed => Some(PuzzleResult::Missed),
            _ if self.drill.helped() => Some(PuzzleResult::Helped),
            Phase::Solved => Some(PuzzleResult::Solved),
            Phase::Asking => None,
        }
    }

    pub(super) fn taught(&self) -> Taught {
        self.step().map_or(Taught::Everything, |step| step.taught)
    }

    pub(super) fn step(&self) -> Option<&'static Step> {
        let Subject::Lesson(lesson, step) = self.subject else { return None };
        lessons().get(lesson)?.steps.get(step)
    }
}
