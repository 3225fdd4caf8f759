//! Going from one exercise to the next, and what that adds to the player's progress.

pub(super) mod exercise;
pub(super) mod ladder;
mod lists;

pub(crate) use exercise::{Exercise, Offer};
pub(crate) use lists::{Item, TrainingList};

use super::{Destination, Storage};
use crate::game::{Game, Mark, Rule};
use crate::messages::{self, Note, Tone};
use crate::play::{
    Answer, Command, Drill, Event, Format, GameRecord, Grade, Phase, Puzzle, PuzzleRequest,
    Request, Setup, lessons,
};
use crate::store::{Change, PuzzleKind, PuzzleResult};
use exercise::{DailyPlace, Subject};

/// The number of the UTC day that holds this many milliseconds since 1970 began.
pub(crate) fn day_of(millis: u64) -> i64 {
    (millis / (24 * 60 * 60 * 1000)) as i64
}

/// Which puzzles are asked for. With no game, the games take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleSource {
    /// With no grade, the player's own; and with no size, whichever suits the grade.
    Graded { game: Option<Game>, rule: Rule, size: Option<usize>, grade: Option<Grade> },
    /// The day counts from 1970, and with none it is today.
    Daily { game: Option<Game>, day: Option<i64> },
}

/// The exercise in hand, which stays when its screen is left.
#[derive(Default)]
pub(crate) struct Training {
    exercise: Option<Exercise>,
    /// What led to the puzzle in hand.
    quest: Option<PuzzleSource>,
    /// The puzzle that is still being looked for.
    wish: Option<PuzzleRequest>,
    posed: usize,
    /// The first attempts at the daily in hand, and whether they are today's and so are stored.
    results: Vec<PuzzleResult>,
    is_today: bool,
    share: Option<String>,
    pub(super) notes: Vec<Note>,
}

impl Training {
    /// The exercise in hand, or `None` while a puzzle is being looked for.
    pub(crate) fn exercise(&self) -> Option<&Exercise> {
        self.exercise.as_ref()
    }

    /// The result of the daily that was opened in this run.
    pub(crate) fn share(&self) -> Option<&str> {
        self.share.as_deref()
    }

    /// Where the exercise stands among others, in a few short parts.
    pub(crate) fn standing(&self, storage: &Storage) -> Vec<String> {
        match self.exercise().map(|exercise| exercise.subject) {
            Some(Subject::Lesson(lesson, step)) => {
                let steps = lessons().get(lesson).map_or(0, |lesson| lesson.steps.len());
                vec![format!("step {} of {steps}", step + 1), format!("lesson {}", lesson + 1)]
            }
            Some(Subject::Graded(puzzle)) => {
                [vec![messages::grade(puzzle.grade)], TrainingList::Puzzles.progress(storage)]
                    .concat()
            }
            Some(Subject::Daily(puzzle, place)) => {
                vec![
                    format!("{} of {}", place.index + 1, Puzzle::DAILY),
                    messages::grade(puzzle.grade),
                ]
            }
            Some(Subject::Own(_)) | None => Vec::new(),
        }
    }

    /// Carries out `command` in the exercise.
    pub(crate) fn attempt(&mut self, command: Command, storage: &mut Storage) {
        self.work(storage, |exercise| exercise.drill.apply(command));
    }

    /// Takes up `offer`. Returns false if that leaves the exercises.
    pub(crate) fn accept(&mut self, offer: Offer, storage: &mut Storage) -> bool {
        let Some(exercise) = self.exercise() else { return false };
        let (subject, quiz) =
            (exercise.subject, exercise.step().and_then(|step| step.quiz.as_ref()));
        let mut silently = |change: fn(&mut Drill)| {
            self.work(storage, |exercise| {
                change(&mut exercise.drill);
                Vec::new()
            })
        };
        match (offer, subject) {
            (Offer::Retry, _) => silently(Drill::retry),
            (Offer::Answer, _) => silently(Drill::tell),
            (Offer::Number(number), _) => match quiz.filter(|quiz| quiz.answer != number) {
                Some(quiz) => {
                    self.notes.push(Note::new(Tone::Bad, format!("Not {number}. {}", quiz.hint)))
                }
                None => self.work(storage, |exercise| {
                    exercise.answered = true;
                    Vec::new()
                }),
            },
            (Offer::Next, Subject::Lesson(lesson, step)) => {
                return self
                    .pose_step(lesson, step + 1)
                    .or_else(|| self.pose_step(lesson + 1, 0))
                    .is_some();
            }
            (Offer::Next, Subject::Graded(puzzle)) => {
                self.wish_for_graded(Some(puzzle.position.game()), storage)
            }
            (Offer::Next, Subject::Daily(_, DailyPlace { game, day, index })) => {
                self.wish(PuzzleRequest::Daily { game, day, index: index + 1 });
            }
            (Offer::Next, Subject::Own(_)) | (Offer::Leave, _) => return false,
        }
        true
    }

