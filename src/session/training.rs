//! Lessons and puzzles: going from one exercise to the next, and what that adds to the player's
//! progress.
//!
//! [`Training`] holds one [`Exercise`] at a time. A puzzle belongs to a series, which chooses the
//! next one: puzzles of a grade, the daily, the player's mistakes or a timed run. After the last
//! of a series comes its [`Summary`].

mod daily;
mod exercise;
pub(super) mod ladder;
mod lists;
mod mistakes;
mod summary;
mod terms;
mod timed;

pub(crate) use daily::today_puzzles;
pub(crate) use exercise::{Exercise, Offer};
pub(crate) use ladder::rung_of;
pub(crate) use lists::TrainingList;
pub(crate) use summary::{Score, Summary};

pub(super) use daily::{describe_today, today_status};
pub(super) use lists::{next_after, open_path_item};

use std::time::Instant;

use super::{Destination, Focus, Session, Storage, day_of};
use crate::game::{Game, Mark, Rule};
use crate::messages::{self, Note, Tone};
use crate::play::{
    Answer, Command, Event, GameRecord, Grade, PathItem, Phase, Puzzle, PuzzleRequest, Request,
    Setup, Step, lessons,
};
use crate::store::{Change, PuzzleKind, PuzzleResult};
use daily::Daily;
use exercise::Subject;
use mistakes::{MistakeRound, MistakeSearch};
use terms::Terms;
use timed::TimedRun;

/// Which puzzles are asked for. With no game, those of all games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleSource {
    /// With no grade, the player's own; and with no size, whichever suits the grade.
    Graded { game: Option<Game>, rule: Rule, size: Option<usize>, grade: Option<Grade> },
    /// The day counts from 1970, and with none it is today.
    Daily { game: Option<Game>, day: Option<i64> },
    /// The positions in which the player went wrong.
    Mistakes(Option<Game>),
    /// Rising puzzles against the clock.
    Timed(Option<Game>),
}

impl PuzzleSource {
    /// Puzzles of the player's own grade.
    const fn graded(game: Option<Game>, rule: Rule) -> Self {
        Self::Graded { game, rule, size: None, grade: None }
    }
}

/// The puzzles that follow one another, and how far they have come.
enum Series {
    Graded { game: Option<Game>, rule: Rule, size: Option<usize>, grade: Option<Grade> },
    Daily(Daily),
    Mistakes(MistakeRound),
    Timed(TimedRun),
}

/// Where the training stands.
#[derive(Default)]
enum State {
    #[default]
    Nothing,
    FindingPuzzle(PuzzleRequest),
    FindingMistakes,
    Exercise(Box<Exercise>),
    /// The series is over.
    Summary,
}

/// The exercise in hand, which stays when its screen is left.
#[derive(Default)]
pub(crate) struct Training {
    state: State,
    /// What was asked for, unless that was a lesson or one position.
    series: Option<(PuzzleSource, Series)>,
    /// How many exercises have been posed in this run.
    posed: usize,
    /// The lesson or rung that was opened last.
    path_item: Option<PathItem>,
    /// Whether the attempt at the exercise in hand counts for the rating, and what it did to it.
    is_rated: bool,
    rating_change: Option<String>,
    search: MistakeSearch,
    share: Option<String>,
    pub(super) notes: Vec<Note>,
}

impl Training {
    /// The exercise in hand, unless one is being looked for or the series is over.
    pub(crate) fn exercise(&self) -> Option<&Exercise> {
        if let State::Exercise(exercise) = &self.state { Some(exercise) } else { None }
    }

    /// Whether the exercise in hand is the last of the daily.
    pub(crate) fn is_last_of_daily(&self) -> bool {
        matches!(&self.series, Some((_, Series::Daily(daily))) if daily.index + 1 == Puzzle::DAILY)
    }

