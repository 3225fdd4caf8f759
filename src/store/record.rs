//! One saved state of one game.

use std::str::FromStr;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::errors::RecordError;
use super::format::{self, StoredSeat, StoredSetup, known};
use crate::game::{MoveName, Outcome, Seat};
use crate::net::FriendLink;
use crate::play::{Accuracy, Clock, Controller, Ending, GameId, GameRecord, Timeline};

/// The format that is written. Every one from 1 up is read.
const VERSION: u64 = 3;

/// The most bytes that a record may take. A real one takes a few hundred.
pub(super) const MAX_RECORD: usize = 64 << 10;

/// Names one save: when it was made, and a random number. Later saves sort later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct SaveId {
    /// Milliseconds since 1970 began, in UTC.
    pub(crate) millis: u64,
    pub(crate) nonce: u64,
}

impl SaveId {
    /// When it was made, unless that is past the year 9999.
    pub(crate) fn time(self) -> Option<jiff::Timestamp> {
        jiff::Timestamp::from_millisecond(self.millis.try_into().ok()?).ok()
    }

    /// How far, in milliseconds, another host's clock may be ahead and still be believed.
    pub(crate) const SKEW: u64 = 24 * 60 * 60 * 1000;
}

impl fmt::Display for SaveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:016x}", self.millis, self.nonce)
    }
}

impl FromStr for SaveId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (millis, nonce) = text.split_once('-').filter(|(_, nonce)| nonce.len() == 16)?;
            Some(Self { millis: millis.parse().ok()?, nonce: u64::from_str_radix(nonce, 16).ok()? })
        };
        parse().ok_or("not the id of a save")
    }
}

impl TryFrom<String> for SaveId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<SaveId> for String {
    fn from(id: SaveId) -> Self {
        id.to_string()
    }
}

/// Whether a game was finished once already, and then undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstResult {
    Open,
    /// Its first result went into the history under this id.
    CountedAs(SaveId),
    /// The same, by a version that did not note the id.
    Counted,
}

/// One save of a game, and how it stands to the other saves of that game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Saved {
    pub(crate) id: SaveId,
    pub(crate) record: GameRecord,
    /// Kept for a game that was finished unaided.
    pub(crate) accuracy: Option<Accuracy>,
    /// What finds the friend again.
    pub(crate) link: Option<Box<FriendLink>>,
    pub(crate) first_result: FirstResult,
    /// Earlier saves of the same game, which this one makes obsolete.
    pub(crate) replaces: Vec<SaveId>,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    version: u64,
    id: SaveId,
    /// The id of the game, in hexadecimal. Formats 1 and 2 have none.
    game: Option<String>,
    setup: StoredSetup,
    /// As players name them.
    moves: Vec<usize>,
    played: usize,
    #[serde(default)]
    aided: bool,
    #[serde(default)]
    counted: bool,
    #[serde(default)]
    replaces: Vec<SaveId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counted_as: Option<SaveId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Concession>,
    /// Kept, and judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    accuracy: Option<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<Box<FriendLink>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    take_backs: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
    #[serde(skip_serializing, rename = "bond")]
    old_link: Option<Box<Format2Link>>,
}

/// What format 2 has in place of a game's id, its take-backs and its link.
#[derive(Deserialize)]
struct Format2Link {
    game: String,
    uid: u32,
    via: Option<String>,
    #[serde(default)]
    undone: u32,
}

/// An ending that the moves do not show.
#[derive(Serialize, Deserialize)]
struct Concession {
    loser: StoredSeat,
    /// "resigned", "time", or the name of a forfeit's cause.
    why: String,
}

const RESIGNED: &str = "resigned";
const TIME: &str = "time";

impl Concession {
    fn of(ending: Ending) -> Option<Self> {
        let (loser, why) = match ending {
            Ending::Board(_) => return None,
            Ending::Resigned(seat) => (seat, RESIGNED),
            Ending::Time(seat) => (seat, TIME),
            Ending::Forfeit(seat, cause) => (seat, cause.into()),
        };
        Some(Self { loser: StoredSeat(loser), why: why.into() })
    }

    fn ending(self) -> Result<Ending, RecordError> {
        let StoredSeat(loser) = self.loser;
        known("ending", &self.why, |why| match why {
            RESIGNED => Some(Ending::Resigned(loser)),
            TIME => Some(Ending::Time(loser)),
            cause => Some(Ending::Forfeit(loser, cause.parse().ok()?)),
        })
    }
}

/// The history line that deletes a game, since a line of the history is never changed.
#[derive(Serialize, Deserialize)]
struct Deletion {
    version: u64,
    deleted: SaveId,
}

