//! The parts of the stored format that every kind of file shares.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::errors::RecordError;
use crate::game::{Board, Game, Mark, Rule, Seat, arrange};
use crate::play::{Choices, Controller, Level, Setup};

/// Parses `bytes` in any format from 1 to `newest`, blaming a newer one before anything else.
pub(super) fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    newest: u64,
    version: fn(&T) -> u64,
) -> Result<T, RecordError> {
    let not_json = || RecordError::Damaged("not JSON".into());
    let text = str::from_utf8(bytes).map_err(|_| not_json())?.trim_start_matches('\u{feff}');
    let error = match serde_json::from_str(text) {
        Ok(value) if (1..=newest).contains(&version(&value)) => return Ok(value),
        Ok(_) => "format 0".into(),
        Err(error) => error.to_string(),
    };
    let value: Value = serde_json::from_str(text).map_err(|_| not_json())?;
    if let Some(version) = value["version"].as_u64().filter(|&version| version > newest) {
        return Err(RecordError::Newer(format!("format {version}")));
    }
    // A game that this version lacks may have other fields altogether.
    if let Some(id) = value["setup"]["game"].as_str() {
        known("game", id, Game::from_id)?;
    }
    Err(RecordError::Damaged(error))
}

/// One line of JSON. It is all ASCII, so that a line cut short is still text.
pub(super) fn line(value: &impl Serialize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for unit in serde_json::to_string(value)?.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => bytes.push(byte),
            _ => bytes.extend(format!("\\u{unit:04x}").bytes()),
        }
    }
    bytes.push(b'\n');
    Ok(bytes)
}

/// What the name `id` stands for. A name that is not known is from a newer version.
pub(super) fn known<T>(
    what: &str,
    id: &str,
    find: impl Fn(&str) -> Option<T>,
) -> Result<T, RecordError> {
    find(id).ok_or_else(|| RecordError::Newer(format!("{what} {id}")))
}

fn level(id: &str) -> Result<Level, RecordError> {
    known("level", id, |id| id.parse().ok())
}

/// A [`Setup`] as it is stored. The menu's choices and games of format 1 have `opponent`, and other
/// games the fields after `level`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredSetup {
    game: String,
    size: usize,
    rule: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<StoredPlayer>,
    level: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    seats: Option<[StoredPlayer; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    home: Option<StoredSeat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starter: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coach: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rung: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct StoredPlayer {
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts: Option<bool>,
    /// The computer's level, a program's command or a friend's login.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

/// A [`Seat`] as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredSeat(#[serde(with = "SeatName")] pub(super) Seat);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Seat", rename_all = "lowercase")]
enum SeatName {
    First,
    Second,
}

impl StoredSetup {
    /// The menu's choices.
    pub(super) fn of_choices(choices: &Choices) -> Self {
        let kind = if choices.two_players { "human" } else { "computer" }.into();
        let opponent =
            Some(StoredPlayer { kind, starts: Some(choices.computer_starts), name: None });
        Self { opponent, ..Self::of_board(choices.board, choices.level) }
    }

    /// A game's setup.
    pub(super) fn of(setup: &Setup) -> Self {
        let (board, level) = (setup.board(), setup.level);
        let start = arrange::spell_position(&setup.start, setup.starter);
        Self {
            seats: Some(setup.seats.each_ref().map(StoredPlayer::of)),
            home: Some(StoredSeat(setup.home)),
            starter: Some(setup.starter.letter()),
            start: setup.has_marks().then_some(start),
            coach: (!setup.coach).then_some(false),
            rung: setup.rung.as_deref().map(Into::into),
            ..Self::of_board(board, level)
        }
    }

    pub(super) fn choices(&self) -> Result<Choices, RecordError> {
        let opponent = self.opponent.as_ref().ok_or(RecordError::Damaged("no opponent".into()))?;
        let is_human = |kind: &str| ["computer", "human"].contains(&kind).then(|| kind == "human");
        Ok(Choices {
            board: self.board()?,
            two_players: known("opponent", &opponent.kind, is_human)?,
            computer_starts: opponent.starts == Some(true),
            level: level(&self.level)?,
        })
    }

    pub(super) fn setup(&self) -> Result<Setup, RecordError> {
        let Some([first, second]) = &self.seats else { return Ok(self.choices()?.setup()) };
        let (board, starter) =
            (self.board()?, if self.starter == Some('o') { Mark::O } else { Mark::X });
        let read = |text: &str| {
            let (start, read) = arrange::position(board.game(), board.rule(), text, starter)?;
            let same_sides = arrange::marks(&start, read) == arrange::marks(&start, starter);
            (start.board() == board && same_sides && start.outcome().is_none()).then_some(start)
        };
        let start = self.start.as_deref().map_or(Some(board.empty()), read);
        Ok(Setup {
            start: start.ok_or(RecordError::Damaged("its start is no position".into()))?,
            starter,
            seats: [first.controller()?, second.controller()?],
            home: self.home.map_or(Seat::First, |home| home.0),
            level: level(&self.level)?,
            coach: self.coach.unwrap_or(true),
            rung: self.rung.as_deref().map(Into::into),
        })
    }

    fn of_board(board: Board, level: Level) -> Self {
        let (game, rule) = (board.info().id.into(), board.rule().id().into());
        Self { game, size: board.size(), rule, level: level.id().into(), ..Self::default() }
    }

    fn board(&self) -> Result<Board, RecordError> {
        let game = known("game", &self.game, Game::from_id)?;
        let board = Board::new(game, self.size, known("rule", &self.rule, Rule::from_id)?);
        board.map_err(|_| RecordError::Newer(format!("{} cells", self.size)))
    }
}

impl StoredPlayer {
    fn of(controller: &Controller) -> Self {
        let (kind, name) = match controller {
            Controller::Local => ("human", None),
            Controller::Engine(level) => ("computer", Some(level.id())),
            Controller::Program(command) => ("program", Some(&**command)),
            Controller::Friend(login) => ("friend", Some(&**login)),
        };
        Self { kind: kind.into(), starts: None, name: name.map(Into::into) }
    }

    fn controller(&self) -> Result<Controller, RecordError> {
        let name =
            || self.name.as_deref().ok_or(RecordError::Damaged("a player has no name".into()));
        Ok(match self.kind.as_str() {
            "human" => Controller::Local,
            "computer" => Controller::Engine(level(name()?)?),
            "program" => Controller::Program(name()?.into()),
            "friend" => Controller::Friend(name()?.into()),
            kind => return Err(RecordError::Newer(format!("opponent {kind}"))),
        })
    }
}
