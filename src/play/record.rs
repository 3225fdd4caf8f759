//! The one description of a game: a match judges it, the store writes it and friends exchange it.

use super::{Ending, Setup, Timeline};
use crate::game::{Outcome, Position};

/// Names a game for as long as it is kept. Two friends have the same id for the same game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameId(pub(crate) u64);

/// A game: its start, its players, its moves and its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameRecord {
    pub(crate) id: GameId,
    /// The start and the players.
    pub(crate) setup: Setup,
    /// The moves, all of which have been through the rules.
    pub(crate) timeline: Timeline,
    /// An ending that the board does not show, such as a resignation.
    pub(crate) conceded: Option<Ending>,
    /// Whether tips, values, undo or the `c` key were ever used.
    pub(crate) aided: bool,
}

impl GameRecord {
    /// A game with no moves yet. It gets its id when it is started for real.
    pub(crate) fn new(setup: Setup) -> Self {
        let timeline = Timeline::new(setup.start);
        Self { id: GameId::default(), setup, timeline, conceded: None, aided: false }
    }

    /// The position now.
    pub(crate) fn position(&self) -> Position {
        self.timeline.position()
    }

    /// How the game ended, if it has.
    pub(crate) fn ending(&self) -> Option<Ending> {
        self.position().outcome().map(Ending::Board).or(self.conceded)
    }

    /// Who won, if the game has ended.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.ending().map(Ending::outcome)
    }
}
