//! The parts of the stored format that every kind of file shares.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::game::{BadSize, Game, Illegal, Position, Rule};
use crate::play::{Level, Player, Setup};

/// The format version that is written, and the newest that can be read.
pub(super) const VERSION: u64 = 1;

/// Why a file or a line was passed over.
#[derive(Debug, thiserror::Error)]
pub(super) enum Flaw {
    #[error("a record from a newer trebles (format {0})")]
    Future(u64),
    #[error("a damaged record ({0})")]
    Damaged(String),
    #[error("a record that is too large")]
    Oversized,
    #[error("a record with an illegal move ({0})")]
    Illegal(#[from] Illegal),
    #[error("a damaged record ({0})")]
    Size(#[from] BadSize),
    #[error("an unreadable record ({})", super::files::cause(.0))]
    Io(#[from] std::io::Error),
}

/// Parses `bytes`, checking the version before blaming anything else.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8], version: fn(&T) -> u64) -> Result<T, Flaw> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    match serde_json::from_slice(bytes) {
        Ok(value) if version(&value) == VERSION => Ok(value),
        result => Err(match (serde_json::from_slice(bytes), result) {
            (Ok(Versioned { version }), _) if version > VERSION => Flaw::Future(version),
            (_, Err(error)) if error.is_data() => Flaw::Damaged(error.to_string()),
            (_, Err(_)) => Flaw::Damaged("not JSON".into()),
            (_, Ok(_)) => Flaw::Damaged("format 0".into()),
        }),
    }
}

/// One line of JSON.
pub(super) fn line(value: &impl Serialize) -> std::io::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(value)?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// A [`Setup`] as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredSetup {
    #[serde(with = "GameName")]
    game: Game,
    size: usize,
    #[serde(with = "RuleName")]
    rule: Rule,
    opponent: Opponent,
    #[serde(with = "LevelName")]
    level: Level,
}

/// An object, so that another kind of opponent can bring fields of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Opponent {
    #[serde(with = "PlayerName")]
    kind: Player,
    #[serde(default)]
    starts: bool,
}

impl From<&Setup> for StoredSetup {
    fn from(setup: &Setup) -> Self {
        let opponent = Opponent { kind: setup.opponent, starts: setup.first == Player::Computer };
        let board = &setup.board;
        Self {
            game: board.game(),
            size: board.size(),
            rule: board.rule(),
            opponent,
            level: setup.level,
        }
    }
}

impl TryFrom<StoredSetup> for Setup {
    type Error = BadSize;

    fn try_from(stored: StoredSetup) -> Result<Self, BadSize> {
        Ok(Self {
            board: Position::exact(stored.game, stored.size, stored.rule)?,
            opponent: stored.opponent.kind,
            first: if stored.opponent.starts { Player::Computer } else { Player::Human },
            level: stored.level,
        })
    }
}

// The stored names live here, so that renaming a variant elsewhere cannot change the format.

/// The key under which something is stored for `game`.
pub(super) fn game_key(game: Game) -> String {
    let name = GameName::serialize(&game, serde_json::value::Serializer).unwrap_or_default();
    name.as_str().unwrap_or_default().into()
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Game", rename_all = "lowercase")]
enum GameName {
    TicTacToe,
    Treblecross,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rule", rename_all = "lowercase")]
enum RuleName {
    Normal,
    Misere,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Level", rename_all = "lowercase")]
enum LevelName {
    Easy,
    Medium,
    Hard,
    Perfect,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Player", rename_all = "lowercase")]
enum PlayerName {
    Human,
    Computer,
}