    /// The lesson at `index`, from where it was left.
    pub(super) fn open_lesson(&mut self, index: usize) -> Option<Destination> {
        let is_it = |subject| matches!(subject, Subject::Lesson(lesson, _) if lesson == index);
        if self.take_up_again(is_it) {
            Some(Destination::Exercise)
        } else {
            self.pose_step(index, 0)
        }
    }

    /// The puzzle of `quest` that was left unfinished, or else a new one.
    pub(super) fn seek_puzzle(
        &mut self,
        quest: PuzzleSource,
        storage: &mut Storage,
    ) -> Destination {
        let is_same = self.quest.replace(quest) == Some(quest);
        match quest {
            PuzzleSource::Graded { .. }
                if self
                    .take_up_again(|subject| is_same && matches!(subject, Subject::Graded(_))) => {}
            PuzzleSource::Graded { .. } => self.wish_for_graded(None, storage),
            PuzzleSource::Daily { game, day } => {
                let day = day.unwrap_or(storage.today());
                (self.results, self.is_today) =
                    (storage.profile().daily(game, day), day == storage.today());
                self.wish(PuzzleRequest::Daily {
                    game,
                    day,
                    index: self.results.len() % Puzzle::DAILY,
                });
                self.share = daily_line(game, day, storage);
                self.notes.extend(self.share.clone().map(Note::plain));
            }
        }
        Destination::Exercise
    }

    pub(super) fn pose_own(&mut self, puzzle: Puzzle, starter: Mark) -> Destination {
        self.pose(
            Subject::Own(puzzle),
            Setup { starter, ..Setup::against_perfect(puzzle.position) },
            Format::PlayOut,
        )
    }

    /// Opens today's five puzzles.
    pub(super) fn open_today(&mut self, storage: &mut Storage) -> Destination {
        self.seek_puzzle(PuzzleSource::Daily { game: None, day: None }, storage)
    }

    pub(super) fn wanted(&self) -> Option<Request> {
        self.wish.clone().map(Request::Puzzle).or_else(|| self.exercise()?.drill.wanted())
    }

    pub(super) fn deliver(&mut self, request: &Request, answer: Answer, storage: &mut Storage) {
        let (subject, puzzle) = match (self.wish.take(), answer) {
            (Some(PuzzleRequest::Daily { game, day, index }), Answer::Puzzle(puzzle)) => {
                (Subject::Daily(puzzle, DailyPlace { game, day, index }), puzzle)
            }
            (Some(PuzzleRequest::Graded { game, rule, grade, .. }), Answer::Puzzle(puzzle)) => {
                // Under the grade that the next wish looks at, though a set size may lack it.
                storage.change(Change::Seen(PuzzleKind(game, rule), grade, puzzle.key()));
                (Subject::Graded(puzzle), puzzle)
            }
            (_, answer) => {
                return self.work(storage, |exercise| exercise.drill.deliver(request, answer));
            }
        };
        self.pose(subject, Setup::against_perfect(puzzle.position), Format::PlayOut);
    }

    /// Lets `change` work on the exercise, then puts that into words and counts any result.
    fn work(&mut self, storage: &mut Storage, change: impl FnOnce(&mut Exercise) -> Vec<Event>) {
        let Some(exercise) = &mut self.exercise else { return };
        let was_solved = exercise.phase() == Phase::Solved;
        let events = change(exercise);
        self.notes.extend(messages::narrate(&events, exercise.game().setup(), exercise.taught()));
        let result = exercise.result().filter(|_| !std::mem::replace(&mut exercise.scored, true));
        let now_solved = !was_solved && exercise.phase() == Phase::Solved;
        match (exercise.subject, result) {
            (Subject::Graded(Puzzle { position, grade, .. }), Some(result)) => {
                storage.change(Change::Puzzle(
                    PuzzleKind(position.game(), position.rule()),
                    grade,
                    result,
                ));
            }
            (Subject::Daily(_, place), Some(result)) => self.score_daily(place, result, storage),
            _ => {}
        }
        if now_solved {
            let note = self.congratulate(storage).map(Note::plain);
            self.notes.extend(note);
        }
    }

