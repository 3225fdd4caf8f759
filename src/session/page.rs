//! Where a front end can go.

use super::{GameHandle, TrainingList};
use crate::game::Game;

/// What a front end is to show next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Menu,
    Game(GameHandle),
    Review,
    Exercise,
    Lobby,
    /// The choices before a game.
    Choices(Game),
    Training(TrainingList),
    History,
    Statistics,
    Settings,
    Help,
    /// Whatever a challenge called the player away from. The front end remembers what that was.
    Back,
    Quit,
}
