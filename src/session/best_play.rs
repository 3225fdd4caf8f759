//! Showing best play. It lies over a game, a review or an exercise, which goes on unchanged.

use super::Session;
use crate::play::BestPlay;

impl Session {
    /// The line of best play that has been asked for. A front end shows it for as long as there is one.
    pub(crate) fn best_play(&self) -> Option<&BestPlay> {
        self.best_play.as_ref()
    }

    /// The same, to step through it.
    pub(crate) fn best_play_mut(&mut self) -> Option<&mut BestPlay> {
        self.best_play.as_mut()
    }

    /// Returns to what lies under it.
    pub(crate) fn close_best_play(&mut self) {
        self.best_play = None;
    }
}
