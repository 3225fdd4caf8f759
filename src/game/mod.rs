//! The rules of every game.
//!
//! Each game is a module that implements the trait `Rules`, and one [`Position`] serves them all.
//! They are played on one or more rectangles of cells: a move marks an empty cell, a line finishes
//! its rectangle, and the game ends with the last rectangle.

pub(crate) mod arrange;
mod board;
mod cell;
mod connect4;
mod long_strip;
mod notakto;
mod position;
mod rules;
mod shape;
mod tictactoe;
mod treblecross;

pub use board::BadSize;
pub(crate) use board::Board;
pub use cell::{Cell, MoveName};
pub(crate) use cell::{Cells, Line};
pub(crate) use long_strip::{LongStrip, safe_runs};
pub use position::{Illegal, Position};
pub(crate) use rules::GameInfo;
pub(crate) use shape::{Geometry, Shape};

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Two kinds of mark on a grid: three in a row on 3 by 3, and four on larger ones.
    TicTacToe,
    /// One kind of mark on a strip.
    Treblecross,
    /// Two kinds of disc, dropped into 7 columns of 6.
    ConnectFour,
    /// One kind of mark on several 3 by 3 boards. Whoever finishes the last board loses.
    Notakto,
}

impl Game {
    /// In the order that menus show them.
    pub(crate) const ALL: [Self; 4] =
        [Self::TicTacToe, Self::Treblecross, Self::ConnectFour, Self::Notakto];

    /// The game that is pictured, and offered to a friend, where nothing says which. Nobody can
    /// learn it by heart.
    pub(crate) const FEATURED: Self = Self::ConnectFour;

    fn rules(self) -> &'static dyn rules::Rules {
        match self {
            Self::TicTacToe => &tictactoe::TicTacToe,
            Self::Treblecross => &treblecross::Treblecross,
            Self::ConnectFour => &connect4::ConnectFour,
            Self::Notakto => &notakto::Notakto,
        }
    }

    /// Every number of cells that this game can be played on, ascending.
    pub fn all_sizes(self, rule: Rule) -> impl Iterator<Item = usize> {
        Board::all(self, rule).map(Board::size)
    }

    /// Its names, texts, boards and defaults.
    pub(crate) fn info(self) -> &'static GameInfo {
        match self {
            Self::TicTacToe => &tictactoe::INFO,
            Self::Treblecross => &treblecross::INFO,
            Self::ConnectFour => &connect4::INFO,
            Self::Notakto => &notakto::INFO,
        }
    }

    /// The kind of board that it is played on.
    pub(crate) fn geometry(self) -> Geometry {
        self.info().shapes[0].geometry()
    }

    /// The game with this [`GameInfo::id`].
    pub(crate) fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.info().id == id)
    }

    /// Whether any of its boards is played by `rule`.
    pub(crate) fn has(self, rule: Rule) -> bool {
        Board::all(self, rule).next().is_some()
    }

    /// The cells that each step of its size adds, unless its sizes are names such as 6x5.
    pub(crate) fn size_step(self) -> Option<usize> {
        Some(self.info().size_option?.unit?.1)
    }

    /// A position that shows the idea of this game.
    pub(crate) fn sample(self, rule: Rule) -> Position {
        let (size, moves) = self.info().sample;
        let empty = Board::nearest(self, size, rule).empty();
        let play = |position: Position, &name| position.play_named(MoveName::new(name));
        moves.iter().try_fold(empty, play).unwrap_or(empty)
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

    /// The mark in upper case, as it is shown to players.
    pub(crate) fn capital(self) -> char {
        self.letter().to_ascii_uppercase()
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
