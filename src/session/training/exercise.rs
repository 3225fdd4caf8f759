//! A step of a lesson or a puzzle, in progress.

use super::terms::Terms;
use crate::messages::{self, Note, Tone};
use crate::play::{
    BestPlay, Command, Drill, Event, Format, Match, Mistake, PathItem, Phase, Puzzle, Refusal,
    Setup, Step, lessons,
};
use crate::solver::Aid;
use crate::store::PuzzleResult;

/// What an exercise is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::session) enum Subject {
    /// The index of a lesson, and of a step in it.
    Lesson(usize, usize),
    Graded(Puzzle),
    /// Set on the command line, so it counts for nothing.
    Own(Puzzle),
    Daily(Puzzle),
    Timed(Puzzle),
    /// With the number of the day on which it was made.
    Mistake(Mistake, i64),
}

/// What the player may choose, when no move is being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    /// An answer to a quiz.
    Number(u16),
    Retry,
    Answer,
    Next,
    /// The whole series once more.
    Again,
    /// Puzzles of the player's own grade.
    MorePuzzles,
    Leave,
}

impl Offer {
    /// What it is called.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Retry => "Retry".into(),
            Self::Answer => "Answer".into(),
            Self::Next => "Next".into(),
            Self::Again => "Again".into(),
            Self::MorePuzzles => "More puzzles".into(),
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
    terms: Terms,
    /// Whether its quiz has been answered rightly.
    answered: bool,
    /// Whether its result has been counted.
    pub(super) scored: bool,
}

impl Exercise {
    /// The exercise that `subject` poses, in the game of `setup`.
    pub(super) fn new(serial: usize, subject: Subject, setup: Setup, terms: Terms) -> Self {
        let format = match subject {
            Subject::Lesson(lesson, step) => lessons()[lesson].steps[step].format,
            Subject::Mistake(..) => Format::OneMove,
            _ => Format::Puzzle,
        };
        let drill = Drill::new(setup, format);
        Self { serial, subject, drill, terms, answered: false, scored: false }
    }

    /// The game on the board.
    pub(crate) fn game(&self) -> &Match {
        self.drill.game()
    }

    /// Whether it is being asked, was missed or is solved.
    pub(crate) fn phase(&self) -> Phase {
        if self.answered { Phase::Solved } else { self.drill.phase() }
    }

    /// Best play from the move that solved it or missed it.
    pub(in crate::session) fn best_play(&self) -> Option<BestPlay> {
        self.drill.best_play()
    }

    /// Whether it is a step of a lesson.
    pub(crate) fn is_lesson(&self) -> bool {
        self.step().is_some()
    }

    /// Whether `t` works.
    pub(crate) fn allows_tips(&self) -> bool {
        !self.is_exam() && !matches!(self.subject, Subject::Timed(_))
    }

    /// Whether another one can be asked for without finishing this one.
    pub(crate) fn can_skip(&self) -> bool {
        matches!(self.subject, Subject::Graded(_) | Subject::Mistake(..))
    }

    /// What to read before moving, or after succeeding.
    pub(crate) fn brief(&self) -> String {
        match self.subject {
            Subject::Graded(puzzle)
            | Subject::Own(puzzle)
            | Subject::Daily(puzzle)
            | Subject::Timed(puzzle) => messages::task(&puzzle, self.terms.taught),
            Subject::Mistake(mistake, day) => messages::mistake_task(&mistake, day),
            Subject::Lesson(lesson, step) => {
                let Step { text, moral, .. } = &lessons()[lesson].steps[step];
                (if self.phase() == Phase::Solved { moral } else { text }).clone()
            }
        }
    }

    /// What is said before the offers, in a word or two.
    pub(crate) fn status(&self) -> String {
        let game = self.game();
        match (self.phase(), game.outcome()) {
            (Phase::Asking, _) => "Your answer".into(),
            (Phase::Missed, _) if self.is_exam() => "This move lost it".into(),
            (Phase::Missed, _) => "Not quite".into(),
            (Phase::Solved, _) if self.drill.helped() && !self.is_lesson() => {
                "Solved with help".into()
            }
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
        let has_next = match self.subject {
            Subject::Lesson(lesson, step) => {
                step + 1 < lessons()[lesson].steps.len()
                    || PathItem::Lesson(lesson).following().next().is_some()
            }
            subject => !matches!(subject, Subject::Own(_)),
        };
        match self.phase() {
            Phase::Asking => {
                quiz.iter().flat_map(|quiz| &quiz.options).map(|&number| Number(number)).collect()
            }
            Phase::Missed if self.is_exam() => vec![Retry, Leave],
            Phase::Missed if !self.allows_tips() => vec![Next],
            Phase::Missed if !has_next || self.is_lesson() => vec![Retry, Answer],
            Phase::Missed => vec![Retry, Answer, Next],
            Phase::Solved if has_next => vec![Next, Leave],
            Phase::Solved => vec![Leave],
        }
    }

    /// Carries out `command`, unless it asks for help that is not given here.
    pub(super) fn apply(&mut self, command: Command) -> Vec<Event> {
        match command {
            Command::Tip if !self.allows_tips() => vec![Event::Refused(Refusal::NotHere)],
            _ => self.drill.apply(command),
        }
    }

    /// Takes a miss off the board.
    pub(super) fn retry(&mut self) -> Vec<Event> {
        self.drill.retry();
        Vec::new()
    }

    /// Takes a miss off the board, and has the right move named.
    pub(super) fn show_answer(&mut self) -> Vec<Event> {
        self.drill.show_answer();
        Vec::new()
    }

    /// What is said if `number` is a wrong answer to the quiz.
    pub(super) fn correction(&self, number: u16) -> Option<Note> {
        let quiz = self.step()?.quiz.as_ref().filter(|quiz| quiz.answer != number)?;
        Some(Note::new(Tone::Bad, format!("Not {number}. {}", quiz.hint)))
    }

    /// Counts the quiz as answered.
    pub(super) fn accept_number(&mut self) -> Vec<Event> {
        self.answered = true;
        Vec::new()
    }

    /// `events` in words. While the exercise goes on, a right move gives none of the next away.
    pub(super) fn narrate(&self, events: &[Event]) -> Vec<Note> {
        let taught = self.terms.taught;
        let notes = |event: &Event| match self.terms.simplify(event.clone()) {
            Event::Right(right) if self.phase() == Phase::Asking => {
                vec![messages::right_so_far(&right, taught)]
            }
            event => messages::narrate(&[event], self.game().setup(), taught),
        };
        events.iter().flat_map(notes).collect()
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

    fn is_exam(&self) -> bool {
        self.drill.format() == Format::Exam
    }

    fn step(&self) -> Option<&'static Step> {
        let Subject::Lesson(lesson, step) = self.subject else { return None };
        lessons().get(lesson)?.steps.get(step)
    }
}