    /// What is said while there is neither an exercise nor a [`Summary`].
    pub(crate) fn notice(&self) -> &'static str {
        match self.state {
            State::FindingPuzzle(_) => "Finding a puzzle...",
            State::FindingMistakes => "Looking through your games...",
            _ => messages::NO_PUZZLE,
        }
    }

    /// What the exercise belongs to.
    pub(crate) fn title(&self) -> String {
        match (&self.series, self.exercise().map(|exercise| exercise.subject)) {
            (_, Some(Subject::Lesson(lesson, _))) => PathItem::Lesson(lesson).title().into(),
            (Some((_, Series::Daily(daily))), _) => format!("Daily {}", messages::date(daily.day)),
            (Some((_, Series::Mistakes(_))), _) => "Mistakes".into(),
            (Some((_, Series::Timed(_))), _) => "Timed run".into(),
            _ => "Puzzle".into(),
        }
    }

    /// Where the exercise stands among others, in a few short parts.
    pub(crate) fn standing(&self, storage: &Storage) -> Vec<String> {
        let series = self.series.as_ref().map(|(_, series)| series);
        match (series, self.exercise().map(|exercise| exercise.subject)) {
            (_, Some(Subject::Lesson(lesson, step))) => {
                vec![format!("step {} of {}", step + 1, lessons()[lesson].steps.len())]
            }
            (_, Some(Subject::Graded(puzzle))) => {
                let grade = messages::grade(puzzle.grade);
                // A narrow heading keeps only the first part.
                match self.rating_change.clone() {
                    Some(change) => vec![change, grade],
                    None => vec![grade, rating_status(storage)],
                }
            }
            (Some(Series::Daily(daily)), Some(Subject::Daily(puzzle))) => {
                let place = format!("{} of {}", daily.index + 1, Puzzle::DAILY);
                vec![
                    place,
                    self.rating_change.clone().unwrap_or_else(|| messages::grade(puzzle.grade)),
                ]
            }
            (Some(Series::Mistakes(round)), Some(_)) => vec![round.standing(storage)],
            (Some(Series::Timed(run)), _) if !matches!(self.state, State::Summary) => {
                run.standing()
            }
            _ => Vec::new(),
        }
    }

    /// What the exercise in hand did to the rating, if anything.
    pub(crate) fn rating_change(&self) -> Option<&str> {
        self.rating_change.as_deref()
    }

    /// The list that Esc returns to, unless that is the menu.
    pub(crate) fn list(&self) -> Option<TrainingList> {
        match &self.series {
            Some((_, Series::Daily(_))) => None,
            Some(_) => Some(TrainingList::Puzzles),
            None => self.exercise()?.is_lesson().then_some(TrainingList::Learn),
        }
    }

    /// Whether a timed run is on screen, with its clock running.
    pub(crate) fn is_clock_running(&self) -> bool {
        self.due().is_some()
    }

    /// The result of the last daily or timed run of this run, as a line to leave on the screen.
    pub(crate) fn share(&self) -> Option<&str> {
        self.share.as_deref()
    }

    /// Carries out `command` in the exercise.
    pub(crate) fn attempt(&mut self, command: Command, storage: &mut Storage) {
        self.update_exercise(storage, |exercise| exercise.apply(command));
    }

    /// The lesson at `index`, from where it was left.
    fn open_lesson(&mut self, index: usize) -> Destination {
        self.series = None;
        if !self.resume(|subject| matches!(subject, Subject::Lesson(lesson, _) if lesson == index))
        {
            self.pose_step(index, 0);
        }
        Destination::Exercise
    }

    /// The puzzle of `source` that was left unfinished, or else a new one.
    pub(super) fn seek_puzzle(
        &mut self,
        source: PuzzleSource,
        storage: &mut Storage,
    ) -> Destination {
        let is_same = self.series.as_ref().is_some_and(|(old, _)| *old == source);
        let goes_on = match source {
            PuzzleSource::Graded { .. } => is_same && self.resume(|_| true),
            PuzzleSource::Timed(_) => is_same && !matches!(self.state, State::Summary),
            PuzzleSource::Daily { .. } | PuzzleSource::Mistakes(_) => false,
        };
        if !goes_on {
            self.start_series(source, storage);
        }
        Destination::Exercise
    }

    /// Sets the player's own puzzle, in which `starter` is the mark of the side that started.
    pub(super) fn pose_own(&mut self, puzzle: Puzzle, starter: Mark) -> Destination {
        self.series = None;
        self.pose(
            Subject::Own(puzzle),
            Setup { starter, ..Setup::against_perfect(puzzle.position) },
            Terms::ALL,
        );
        Destination::Exercise
    }

    /// Opens today's five puzzles, or their results once they are done.
    pub(super) fn open_today(&mut self, storage: &mut Storage) -> Destination {
        self.seek_puzzle(PuzzleSource::Daily { game: None, day: None }, storage)
    }

    /// Keeps up with other terminals, and runs the clock of a timed run and the search for mistakes.
    pub(super) fn handle_events(
        &mut self,
        focus: Option<Focus>,
        now: Instant,
        storage: &mut Storage,
    ) {
        if matches!(focus, None | Some(Focus::Exercise)) {
            storage.reread_profile();
            self.follow_profile(storage);
            self.pass_over_settled_daily(storage);
        }
        let is_shown = focus == Some(Focus::Exercise) && !matches!(self.state, State::Summary);
        if let Some((_, Series::Timed(run))) = &mut self.series {
            run.tick(now, is_shown);
            if is_shown && run.is_out_of_time() {
                self.state = State::Summary;
                self.notes.push(Note::plain("Time is up."));
            }
        }
        let is_awaited = is_shown && matches!(self.state, State::FindingMistakes);
        self.search.go_on(focus.is_none() || is_awaited, storage);
        if is_awaited && self.search.is_done() {
            self.advance(storage);
        }
    }

    /// When the clock of a timed run next shows another time.
    pub(super) fn due(&self) -> Option<Instant> {
        let Some((_, Series::Timed(run))) = &self.series else { return None };
        run.due()
    }

    /// What the exercise is waiting for.
    pub(super) fn wanted(&self) -> Option<Request> {
        match &self.state {
            State::FindingPuzzle(request) => Some(Request::Puzzle(request.clone())),
            State::FindingMistakes => self.search.wanted(),
            State::Exercise(exercise) => exercise.drill.wanted(),
            State::Nothing | State::Summary => None,
        }
    }

    /// What can be worked out while the player is at the menu or a list.
    pub(super) fn background_request(&self) -> Option<Request> {
        self.search.wanted()
    }

    /// Takes the answer to `request`.
    pub(super) fn deliver(&mut self, request: &Request, answer: Answer, storage: &mut Storage) {
        match (request, answer) {
            (Request::Mistakes(_), answer) => {
                self.search.deliver(answer, storage);
                if matches!(self.state, State::FindingMistakes) {
                    self.advance(storage);
                }
            }
            (Request::Puzzle(asked), Answer::Puzzle(puzzle)) => {
                self.pose_found(asked, puzzle, storage)
            }
            (Request::Puzzle(_), _) => self.state = State::Nothing,
            (_, answer) => {
                self.update_exercise(storage, |exercise| exercise.drill.deliver(request, answer))
            }
        }
    }

    fn start_series(&mut self, source: PuzzleSource, storage: &mut Storage) {
        storage.reread_profile();
        let series = match source {
            PuzzleSource::Graded { game, rule, size, grade } => {
                Series::Graded { game, rule, size, grade }
            }
            PuzzleSource::Daily { game, day } => Series::Daily(Daily::open(game, day, storage)),
            PuzzleSource::Mistakes(game) => {
                self.search.start();
                Series::Mistakes(MistakeRound::new(game))
            }
            PuzzleSource::Timed(game) => Series::Timed(TimedRun::new(game, storage)),
        };
        (self.series, self.state) = (Some((source, series)), State::Nothing);
        self.notes.clear();
        self.follow_profile(storage);
        self.advance(storage);
    }

    /// Brings what is shown of the results into line with what is stored.
    fn follow_profile(&mut self, storage: &Storage) {
        let step = Some(storage.rating_step()).filter(|&step| self.is_rated && step != 0);
        self.rating_change =
            step.map(|step| messages::rating_moved(storage.profile().rating(), step));
        match &mut self.series {
            Some((_, Series::Daily(daily))) => {
                daily.follow(storage);
                self.share = daily.share(storage);
            }
            Some((_, Series::Timed(run))) => self.share = run.share().or(self.share.take()),
            _ => {}
        }
    }

    /// Goes on from a daily puzzle that has had its first attempt in another terminal.
    fn pass_over_settled_daily(&mut self, storage: &mut Storage) {
        let is_untried = match &self.state {
            State::Exercise(exercise) => !exercise.scored,
            state => matches!(state, State::FindingPuzzle(_)),
        };
        if is_untried
            && matches!(&self.series, Some((_, Series::Daily(daily))) if daily.is_settled())
        {
            self.notes = vec![Note::plain(messages::TRIED_ELSEWHERE)];
            self.advance(storage);
        }
    }

    /// Goes on to whatever comes next in the series.
    fn advance(&mut self, storage: &mut Storage) {
        let last = self.exercise().map(|exercise| exercise.game().position().game());
        let request = match self.series.as_mut().map(|(_, series)| series) {
            None => None,
            Some(&mut Series::Graded { game, rule, size, grade }) => {
                let game = game.unwrap_or_else(|| game_after(last, rule));
                let grade = grade.unwrap_or(storage.profile().rating().grade());
                let seen = storage.profile().seen(PuzzleKind(game, rule), grade);
                Some(PuzzleRequest::Graded { game, rule, size, grade, seen })
            }
            Some(Series::Daily(daily)) => daily.next(last.is_some()),
            Some(Series::Timed(run)) => run.next(game_after(last, Rule::Normal)),
            Some(Series::Mistakes(_)) if !self.search.is_done() => {
                return self.state = State::FindingMistakes;
            }
            Some(Series::Mistakes(round)) => match round.next(storage) {
                Some((mistake, millis)) => {
                    let setup = Setup::against_perfect(mistake.position);
                    return self.pose(Subject::Mistake(mistake, day_of(millis)), setup, Terms::ALL);
                }
                None => None,
            },
        };
        self.state = request.map_or(State::Summary, State::FindingPuzzle);
    }

    /// Poses the `puzzle` that was `asked` for.
    fn pose_found(&mut self, asked: &PuzzleRequest, puzzle: Puzzle, storage: &mut Storage) {
        let subject = match (&mut self.series, asked) {
            (Some((_, Series::Timed(run))), _) => {
                run.note_shown(&puzzle);
                Subject::Timed(puzzle)
            }
            (_, PuzzleRequest::Daily { .. }) => Subject::Daily(puzzle),
            (_, &PuzzleRequest::Graded { game, rule, grade, .. }) => {
                // Under the grade that the next request looks at, though a set size may lack it.
                storage.change(Change::Seen(PuzzleKind(game, rule), grade, puzzle.key()));
                Subject::Graded(puzzle)
            }
        };
        let terms = Terms::for_puzzle(&puzzle, storage.profile());
        self.pose(subject, Setup::against_perfect(puzzle.position), terms);
    }

    /// Lets `change` work on the exercise, then puts that into words and counts any result.
    fn update_exercise(
        &mut self,
        storage: &mut Storage,
        change: impl FnOnce(&mut Exercise) -> Vec<Event>,
    ) {
        let State::Exercise(exercise) = &mut self.state else { return };
        let was_solved = exercise.phase() == Phase::Solved;
        let events = change(exercise);
        self.notes.extend(exercise.narrate(&events));
        let result = exercise.result().filter(|_| !std::mem::replace(&mut exercise.scored, true));
        let now_solved = !was_solved && exercise.phase() == Phase::Solved;
        let (subject, helped) = (exercise.subject, exercise.drill.helped());
        if let Some(result) = result {
            self.count_first_attempt(subject, result, storage);
        }
        if now_solved {
            self.count_solution(subject, helped, storage);
        }
    }

    fn count_first_attempt(
        &mut self,
        subject: Subject,
        result: PuzzleResult,
        storage: &mut Storage,
    ) {
        match (self.series.as_mut().map(|(_, series)| series), subject) {
            (_, Subject::Graded(Puzzle { grade, .. })) => {
                storage.change(Change::Puzzle { grade, day: storage.today(), result });
                self.is_rated = true;
            }
            (Some(Series::Daily(daily)), _) => self.is_rated = daily.record(result, storage),
            (Some(Series::Timed(run)), _) => run.record(result, storage),
            _ => {}
        }
        self.follow_profile(storage);
    }

    fn count_solution(&mut self, subject: Subject, helped: bool, storage: &mut Storage) {
        match subject {
            Subject::Lesson(lesson, step) if step + 1 == lessons()[lesson].steps.len() => {
                storage.change(Change::LessonDone(lessons()[lesson].id.clone()));
                let next = next_after(PathItem::Lesson(lesson), storage);
                self.notes.push(messages::path_item_done(PathItem::Lesson(lesson), next));
            }
            Subject::Mistake(..) if helped => self.notes.push(Note::plain(messages::COMES_BACK)),
            Subject::Mistake(mistake, _) => storage.change(Change::MistakeSolved(mistake.position)),
            // The clock is running, so the next puzzle comes at once.
            Subject::Timed(_) => {
                self.notes = vec![Note::new(Tone::Good, "Solved. Here is the next.")];
                self.advance(storage);
            }
            _ => {}
        }
    }

    /// Whether the exercise in hand is unsolved and `wanted`. If so, it is made ready to go on.
    fn resume(&mut self, wanted: impl Fn(Subject) -> bool) -> bool {
        let State::Exercise(exercise) = &mut self.state else { return false };
        let goes_on = wanted(exercise.subject) && exercise.phase() != Phase::Solved;
        if goes_on {
            exercise.drill.retry();
        }
        goes_on
    }

    fn pose_step(&mut self, lesson: usize, step: usize) {
        let Step { position, taught, .. } = lessons()[lesson].steps[step];
        let terms = Terms::for_lesson(taught);
        self.pose(Subject::Lesson(lesson, step), Setup::against_perfect(position), terms);
    }

    fn pose(&mut self, subject: Subject, setup: Setup, terms: Terms) {
        (self.posed, self.is_rated, self.rating_change) = (self.posed + 1, false, None);
        self.state = State::Exercise(Box::new(Exercise::new(self.posed, subject, setup, terms)));
    }
}

