//! The lines that players exchange: a greeting, and then one JSON object each.

use serde::{Deserialize, Serialize};

use super::api::{Activity, CoachUse, OtherVersion, Proposal};
use super::link::Receipt;
use crate::game::{Board, Game, Mark, MoveName, Rule, Seat, arrange};
use crate::play::{Clock, Controller, Ending, GameId, GameRecord, Setup};

/// Changes only if old and new could no longer play together.
pub(super) const VERSION: u32 = 3;
/// The number of this release, which the greeting gives for messages alone.
pub(crate) const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The peer has sent what no honest program would.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct ProtocolError;

/// The first line. It begins alike in every version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Greeting {
    /// Names a running copy of the program.
    pub(super) instance: u64,
    /// The random part of its socket's name.
    pub(super) socket: u64,
}

impl Greeting {
    pub(super) fn line(self) -> String {
        format!("trebles {VERSION} {:016x} {:016x} {RELEASE}", self.instance, self.socket)
    }

    /// Reads `line`. The error has the sender's version, if that is the trouble.
    pub(super) fn read(line: &str) -> Result<Self, Option<OtherVersion>> {
        let mut words = line.strip_prefix("trebles ").ok_or(None)?.split(' ');
        let version: u32 = words.next().and_then(|word| word.parse().ok()).ok_or(None)?;
        if version != VERSION {
            let release = words.nth(2).filter(|word| is_release(word)).map(str::to_owned);
            return Err(Some(OtherVersion { is_newer: version > VERSION, release }));
        }
        let mut id = || u64::from_str_radix(words.next()?, 16).ok();
        Ok(Self { instance: id().ok_or(None)?, socket: id().ok_or(None)? })
    }
}

/// Whether `word` is three numbers joined by dots. Nothing else from a peer is shown as text.
fn is_release(word: &str) -> bool {
    let numbers: Vec<_> = word.split('.').map(str::parse::<u16>).collect();
    word.len() <= 17 && matches!(numbers[..], [Ok(_), Ok(_), Ok(_)])
}

/// Any later line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Message {
    /// Sent to everyone, and seldom.
    Status(Status),
    /// Asks for the receiver's activity, now and whenever it changes.
    Subscribe,
    Unsubscribe,
    Activity(SentActivity),
    Challenge {
        game: SentRecord,
    },
    Accept {
        id: GameId,
    },
    /// The challenger has read the acceptance, and will begin once the receiver has.
    Start {
        id: GameId,
    },
    Decline {
        id: GameId,
    },
    /// Takes back a challenge, or its acceptance.
    Withdraw {
        id: GameId,
    },
    /// A player's whole copy of a game.
    State(GameState),
    /// About the open game with this id.
    Game {
        id: GameId,
        event: GameEvent,
    },
    /// Asks to be counted as a watcher, and perhaps to be shown the game.
    Watch {
        show: bool,
    },
    Unwatch,
    /// A game, for its watchers.
    Show {
        game: SentRecord,
    },
    Ping,
    /// Answers a ping, and ends a pause.
    Pong,
    /// The sender is about to be suspended.
    Pause,
    /// The receiver is dropped, and should not come back.
    Bye,
    /// From a later release.
    #[serde(other)]
    Unknown,
}

impl Message {
    pub(super) fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub(super) fn read(line: &str) -> Result<Self, ProtocolError> {
        serde_json::from_str(line).map_err(|_| ProtocolError)
    }
}

/// Whether a player is to be listed, and the game that they offer to anyone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Status {
    pub(super) listed: bool,
    pub(super) offer: Option<SentRecord>,
}

/// A player's copy of a game, with the proofs that go with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GameState {
    pub(super) game: SentRecord,
    pub(super) held: Held,
    /// The sender's, of this copy.
    pub(super) signature: u64,
    /// The receiver's, of an earlier one.
    pub(super) receipt: Option<Receipt>,
}

/// How the sender of a [`GameState`] has the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Held {
    Open,
    /// Open, from a save that has not met the friend's copy yet.
    Continued,
    /// Only in its history.
    Saved,
}

/// The number of take-backs and of moves. A proposal about another revision has crossed a change.
pub(super) type Revision = (u32, usize);

/// Something in a game that is no part of its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum GameEvent {
    /// It is granted by the state that follows from it.
    Propose(Proposal, Revision),
    Decline(Proposal, Revision),
    Coach(CoachUse),
    /// The sender has closed the game, or never had it open.
    Leave,
    /// Another terminal has taken the receiver's side.
    Replaced,
}

/// An [`Activity`] as it is sent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SentActivity {
    doing: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<SentBoard>,
    /// The friend's uid and instance.
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<(u32, u64)>,
}

const SCREENS: [(Activity, &str); 6] = [
    (Activity::Private, "private"),
    (Activity::Lobby, "lobby"),
    (Activity::Menu, "menu"),
    (Activity::Training, "training"),
    (Activity::Reviewing, "reviewing"),
    (Activity::Watching, "watching"),
];

