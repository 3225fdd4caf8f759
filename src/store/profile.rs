//! What is remembered about the player: settings, the menu's choices, and progress.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};
use strum::VariantArray;

use super::format::StoredSetup;
use super::progress::{self, Dailies, Mistakes, SeenPuzzles};
use super::{Preferences, PuzzleKind, PuzzleResult, SaveId, Switch, Theme};
use crate::game::{Game, Position};
use crate::play::{Choices, GameId, Grade, Mistake, Puzzle, Rating, RatingPoint, lessons, rungs};

/// The most past ratings that are kept.
const MOST_RATINGS: usize = 300;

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
    /// A puzzle was attempted on the day with this number.
    Puzzle {
        grade: Grade,
        day: i64,
        result: PuzzleResult,
    },
    /// This many puzzles were solved in a timed run of one game, or of the games in turn.
    TimedScore(Option<Game>, u32),
    /// A game was saved, and has yet to be searched for mistakes.
    GameSaved,
    /// Every recent game has been searched. These saves were new, and had these mistakes.
    GamesSearched(Vec<(SaveId, GameId, Vec<Mistake>)>),
    /// These games were deleted, so their mistakes go too.
    GamesDeleted(BTreeSet<GameId>),
    /// The right move was found where a mistake had been made.
    MistakeSolved(Position),
    /// The challenges of this login are ignored, or no longer are.
    Ignore(String, bool),
    /// One of the puzzles of the day with this number was attempted. Only a first attempt counts.
    Daily {
        game: Option<Game>,
        day: i64,
        index: usize,
        result: PuzzleResult,
    },
}

/// The contents of `profile.json`. Unknown fields are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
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
    puzzles: BTreeMap<String, SeenPuzzles>,
    #[serde(default)]
    daily: Dailies,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<Rating>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rating_history: Vec<RatingPoint>,
    /// The best timed run, by game or "mixed".
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    timed: BTreeMap<String, u32>,
    #[serde(default)]
    mistakes: Mistakes,
    /// The logins whose challenges are ignored.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    ignored: BTreeSet<String>,
    /// The switches, and fields from later versions, which are written back as they were.
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl<'de> Deserialize<'de> for Profile {
    /// A profile from before there was one rating starts from the highest grade that it had earned.
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let mut profile = Self::deserialize(source)?;
        let earned = profile.puzzles.values().map(SeenPuzzles::earned_grade).max();
        profile.rating = profile.rating.or(earned.map(Rating::at));
        Ok(profile)
    }
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, target: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, target)
    }
}

impl Profile {
    /// The format of the file.
    pub(super) const VERSION: u64 = 1;

