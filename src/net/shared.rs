//! The game that we play or watch, as the screens see it.

use super::bond::Token;
use super::wire::Agreement;
use super::{FriendLink, News};
use crate::game::{Cell, Mark, Position, Seat};

/// A game between two logins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shared {
    pub(super) id: Token,
    pub(super) setup: Agreement,
    pub(super) course: Story,
    pub(super) logins: [String; 2],
    /// Our seat and bond, unless we watch.
    pub(super) side: Option<(Seat, FriendLink)>,
    pub(super) away: bool,
    /// Whether the friend is connected but does not answer. Play goes on, and it will catch up.
    pub(super) silent: bool,
    pub(super) watchers: usize,
}

/// How a game has gone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Story {
    pub(super) moves: Vec<Cell>,
    pub(super) resigned: Option<Seat>,
}

impl Story {
    /// Whether the rules allow all this from `start`.
    pub(super) fn is_legal(&self, start: &Position) -> bool {
        let end = start.play_all(self.moves.iter().copied());
        end.is_ok_and(|end| end.outcome().is_none() || self.resigned.is_none())
    }
}

impl Shared {
    pub(super) fn new(
        id: Token,
        setup: Agreement,
        logins: [String; 2],
        side: Option<(Seat, FriendLink)>,
    ) -> Self {
        let course = Story::default();
        Self { id, setup, course, logins, side, away: false, silent: false, watchers: 0 }
    }

    /// The position before [`Shared::moves`].
    pub(crate) fn start(&self) -> Position {
        self.setup.start
    }

    /// The mark of [`Seat::First`].
    pub(crate) fn starter(&self) -> Mark {
        self.setup.starter
    }

    /// Whether the players may use the coach.
    pub(crate) fn coach(&self) -> bool {
        self.setup.coach
    }

    /// Legal from the start. They include our own move while it awaits the referee.
    pub(crate) fn moves(&self) -> &[Cell] {
        &self.course.moves
    }

    /// Who gave up.
    pub(crate) fn resigned(&self) -> Option<Seat> {
        self.course.resigned
    }

    /// Our seat, or `None` for a watcher.
    pub(crate) fn seat(&self) -> Option<Seat> {
        self.side.as_ref().map(|side| side.0)
    }

    /// By seat.
    pub(crate) fn logins(&self) -> [&str; 2] {
        [&self.logins[0], &self.logins[1]]
    }

    /// Whether the friend is away, or for a watcher either player.
    pub(crate) fn is_away(&self) -> bool {
        self.away || self.silent
    }

    /// How many are watching.
    pub(crate) fn watchers(&self) -> usize {
        self.watchers
    }

    /// What to save with the game, or `None` for a watcher.
    pub(crate) fn bond(&self) -> Option<FriendLink> {
        self.side.as_ref().map(|side| side.1.clone())
    }

    pub(super) fn position(&self) -> Position {
        self.start().play_all(self.moves().iter().copied()).unwrap_or(self.start())
    }

    pub(super) fn is_over(&self) -> bool {
        self.resigned().is_some() || self.position().outcome().is_some()
    }

    /// Who makes the move at `index`.
    pub(super) fn mover(&self, index: usize) -> Seat {
        Seat::after(self.start().marked().len() + index)
    }

    /// The index of the last move of `seat` among the first `count`.
    pub(super) fn last_by(&self, seat: Seat, count: usize) -> Option<usize> {
        (0..count).rfind(|&index| self.mover(index) == seat)
    }

    /// The course so far, given up by `seat`.
    pub(super) fn resigned_by(&self, seat: Seat) -> Story {
        Story { resigned: Some(seat), ..self.course.clone() }
    }

    /// Takes on a legal `course`, and describes the change if there is one.
    pub(super) fn follow(&mut self, course: Story) -> Option<News> {
        let was_resigned = self.resigned().is_some();
        let old = std::mem::replace(&mut self.course, course);
        let new = &self.course;
        let resigned = new.resigned.filter(|_| old.moves == new.moves);
        let added = new.moves.strip_prefix(old.moves.as_slice());
        let removed = old.moves.strip_prefix(new.moves.as_slice());
        Some(match (resigned, added, removed) {
            _ if old == *new => return None,
            _ if was_resigned => News::Synced,
            (Some(seat), ..) => News::Resigned(seat),
            _ if new.resigned.is_some() => News::Synced,
            (_, Some(&[cell]), _) => News::Moved(self.mover(old.moves.len()), cell),
            (_, _, Some(cells)) => News::TookBack(cells.to_vec()),
            _ => News::Synced,
        })
    }
}
