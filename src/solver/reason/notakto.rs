//! The reasons of Notakto, and the kinds of board that they speak of.

use crate::game::{Cell, Line};

/// A true statement about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It finishes the last board with this line.
    FinishesLast(Line),
    /// It leaves only cells that finish the last board.
    OnlyFinishes,
    /// It finishes a board with `line`, and loses if there is an `answer`.
    GivesUp { line: Line, left: Kinds, answer: Option<Cell> },
    /// The other side can then win by finishing a board here.
    AllowsGivingUp(Cell),
    /// The other side can then play here, and leave only cells that finish the last board.
    AllowsLastSafe(Cell),
    /// It makes a centre board. A mark there is met by giving the board up or, on the main board,
    /// which is the only one that is not spare, a knight's move away.
    TakesCentre { is_main: bool },
    /// It makes a spare board of an empty one.
    MakesSpare,
    /// It makes the triangle, where any further mark lets the board be finished.
    MakesTriangle,
    /// It is a knight's move from this mark on the main board, which has its centre taken.
    KnightsMove(Cell),
    /// It is opposite this mark on the main board, where every mark can then be mirrored.
    Mirrors(Cell),
    /// It is opposite the corner of a triangle that is the main board, and leaves two safe cells.
    OpensTriangle,
    /// It leaves no safe cell on the main board.
    FillsMain,
    /// It leaves these boards, and loses if there is an `answer`.
    Leaves { left: Kinds, answer: Option<Cell> },
}

impl Reason {
    /// Lower is easier for a person to follow.
    pub(super) fn obscurity(self) -> u8 {
        match self {
            Self::Leaves { .. } => 2,
            Self::GivesUp { left, .. } if left.are_simple() => 0,
            Self::GivesUp { left, .. } if left.main().is_none() => 2,
            Self::GivesUp { .. } | Self::MakesSpare => 1,
            _ => 0,
        }
    }

    /// The other side's winning reply, if this names one.
    pub(super) fn answer(self) -> Option<Cell> {
        match self {
            Self::GivesUp { answer, .. } | Self::Leaves { answer, .. } => answer,
            Self::AllowsGivingUp(at) | Self::AllowsLastSafe(at) => Some(at),
            _ => None,
        }
    }

    /// The cells that this reason speaks of.
    pub(super) fn cells(self) -> Vec<Cell> {
        let own = match self {
            Self::FinishesLast(line) | Self::GivesUp { line, .. } => line.iter().collect(),
            Self::KnightsMove(mark) | Self::Mirrors(mark) => vec![mark],
            _ => Vec::new(),
        };
        own.into_iter().chain(self.answer()).collect()
    }
}

/// All that matters about one board in a game on several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It has three in a row, or is not in the game.
    #[default]
    Finished,
    /// It has no mark.
    Empty,
    /// It has one mark, in the centre.
    Centre,
    /// It counts for nothing: it has one mark off the centre, or the *triangle* of a corner and the
    /// two edges a knight's move from it.
    Spare,
    /// Any other board, with its worth from 1 to 5.
    Worth(u8),
}

/// The kind of each board, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kinds(pub(crate) [Kind; 6]);

impl Kinds {
    /// The boards that are in play.
    pub(crate) fn live(self) -> impl Iterator<Item = Kind> + Clone {
        self.0.into_iter().filter(|&kind| kind != Kind::Finished)
    }

    /// Whether every board is empty, a centre or spare, so that no worths are needed.
    pub(crate) fn are_simple(self) -> bool {
        !self.live().any(|kind| matches!(kind, Kind::Worth(_)))
    }

    /// The kind of the *main* board: the only one in play that is not spare, if there is just one.
    pub(crate) fn main(self) -> Option<Kind> {
        let mut counting = self.live().filter(|&kind| kind != Kind::Spare);
        counting.next().filter(|_| counting.next().is_none())
    }

    /// Whether every board is spare or worth 1.
    pub(crate) fn are_small(self) -> bool {
        self.live().all(|kind| matches!(kind, Kind::Spare | Kind::Worth(1)))
    }

    /// The worth of each board in play. That of an empty one depends on the others.
    pub(crate) fn worths(self) -> impl Iterator<Item = u8> {
        let open = self
            .live()
            .filter(|kind| matches!(kind, Kind::Empty | Kind::Centre | Kind::Worth(4..)));
        let empty = if open.count() > 1 { 1 } else { 2 };
        self.live().map(move |kind| match kind {
            Kind::Empty => empty,
            Kind::Worth(worth) => worth,
            Kind::Finished | Kind::Centre | Kind::Spare => 0,
        })
    }

    /// Whether the side to move loses. As in misère Nim, the worths must cancel until all are
    /// small, and then leave 1.
    pub(crate) fn are_lost(self) -> bool {
        self.worths().fold(0, |sum, worth| sum ^ worth) == u8::from(self.are_small())
    }
}
