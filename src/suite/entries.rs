//! The entries of the menu.

use super::Suite;
use crate::game::Game;
use crate::play::lessons;
use crate::words;

/// Somewhere to go from the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Continue,
    Play(Game),
    Puzzles,
    Learn,
    History,
    Statistics,
    Settings,
    Help,
    Quit,
}

impl Entry {
    /// In the order shown. Line mode numbers them from 0, for good: add new ones at the end.
    pub(crate) const ALL: [Self; 10] = [
        Self::Continue,
        Self::Play(Game::TicTacToe),
        Self::Play(Game::Treblecross),
        Self::Puzzles,
        Self::Learn,
        Self::History,
        Self::Statistics,
        Self::Settings,
        Self::Help,
        Self::Quit,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Play(game) => words::game(game),
            Self::Puzzles => "Puzzles",
            Self::Learn => "Learn",
            Self::History => "History",
            Self::Statistics => "Statistics",
            Self::Settings => "Settings",
            Self::Help => "Help",
            Self::Quit => "Quit",
        }
    }
}

impl Suite {
    /// The entries that can be chosen now.
    pub(crate) fn entries(&self) -> Vec<Entry> {
        Entry::ALL
            .into_iter()
            .filter(|&entry| entry != Entry::Continue || self.latest.is_some())
            .collect()
    }

    /// Whether to point to Learn: nothing suggests that this player has been here before.
    pub(crate) fn is_newcomer(&self) -> bool {
        self.profile.is_untrained() && self.latest.is_none() && self.scores.is_empty()
    }

    /// How many lessons are ticked, as "3 of 12".
    pub(crate) fn lessons_done(&self) -> String {
        format!("{} of {}", self.profile.lessons_done(), lessons().len())
    }

    /// A sentence or two about `entry`.
    pub(crate) fn describe(&self, entry: Entry) -> String {
        match entry {
            Entry::Continue => self.latest.as_ref().map_or_else(String::new, |table| {
                let (setup, moves) = (table.game().setup(), table.game().timeline().played().len());
                let (board, opponent) = (words::board(&setup.board), words::opponent(setup));
                format!("{board} ({opponent}), after {}.", words::count(moves, "move"))
            }),
            Entry::Play(Game::TicTacToe) => {
                "The classic. Get three of your marks in a row, a column or a diagonal.".into()
            }
            Entry::Play(Game::Treblecross) => {
                "One strip, and both sides place x. Whoever makes three in a row wins.".into()
            }
            Entry::Puzzles => "Find the move that works. They get harder as you get better.".into(),
            Entry::Learn => {
                format!(
                    "From the rules to beating the perfect level: {} lessons done.",
                    self.lessons_done()
                )
            }
            Entry::History => "Review a finished game, or go back to an unfinished one.".into(),
            Entry::Statistics => {
                "Your results at each level, your streaks and your accuracy.".into()
            }
            Entry::Settings => "Choose a theme, plain ASCII or the mouse.".into(),
            Entry::Help => "The rules of both games, and every key.".into(),
            Entry::Quit => "Back to the shell.".into(),
        }
    }
}
