//! A lesson or a puzzle in progress, with its effect on what is remembered.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::Suite;
use crate::game::{Game, Position};
use crate::play::{Aid, Command, Drill, Event, Format, Phase, Puzzle, Step, lessons};
use crate::store::{Change, PuzzleResult};
use crate::words::{self, Note, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Topic {
    /// The index of a lesson, and of a step in it.
    Lesson(usize, usize),
    Puzzle(Puzzle),
    Daily(Puzzle, Date),
}

/// What the player may do after a miss or a success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    Retry,
    Answer,
    Next,
    Leave,
}

impl Offer {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Retry => "Retry",
            Self::Answer => "Answer",
            Self::Next => "Next",
            Self::Leave => "Back",
        }
    }
}

/// A drill, and what it belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Exercise {
    topic: Topic,
    drill: Drill,
    /// What runs of 1, 2, 3, ... cells are worth, where the lesson offers that table.
    worths: Vec<u16>,
    /// Whether its result has been counted.
    scored: bool,
    /// Whether this daily puzzle was already attempted in an earlier sitting.
    replay: bool,
    /// Whether the next puzzle is from the other game.
    mixed: bool,
}

impl Exercise {
    pub(crate) fn drill(&self) -> &Drill {
        &self.drill
    }

    pub(crate) fn is_lesson(&self) -> bool {
        matches!(self.topic, Topic::Lesson(..))
    }

    pub(crate) fn title(&self) -> String {
        match self.topic {
            Topic::Lesson(lesson, _) => lessons().get(lesson).map_or("", |l| &l.title).into(),
            Topic::Puzzle(_) => "Puzzle".into(),
            Topic::Daily(..) => "Daily puzzle".into(),
        }
    }

    /// What to read before moving, or after succeeding.
    pub(crate) fn brief(&self) -> String {
        match (self.topic, self.step()) {
            (Topic::Puzzle(puzzle) | Topic::Daily(puzzle, _), _) => words::task(&puzzle),
            (_, Some(step)) if self.drill.phase() == Phase::Solved => step.moral.clone(),
            (_, step) => step.map(|step| step.text.clone()).unwrap_or_default(),
        }
    }

    /// Where the exercise stands, in a word or two.
    pub(crate) fn verdict(&self) -> String {
        let game = self.drill.game();
        match (self.drill.phase(), game.outcome()) {
            (Phase::Asking, _) => words::turn_with_mark(game.setup(), game.position().turn()),
            (Phase::Missed, _) if self.drill.format() == Format::Exam => "This move lost it".into(),
            (Phase::Missed, _) => "Not quite".into(),
            (Phase::Solved, None) => "Solved".into(),
            (Phase::Solved, Some(outcome)) => {
                format!("Solved. {}", words::result(game.setup(), outcome))
            }
        }
    }

    pub(crate) fn aid(&self) -> Aid {
        self.step().map_or(Aid::None, |step| step.aid)
    }

    pub(crate) fn worths(&self) -> &[u16] {
        &self.worths
    }

    /// The ways on. There are none while a move is being asked for.
    pub(crate) fn offers(&self) -> Vec<Offer> {
        let exam = self.drill.format() == Format::Exam;
        match (self.drill.phase(), self.topic) {
            (Phase::Asking, _) => Vec::new(),
            (Phase::Missed, _) if exam => vec![Offer::Retry, Offer::Leave],
            (Phase::Missed, Topic::Puzzle(_)) => vec![Offer::Retry, Offer::Answer, Offer::Next],
            (Phase::Missed, _) => vec![Offer::Retry, Offer::Answer],
            (Phase::Solved, Topic::Daily(..)) => vec![Offer::Leave],
            (Phase::Solved, _) if exam => vec![Offer::Leave],
            (Phase::Solved, _) => vec![Offer::Next, Offer::Leave],
        }
    }

    /// Whether another one can be asked for without finishing this one.
    pub(crate) fn can_skip(&self) -> bool {
        matches!(self.topic, Topic::Puzzle(_))
    }

