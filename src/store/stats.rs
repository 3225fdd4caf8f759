//! Totals, derived afresh from the records each time.

use std::collections::BTreeMap;

use super::Saved;
use crate::game::{Board, Game, Outcome, Seat};
use crate::play::{Accuracy, Controller};
use crate::solver::Solver;

/// Results as you, or Player 1, see them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: u64,
    pub(crate) ties: u64,
    pub(crate) losses: u64,
}

impl Tally {
    /// Counts the result of a game in which "you" sat in `home`.
    pub(crate) fn add(&mut self, outcome: Outcome, home: Seat) {
        *match outcome {
            Outcome::Won(seat) if seat == home => &mut self.wins,
            Outcome::Won(_) => &mut self.losses,
            Outcome::Tie => &mut self.ties,
        } += 1;
    }

    /// Both together.
    pub(crate) fn and(self, other: &Self) -> Self {
        let (wins, ties) = (self.wins + other.wins, self.ties + other.ties);
        Self { wins, ties, losses: self.losses + other.losses }
    }

    /// How many games that is.
    pub(crate) fn games(&self) -> u64 {
        self.wins + self.ties + self.losses
    }
}

/// Games that are counted together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group {
    pub(crate) aided: bool,
    pub(crate) board: Board,
    /// Whether they started with marks on the board.
    pub(crate) from_position: bool,
    pub(crate) opponent: Controller,
}

/// A run of games: the one that is going on, and the longest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Streak {
    pub(crate) current: u64,
    pub(crate) best: u64,
}

impl Streak {
    fn add(&mut self, kept: bool) {
        self.current = if kept { self.current + 1 } else { 0 };
        self.best = self.best.max(self.current);
    }
}

/// The statistics of finished games. Aided games count in `groups` alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stats {
    pub(crate) groups: BTreeMap<Group, Tally>,
    /// Against the computer's levels, from an empty board.
    pub(crate) wins: Streak,
    pub(crate) unbeaten: Streak,
    /// People's moves that kept the verdict.
    pub(crate) kept: u64,
    /// People's moves in positions that were not already lost.
    pub(crate) judged: u64,
}

impl Stats {
    /// The totals of `games`, which come newest first.
    pub(super) fn of(games: &[Saved]) -> Self {
        let (mut stats, mut solver) = (Self::default(), Solver::new());
        for saved in games.iter().rev() {
            let Some(outcome) = saved.outcome() else { continue };
            let (setup, home) = (&saved.record.setup, saved.record.setup.home);
            let (board, from_position, opponent) =
                (setup.board(), setup.has_marks(), setup.opponent().clone());
            let counts_for_streaks = !from_position && matches!(opponent, Controller::Engine(_));
            let group = Group { aided: saved.record.aided, board, from_position, opponent };
            stats.groups.entry(group).or_default().add(outcome, home);
            if saved.record.aided {
                continue;
            }
            let judge = || Accuracy::of_quick_verdicts(&saved.record, &mut solver);
            let accuracy = saved.accuracy.unwrap_or_else(judge);
            stats.kept += u64::from(accuracy.kept);
            stats.judged += u64::from(accuracy.judged);
            if counts_for_streaks {
                stats.wins.add(outcome == Outcome::Won(home));
                stats.unbeaten.add(outcome != Outcome::Won(home.other()));
            }
        }
        stats
    }

    /// How many games were finished.
    pub(crate) fn games(&self) -> u64 {
        self.total(|_| true).games()
    }

    /// The results of the groups that are `wanted`.
    pub(crate) fn total(&self, wanted: impl Fn(&Group) -> bool) -> Tally {
        let groups = self.groups.iter().filter(|(group, _)| wanted(group));
        groups.fold(Tally::default(), |total, (_, tally)| total.and(tally))
    }

    /// The results of the unaided games of each game.
    pub(crate) fn by_game(&self) -> Vec<(Game, Tally)> {
        let tally = |game| self.total(|group| !group.aided && group.board.game() == game);
        Game::ALL.map(|game| (game, tally(game))).into()
    }

    /// How many games were aided.
    pub(crate) fn aided(&self) -> u64 {
        self.total(|group| group.aided).games()
    }
}
