//! The rules of every game.
//!
//! Each is played on one or more rectangles of cells. A move marks an empty cell, a line finishes
//! its rectangle, and the game ends with the last rectangle. So one [`Position`] type serves them
//! all, and what tells the games apart is a table of facts.

pub(crate) mod arrange;
mod board;
mod cell;
mod facts;
mod long_strip;
mod position;
mod shape;

pub use board::BadSize;
pub(crate) use board::Board;
pub use cell::Cell;
pub(crate) use cell::{Cells, Line};
pub(crate) use facts::{Facts, Measure, Theory};
pub(crate) use long_strip::{LongStrip, safe_runs};
pub use position::{Illegal, Position};
pub(crate) use shape::Shape;

use std::ops::RangeInclusive;

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Two kinds of mark on a grid: three in a row on 3 by 3, and four on larger ones.
    TicTacToe,
    /// One kind of mark on a strip.
    Treblecross,
    /// One kind of mark on several 3 by 3 boards. Whoever finishes the last board loses.
    Notakto,
}

impl Game {
    /// The usual number of cells and its neighbours, as far as every one of them can be played.
    /// [`Game::all_sizes`] also has those beyond a gap, such as the larger grids.
    pub fn sizes(self, rule: Rule) -> RangeInclusive<usize> {
        let playable = |size: &usize| Board::new(self, *size, rule).is_ok();
        let usual = self.facts().usual;
        let least = (0..=usual).rev().take_while(playable).last().unwrap_or(usual + 1);
        least..=(usual..).take_while(playable).last().unwrap_or(usual)
    }

    /// Every number of cells that this game can be played on, ascending.
    pub fn all_sizes(self, rule: Rule) -> impl Iterator<Item = usize> {
        Board::all(self, rule).map(Board::size)
    }
}

/// Whether the game is played for its usual aim, or the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Whoever makes a line wins, except in Notakto, which has this rule alone.
    Normal,
    /// Whoever makes a line loses.
    Misere,
}

impl Rule {
    pub(crate) const ALL: [Self; 2] = [Self::Normal, Self::Misere];

    /// The name in JSON, in stored games and between friends. It never changes.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Misere => "misere",
        }
    }

    pub(crate) fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.id() == id)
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The board filled up with no line.
    Tie,
}
