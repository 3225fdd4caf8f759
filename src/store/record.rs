//! One saved state of one game.

use std::str::FromStr;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::flaw::RecordError;
use super::wire::{self, StoredSeat, StoredSetup, known};
use crate::game::{Cell, Outcome};
use crate::net::Bond;
use crate::play::{Accuracy, Ending, ForfeitCause, Setup, Timeline};

/// The newest format of a record. Every one from 1 up is read.
const VERSION: u64 = 2;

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

/// A game as it stood at one moment. Its moves have been through the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Saved {
    pub(crate) id: SaveId,
    pub(crate) setup: Setup,
    pub(crate) timeline: Timeline,
    pub(crate) ending: Option<Ending>,
    pub(crate) aided: bool,
    /// Kept only for a board that is too deep to judge again.
    pub(crate) accuracy: Option<Accuracy>,
    /// What finds the friend again.
    pub(crate) bond: Option<Box<Bond>>,
    pub(crate) standing: FirstResult,
    /// Earlier saves of the same game, which this one makes obsolete.
    pub(crate) replaces: Vec<SaveId>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u64,
    id: SaveId,
    setup: StoredSetup,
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
    bond: Option<Box<Bond>>,
}

/// An ending that the moves do not show.
#[derive(Serialize, Deserialize)]
struct Concession {
    loser: StoredSeat,
    /// "resigned", or one of [`CAUSES`].
    why: String,
}

const RESIGNED: &str = "resigned";
const CAUSES: [(ForfeitCause, &str); 6] = [
    (ForfeitCause::Unstarted, "unstarted"),
    (ForfeitCause::Late, "late"),
    (ForfeitCause::Failed, "failed"),
    (ForfeitCause::Flooded, "flooded"),
    (ForfeitCause::NoAnswer, "no-answer"),
    (ForfeitCause::Illegal, "illegal"),
];

impl Concession {
    fn of(ending: Ending) -> Option<Self> {
        let (loser, why) = match ending {
            Ending::Board(_) => return None,
            Ending::Resigned(seat) => (seat, RESIGNED),
            Ending::Forfeit(seat, cause) => (seat, CAUSES.iter().find(|row| row.0 == cause)?.1),
        };
        Some(Self { loser: StoredSeat(loser), why: why.into() })
    }

    fn ending(self) -> Result<Ending, RecordError> {
        known("ending", &self.why, |why| match CAUSES.iter().find(|row| row.1 == why) {
            Some(&(cause, _)) => Some(Ending::Forfeit(self.loser.0, cause)),
            None => (why == RESIGNED).then_some(Ending::Resigned(self.loser.0)),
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
        self.ending.map(Ending::outcome)
    }

    /// This save and those that it replaces, oldest first.
    pub(crate) fn trail(&self) -> Vec<SaveId> {
        self.replaces.iter().copied().chain([self.id]).collect()
    }

    pub(super) fn encode(&self) -> io::Result<Vec<u8>> {
        let (setup, ending) = (StoredSetup::of(&self.setup), self.ending.and_then(Concession::of));
        wire::line(&Record {
            version: if setup.is_format_1() && ending.is_none() { 1 } else { VERSION },
            id: self.id,
            setup,
            moves: self.timeline.line().iter().map(|cell| cell.index()).collect(),
            played: self.timeline.played().len(),
            aided: self.aided,
            counted: self.standing != FirstResult::Open,
            replaces: self.replaces.clone(),
            counted_as: if let FirstResult::CountedAs(id) = self.standing {
                Some(id)
            } else {
                None
            },
            ending,
            accuracy: self.accuracy.map(|accuracy| [accuracy.kept, accuracy.judged]),
            bond: self.bond.clone(),
        })
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, RecordError> {
        let record: Record = wire::parse(bytes, VERSION, |record: &Record| record.version)?;
        if record.played > record.moves.len() {
            return Err(RecordError::Damaged("more moves played than recorded".into()));
        }
        let setup = record.setup.setup()?;
        let line = record.moves.into_iter().map(Cell::new).collect();
        let timeline = Timeline::replay(setup.start, line, record.played)?;
        let conceded = record.ending.map(Concession::ending).transpose()?;
        let ending = timeline.position().outcome().map(Ending::Board).or(conceded);
        let standing = match (record.counted, record.counted_as) {
            (false, _) => FirstResult::Open,
            (true, id) => id.map_or(FirstResult::Counted, FirstResult::CountedAs),
        };
        let accuracy =
            record.accuracy.map(|[kept, judged]| Accuracy { kept: kept.min(judged), judged });
        let Record { id, aided, bond, replaces, .. } = record;
        Ok(Self { id, setup, timeline, ending, aided, accuracy, bond, standing, replaces })
    }
}

pub(super) fn encode_deletion(deleted: SaveId) -> io::Result<Vec<u8>> {
    wire::line(&Deletion { version: 1, deleted })
}

pub(super) fn decode_deletion(bytes: &[u8]) -> Option<SaveId> {
    let deletion = wire::parse(bytes, VERSION, |deletion: &Deletion| deletion.version);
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
