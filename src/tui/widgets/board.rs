//! Chooses the widget for a board, and fits it to a room.

use ratatui::layout::{Position as Point, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::connect4::{self, FrameLayout, FrameWidget};
use super::grid::{GridLayout, GridWidget};
use super::strip::{StripLayout, StripWidget};
use super::{BoardView, list, tile};
use crate::game::{Cell, Geometry};
use crate::solver::Aid;
use crate::tui::canvas::{Canvas, centred};
use crate::tui::keys::Action;
use crate::tui::theme::Look;

/// How a board is laid out in its room.
#[derive(Clone, Copy)]
pub(in crate::tui) enum BoardLayout {
    Grid(GridLayout),
    Strip(StripLayout),
    Frame(FrameLayout),
}

impl BoardLayout {
    /// The largest layout of `view` that fits `room`, or else the smallest.
    pub(super) fn new(view: &BoardView<'_>, room: Size, look: &Look) -> Self {
        let shape = view.position.board().shape();
        match view.geometry() {
            Geometry::Strip => {
                Self::Strip(StripLayout::new(shape.size(), view.shows_runs(), room, look))
            }
            Geometry::Frame => Self::Frame(FrameLayout::new(shape, true, room, look)),
            Geometry::Grid | Geometry::Grids => {
                Self::Grid(GridLayout::new(shape, !view.captions().is_empty(), room, look))
            }
        }
    }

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

    /// Draws a board whose moves can be clicked, with the terminal's cursor on the selected one.
    pub(super) fn draw(&self, canvas: &mut Canvas, view: &BoardView<'_>, area: Rect) {
        let look = canvas.look;
        let middle = |tile: Rect| Point::new(tile.x + (tile.width - 1) / 2, tile::middle(tile));
        // For each move: one of its cells, where it can be clicked, and where the cursor rests.
        let moves: Vec<(Cell, Rect, Point)> = match *self {
            Self::Grid(layout) => {
                GridWidget { view, layout, look: &look }.render(area, &mut canvas.buffer);
                layout.tiles(area).into_iter().map(|(cell, it)| (cell, it, middle(it))).collect()
            }
            Self::Strip(layout) => {
                let widget = StripWidget { view, layout, look: &look };
                (&widget).render(area, &mut canvas.buffer);
                let tiles = widget.tiles(area);
                let hides = |index| tiles.iter().all(|(cell, _)| cell.index() != index);
                let edge = Rect { width: area.width + 1, ..area };
                list::arrows(canvas, edge, hides(0), hides(view.position.size() - 1), look.accent);
                // A cell's number stands above it and counts as part of it.
                let above = 1 + u16::from(layout.number_row);
                let target = |it: Rect| Rect { y: it.y - above, height: it.height + above, ..it };
                tiles.into_iter().map(|(cell, it)| (cell, target(it), middle(it))).collect()
            }
            Self::Frame(layout) => {
                let widget = FrameWidget { view, layout, look: &look, falling: canvas.falling };
                widget.render(area, &mut canvas.buffer);
                layout.columns(area)
            }
        };
        let name = |cell| view.position.name_of(cell);
        for (cell, target, rest) in moves {
            canvas.targets.push((target, Action::Cell(cell)));
            if view.cursor.map(name) == Some(name(cell)) {
                canvas.cursor = Some(rest);
            }
        }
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

/// Draws `view` in the middle of `area`, only to be looked at.
pub(in crate::tui) fn picture(canvas: &mut Canvas, view: &BoardView<'_>, area: Rect) {
    let (room, shape) = (area.as_size(), view.position.board().shape());
    let layout = match BoardLayout::new(view, room, &canvas.look) {
        BoardLayout::Frame(_) => {
            BoardLayout::Frame(FrameLayout::new(shape, false, room, &canvas.look))
        }
        layout => layout,
    };
    let (targets, cursor) = (canvas.targets.len(), canvas.cursor);
    if layout.size().width <= room.width && layout.size().height <= room.height {
        layout.draw(canvas, view, centred(area, layout.size().width, layout.size().height));
    }
    canvas.targets.truncate(targets);
    canvas.cursor = cursor;
}

/// What the signs of the aid mean, where they do not explain themselves.
pub(super) fn legend(view: &BoardView<'_>, look: &Look) -> Vec<Line<'static>> {
    match view.geometry() {
        Geometry::Frame if view.aid > Aid::None => connect4::legend(look),
        Geometry::Strip | Geometry::Grid | Geometry::Grids | Geometry::Frame => Vec::new(),
    }
}
