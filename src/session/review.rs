//! Reviewing a game: what is said at each move, and what the player can do there.

use super::{Destination, Session, switch_aid};
use crate::messages::{self, Note};
use crate::play::{GameRecord, Review};

/// Something that the player does in a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReviewAction {
    /// Goes to the position after this many moves, or to the last.
    Seek(usize),
    /// Switches the values of all moves on or off.
    Values,
    /// Switches the counting aid on or off.
    Aid,
    /// Shows or hides the command that sets up the position.
    Command,
    /// Shows best play from the move under review.
    Show,
    /// Starts a game from just before the move under review.
    Retry,
}

impl ReviewAction {
    /// Does it. With `None` the player stays in the review.
    pub(crate) fn take(self, session: &mut Session) -> Option<Destination> {
        let review = session.review.as_mut()?;
        match self {
            Self::Seek(step) => review.seek(step),
            Self::Values => review.switch_values(),
            Self::Aid => drop(switch_aid(&mut session.storage, review.setup().board())),
            Self::Command => review.switch_command(),
            Self::Show => session.best_play = Some(review.best_play()),
            Self::Retry => {
                let record = review.retry();
                return Some(session.start(record, Vec::new()));
            }
        }
        None
    }
}

/// What is said of the move under review, and the command for its position if that was asked for.
pub(crate) fn review_notes(review: &Review) -> Vec<Note> {
    let command = review.shows_command().then(|| {
        let command = messages::command(review.setup(), review.timeline());
        Note::plain(
            command.unwrap_or_else(|| "The game is over here, so no command sets it up.".into()),
        )
    });
    messages::judgement(review, review.step()).into_iter().chain(command).collect()
}

/// A game of the history, as it is shown beside the list.
pub(crate) struct GamePreview<'a> {
    pub(crate) record: &'a GameRecord,
    /// The move that decided it, in a sentence and with its cell.
    pub(crate) turning_point: Note,
}

impl Session {
    /// Has the turning point of the game at `index` in the history looked for, under
    /// [`super::Focus::Review`].
    pub(crate) fn preview_saved(&mut self, index: usize) {
        let saved = self.storage.history().and_then(|history| history.games.get(index));
        let finished = saved.map(|saved| &saved.record).filter(|game| game.ending().is_some());
        if finished.zip(self.review.as_ref()).is_none_or(|(game, review)| !review.previews(game)) {
            self.review = finished.map(Review::preview);
        }
    }

    /// The game at `index` in the history. The coach says nothing of one that is unfinished.
    pub(crate) fn preview(&self, index: usize) -> Option<GamePreview<'_>> {
        let record = &self.storage.history()?.games.get(index)?.record;
        let review = self.review.as_ref().filter(|review| review.previews(record));
        Some(GamePreview { record, turning_point: messages::turning_point(record, review) })
    }
}
