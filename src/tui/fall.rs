//! The fall of a disc. It is only a picture: the move has been made, and no key waits for it.

use std::time::{Duration, Instant};

use crate::game::{Geometry, Position};
use crate::session::{Focus, Session};

/// How long a disc is seen in each row on its way down.
const ROW_TIME: Duration = Duration::from_millis(35);

/// Watches the game on the screen for a new disc.
#[derive(Debug, Default)]
pub(super) struct Fall {
    seen: Option<Position>,
    /// When the disc was dropped, and the row where it lands.
    dropped: Option<(Instant, usize)>,
    row: usize,
}

impl Fall {
    /// Starts a fall if the game in `focus` has one disc more than before, or moves it on to `now`.
    pub(super) fn follow(&mut self, session: &Session, focus: Option<Focus>, now: Instant) {
        let game = focus.and_then(|focus| session.match_of(focus));
        let game = game.filter(|game| match game.setup().board().geometry() {
            Geometry::Frame => true,
            Geometry::Strip | Geometry::Grid | Geometry::Grids => false,
        });
        let position = game.map(|game| game.position());
        if position != self.seen {
            let before = std::mem::replace(&mut self.seen, position);
            self.dropped = game.zip(before).and_then(|(game, before)| {
                let cell = game.last_move().filter(|&cell| before.play(cell).ok() == position)?;
                Some((now, cell.index() / before.board().shape().columns()))
            });
        }
        if let Some((start, landing)) = self.dropped {
            let time = now.saturating_duration_since(start);
            self.row = (time.as_millis() / ROW_TIME.as_millis()) as usize;
            self.dropped.take_if(|_| self.row >= landing);
        }
    }

    /// The row that the disc has reached, until it lands.
    pub(super) fn row(&self) -> Option<usize> {
        self.dropped.map(|_| self.row)
    }

    /// When it reaches the next row.
    pub(super) fn due(&self) -> Option<Instant> {
        self.dropped.map(|(start, _)| start + ROW_TIME * (self.row as u32 + 1))
    }
}
