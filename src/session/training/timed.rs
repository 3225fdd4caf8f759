//! A run of rising puzzles, against the clock.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::Offer;
use super::summary::{Score, Summary};
use crate::game::{Game, Rule};
use crate::messages;
use crate::play::{Grade, Puzzle, PuzzleRequest};
use crate::session::Storage;
use crate::store::{Change, PuzzleResult};

const LENGTH: Duration = Duration::from_secs(3 * 60);
/// The run ends at this many misses.
const MISSES: usize = 3;
/// How many puzzles are solved at each grade.
const AT_EACH_GRADE: usize = 2;

/// A run, and its clock, which stands still while the player is on another screen.
pub(super) struct TimedRun {
    game: Option<Game>,
    scores: Vec<Score>,
    /// The puzzle in hand, and the keys of all that have been shown.
    shown: Option<Puzzle>,
    seen: BTreeSet<String>,
    left: Duration,
    /// When that much was left, if the clock is running.
    running_since: Option<Instant>,
    best_before: u32,
}

impl TimedRun {
    /// A run in `game`, or in the games in turn.
    pub(super) fn new(game: Option<Game>, storage: &Storage) -> Self {
        Self {
            game,
            scores: Vec::new(),
            shown: None,
            seen: BTreeSet::new(),
            left: LENGTH,
            running_since: None,
            best_before: storage.profile().timed_best(game),
        }
    }

    /// Takes the time that has passed off the clock, which from `now` `runs` or stands still.
    pub(super) fn tick(&mut self, now: Instant, runs: bool) {
        let passed = self.running_since.map_or(Duration::ZERO, |since| now - since);
        self.left = self.left.saturating_sub(passed);
        self.running_since = (runs && !self.is_over()).then_some(now);
    }

    /// When the clock next shows another second.
    pub(super) fn due(&self) -> Option<Instant> {
        let next = Duration::from_secs(self.seconds_left().saturating_sub(1));
        Some(self.running_since? + (self.left - next))
    }

    /// Whether the clock has run out.
    pub(super) fn is_out_of_time(&self) -> bool {
        self.left.is_zero()
    }

    /// Asks for the next puzzle, unless the run is over. `in_turn` is the game whose turn it is.
    pub(super) fn next(&self, in_turn: Game) -> Option<PuzzleRequest> {
        let number = 1 + self.count(PuzzleResult::Solved) / AT_EACH_GRADE;
        (!self.is_over()).then(|| PuzzleRequest::Graded {
            game: self.game.unwrap_or(in_turn),
            rule: Rule::Normal,
            size: None,
            grade: Grade::new(number.try_into().unwrap_or(Grade::TOP)),
            seen: self.seen.clone(),
        })
    }

    /// Notes that `puzzle` is the one in hand.
    pub(super) fn note_shown(&mut self, puzzle: &Puzzle) {
        self.shown = Some(*puzzle);
        self.seen.insert(puzzle.key());
    }

    /// Counts `result`. A new best is stored at once, so that quitting loses nothing.
    pub(super) fn record(&mut self, result: PuzzleResult, storage: &mut Storage) {
        let score = |Puzzle { position, grade, .. }| Score { game: position.game(), grade, result };
        self.scores.extend(self.shown.take().map(score));
        if result == PuzzleResult::Solved && self.solved() > self.best_before {
            storage.change(Change::TimedScore(self.game, self.solved()));
        }
    }

    /// The time left, the score and the misses.
    pub(super) fn standing(&self) -> Vec<String> {
        vec![
            messages::time_left(self.left),
            format!("score {}", self.solved()),
            format!("{}/{MISSES} missed", self.count(PuzzleResult::Missed)),
        ]
    }

    /// The score so far as a line to keep, once a puzzle has been tried.
    pub(super) fn share(&self) -> Option<String> {
        let line = || messages::timed_share(self.game, self.solved(), self.best_before);
        (!self.scores.is_empty()).then(line)
    }

    /// What is shown once the run is over.
    pub(super) fn summary(&self) -> Summary {
        let cause = if self.is_out_of_time() { "Out of time" } else { "Three misses" };
        Summary {
            headline: format!("{cause}: you scored {}", self.solved()),
            scores: self.scores.clone(),
            lines: vec![messages::timed_best(self.solved(), self.best_before)],
            offers: vec![Offer::Again, Offer::Leave],
            ..Summary::default()
        }
    }

    fn is_over(&self) -> bool {
        self.is_out_of_time() || self.count(PuzzleResult::Missed) >= MISSES
    }

    fn seconds_left(&self) -> u64 {
        self.left.as_secs() + u64::from(self.left.subsec_nanos() > 0)
    }

    fn solved(&self) -> u32 {
        self.count(PuzzleResult::Solved) as u32
    }

    fn count(&self, result: PuzzleResult) -> usize {
        self.scores.iter().filter(|score| score.result == result).count()
    }
}
