//! The rules of both games.
//!
//! In either game a move marks an empty cell, so one [`Position`] type serves both.

mod cell;
mod grid;
pub(crate) mod notation;
mod position;
mod row;
mod strip;

pub use cell::Cell;
pub(crate) use cell::{Cells, Line};
pub use position::{BadSize, Illegal, Position};
pub(crate) use row::{Row, safe_runs};
pub(crate) use strip::Strip;

use std::ops::RangeInclusive;

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Two kinds of mark on a 3 by 3 grid.
    TicTacToe,
    /// One kind of mark on a strip.
    Treblecross,
}

impl Game {
    pub(crate) const ALL: [Self; 2] = [Self::TicTacToe, Self::Treblecross];

    /// The numbers of cells that this game can be played on.
    pub fn sizes(self, rule: Rule) -> RangeInclusive<usize> {
        match (self, rule) {
            (Self::TicTacToe, _) => 9..=9,
            (Self::Treblecross, Rule::Normal) => 3..=99,
            // Misère has no theory of runs, and exhaustive search is instant only this far.
            (Self::Treblecross, Rule::Misere) => 3..=20,
        }
    }
}

/// What making three in a row means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Whoever makes three wins.
    Normal,
    /// Whoever makes three loses.
    Misere,
}

impl Rule {
    pub(crate) const ALL: [Self; 2] = [Self::Normal, Self::Misere];

    /// Who has won once `maker` has made three.
    pub(crate) fn winner(self, maker: Seat) -> Seat {
        match self {
            Self::Normal => maker,
            Self::Misere => maker.other(),
        }
    }
}

/// One of the two sides, by order of play. A seat is not a mark: on the strip both place x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    /// The side that starts.
    First,
    /// The side that answers.
    Second,
}

impl Seat {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent of this seat.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The seat whose turn it is after `moves` moves.
    pub(crate) fn after(moves: usize) -> Self {
        Self::BOTH[moves % 2]
    }

    /// This seat's place in a pair ordered like [`Seat::BOTH`].
    pub(crate) fn index(self) -> usize {
        self as usize
    }
}

/// The shape that a seat draws on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    X,
    O,
}

impl Mark {
    /// The mark of `seat` on a grid where this one started.
    pub(crate) fn of_seat(self, seat: Seat) -> Self {
        match (self, seat) {
            (mark, Seat::First) => mark,
            (Self::X, Seat::Second) => Self::O,
            (Self::O, Seat::Second) => Self::X,
        }
    }

    /// The mark in lower case, as boards are written.
    pub(crate) fn letter(self) -> char {
        match self {
            Self::X => 'x',
            Self::O => 'o',
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This seat won.
    Won(Seat),
    /// The board filled up with no three in a row.
    Tie,
}