    /// The player's own settings. A value that every profile starts with counts only if chosen.
    pub(crate) fn preferences(&self) -> Preferences {
        let mut own = Preferences::default();
        let theme = self.theme.parse().ok();
        own.theme = theme.filter(|&theme| theme != Theme::Default || self.chosen.contains("theme"));
        for &switch in Switch::VARIANTS {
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

    /// The logins whose challenges are ignored.
    pub(crate) fn ignored(&self) -> &BTreeSet<String> {
        &self.ignored
    }

    /// Whether the lesson with this id is ticked.
    pub(crate) fn has_done(&self, lesson: &str) -> bool {
        self.lessons.contains(lesson)
    }

    /// Whether any lesson or rung is ticked.
    pub(crate) fn has_begun_path(&self) -> bool {
        !self.lessons.is_empty() || !self.rungs.is_empty()
    }

    /// How many of this version's lessons are ticked.
    pub(crate) fn lessons_done(&self) -> usize {
        lessons().iter().filter(|lesson| self.has_done(&lesson.id)).count()
    }

    /// Whether the rung with this id is climbed.
    pub(crate) fn has_climbed(&self, rung: &str) -> bool {
        self.rungs.contains(rung)
    }

    /// How many of this version's rungs are climbed.
    pub(crate) fn rungs_climbed(&self) -> usize {
        rungs().iter().filter(|rung| self.has_climbed(&rung.id)).count()
    }

    /// The run of puzzles solved unaided: now, and at its best.
    pub(crate) fn puzzle_streaks(&self) -> (u32, u32) {
        (self.streak, self.best_streak)
    }

    /// The player's rating.
    pub(crate) fn rating(&self) -> Rating {
        self.rating.unwrap_or_default()
    }

    /// What the rating started from, and what it was after each result, oldest first.
    pub(crate) fn rating_history(&self) -> &[RatingPoint] {
        &self.rating_history
    }

    /// The most puzzles solved in a timed run of `game`, or of the games in turn.
    pub(crate) fn timed_best(&self, game: Option<Game>) -> u32 {
        self.timed.get(progress::name(game)).copied().unwrap_or(0)
    }

    /// The best timed run of any kind: its game, unless the games took turns, and its score.
    pub(crate) fn best_timed_run(&self) -> (Option<Game>, u32) {
        let runs = Game::ALL.map(Some).into_iter().chain([None]);
        runs.map(|game| (game, self.timed_best(game))).max_by_key(|run| run.1).unwrap_or_default()
    }

    /// The player's mistakes, and which games have been searched for them.
    pub(crate) fn mistakes(&self) -> &Mistakes {
        &self.mistakes
    }

    /// The keys of the puzzles already shown.
    pub(crate) fn seen(&self, kind: PuzzleKind, grade: Grade) -> BTreeSet<String> {
        self.puzzles.get(&kind.id()).map(|shown| shown.seen(grade)).unwrap_or_default()
    }

    /// The first attempts at the puzzles of the day with this number, in order.
    pub(crate) fn daily(&self, game: Option<Game>, day: i64) -> Vec<PuzzleResult> {
        self.daily.results(game, day)
    }

    /// The run of days on which a daily was finished: as of `today`, and at its best.
    pub(crate) fn daily_streaks(&self, today: i64) -> (u32, u32) {
        self.daily.streaks(today)
    }

    /// Makes `change`.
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
            Change::Seen(kind, grade, key) => {
                self.puzzles.entry(kind.id()).or_default().see(*grade, key)
            }
            &Change::Puzzle { grade, day, result } => self.count_puzzle(grade, day, result),
            &Change::Daily { game, day, index, result } => {
                if let Some(grade) = Puzzle::daily_grade(index)
                    && self.daily.record(game, day, index, result)
                {
                    self.count_puzzle(grade, day, result);
                }
            }
            &Change::TimedScore(game, score) => {
                self.timed.insert(progress::name(game).into(), score.max(self.timed_best(game)));
            }
            Change::GameSaved => self.mistakes.mark_out_of_date(),
            Change::GamesSearched(games) => self.mistakes.add(games),
            Change::GamesDeleted(games) => self.mistakes.remove(games),
            Change::MistakeSolved(position) => self.mistakes.solve(position),
            Change::Ignore(login, true) => drop(self.ignored.insert(login.clone())),
            Change::Ignore(login, false) => drop(self.ignored.remove(login)),
        }
    }

    /// A puzzle in which the player was helped says nothing of their strength.
    fn count_puzzle(&mut self, grade: Grade, day: i64, result: PuzzleResult) {
        let solved = result == PuzzleResult::Solved;
        self.streak = if solved { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        if result != PuzzleResult::Helped {
            self.rate(self.rating().after(grade, solved), day);
        }
    }

    fn rate(&mut self, after: Rating, day: i64) {
        let before = self.rating.replace(after).unwrap_or_default();
        let history = &mut self.rating_history;
        history.extend(history.is_empty().then_some(RatingPoint { day, points: before.points() }));
        history.push(RatingPoint { day, points: after.points() });
        if history.len() > MOST_RATINGS {
            // The start stays, and the oldest days shrink to their last rating before any day goes.
            let same_day = history[1..].windows(2).position(|pair| pair[0].day == pair[1].day);
            history.remove(1 + same_day.filter(|&at| at < MOST_RATINGS / 2).unwrap_or(0));
        }
    }
}
