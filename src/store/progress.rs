//! How far the player has come with the puzzles and the dailies.

mod mistakes;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::{Game, Rule};
use crate::play::{Grade, Puzzle};
pub(super) use mistakes::Mistakes;

/// The most puzzles remembered in one grade, which keeps the profile small.
const MOST_SEEN: usize = 400;
/// How many days back the results of dailies are kept.
const DAYS_KEPT: i64 = 60;

/// The puzzles of one game under one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PuzzleKind(pub(crate) Game, pub(crate) Rule);

impl PuzzleKind {
    /// Its name in the profile.
    pub(super) fn id(self) -> String {
        match self.1 {
            Rule::Normal => self.0.info().id.into(),
            rule => format!("{}-{}", self.0.info().id, rule.id()),
        }
    }
}

/// How the first attempt at a puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum PuzzleResult {
    Solved,
    Helped,
    Missed,
}

/// The puzzles of one kind that have been shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SeenPuzzles {
    /// Their keys, by grade.
    seen: BTreeMap<String, BTreeSet<String>>,
    /// The first release's measure of progress, two steps to a grade. It is only read.
    #[serde(skip_serializing)]
    rating: u8,
    /// The second release's: puzzles solved, less those missed. It is only read.
    #[serde(skip_serializing)]
    points: u32,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl SeenPuzzles {
    /// The grade that was earned in this kind of puzzle before there was one rating.
    pub(super) fn earned_grade(&self) -> Grade {
        // Grade 2 took 6 points, and each later one three more than the last.
        let threshold = |grade: u8| (1..u32::from(grade)).map(|below| 3 + 3 * below).sum::<u32>();
        let by_points = (1..=Grade::TOP).rfind(|&grade| threshold(grade) <= self.points);
        Grade::new(by_points.unwrap_or(1).max(1 + self.rating / 2))
    }

    /// The keys of those of `grade`.
    pub(super) fn seen(&self, grade: Grade) -> BTreeSet<String> {
        self.seen.get(&grade.number().to_string()).cloned().unwrap_or_default()
    }

    /// Notes `key`. One that is shown again starts its grade afresh.
    pub(super) fn see(&mut self, grade: Grade, key: &str) {
        let seen = self.seen.entry(grade.number().to_string()).or_default();
        if seen.contains(key) || seen.len() >= MOST_SEEN {
            seen.clear();
        }
        seen.insert(key.into());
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
    /// The first attempts of one day, in order.
    pub(super) fn results(&self, game: Option<Game>, day: i64) -> Vec<PuzzleResult> {
        let results = self.results.get(&day.to_string()).and_then(|day| day.get(name(game)));
        results.cloned().unwrap_or_default()
    }

    /// The run of days as of `today`, and at its best.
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

/// What the results of `game`, or of the games in turn, are stored under.
pub(super) fn name(game: Option<Game>) -> &'static str {
    game.map_or("mixed", |game| game.info().id)
}
