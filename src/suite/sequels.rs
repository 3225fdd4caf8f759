//! What is said once a game is over, and the ways on from there.

use super::{Destination, GameId, Suite};
use crate::friends::{Intent, Proposal};
use crate::game::Outcome;
use crate::play::{Controller, Level, Match, Review, rungs};
use crate::solver::Verdict;
use crate::words::{self, Note, Tone};

/// A way on from a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequel {
    Again,
    Swap,
    Rematch,
    NextRung,
    Review,
    Lobby,
    Menu,
}

impl Sequel {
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
    *setup.rival() == Controller::Engine(Level::Perfect)
        && game.outcome() == Some(Outcome::Won(setup.home))
        && !game.aided()
        && (!setup.has_marks() || setup.rung.is_some())
}

fn was_hopeless(game: &Match) -> bool {
    let setup = game.setup();
    setup.rival().is_computer()
        && game.outcome() == Some(Outcome::Won(setup.home.other()))
        && game.verdict_at_start(setup.home) == Some(Verdict::Loss)
}

impl Suite {
    /// The ways on from a finished game. The first is the usual one.
    pub(crate) fn sequels(&self, id: GameId) -> Vec<Sequel> {
        use Sequel::*;
        let Some(game) = self.game(id) else { return vec![Menu] };
        let setup = game.setup();
        match (setup.rival(), Self::rung_of(setup)) {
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
            is_feat(game).then(|| Note::new(Tone::Good, words::FEAT)),
            rung.map(|index| words::climbed(index, self.profile.rungs_climbed(), rungs().len())),
            was_hopeless(game).then(|| Note::plain(words::LOST_FROM_START)),
        ];
        notes.into_iter().flatten().collect()
    }

    /// Takes a way on. With `None` the player stays, for a friend's answer or a question.
    pub(crate) fn follow(&mut self, id: GameId, sequel: Sequel) -> Option<Destination> {
        let game = self.game(id)?;
        match sequel {
            Sequel::Again => self.restart(id),
            Sequel::Swap => Some(self.start(Match::new(game.setup().swapped()), Vec::new())),
            Sequel::NextRung => self.climb(Self::rung_of(game.setup())? + 1),
            Sequel::Review => {
                Some(self.open_review(Review::new(game.setup().clone(), game.timeline())))
            }
            Sequel::Lobby => Some(self.enter_lobby()),
            Sequel::Menu => Some(Destination::Menu),
            Sequel::Rematch => {
                self.offer(Intent::Rematch, Proposal::Rematch);
                None
            }
        }
    }
}
