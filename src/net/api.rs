//! What the session asks of a connection, and what it is told.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::link::FriendLink;
use super::shared_game::GameHandle;
use super::today::TodayRow;
use crate::game::{Board, Cell, MoveName, Seat};
use crate::play::{GameRecord, Refusal};

/// Where we are, as the host of the meeting sees it. All of it is printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Here {
    pub(crate) login: String,
    pub(crate) host: String,
    pub(crate) folder: String,
}

/// One running copy of the program. Later arrivals have greater ids, and none is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PeerId(pub(super) u64);

/// One player: another login on all its terminals, or one other terminal of our own login.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PersonId {
    Login { uid: u32 },
    OwnTerminal(PeerId),
}

/// What a player is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Activity {
    /// They are not visible, and do not say.
    #[default]
    Private,
    Lobby,
    Menu,
    Training,
    Reviewing,
    Watching,
    /// At their own keyboard.
    Playing(Board),
    /// Against the running copy `instance` of the login `uid`.
    WithFriend {
        board: Board,
        uid: u32,
        instance: u64,
    },
}

/// How the player wants to appear.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Presence {
    pub(crate) is_visible: bool,
    pub(crate) activity: Activity,
    /// The logins whose challenges are declined unseen.
    pub(crate) ignored: BTreeSet<String>,
}

/// Someone who can be challenged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Person {
    pub(crate) id: PersonId,
    pub(crate) login: String,
    pub(crate) activity: Activity,
    /// The game that they offer to anyone, as we would play it.
    pub(crate) offer: Option<GameRecord>,
}

/// A game that can be watched. Each of the players has named the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    /// One of the players.
    pub(crate) id: PersonId,
    pub(crate) players: [String; 2],
    pub(crate) board: Board,
}

/// Who else is here, as far as the menu shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Online {
    /// The logins other than ours.
    pub(crate) count: usize,
    /// The first few of them.
    pub(crate) logins: Vec<String>,
    /// One who offers a game to anyone.
    pub(crate) offering: Option<String>,
}

/// A program that speaks another version of the protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OtherVersion {
    pub(crate) is_newer: bool,
    /// Such as "0.5.0". Releases before 0.4.0 do not say.
    pub(crate) release: Option<String>,
}

/// Whom to challenge or watch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Whom {
    Person(PersonId),
    /// This login, in any letter case, as soon as it is there.
    Login(String),
}

/// A use of the coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CoachUse {
    Tip,
    Values,
    BestPlay,
    Move,
}

/// Something in a game that needs the other side's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Proposal {
    TakeBack,
    Rematch,
}

/// What we must answer with [`Intent::Answer`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FriendQuestion {
    /// To play `game`, which is seen from our side. It may be the very one that we offer.
    Challenge { from: String, game: Box<GameRecord>, takes_offer: bool },
    /// It lapses when the board changes.
    Proposal { from: String, what: Proposal },
}

/// A game against a friend, as it is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameCopy {
    pub(crate) record: GameRecord,
    pub(crate) link: FriendLink,
}

/// What the player wants. A game that is proposed has no moves, and we sit in its home seat.
/// `Challenge`, `TakeOffer`, `Watch` and `Rejoin` first leave whatever came before.
#[derive(Clone, Debug)]
pub(crate) enum Intent {
    Appear(Presence),
    Challenge(Whom, GameRecord),
    /// Offers a game to anyone, or with `None` no longer.
    Offer(Option<GameRecord>),
    TakeOffer(PersonId),
    Answer(bool),
    Place(MoveName),
    Propose(Proposal),
    /// Takes effect at once, even while the friend is away.
    Resign,
    UsedCoach(CoachUse),
    Watch(Whom),
    /// Shares an open game again, with no `Started`. The friend is away until `Back`.
    Rejoin(GameHandle),
    /// Takes the games of the history, newest first, to compare them with the friends' copies.
    Remember(Vec<GameCopy>),
    /// Gives up our challenge, or the wait for a game to watch.
    StopWaiting,
    /// As `StopWaiting`, and closes the game, which can be rejoined.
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
    /// This seat has resigned or run out of time.
    Conceded(Seat),
    /// Several moves were replaced at once, as on rejoining.
    Synced,
    /// The two sides had ended the open game differently, and the friend's ending stands.
    Corrected,
    /// The friend's copy of a game that is not open stands, and is to be saved in place of ours.
    Settled(Box<GameCopy>),
    /// Our proposal was declined by this login, or with `None` our challenge.
    Declined(String, Option<Proposal>),
    /// There is a new question.
    Asked,
    /// The question has lapsed unanswered, or a challenge has that was accepted and never begun.
    Withdrawn,
    /// The [`Whom::Person`] that we challenged left without answering.
    Gone(String),
    /// The offer of this login, which we tried to take, is not open any more.
    OfferGone(String),
    Away(String),
    Back(String),
    /// Another terminal of ours has continued the game, which is closed here.
    Replaced,
    /// Another terminal of this login waits on our very side of the game, so the other is ours.
    WrongSide,
    /// By someone else.
    UsedCoach(Seat, CoachUse),
    /// This login broke the protocol. Said once.
    Dropped(String),
    /// Today's table, from the host that ssh has reached.
    Today(Vec<TodayRow>),
    /// The meeting place is out of reach. Another try is made if one is due.
    Failed(Failure),
}

/// Why an intent came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// By the referee.
    Refused(Refusal),
    Away,
    /// Our proposal is still open.
    Unanswered,
    /// The proposal has been made three times, or the game must end before a rematch.
    TooSoon,
    /// The person, game or question is not there any more.
    Gone,
    /// Watchers do not play.
    Watching,
}

impl From<Refusal> for Obstacle {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
