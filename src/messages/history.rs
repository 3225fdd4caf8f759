//! Past games, in words.

use std::fmt;

use jiff::tz::TimeZone;

use super::Note;
use crate::play::{GameRecord, Review};
use crate::store::Saved;

/// Said where a list of games would be.
pub(crate) const NO_GAMES: &str = "No games yet. Play one and it will be here.";

/// One game, as the columns of a list.
pub(crate) struct Listing {
    pub(crate) date: String,
    pub(crate) board: String,
    pub(crate) opponent: String,
    pub(crate) result: String,
}

impl Listing {
    /// The columns of `saved`, with its date in `zone`.
    pub(crate) fn of(saved: &Saved, zone: &TimeZone) -> Self {
        let date = saved.id.time().map(|time| {
            let local = zone.to_datetime(time);
            format!("{} {:02}:{:02}", local.date(), local.hour(), local.minute())
        });
        let result = super::past_result(&saved.record.setup, saved.outcome());
        Self {
            date: date.unwrap_or_else(|| "no date".into()),
            board: super::board(saved.record.setup.board()),
            opponent: super::opponent(saved.record.setup.opponent()),
            result: if saved.record.aided { result + "*" } else { result },
        }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  {} ({}): {}", self.date, self.board, self.opponent, self.result)
    }
}

/// What stands above a list of this many games.
pub(crate) fn history_heading(games: usize) -> String {
    format!("History: {}", super::count(games, "game"))
}

/// The last move of `game` that gave away a win or a tie, as far as its `review` has come.
pub(crate) fn turning_point(game: &GameRecord, review: Option<&Review>) -> Note {
    if game.ending().is_none() {
        return Note::plain(format!(
            "Unfinished, after {}.",
            super::count(game.timeline.played().len(), "move")
        ));
    }
    let Some(review) = review.filter(|review| review.wanted().is_none()) else {
        return Note::plain("Looking for the turning point...");
    };
    let Some(slip) = review.judged(review.step()).filter(|judged| judged.better.is_some()) else {
        return Note::plain("No turning point: neither side gave anything away.");
    };
    let (side, cell) = (super::side(&game.setup, slip.seat), slip.played.cell);
    let (name, lost) = (game.setup.board().name_of(cell), super::verdict(slip.before));
    let text = format!(
        "Turning point, move {}: {side} played {name} and gave away the {lost}.",
        review.step()
    );
    Note::plain(text).about(vec![cell])
}
