//! A position with everything that is drawn on it, and how that fits a room.

use ratatui::layout::{Position as Point, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::connect4::{self, FrameLayout, FrameWidget};
use super::grid::{GridLayout, GridWidget};
use super::strip::{StripLayout, StripWidget};
use super::{list, tile};
use crate::game::{Cell, Cells, Game, Mark, Position, Seat};
use crate::play::{Aid, Setup, Timeline};
use crate::solver::Analysis;
use crate::tui::canvas::{Canvas, centred};
use crate::tui::keys::Action;
use crate::tui::theme::Look;
use crate::{messages, solver};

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
    pub(in crate::tui) values: Option<&'a Analysis>,
    /// How much of the counting aid is shown.
    pub(in crate::tui) aid: Aid,
    /// Whether runs are labelled with their worths.
    pub(in crate::tui) worths: bool,
}

/// How a board is laid out in its room.
#[derive(Clone, Copy)]
pub(in crate::tui) enum BoardLayout {
    Grid(GridLayout),
    Strip(StripLayout),
    Frame(FrameLayout),
}

impl BoardLayout {
    /// The room that it takes.
    pub(super) fn size(&self) -> Size {
        match self {
            Self::Grid(layout) => layout.size(),
            Self::Strip(layout) => layout.size(),
            Self::Frame(layout) => layout.size(),
        }
    }

    /// Greater for a layout that is easier to read: larger cells, and then rows of their own for
    /// numbers and lines.
    pub(super) fn legibility(&self) -> (u16, bool) {
        let (tile, is_spaced) = match self {
            Self::Grid(layout) => (layout.tile, layout.has_row_gaps),
            Self::Strip(layout) => (layout.tile, layout.number_row),
            Self::Frame(layout) => (layout.pitch, layout.is_spacious()),
        };
        (tile.width * tile.height, is_spaced)
    }

    /// Whether all of the board is seen in `room`.
    pub(super) fn is_whole(&self, room: Size) -> bool {
        let fits = self.size().width <= room.width && self.size().height <= room.height;
        fits && !matches!(self, Self::Strip(layout) if layout.is_paged())
    }