impl From<Activity> for SentActivity {
    fn from(activity: Activity) -> Self {
        let (board, with) = match activity {
            Activity::Playing(board) => (Some(board), None),
            Activity::WithFriend { board, uid, instance } => (Some(board), Some((uid, instance))),
            _ => (None, None),
        };
        let doing = SCREENS.iter().find(|row| row.0 == activity).map_or("playing", |row| row.1);
        Self { doing: doing.into(), board: board.map(SentBoard::of), with }
    }
}

impl From<SentActivity> for Activity {
    /// One that this release does not know is private.
    fn from(sent: SentActivity) -> Self {
        match (sent.board.as_ref().and_then(SentBoard::board), sent.with) {
            (Some(board), Some((uid, instance))) => Self::WithFriend { board, uid, instance },
            (Some(board), None) => Self::Playing(board),
            _ => SCREENS.iter().find(|row| row.1 == sent.doing).map_or(Self::Private, |row| row.0),
        }
    }
}

/// The game, the number of cells and the rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SentBoard(String, usize, String);

impl SentBoard {
    fn of(board: Board) -> Self {
        Self(board.info().id.into(), board.size(), board.rule().id().into())
    }

    fn board(&self) -> Option<Board> {
        Board::new(Game::from_id(&self.0)?, self.1, Rule::from_id(&self.2)?).ok()
    }
}

/// A record whose home seat is the sender's. It travels with no names, since only the system's are
/// believed, and one that was read has passed the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "RecordFields", try_from = "RecordFields")]
pub(super) struct SentRecord(pub(super) Box<GameRecord>);

impl SentRecord {
    pub(super) fn of(record: &GameRecord) -> Self {
        Self(Box::new(record.clone()))
    }

    /// The game as it is for us, against the sender `login`.
    pub(super) fn against(&self, login: &str) -> GameRecord {
        let mut record = (*self.0).clone();
        let setup = &mut record.setup;
        setup.seats[setup.home.index()] = Controller::Friend(login.into());
        setup.home = setup.home.other();
        setup.seats[setup.home.index()] = Controller::Local;
        record
    }
}

#[derive(Serialize, Deserialize)]
struct RecordFields {
    id: GameId,
    board: SentBoard,
    start: String,
    /// The mark of the first seat.
    starter: char,
    coach: bool,
    /// The sender's: 0 or 1.
    seat: usize,
    /// As players name them.
    moves: Vec<usize>,
    take_backs: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    resigned: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    out_of_time: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
}

impl From<SentRecord> for RecordFields {
    fn from(SentRecord(record): SentRecord) -> Self {
        let (setup, board) = (&record.setup, record.setup.board());
        let loser = |ending: fn(Seat) -> Ending| {
            Seat::BOTH.into_iter().position(|seat| record.ending() == Some(ending(seat)))
        };
        Self {
            id: record.id,
            board: SentBoard::of(board),
            start: arrange::spell_position(&setup.start, setup.starter),
            starter: setup.starter.letter(),
            coach: setup.coach,
            seat: setup.home.index(),
            moves: record.timeline.played().iter().map(|&at| board.name_of(at).number()).collect(),
            take_backs: record.take_backs,
            resigned: loser(Ending::Resigned),
            out_of_time: loser(Ending::Time),
            clock: record.clock,
        }
    }
}

impl TryFrom<RecordFields> for SentRecord {
    type Error = &'static str;

    fn try_from(fields: RecordFields) -> Result<Self, Self::Error> {
        fields.record().map(|record| Self(Box::new(record))).ok_or("not a legal game")
    }
}

impl RecordFields {
    fn record(self) -> Option<GameRecord> {
        let (board, seat) = (self.board.board()?, |index| Seat::BOTH.get(index).copied());
        let starter = [Mark::X, Mark::O].into_iter().find(|mark| mark.letter() == self.starter)?;
        let (start, _) = arrange::position(board.game(), board.rule(), &self.start, starter)?;
        let is_as_written =
            start.board() == board && arrange::spell_position(&start, starter) == self.start;
        let setup = Setup::new(start, seat(self.seat)?, Controller::Friend("".into()));
        let mut record = GameRecord::new(Setup { starter, coach: self.coach, ..setup });
        for name in self.moves {
            record.timeline.play_named(MoveName::new(name)).ok()?;
        }
        let conceded = match (self.resigned, self.out_of_time) {
            (None, None) => None,
            _ if record.ending().is_some() => return None,
            (Some(loser), None) => Some(Ending::Resigned(seat(loser)?)),
            (None, Some(loser)) if self.clock.is_some() => Some(Ending::Time(seat(loser)?)),
            _ => return None,
        };
        let (id, take_backs, clock) = (self.id, self.take_backs, self.clock);
        (is_as_written && start.outcome().is_none()).then_some(GameRecord {
            id,
            conceded,
            take_backs,
            clock,
            ..record
        })
    }
}
