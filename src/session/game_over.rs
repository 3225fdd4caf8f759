//! What is said once a game is over, and the ways on from there.

use super::{Destination, GameId, Session};
use crate::game::Outcome;
use crate::messages::{self, Note, Tone};
use crate::net::{Intent, Proposal};
use crate::play::{Controller, Level, Match, Review, rungs};
use crate::solver::Verdict;

/// A way on from a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameOverChoice {
    Again,
    Swap,
    Rematch,
    NextRung,
    Review,
    Lobby,
    Menu,
}

impl GameOverChoice {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Again => "Play again",
            Self::Swap => "Swap sides",
            Self::Rematch => "Rematch",
            Self::NextRung => "Next rung",
            Self::Review => "Review",
            Self::Lobby => "Lobby",
            Self::Menu => "Menu",
        }
    }
}

/// Whether the player has beaten the perfect level, with no help and no gift of a won ending.
pub(crate) fn is_feat(game: &Match) -> bool {
    let setup = game.setup();
    *setup.opponent() == Controller::Engine(Level::Perfect)
        && game.outcome() == Some(Outcome::Won(setup.home))
        && !game.aided()
        && (!setup.has_marks() || setup.rung.is_some())
}

fn was_hopeless(game: &Match) -> bool {
    let setup = game.setup();
    setup.opponent().is_computer()
        && game.outcome() == Some(Outcome::Won(setup.home.other()))
        && game.verdict_at_start(setup.home) == Some(Verdict::Loss)
}

impl Session {
    /// The ways on from a finished game. The first is the usual one.
    pub(crate) fn game_over_choices(&self, id: GameId) -> Vec<GameOverChoice> {
        use GameOverChoice::*;
        let Some(game) = self.game(id) else { return vec![Menu] };
        let setup = game.setup();
        match (setup.opponent(), Self::rung_of(setup)) {
            (Controller::Friend(_), _) if !setup.is_watched() => {
                vec![Rematch, Review, Lobby]
            }
            (Controller::Friend(_), _) => vec![Lobby, Review],
            (_, Some(index))
                if Self::climbs(setup, game.outcome()) && index + 1 < rungs().len() =>
            {
                vec![NextRung, Review, Menu]
            }
            (_, Some(_)) => vec![Again, Review, Menu],
            _ if was_hopeless(game) => vec![Swap, Again, Review, Menu],
            _ => vec![Again, Swap, Review, Menu],
        }
    }

    /// What there is to say of a finished game beyond its result.
    pub(crate) fn epilogue(&self, id: GameId) -> Vec<Note> {
        let Some(game) = self.game(id) else { return Vec::new() };
        let rung =
            Self::rung_of(game.setup()).filter(|_| Self::climbs(game.setup(), game.outcome()));
        let notes = [
            is_feat(game).then(|| Note::new(Tone::Good, messages::FEAT)),
            rung.map(|index| messages::climbed(index, self.profile.rungs_climbed(), rungs().len())),
            was_hopeless(game).then(|| Note::plain(messages::LOST_FROM_START)),
        ];
        notes.into_iter().flatten().collect()
    }

    /// Takes a way on. With `None` the player stays, for a friend's answer or a question.
    pub(crate) fn follow(&mut self, id: GameId, choice: GameOverChoice) -> Option<Destination> {
        let game = self.game(id)?;
        match choice {
            GameOverChoice::Again => self.restart(id),
            GameOverChoice::Swap => {
                Some(self.start(Match::new(game.setup().swapped()), Vec::new()))
            }
            GameOverChoice::NextRung => self.climb(Self::rung_of(game.setup())? + 1),
            GameOverChoice::Review => {
                Some(self.open_review(Review::new(game.setup().clone(), game.timeline())))
            }
            GameOverChoice::Lobby => Some(self.enter_lobby()),
            GameOverChoice::Menu => Some(Destination::Menu),
            GameOverChoice::Rematch => {
                self.offer(Intent::Rematch, Proposal::Rematch);
                None
            }
        }
    }
}