impl Summary {
    /// The end of the series of puzzles, once that has been reached.
    pub(crate) fn of(session: &Session) -> Option<Self> {
        match (&session.training.state, &session.training.series.as_ref()?.1) {
            (State::Summary, Series::Daily(daily)) => Some(daily.summary(session)),
            (State::Summary, Series::Timed(run)) => Some(run.summary()),
            (State::Summary, Series::Mistakes(round)) => Some(round.summary(&session.storage)),
            _ => None,
        }
    }
}

impl Offer {
    /// Takes it up. With `None` the player stays with the exercises, and may have a question to answer.
    pub(crate) fn take(self, session: &mut Session) -> Option<Destination> {
        let Session { training, storage, .. } = session;
        match (self, training.exercise().map(|exercise| exercise.subject)) {
            (Self::Leave, _) => {
                return Some(training.list().map_or(Destination::Menu, Destination::Training));
            }
            (Self::Retry, _) => training.update_exercise(storage, Exercise::retry),
            (Self::Answer, _) => training.update_exercise(storage, Exercise::show_answer),
            (Self::Number(number), _) => match training.exercise()?.correction(number) {
                Some(note) => training.notes.push(note),
                None => training.update_exercise(storage, Exercise::accept_number),
            },
            (Self::Next, Some(Subject::Lesson(lesson, step))) => {
                if step + 1 < lessons()[lesson].steps.len() {
                    training.pose_step(lesson, step + 1);
                } else {
                    let next = next_after(PathItem::Lesson(lesson), storage)?;
                    return open_path_item(next, session).filter(|&to| to != Destination::Exercise);
                }
            }
            (Self::Next, _) => {
                training.notes.clear();
                training.advance(storage);
            }
            (Self::Again, _) => match training.series.as_mut()? {
                (_, Series::Daily(daily)) => {
                    daily.replay();
                    training.advance(storage);
                }
                &mut (source, _) => training.start_series(source, storage),
            },
            (Self::MorePuzzles, _) => {
                training.start_series(PuzzleSource::graded(None, Rule::Normal), storage)
            }
        }
        None
    }
}

/// The game that follows `last` among those that are played by `rule`.
fn game_after(last: Option<Game>, rule: Rule) -> Game {
    let mut games = Game::ALL.into_iter().filter(|game| game.has(rule));
    games.clone().find(|&game| Some(game) > last).or(games.next()).unwrap_or(Game::ALL[0])
}

/// Ticks the rung that the first result of a game has climbed, if any.
pub(super) fn count_game(record: &GameRecord, storage: &mut Storage) {
    if let Some(id) = record.setup.rung.as_deref().filter(|_| ladder::climbed(record).is_some()) {
        storage.change(Change::RungClimbed(id.into()));
    }
}

/// The player's rating, for a heading.
pub(super) fn rating_status(storage: &Storage) -> String {
    messages::rating(storage.profile().rating())
}
