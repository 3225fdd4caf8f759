//! The one description of a game: a match judges it, the store writes it and friends exchange it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

use super::{Clock, Setup, Timeline};
use crate::game::{Outcome, Position, Seat};

/// Names a game for as long as it is kept. Two friends have the same id for the same game.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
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
    /// How many times a friend has agreed to take moves back.
    pub(crate) take_backs: u32,
    pub(crate) clock: Option<Clock>,
}

impl GameRecord {
    /// A game with no moves yet. It gets its id when it is started for real.
    pub(crate) fn new(setup: Setup) -> Self {
        let timeline = Timeline::new(setup.start);
        Self {
            id: GameId::default(),
            setup,
            timeline,
            conceded: None,
            aided: false,
            take_backs: 0,
            clock: None,
        }
    }

    /// The position now.
    pub(crate) fn position(&self) -> Position {
        self.timeline.position()
    }

    /// How the game ended, if it has.
    pub(crate) fn ending(&self) -> Option<Ending> {
        self.position().outcome().map(Ending::Board).or(self.conceded)
    }

    /// Whether time counts now: the game has clocks, both sides have moved, and it is not over.
    pub(crate) fn is_clock_on(&self) -> bool {
        self.clock.is_some() && self.timeline.played().len() >= 2 && self.ending().is_none()
    }

    /// The time that `seat` had left when its clock last stopped, if the game has clocks.
    pub(crate) fn time_left(&self, seat: Seat) -> Option<Duration> {
        // Stored and sent times count an increment for each take-back, which is charged as used.
        let increments = self.take_backs.saturating_add(self.timeline.moves_of(seat));
        let left = self.clock?.left(seat, increments);
        Some(if self.conceded == Some(Ending::Time(seat)) { Duration::ZERO } else { left })
    }

    /// Whether `other` is played from the same start, with the same help and the same time.
    pub(crate) fn has_terms_of(&self, other: &Self) -> bool {
        let terms = |Self { setup, clock, .. }: &Self| {
            (setup.start, setup.starter, setup.coach, clock.map(|clock| clock.control))
        };
        terms(self) == terms(other)
    }

    /// Who won, if the game has ended.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.ending().map(Ending::outcome)
    }
}

/// How a game came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Ending {
    Board(Outcome),
    Resigned(Seat),
    Forfeit(Seat, ForfeitCause),
    /// This seat's clock ran out.
    Time(Seat),
}

impl Ending {
    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Self::Board(outcome) => outcome,
            Self::Resigned(seat) | Self::Forfeit(seat, _) | Self::Time(seat) => {
                Outcome::Won(seat.other())
            }
        }
    }
}

/// Why a program lost a game off the board. serde names it in reports, and strum in saves.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum ForfeitCause {
    /// It could not be started.
    Unstarted,
    /// It did not answer in time.
    Late,
    /// It ended with a failing status.
    Failed,
    /// It printed too much.
    Flooded,
    /// No line of its output held only a whole number.
    NoAnswer,
    /// Its cell could not be played.
    Illegal,
}
