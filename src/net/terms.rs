//! What the screens ask of the lobby, and what it tells them.

use super::{Failure, FriendLink};
use crate::game::{Board, Cell, Illegal, Mark, Position, Seat};

/// Where we are, as the host of the meeting sees it. All of it is printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Here {
    pub(crate) login: String,
    pub(crate) host: String,
    pub(crate) folder: String,
}

/// One running copy of the game. Later arrivals have greater ids, and none is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PeerId(pub(super) u64);

/// Someone who can be challenged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Person {
    pub(crate) id: PeerId,
    pub(crate) login: String,
}

/// A game that can be watched. Each of the players has named the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    pub(crate) id: PeerId,
    /// The challenger first.
    pub(crate) players: [String; 2],
    pub(crate) board: Board,
}

/// What a challenge offers, as we see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) start: Position,
    /// The mark of [`Seat::First`].
    pub(crate) starter: Mark,
    /// Whether we make the first move from `start`.
    pub(crate) we_start: bool,
    pub(crate) coach: bool,
}

/// Our side of a game, as it was saved.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    pub(crate) bond: FriendLink,
    pub(crate) start: Position,
    pub(crate) starter: Mark,
    pub(crate) seat: Seat,
    pub(crate) moves: Vec<Cell>,
    pub(crate) resigned: Option<Seat>,
}

/// Whom to challenge or watch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Whom {
    Peer(PeerId),
    /// This login, in any letter case, as soon as it is there.
    Login(String),
}

/// A use of the coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CoachUse {
    Tip,
    Values,
    Move,
}

/// Something that needs the other side's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proposal {
    Challenge,
    TakeBack,
    Rematch,
}

/// What we must answer with [`Intent::Answer`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FriendQuestion {
    Challenge {
        from: String,
        terms: Terms,
    },
    /// Of their last move, and of our reply if there is one. It lapses when the board changes.
    TakeBack {
        from: String,
    },
    Rematch {
        from: String,
    },
}

/// What the player wants. `Challenge`, `Watch` and `Rejoin` first leave whatever came before.
#[derive(Clone, Debug)]
pub(crate) enum Intent {
    /// Whether the lobby is on our screen. Only then, and with no game open, are we listed as
    /// waiting. A login that we challenge can challenge us in any case.
    Lobby(bool),
    Challenge(Whom, Terms),
    /// Gives up a challenge, or the wait for a game to watch.
    Withdraw,
    Answer(bool),
    Place(Cell),
    TakeBack,
    /// Takes effect at once, even while the friend is away.
    Resign,
    Rematch,
    UsedCoach(CoachUse),
    Watch(Whom),
    /// Opens a saved game at once, with no `Started`. It is away until `Back`.
    Rejoin(Kept),
    /// Keeps a game that ended in an earlier run at hand, to tell a friend who comes back to it
    /// how it ended. The last 32 are kept.
    Recall(Kept),
    /// Closes the game, which can be rejoined, and withdraws.
    Leave,
}

/// What has happened. Our own moves and resignation are news too, at the next poll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum News {
    /// The meeting place is reached, at first or after `Failed`.
    Opened,
    /// The game is a new one: accepted, a rematch, or watching began or followed a rematch.
    Started,
    Moved(Seat, Cell),
    /// These moves, in the order of play, are off the board.
    TookBack(Vec<Cell>),
    Resigned(Seat),
    /// The moves or the ending were replaced: on rejoining, or when a resignation crossed a move.
    /// The game may be over, and may have seemed so before.
    Synced,
    Declined {
        by: String,
        what: Proposal,
    },
    /// There is a new question.
    Asked,
    /// The question has lapsed unanswered, or the challenge that we accepted has.
    Withdrawn,
    /// The [`Whom::Peer`] that we challenged left the lobby without answering.
    Gone(String),
    Away(String),
    Back(String),
    /// Another copy of ours has continued the game, which is closed here.
    Replaced,
    /// Another terminal of this login waits on our very side of the game, so the other is ours.
    WrongSide,
    /// By someone else.
    UsedCoach(Seat, CoachUse),
    /// This login speaks another version of the protocol. Said once.
    OtherVersion(String),
    /// This login broke the protocol. Said once.
    Dropped(String),
    /// The meeting place is out of reach. Another try is made if one is due.
    Failed(Failure),
}

/// Why an intent came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    NotYourTurn,
    Away,
    /// Also a take-back or resignation after the end, and a start or saved game against the rules.
    Illegal(Illegal),
    NothingToTakeBack,
    /// Our offer is still open, or an agreed take-back is on its way.
    Unanswered,
    /// The offer has been made three times, or the game must end before a rematch.
    TooSoon,
    /// The person, game or question is not there any more.
    Gone,
    /// Watchers do not play.
    Watching,
}