    fn narrate(&self, events: &[Event]) -> Vec<Note> {
        words::narrate(
            events,
            self.drill.game().setup(),
            self.step().map_or(Aid::Table, |step| step.aid),
        )
    }

    fn step(&self) -> Option<&'static Step> {
        let Topic::Lesson(lesson, step) = self.topic else { return None };
        lessons().get(lesson)?.steps.get(step)
    }
}

impl Suite {
    /// The lesson at `index`, from where it was left.
    pub(crate) fn lesson(&mut self, index: usize) -> Option<Exercise> {
        self.unpark(|topic| matches!(topic, Topic::Lesson(lesson, _) if lesson == index))
            .or_else(|| self.lesson_step(index, 0))
    }

    /// The index of the first lesson from `start` on that is not ticked, or else `start`.
    pub(crate) fn next_lesson(&self, start: usize) -> usize {
        let mut ahead = lessons().iter().skip(start);
        start + ahead.position(|lesson| !self.profile.has_done(&lesson.id)).unwrap_or(0)
    }

    /// The puzzle that was left unfinished, or a new one. With no game named, the games take turns.
    pub(crate) fn puzzle(&mut self, game: Option<Game>) -> Option<Exercise> {
        let mixed = game.is_none();
        let game = game.unwrap_or(Game::TicTacToe);
        let parked =
            self.unpark(|topic| matches!(topic, Topic::Puzzle(p) if p.position.game() == game));
        parked.or_else(|| self.new_puzzle(game)).map(|exercise| Exercise { mixed, ..exercise })
    }

    /// Today's puzzle. With no game named, the games take turns from day to day.
    pub(crate) fn daily(&mut self, game: Option<Game>) -> Option<Exercise> {
        let now = (self.now)();
        let day = now.as_second().div_euclid(24 * 60 * 60);
        let puzzle = Puzzle::daily(game.unwrap_or(Game::ALL[day.rem_euclid(2) as usize]), day)?;
        let topic = Topic::Daily(puzzle, TimeZone::UTC.to_datetime(now).date());
        self.unpark(|parked| parked == topic)
            .or_else(|| Some(self.pose(topic, puzzle.position, Format::PlayOut)))
    }

    /// The puzzle streak, and the best one.
    pub(crate) fn streaks(&self) -> Vec<String> {
        let (streak, best) = self.profile.streaks();
        vec![format!("streak {streak}"), format!("best {best}")]
    }

    /// Where `exercise` stands among others, in a few short parts.
    pub(crate) fn standing(&self, exercise: &Exercise) -> Vec<String> {
        match exercise.topic {
            Topic::Lesson(lesson, step) => {
                let steps = lessons().get(lesson).map_or(0, |lesson| lesson.steps.len());
                vec![format!("step {} of {steps}", step + 1), format!("lesson {}", lesson + 1)]
            }
            Topic::Puzzle(puzzle) => [vec![words::grade(puzzle.grade)], self.streaks()].concat(),
            Topic::Daily(puzzle, date) => vec![words::grade(puzzle.grade), date.to_string()],
        }
    }

    /// Carries out `command`, and says what happened.
    pub(crate) fn attempt(&mut self, exercise: &mut Exercise, command: Command) -> Vec<Note> {
        let was_solved = exercise.drill.phase() == Phase::Solved;
        let events = exercise.drill.apply(command, &mut self.engine);
        let mut notes = exercise.narrate(&events);
        self.record(exercise);
        if !was_solved && exercise.drill.phase() == Phase::Solved {
            notes.extend(self.congratulate(exercise));
        }
        notes
    }

