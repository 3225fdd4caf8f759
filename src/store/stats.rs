//! Totals, derived afresh from the records each time.

use std::collections::BTreeMap;

use super::Saved;
use crate::game::{Game, Outcome, Seat};
use crate::play::{Level, accuracy};
use crate::solver::Solver;

/// Results as you, or Player 1, see them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: u64,
    pub(crate) ties: u64,
    pub(crate) losses: u64,
}

impl Tally {
    /// Counts the result of a game in which "you" sat in the first of `seats`.
    pub(crate) fn add(&mut self, outcome: Outcome, seats: [Seat; 2]) {
        *match outcome {
            Outcome::Won(seat) if seat == seats[0] => &mut self.wins,
            Outcome::Won(_) => &mut self.losses,
            Outcome::Tie => &mut self.ties,
        } += 1;
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins + self.ties + self.losses
    }
}

/// Games that are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group {
    pub(crate) aided: bool,
    pub(crate) game: Game,
    /// `None` for two players.
    pub(crate) level: Option<Level>,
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
    /// Against the computer.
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
            let (setup, seats) = (&saved.setup, saved.setup.seats());
            let level = setup.computer().map(|_| setup.level);
            let group = Group { aided: saved.aided, game: setup.board.game(), level };
            stats.groups.entry(group).or_default().add(outcome, seats);
            if saved.aided {
                continue;
            }
            let (kept, judged) = accuracy(setup, &saved.timeline, &mut solver);
            stats.kept += kept;
            stats.judged += judged;
            if level.is_some() {
                stats.wins.add(outcome == Outcome::Won(seats[0]));
                stats.unbeaten.add(outcome != Outcome::Won(seats[1]));
            }
        }
        stats
    }

    /// How many games were finished.
    pub(crate) fn games(&self) -> u64 {
        self.groups.values().map(Tally::games).sum()
    }

    /// How many of them were aided.
    pub(crate) fn aided(&self) -> u64 {
        self.groups.iter().filter(|(group, _)| group.aided).map(|(_, tally)| tally.games()).sum()
    }
}
