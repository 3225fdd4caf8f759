//! What is said once a game is over, and what can be chosen next.

use strum::VariantArray;

use super::training::{ladder, next_after, open_path_item};
use super::{Destination, GameHandle, Session, Storage};
use crate::game::Outcome;
use crate::messages::{self, Note, Tone};
use crate::play::{Command, Controller, GameRecord, Level, Match, PathItem, Setup};
use crate::solver::Verdict;

/// After this many wins at one level on one board, the next level is offered.
const WINS_FOR_NEXT_LEVEL: u64 = 3;

/// A finished game, ready to be shown.
pub(crate) struct GameOver {
    /// The result, in its fixed phrase.
    pub(crate) result: String,
    /// Whether that is good or bad for the player.
    pub(crate) tone: Tone,
    /// How the game came to its end.
    pub(crate) ending: String,
    /// Whether the player has beaten the perfect level, with no help and no gift of a won ending.
    pub(crate) beat_perfect: bool,
    /// What else there is to say.
    pub(crate) notes: Vec<Note>,
    /// What can be chosen next. The first is the usual one.
    pub(crate) choices: Vec<GameOverChoice>,
    /// The choice that leads to another game.
    pub(crate) again: GameOverChoice,
    /// Whether [`GameOverChoice::Undo`] can be taken too.
    pub(crate) can_undo: bool,
}

impl GameOver {
    /// What is to be shown of the game `handle`, if it is over.
    pub(crate) fn of(session: &Session, handle: GameHandle) -> Option<Self> {
        let game = session.games.get(handle)?;
        let (setup, outcome) = (game.setup(), game.outcome()?);
        let beat_perfect = *setup.opponent() == Controller::Engine(Level::Perfect)
            && outcome == Outcome::Won(setup.home)
            && !game.record().aided
            && (!setup.has_marks() || setup.rung.is_some());
        let climbed = ladder::climbed(game.record()).map(PathItem::Rung);
        let next = climbed.and_then(|rung| next_after(rung, &session.storage));
        let next_level = next_level(game.record(), &session.storage);
        let notes = [
            beat_perfect.then(|| Note::new(Tone::Good, messages::BEAT_PERFECT)),
            climbed.map(|rung| messages::path_item_done(rung, next)),
            was_lost_from_start(game).then(|| Note::plain(messages::LOST_FROM_START)),
            next_level.map(|(level, wins)| messages::level_offered(wins, level)),
        ];
        let mut choices = choices(game, next.is_some(), session.can_go_back());
        if next_level.is_some() {
            choices.insert(1, GameOverChoice::NextLevel);
        }
        Some(Self {
            result: messages::result(setup, outcome),
            tone: match outcome {
                Outcome::Won(seat) if setup.is_local(seat.other()) && !setup.is_local(seat) => {
                    Tone::Bad
                }
                Outcome::Won(_) => Tone::Good,
                Outcome::Tie => Tone::Plain,
            },
            ending: messages::ending(game.record()),
            beat_perfect,
            notes: notes.into_iter().flatten().collect(),
            again: *choices.iter().find(|&&choice| choice != GameOverChoice::Swap)?,
            choices,
            can_undo: setup.allows_undo(),
        })
    }
}

/// What to do after a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub(crate) enum GameOverChoice {
    #[strum(serialize = "Play again")]
    Again,
    #[strum(serialize = "Swap sides")]
    Swap,
    #[strum(serialize = "Next level")]
    NextLevel,
    Rematch,
    #[strum(serialize = "Next step")]
    NextStep,
    Review,
    Undo,
    Lobby,
    /// To whatever a challenge called the player away from.
    Back,
    Menu,
}

impl GameOverChoice {
    /// What it is called.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Does this after the game `handle`. With `None` the player stays at the board.
    pub(crate) fn take(self, session: &mut Session, handle: GameHandle) -> Option<Destination> {
        let record = session.games.get(handle)?.record().clone();
        match self {
            Self::Again => session.restart(handle),
            Self::Swap => Some(session.start(GameRecord::new(record.setup.swapped()), Vec::new())),
            Self::NextLevel => {
                let (level, _) = next_level(&record, &session.storage)?;
                let mut setup = Setup { level, ..record.setup };
                setup.seats[setup.home.other().index()] = Controller::Engine(level);
                Some(session.start(GameRecord::new(setup), Vec::new()))
            }
            Self::NextStep => {
                let rung = PathItem::Rung(ladder::rung_of(&record.setup)?);
                open_path_item(next_after(rung, &session.storage)?, session)
            }
            Self::Review => Some(session.open_review(&record)),
            Self::Lobby => Some(session.enter_lobby()),
            Self::Back => Some(session.go_back()),
            Self::Menu => Some(Destination::Menu),
            Self::Undo => {
                session.act(handle, Command::Undo);
                None
            }
            Self::Rematch => {
                session.friends.offer_rematch(&mut session.games);
                None
            }
        }
    }
}

fn choices(game: &Match, has_next_step: bool, can_go_back: bool) -> Vec<GameOverChoice> {
    use GameOverChoice::*;
    let setup = game.setup();
    match ladder::rung_of(setup) {
        _ if setup.is_watched() => vec![Lobby, Review],
        _ if setup.has_friend() && can_go_back => vec![Rematch, Review, Back],
        _ if setup.has_friend() => vec![Rematch, Review, Lobby],
        Some(_) if has_next_step => vec![NextStep, Review, Menu],
        Some(_) => vec![Again, Review, Menu],
        _ if was_lost_from_start(game) => vec![Swap, Again, Review, Menu],
        _ => vec![Again, Swap, Review, Menu],
    }
}

/// The level above the one that the player has beaten in `record`, unaided and from an empty board.
pub(super) fn level_above_beaten(record: &GameRecord) -> Option<Level> {
    let setup = &record.setup;
    let Controller::Engine(beaten) = *setup.opponent() else { return None };
    let counts =
        record.outcome() == Some(Outcome::Won(setup.home)) && !record.aided && !setup.has_marks();
    Level::VARIANTS.iter().copied().find(|&level| counts && level > beaten)
}

/// The level to offer after `record`, and the number of such wins that has earned it.
fn next_level(record: &GameRecord, storage: &Storage) -> Option<(Level, u64)> {
    let (level, setup) = (level_above_beaten(record)?, &record.setup);
    let is_alike =
        |board, opponent: &Controller| board == setup.board() && opponent == setup.opponent();
    let stats = &storage.history()?.stats;
    let wins =
        stats.total(|it| !it.aided && !it.from_position && is_alike(it.board, &it.opponent)).wins;
    (wins >= WINS_FOR_NEXT_LEVEL).then_some((level, wins))
}

fn was_lost_from_start(game: &Match) -> bool {
    let setup = game.setup();
    setup.opponent().is_computer()
        && game.outcome() == Some(Outcome::Won(setup.home.other()))
        && game.verdict_at_start(setup.home) == Some(Verdict::Loss)
}
