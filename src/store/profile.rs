//! What is remembered about the player: settings, the menu's choices, and progress.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::format::StoredSetup;
use super::progress::{Climb, Dailies};
use super::{Preferences, PuzzleKind, PuzzleResult, Switch, Theme};
use crate::game::Game;
use crate::play::{Choices, Grade, lessons, rungs};

/// One edit. It is applied to the file as it is at that moment, so that copies running side by
/// side keep each other's progress.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Theme(Theme),
    Switch(Switch, bool),
    Choices(Choices),
    LessonDone(String),
    RungClimbed(String),
    /// A puzzle with this key was shown. One that is shown again starts its grade afresh.
    Seen(PuzzleKind, Grade, String),
    /// A puzzle of this grade was attempted.
    Puzzle(PuzzleKind, Grade, PuzzleResult),
    /// One of the puzzles of the day with this number was attempted. Only a first attempt counts.
    Daily {
        game: Option<Game>,
        day: i64,
        index: usize,
        result: PuzzleResult,
    },
}

/// The contents of `profile.json`. It stays in format 1, whose readers keep unknown fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub(super) version: u64,
    #[serde(default)]
    theme: String,
    /// The settings that the player has set, even if only to what they were.
    #[serde(default)]
    chosen: BTreeSet<String>,
    /// Kept as JSON, so that the choices for a game that this version lacks survive.
    #[serde(default)]
    choices: Map<String, Value>,
    #[serde(default)]
    lessons: BTreeSet<String>,
    #[serde(default)]
    rungs: BTreeSet<String>,
    #[serde(default)]
    streak: u32,
    #[serde(default)]
    best_streak: u32,
    #[serde(default)]
    puzzles: BTreeMap<String, Climb>,
    #[serde(default)]
    daily: Dailies,
    /// The switches, and fields from later versions, which are written back as they were.
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl Profile {
    pub(super) const VERSION: u64 = 1;

    /// The player's own settings. A value that every profile starts with counts only if chosen.
    pub(crate) fn preferences(&self) -> Preferences {
        let mut own = Preferences::default();
        let theme = Theme::named(&self.theme);
        own.theme = theme.filter(|&theme| theme != Theme::Default || self.chosen.contains("theme"));
        for switch in Switch::ALL {
            let stored = self.others.get(switch.id()).and_then(Value::as_bool);
            own.set(switch, stored.filter(|&on| on || self.chosen.contains(switch.id())));
        }
        own
    }

    /// What was last chosen in the menu for `game`.
    pub(crate) fn choices(&self, game: Game) -> Option<Choices> {
        let stored = StoredSetup::deserialize(self.choices.get(game.info().id)?).ok()?;
        stored.choices().ok().filter(|choices| choices.board.game() == game)
    }

    pub(crate) fn has_done(&self, lesson: &str) -> bool {
        self.lessons.contains(lesson)
    }

    /// Whether any lesson is ticked.
    pub(crate) fn has_begun_lessons(&self) -> bool {
        !self.lessons.is_empty()
    }

    /// How many of this version's lessons are ticked.
    pub(crate) fn lessons_done(&self) -> usize {
        lessons().iter().filter(|lesson| self.has_done(&lesson.id)).count()
    }

    pub(crate) fn has_climbed(&self, rung: &str) -> bool {
        self.rungs.contains(rung)
    }

    pub(crate) fn has_begun_ladder(&self) -> bool {
        !self.rungs.is_empty()
    }

    /// How many of this version's rungs are climbed.
    pub(crate) fn rungs_climbed(&self) -> usize {
        rungs().iter().filter(|rung| self.has_climbed(&rung.id)).count()
    }

    /// The run of puzzles solved unaided: now, and at its best.
    pub(crate) fn streaks(&self) -> (u32, u32) {
        (self.streak, self.best_streak)
    }

    /// The grade of the next puzzle, and how many more must be solved to leave it.
    pub(crate) fn grade(&self, course: PuzzleKind) -> (Grade, Option<u32>) {
        self.puzzles.get(&course.id()).unwrap_or(&Climb::default()).grade()
    }

    /// The keys of the puzzles already shown.
    pub(crate) fn seen(&self, course: PuzzleKind, grade: Grade) -> BTreeSet<String> {
        self.puzzles.get(&course.id()).map(|climb| climb.seen(grade)).unwrap_or_default()
    }

    /// The first attempts at the puzzles of the day with this number, in order.
    pub(crate) fn daily(&self, game: Option<Game>, day: i64) -> Vec<PuzzleResult> {
        self.daily.results(game, day)
    }

    /// The run of days on which a daily was finished: as of `today`, and at its best.
    pub(crate) fn daily_streaks(&self, today: i64) -> (u32, u32) {
        self.daily.streaks(today)
    }

    pub(crate) fn apply(&mut self, change: &Change) {
        self.version = Self::VERSION;
        match change {
            Change::Theme(theme) => {
                self.theme = theme.name().into();
                self.chosen.insert("theme".into());
            }
            Change::Switch(switch, on) => {
                self.others.insert(switch.id().into(), (*on).into());
                self.chosen.insert(switch.id().into());
            }
            Change::Choices(choices) => {
                let stored = serde_json::to_value(StoredSetup::of_choices(choices));
                self.choices.insert(choices.board.info().id.into(), stored.unwrap_or_default());
            }
            Change::LessonDone(id) => drop(self.lessons.insert(id.clone())),
            Change::RungClimbed(id) => drop(self.rungs.insert(id.clone())),
            Change::Seen(course, grade, key) => self.climb(*course).see(*grade, key),
            Change::Puzzle(course, grade, result) => {
                self.climb(*course).score(*grade, *result);
                self.extend_streak(*result);
            }
            &Change::Daily { game, day, index, result } => {
                if self.daily.record(game, day, index, result) {
                    self.extend_streak(result);
                }
            }
        }
    }

    fn climb(&mut self, course: PuzzleKind) -> &mut Climb {
        self.puzzles.entry(course.id()).or_default()
    }

    fn extend_streak(&mut self, result: PuzzleResult) {
        self.streak =
            if result == PuzzleResult::Solved { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }
}
