//! What a front end asks of a match, and what comes back.

use crate::game::{Cell, Illegal, Seat};
use crate::solver::Move;

/// A request to a match or a drill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Place(Cell),
    /// The computer makes the player's move.
    Auto,
    /// The computer makes its own move, if it is its turn.
    Reply,
    Undo,
    Redo,
    Tip,
    /// Switches the values of all moves on or off.
    Values,
}

/// Who chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Person,
    Computer,
    /// The computer, on behalf of the person in this seat.
    StandIn(Seat),
}

/// Why a command did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Illegal(Illegal),
    NothingToUndo,
    NothingToRedo,
    /// A lesson or puzzle does not allow this help.
    NotHere,
}

/// A wrong move in a drill, and the answer that shows it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Miss {
    pub(crate) wrong: Move,
    /// `None` if the wrong move ended the game.
    pub(crate) refutation: Option<Move>,
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Marked(Cell, Mover),
    Refused(Refusal),
    Undone(Vec<Cell>),
    Redone(Vec<Cell>),
    /// A hint about this move that keeps its cell back.
    Nudge(Move),
    /// The move to play.
    Tip(Move),
    /// A drill accepted this move.
    Right(Move),
    Wrong(Miss),
}
