//! The player's own mistakes: searching recent games for them, and setting them as puzzles.

use std::sync::Arc;

use super::{Offer, Summary};
use crate::game::{Game, Position};
use crate::messages;
use crate::play::{Answer, GameRecord, Mistake, Request};
use crate::session::Storage;
use crate::solver;
use crate::store::{Change, Job, SaveId, Saved};

/// How many of the latest games are searched, and how many of those may be on slow boards.
const RECENT_GAMES: usize = 100;
const RECENT_SLOW_GAMES: usize = 10;

/// The search of the games that were saved since the last one.
#[derive(Default)]
pub(super) struct MistakeSearch {
    stage: Stage,
    /// The value of [`Storage::edits`] that the stage takes account of.
    edits: u64,
}

#[derive(Default)]
enum Stage {
    /// The profile has not been asked yet whether a search is needed.
    #[default]
    Unknown,
    Needed,
    /// The history has been asked for, when this many readings of it had come in.
    Reading(u64),
    Searching(Vec<SaveId>, Arc<[GameRecord]>),
    Done,
}

impl MistakeSearch {
    /// Searches again even if nothing seems new, since another terminal may have saved a game.
    pub(super) fn start(&mut self) {
        self.stage = Stage::Needed;
    }

    /// Whether the profile has the mistakes of every recent game.
    pub(super) fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    /// Follows the store. The history is read only when the player `is_idle` or waiting for it.
    pub(super) fn go_on(&mut self, is_idle: bool, storage: &mut Storage) {
        if std::mem::replace(&mut self.edits, storage.edits) != storage.edits {
            self.stage = Stage::Needed;
        }
        if matches!(self.stage, Stage::Unknown) {
            let is_done = storage.profile().mistakes().is_up_to_date();
            self.stage = if is_done { Stage::Done } else { Stage::Needed };
        }
        if is_idle && matches!(self.stage, Stage::Needed) {
            self.stage = Stage::Reading(storage.readings);
            storage.send(Job::ReadHistory);
        }
        if let Stage::Reading(before) = self.stage
            && let Some(history) = storage.history().filter(|_| storage.readings > before)
        {
            let known = storage.profile().mistakes();
            let new = recent(&history.games).filter(|saved| !known.has_searched(saved.id));
            let (ids, games): (Vec<_>, Vec<_>) =
                new.map(|saved| (saved.id, saved.record.clone())).unzip();
            // With no games there is nothing to remember, and no profile need be written.
            let is_done = ids.is_empty() && (known.is_up_to_date() || history.games.is_empty());
            self.stage = if is_done { Stage::Done } else { Stage::Searching(ids, games.into()) };
        }
    }

    /// What the search is waiting for.
    pub(super) fn wanted(&self) -> Option<Request> {
        let Stage::Searching(_, games) = &self.stage else { return None };
        Some(Request::Mistakes(games.clone()))
    }

    /// Takes the answer to that.
    pub(super) fn deliver(&mut self, answer: Answer, storage: &mut Storage) {
        let stage = std::mem::replace(&mut self.stage, Stage::Done);
        if let (Stage::Searching(ids, games), Answer::Mistakes(found)) = (stage, answer) {
            let each = ids.into_iter().zip(games.iter()).zip(found);
            let searched = each.map(|((save, game), found)| (save, game.id, found)).collect();
            storage.change(Change::GamesSearched(searched));
        }
    }
}

/// The games that are worth searching. One that is played without the coach must be over first.
fn recent(games: &[Saved]) -> impl Iterator<Item = &Saved> {
    let is_open_to_coach = |saved: &&Saved| saved.record.setup.coach || saved.outcome().is_some();
    let mut slow = 0;
    games.iter().filter(is_open_to_coach).take(RECENT_GAMES).filter(move |saved| {
        let is_quick = !solver::is_slow(saved.record.setup.board());
        slow += usize::from(!is_quick);
        is_quick || slow <= RECENT_SLOW_GAMES
    })
}

/// One pass through the unsolved mistakes, of one game or of all.
pub(super) struct MistakeRound {
    game: Option<Game>,
    shown: Vec<Position>,
}

impl MistakeRound {
    /// A round in which nothing has been shown.
    pub(super) fn new(game: Option<Game>) -> Self {
        Self { game, shown: Vec::new() }
    }

    /// The latest mistake that this round has not shown, with the time of its game.
    pub(super) fn next(&mut self, storage: &Storage) -> Option<(Mistake, u64)> {
        let is_new = |(mistake, _): &(Mistake, u64)| !self.shown.contains(&mistake.position);
        let next = self.unsolved(storage).find(is_new)?;
        self.shown.push(next.0.position);
        Some(next)
    }

    /// How many are left.
    pub(super) fn standing(&self, storage: &Storage) -> String {
        format!("{} left", self.unsolved(storage).count())
    }

    /// What is shown when the round has no more.
    pub(super) fn summary(&self, storage: &Storage) -> Summary {
        let left = self.unsolved(storage).count();
        let (headline, line) = messages::mistakes_left(left, self.shown.is_empty());
        let next = if left > 0 { Offer::Again } else { Offer::MorePuzzles };
        Summary {
            headline,
            lines: vec![line.into()],
            offers: vec![Offer::Leave, next],
            ..Summary::default()
        }
    }

    fn unsolved<'a>(&self, storage: &'a Storage) -> impl Iterator<Item = (Mistake, u64)> + use<'a> {
        let (game, all) = (self.game, storage.profile().mistakes().unsolved());
        all.filter(move |(mistake, _)| game.is_none_or(|game| game == mistake.position.game()))
    }
}
