//! Reading the history, and opening or deleting its games.

use jiff::tz::TimeZone;

use super::questions::Question;
use super::{Destination, Session};
use crate::play::Review;
use crate::store::{History, Job, SaveId};

impl Session {
    /// Asks for the history afresh. It is `None` until the store has read it.
    pub(crate) fn read_history(&mut self) {
        self.history = None;
        self.send(Job::ReadHistory);
    }

    pub(crate) fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    /// The time zone that dates are shown in.
    pub(crate) fn zone(&self) -> TimeZone {
        (self.outside.zone)()
    }

    /// Reviews the game at `index` in the history, or goes back to it if it is unfinished.
    pub(crate) fn open_record(&mut self, index: usize) -> Option<Destination> {
        let saved = self.history()?.games.get(index)?.clone();
        if saved.ending.is_some() {
            return Some(self.open_review(Review::new(saved.setup, &saved.timeline)));
        }
        let id = self.load(saved);
        Some(self.resume(id))
    }

    /// Asks whether to delete the game at `index` in the history.
    pub(crate) fn propose_deleting(&mut self, index: usize) {
        let saved = self.history().and_then(|history| history.games.get(index));
        self.question = saved.map(|saved| Question::Delete(saved.id));
    }

    pub(super) fn delete(&mut self, save: SaveId) {
        let Some(History { games, .. }) = &mut self.history else { return };
        let Some(saved) = games.extract_if(.., |saved| saved.id == save).next() else { return };
        let live = self.live_with(saved.id);
        self.send(match saved.ending {
            Some(_) => Job::Erase(Box::new(saved)),
            None => Job::Discard(saved.trail()),
        });
        if let Some(id) = live {
            self.games.remove(&id);
            self.pass_on_continue(id);
            self.leave_lobby();
        }
    }
}
