//! The mistakes that were found in the player's games, and which of them have been solved.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use crate::game::{MoveName, Position};
use crate::play::{GameId, Mistake, position_text};
use crate::solver::Verdict;
use crate::store::SaveId;

/// The most mistakes, and the most searched saves, that are remembered.
const MOST_KEPT: usize = 200;

/// Kept in the profile, so that the menu can count them without reading any game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mistakes {
    /// Latest first. A solved one stays, or its game would yield it again when it is continued.
    found: Vec<StoredMistake>,
    searched: BTreeSet<SaveId>,
    /// Whether no game has been saved since the last search.
    up_to_date: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredMistake {
    /// The id of its game, in hexadecimal.
    game: String,
    /// When that was saved, in milliseconds since 1970 began.
    time: u64,
    position: String,
    played: usize,
    /// Whether a win was given away, rather than a tie.
    won: bool,
    solved: bool,
}

impl StoredMistake {
    fn game(&self) -> Option<GameId> {
        u64::from_str_radix(&self.game, 16).ok().map(GameId)
    }
}

impl Mistakes {
    /// The unsolved ones, latest first, each with the time of its game. A position comes once.
    pub(crate) fn unsolved(&self) -> impl Iterator<Item = (Mistake, u64)> {
        self.stored_unsolved().filter_map(|stored| {
            let position = position_text::read(&stored.position)?;
            let goal = if stored.won { Verdict::Win } else { Verdict::Tie };
            let mistake = Mistake { position, played: MoveName::new(stored.played), goal };
            position.outcome().is_none().then_some((mistake, stored.time))
        })
    }

    /// How many are unsolved.
    pub(crate) fn count(&self) -> usize {
        self.stored_unsolved().count()
    }

    /// Whether every game is known to have been searched.
    pub(crate) fn is_up_to_date(&self) -> bool {
        self.up_to_date
    }

    /// Whether this save has been searched.
    pub(crate) fn has_searched(&self, save: SaveId) -> bool {
        self.searched.contains(&save)
    }

    /// Notes that there is a new game to search.
    pub(in crate::store) fn mark_out_of_date(&mut self) {
        self.up_to_date = false;
    }

    /// Takes in the result of a search.
    pub(in crate::store) fn add(&mut self, games: &[(SaveId, GameId, Vec<Mistake>)]) {
        for (save, game, mistakes) in games {
            self.searched.insert(*save);
            for mistake in mistakes {
                let (game, position) =
                    (format!("{:x}", game.0), position_text::write(&mistake.position));
                if !self.found.iter().any(|old| old.game == game && old.position == position) {
                    let (time, played) = (save.millis, mistake.played.number());
                    let (won, solved) = (mistake.goal == Verdict::Win, false);
                    self.found.push(StoredMistake { game, time, position, played, won, solved });
                }
            }
        }
        self.found.sort_by_key(|stored| Reverse(stored.time));
        self.found.truncate(MOST_KEPT);
        self.searched = self.searched.iter().rev().take(MOST_KEPT).copied().collect();
        self.up_to_date = true;
    }

    /// The game of each mistake, solved or not, and when it was saved.
    pub(in crate::store) fn games(&self) -> impl Iterator<Item = (GameId, u64)> {
        self.found.iter().filter_map(|stored| Some((stored.game()?, stored.time)))
    }

    /// Forgets the mistakes that were made in `games`.
    pub(in crate::store) fn remove(&mut self, games: &BTreeSet<GameId>) {
        self.found.retain(|stored| stored.game().is_none_or(|game| !games.contains(&game)));
    }

    /// Ticks every mistake that was made in `position`.
    pub(in crate::store) fn solve(&mut self, position: &Position) {
        let text = position_text::write(position);
        self.found.iter_mut().for_each(|stored| stored.solved |= stored.position == text);
    }

    fn stored_unsolved(&self) -> impl Iterator<Item = &StoredMistake> {
        let mut listed = HashSet::new();
        self.found.iter().filter(move |stored| !stored.solved && listed.insert(&stored.position))
    }
}
