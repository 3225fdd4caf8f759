//! How far the player has come with the puzzles and the dailies.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::{Game, Rule};
use crate::play::{Grade, Puzzle};

/// The most puzzles remembered in one grade, which keeps the profile small.
const MOST_SEEN: usize = 400;
/// How many days back the results of dailies are kept.
const DAYS_KEPT: i64 = 60;

/// The puzzles of one game under one rule, which are climbed apart from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PuzzleKind(pub(crate) Game, pub(crate) Rule);

impl PuzzleKind {
    pub(super) fn id(self) -> String {
        match self.1 {
            Rule::Normal => self.0.info().id.into(),
            rule => format!("{}-{}", self.0.info().id, rule.id()),
        }
    }
}

/// How the first attempt at a puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PuzzleResult {
    Solved,
    Helped,
    Missed,
}

/// Progress through one course.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Climb {
    /// The first release's measure, two steps to a grade. A grade reached there counts here too.
    rating: u8,
    /// Puzzles solved, less those missed.
    points: u32,
    /// The keys of the puzzles shown, by grade.
    seen: BTreeMap<String, BTreeSet<String>>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// The points at which `grade` begins. Each grade takes three more than the one before.
fn threshold(grade: u8) -> u32 {
    (1..u32::from(grade)).map(|below| 3 + 3 * below).sum()
}

impl Climb {
    pub(super) fn grade(&self) -> (Grade, Option<u32>) {
        let points = self.points();
        let number = (1..=Grade::TOP).rfind(|&grade| threshold(grade) <= points).unwrap_or(1);
        (Grade::new(number), (number < Grade::TOP).then(|| threshold(number + 1) - points))
    }

    pub(super) fn seen(&self, grade: Grade) -> BTreeSet<String> {
        self.seen.get(&grade.number().to_string()).cloned().unwrap_or_default()
    }

    pub(super) fn see(&mut self, grade: Grade, key: &str) {
        let seen = self.seen.entry(grade.number().to_string()).or_default();
        if seen.contains(key) || seen.len() >= MOST_SEEN {
            seen.clear();
        }
        seen.insert(key.into());
    }

    /// An easier puzzle than the player's own grade earns nothing, and a harder one costs nothing.
    pub(super) fn score(&mut self, grade: Grade, result: PuzzleResult) {
        let (points, own) = (self.points(), self.grade().0);
        self.points = match result {
            PuzzleResult::Solved if grade >= own => {
                points.saturating_add(1).min(threshold(Grade::TOP + 1))
            }
            PuzzleResult::Missed if grade <= own => points.saturating_sub(1),
            _ => points,
        };
        // Or else the rating would hold up a grade that has just been lost.
        let earned = Self { points: self.points, ..Self::default() }.grade().0;
        self.rating = self.rating.min(2 * earned.number() - 1);
    }

    fn points(&self) -> u32 {
        self.points.max(threshold(Grade::new(1 + self.rating / 2).number()))
    }
}

/// The results of recent dailies, and the run of days. Days count from 1970, in UTC.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Dailies {
    /// By day, and then by game or "mixed".
    results: BTreeMap<String, BTreeMap<String, Vec<PuzzleResult>>>,
    last_finished: Option<i64>,
    streak: u32,
    best_streak: u32,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl Dailies {
    pub(super) fn results(&self, game: Option<Game>, day: i64) -> Vec<PuzzleResult> {
        let results = self.results.get(&day.to_string()).and_then(|day| day.get(name(game)));
        results.cloned().unwrap_or_default()
    }

    pub(super) fn streaks(&self, today: i64) -> (u32, u32) {
        let alive = self.last_finished.is_some_and(|last| last >= today - 1);
        (if alive { self.streak } else { 0 }, self.best_streak)
    }

    /// Returns whether this was the first attempt at the next puzzle, which alone is kept.
    pub(super) fn record(
        &mut self,
        game: Option<Game>,
        day: i64,
        index: usize,
        result: PuzzleResult,
    ) -> bool {
        self.results.retain(|kept, _| kept.parse().is_ok_and(|kept: i64| kept > day - DAYS_KEPT));
        let results = self.results.entry(day.to_string()).or_default();
        let results = results.entry(name(game).into()).or_default();
        if results.len() != index {
            return false;
        }
        results.push(result);
        // A daily that was begun before midnight may be finished after the next one.
        let is_counted = self.last_finished.is_some_and(|last| last == day || last == day + 1);
        if results.len() == Puzzle::DAILY && !is_counted {
            let follows = self.last_finished.replace(day) == Some(day - 1);
            self.streak = if follows { self.streak.saturating_add(1) } else { 1 };
            self.best_streak = self.best_streak.max(self.streak);
        }
        true
    }
}

fn name(game: Option<Game>) -> &'static str {
    game.map_or("mixed", |game| game.info().id)
}
