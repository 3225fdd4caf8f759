//! What is remembered about the player: settings, the menu's choices, and progress.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::wire::{StoredSetup, VERSION, game_key};
use crate::game::Game;
use crate::play::{Grade, Setup, lessons};

/// A named set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Theme {
    #[default]
    Default,
    HighContrast,
    Midnight,
    Ember,
    Paper,
}

impl Theme {
    pub(crate) const ALL: [Self; 5] =
        [Self::Default, Self::HighContrast, Self::Midnight, Self::Ember, Self::Paper];

    /// The name that is typed, shown and stored.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::HighContrast => "high-contrast",
            Self::Midnight => "midnight",
            Self::Ember => "ember",
            Self::Paper => "paper",
        }
    }
}

/// How the full screen looks and listens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    pub(crate) ascii: bool,
    pub(crate) mouse: bool,
}

/// How the first attempt at a puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleResult {
    Solved,
    Helped,
    Missed,
}

/// One edit. It is applied to the file as it is at that moment, so that copies running side by
/// side keep each other's progress.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Theme(Theme),
    Ascii(bool),
    Mouse(bool),
    Choices(Setup),
    LessonDone(String),
    /// A puzzle with this key was shown.
    Seen(Game, Grade, String),
    /// A grade was used up, and starts again.
    Restock(Game, Grade),
    Puzzle(Game, PuzzleResult),
    /// The daily puzzle of this date was attempted. Only the first attempt counts.
    Daily(Game, String, PuzzleResult),
}

/// The contents of `profile.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub(super) version: u64,
    #[serde(default)]
    theme: String,
    #[serde(default)]
    ascii: bool,
    #[serde(default)]
    mouse: bool,
    /// Kept as JSON, so that the choices for a game that this version lacks survive.
    #[serde(default)]
    choices: Map<String, Value>,
    #[serde(default)]
    lessons: BTreeSet<String>,
    #[serde(default)]
    streak: u32,
    #[serde(default)]
    best_streak: u32,
    #[serde(default)]
    puzzles: BTreeMap<String, Ladder>,
    /// Fields from later versions, written back as they were.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// Progress through one game's puzzles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Ladder {
    /// Two steps to a grade.
    rating: u8,
    last_daily: String,
    /// The keys of the puzzles shown, by grade.
    seen: BTreeMap<String, BTreeSet<String>>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            version: VERSION,
            theme: Theme::default().name().into(),
            ascii: false,
            mouse: false,
            choices: Map::new(),
            lessons: BTreeSet::new(),
            streak: 0,
            best_streak: 0,
            puzzles: BTreeMap::new(),
            unknown: Map::new(),
        }
    }
}

impl Profile {
    pub(crate) fn settings(&self) -> Settings {
        let theme = Theme::ALL.into_iter().find(|theme| theme.name() == self.theme);
        Settings { theme: theme.unwrap_or_default(), ascii: self.ascii, mouse: self.mouse }
    }

    /// What was last chosen in the menu for `game`.
    pub(crate) fn choices(&self, game: Game) -> Setup {
        let stored =
            self.choices.get(&game_key(game)).and_then(|v| StoredSetup::deserialize(v).ok());
        let setup = stored.and_then(|stored| Setup::try_from(stored).ok());
        setup.filter(|setup| setup.board.game() == game).unwrap_or_else(|| Setup::new(game))
    }

    pub(crate) fn has_done(&self, lesson: &str) -> bool {
        self.lessons.contains(lesson)
    }

    /// How many of this version's lessons are ticked.
    pub(crate) fn lessons_done(&self) -> usize {
        lessons().iter().filter(|lesson| self.has_done(&lesson.id)).count()
    }

    /// Whether no lesson or puzzle has been tried.
    pub(crate) fn is_untrained(&self) -> bool {
        self.lessons.is_empty() && self.puzzles.is_empty()
    }

    /// The run of puzzles solved unaided: now, and at its best.
    pub(crate) fn streaks(&self) -> (u32, u32) {
        (self.streak, self.best_streak)
    }

    /// The grade of the next puzzle.
    pub(crate) fn grade(&self, game: Game) -> Grade {
        Grade::new(1 + self.puzzles.get(&game_key(game)).map_or(0, |ladder| ladder.rating / 2))
    }

    /// Whether the daily puzzle of `date` has been attempted.
    pub(crate) fn has_tried_daily(&self, game: Game, date: &str) -> bool {
        self.puzzles.get(&game_key(game)).is_some_and(|ladder| ladder.last_daily == date)
    }

    /// The keys of the puzzles already shown.
    pub(crate) fn seen(&self, game: Game, grade: Grade) -> &BTreeSet<String> {
        static NONE: BTreeSet<String> = BTreeSet::new();
        let ladder = self.puzzles.get(&game_key(game));
        ladder.and_then(|ladder| ladder.seen.get(&grade.number().to_string())).unwrap_or(&NONE)
    }

    pub(crate) fn apply(&mut self, change: &Change) {
        match change {
            Change::Theme(theme) => self.theme = theme.name().into(),
            Change::Ascii(on) => self.ascii = *on,
            Change::Mouse(on) => self.mouse = *on,
            Change::Choices(setup) => {
                let stored = serde_json::to_value(StoredSetup::from(setup)).unwrap_or_default();
                self.choices.insert(game_key(setup.board.game()), stored);
            }
            Change::LessonDone(id) => {
                self.lessons.insert(id.clone());
            }
            Change::Seen(game, grade, key) => {
                let seen = self.ladder(*game).seen.entry(grade.number().to_string());
                seen.or_default().insert(key.clone());
            }
            Change::Restock(game, grade) => {
                self.ladder(*game).seen.remove(&grade.number().to_string());
            }
            Change::Puzzle(game, result) => {
                let rating = &mut self.ladder(*game).rating;
                *rating = match result {
                    PuzzleResult::Solved => rating.saturating_add(1).min(2 * Grade::TOP - 1),
                    PuzzleResult::Helped => *rating,
                    PuzzleResult::Missed => rating.saturating_sub(2),
                };
                self.extend_streak(*result);
            }
            Change::Daily(game, date, result) => {
                if std::mem::replace(&mut self.ladder(*game).last_daily, date.clone()) != *date {
                    self.extend_streak(*result);
                }
            }
        }
    }

    fn ladder(&mut self, game: Game) -> &mut Ladder {
        self.puzzles.entry(game_key(game)).or_default()
    }

    fn extend_streak(&mut self, result: PuzzleResult) {
        self.streak =
            if result == PuzzleResult::Solved { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }
}