    /// Takes up `offer`. Returns `None` if that leaves the exercises.
    pub(crate) fn accept(&mut self, exercise: &mut Exercise, offer: Offer) -> Option<Vec<Note>> {
        let mut events = Vec::new();
        match (offer, exercise.topic) {
            (Offer::Retry, _) => exercise.drill.retry(&mut self.engine),
            (Offer::Answer, _) => events = exercise.drill.answer(&mut self.engine),
            (Offer::Next, Topic::Puzzle(puzzle)) => {
                let (index, mixed) = (puzzle.position.game() as usize, exercise.mixed);
                let game = Game::ALL[(index + usize::from(mixed)) % Game::ALL.len()];
                *exercise = Exercise { mixed, ..self.new_puzzle(game)? };
            }
            (Offer::Next, Topic::Lesson(lesson, step)) => {
                *exercise = self
                    .lesson_step(lesson, step + 1)
                    .or_else(|| self.lesson_step(lesson + 1, 0))?;
            }
            (Offer::Next, Topic::Daily(..)) | (Offer::Leave, _) => return None,
        }
        self.record(exercise);
        Some(exercise.narrate(&events))
    }

    fn congratulate(&mut self, exercise: &Exercise) -> Option<Note> {
        let text = match exercise.topic {
            Topic::Puzzle(_) => return None,
            Topic::Daily(..) => self.share.clone()?,
            Topic::Lesson(index, step) => {
                let lesson =
                    lessons().get(index).filter(|lesson| step + 1 == lesson.steps.len())?;
                self.change(Change::LessonDone(lesson.id.clone()));
                format!("Lesson finished: {} done.", self.lessons_done())
            }
        };
        Some(Note::new(Tone::Plain, text))
    }

    /// Counts the first thing that settles a puzzle, and keeps the exercise to come back to.
    fn record(&mut self, exercise: &mut Exercise) {
        let drill = &exercise.drill;
        let result = match drill.phase() {
            Phase::Missed => Some(PuzzleResult::Missed),
            _ if drill.helped() => Some(PuzzleResult::Helped),
            Phase::Solved => Some(PuzzleResult::Solved),
            Phase::Asking => None,
        };
        if let (Topic::Daily(puzzle, date), Some(_)) = (exercise.topic, result) {
            self.share = Some(words::share(date, &puzzle, drill, exercise.replay));
        }
        if let Some(result) = result.filter(|_| !exercise.scored) {
            exercise.scored = true;
            let game = drill.game().position().game();
            match exercise.topic {
                Topic::Puzzle(_) => self.change(Change::Puzzle(game, result)),
                Topic::Daily(_, date) => self.change(Change::Daily(game, date.to_string(), result)),
                Topic::Lesson(..) => {}
            }
        }
        self.parked = (drill.phase() != Phase::Solved).then(|| exercise.clone());
    }

    fn unpark(&mut self, wanted: impl Fn(Topic) -> bool) -> Option<Exercise> {
        let mut exercise = self.parked.clone().filter(|parked| wanted(parked.topic))?;
        exercise.drill.retry(&mut self.engine);
        Some(exercise)
    }

    fn lesson_step(&mut self, lesson: usize, index: usize) -> Option<Exercise> {
        let step = lessons().get(lesson)?.steps.get(index)?;
        Some(self.pose(Topic::Lesson(lesson, index), step.board, step.format))
    }

    fn new_puzzle(&mut self, game: Game) -> Option<Exercise> {
        let grade = self.profile.grade(game);
        let mut found = Puzzle::find(game, grade, self.profile.seen(game, grade), &mut self.engine);
        if found.is_none() {
            self.change(Change::Restock(game, grade));
            found = Puzzle::find(game, grade, self.profile.seen(game, grade), &mut self.engine);
        }
        let puzzle = found?;
        self.change(Change::Seen(game, grade, puzzle.key()));
        Some(self.pose(Topic::Puzzle(puzzle), puzzle.position, Format::PlayOut))
    }

    fn pose(&mut self, topic: Topic, position: Position, format: Format) -> Exercise {
        let drill = Drill::new(position, format, &mut self.engine);
        let replay = matches!(topic, Topic::Daily(_, date) if self.profile.has_tried_daily(position.game(), &date.to_string()));
        let mut exercise =
            Exercise { topic, drill, worths: Vec::new(), scored: replay, replay, mixed: false };
        if exercise.aid() == Aid::Table {
            let lengths = 1..=words::TABLE_LENGTHS;
            exercise.worths = lengths.map(|len| self.engine.solver.nim().value(len)).collect();
        }
        self.parked.insert(exercise).clone()
    }
}
