//! A position with everything that is drawn on it. Each kind of board has a widget that draws it.

use ratatui::text::Span;

use crate::game::{Cell, Cells, Geometry, Mark, Position, Seat};
use crate::messages;
use crate::play::{Setup, Timeline};
use crate::solver::{self, Aid, Analysis};
use crate::tui::theme::Look;

/// A position, and what is drawn on it.
pub(in crate::tui) struct BoardView<'a> {
    pub(in crate::tui) position: Position,
    /// The mark of the side that started.
    pub(in crate::tui) starter: Mark,
    pub(in crate::tui) cursor: Option<Cell>,
    /// The mark at the cursor, if it is not that of the side to move.
    pub(in crate::tui) next: Option<Mark>,
    pub(in crate::tui) last: Option<Cell>,
    /// The cells that a message speaks of.
    pub(in crate::tui) picked: Cells,
    /// The latest moves, which show their place in that order.
    pub(in crate::tui) numbered: &'a [Cell],
    pub(in crate::tui) values: Option<&'a Analysis>,
    /// How much of the counting aid is shown.
    pub(in crate::tui) aid: Aid,
    /// Whether runs are labelled with their worths.
    pub(in crate::tui) worths: bool,
}

impl BoardView<'_> {
    /// The board as `timeline` has it, with its last move.
    pub(in crate::tui) fn of(setup: &Setup, timeline: &Timeline) -> Self {
        let waiting = timeline.position().turn().other();
        let waits = setup.is_local(waiting) && !setup.is_local(waiting.other());
        Self {
            next: waits.then(|| setup.starter.of_seat(waiting)),
            last: timeline.played().last().copied(),
            starter: setup.starter,
            ..Self::plain(timeline.position())
        }
    }

    /// `position` with nothing on it but its marks, X being to move.
    pub(in crate::tui) fn plain(position: Position) -> Self {
        let (starter, picked) = (Mark::X.of_seat(position.turn()), Cells::default());
        Self {
            position,
            starter,
            cursor: None,
            next: None,
            last: None,
            picked,
            numbered: &[],
            values: None,
            aid: Aid::None,
            worths: false,
        }
    }

    /// The kind of board.
    pub(super) fn geometry(&self) -> Geometry {
        self.position.game().geometry()
    }

    /// What the aid writes under each panel, in a game where it writes anything.
    pub(super) fn captions(&self) -> Vec<String> {
        if self.aid > Aid::None { messages::board_labels(&self.position) } else { Vec::new() }
    }

    /// What `seat` puts on the board, in one character.
    pub(in crate::tui) fn symbol(&self, seat: Seat, look: &Look) -> Span<'static> {
        let mark = self.starter.of_seat(seat);
        match self.geometry() {
            Geometry::Frame => look.disc(mark),
            Geometry::Grid => Span::styled(["X", "O"][mark as usize], look.mark(mark)),
            Geometry::Strip | Geometry::Grids => Span::styled("x", look.mark(mark)),
        }
    }

    /// The same, unless both sides place x.
    pub(in crate::tui) fn own_symbol(&self, seat: Seat, look: &Look) -> Option<Span<'static>> {
        self.position.board().own_mark(self.starter, seat).map(|_| self.symbol(seat, look))
    }

    /// Whose turn it is, with their symbol where each side has its own.
    pub(in crate::tui) fn turn(&self, setup: &Setup, look: &Look) -> String {
        let seat = self.position.turn();
        match self.own_symbol(seat, look) {
            Some(symbol) => format!("{} ({symbol})", messages::turn(setup, seat)),
            None => messages::turn(setup, seat),
        }
    }

    /// Whether the aid is on, and the game still goes on.
    pub(in crate::tui) fn shows_aid(&self) -> bool {
        self.aid > Aid::None && self.position.outcome().is_none()
    }

    /// Whether runs are bracketed.
    pub(super) fn shows_runs(&self) -> bool {
        solver::runs(&self.position).is_some() && (self.worths || self.aid >= Aid::OnBoard)
    }

    /// The empty cells to mark as unsafe: too near an x, or making a line that is better not made.
    pub(super) fn unsafe_cells(&self) -> Cells {
        let position = &self.position;
        if self.shows_runs() {
            position.playable().minus(position.runs().flatten().map(Cell::new).collect())
        } else if self.aid >= Aid::OnBoard && !position.board().line_wins() {
            position.completing(position.turn())
        } else {
            Cells::default()
        }
    }

    /// The mark in `cell`.
    pub(super) fn mark(&self, cell: Cell) -> Option<Mark> {
        let owner = self.position.owner(cell);
        self.position
            .is_marked(cell)
            .then(|| owner.map_or(Mark::X, |seat| self.starter.of_seat(seat)))
    }

    /// The place of `cell` among the numbered moves, from 1, and the mark of the side that made it.
    pub(super) fn number(&self, cell: Cell) -> Option<(usize, Mark)> {
        let index = self.numbered.iter().position(|&own| own == cell)?;
        let seat = Seat::after(self.position.marked().len() - self.numbered.len() + index);
        Some((index + 1, self.starter.of_seat(seat)))
    }

    /// The cells of the lines that ended the game.
    pub(super) fn deciding(&self) -> Cells {
        let over = self.position.outcome().is_some();
        let lines = self
            .position
            .lines()
            .filter(|line| over && self.last.is_none_or(|last| line.contains(last)));
        lines.flat_map(|line| line.iter()).collect()
    }
}
