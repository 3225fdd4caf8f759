//! The game under review.

use super::{Destination, Session};
use crate::play::Review;

impl Session {
    pub(crate) fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    pub(crate) fn review_mut(&mut self) -> Option<&mut Review> {
        self.review.as_mut()
    }

    /// Starts a game from just before the move under review.
    pub(crate) fn retry(&mut self) -> Option<Destination> {
        let game = self.review.as_ref()?.retry();
        Some(self.start(game, Vec::new()))
    }

    pub(super) fn open_review(&mut self, review: Review) -> Destination {
        self.review = Some(review);
        Destination::Review
    }
}
