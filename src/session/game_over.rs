//! What is said once a game is over, and the ways on from there.

use super::training::ladder;
use super::{Destination, GameHandle, Session};
use crate::game::Outcome;
use crate::messages::{self, Note, Tone};
use crate::play::{Command, Controller, GameRecord, Level, Match, rungs};
use crate::solver::Verdict;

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
    /// The ways on. The first is the usual one.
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
        let climbed = ladder::climbed(game.record()).map(|index| {
            messages::climbed(index, session.storage.profile().rungs_climbed(), rungs().len())
        });
        let notes = [
            beat_perfect.then(|| Note::new(Tone::Good, messages::FEAT)),
            climbed,
            was_lost_from_start(game).then(|| Note::plain(messages::LOST_FROM_START)),
        ];
        let choices = choices(game);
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

/// A way on from a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameOverChoice {
    Again,
    Swap,
    Rematch,
    NextRung,
    Review,
    Undo,
    Lobby,
    Menu,
}

impl GameOverChoice {
    /// What it is called.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Again => "Play again",
            Self::Swap => "Swap sides",
            Self::Rematch => "Rematch",
            Self::NextRung => "Next rung",
            Self::Review => "Review",
            Self::Undo => "Undo",
            Self::Lobby => "Lobby",
            Self::Menu => "Menu",
        }
    }

    /// Takes this way on from the game `handle`. With `None` the player stays at the board.
    pub(crate) fn take(self, session: &mut Session, handle: GameHandle) -> Option<Destination> {
        let record = session.games.get(handle)?.record().clone();
        match self {
            Self::Again => session.restart(handle),
            Self::Swap => Some(session.start(GameRecord::new(record.setup.swapped()), Vec::new())),
            Self::NextRung => ladder::open(ladder::rung_of(&record.setup)? + 1, session),
            Self::Review => Some(session.open_review(&record)),
            Self::Lobby => {
                Some(session.friends.enter_lobby(&mut session.games, &mut session.storage))
            }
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

fn choices(game: &Match) -> Vec<GameOverChoice> {
    use GameOverChoice::*;
    let setup = game.setup();
    match ladder::climbed(game.record()) {
        _ if setup.is_watched() => vec![Lobby, Review],
        _ if setup.has_friend() => vec![Rematch, Review, Lobby],
        Some(index) if index + 1 < rungs().len() => vec![NextRung, Review, Menu],
        _ if ladder::rung_of(setup).is_some() => vec![Again, Review, Menu],
        _ if was_lost_from_start(game) => vec![Swap, Again, Review, Menu],
        _ => vec![Again, Swap, Review, Menu],
    }
}

fn was_lost_from_start(game: &Match) -> bool {
    let setup = game.setup();
    setup.opponent().is_computer()
        && game.outcome() == Some(Outcome::Won(setup.home.other()))
        && game.verdict_at_start(setup.home) == Some(Verdict::Loss)
}