    /// The cell that `action` leads to from `cell`.
    pub(in crate::tui) fn step(&self, cell: Cell, action: Action) -> Cell {
        match self {
            Self::Grid(layout) => layout.step(cell, action),
            Self::Strip(layout) => layout.step(cell, action),
            Self::Frame(layout) => layout.step(cell, action),
        }
    }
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
            values: None,
            aid: Aid::None,
            worths: false,
        }
    }

    /// The largest layout that fits `room`, or else the smallest.
    pub(super) fn layout(&self, room: Size, look: &Look) -> BoardLayout {
        let shape = self.position.board().shape();
        match self.position.game() {
            Game::Treblecross => {
                BoardLayout::Strip(StripLayout::new(shape.size(), self.shows_runs(), room, look))
            }
            Game::ConnectFour => BoardLayout::Frame(FrameLayout::new(shape, true, room, look)),
            Game::TicTacToe | Game::Notakto => {
                BoardLayout::Grid(GridLayout::new(shape, !self.captions().is_empty(), room, look))
            }
        }
    }

    /// Draws the board in the middle of `area`, only to be looked at.
    pub(in crate::tui) fn picture(&self, canvas: &mut Canvas, area: Rect) {
        let (room, shape) = (area.as_size(), self.position.board().shape());
        let layout = match self.layout(room, &canvas.look) {
            BoardLayout::Frame(_) => {
                BoardLayout::Frame(FrameLayout::new(shape, false, room, &canvas.look))
            }
            layout => layout,
        };
        let (targets, cursor) = (canvas.targets.len(), canvas.cursor);
        if layout.size().width <= room.width && layout.size().height <= room.height {
            self.draw(canvas, &layout, centred(area, layout.size().width, layout.size().height));
        }
        canvas.targets.truncate(targets);
        canvas.cursor = cursor;
    }

    /// Draws a board whose moves can be clicked, with the terminal's cursor on the selected one.
    pub(super) fn draw(&self, canvas: &mut Canvas, layout: &BoardLayout, area: Rect) {
        let look = canvas.look;
        let middle = |tile: Rect| Point::new(tile.x + (tile.width - 1) / 2, tile::middle(tile));
        // For each move: one of its cells, where it can be clicked, and where the cursor rests.
        let moves: Vec<(Cell, Rect, Point)> = match *layout {
            BoardLayout::Grid(layout) => {
                GridWidget { view: self, layout, look: &look }.render(area, &mut canvas.buffer);
                layout.tiles(area).into_iter().map(|(cell, it)| (cell, it, middle(it))).collect()
            }
            BoardLayout::Strip(layout) => {
                let view = StripWidget { view: self, layout, look: &look };
                (&view).render(area, &mut canvas.buffer);
                let tiles = view.tiles(area);
                let hides = |index| tiles.iter().all(|(cell, _)| cell.index() != index);
                let edge = Rect { width: area.width + 1, ..area };
                list::arrows(canvas, edge, hides(0), hides(self.position.size() - 1), look.accent);
                // A cell's number stands above it and counts as part of it.
                let above = 1 + u16::from(layout.number_row);
                let target = |it: Rect| Rect { y: it.y - above, height: it.height + above, ..it };
                tiles.into_iter().map(|(cell, it)| (cell, target(it), middle(it))).collect()
            }
            BoardLayout::Frame(layout) => {
                let view = FrameWidget { view: self, layout, look: &look, falling: canvas.falling };
                view.render(area, &mut canvas.buffer);
                layout.columns(area)
            }
        };
        let name = |cell| self.position.name_of(cell);
        for (cell, target, rest) in moves {
            canvas.targets.push((target, Action::Cell(cell)));
            if self.cursor.map(name) == Some(name(cell)) {
                canvas.cursor = Some(rest);
            }
        }
    }

    /// What the aid writes under each panel, in a game where it writes anything.
    pub(super) fn captions(&self) -> Vec<String> {
        if self.aid > Aid::None { messages::board_labels(&self.position) } else { Vec::new() }
    }

    /// What `seat` puts on the board, in one character.
    pub(in crate::tui) fn symbol(&self, seat: Seat, look: &Look) -> Span<'static> {
        let mark = self.starter.of_seat(seat);
        match self.position.game() {
            Game::ConnectFour => look.disc(mark),
            Game::TicTacToe => Span::styled(["X", "O"][mark as usize], look.mark(mark)),
            Game::Treblecross | Game::Notakto => Span::styled("x", look.mark(mark)),
        }
    }

    /// Whose turn it is, with their symbol where each side has its own.
    pub(in crate::tui) fn turn(&self, setup: &Setup, look: &Look) -> String {
        let seat = self.position.turn();
        match self.position.board().info().shared_marks {
            true => messages::turn(setup, seat),
            false => format!("{} ({})", messages::turn(setup, seat), self.symbol(seat, look)),
        }
    }

    /// What the signs of the aid mean, where they do not explain themselves.
    pub(super) fn legend(&self, look: &Look) -> Vec<Line<'static>> {
        match self.position.game() {
            Game::ConnectFour if self.aid > Aid::None => connect4::legend(look),
            _ => Vec::new(),
        }
    }

    /// Whether the aid is on, and the game still goes on.
    pub(in crate::tui) fn shows_aid(&self) -> bool {
        self.aid > Aid::None && self.position.outcome().is_none()
    }

    /// Whether runs are bracketed.
    pub(super) fn shows_runs(&self) -> bool {
        solver::has_runs(self.position.board()) && (self.worths || self.aid >= Aid::Runs)
    }

    /// The empty cells to mark as unsafe: too near an x, or making a line that is better not made.
    pub(super) fn unsafe_cells(&self) -> Cells {
        let position = &self.position;
        if self.shows_runs() {
            position.playable().minus(position.runs().flatten().map(Cell::new).collect())
        } else if self.aid >= Aid::Runs && !position.board().line_wins() {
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
