//! The entries of the menu.

use super::{Session, TrainingList};
use crate::game::Game;
use crate::messages;
use crate::play::rungs;

/// Somewhere to go from the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Continue,
    Play(Game),
    Friends,
    TrainingList(TrainingList),
    History,
    Statistics,
    Settings,
    Help,
    Quit,
}

impl Entry {
    /// In the order shown, each with the number that it has in line mode for good.
    pub(crate) fn all() -> Vec<(usize, Self)> {
        let games = Game::ALL.map(|game| (game as usize + 20, Self::Play(game)));
        let rest = [
            (11, Self::Friends),
            (3, Self::TrainingList(TrainingList::Puzzles)),
            (4, Self::TrainingList(TrainingList::Lessons)),
            (12, Self::TrainingList(TrainingList::Ladder)),
            (5, Self::History),
            (6, Self::Statistics),
            (7, Self::Settings),
            (8, Self::Help),
            (9, Self::Quit),
        ];
        [(0, Self::Continue)].into_iter().chain(games).chain(rest).collect()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Play(game) => game.info().name,
            Self::Friends => "Friends",
            Self::TrainingList(shelf) => shelf.name(),
            Self::History => "History",
            Self::Statistics => "Statistics",
            Self::Settings => "Settings",
            Self::Help => "Help",
            Self::Quit => "Quit",
        }
    }
}

impl Session {
    /// The entries that can be chosen now, with their numbers.
    pub(crate) fn entries(&self) -> Vec<(usize, Entry)> {
        let mut entries = Entry::all();
        entries.retain(|&(_, entry)| entry != Entry::Continue || self.resumable().is_some());
        entries
    }

    /// A word or two that draws the eye to `entry`, if it deserves that.
    pub(crate) fn flag(&self, entry: Entry) -> Option<String> {
        let Entry::TrainingList(shelf) = entry else { return None };
        let begun = self.profile.has_begun_lessons();
        match shelf {
            TrainingList::Lessons => (!begun).then(|| "new here?".into()),
            TrainingList::Puzzles => self.has_finished_daily(None).then(|| "daily done".into()),
            // The rungs need not be read for the first frame of whoever has climbed none.
            TrainingList::Ladder if !self.profile.has_begun_ladder() => Some("rung 1".into()),
            TrainingList::Ladder => {
                Some(format!("rung {}", self.first_undone(TrainingList::Ladder)? + 1))
            }
        }
    }

    /// A sentence or two about `entry`.
    pub(crate) fn describe(&self, entry: Entry) -> String {
        match entry {
            Entry::Continue => {
                self.resumable().and_then(|id| self.game(id)).map_or_else(String::new, |game| {
                    let moves = messages::count(game.timeline().played().len(), "move");
                    format!("{}, after {moves}.", messages::game(game.setup()))
                })
            }
            Entry::Play(game) => game.info().blurb.into(),
            Entry::Friends => {
                "See who is here, challenge them, or watch a game. There is nothing to set up."
                    .into()
            }
            Entry::TrainingList(TrainingList::Puzzles) => {
                "Five new ones every day, and a long climb in each game.".into()
            }
            Entry::TrainingList(TrainingList::Lessons) => {
                format!(
                    "From the rules to beating the perfect level: {}.",
                    self.progress(TrainingList::Lessons).concat()
                )
            }
            Entry::TrainingList(TrainingList::Ladder) => {
                match self.first_undone(TrainingList::Ladder).and_then(|index| rungs().get(index)) {
                    Some(rung) => {
                        format!("Real games against the perfect level. Next: {}.", rung.title)
                    }
                    None => "You have climbed every rung against the perfect level.".into(),
                }
            }
            Entry::History => "Review a finished game, or go back to an unfinished one.".into(),
            Entry::Statistics => {
                "Your results on each board, your streaks and your accuracy.".into()
            }
            Entry::Settings => "Choose a theme, plain ASCII, the mouse or the bell.".into(),
            Entry::Help => "The rules of each game, and every key.".into(),
            Entry::Quit => "Back to the shell.".into(),
        }
    }
}
