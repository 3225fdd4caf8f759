//! How one grid, or several, fit a room.

use ratatui::layout::{Rect, Size};

use crate::game::{Cell, Cells, Shape};
use crate::tui::keys::Action;
use crate::tui::theme::Look;

/// The sizes of a cell, largest first, and whether a row is left between cells.
const TILES: [(u16, u16, bool); 13] = [
    (25, 11, true),
    (21, 9, true),
    (15, 7, true),
    (11, 5, true),
    (9, 3, true),
    (7, 3, true),
    (7, 2, true),
    (5, 2, true),
    (7, 1, true),
    (5, 1, true),
    (3, 1, true),
    (5, 1, false),
    (3, 1, false),
];

/// How the panels of a board fit a room.
#[derive(Clone, Copy)]
pub(in crate::tui) struct GridLayout {
    pub(super) shape: &'static Shape,
    pub(in crate::tui::widgets) tile: Size,
    pub(in crate::tui::widgets) has_row_gaps: bool,
    /// The panels in a row.
    across: usize,
    /// Whether the last row of a panel has a row for its edge too, as filled cells do.
    pub(super) has_edge: bool,
    /// Whether each panel has a row under it for a caption.
    pub(super) captions: bool,
}

impl GridLayout {
    /// The largest layout that fits `room`, or else the smallest, which has no `captions`.
    pub(in crate::tui::widgets) fn new(
        shape: &'static Shape,
        captions: bool,
        room: Size,
        look: &Look,
    ) -> Self {
        // Two rows are too few to draw a mark in letters.
        let tiles = TILES.into_iter().filter(|&(_, height, _)| height != 2 || look.has_blocks());
        let layout = |(width, height, has_row_gaps), down: usize| Self {
            shape,
            tile: Size::new(width, height),
            has_row_gaps,
            across: shape.panels().div_ceil(down),
            has_edge: has_row_gaps && look.cells().is_some() && look.has_blocks(),
            captions,
        };
        let mut layouts = tiles.flat_map(|tile| [1, 2].map(|down| layout(tile, down)));
        let smallest = layout(TILES[TILES.len() - 1], shape.panels().div_ceil(3));
        let smallest = Self { captions: false, ..smallest };
        layouts
            .find(|layout| layout.size().width <= room.width && layout.size().height <= room.height)
            .unwrap_or(smallest)
    }

    /// The room that it takes.
    pub(in crate::tui::widgets) fn size(&self) -> Size {
        let (pitch, gap) = (self.panel_pitch(), self.gap());
        let down = self.shape.panels().div_ceil(self.across) as u16;
        Size::new(self.across as u16 * pitch.width - gap.width, down * pitch.height - gap.height)
    }

    /// Where each cell is, when the board is drawn in `area`.
    pub(in crate::tui::widgets) fn tiles(&self, area: Rect) -> Vec<(Cell, Rect)> {
        let (shape, pitch) = (self.shape, self.panel_pitch());
        let place = |cell: Cell| {
            let (column, row) = self.place(cell);
            let x = (column / shape.columns()) as u16 * pitch.width
                + (column % shape.columns()) as u16 * (self.tile.width + 1);
            let y = (row / shape.rows()) as u16 * pitch.height
                + (row % shape.rows()) as u16 * self.row_pitch();
            (cell, Rect::new(area.x + x, area.y + y, self.tile.width, self.tile.height))
        };
        Cells::all(shape.size()).iter().map(place).collect()
    }

    /// The next cell in the same row or column of the whole picture, going round at its ends.
    pub(in crate::tui::widgets) fn step(&self, cell: Cell, action: Action) -> Cell {
        let (column, row) = self.place(cell);
        let in_line = |other: &Cell| match action {
            Action::Left | Action::Right => self.place(*other).1 == row,
            Action::Up | Action::Down => self.place(*other).0 == column,
            _ => false,
        };
        let mut line: Vec<Cell> = Cells::all(self.shape.size()).iter().filter(in_line).collect();
        if matches!(action, Action::Left | Action::Up) {
            line.reverse();
        }
        line.iter().position(|&own| own == cell).map_or(cell, |at| line[(at + 1) % line.len()])
    }

    /// The column and row of `cell` in the whole picture.
    pub(super) fn place(&self, cell: Cell) -> (usize, usize) {
        let (shape, panel) = (self.shape, self.shape.panel_of(cell));
        let (column, row) =
            (cell.index() % shape.columns(), cell.index() / shape.columns() % shape.rows());
        (panel % self.across * shape.columns() + column, panel / self.across * shape.rows() + row)
    }

    fn row_pitch(&self) -> u16 {
        self.tile.height + u16::from(self.has_row_gaps)
    }

    fn gap(&self) -> Size {
        let rows = u16::from(self.tile.height > 2) + u16::from(!self.captions);
        Size::new(if self.tile.width > 3 { 4 } else { 2 }, rows)
    }

    fn panel_pitch(&self) -> Size {
        let width = self.shape.columns() as u16 * (self.tile.width + 1) - 1;
        let height = self.shape.rows() as u16 * self.row_pitch() - u16::from(self.has_row_gaps)
            + u16::from(self.has_edge)
            + u16::from(self.captions);
        Size::new(width + self.gap().width, height + self.gap().height)
    }
}