    fn score_daily(
        &mut self,
        DailyPlace { game, day, index }: DailyPlace,
        result: PuzzleResult,
        storage: &mut Storage,
    ) {
        if self.results.len() != index {
            return;
        }
        self.results.push(result);
        self.share = if self.is_today {
            storage.change(Change::Daily { game, day, index, result });
            daily_line(game, day, storage)
        } else {
            Some(messages::share(day, game, &self.results, 0) + " (practice)")
        };
    }

    fn congratulate(&mut self, storage: &mut Storage) -> Option<String> {
        match self.exercise()?.subject {
            Subject::Daily(_, place) if place.index + 1 == Puzzle::DAILY => {
                self.share.as_ref().map(|line| format!("{line} {}", messages::SIGNS))
            }
            Subject::Lesson(index, step) => {
                let lesson =
                    lessons().get(index).filter(|lesson| step + 1 == lesson.steps.len())?;
                storage.change(Change::LessonDone(lesson.id.clone()));
                Some(format!(
                    "Lesson finished: {}.",
                    TrainingList::Lessons.progress(storage).concat()
                ))
            }
            _ => None,
        }
    }

    /// Whether the exercise in hand is unsolved and `wanted`. If so, it is made ready to go on.
    fn take_up_again(&mut self, wanted: impl Fn(Subject) -> bool) -> bool {
        let exercise = self
            .exercise
            .as_mut()
            .filter(|held| wanted(held.subject) && held.phase() != Phase::Solved);
        exercise.map(|exercise| exercise.drill.retry()).is_some()
    }

    /// Asks for the graded puzzle that comes after one of the game `last`.
    fn wish_for_graded(&mut self, last: Option<Game>, storage: &Storage) {
        let Some(PuzzleSource::Graded { game, rule, size, grade }) = self.quest else {
            return;
        };
        let ahead = Game::ALL.into_iter().cycle().skip(last.map_or(0, |last| last as usize + 1));
        let next = ahead.take(Game::ALL.len()).find(|game| game.has(rule));
        let Some(game) = game.or(next) else { return };
        let grade = grade.unwrap_or(storage.profile().grade(PuzzleKind(game, rule)).0);
        self.wish(PuzzleRequest::Graded {
            game,
            rule,
            size,
            grade,
            seen: storage.profile().seen(PuzzleKind(game, rule), grade),
        });
    }

    fn wish(&mut self, wish: PuzzleRequest) {
        (self.wish, self.exercise) = (Some(wish), None);
        self.notes.clear();
    }

    fn pose_step(&mut self, lesson: usize, index: usize) -> Option<Destination> {
        let step = lessons().get(lesson)?.steps.get(index)?;
        Some(self.pose(
            Subject::Lesson(lesson, index),
            Setup::against_perfect(step.position),
            step.format,
        ))
    }

    fn pose(&mut self, subject: Subject, setup: Setup, format: Format) -> Destination {
        self.posed += 1;
        self.wish = None;
        self.exercise = Some(Exercise::new(self.posed, subject, setup, format));
        Destination::Exercise
    }
}

/// Counts the first result of a game towards the player's progress.
pub(super) fn count_game(record: &GameRecord, storage: &mut Storage) {
    if let Some(id) = record.setup.rung.as_deref().filter(|_| ladder::climbed(record).is_some()) {
        storage.change(Change::RungClimbed(id.into()));
    }
}

/// The player's rating, for the menu.
pub(super) fn rating_status(_storage: &Storage) -> Option<String> {
    None
}

/// How far the player has come with today's puzzles, for the menu.
pub(super) fn today_status(storage: &Storage) -> Option<String> {
    Some(format!("{} of {}", storage.profile().daily(None, storage.today()).len(), Puzzle::DAILY))
}

/// A sentence or two about today's puzzles.
pub(super) fn describe_today(storage: &Storage) -> String {
    let fresh = "Five puzzles of rising grade, the same for everybody on this UTC date.";
    let line = daily_line(None, storage.today(), storage);
    line.map_or(fresh.into(), |line| format!("{line}. {}", messages::SIGNS))
}

/// The stored result of a daily, as the line to share.
fn daily_line(game: Option<Game>, day: i64, storage: &Storage) -> Option<String> {
    let results = storage.profile().daily(game, day);
    let is_latest = day == storage.today() && results.len() == Puzzle::DAILY;
    let streak = if is_latest { storage.profile().daily_streaks(day).0 } else { 0 };
    (!results.is_empty()).then(|| messages::share(day, game, &results, streak))
}