impl Saved {
    /// How the game ended, if it has.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.record.outcome()
    }

    /// What every save of our side of one game with a friend has in common.
    pub(crate) fn friend_game(&self) -> Option<(GameId, Seat, &Controller)> {
        let GameRecord { id, setup, .. } = &self.record;
        self.link.as_ref().map(|_| (*id, setup.home, setup.opponent()))
    }

    /// This save and those that it replaces, oldest first.
    pub(crate) fn with_replaced(&self) -> Vec<SaveId> {
        self.replaces.iter().copied().chain([self.id]).collect()
    }

    /// One line of JSON.
    pub(super) fn encode(&self) -> io::Result<Vec<u8>> {
        let GameRecord { id, setup, timeline, aided, take_backs, clock, .. } = &self.record;
        let name = |&cell| setup.board().name_of(cell).number();
        format::line(&StoredGame {
            version: VERSION,
            id: self.id,
            game: Some(format!("{:x}", id.0)),
            setup: StoredSetup::of(setup),
            moves: timeline.line().iter().map(name).collect(),
            played: timeline.played().len(),
            aided: *aided,
            counted: self.first_result != FirstResult::Open,
            replaces: self.replaces.clone(),
            counted_as: match self.first_result {
                FirstResult::CountedAs(id) => Some(id),
                _ => None,
            },
            ending: self.record.ending().and_then(Concession::of),
            accuracy: self.accuracy.map(|accuracy| [accuracy.kept, accuracy.judged]),
            link: self.link.clone(),
            take_backs: (*take_backs > 0).then_some(*take_backs),
            clock: *clock,
            old_link: None,
        })
    }

    /// Reads a save in any format, and replays its moves through the rules.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, RecordError> {
        let stored = format::parse(bytes, VERSION, |stored: &StoredGame| stored.version)?;
        if stored.played > stored.moves.len() {
            return Err(RecordError::Damaged("more moves played than recorded".into()));
        }
        let setup = stored.setup.setup()?;
        let mut timeline = Timeline::new(setup.start);
        stored.moves.iter().try_for_each(|&name| timeline.play_named(MoveName::new(name)))?;
        timeline.seek(stored.played);
        let old = stored.old_link;
        let game = match stored.game.as_ref().or(old.as_ref().map(|old| &old.game)) {
            Some(text) => u64::from_str_radix(text, 16)
                .map_err(|_| RecordError::Damaged("its game has no id".into()))?,
            None => stored.id.nonce,
        };
        let take_backs = stored.take_backs.or(old.as_ref().map(|old| old.undone)).unwrap_or(0);
        let conceded = stored.ending.map(Concession::ending).transpose()?;
        Ok(Self {
            id: stored.id,
            record: GameRecord {
                id: GameId(game),
                setup,
                // A copy has no spare room, which adds up in a long history.
                timeline: timeline.clone(),
                conceded,
                aided: stored.aided,
                take_backs,
                clock: stored.clock,
            },
            accuracy: stored
                .accuracy
                .map(|[kept, judged]| Accuracy { kept: kept.min(judged), judged }),
            link: stored.link.or(old.map(|old| Box::new(FriendLink::unsigned(old.uid, old.via)))),
            first_result: match (stored.counted, stored.counted_as) {
                (false, _) => FirstResult::Open,
                (true, id) => id.map_or(FirstResult::Counted, FirstResult::CountedAs),
            },
            replaces: stored.replaces.clone(),
        })
    }
}

/// The line that deletes the game saved as `deleted`.
pub(super) fn encode_deletion(deleted: SaveId) -> io::Result<Vec<u8>> {
    format::line(&Deletion { version: VERSION, deleted })
}

pub(super) fn decode_deletion(bytes: &[u8]) -> Option<SaveId> {
    let deletion = format::parse(bytes, VERSION, |deletion: &Deletion| deletion.version);
    deletion.ok().map(|deletion| deletion.deleted)
}

/// Tells whether `text` is only the start of the line that records or deletes a given save.
pub(super) fn is_torn_from(text: &str) -> impl Fn(&SaveId) -> bool {
    let cut_short =
        serde_json::from_str::<serde_json::Value>(text).is_err_and(|error| error.is_eof());
    // Between its quotes a line has: `{`, version, `:1,`, id or deleted, `:`, and the id itself.
    let start = text.split('"').nth(5).unwrap_or_default();
    let ours = cut_short && text.bytes().zip(br#"{"version":"#).all(|(a, &b)| a == b);
    let whole = start.parse::<SaveId>().ok();
    move |id| ours && whole.map_or_else(|| id.to_string().starts_with(start), |whole| whole == *id)
}
