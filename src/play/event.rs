//! What a front end asks of a match, and what comes back.

use crate::game::{Cell, Illegal, MoveName, Seat};
use crate::solver::Move;

/// What a person asks of a match or a drill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// By name, since a move that is typed ahead finds its cell only when its turn comes.
    Place(MoveName),
    /// The computer makes the player's move.
    Auto,
    Undo,
    Redo,
    Tip,
    /// Switches the values of all moves on or off.
    Values,
    /// Asks for best play from here.
    Show,
}

/// Who chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Person,
    /// Whoever controls this seat from elsewhere: the computer or a friend.
    Opponent(Seat),
    /// The computer, on behalf of the person in this seat.
    Auto(Seat),
}

/// Why a command did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Illegal(Illegal),
    NotYourTurn,
    NothingToUndo,
    NothingToRedo,
    NothingToTakeBack,
    /// The take-back would leave a side with no time.
    TooLittleTime,
    /// This game is played without the coach.
    NoCoach,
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
    /// The computer has chosen this move for a player whose opponent is a friend. It is played only
    /// if the friend can be told.
    Chosen(Cell),
    Refused(Refusal),
    Undone(Vec<Cell>),
    Redone(Vec<Cell>),
    /// A program forfeited, and this says why.
    Forfeited(String),
    /// A hint about this move that keeps its cell back.
    Nudge(Move),
    /// The move to play.
    Tip(Move),
    /// Best play is to be shown.
    Show,
    /// A drill accepted this move.
    Right(Move),
    Wrong(Miss),
}
