//! A position with everything that is drawn on it.

use std::ops::Range;

use ratatui::layout::{Position as Point, Rect, Size};
use ratatui::widgets::Widget;

use super::grid::GridView;
use super::strip::StripView;
use super::tile;
use crate::game::{Cell, Cells, Mark, Position};
use crate::play::{Setup, Timeline};
use crate::solver::Analysis;
use crate::tui::canvas::Canvas;
use crate::tui::keys::Action;

/// What the grid and the strip draw.
pub(in crate::tui) struct Scene<'a> {
    pub(in crate::tui) setup: Setup,
    pub(in crate::tui) position: Position,
    pub(in crate::tui) cursor: Option<Cell>,
    pub(in crate::tui) last: Option<Cell>,
    /// The cells that a message speaks of.
    pub(in crate::tui) picked: Cells,
    pub(in crate::tui) values: Option<&'a Analysis>,
    /// The safe runs with their labels. When given, the other empty cells are shown as unsafe.
    pub(in crate::tui) runs: Option<Vec<(Range<usize>, String)>>,
}

impl Scene<'_> {
    /// The board as `timeline` has it, with its last move.
    pub(in crate::tui) fn of(setup: &Setup, timeline: &Timeline) -> Self {
        Self {
            setup: *setup,
            position: timeline.position(),
            cursor: None,
            last: timeline.played().last().copied(),
            picked: Cells::default(),
            values: None,
            runs: None,
        }
    }

    /// A picture of `moves` played from `setup`.
    pub(in crate::tui) fn sample(setup: &Setup, moves: &[usize]) -> Self {
        let mut timeline = Timeline::new(setup.board);
        let _ = moves.iter().try_for_each(|&cell| timeline.play(Cell::new(cell)));
        Self { last: None, ..Self::of(setup, &timeline) }
    }

    /// The size that this board takes in `room`.
    pub(in crate::tui) fn size(position: &Position, room: Size) -> Size {
        match position.strip() {
            Some(strip) => StripView::size(strip.size(), room),
            None => GridView::size(room),
        }
    }

    /// Draws the board in the middle of `area`, and returns where each visible cell is.
    pub(in crate::tui) fn picture(&self, canvas: &mut Canvas, area: Rect) -> Vec<(Cell, Rect)> {
        let look = &canvas.look;
        if self.position.strip().is_some() {
            let view = StripView { scene: self, look };
            (&view).render(area, &mut canvas.buffer);
            view.tiles(area)
        } else {
            GridView { scene: self, look }.render(area, &mut canvas.buffer);
            GridView::tiles(area)
        }
    }

    /// Draws a board that is played on: its cells can be clicked, and the terminal's cursor rests
    /// on the selected one.
    pub(in crate::tui) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        for (cell, tile) in self.picture(canvas, area) {
            canvas.targets.push((tile, Action::Cell(cell)));
            if self.cursor == Some(cell) {
                // A block cursor would punch a hole in a large mark.
                let beneath = self.position.is_marked(cell)
                    && tile::has_margin(tile)
                    && canvas.look.is_rich();
                let y = if beneath { tile.bottom() - 1 } else { tile::middle(tile) };
                canvas.cursor = Some(Point::new(tile.x + (tile.width - 1) / 2, y));
            }
        }
    }

    pub(super) fn mark(&self, cell: Cell) -> Option<Mark> {
        let owner = self.position.owner(cell);
        self.position.is_marked(cell).then(|| owner.map_or(Mark::X, |seat| self.setup.mark(seat)))
    }

    pub(super) fn is_in_three(&self, cell: Cell) -> bool {
        self.position.three().is_some_and(|line| line.contains(&cell))
    }
}
