//! How a strip fits a room: it grows to fill it, then wraps like text, and only then turns pages.

use std::ops::Range;

use ratatui::layout::Size;

use crate::game::Cell;
use crate::tui::keys::Action;
use crate::tui::theme::Look;

/// The sizes of a cell, largest first, and whether its number has a row above the border.
const TILES: [(u16, u16, bool); 11] = [
    (19, 9, true),
    (15, 7, true),
    (11, 5, true),
    (9, 3, true),
    (7, 3, true),
    (5, 2, true),
    (3, 2, true),
    (3, 1, true),
    (2, 1, true),
    (3, 1, false),
    (2, 1, false),
];

/// The layout of a strip.
#[derive(Clone, Copy)]
pub(in crate::tui) struct StripLayout {
    cells: usize,
    pub(in crate::tui::widgets) tile: Size,
    pub(in crate::tui::widgets) number_row: bool,
    run_row: bool,
    pub(super) per_row: usize,
    /// How many rows are seen at once.
    shown: usize,
}

impl StripLayout {
    /// With `run_row`, each row of cells has one under it for the brackets of runs.
    pub(in crate::tui::widgets) fn new(
        cells: usize,
        run_row: bool,
        room: Size,
        look: &Look,
    ) -> Self {
        let layout = |(width, height, number_row): (u16, u16, bool)| {
            let most = usize::from(room.width.saturating_sub(1) / (width + 1)).max(1);
            let shown = cells.div_ceil(most);
            let even = cells.div_ceil(shown);
            // Rows that begin on round numbers are easier to count along.
            let round = Some(even.next_multiple_of(5)).filter(|&round| round <= most && shown > 2);
            let per_row = round.unwrap_or(even);
            Self {
                cells,
                tile: Size::new(width, height),
                number_row,
                run_row,
                per_row,
                shown: cells.div_ceil(per_row),
            }
        };
        // Two rows of a cell leave room only for a mark in half blocks and a cursor in colour.
        let tiles = TILES
            .into_iter()
            .filter(|&(_, height, _)| height != 2 || (look.has_blocks() && look.is_rich()));
        let fitting: Vec<Self> =
            tiles.map(layout).filter(|layout| layout.size().height <= room.height).collect();
        // One row reads best, unless it would be lost in the window. Several must still look like a strip.
        let fills = |layout: &&Self| layout.tile.height >= 5 || 4 * layout.pitch() >= room.height;
        let single =
            fitting.iter().filter(|layout| layout.shown == 1 && layout.tile.width >= 3).find(fills);
        let wrapped = || {
            fitting
                .iter()
                .find(|layout| 5 * layout.shown <= 2 * layout.per_row || layout.tile.height == 1)
        };
        single.or_else(wrapped).copied().unwrap_or_else(|| {
            let smallest = layout(TILES[TILES.len() - 1]);
            Self { shown: usize::from(room.height / smallest.pitch()).max(1), ..smallest }
        })
    }

    /// The room that it takes.
    pub(in crate::tui::widgets) fn size(&self) -> Size {
        Size::new(self.per_row as u16 * (self.tile.width + 1) + 1, self.shown as u16 * self.pitch())
    }

    /// Whether only some of its rows are seen at once.
    pub(in crate::tui::widgets) fn is_paged(&self) -> bool {
        self.page_length() < self.cells
    }

    /// Left and Right follow the strip, and Up and Down change row. Each goes round at the ends.
    pub(in crate::tui::widgets) fn step(&self, cell: Cell, action: Action) -> Cell {
        let (at, cells, per_row) = (cell.index(), self.cells, self.per_row);
        let column_end = at + (cells - 1 - at) / per_row * per_row;
        Cell::new(match action {
            Action::Left => (at + cells - 1) % cells,
            Action::Right => (at + 1) % cells,
            Action::Up => at.checked_sub(per_row).unwrap_or(column_end),
            Action::Down if at == column_end => at % per_row,
            Action::Down => at + per_row,
            Action::Scroll { up: true } if self.is_paged() => at.saturating_sub(per_row),
            Action::Scroll { up: false } if self.is_paged() => (at + per_row).min(cells - 1),
            Action::PageUp if self.is_paged() => at.saturating_sub(self.page_length()),
            Action::PageDown if self.is_paged() => (at + self.page_length()).min(cells - 1),
            _ => at,
        })
    }

    /// The rows from one row of cells to the next.
    pub(super) fn pitch(&self) -> u16 {
        u16::from(self.number_row) + self.tile.height + 2 + u16::from(self.run_row)
    }

    /// The cells of the page that holds `cell`.
    pub(super) fn page(&self, cell: usize) -> Range<usize> {
        let last_page = self.cells.div_ceil(self.per_row).saturating_sub(self.shown) * self.per_row;
        let first = (cell / self.page_length() * self.page_length()).min(last_page);
        first..self.cells.min(first + self.page_length())
    }

    fn page_length(&self) -> usize {
        self.shown * self.per_row
    }
}
