//! One saved state of one game.

use std::str::FromStr;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::wire::{self, Flaw, StoredSetup, VERSION};
use crate::game::{Cell, Outcome};
use crate::play::{Setup, Timeline};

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

/// A game as it stood at one moment. Its moves have been through the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Saved {
    pub(crate) id: SaveId,
    pub(crate) setup: Setup,
    pub(crate) timeline: Timeline,
    pub(crate) aided: bool,
    /// The game was finished once and then undone; its first result is already in the history.
    pub(crate) counted: bool,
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
}

/// The history line that deletes a game, since the history itself is never rewritten.
#[derive(Serialize, Deserialize)]
struct Deletion {
    version: u64,
    deleted: SaveId,
}

impl Saved {
    /// How the game ended, if it has.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.timeline.position().outcome()
    }

    /// This save and those that it replaces, oldest first.
    pub(crate) fn trail(&self) -> Vec<SaveId> {
        self.replaces.iter().copied().chain([self.id]).collect()
    }

    pub(super) fn encode(&self) -> io::Result<Vec<u8>> {
        wire::line(&Record {
            version: VERSION,
            id: self.id,
            setup: (&self.setup).into(),
            moves: self.timeline.line().iter().map(|cell| cell.index()).collect(),
            played: self.timeline.played().len(),
            aided: self.aided,
            counted: self.counted,
            replaces: self.replaces.clone(),
        })
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Flaw> {
        let record: Record = wire::parse(bytes, |record: &Record| record.version)?;
        if record.played > record.moves.len() {
            return Err(Flaw::Damaged("more moves played than recorded".into()));
        }
        let setup = Setup::try_from(record.setup)?;
        let line = record.moves.into_iter().map(Cell::new).collect();
        let timeline = Timeline::replay(setup.board, line, record.played)?;
        let Record { id, aided, counted, replaces, .. } = record;
        Ok(Self { id, setup, timeline, aided, counted, replaces })
    }
}

pub(super) fn encode_deletion(deleted: SaveId) -> io::Result<Vec<u8>> {
    wire::line(&Deletion { version: VERSION, deleted })
}

pub(super) fn decode_deletion(bytes: &[u8]) -> Option<SaveId> {
    wire::parse(bytes, |deletion: &Deletion| deletion.version).ok().map(|deletion| deletion.deleted)
}
