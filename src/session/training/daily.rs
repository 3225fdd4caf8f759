//! The five puzzles of a day.

use super::Offer;
use super::summary::{Score, Summary};
use crate::game::Game;
use crate::messages;
use crate::play::{Grade, Puzzle, PuzzleRequest};
use crate::session::{Session, Storage};
use crate::store::{Change, PuzzleResult, Switch};

/// One day's puzzles, and how the first attempts went.
pub(super) struct Daily {
    game: Option<Game>,
    /// Counted from 1970, in UTC.
    pub(super) day: i64,
    /// The place of the puzzle in hand.
    pub(super) index: usize,
    results: Vec<PuzzleResult>,
    /// Whether it was opened on its own day. On any other it is practice, and is not stored.
    counts: bool,
    /// Whether the puzzles are being played once more, after all five have a result.
    is_replay: bool,
}

impl Daily {
    /// The puzzles of `day`, or of today, from where they were left.
    pub(super) fn open(game: Option<Game>, day: Option<i64>, storage: &Storage) -> Self {
        let day = day.unwrap_or(storage.today());
        let results = storage.profile().daily(game, day);
        let counts = day == storage.today();
        Self { game, day, index: results.len(), results, counts, is_replay: false }
    }

    /// Goes back to the first puzzle.
    pub(super) fn replay(&mut self) {
        (self.index, self.is_replay) = (0, true);
    }

    /// Takes over the stored results, which may come from another terminal.
    pub(super) fn follow(&mut self, storage: &Storage) {
        let stored = storage.profile().daily(self.game, self.day);
        if self.counts && stored.len() >= self.results.len() {
            self.results = stored;
        }
    }

    /// Whether the puzzle in hand has its result, other than in a replay.
    pub(super) fn is_settled(&self) -> bool {
        !self.is_replay && self.index < self.results.len()
    }

    /// Asks for the puzzle at the index, or with `step` for the one after it, if there is one.
    /// Those that have a result are passed over.
    pub(super) fn next(&mut self, step: bool) -> Option<PuzzleRequest> {
        self.index += usize::from(step);
        if self.is_settled() {
            self.index = self.results.len();
        }
        let Self { game, day, index, .. } = *self;
        (index < Puzzle::DAILY).then_some(PuzzleRequest::Daily { game, day, index })
    }

    /// Counts `result` for the puzzle in hand, if that has none yet. Returns whether it was stored.
    pub(super) fn record(&mut self, result: PuzzleResult, storage: &mut Storage) -> bool {
        let Self { game, day, index, counts, .. } = *self;
        if self.results.len() != index {
            return false;
        }
        self.results.push(result);
        if counts {
            storage.change(Change::Daily { game, day, index, result });
        }
        counts
    }

    /// The results so far, as a line to share.
    pub(super) fn share(&self, storage: &Storage) -> Option<String> {
        let is_practice = self.results != storage.profile().daily(self.game, self.day);
        let line = messages::share(self.day, self.game, &self.results, self.streak(storage));
        (!self.results.is_empty()).then(|| if is_practice { line + " (practice)" } else { line })
    }

    /// What is shown after the last puzzle.
    pub(super) fn summary(&self, session: &Session) -> Summary {
        let score = |(index, &result): (usize, &PuzzleResult)| {
            let game = self.game.unwrap_or(Puzzle::daily_game(self.day, index));
            Some(Score { game, grade: Puzzle::daily_grade(index)?, result })
        };
        let profile = session.storage.profile();
        let (streak, best) = profile.daily_streaks(self.day);
        let has_table = self.counts && self.game.is_none();
        let mut lines = match self.counts {
            true => vec![
                messages::daily_streak(streak, best),
                messages::capital(&super::rating_status(&session.storage)),
            ],
            false => vec!["Only today's puzzles count".into()],
        };
        if has_table && !session.storage.settings().is_on(Switch::Visible) {
            lines.push("To share, turn on Visible in Settings".into());
        }
        let table = has_table.then(|| messages::friends::today_table(session.friends.today()));
        Summary {
            headline: messages::daily_headline(&self.results),
            scores: self.results.iter().enumerate().filter_map(score).collect(),
            lines,
            table: table.unwrap_or_default(),
            share: self.share(&session.storage),
            offers: vec![Offer::Leave, Offer::MorePuzzles, Offer::Again],
        }
    }

    /// The run of days that this daily has extended, or 0.
    fn streak(&self, storage: &Storage) -> u32 {
        let extends = self.counts && self.results.len() == Puzzle::DAILY;
        if extends { storage.profile().daily_streaks(self.day).0 } else { 0 }
    }
}

/// How far the player has come with today's puzzles, and the streak, for the menu.
pub(in crate::session) fn today_status(storage: &Storage) -> String {
    let (profile, today) = (storage.profile(), storage.today());
    messages::daily_status(&profile.daily(None, today), profile.daily_streaks(today).0)
}

/// The game and grade of each of today's puzzles, and its result once it has one.
pub(crate) fn today_puzzles(storage: &Storage) -> Vec<(Game, Grade, Option<PuzzleResult>)> {
    let results = storage.profile().daily(None, storage.today());
    let puzzle = |index| {
        let game = Puzzle::daily_game(storage.today(), index);
        Some((game, Puzzle::daily_grade(index)?, results.get(index).copied()))
    };
    (0..Puzzle::DAILY).filter_map(puzzle).collect()
}

/// A sentence or two about today's puzzles, and how others here did.
pub(in crate::session) fn describe_today(session: &Session) -> String {
    let others = messages::friends::today_summary(session.friends.today());
    let results = session.storage.profile().daily(None, session.storage.today());
    let own = match results.len() {
        Puzzle::DAILY => {
            format!("{}. Five more come tomorrow.", messages::daily_headline(&results))
        }
        _ => "Five puzzles of rising grade, the same for everybody today.".into(),
    };
    [own].into_iter().chain(others).collect::<Vec<_>>().join(" ")
}
